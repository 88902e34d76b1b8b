name: Canyon chase
notes: Speeders at character scale, where maximum velocity is on offer and the walls are close.
ruleset: saga
scale: character

map:
  rows: |
    ################################################################
    ..........#######..............########..............###########
    ............###.......~~~........####.......!!.........#####....
    .....................~~~~~..................!!..................
    ................!.............##................................
    ...............!!!...........####..........#####................
    ................!.............##..........#######.......~~~.....
    ......###...............!!...................##........~~~~~....
    .....######..........#######.........~~~........................
    ################################################################

players:
  objective: {escape: Courier}
  home_edge: east
  ships:
    - {name: Courier, base: speeder, tier: veteran, at: [8, 3]}
    - {name: Outrider, base: speeder, tier: veteran, at: [6, 4]}

enemies:
  ships:
    - {name: Swoop, base: speeder, count: 2, at: [0, 4]}
    - {name: Roadblock, base: speeder, count: 2, at: [50, 4]}
