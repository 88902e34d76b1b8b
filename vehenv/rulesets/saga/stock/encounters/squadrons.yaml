name: Squadrons
notes: Three shielded strike fighters meet five interceptors in open space.
ruleset: saga

players:
  ships:
    - {name: Hammer, base: strike_fighter, count: 3}

enemies:
  ships:
    - {name: Needle, base: interceptor, count: 5}
