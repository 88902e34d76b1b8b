# The yardstick. Every published score is measured against these lines, so they are frozen.
# benchmarks/variations/starship.yaml holds the alternatives that were played against them.
name: drilled
notes: The playbook of a careful player, and the fixed yardstick; the default for the players.
ruleset: starship
story: yes
lines:
  # Reactions, and wrecks
  - {do: avoid_missile, if: chance > 0.1}
  - {do: avoid_ram}
  - {do: allocate, least: turns}
  - {do: abandon}
  - {do: push, if: hazards > 0}
  - {do: dogfight, if: target_is_runner}
  - {do: dogfight, if: [flying_lead > 0, not must_escape], most: flying_lead}
  - {do: leave, if: must_escape}

  # Repairs are for the rest of the crew: even a Stunned operator does more good by firing.
  - {do: toggle_shields, if: shields_down}
  - {do: follow_up}
  - {do: reroute, if: under_way}
  - {do: reroute, mode: rushed, if: [own_condition == 2, not is_operator]}
  - {do: reroute, mode: normal, if: not is_operator}
  - {do: restore_shields, if: under_way}
  - {do: hide, if: [not is_operator, chance > 0.2]}
  - {do: restore_shields, if: not is_operator}
  - {do: repair_shields, mode: normal, if: not is_operator}
  - {do: scan, if: not is_operator}
  - {do: jury_rig, if: not is_operator}

  # Operator
  - {do: take_role, role: operator}
  - {do: break_free, if: must_escape}
  - {do: break_free, if: chance > 0.4}
  - {do: disengage, if: must_escape}
  - {do: increase_speed, if: [chance > 0.6, nearest_distance > own_speed]}
  - {do: increase_speed, if: [must_escape, chance > 0.5]}
  - {do: dash, if: [must_escape, is_operator]}

  # A wing stays together if its one attack is worth several; otherwise the leader leaves the others room to scatter.
  - {do: escape, if: must_escape}
  - {do: move, stance: hold, if: [following, wing_gain >= 0.9]}
  - {do: move, stance: hold, if: [last_move, formation > 0, not following, wing_gain < 0.9]}

  # Close on the best target that is in reach, fire, then make for a cloud or open the range.
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: cover, if: [last_move, cover_after > 0]}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  - {do: move, stance: close, least: distance}

  # An area cannot miss, so ordnance goes unguided if it hurts enough, and so does any shot that is a poor chance.
  - {do: tractor, if: target_is_runner}
  - {do: fire_area, if: [target_is_runner, uses_shots > 0], most: expected_damage}
  - {do: fire, if: target_is_runner, most: expected_damage}
  - {do: fire_area, if: [threat_cut > 0, uses_shots > 0, expected_damage > 30], most: threat_cut}
  - {do: ram, if: [kill_chance > 0.7, own_crew_loss < 0.3]}
  - {do: fire, if: [threat_cut > 0, chance > 0.4], most: threat_cut}
  - {do: fire_area, if: threat_cut > 0, most: threat_cut}
  - {do: fire, if: threat_cut > 0, most: threat_cut}
  - {do: lock, if: locks == 0, most: lock_damage}
  - {do: tractor, most: chance}
  - {do: scan, if: not before_move}
