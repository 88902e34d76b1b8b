# A collector wants the party's antique ship for his gallery. He corners it in a derelict hangar, and calls in his porters.
name: The Collector
ruleset: saga
map:
  rows: |
    #######....#########
    #..................#
    #..##....!!....##..#
    #..##..........##..#
    #..................#
    .......~~~~.........
    ......~~~~~~........
    .......~~~~.........
    #..................#
    #..##..........##..#
    #..##.....!!...##..#
    #..................#
    ###########....#####

players:
  ships:
    - name: Grand Old Lady
      base: light_freighter
      shields: 30
      at: [1, 6]
      crew:
        - name: Teodor Finch
          roles: [pilot, commander]
          tier: veteran
          abilities:
            - {name: Barrel roll, cost: bonus_action, recharge: 5, effect: {ac: +3}}
        - {name: Sef, roles: [copilot, gunner]}
        - {name: Marrakai, role: gunner, tier: veteran, abilities: [action_surge]}
        - name: Widget
          roles: [system operator, chief engineer]
          abilities:
            - {name: Ion pulse, uses: 1, range: 4, area: 1, save: 15, damage: 6d8, piercing: 15}

enemies:
  objective: {capture: Grand Old Lady}
  home_edge: east
  ships:
    - {name: Provenance, base: light_freighter, shields: 30, weapons: [laser, blaster], at: [19, 6], flees_at: 25%}
    - {name: Porter, base: strike_fighter, count: 2, tier: green, shields: 10, at: [13, 12], arrives: 3, flees_without: Provenance}
