name: Duel
notes: Two War Brigantines, alike in every way, in open sky.
ruleset: airship

players:
  ships:
    - {name: Wayfarer, base: war_brigantine}

enemies:
  ships:
    - {name: Raider, base: war_brigantine}
