# Each variation names a line of `drilled`, and the lines that go `before` it or `instead` of it.
Lock all ordnance:
  line: {do: fire_area, if: [threat_cut > 0, uses_shots > 0, expected_damage > 30], most: threat_cut}
  instead:
    - {do: fire, if: uses_shots > 0}
    - {do: lock, if: locks == 0, most: lock_damage}
Lock on strong shields:
  line: {do: fire_area, if: [threat_cut > 0, uses_shots > 0, expected_damage > 30], most: threat_cut}
  before:
    - {do: lock, if: [target_protection > 50, locks == 0], most: lock_damage}
Go for the stun:
  line: {do: fire_area, if: [threat_cut > 0, uses_shots > 0, expected_damage > 30], most: threat_cut}
  before:
    - {do: fire, if: stun_chance > 0.4, most: stun_chance}
Attack runs with guns:
  line: {do: fire, if: [threat_cut > 0, chance > 0.4], most: threat_cut}
  before:
    - {do: attack_run, if: [threat_cut > 0, uses_shots == 0], most: threat_cut}
Area fire whenever it can:
  line: {do: fire, if: [threat_cut > 0, chance > 0.4], most: threat_cut}
  instead: []
Direct fire whenever it can:
  line: {do: fire, if: [threat_cut > 0, chance > 0.4], most: threat_cut}
  instead:
    - {do: fire, if: threat_cut > 0, most: threat_cut}
Brace and use Autofire:
  line: {do: break_free, if: must_escape}
  before:
    - {do: brace, if: damage_now > 0}
    - {do: autofire, most: threat_cut}
Tractor before firing:
  line: {do: fire, if: [threat_cut > 0, chance > 0.4], most: threat_cut}
  before:
    - {do: tractor, if: [chance > 0.6, not target_held], most: target_firepower}
Never ram:
  line: {do: ram, if: [kill_chance > 0.7, own_crew_loss < 0.3]}
  instead: []
Ram whenever it gains:
  line: {do: ram, if: [kill_chance > 0.7, own_crew_loss < 0.3]}
  instead:
    - {do: ram, if: threat_cut > 0}
A Stunned operator reroutes:
  line: {do: reroute, mode: rushed, if: [own_condition == 2, not is_operator]}
  instead:
    - {do: reroute, mode: rushed, if: own_condition == 2}
Droids aid the operator:
  line: {do: reroute, mode: rushed, if: [own_condition == 2, not is_operator]}
  before:
    - {do: aid, crew: operator, if: own_condition == 0}
Droids dodge:
  line: {do: reroute, mode: rushed, if: [own_condition == 2, not is_operator]}
  before:
    - {do: dodge, if: [is_droid, chance > 0.5]}
Dodge to survive:
  line: {do: break_free, if: must_escape}
  before:
    - {do: dodge, if: [must_survive, chance > 0.5]}
Always keep formation:
  line: {do: move, stance: hold, if: [last_move, formation > 0, not following, wing_gain < 0.9]}
  instead:
    - {do: move, stance: hold, if: following}
Seek dogfights:
  line: {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  before:
    - {do: move, stance: engage, if: [distance_after == 0, hazards == 0], most: target_threat}
Keep out of a shorter gun's range:
  line: {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  before:
    - {do: move, stance: standoff, if: [range_lead > 0, speed_lead >= 0], least: distance}
Stay put after firing:
  line: {do: move, stance: withdraw, if: last_move}
  instead:
    - {do: move, stance: hold, if: last_move}
