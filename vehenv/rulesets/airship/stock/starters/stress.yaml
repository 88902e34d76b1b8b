# What `vehenv stress THIS_FILE` hunts for, and where. Only `ruleset` is needed.
ruleset: airship

# Files or stock ids. With none, it tries every stock ship.
encounters: [airship/duel]

# Your house rules; see `vehenv list options`.
options: {}

kinds: [dominant, dominated, stall, lockout, snowball, build, upset]

budget: quick   # `full` searches four times as much, and trains a network
fixes: yes      # `no` saves the time that is spent trying nearby options
seed: 0
