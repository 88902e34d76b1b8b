# For game prep, in the form of vehenv_agents/playbooks/tactics.yaml. A card's groups stand in the order of a turn.
card:
  - role: Stations
    orders:
      - {do: take_role, role: pilot, says: "take the pilot's post if it is empty"}
      - {do: take_role, most: weapon_damage, if: [weapon_damage > 0, not is_pilot, not is_commander], says: "anyone but the pilot and commander takes an empty gun"}
      - {do: toggle_shields, if: [shields_down], says: raise the shields if they are down}
      - {do: recharge, says: the system operator recharges the shields}
      - {do: recover, says: the engineer recovers a step on the track}
      - {do: reroute, source: engines, to: guns, says: reroute power from engines to guns}
      - {do: reroute, source: shields, to: guns, says: reroute power from shields to guns}
      - {do: reroute, source: guns, to: engines, says: reroute power from guns to engines}
      - {do: reroute, source: shields, to: engines, says: reroute power from shields to engines}
      - {do: reroute, source: engines, to: shields, says: reroute power from engines to shields}
      - {do: reroute, source: guns, to: shields, says: reroute power from guns to shields}
      - {do: help, says: the copilot helps the pilot}
      - {do: assist, says: other crew assist}
      - {do: analyze, says: "the commander analyzes {target}"}
      - {do: evaluate, if: [not target_is_own], says: "the commander evaluates {target}"}
  - role: Pilot, before moving
    orders:
      - {do: increase_speed, says: try to Increase Speed}
      - {do: full_stop, says: come to a Full Stop}
      - {do: dash, says: Dash}
      - {do: fight_defensively, says: fight defensively}
      - {do: all_out, least: distance_after, says: go all-out at the enemy}
      - {do: all_out, least: home_after, says: go all-out for the home edge}
      - {do: max_velocity, least: home_after, says: go to maximum velocity for the home edge}
  - first
  - role: "Gunners, then the pilot and commander"
    orders:
      - {do: ram, says: "the pilot rams {target}"}
      - {do: full_attack, says: "make a Full Attack on {target}"}
      - {do: attack, says: "attack {target}"}
      - {do: aim, says: "aim at {target}"}
      - {do: coordinate, crew: gunner, if: [gunners_left == 0], says: "once the guns have fired, the commander orders the biggest gun to fire again"}
  - last
  - role: Reactions
    if: [reacting]
    orders:
      - {do: avoid_collision, says: try to avoid a collision}
      - {do: all_out, least: distance_after, says: "when it must go all-out, head for the enemy"}

rolls:  # for the card, with fields of the ship's record; a sentence whose number is 0 is left out
  - "To hit, roll d20 + the gunner's skill + any bonus of the gun, less the condition track's penalty."
tracks: {condition track: 5}  # tick boxes, beside those for hull and shields
signs:
  own_track >= 2: this ship is down the condition track
  own_track >= 4: this ship is on step 4 or worse
  nearest_track >= 3: the nearest enemy is on step 3 or worse
  shields_lost > 0: its shields are weakened
  own_shields == 0: it has no shields left
  nearest_shields == 0: the nearest enemy has no shields left
  nearest_shields > 0: the nearest enemy still has shields
  aimed: this member has aimed
  not aimed: this member has not aimed

leaders: [commander, pilot]  # the roles that a captain is looked for in
styles:
  rammer:
    closes: yes
    temperaments: ['fanatical, and counts the ship as ammunition', 'stubborn, and has never once given way']
    signature: rams
    counts: ram
    lines: [{do: ram}, {do: move, stance: contact, if: [not last_move, not must_escape], least: distance}]
  marksman:
    temperaments: ['exacting, and despises a wasted shot', 'unhurried, even under fire']
    signature: takes aim before it fires
    counts: aim
    lines: [{do: aim, if: not aimed, least: distance}]
    payoff: {says: an attack, counts: [attack, full_attack], lines: [{do: attack, if: aimed, most: expected_damage}]}
  dancer:
    temperaments: ['vain, and has never been hit', 'wary, and means to retire']
    signature: fights defensively
    counts: fight_defensively
    lines: [{do: fight_defensively}]
  tactician:
    temperaments: ['bookish, and has read the party''s file', 'dry, and narrates the battle to the bridge']
    signature: analyzes the party, to spoil their next attack
    counts: analyze
    lines: [{do: analyze, least: distance}]
  scholar:
    temperaments: ['curious, and takes notes on every enemy', 'careful, and wants one more reading']
    signature: evaluates the party, to sharpen its next attack
    counts: evaluate
    lines: [{do: evaluate, if: not target_is_own, least: distance}]
    payoff: {says: an attack, counts: [attack, full_attack]}
  charger:
    temperaments: ['impatient, and first into every fight', 'glory-hungry, and sure that someone is watching']
    signature: charges in all-out
    counts: all_out
    lines: [{do: all_out, if: [not reacting, distance_after < distance, not must_escape], least: distance_after}]
  hotshot:
    temperaments: ['cocky, and wins most of those bets', 'restless, and tunes the engines personally']
    signature: pushes its engines for more speed
    counts: increase_speed
    lines: [{do: increase_speed}]
  sentinel:
    temperaments: ['stolid, and follows the manual', 'proud, and will not be seen to dodge']
    signature: stops dead to fire
    counts: full_stop
    lines: [{do: full_stop, if: [damage_now > 0, not must_escape]}]
    payoff: {says: an attack, counts: [attack, full_attack]}

habits:
  faint_hearted:
    says: once its hull is scratched, each member leaves the fighting to the other ships
    lines: [{do: pass, if: [own_hp < 1, allies > 1, not reacting]}]
    counters:
      - says: land one hit on it first, and then turn on the others
        lines: [{do: attack, if: target_hp == 1}]
      - says: go and land one hit on it first, and then turn on the others
        lines:
          - {do: move, stance: close, if: [not last_move, target_hp == 1, not must_escape]}
          - {do: attack, if: target_hp == 1}

# By key of a ship: items from weak to strong. The first of each list can also be added.
loadout:
  weapons: [[blaster, laser, heavy_laser, battery]]
