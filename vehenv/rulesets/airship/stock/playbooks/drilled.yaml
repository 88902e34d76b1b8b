# The yardstick. Every published score is measured against these lines, so they are frozen.
# benchmarks/variations/airship.yaml holds the alternatives that were played against them.
name: drilled
notes: The playbook of a careful player, and the fixed yardstick; the default for the players.
ruleset: airship
story: yes
lines:
  # Reactions
  - {do: brace}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check, most: stake}

  # The captain helps an engineer, since mended guns can be overloaded again.
  - {do: command, crew: engineer}
  - {do: command, crew: gunner}
  - {do: command, crew: pilot}

  # Engineers mend guns now, or else wait to mend the ones that are about to be overloaded.
  - {do: repair, hardpoint: weapon, most: stake}
  - {do: wait, by: engineer, if: damage_in_reach > 0}
  - {do: boost, crew: gunner}
  - {do: repair, most: stake}
  - {do: emergency_repair}

  # Pilot
  - {do: redline, if: must_escape}
  - {do: evade}
  - {do: take_cover}

  # Close on the best target that is in reach, fire, then make for a cloud or open the range.
  - {do: escape, if: must_escape}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: cover, if: [last_move, cover_after > 0]}
  - {do: move, stance: withdraw, if: last_move}
  - {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  - {do: move, stance: close, least: distance}

  # Gunners overload whenever an engineer is free to mend the gun, or the gun will not be needed again.
  - {do: fire, if: kill_chance > 0.6, most: kill_chance}
  - {do: overload, if: [target_is_runner, not weapon_damaged], most: expected_damage}
  - {do: fire, if: target_is_runner, most: expected_damage}
  - {do: overload, if: own_hp_left < danger, most: threat_removed}
  - {do: overload, if: kill_chance > 0.5, most: kill_chance}
  - {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  - {do: fire, most: threat_removed}
  - {do: board}
