name: reckless
notes: All-in. Drains the shields into the guns, charges alongside, and rams whatever it can hurt.
ruleset: saga
story: yes
lines:
  - {do: avoid_collision}
  - {do: all_out, if: [reacting, must_escape], least: home_after}
  - {do: all_out, if: reacting, least: distance_after}
  - {do: take_role, role: pilot}
  - {do: take_role, if: [weapon_damage > 0, not is_pilot, not is_commander], most: weapon_damage}

  - {do: all_out, if: [must_escape, home_after < home_distance, steps > movement_left], least: home_after}
  - {do: all_out, if: [lined_up, track_steps > 0.3, own_crew_loss < 0.6]}
  - {do: increase_speed}
  - {do: reroute, source: shields, to: guns}
  - {do: reroute, source: engines, to: guns}
  - {do: recharge}

  - {do: escape, if: must_escape}
  - {do: move, stance: contact, if: target_is_runner}
  - {do: move, stance: contact, least: distance}

  - {do: ram, if: [track_steps > 0.3, own_crew_loss < 0.6]}
  - {do: full_attack, most: expected_damage}
  - {do: attack, most: expected_damage}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
  - {do: dash, if: damage_in_reach == 0}
