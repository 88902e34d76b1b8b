# For game prep, in the form of vehenv_agents/playbooks/tactics.yaml. A card's groups stand in the order of a turn.
card:
  - role: System operators and droids
    if: [not is_operator]
    orders:
      - {do: reroute, if: [under_way], says: go on with a reroute that is under way}
      - {do: reroute, mode: rushed, says: "rush a reroute, to shake off Reeling or Stunned"}
      - {do: reroute, mode: normal, says: "reroute, to shake off Reeling or Stunned"}
      - {do: restore_shields, says: restore the shields}
      - {do: repair_shields, mode: normal, says: repair shields that are at 0}
      - {do: jury_rig, says: jury-rig the hull}
      - {do: scan, says: scan for hidden ships}
      - {do: hide, says: Hide}
      - {do: aid, crew: operator, says: aid the operator}
      - {do: dodge, says: Dodge}
  - role: Operator, before moving
    if: [is_operator]
    orders:
      - {do: increase_speed, says: try to Increase Speed}
      - {do: dash, if: [before_move], says: Dash}
      - {do: dodge, if: [before_move], says: Dodge}
      - {do: brace, says: Brace}
      - {do: break_free, says: try to break free of a tractor beam}
      - {do: disengage, says: try to disengage from a dogfight}
      - {do: reroute, mode: rushed, if: [before_move], says: "rush a reroute, to shake off Reeling or Stunned"}
  - first
  - role: Gunners, then the operator
    orders:
      - {do: follow_up, says: follow up a missile that missed}
      - {do: fire, says: "fire {weapon} at {target}", signs: {"uses_shots > 0": it is ordnance with a lock, "advantage >= 0": the shot has no disadvantage}}
      - {do: fire_area, if: [ally_damage == 0, self_damage == 0], says: "fire {weapon} at the area round {target}, clear of friends", signs: {"uses_shots > 0": it is ordnance, "caught >= 2": it catches two enemies}}
      - {do: fire_area, says: "fire {weapon} at the area round {target}, whoever is in it"}
      - {do: autofire, says: "autofire at {target}"}
      - {do: lock, says: "lock on to {target}"}
      - {do: tractor, says: "turn the tractor beam on {target}"}
      - {do: attack_run, says: "make an attack run over {target}"}
      - {do: ram, says: "the operator rams {target}"}
      - {do: dodge, if: [not before_move], says: the operator Dodges}
      - {do: hide, if: [not before_move], says: the operator Hides}
  - last
  - role: Reactions
    if: [reacting]
    orders:
      - {do: avoid_missile, says: try to avoid a missile}
      - {do: avoid_ram, says: try to avoid a ram}
      - {do: dogfight, says: "start a dogfight with {target}"}
      - {do: accept, says: accept a dogfight}

rolls:  # for the card, with fields of the ship's record; a sentence whose number is 0 is left out
  - "To hit, roll d20 + the firer's skill + any bonus of the gun."
  - "Add {intelligence:+} for the vehicle's Intelligence."
  - "Damage adds the firer's ability."
tracks: {Reeling: 1, Stunned: 1}  # tick boxes, beside those for hull and shields
signs:
  own_condition == 0: this ship is neither Reeling nor Stunned
  own_condition >= 1: this ship is Reeling or Stunned
  own_condition == 2: this ship is Stunned
  nearest_condition >= 1: the nearest enemy is Reeling or Stunned
  own_shields == 0: it has no shields left
  in_dogfight: it is in a dogfight
  following: it is following a wing leader
  enemy_locks > 0: an enemy has a lock on it
  held: a tractor beam holds it

leaders: [operator]  # the roles that a captain is looked for in
styles:
  rammer:
    closes: yes
    temperaments: ['fanatical, and counts the ship as ammunition', 'stubborn, and has never once given way']
    signature: rams
    counts: ram
    lines: [{do: ram}, {do: move, stance: contact, if: [not last_move, not must_escape], least: distance}]
  duellist:
    closes: yes
    temperaments: ['chivalrous, and paints each kill on the hull', 'touchy, and makes every fight personal']
    signature: dives into the party's own square, looking for a dogfight
    counts: move engage
    lines: [{do: move, stance: engage, if: not must_escape, least: distance}, {do: dogfight}, {do: accept}]
  dancer:
    temperaments: ['vain, and has never been hit', 'wary, and means to retire']
    signature: dodges when it is under the party's guns
    counts: dodge
    lines: [{do: dodge, if: [not before_move, danger > 0]}]
  stalker:
    temperaments: ['patient, and likes to hear the lock tone', 'cold, and never fires on a guess']
    signature: locks on before it looses its ordnance
    counts: lock
    lines: [{do: lock, if: locks == 0, most: lock_damage}]
    payoff: {says: a shot, counts: [fire], lines: [{do: fire, if: uses_shots > 0, most: expected_damage}]}
  strafer:
    temperaments: ['flamboyant, and flies low enough to be recognised', 'an old ground-attack hand, set in those ways']
    signature: makes attack runs
    counts: attack_run
    lines: [{do: attack_run, most: expected_damage}]
  sprayer:
    temperaments: ['excitable, and holds the trigger down', 'careless of anything that someone else pays for']
    signature: hoses the party with autofire
    counts: autofire
    lines: [{do: autofire, most: expected_damage}]
  hotshot:
    temperaments: ['cocky, and wins most of those bets', 'restless, and tunes the engines personally']
    signature: pushes its engines for more speed
    counts: increase_speed
    lines: [{do: increase_speed}]
  tinkerer:
    temperaments: ['thrifty, and still paying for the ship', 'anxious, and forever asking for damage reports']
    signature: jury-rigs the hull in the thick of the fight
    counts: jury_rig
    lines: [{do: jury_rig, if: own_hp < 1}]
  angler:
    temperaments: ['acquisitive, and wants the party alive', 'playful, in the way that a cat is']
    signature: reels its prey in on a tractor beam
    counts: pull
    lines: [{do: pull}, {do: tractor, if: not target_held, most: chance}]
  phantom:
    temperaments: ['secretive, and runs with no transponder', 'soft-spoken, and dims the cockpit lights']
    signature: drops off the sensors whenever it can
    counts: hide
    lines: [{do: hide}]

habits:
  jumpy:
    says: while an enemy has a lock on it, each member watches the warning light and does nothing
    lines: [{do: pass, if: [enemy_locks > 0, not reacting]}]
    counters:
      - says: keep a lock on it
        lines: [{do: lock, if: locks == 0, most: lock_damage}]
      - says: have your last firer lock on to it each turn
        lines: [{do: lock, if: firers_left == 1, most: lock_damage}]
  flustered:
    dreads_closing: yes
    says: in a dogfight, each member is too flustered to act
    lines: [{do: pass, if: [in_dogfight, not reacting]}]
    counters:
      - says: draw it into a dogfight
        lines: [{do: move, stance: engage, if: not must_escape}, {do: dogfight}]
  faint_hearted:
    says: once its hull is scratched, each member leaves the fighting to the other ships
    lines: [{do: pass, if: [own_hp < 1, allies > 1, not reacting]}]
    counters:
      - says: land one hit on it first, and then turn on the others
        lines: [{do: fire, if: target_hp == 1, most: expected_damage}]
      - says: go and land one hit on it first, and then turn on the others
        lines:
          - {do: move, stance: close, if: [not last_move, target_hp == 1, not must_escape]}
          - {do: fire, if: target_hp == 1, most: expected_damage}

# By key of a ship: items from weak to strong. The first of each list can also be added.
loadout:
  weapons:
    - [laser_cannon, twin_laser_cannon, quad_laser_cannon, heavy_laser]
    - [turboblaster, turbolaser, twin_turbolaser]
