# A health service cutter means to tow the party's ship to quarantine, where their passenger would be found.
name: Quarantine
ruleset: starship
map: {size: [18, 14]}

players:
  surprised: yes
  ships:
    - name: Clean Bill
      base: light_freighter
      hp: 650
      crew:
        - name: Marisol Quay
          role: operator
          tier: veteran
          abilities:
            - {name: Jink, cost: bonus_action, uses: 3, effect: {ac: +3}}
        - {name: Ox, role: gunner, attacks: 2}
        - name: Zed
          role: system_operator
          abilities:
            - {name: Spoof their sensors, uses: 2, target: enemy, range: 8, save: 15, effect: disadvantage, rounds: 2}
        - name: The Patient
          role: passenger
          abilities:
            - {name: Psychic scream, uses: 1, range: 5, area: 1, save: 16, damage: 10d10, piercing: 30}
      at: [6, 7]

enemies:
  objective: {capture: Clean Bill}
  ships:
    - name: Yellow Jack
      base: light_freighter
      weapons: [ion_cannon, laser_cannon, tractor_beam]
      crew: [operator, gunner, gunner, system_operator]
      at: [15, 6]
    - {name: Orderly, base: interceptor, tier: green, count: 2, hp: 120, at: [13, 11], flees_at: 40%}
