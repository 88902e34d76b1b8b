# Friday
name: Toll
ruleset: airship
players:
  objective: {escape: Wayfarer}
  ships:
    - {name: Wayfarer, at: [2, 2], from: The company.yaml}  # a stand-in
    - {name: Barge, base: scout_skiff}
enemies:
  agent: drilled
  ships:
    - {name: Raider, base: scout skiff, tier: elite, count: 2}  # cheap
