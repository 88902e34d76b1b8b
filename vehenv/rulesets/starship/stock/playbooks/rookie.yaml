name: rookie
notes: Means well, but shoots straight at whatever is nearest, and spends turns on locks that an area shot would not need.
ruleset: starship
story: yes
lines:
  - {do: avoid_missile, odds: 0.5}
  - {do: avoid_ram}
  - {do: allocate}
  - {do: abandon}
  - {do: take_role, role: operator}
  - {do: accept}

  - {do: toggle_shields, if: shields_down}
  - {do: follow_up}
  - {do: reroute, if: under_way}
  - {do: reroute, mode: normal, if: not is_operator}
  - {do: restore_shields, if: not is_operator}
  - {do: scan, if: not is_operator}

  - {do: break_free, if: must_escape}
  - {do: dash, if: [must_escape, is_operator]}
  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: fire, if: uses_shots > 0}
  - {do: lock, if: locks == 0, odds: 0.5, least: distance}
  - {do: fire, if: target_is_runner, most: expected_damage}
  - {do: fire, if: chance > 0.2, most: expected_damage}
  - {do: fire_area, if: self_damage == 0, most: expected_damage}
  - {do: fire, most: expected_damage}
