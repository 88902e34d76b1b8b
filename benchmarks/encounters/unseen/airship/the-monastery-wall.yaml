# The party's battered ship shelters behind a cliff monastery's wall, which has two breaches.
# The warlord's boats come in three waves, and dawn is nine rounds away.
name: The Monastery Wall
ruleset: airship
map:
  rows: |
    ........................
    ..~~~..............~~...
    .~~~~~............~~~~..
    ..~~~..............~~...
    ........................
    ...........#............
    ..........###...........
    ........................
    ........................
    #####...########...#####
    #####...########...#####
    #......................#
    #.........~~~..........#
    #..##....~~~~~.....##..#
    #..##.....~~~......##..#
    #......................#
    ########################

players:
  objective: {survive: 9}
  home_edge: north
  ships:
    - name: Penitent
      base: dreadnought
      current_hp: 360
      utility: [{base: siege, state: destroyed}, heavy, {base: heavy, state: damaged}]
      at: [11, 13]

enemies:
  home_edge: north
  ships:
    - {name: Outrider, base: scout_skiff, count: 2, at: [4, 1]}
    - {name: Ram's Head, base: escort_frigate, at: [20, 0], arrives: 3}
    - {name: Red Banner, base: war_brigantine, tier: veteran, at: [12, 0], arrives: 5}
