# The party flees a bank job in a slow cargo skiff, through a town's crooked streets, with the constables closing in.
name: Market Day Getaway
ruleset: saga
scale: character
map:
  rows: |
    ############################################
    .......####.........####..........####......
    .......####.........####..........####......
    .......####...###...####...####...####......
    ..............###...~~~~...####.............
    ..............###...~~~~...####.............
    ...###...##...###..........####...!!...###..
    ...###...##........#####..........!!...###..
    .........##........#####...............###..
    .........##...!!...#####...##...####........
    ..............!!...........##...####........
    ############################################

players:
  objective: {escape: Laundry Van}
  home_edge: east
  ships:
    - name: Laundry Van
      size: huge
      hp: 110
      ac: 14
      shields: 15
      speed: 3
      max_velocity: 12
      weapons: [blaster, blaster]
      at: [5, 4]
    - {name: Lookout, base: speeder, tier: veteran, at: [6, 9]}

enemies:
  home_edge: west
  ships:
    - {name: Constable, base: speeder, count: 2, at: [0, 2]}
    - {name: Sergeant, base: speeder, tier: veteran, at: [33, 5]}
