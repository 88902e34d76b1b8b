name: rookie
notes: Means well, but shoots at whatever is nearest, and often forgets the shields and the second shot.
ruleset: saga
story: yes
lines:
  - {do: avoid_collision, odds: 0.5}
  - {do: all_out, if: reacting, least: distance_after}
  - {do: take_role, role: pilot}
  - {do: toggle_shields, if: shields_down}

  - {do: dash, if: must_escape}
  - {do: reroute, source: engines, to: guns, odds: 0.6}
  - {do: recharge}
  - {do: assist}

  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: full_attack, least: distance}
  - {do: attack, if: target_is_runner}
  - {do: attack, least: distance}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], odds: 0.75, most: crew_damage}
