# The yardstick. Every published score is measured against these lines, so they are frozen.
# benchmarks/variations/saga.yaml holds the alternatives that were played against them.
name: drilled
notes: The playbook of a careful player, and the fixed yardstick; the default for the players.
ruleset: saga
story: yes
lines:
  # Reactions
  - {do: avoid_collision}
  - {do: all_out, if: [reacting, must_escape], least: home_after}
  - {do: all_out, if: reacting, least: distance_after}

  # Fill the posts that matter
  - {do: take_role, role: pilot}
  - {do: take_role, if: [weapon_damage > 0, not is_pilot, not is_commander], most: weapon_damage}
  - {do: toggle_shields, if: shields_down}

  # A pilot with Extra Attack stops to use it. One who must escape goes as fast as the way is clear.
  - {do: max_velocity, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: all_out, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: full_stop, if: [damage_now > 0, not must_escape]}
  - {do: increase_speed, if: chance > 0.35}
  - {do: dash, if: must_escape}

  # Stations
  - {do: reroute, source: guns, to: engines, if: must_escape}
  - {do: reroute, source: engines, to: guns, if: damage_in_reach > 0}
  - {do: recharge}
  - {do: recover}
  - {do: reroute, source: guns, to: shields}
  - {do: assist}

  # Close on the best target that is in reach, or alongside one that is worth ramming; fire; then open the range.
  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: cover, if: [last_move, cover_after > 0]}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: contact, if: [ram_lead > 25, distance_after == 1, steps < movement_left, hazards == 0], most: target_threat}
  - {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  - {do: move, stance: close, least: distance}

  # Ram to finish a vehicle off, fire at what cuts the most threat, and have the best gunner fire again.
  - {do: ram, if: [kill_chance > 0.5, own_crew_loss < 0.5]}
  - {do: full_attack, if: target_is_runner}
  - {do: attack, if: target_is_runner}
  - {do: full_attack, most: threat_cut}
  - {do: attack, most: threat_cut}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
  - {do: dash, if: damage_in_reach == 0}
  - {do: aim, least: distance}
