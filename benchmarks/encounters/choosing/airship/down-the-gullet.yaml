# The party has stolen a laden tax barge, and the only way out is a winding gorge.
# Two revenue cutters are behind them, and a guardship waits at the last bend.
name: Down the Gullet
ruleset: airship
map:
  rows: |
    ########################################################
    ..........##########............############............
    ...........########..............##########.............
    ............######......###.......########......~~~.....
    .............####......#####.......######......~~~~~....
    ......~~......##......#######.......####........~~~.....
    .....~~~~............#########.......##.......##........
    ......~~............###########..............####.......
    .............!!....#############.....!!.....######......
    ####..............###############..........########.....
    ########################################################

players:
  objective: {escape: Quarter Day}
  home_edge: east
  ships:
    - {name: Quarter Day, base: war_brigantine, hp: 400, speed: 7, at: [9, 6]}

enemies:
  home_edge: west
  ships:
    - {name: Tithe, base: escort_frigate, hp: 200, at: [0, 3]}
    - {name: Levy, base: scout_skiff, at: [0, 7]}
    - {name: Last Notice, base: war_brigantine, tier: green, hp: 250, at: [46, 2]}
