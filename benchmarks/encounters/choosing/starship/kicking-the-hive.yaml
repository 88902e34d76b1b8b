# The party's corvette has tripped an ancient defence grid. Five robot fighters wake and come at it from three sides.
name: Kicking the Hive
ruleset: starship
map: {size: [24, 24]}

designs:
  sentinel:
    base: interceptor
    hp: 130
    traits: [ion_vulnerable]
    weapons: [{name: Lance, damage: 6d10 x2, range: 2/8}]

players:
  ships:
    - {name: Curiosity, base: corvette, hp: 700, shields: 30, at: [10, 12]}

enemies:
  ships:
    - {name: Zenith, base: sentinel, count: 2, wing: Zenith, at: [20, 1]}
    - {name: Nadir, base: sentinel, count: 2, wing: Nadir, at: [20, 22]}
    - {name: Prime, base: sentinel, tier: veteran, hp: 180, at: [23, 12]}
