name: Duel
notes: Two strike fighters, alike in every way, in open space.
ruleset: starship

players:
  ships:
    - {name: Kestrel, base: strike_fighter}

enemies:
  ships:
    - {name: Shrike, base: strike_fighter}
