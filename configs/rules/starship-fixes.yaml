# House rules that answer what `vehenv stress starship` finds. docs/findings.md says what they mend, and what they leave.
format: 2
photon_torpedo_area: [30, 0]  # in space, a torpedo must hit its target
autofire_dice: 10             # so that Autofire is worth its -5
