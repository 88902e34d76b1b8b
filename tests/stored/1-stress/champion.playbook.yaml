format: 1
name: champion
ruleset: rowboat
lines:
  - do: escape
    if: [must_escape]
  - do: move
    if: [last_move]
    stance: withdraw
  - {do: move, least: distance, stance: close}
  - {do: throw, most: threat_removed}
  - {do: bail}
