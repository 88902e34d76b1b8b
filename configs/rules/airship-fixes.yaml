# House rules that answer what `vehenv stress airship` finds. docs/findings.md says what they mend, and what they leave.
format: 2
repair_dc: 16                 # an overloaded gun is mended one time in four, and not one in two
