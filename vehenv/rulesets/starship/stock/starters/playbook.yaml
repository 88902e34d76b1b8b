# A playbook. For each decision, the first line that can be done and whose conditions hold is done.
# Words to use:  vehenv list verbs --ruleset starship,  vehenv list facts --ruleset starship
# Try it:        vehenv match THIS_FILE drilled --ruleset starship
format: 2
name: my crew
ruleset: starship
lines:
  # Reactions
  - {do: avoid_missile}
  - {do: avoid_ram}
  - {do: dogfight, if: flying_lead > 0}

  # Before the move
  - {do: follow_up}
  - {do: reroute, mode: rushed, if: own_condition == 2}
  - {do: restore_shields, if: not is_operator}

  # Moving. Stances: close, standoff, contact, engage, cover, withdraw, hold, escape, keep, skirt, block, break_sight, peek
  - {do: escape, if: own_hp < 0.2}
  - {do: move, stance: close, least: distance}

  # Gunners, and then the operator
  - {do: fire, most: expected_damage}
  - {do: fire_area, if: [ally_damage == 0, self_damage == 0], most: expected_damage}
  - {do: lock, most: lock_damage}
