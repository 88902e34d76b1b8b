# A test pilot has defected with the prototype, and the party must take it back whole. The buyer's escort is early.
name: The Prototype
ruleset: starship
map: {size: [22, 16]}

players:
  objective: {capture: Article One}
  ships:
    - name: Retriever
      base: light_freighter
      weapons: [ion_cannon, laser_cannon, tractor_beam]
      crew: [operator, gunner, gunner, system_operator]
      at: [2, 8]
    - {name: Chase Plane, base: interceptor, at: [4, 5]}

enemies:
  ships:
    - {name: Article One, base: strike_fighter, tier: veteran, hp: 450, at: [16, 8], surrenders_at: 10%}
    - {name: Buyer's Agent, base: strike_fighter, at: [21, 2], tier: veteran, flees_at: 40%}
