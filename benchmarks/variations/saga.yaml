# Each variation names a line of `drilled`, and the lines that go `before` it or `instead` of it.
Never stop:
  line: {do: full_stop, if: [damage_now > 0, not must_escape]}
  instead: []
Never increase speed:
  line: {do: increase_speed, if: chance > 0.35}
  instead: []
Fly defensively until in range:
  line: {do: dash, if: must_escape}
  before:
    - {do: fight_defensively, if: [damage_in_reach == 0, danger > 0, not must_escape]}
Fly defensively to survive:
  line: {do: dash, if: must_escape}
  before:
    - {do: fight_defensively, if: must_survive}
Ram at all-out speed:
  line: {do: dash, if: must_escape}
  before:
    - {do: all_out, if: [lined_up, crew_loss > 0.5, own_crew_loss < 0.3]}
Never ram:
  line: {do: ram, if: [kill_chance > 0.5, own_crew_loss < 0.5]}
  instead: []
Ram whenever it gets through:
  line: {do: ram, if: [kill_chance > 0.5, own_crew_loss < 0.5]}
  instead:
    - {do: ram, if: track_steps > 0.5}
Recharge before rerouting:
  line: {do: reroute, source: engines, to: guns, if: damage_in_reach > 0}
  before:
    - {do: recharge, if: chance > 0.25}
Power to the shields when outgunned:
  line: {do: reroute, source: engines, to: guns, if: damage_in_reach > 0}
  before:
    - {do: reroute, source: engines, to: shields, if: damage_in_reach < danger}
Drain the shields when safe:
  line: {do: reroute, source: engines, to: guns, if: damage_in_reach > 0}
  before:
    - {do: reroute, source: shields, to: guns, if: [damage_in_reach > 0, danger < 3]}
Analyze until in range:
  line: {do: assist}
  before:
    - {do: analyze, if: damage_in_reach == 0}
Evaluate strong shields:
  line: {do: assist}
  before:
    - {do: evaluate, if: nearest_shields > 35}
Never coordinate:
  line: {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
  instead: []
Keep out of a shorter gun's range:
  line: {do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}
  before:
    - {do: move, stance: standoff, if: [range_lead > 0, speed_lead >= 0], least: distance}
Stay put after firing:
  line: {do: move, stance: withdraw, if: last_move}
  instead:
    - {do: move, stance: hold, if: last_move}
Last move by least danger:
  line: {do: move, stance: cover, if: [last_move, cover_after > 0]}
  before:
    - {do: move, if: last_move, least: danger_after}
Attack whatever is nearest to falling:
  line: {do: attack, most: threat_cut}
  instead:
    - {do: attack, most: progress}
