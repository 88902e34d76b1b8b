format: 1
name: dominant 2
ruleset: rowboat
lines:
  - {do: bail}
  - {do: throw, most: threat_removed}
