# Bandits are driving a stolen ore hauler through the badlands toward their tunnel. The party's posse is on speeders.
name: The Ore Train Job
ruleset: starship
scale: personal
map:
  rows: |
    ......#########.............########..........########
    ........#####.......~~~......######.............####..
    ..........#........~~~~~.......##.......!!............
    ....................~~~.................!!............
    ...............##.........................##..........
    ..............####........!!.............####.........
    ...............##.........!!.....###......##..........
    .....~~.........................#####.............##..
    ....~~~~.............###.........###.............####.
    .....~~............#######......................######
    ................############.........#################

players:
  objective: {destroy: Mother Lode}
  home_edge: west
  ships:
    - {name: Sheriff, base: speeder, tier: veteran, at: [1, 4]}
    - {name: Posse, base: speeder, count: 2, at: [0, 6]}

enemies:
  objective: {escape: Mother Lode}
  home_edge: east
  ships:
    - name: Mother Lode
      size: gargantuan
      traits: [ground]
      hp: 320
      ac: 12
      hardness: 10
      speed: 4
      weapons: [medium_blaster]
      crew: [operator, gunner]
      at: [12, 5]
    - {name: Drag Rider, base: speeder, at: [10, 7], flees_at: 30%}
