name: raider
notes: Cripples and keeps its distance. Locks on, shoots out the guns, then darts in to fire and pulls away again.
ruleset: airship
story: yes
lines:
  - {do: brace}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check, most: stake}

  - {do: target_lock, if: [not has_lock, target_hp > 0.6], most: target_firepower}
  - {do: command, crew: gunner}

  - {do: repair, hardpoint: weapon, most: stake}
  - {do: wait, by: engineer, if: damage_in_reach > 0}
  - {do: boost, crew: gunner}
  - {do: repair, most: stake}
  - {do: emergency_repair}

  - {do: evade}
  - {do: take_cover}

  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: standoff, if: range_lead > 0, least: distance}
  - {do: move, stance: close, least: distance}

  - {do: called_shot, hardpoint: weapon, if: [has_lock, advantage >= 0, target_hp > 0.6], most: stake}
  - {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  - {do: fire, most: threat_removed}
