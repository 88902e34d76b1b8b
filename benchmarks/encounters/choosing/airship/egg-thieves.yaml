# The party has a roc's egg in the hold, and is not yet clear of the peaks. Both parents have noticed.
name: Egg Thieves
ruleset: airship
feet_per_square: 30
map:
  rows: |
    ..........###.......
    ...~~......#........
    ..~~~~..............
    ...~~...........#...
    ...............###..
    ......#.........##..
    .....###............
    .....####...........
    ......##.....~~~....
    ............~~~~~...
    .............~~~....
    ..#.................
    .###......##........
    .####....####.......

players:
  ships:
    - name: Magpie
      base: war_brigantine
      hp: 350
      at: [10, 6]
      crew:
        - {name: Sister Aume, role: captain, tier: veteran, abilities: [bless]}
        - {name: Fennick, role: pilot, skills: {pilot: +9}}
        - {name: Hruda, role: gunner, attacks: 2, skills: {attack: +7}, abilities: [action_surge]}
        - {name: Tolliver, role: gunner, skills: {attack: +6}}
        - {name: Ysolde, role: engineer, tier: veteran, abilities: [lightning_bolt, fire_bolt]}
        - {name: Cabin boy, role: engineer, tier: green}

enemies:
  home_edge: north
  ships:
    - {name: Hen Roc, base: roc, hp: 400, at: [18, 1]}
    - {name: Cock Roc, base: roc, hp: 320, at: [0, 9], arrives: 2, flees_at: 25%}
