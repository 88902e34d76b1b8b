name: reckless
notes: All-in. Burns its engines, dives into dogfights, rams, rushes every repair and does not mind who is in the blast.
ruleset: starship
story: yes
lines:
  - {do: avoid_missile, if: chance > 0.1}
  - {do: avoid_ram}
  - {do: allocate, least: turns}
  - {do: abandon}
  - {do: take_role, role: operator}
  - {do: push, most: hazards}
  - {do: dogfight, if: not must_escape, most: target_threat}
  - {do: accept, if: not must_escape}
  - {do: leave, if: must_escape}

  - {do: toggle_shields, if: shields_down}
  - {do: follow_up}
  - {do: reroute, if: under_way}
  - {do: reroute, mode: rushed, if: not is_operator}
  - {do: scan, if: not is_operator}
  - {do: jury_rig, if: not is_operator}

  - {do: increase_speed, if: chance > 0.2}
  - {do: brace, if: damage_now > 0}
  - {do: dash, if: must_escape}
  - {do: escape, if: must_escape}
  - {do: move, stance: engage, if: last_move, least: distance}
  - {do: move, stance: contact, if: target_is_runner}
  - {do: move, stance: contact, least: distance}

  - {do: ram, if: [expected_damage > damage_now, own_crew_loss < 0.7]}
  - {do: attack_run, if: expected_damage > 40, most: expected_damage}
  - {do: fire_area, if: uses_shots > 0, most: expected_damage}
  - {do: autofire, most: expected_damage}
  - {do: fire, if: chance > 0.25, most: expected_damage}
  - {do: fire_area, most: expected_damage}
  - {do: fire, most: expected_damage}
