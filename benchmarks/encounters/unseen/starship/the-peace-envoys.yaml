# Two envoys' shuttles are seven rounds from the treaty station's guns. If either dies, the war goes on.
name: The Peace Envoys
ruleset: starship
map: {size: [36, 24]}

designs:
  shuttle: {base: light_freighter, hp: 300, shields: 20, speed: 3, weapons: [medium_blaster], crew: [operator, system_operator]}

players:
  objective: {protect: [Olive Branch, White Flag], rounds: 7}
  ships:
    - {name: Olive Branch, base: shuttle, at: [12, 10]}
    - {name: White Flag, base: shuttle, at: [12, 14]}
    - name: Honour Guard
      base: light_freighter
      tier: veteran
      abilities:
        - {name: Extend screens, recharge: 5, target: ally, range: 4, effect: {ac: +4}, rounds: 1}
      at: [15, 12]

enemies:
  ships:
    - {name: War Profit, base: strike_fighter, tier: veteran, at: [33, 6], targets: [Olive Branch, White Flag]}
    - {name: Hardliner, base: interceptor, at: [33, 18]}
    - {name: Turncoat, base: interceptor, at: [2, 23], arrives: 3, surrenders_at: 30%}
