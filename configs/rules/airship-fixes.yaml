# House rules that answer what `vehenv stress airship` finds. docs/findings.md says what they mend, and what they leave.
format: 1
repair_dc: 19                 # an overloaded gun is no longer mended at once
take_cover_bonus: 6
emergency_repair_dice: 5d8
