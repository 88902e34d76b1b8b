# For the table: what each verb does and how it looks to the other side, when each effect ends, and playbook lines whose
# notes say why an order is given. House rules can change any number, so these give none.
verbs:
  dash: A maneuver. Move the base speed again; the rest of the crew have disadvantage until that movement is used.
  dodge: A maneuver. Attacks on this vehicle have disadvantage; so has the rest of its crew this turn.
  increase_speed: A maneuver, as a bonus action. More speed this round, or half on a failure.
  brace: Free. Autofire is steadier, at half speed, and attacks on this vehicle have advantage.
  toggle_shields: A bonus action. Raises or lowers the shields.
  hide: The vehicle cannot be targeted, and its next attack has advantage.
  ram: Fly into a vehicle in this square or the next. Both, and all aboard, take collision damage.
  break_free: A contest to escape a tractor beam.
  disengage: A contest to leave the dogfight unharmed.
  leave: Leave the dogfight; each enemy in it may fire.
  fire: One attack. Ordnance needs a lock from last turn.
  autofire: An attack with a penalty and extra dice.
  follow_up: A bonus action. A missile that missed on a full lock attacks again.
  lock: A check that lets this member fire the ordnance next turn.
  fire_area: Everything in the area saves for half damage, allies too.
  autofire_area: An area attack with a penalty, which does nothing on a miss.
  attack_run: Everything along a line saves for half; attacks on this vehicle then have advantage.
  tractor: A contest, unless the target is an ally or disabled. A held vehicle cannot move, and is easier to hit.
  pull: Free. Draws a held vehicle one square closer.
  reroute: Turns of work that make Stunned into Reeling, or end Reeling. Rushing is quicker and riskier.
  restore_shields: Turns of work that restore shield rating.
  repair_shields: Turns of work that bring shields back from 0. A rushed failure destroys them.
  jury_rig: The hull regains some HP until the battle ends.
  patch: Turns of work that stop a wreck from venting.
  scan: Reveals hidden enemies whose Hide total it reaches.
  aid: A crewmate's next check has advantage.
  abandon: This member leaves the wreck unharmed.
  avoid_missile: A maneuver. Beating the attack's total makes it miss.
  avoid_ram: Beating the rammer's check halves the collision, or cancels a failed one.
  push: A contest to shove the rammed vehicle one square.
  dogfight: Locks both into a dogfight; the better flier spoils the other's aim.
  accept: Joins the dogfight willingly.
  take_role: Free, once a turn. Take the controls, a gun or the systems.
  release: Free. The beam lets go of what it holds.
  leave_formation: Free. The fighter flies alone; without its leader, a formation is over.
  allocate: Spends the check's margin on fewer turns, and what is left on more shield rating.
aloud:
  dash: "{own} lights its afterburners."
  dodge: "{own} throws itself into a corkscrew."
  increase_speed: "The drives of {own} flare brighter."
  brace: "{own} levels out, steady as a gun platform."
  hide: "{own} cuts its emissions, and its trace flickers."
  ram: "{own} fills the viewports of {ship}. It means to ram!"
  break_free: "{own} strains against the beam, drives howling."
  disengage: "{own} tries to shake its pursuer."
  leave: "{own} breaks away, heedless of the guns behind it."
  fire: "The {weapon} of {own} blazes at {ship}."
  autofire: "{own} hoses {ship} with its {weapon}."
  follow_up: "The missile from {own} curves round and comes back."
  lock: "A lock warning shrills aboard {ship}."
  fire_area: "{own} fires its {weapon}, and blasts bloom around {ship}."
  autofire_area: "{own} fills the space around {ship} with fire."
  attack_run: "{own} screams in low, its {weapon} hammering."
  tractor: "A pale beam reaches from {own} for {ship}."
  pull: "The beam from {own} tightens, and hauls."
  reroute: "Lights stutter along {own} as its crew fight for control."
  restore_shields: "The shields of {own} crackle and strain."
  scan: "A sensor pulse sweeps out from {own}."
  abandon: "An escape pod tumbles from {own}."
  avoid_missile: "{own} breaks hard, shedding decoys."
  avoid_ram: "{own} wrenches aside at the last instant."
  dogfight: "{own} swings onto the tail of {ship}."
  accept: "{own} turns in to meet its attacker."
# What `fight --brief` tells besides attacks and moves: orders by their `aloud` line, and events in their own words unless
# others are given. Those follow a plural subject. A ship that has departed is heard of no more.
brief:
  orders: [ram, lock, abandon]
  events:
    stunned: are stunned
    drifts: tumble on, out of control
    held: are held fast in a tractor beam
    released: null
    collides: null
    hits_obstacle: collide with an obstacle
    hits_hazard: collide with a hazard
    crashes: crash
    missile_avoided: shake off a missile
    ram_cancelled: get clear in time
    shields_ruined: null
    nothing_hit: hit nothing but empty space
  turning_points: {hidden: slip out of sight, revealed: come into view, joins_dogfight: are locked in a dogfight}
  departures: {wrecked: are disabled, grounded: are disabled by the impact}
effects:
  dodge: until its next turn
  brace: until its next turn
  exposed: until its next turn
  hidden: until it attacks, scans, is found or loses its cover
  held: until it breaks free, or the holder lets go or loses control
  dogfight: until one side leaves or is out
  upper_hand: until the next round
  outflown: until the next round
  formation: until its leader's next turn, or until it leaves or takes a step of its own
  shields_destroyed: for this battle
  falling: until impact, or control returns
  venting: until it is patched, or the air is gone
  aid: until their next check, or the vehicle's next turn
  abandoned: for this battle
  partial_lock: until the end of its next turn
  full_lock: until the end of its next turn
  follow_up: until the end of its next turn
  holding: until it lets go, or the target breaks free
reasons:
  - {do: fire, if: [stun_chance > 0.25, kill_chance < 0.3], notes: "the target is Reeling, and another hard hit will stun it"}
  - {do: fire_area, if: caught > 1, notes: "the area catches several enemies"}
  - {do: fire_area, if: [stun_chance > 0.25, kill_chance < 0.3], notes: "the target is Reeling, and another hard hit will stun it"}
  - {do: fire_area, if: kill_chance < 0.3, notes: "an area does harm even when the target saves"}
  - {do: lock, notes: "next turn's shot will be guided"}
  - {do: reroute, if: under_way, notes: "the work is lost if it stops"}
  - {do: restore_shields, if: under_way, notes: "the work is lost if it stops"}
  - {do: dogfight, if: flying_lead > 0, notes: "it is the better flier"}
  - {do: tractor, if: target_is_runner, notes: "a held ship cannot get away"}
  - {do: take_role, notes: "nobody is at the controls"}
  - {do: dash, if: must_escape, notes: "speed wins the battle"}

# The numeric options whose defaults are our rulings, and not from the source rules.
ruled_numbers: [massive_collision_dice, titan_size_modifier, altitude, feet_per_square, reeling_penalty, mph_per_square,
  fall_dice, fall_feet_per_die, "*collision_bands", autofire_bonus, brace_bonus, ordnance_shots]
