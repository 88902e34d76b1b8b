name: rookie
notes: Means well, but shoots at whatever is nearest, overloads on impulse and forgets to plan the repairs.
ruleset: airship
story: yes
lines:
  - {do: brace, odds: 0.5}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check}

  - {do: rally, mode: hp, odds: 0.15}
  - {do: command, crew: gunner}

  - {do: repair, most: stake}
  - {do: emergency_repair, if: own_hp < 0.5}
  - {do: boost, crew: gunner}

  - {do: take_cover, odds: 0.25}
  - {do: evade}
  - {do: take_cover}

  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: overload, if: not weapon_damaged, odds: 0.5, least: distance}
  - {do: fire, if: target_is_runner, most: expected_damage}
  - {do: fire, most: expected_damage}
