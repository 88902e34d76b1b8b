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
      - {do: move, stance: cover, says: "take the best cover in reach", signs: {"cover_after > 0": "a cloud is in reach"}}
      - {do: move, stance: withdraw, says: "get as far from the enemy as it can"}
      - {do: move, stance: hold, says: "stay put"}
      - {do: escape, says: "run for the home edge, and off it"}
  last:
    role: Move, after firing
    if: [last_move]
    otherwise: stay put
    orders: *moves

# A style's lines go above the rest of a playbook. `counts` is the order that is measured for its signature.
temperaments: ['steady, and fights by the book', 'weary, and here for the pay']  # for a crew with no style
styles:
  brawler:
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
    lines: [{do: move, stance: cover, if: [steps > 0, not must_escape]}]

# What the players can try against one ship, which each line gets as its `target`.
counters:
  - says: crowd it, by ending each move alongside
    lines: [{do: move, stance: contact}]
  - says: stay just outside its normal range once you have fired
    lines: [{do: move, stance: standoff, if: last_move}]
  - says: fight it from just outside its normal range
    lines: [{do: move, stance: standoff}]

# When a crew flees.
nerves:
  - {says: never}
  - {says: "below a quarter hull, once it is the last ship", if: [own_hp < 0.25, allies == 1]}
  - {says: "below a tenth of its hull", if: [own_hp < 0.1]}
  - {says: "below a quarter hull, if the party still has half of theirs", if: [own_hp < 0.25, enemy_hp >= 0.5]}
  - {says: "below half hull, once it is the last ship and the party has three-quarters of theirs", if: [own_hp < 0.5, allies == 1, enemy_hp >= 0.75]}
