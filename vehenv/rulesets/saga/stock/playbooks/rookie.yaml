name: rookie
ruleset: saga
lines:
  - {do: avoid_collision}
  - {do: all_out, if: [reacting, must_escape], least: home_after}
  - {do: all_out, if: reacting, least: distance_after}
  - {do: take_role, role: pilot}
  - {do: take_role, if: [weapon_damage > 0, not is_pilot, not is_commander], most: weapon_damage}
  - {do: toggle_shields, if: shields_down}
  - {do: max_velocity, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: all_out, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: dash, if: must_escape}
  - {do: reroute, source: engines, to: guns, if: damage_in_reach > 0}
  - {do: recharge}
  - {do: recover}
  - {do: reroute, source: guns, to: shields}
  - {do: assist}
  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: cover, if: [last_move, cover_after > 0]}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  - {do: move, stance: close, least: distance}
  - {do: full_attack, if: target_is_runner}
  - {do: attack, if: target_is_runner}
  - {do: full_attack, most: threat_cut}
  - {do: attack, most: threat_cut}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
  - {do: dash, if: damage_in_reach == 0}
