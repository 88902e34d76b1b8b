# The navy means to take the party's ship and crew into service. It jumps them at a cramped watering stop.
name: Press Gang
ruleset: airship
feet_per_square: 30
map:
  rows: |
    ................
    ..~~........#...
    .~~~~......###..
    ..~~........#...
    ................
    ......##........
    ......###.......
    .......#........
    ................
    ...#.......~~~..
    ..###.....~~~~~.
    ...........~~~..

players:
  surprised: yes
  ships:
    - name: Free Agent
      base: battlecruiser
      at: [9, 6]
      crew:
        - name: Jessamy Roe
          role: captain
          tier: veteran
          abilities:
            - {name: Cutting remark, cost: bonus_action, uses: 3, target: enemy, range: 180 ft., effect: disadvantage}
        - {name: Nine Toes, role: pilot}
        - {name: Garrow, role: gunner, tier: veteran, abilities: [action_surge]}
        - {name: Lisk, role: gunner}
        - {name: Doctor Pell, role: engineer, abilities: [shatter, magic_missile]}
        - {name: Stoker, role: engineer, count: 2}

enemies:
  objective: {capture: Free Agent}
  ships:
    - {name: King's Shilling, base: war_brigantine, hp: 300, at: [1, 2]}
    - {name: Persuader, base: escort_frigate, hp: 180, utility: [standard, boarding_tools], at: [13, 10], flees_at: 25%}
