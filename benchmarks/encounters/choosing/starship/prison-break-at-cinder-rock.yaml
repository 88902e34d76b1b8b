# The party flies a stolen prison shuttle down an exhaust trench, past a gun tower, with the wardens on its tail.
name: Prison Break at Cinder Rock
ruleset: starship
map:
  rows: |
    ##############################################
    ..........##............!!........##..........
    ..........##............!!........##..........
    ..................##..................~~~.....
    .....~~...........##.........#.......~~~~~....
    .....~~......!....##........###.......~~~.....
    .............!...............#................
    ........##.............##..............##.....
    ........##.............##..............##.....
    ##############################################

players:
  objective: {escape: Early Release}
  home_edge: east
  ships:
    - {name: Early Release, base: light_freighter, tier: veteran, at: [6, 4]}

enemies:
  home_edge: west
  ships:
    - {name: Turnkey, base: interceptor, tier: green, count: 2, at: [0, 3]}
    - name: Gate Tower
      size: gargantuan
      hp: 200
      tier: veteran
      ac: 12
      speed: 0
      weapons: [heavy_laser]
      at: [33, 6]
