name: drilled
ruleset: airship
lines:
  - {do: brace}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check, most: stake}
  - {do: command, crew: gunner}
  - {do: repair, hardpoint: weapon, most: stake}
  - {do: boost, crew: gunner}
  - {do: repair, most: stake}
  - {do: emergency_repair}
  - {do: evade}
  - {do: take_cover}
  - {do: escape, if: must_escape}
  - {do: move, stance: close, least: distance}
  - {do: overload, if: kill_chance > 0.5, most: kill_chance}
  - {do: fire, most: threat_removed}
