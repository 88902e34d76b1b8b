name: raider
notes: Cripples and keeps its distance. Locks on from afar, goes for the stun, and holds its prey in a tractor beam.
ruleset: starship
story: yes
lines:
  - {do: avoid_missile, if: chance > 0.1}
  - {do: avoid_ram}
  - {do: allocate, least: turns}
  - {do: abandon}
  - {do: take_role, role: operator}
  - {do: dogfight, if: [target_condition > 0, not must_escape]}
  - {do: leave, if: must_escape}

  - {do: toggle_shields, if: shields_down}
  - {do: follow_up}
  - {do: reroute, if: under_way}
  - {do: reroute, mode: rushed, if: [own_condition == 2, not is_operator]}
  - {do: hide, if: [not is_operator, chance > 0.2]}
  - {do: aid, crew: operator, if: locks == 0}
  - {do: restore_shields, if: not is_operator}
  - {do: scan, if: not is_operator}

  - {do: break_free}
  - {do: increase_speed, if: chance > 0.5}
  - {do: dash, if: [must_escape, is_operator]}
  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: standoff, if: range_lead > 0, least: distance}
  - {do: move, stance: close, least: distance}

  - {do: fire, if: uses_shots > 0, most: expected_damage}
  - {do: lock, if: [locks == 0, chance > 0.4], most: lock_damage}
  - {do: tractor, if: [not target_held, chance > 0.5], most: target_firepower}
  - {do: fire, if: shock_chance > 0.25, most: shock_chance}
  - {do: fire_area, if: [threat_cut > 0, shock_chance > 0.25], most: shock_chance}
  - {do: fire, most: threat_cut}
  - {do: fire_area, if: threat_cut > 0, most: threat_cut}
