name: cautious
notes: Shuns dogfights, tends its shields, keeps to cover and hides, and flees when it is badly hurt and losing.
ruleset: starship
story: yes
lines:
  - {do: avoid_missile}
  - {do: avoid_ram}
  - {do: allocate, most: gain}
  - {do: patch, if: not is_operator}
  - {do: abandon}
  - {do: take_role, role: operator}

  - {do: toggle_shields, if: shields_down}
  - {do: follow_up}
  - {do: reroute, if: under_way}
  - {do: reroute, mode: normal, if: not is_operator}
  - {do: restore_shields, if: not is_operator}
  - {do: repair_shields, mode: normal, if: not is_operator}
  - {do: scan, if: not is_operator}
  - {do: jury_rig, if: not is_operator}
  - {do: aid, crew: operator}

  - {do: break_free}
  - {do: disengage, if: upper_hand < 0}
  - {do: disengage, if: must_escape}
  - {do: hide, if: [own_hp < 0.5, chance > 0.3]}
  - {do: dash, if: [must_escape, chance > 0.5]}
  - {do: dodge, if: [damage_in_reach == 0, danger > 0, chance > 0.5]}

  - {do: escape, if: must_escape}
  - {do: move, stance: withdraw, if: [must_survive, own_hp < 0.35]}
  - {do: escape, if: [own_hp < 0.35, balance < 0.4]}
  - {do: move, stance: hold, if: following}
  - {do: move, stance: cover, if: [last_move, steps > 0]}
  - {do: move, stance: withdraw, if: [last_move, own_cover == 0]}
  - {do: move, stance: hold, if: last_move}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: fire, if: chance > 0.4, most: threat_cut}
  - {do: fire_area, if: [ally_damage == 0, self_damage == 0], most: threat_cut}
  - {do: fire, most: threat_cut}
  - {do: lock, if: locks == 0, most: lock_damage}
