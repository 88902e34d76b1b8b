# The party must hover at a dead lighthouse for four rounds to relight it. Smugglers who like it dark are waiting.
name: Light the Beacon
ruleset: airship
feet_per_square: 30
map:
  rows: |
    ..............................
    ..................~~~~........
    .......!!........~~~~~~.......
    ......!!!.........~~~~........
    .......!......................
    ..............................
    .............#.........##.....
    ............###........##.....
    .............#................
    ..............................
    ....~~..............!!........
    ...~~~~............!!!...~~~..
    ....~~..........~~......~~~~~.
    ...............~~~~......~~~..
    ................~~............

players:
  surprised: yes
  objective: {reach: [22, 7], ship: Lamplighter, rounds: 4}
  ships:
    - name: Lamplighter
      base: war_brigantine
      hp: 450
      at: [1, 7]
      crew:
        - {name: Corvane, role: captain, abilities: [faerie_fire]}
        - {name: Ibb, role: pilot}
        - {name: Maud Ketter, role: gunner, tier: veteran, abilities: [reckless_attack]}
        - {name: Osk, role: gunner}
        - name: Quillon
          role: engineer
          abilities:
            - fireball
            - {name: Mending hymn, uses: 2, heal: 4d10}
        - {name: Deckhand, role: engineer, tier: green}

enemies:
  ships:
    - {name: Moonraker, base: war_brigantine, hp: 300, tier: green, at: [26, 12], surrenders_at: 15%}
    - {name: Brandy Keg, base: scout_skiff, at: [20, 2]}
    - {name: Owler, base: scout_skiff, tier: green, at: [16, 13], arrives: 2}
