# What each role's station shows, for `observations: station`. The topics begin in vehenv/rulesets/stations.yaml.
roles:
  pilot: [helm]
  copilot: [helm]
  commander: [fleet, targets, crew]
  system_operator: [systems]
  chief_engineer: [systems]
  other_crew: [crew]
  gunner: [targets]
  passenger: []
topics:
  helm: ["ram_*"]
  systems: [own_shields, "shields_*"]
  crew: [gunners_left]
