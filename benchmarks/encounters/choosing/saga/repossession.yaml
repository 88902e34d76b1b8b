# The party is hired to bring back a gambler's yacht without wrecking it. His bodyguards quit when it stops paying.
name: Repossession
ruleset: saga
map: {size: [28, 28]}

players:
  objective: {capture: Double or Nothing}
  ships:
    - name: Small Print
      base: light_freighter
      shields: 30
      at: [1, 26]
      crew:
        - {name: Vesk, roles: [pilot, commander], tier: veteran}
        - name: Oona Tal
          roles: [copilot, gunner]
          abilities:
            - {name: Trust the feeling, cost: free, uses: 2, effect: advantage}
        - {name: Big Durro, role: gunner, skills: {attack: +7}}
        - name: K-40
          roles: [system operator, chief engineer]
          abilities:
            - {name: Slice their helm, uses: 2, target: enemy, range: 8, save: 15, effect: {speed: -2, ac: -2}, rounds: 2}

enemies:
  ships:
    - {name: Double or Nothing, base: light_freighter, hp: 160, shields: 25, speed: 5, at: [26, 1], surrenders_at: 15%}
    - {name: Bodyguard, base: interceptor, tier: green, count: 2, at: [23, 3], flees_at: 50%}
