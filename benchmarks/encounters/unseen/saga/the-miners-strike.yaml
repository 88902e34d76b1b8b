# The company has sent a security corvette to break a strike. The party leads whatever the miners could bolt a drill to.
name: The Miners' Strike
ruleset: saga
map: {size: [26, 22]}

designs:
  ore_sled:
    size: huge
    hp: 80
    ac: 14
    speed: 4
    weapons: [{name: Rock drill, damage: 5d10, range: 3/6, piercing: 10}]
    crew: [{roles: [pilot, gunner]}]

players:
  ships:
    - {name: Shop Steward, base: strike_fighter, tier: veteran, at: [5, 11]}
    - {name: Day Shift, base: ore_sled, count: 2, at: [6, 5]}
    - {name: Night Shift, base: ore_sled, count: 3, at: [6, 17], flees_without: Shop Steward}

enemies:
  ships:
    - {name: Final Offer, base: corvette, shields: 45, at: [20, 11], surrenders_at: 15%}
