# The party's airspeeder must wait three rounds at a dam's spillway for an agent. The meeting has been betrayed.
name: Extraction at the Dam
ruleset: saga
scale: character
map:
  rows: |
    ...........................###..
    ....~~~~...................###..
    ...~~~~~~.......##.........###..
    ....~~~~........##..........##..
    .........................#......
    ..........#.....................
    .........###........!!..........
    ..........#.........!!...#......
    ............................##..
    ...............~~~~........###..
    ..............~~~~~~.......###..
    ...............~~~~........###..

players:
  objective: {reach: [29, 5], ship: Dragonfly, rounds: 3}
  ships:
    - name: Dragonfly
      base: strike_fighter
      shields: 30
      at: [1, 6]
      crew:
        - name: Renn Calloway
          roles: [pilot, commander, gunner]
          tier: veteran
        - name: Pim
          roles: [copilot, system_operator, chief_engineer]
          abilities:
            - {name: Smoke pots, uses: 2, effect: {against: disadvantage}, rounds: 1}
    - {name: Wingman, base: speeder, at: [2, 8]}

enemies:
  ships:
    - {name: Gun Truck, size: huge, hp: 120, ac: 14, shields: 15, speed: 3, weapons: [{base: laser, to_hit: +2}], at: [24, 2]}
    - {name: Trooper, base: speeder, count: 2, at: [17, 10], arrives: 2}
    - {name: Inspector, base: speeder, tier: veteran, at: [31, 0], arrives: 3, targets: [Dragonfly]}
