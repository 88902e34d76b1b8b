name: drilled
lines:
  - {do: escape, if: must_escape}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: close, least: distance}
  - {do: throw, most: threat_removed}
  - {do: bail}
