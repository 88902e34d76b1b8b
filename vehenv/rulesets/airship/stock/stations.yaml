# What each role's station shows, for `observations: station`. The topics begin in vehenv/rulesets/stations.yaml.
roles:
  captain: [fleet, targets, crew]
  pilot: [helm]
  gunner: [targets]
  engineer: [systems, crew]
topics:
  systems: ["weapons_*"]
  targets: [weapons_ready]
  crew: [gunners_left, engineers_left]
