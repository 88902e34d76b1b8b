# The party's crippled corvette has crawled inside a hollow asteroid with three ways in. Relief is nine rounds off.
name: Holed Up in the Geode
ruleset: starship
map:
  rows: |
    ...........................
    .....#####...####..........
    ...#######...######........
    ..####..........####.......
    ..###....!.......###....~~.
    ..##..............##...~~~~
    ..##..~~~...............~~.
    ..##.~~~~~...##............
    ..##..~~~....##............
    ..##..............##.......
    ..###.......!....###.......
    ..####..........####...#...
    ...####...#########...###..
    .....##...#######......#...
    ...........................

players:
  objective: {survive: 9}
  ships:
    - name: Tenacity
      base: corvette
      current_hp: 800
      current_shields: 30
      condition: reeling
      speed: 2
      at: [7, 7]

enemies:
  ships:
    - {name: Terrier, base: strike_fighter, tier: green, count: 2, at: [25, 7]}
    - {name: Ferret, base: interceptor, at: [12, 0], arrives: 4}
    - {name: Badger, base: bomber, at: [20, 14], arrives: 6}
