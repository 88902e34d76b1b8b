# A playbook. For each decision, the first line that can be done and whose conditions hold is done.
# Words to use:  vehenv list verbs --ruleset saga,  vehenv list facts --ruleset saga
# Try it:        vehenv match THIS_FILE drilled --ruleset saga
format: 2
name: my crew
ruleset: saga
lines:
  - {do: avoid_collision}
  - {do: take_role, role: pilot}

  # Before the move
  - {do: reroute, source: engines, to: guns}
  - {do: recharge}

  # Moving. Stances: close, standoff, contact, cover, withdraw, hold, escape, keep, skirt, block, break_sight, peek
  - {do: escape, if: [own_track >= 4]}
  - {do: move, stance: close, least: distance}

  # Gunners, and then the commander has the best of them fire again
  - {do: full_attack, most: progress}
  - {do: attack, most: progress}
  - {do: coordinate, if: crew_damage > 0, most: crew_damage}
