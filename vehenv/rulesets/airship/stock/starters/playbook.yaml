# A playbook. For each decision, the first line that can be done and whose conditions hold is done.
# Words to use:  vehenv list verbs,  vehenv list facts
# Try it:        vehenv match THIS_FILE drilled --ruleset airship
format: 2
name: my crew
ruleset: airship
lines:
  # Reactions
  - {do: brace}
  - {do: critical_check, most: stake}

  # Captain, engineers and pilot
  - {do: command, crew: gunner}
  - {do: repair, hardpoint: weapon}
  - {do: boost, crew: gunner}
  - {do: emergency_repair}
  - {do: evade}

  # Moving. Stances: close, standoff, contact, cover, withdraw, hold, escape, keep, skirt, block, break_sight, peek
  - {do: escape, if: [own_hp < 0.2]}
  - {do: move, stance: close, least: distance}

  # Gunners
  - {do: overload, if: [target_hp < 0.25], most: expected_damage}
  - {do: fire, most: expected_damage}
