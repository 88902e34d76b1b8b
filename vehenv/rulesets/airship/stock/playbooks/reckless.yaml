name: reckless
notes: All-in. Charges alongside, overloads every healthy gun, boards when it can and never looks to its defence.
ruleset: airship
story: yes
lines:
  - {do: brace}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check, most: stake}

  - {do: command, crew: gunner}

  - {do: repair, hardpoint: weapon, most: stake}
  - {do: wait, by: engineer, if: damage_in_reach > 0}
  - {do: boost, crew: gunner}
  - {do: repair, most: stake}
  - {do: emergency_repair}

  - {do: redline, if: damage_in_reach == 0}
  - {do: attack_run}
  - {do: evade}

  - {do: escape, if: must_escape}
  - {do: move, stance: contact, if: target_is_runner}
  - {do: move, stance: contact, least: distance}

  - {do: board, odds: 0.5}
  - {do: overload, if: target_hp < 0.2, most: expected_damage}
  - {do: overload, if: not weapon_damaged, most: expected_damage}
  - {do: fire, most: expected_damage}
  - {do: board}
