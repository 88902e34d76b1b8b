# Has this table's fight, or its house rule, a trick in it? Run it with: vehenv stress configs/stress/friday.yaml
ruleset: airship
encounters: [../encounters/shard-reach.yaml]
options: {emergency_repair_dice: 4d8}
kinds: [dominant, stall, lockout, snowball]
