name: Duel
notes: Two light freighters, alike in every way, in open space.
ruleset: saga

players:
  ships:
    - {name: Long Haul, base: light_freighter}

enemies:
  ships:
    - {name: Marauder, base: light_freighter}
