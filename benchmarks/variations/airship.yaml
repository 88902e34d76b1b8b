# Each variation names a line of `drilled`, and the lines that go `before` it or `instead` of it.
No overload-and-repair:
  line: {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  instead: []
Overload every shot:
  line: {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  instead:
    - {do: overload, most: threat_removed}
Overload every healthy gun:
  line: {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  instead:
    - {do: overload, if: not weapon_damaged, most: threat_removed}
Engineers boost, and never wait:
  line: {do: wait, by: engineer, if: damage_in_reach > 0}
  instead: []
Spare engineers boost:
  line: {do: wait, by: engineer, if: damage_in_reach > 0}
  before:
    - {do: boost, crew: gunner, if: engineers_left > weapons_healthy}
Command a gunner:
  line: {do: command, crew: engineer}
  instead: []
Command the pilot:
  line: {do: command, crew: engineer}
  instead:
    - {do: command, crew: pilot}
Lock on and call shots:
  line: {do: command, crew: engineer}
  before:
    - {do: target_lock, most: target_threat}
    - {do: called_shot, if: has_lock, most: stake}
Suppress with light guns:
  line: {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}
  before:
    - {do: suppress, if: [weapon_damage < 25, target_firepower > 50]}
Attack run, not evasion:
  line: {do: evade}
  before:
    - {do: attack_run, if: damage_in_reach > 0}
Position for cover, not evasion:
  line: {do: evade}
  instead:
    - {do: take_cover}
Keep out of a shorter gun's range:
  line: {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  before:
    - {do: move, stance: standoff, if: [range_lead > 0, speed_lead >= 0], least: distance}
Close on the nearest ship:
  line: {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  instead: []
Stay put after firing:
  line: {do: move, stance: withdraw, if: last_move}
  instead:
    - {do: move, stance: hold, if: last_move}
Ignore clouds:
  line: {do: move, stance: cover, if: [last_move, cover_after > 0]}
  instead: []
Last move by least danger:
  line: {do: move, stance: cover, if: [last_move, cover_after > 0]}
  instead:
    - {do: move, if: last_move, least: danger_after}
Hurt ships fall back:
  line: {do: move, stance: cover, if: [last_move, cover_after > 0]}
  before:
    - {do: move, stance: withdraw, if: [own_hp < 0.25, allies > 1]}
Run away to survive:
  line: {do: move, stance: cover, if: [last_move, cover_after > 0]}
  before:
    - {do: move, stance: withdraw, if: must_survive}
