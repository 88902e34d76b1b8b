# The words of game prep that suit every ruleset. A ruleset's stock/tactics.yaml adds its own, in the same form.

# Whom an order is aimed at. Each party ship can also be named.
aims:
  - {least: distance, says: the nearest enemy}
  - {least: target_hp_left, says: the enemy with the fewest HP left}
  - {least: target_hp, says: the most battered enemy}
  - {most: target_hp_left, says: the enemy with the most HP left}

# What a GM can see at a glance. {range} and {reach} are the ship's normal range, and that plus its speed.
signs:
  own_hp < 0.75: this ship is below three-quarters hull
  own_hp < 0.5: this ship is below half hull
  own_hp >= 0.5: this ship has half its hull or more
  own_hp < 0.25: this ship is below a quarter hull
  enemy_hp < 0.5: the party is below half hull
  enemy_hp >= 0.5: the party has half its hull or more
  enemy_hp < 0.25: the party is below a quarter hull
  own_hp < enemy_hp: this ship is more battered than the party
  nearest_distance <= 1: an enemy is adjacent
  nearest_distance <= {range}: an enemy is within {range} squares
  nearest_distance > {range}: no enemy is within {range} squares
  nearest_distance <= {reach}: an enemy is within {reach} squares
  nearest_distance > {reach}: no enemy is within {reach} squares
  nearest_distance <= nearest_range: the nearest enemy has this ship in normal range
  round == 1: it is round 1
  round > 1: it is round 2 or later
  rounds_left <= 2: at most three rounds remain
  allies == 1: this is the side's last ship
  own_cover > 0: this ship is in a cloud
  own_cover == 0: this ship is in the open
target_signs:
  target_hp < 0.5: the target is below half hull
  target_hp < 0.25: the target is below a quarter hull
  distance <= {range}: the target is within {range} squares

# Each group's `if` goes with all its lines. A ruleset's card says where these two stand.
moves:
  first:
    role: Move, before firing
    if: [not last_move]
    otherwise: stay put
    orders: &moves
      - {do: move, stance: close, says: "close to {range} squares from {target}", signs: {"distance_after <= {range}": "it can get there this turn"}}
      - {do: move, stance: contact, says: "come alongside {target}", signs: {"distance_after <= 1": "it can get there this turn"}}
      - {do: move, stance: standoff, says: "stand just outside the normal range of {target}"}
      - {do: move, stance: keep, says: "circle {target} at the longest normal range of its own guns"}
      - {do: move, stance: skirt, says: "stay just beyond where {target} could move and fire"}
      - {do: move, stance: break_sight, says: "get behind an obstacle"}
      - {do: move, stance: cover, says: "take the best cover in reach", signs: {"cover_after > 0": "a cloud is in reach"}}
      - {do: move, stance: withdraw, says: "get as far from the enemy as it can"}
      - {do: move, stance: hold, says: "stay put"}
      - {do: escape, says: "run for the home edge, and off it"}
  last:
    role: Move, after firing
    if: [last_move]
    otherwise: stay put
    orders: *moves

# The moves that an objective calls for, which head both groups of moves.
errands:
  reach: {do: move, stance: reach, says: "make for square {square}, and stay there"}
  capture: {do: move, stance: contact, says: "come alongside it", signs: {target_is_takeable: "{prize} is down to {hull} HP"}}

# A style's lines go above `ace`. `counts` is the order that is measured for its signature. If that only sets something
# up, `payoff` has the orders that follow it through, and any lines that give them.
temperaments: ['steady, and fights by the book', 'weary, and here for the pay']  # for a crew with no style
styles:
  brawler:
    closes: yes
    temperaments: ['loud, and sure that no problem survives a point-blank volley', 'hot-blooded, and takes every hit as an insult']
    signature: comes right alongside before it fires
    counts: move contact
    lines: [{do: move, stance: contact, if: [not last_move, not must_escape], least: distance}]
  sniper:
    temperaments: ['cold and patient, and counts every square', 'fastidious, and hates a scratch on the paint']
    signature: hangs just outside the party's normal range
    counts: move standoff
    lines: [{do: move, stance: standoff, if: [last_move, not must_escape], least: distance}]
  lurker:
    temperaments: ['suspicious, and always expects a trap', 'soft-spoken, and never where one last looked']
    signature: slips into cover wherever it can
    counts: move cover
    lines: [{do: move, stance: cover, if: [steps > 0, cover_after > 0, not must_escape]}]

# A habit is set off by something that the party can bring about. Each line of a counter gets the ship as its `target`.
# A crew whose style `closes` gets no habit that `dreads_closing`.
habits:
  flinching:
    dreads_closing: yes
    says: while an enemy is alongside, each member flinches and does nothing
    lines: [{do: pass, if: [nearest_distance <= 1, not reacting]}]
    counters: &crowding
      - says: end your turn alongside it whenever you can
        lines: [{do: move, stance: contact, if: [last_move, distance_after <= 1, not must_escape]}]
      - says: crowd it, by making straight for it and staying alongside
        lines: [{do: move, stance: contact, if: not must_escape}]
      - says: come alongside it whenever it is in reach
        lines: [{do: move, stance: contact, if: [distance_after <= 1, not must_escape]}]
  skittish:
    dreads_closing: yes
    says: when an enemy is within 2 squares, it runs for open sky before it fires
    lines: [{do: move, stance: withdraw, if: nearest_distance <= 2}]
    counters: *crowding

# When a crew leaves the fight. {leader} is the ally with most hull.
nerves:
  faint: {says: at 40% of its hull, motive: {flees_at: 40%}}
  prudent: {says: at a quarter of its hull, motive: {flees_at: 25%}}
  dogged: {says: at a tenth of its hull, motive: {flees_at: 10%}}
  follower: {says: "once {leader} is lost", motive: {flees_without: "{leader}"}}
  yielding: {says: "never, but it surrenders at 15% of its hull", motive: {surrenders_at: 15%}}
