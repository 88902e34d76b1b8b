# For the table: what each verb does and how it looks to the other side, when each effect ends, and playbook lines whose
# notes say why an order is given. House rules can change any number, so these give none.
verbs:
  command: A crewmate's next d20 has advantage.
  target_lock: The next attack on that ship can be a Called Shot without its disadvantage.
  rally: The whole crew gains temporary HP, or advantage on Morale saves.
  emergency_orders: Cancels the next Hardpoint Check against this ship this round.
  fire: An attack on the hull.
  suppress: An attack at disadvantage; a hit gives the target's next attack disadvantage.
  called_shot: An attack at disadvantage; a hit forces a Hardpoint Check.
  overload: An attack with advantage and extra dice, which harms the weapon.
  board: A contest with an adjacent ship's Captain; a win wounds one of its crew.
  repair: A hardpoint gets one step better.
  boost: A crewmate has a bonus on every d20 for a round.
  emergency_repair: The hull regains some HP.
  evade: The next attack on this ship has disadvantage.
  attack_run: This ship's next attack has advantage.
  take_cover: Half cover until this ship's next turn.
  redline: More speed this round; a failure risks an engine.
  brace: The hardpoint does not worsen this round.
  critical_check: The critical hit forces a Hardpoint Check.
aloud:
  command: "An order rings out across the deck of {own}."
  target_lock: "A spyglass glints on the bridge of {own}, trained on {ship}."
  rally: "A ragged cheer goes up from {own}."
  emergency_orders: "Alarm bells clang aboard {own}, and hands run to their posts."
  fire: "The {weapon} of {own} booms, and a shot tears toward {ship}."
  suppress: "{own} rakes the decks of {ship}, and everyone ducks."
  called_shot: "{own} takes slow, careful aim at the {hardpoint} of {ship}."
  overload: "The {weapon} of {own} glows white-hot and roars at {ship}."
  board: "Grapnels fly from {own}, and boarders swing across to {ship}."
  repair: "Hammers ring aboard {own}, where the {hardpoint} is hit."
  boost: "Steam shrieks from the pipes of {own}."
  emergency_repair: "Planks and canvas go over the holes in {own}."
  evade: "{own} heels over and weaves."
  attack_run: "{own} steadies, and bears down."
  take_cover: "{own} slips edge-on into the haze."
  redline: "The engines of {own} rise to a scream."
  brace: "Hands throw their weight against the timbers of {own}."
  critical_check: "The shot bursts right on the {hardpoint} of {ship}."
# What `fight --brief` tells besides attacks and moves: orders by their `aloud` line, and events in their own words unless
# others are given. Those follow a plural subject. A ship that has departed is heard of no more.
brief:
  orders: [board]
  events: {hardpoint_destroyed: null}
effects:
  take_cover: until its next turn
  evade: until the next attack on it
  attack_run: until its next attack
  redline: until its next turn
  suppressed: until its next attack
  target_lock: until its next attack
  rally: until its next turn
  emergency_orders: until the next Hardpoint Check, or its next turn
  command: until their next d20
  boost: until the ship's next turn
  shaken: until their next roll
reasons:
  - {do: overload, if: kill_chance > 0.4, notes: "it may end the target now"}
  - {do: overload, if: own_hp_left < danger, notes: "the gun is about to be lost anyway"}
  - {do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], notes: "an Engineer is free to mend the gun"}
  - {do: overload, notes: "the damage is worth the harm to the gun"}
  - {do: repair, if: hardpoint_is_weapon, notes: "a whole gun hits harder, and can be overloaded"}
  - {do: evade, if: danger > 0, notes: "the enemy has a shot next round"}
  - {do: redline, if: must_escape, notes: "speed wins the battle"}

option_stems: {boarding_tools: board}  # how the names of a part's options begin, where that is not with its own

# The numeric options whose defaults are our rulings, and not from the source rules.
ruled_numbers: [engines_out_speed_percent, hazard_dice, overload_dice, mount_matchup_bonus, "*_range", siege_limit,
  "*_effect", "board_*", "morale_*"]
