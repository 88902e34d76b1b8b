# A hospital ship carries a witness, and the fleet is eight rounds away. A syndicate gunboat and its fighters get there first.
name: The Witness in Ward Nine
ruleset: saga
map: {size: [38, 20]}

players:
  objective: {protect: Gentle Hand, rounds: 8}
  ships:
    - {name: Gentle Hand, base: light_freighter, hp: 160, shields: 30, speed: 2, weapons: [blaster], at: [12, 10]}
    - {name: Marshal, base: strike_fighter, tier: veteran, at: [15, 8]}
    - {name: Deputy, base: strike_fighter, at: [15, 12]}

enemies:
  ships:
    - {name: Hush Money, base: light_freighter, weapons: [heavy_laser, laser], at: [33, 10], targets: [Gentle Hand]}
    - {name: Knuckle, base: interceptor, count: 2, at: [31, 5], flees_at: 30%}
