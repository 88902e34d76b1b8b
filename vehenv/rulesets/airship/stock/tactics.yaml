# For game prep, in the form of vehenv_agents/playbooks/tactics.yaml. A card's groups stand in the order of a turn.
card:
  - role: Captain
    orders:
      - {do: command, crew: gunner, says: Command a Gunner}
      - {do: command, crew: engineer, says: Command an Engineer}
      - {do: command, crew: pilot, says: Command the Pilot}
      - {do: target_lock, says: "take a Target Lock on {target}"}
      - {do: rally, mode: hp, says: Rally for temporary HP}
      - {do: rally, mode: morale, says: Rally for morale}
      - {do: emergency_orders, if: [not reacting], says: give Emergency Orders}
  - role: Engineers
    orders:
      - {do: repair, hardpoint: weapon, says: Repair a gun}
      - {do: repair, says: Repair any hardpoint}
      - {do: wait, by: engineer, says: "wait until the guns have fired, then read these lines again"}
      - {do: boost, crew: gunner, says: Boost a Gunner}
      - {do: boost, crew: pilot, says: Boost the Pilot}
      - {do: emergency_repair, says: make an Emergency Repair to the hull}
  - role: Pilot
    orders:
      - {do: evade, says: fly an Evasive Maneuver}
      - {do: attack_run, says: make an Attack Run}
      - {do: take_cover, says: Take Cover}
      - {do: redline, says: Redline the engines}
  - first
  - role: Gunners
    orders:
      - {do: fire, says: "fire {weapon} at {target}"}
      - {do: overload, says: "Overload {weapon} at {target}", signs: {not weapon_damaged: the gun to be used is Healthy}}
      - {do: suppress, says: "Suppress {target}"}
      - {do: called_shot, hardpoint: weapon, says: "make a Called Shot at a gun of {target}"}
      - {do: board, says: "board {target}"}
  - last
  - role: Reactions
    if: [reacting]
    orders:
      - {do: brace, says: Brace a hardpoint that is struck}
      - {do: emergency_orders, says: cancel a Hardpoint Check with Emergency Orders}
      - {do: critical_check, says: "on a critical hit, force a Hardpoint Check, on a gun if there is one", most: hardpoint_is_weapon}

rolls:  # for the card, with fields of the ship's record; a sentence whose number is 0 is left out
  - "To hit, roll d20 + the gunner's skill + any bonus of the gun."
  - "Sensors add {sensors:+} to hit."
  - "Plating takes {plating} off each hit on this ship."
  - "Shielding absorbs {shielding} between its turns."
tracks: {hardpoint: 2}  # tick boxes, beside those for hull and shields
signs:
  weapons_damaged > 0: a gun is Damaged
  weapons_damaged == 0: no gun is Damaged
  engineers_left > 0: an Engineer has yet to act
  has_lock: this ship has a Target Lock
  waited: this member has already waited

leaders: [captain]  # the roles that a captain is looked for in
styles:
  wrecker:
    temperaments: ['methodical, and would rather take a prize than sink it', 'a former shipwright, who knows where every rivet is']
    signature: shoots at the party's guns, not their hull
    counts: called_shot
    lines: [{do: called_shot, hardpoint: weapon, if: [advantage >= 0, target_hp > 0.5], most: stake}]
  bully:
    temperaments: ['sneering, and likes to see people duck', 'a show-off, with more powder than sense']
    signature: rakes the deck with suppressing fire
    counts: suppress
    lines: [{do: suppress, if: [target_hp > 0.5, gunners_left == 1], most: target_firepower}]
  corsair:
    closes: yes
    temperaments: ['greedy, and happiest with a cutlass in hand', 'gallant, and wants to meet the other captain']
    signature: comes alongside and boards
    counts: board
    lines: [{do: board}, {do: move, stance: contact, if: [not last_move, not must_escape, distance_after == 1]}]
  hunter:
    temperaments: ['obsessive, and never forgets a ship', 'quiet, and always at the spyglass']
    signature: marks its prey with a Target Lock, and then calls its shot at a gun
    counts: target_lock
    lines: [{do: target_lock, if: [not has_lock, damage_in_reach > 0], least: distance}]
    payoff:
      says: a Called Shot
      counts: [called_shot]
      lines: [{do: called_shot, hardpoint: weapon, if: [has_lock, advantage >= 0], most: stake}, {do: called_shot, if: has_lock, most: chance}]
  daredevil:
    temperaments: ['young, and certain of living for ever', 'a racing pilot, bored by anything but speed']
    signature: dives in on Attack Runs
    counts: attack_run
    lines: [{do: attack_run, if: damage_in_reach > 0}]
    payoff: {says: a shot, counts: [fire, overload, called_shot]}
  shepherd:
    temperaments: ['warm, and knows every hand by name', 'devout, and leads the crew in song']
    signature: rallies the crew round after round
    counts: rally
    lines: [{do: rally, mode: hp}]
  tinkerer:
    temperaments: ['thrifty, and still paying for the ship', 'anxious, and forever asking for damage reports']
    signature: patches the hull in the thick of the fight
    counts: emergency_repair
    lines: [{do: emergency_repair, if: [own_hp < 1, weapons_damaged == 0]}]
  phantom:
    temperaments: ['secretive, and flies no colours', 'superstitious, and trusts the haze']
    signature: hides in the haze with Take Cover
    counts: take_cover
    lines: [{do: take_cover}]
  racer:
    temperaments: ['impatient, and late for something', 'a smuggler, who would sooner outrun than outfight']
    signature: redlines its engines
    counts: redline
    lines: [{do: redline}]

habits:
  gun_shy:
    says: while the ship is Suppressed, each gunner stays behind the rail and does not fire
    lines: [{do: pass, by: gunner, if: [suppressed, not reacting]}]
    counters:
      - says: have your last gunner Suppress it each turn
        lines: [{do: suppress, if: gunners_left == 1, least: weapon_damage}]
      - says: have your last gunner Suppress it, once it is close
        lines: [{do: suppress, if: [gunners_left == 1, distance <= own_range], least: weapon_damage}]
  faint_hearted:
    says: below three-quarters hull, each member leaves the fighting to the other ships
    lines: [{do: pass, if: [own_hp < 0.75, allies > 1, not reacting]}]
    counters:
      - says: wound it first, and then turn on the others
        lines: [{do: fire, if: target_hp >= 0.75, most: expected_damage}]
      - says: go and wound it first, and then turn on the others
        lines:
          - {do: move, stance: close, if: [not last_move, target_hp >= 0.75, not must_escape]}
          - {do: fire, if: target_hp >= 0.75, most: expected_damage}

# By key of a ship: items from weak to strong. The first of each list can also be added.
loadout:
  utility:
    - [light, standard, heavy, siege]
    - [light_mount, standard_mount, heavy_mount, siege_mount]
  hull: [[plating], [armor], [shielding]]
