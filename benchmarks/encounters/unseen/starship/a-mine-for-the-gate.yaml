# A cloaked minelayer needs three rounds in the mouth of the jump gate. The party has the watch, and a decoy comes first.
name: A Mine for the Gate
ruleset: starship
map:
  rows: |
    ................................
    ..........................~~~...
    ...####..........!.......~~~~~..
    ..##............!!........~~~...
    ..#.............................
    ..#.............................
    ..#..................##.........
    ..##.......~~~.......##.........
    ...####...~~~~~.................
    ...........~~~..........~~~.....
    .......................~~~~~....
    ........................~~~.....

players:
  home_edge: west
  ships:
    - {name: Gatekeeper, base: light_freighter, at: [8, 4]}
    - {name: Dog Watch, base: strike_fighter, at: [9, 7]}

enemies:
  objective: {reach: [5, 5], ship: Sower, rounds: 3}
  ships:
    - name: Sower
      base: bomber
      hp: 500
      tier: veteran
      weapons: [laser_cannon, ion_cannon]
      traits: [stealth]
      hidden: yes
      at: [25, 10]
    - {name: Loudmouth, base: strike_fighter, at: [24, 3]}
    - {name: Encore, base: interceptor, at: [16, 0], arrives: 3}
