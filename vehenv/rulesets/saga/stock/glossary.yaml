# For the table: what each verb does and how it looks to the other side, when each effect ends, and playbook lines whose
# notes say why an order is given. House rules can change any number, so these give none.
verbs:
  take_role: Take over a post. It is free, once a turn.
  dash: Adds the vehicle's speed to this turn's movement.
  full_stop: A bonus action. The vehicle stops, and its pilot can Full Attack.
  increase_speed: A bonus action, for Specialists. More speed this round, or less on a failure.
  fight_defensively: Attacks on this vehicle, and its own, have disadvantage until its next turn.
  all_out: Several times the speed in a straight line; nobody aboard can attack.
  max_velocity: Maximum velocity in a straight line; next turn must be as fast.
  ram: Enter another's square. Both vehicles, and all aboard, take collision damage.
  help: The next Pilot check has advantage.
  attack: One attack with this member's gun.
  aim: This member's next attack on that target has advantage.
  full_attack: All of this member's attacks, for the action and the move action.
  split_attack: One attack of a Full Attack. The others may then go to other targets.
  analyze: That vehicle's next attack or ram against this one has disadvantage.
  coordinate: A crewmate takes one more action at once, and may fire again.
  evaluate: A bonus on the next attack against an enemy, or on the next check aboard this vehicle or an ally.
  toggle_shields: Raises or lowers the shields.
  recharge: Restores some shield rating.
  reroute: Strengthens one station and weakens another.
  recover: Moves the vehicle a step up the condition track.
  assist: A crewmate's next check other than Pilot has advantage.
  avoid_collision: Halves the collision for everyone.
aloud:
  dash: "{own} surges ahead."
  full_stop: "{own} brakes hard and hangs still, guns swinging round."
  increase_speed: "The drives of {own} flare brighter."
  fight_defensively: "{own} jinks and rolls."
  all_out: "{own} puts everything into its drives and streaks {dir}."
  max_velocity: "{own} is a blur, heading {dir}."
  ram: "{own} is not turning away. It means to ram!"
  attack: "Bolts from the {weapon} of {own} flash toward {ship}."
  aim: "The {weapon} of {own} tracks {ship}, and holds its fire."
  split_attack: "{own} swings its {weapon} round to {ship}."
  full_attack: "{own} pours fire from its {weapon} into {ship}."
  analyze: "{own} hangs back, watching every move of {ship}."
  evaluate: "Sensors aboard {own} sweep over {ship}."
  recharge: "The shields of {own} shimmer and thicken."
  reroute: "Lights dim aboard {own} as power floods to its {to}."
  avoid_collision: "{own} wrenches aside at the last instant."
# What `fight --brief` tells besides attacks and moves: orders by their `aloud` line, and events in their own words unless
# others are given. Those follow a plural subject. A ship that has departed is heard of no more.
brief:
  events: {rams: null, rams_obstacle: null, hits_hazard: collide with a hazard}
  departures: {helpless: "lose every system, and drift helpless"}
  orders: [all_out, max_velocity]
effects:
  full_stop: until it next moves
  all_out: until its next turn
  max_velocity: until its next turn
  fight_defensively: until its next turn
  help: until the next Pilot check, or its next turn
  reroute: until its next turn, or by house rule until changed
  analyzed: until it next attacks the analyzer
  evaluate: until the bonus is used
  inside: until it steps out, or its turn ends
  aim: until they attack that target
  assist: until their next check, or the vehicle's next turn
reasons:
  - {do: full_stop, if: attacks > 1, notes: "standing still lets the pilot make a Full Attack"}
  - {do: attack, if: [target_track >= 4, track_steps > 0.2], notes: "the target is near the foot of its condition track"}
  - {do: full_attack, if: [target_track >= 4, track_steps > 0.2], notes: "the target is near the foot of its condition track"}
  - {do: full_attack, if: track_steps > 0.8, notes: "each hit that gets through costs the target a step"}
  - {do: coordinate, if: crew_damage > 0, notes: "the best gun fires a second time"}
  - {do: reroute, if: power_guns > 0, notes: "the guns hit harder this turn"}
  - {do: reroute, if: power_shields > 0, notes: "the shields stop more this round"}
  - {do: ram, if: crew_loss > own_crew_loss, notes: "their crew will suffer more than its own"}
  - {do: all_out, if: must_escape, notes: "speed wins the battle"}
  - {do: dash, if: must_escape, notes: "speed wins the battle"}

# The numeric options whose defaults are our rulings, and not from the source rules.
ruled_numbers: [size_modifiers, extra_attack_count, obstacle_ac, analyze_dc, "evaluate_*", shield_loss, recharge_bleed_hp,
  "repair_*", recover_dc, "blaster_*", "*laser_*", "battery_*", velocity_per_speed]
