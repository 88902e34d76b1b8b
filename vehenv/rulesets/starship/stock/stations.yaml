# What each role's station shows, for `observations: station`. The topics begin in vehenv/rulesets/stations.yaml.
roles:
  operator: [helm, targets]
  gunner: [targets]
  system_operator: [systems, fleet]
  droid: [systems]
  passenger: []
topics:
  targets: [locks, hidden_enemies]
  fleet: [wing_gain]
  systems: [own_shields, "shields_*"]
  crew: [firers_left]
