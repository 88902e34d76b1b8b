ruleset: rowboat
players: {ships: [longboat]}
enemies: {ships: [longboat]}
