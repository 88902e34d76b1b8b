format: 1
name: stall 1
ruleset: rowboat
lines:
  - {do: bail}
