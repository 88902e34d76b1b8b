# Frozen: the encounters are in the files beside this one, and a change to any of them is a new benchmark.
# `generate` says how they were drawn. `met_by` lists the shipped agents that trained on encounters of that kind.
format: 2
suites:
  train:
    about: The training pool. One or two ships a side fight to the end, in the open or in clouds.
    count: 200
    generate: &usual {hulls: [scout_skiff, escort_frigate, battlecruiser, sky_fortress], ships: [1, 2], uneven: yes, terrain: [open, clouds], objectives: destroy}
    met_by: [ace, ace-1]
  familiar:
    about: Other encounters of the pool's own kind.
    generate: *usual
    met_by: [ace, ace-1]
  ships:
    about: Hulls that the pool lacks.
    generate: {<<: *usual, hulls: [war_brigantine, dreadnought]}
    met_by: [ace, ace-1]
  maps:
    about: Obstacles and hazards, on maps of other sizes.
    generate: {<<: *usual, terrain: [rocks, storm, reefs], width: [16, 56], height: [12, 36], gap: [4, 30]}
    met_by: [ace, ace-1]
  objectives:
    about: A side must escape, survive, hunt, protect, capture or reach.
    generate: {<<: *usual, objectives: [destroy, escape, survive], stories: [none, none, hunt, protect, capture, reach]}
    met_by: [ace, ace-1]
  fleets:
    about: Four to six ships a side.
    generate: {<<: *usual, ships: [4, 5, 6]}
    met_by: [ace, ace-1]
  house_rules:
    about: Twelve options have another value, from half to twice the usual one.
    generate: {<<: *usual, house_rules: 12}
    met_by: [ace, ace-1]
  abilities:
    about: Every ship has from one to four abilities.
    generate: {<<: *usual, abilities: 1}
    met_by: [ace]
