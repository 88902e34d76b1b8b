# House rules that answer what `vehenv stress saga` finds. docs/findings.md says what they mend, and what they leave.
format: 2
shields_stop_collisions: no   # small craft can at least ram a capital ship
coordination_refires: no      # a gun fires once a turn, whoever commands
ships:                        # shields that a laser can beat
  corvette: {shields: 20}
  cruiser: {shields: 25}
