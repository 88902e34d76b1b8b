name: raider
notes: Keeps its distance and picks off the weak. Takes aim when the shot is poor, fires, and pulls away again.
ruleset: saga
story: yes
lines:
  - {do: avoid_collision}
  - {do: all_out, if: [reacting, must_escape], least: home_after}
  - {do: all_out, if: reacting, least: distance_after}
  - {do: take_role, role: pilot}
  - {do: take_role, if: [weapon_damage > 0, not is_pilot, not is_commander], most: weapon_damage}
  - {do: toggle_shields, if: shields_down}

  - {do: max_velocity, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: all_out, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: increase_speed, if: chance > 0.25}
  - {do: reroute, source: guns, to: engines, if: damage_in_reach == 0}
  - {do: reroute, source: engines, to: guns}
  - {do: recharge}
  - {do: help, if: damage_in_reach == 0}

  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: standoff, if: range_lead > 0, least: distance}
  - {do: move, stance: close, if: distance_after <= own_range, least: target_hp_left}
  - {do: move, stance: close, least: distance}

  - {do: full_attack, most: progress}
  - {do: attack, if: chance > 0.2, most: progress}
  - {do: aim, if: not aimed, least: target_hp_left}
  - {do: attack, most: progress}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
