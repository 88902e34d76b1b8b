name: Furball
notes: A pair of strike fighters and a bomber against a full wing of interceptors.
ruleset: starship

players:
  ships:
    - {name: Lance, base: strike_fighter, count: 2, wing: Lance}
    - {name: Hammer, base: bomber}

enemies:
  ships:
    - {name: Wasp, base: interceptor, count: 4, wing: Wasp, tier: veteran}
