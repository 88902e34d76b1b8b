"""The starship verbs, refusals, events and roll labels, with the words that narration uses for them."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import Phrase, VerbCode, bits
from vehenv.engine.sets import EMPTY, add
from vehenv.rulesets.ruleset import Question


class Verb(VerbCode, after=common.Verb, last_in_v0="ALLOCATE"):
    DASH = "STR-65", "", "{by} tries to dash."
    DODGE = "STR-66", "", "{by} tries to dodge."
    INCREASE_SPEED = "STR-68", "", "{by} tries for more speed."
    BRACE = "STR-49", "", "{by} braces for Autofire."
    TOGGLE_SHIELDS = "STR-69", "", "{by} switches the shields."
    HIDE = "STR-70", "", "{by} tries to hide."
    RAM = "STR-72", "ship", "{by} tries to ram {ship}."
    BREAK_FREE = "STR-62", "", "{by} tries to break free."
    DISENGAGE = "STR-88", "", "{by} tries to disengage."
    LEAVE = "STR-89", "", "{by} leaves the dogfight."
    FIRE = "STR-40", "weapon ship", "{by} fires the {weapon} at {ship}."
    AUTOFIRE = "STR-50", "weapon ship", "{by} pours Autofire from the {weapon} into {ship}."
    FOLLOW_UP = "STR-55", "weapon", "{by} brings the shot from the {weapon} round again."
    LOCK = "STR-53", "weapon ship", "{by} tries to lock the {weapon} on {ship}."
    FIRE_AREA = "STR-43", "weapon square", "{by} fires the {weapon} at the area at {square}."
    AUTOFIRE_AREA = "STR-51", "weapon square", "{by} sprays the area at {square} with the {weapon}."
    ATTACK_RUN = "STR-77", "weapon dir count?", "{by} makes an attack run to the {dir} with the {weapon}."
    TRACTOR = "STR-59", "weapon ship", "{by} turns the {weapon} on {ship}."
    PULL = "STR-61", "weapon", "{by} hauls in with the {weapon}."
    REROUTE = "STR-98", "mode?", "{by} reroutes the systems ({mode})."
    RESTORE_SHIELDS = "STR-101", "", "{by} works to restore the shields."
    REPAIR_SHIELDS = "STR-103", "mode?", "{by} works on the failed shields ({mode})."
    JURY_RIG = "STR-105", "", "{by} tries to jury-rig the hull."
    PATCH = "STR-107", "", "{by} works on a patch."
    SCAN = "STR-112", "", "{by} scans."
    AID = "STR-114", "crew", "{by} aids {crew}."
    ABANDON = "STR-118", "", "{by} abandons ship."
    AVOID_MISSILE = "STR-57", "", "{by} tries to avoid the missile."
    AVOID_RAM = "STR-76", "", "{by} tries to avoid the ram."
    PUSH = "STR-74", "dir", "{by} tries to shove the other vehicle to the {dir}."
    DOGFIGHT = "STR-81", "ship", "{by} tries to engage {ship} in a dogfight."
    ACCEPT = "STR-82", "", "{by} accepts the dogfight."
    ALLOCATE = "STR-102", "count", "{by} uses the margin to save {count} of the rounds."
    TAKE_ROLE = "STR-122", "role", "{by} takes over as {role}."
    RELEASE = "STR-62", "weapon", "{by} lets go with the {weapon}."
    LEAVE_FORMATION = "STR-94", "", "{by} leaves the formation."


MANEUVER_VERBS: Final = bits(Verb.DASH, Verb.DODGE, Verb.INCREASE_SPEED)
SHOT_VERBS: Final = bits(Verb.FIRE, Verb.AUTOFIRE, Verb.FOLLOW_UP)
DIRECT_VERBS: Final = add(SHOT_VERBS, Verb.LOCK)
AREA_VERBS: Final = bits(Verb.FIRE_AREA, Verb.AUTOFIRE_AREA)
ATTACK_VERBS: Final = AREA_VERBS | bits(Verb.FIRE, Verb.AUTOFIRE)  # COM-64: those that may lead to further attacks
GUN_VERBS: Final = DIRECT_VERBS | AREA_VERBS | bits(Verb.TRACTOR, Verb.PULL, Verb.RELEASE)
WEAPON_VERBS: Final = add(GUN_VERBS, Verb.ATTACK_RUN)
TASK_VERBS: Final = bits(Verb.REROUTE, Verb.RESTORE_SHIELDS, Verb.REPAIR_SHIELDS, Verb.PATCH)
SYSTEM_VERBS: Final = TASK_VERBS | bits(Verb.JURY_RIG, Verb.SCAN)
HELM_VERBS: Final = bits(Verb.BRACE, Verb.HIDE, Verb.RAM, Verb.BREAK_FREE, Verb.DISENGAGE, Verb.LEAVE) | MANEUVER_VERBS
CONTROL_VERBS: Final = HELM_VERBS | bits(Verb.TOGGLE_SHIELDS, Verb.DOGFIGHT, Verb.LEAVE_FORMATION)  # from the controls
REACTION_VERBS: Final = bits(Verb.AVOID_MISSILE, Verb.AVOID_RAM, Verb.PUSH, Verb.ACCEPT, Verb.ALLOCATE)
BONUS_VERBS: Final = bits(Verb.INCREASE_SPEED, Verb.TOGGLE_SHIELDS, Verb.FOLLOW_UP)
FREE_VERBS: Final = bits(  # they cost no action, though a dogfight costs a reaction
    Verb.BRACE, Verb.LEAVE, Verb.PULL, Verb.RELEASE, Verb.LEAVE_FORMATION, Verb.TAKE_ROLE, Verb.DOGFIGHT
)
WRECK_VERBS: Final = bits(Verb.PATCH, Verb.ABANDON)
ROLE_VERBS: Final = tuple(  # STR-01, STR-40, STR-115: by role
    verbs | bits(Verb.ABANDON, Verb.TAKE_ROLE)
    for verbs in (
        CONTROL_VERBS | WEAPON_VERBS | SYSTEM_VERBS,
        GUN_VERBS,
        SYSTEM_VERBS | bits(Verb.TOGGLE_SHIELDS),
        MANEUVER_VERBS | SYSTEM_VERBS | bits(Verb.TOGGLE_SHIELDS, Verb.HIDE, Verb.AID, Verb.LEAVE_FORMATION),
        EMPTY,
    )
)


class Refusal(Phrase, after=common.Refusal):
    WRONG_ROLE = "STR-119", "that action belongs to another role"
    NOT_STANDING_IN = "STR-01", "that is the system operator's work"
    STUNNED = "STR-14", "a Stunned vehicle has no controlled movement"
    NO_CONTROL = "STR-15", "a Stunned vehicle cannot attempt control checks"
    UNUSABLE = "STR-34", "that weapon is unusable in space"
    TOO_CLOSE = "STR-35", "the target is within the weapon's minimum range"
    FAR_TOO_CLOSE = "STR-36", "the target is within the weapon's minimum range"
    NO_SHOTS = "STR-42", "that weapon is empty, or has too few shots left"
    NOT_DIRECT = "STR-47", "that weapon cannot fire directly"
    NOT_AREA = "STR-47", "that weapon cannot fire at an area"
    NOT_AUTOFIRE = "STR-48", "that weapon has no Autofire"
    BRACE_AFTER_MOVING = "STR-49", "the vehicle has moved more than half its speed"
    NO_LOCK = "STR-52", "ordnance fires directly only on a lock that this member made last turn"
    NOT_ORDNANCE = "STR-53", "only ordnance locks on"
    NO_CHASE = "STR-55", "this member had no full-lock miss with that weapon last turn"
    NOT_A_TRACTOR = "STR-59", "that weapon is not a tractor beam"
    OWN_VEHICLE = "STR-59", "a beam cannot hold its own vehicle"
    TOO_BIG_TO_HOLD = "STR-59", "the target is larger"
    HELD = "STR-60", "the vehicle is held by a tractor beam"
    NOTHING_HELD = "STR-61", "that beam holds nothing"
    PULL_BLOCKED = "STR-61", "the held vehicle cannot come any closer"
    NOT_HELD = "STR-62", "no tractor beam holds the vehicle"
    SPEED_AFTER_STEP = "STR-68", "it must be tried before stepping"
    NO_COVER = "STR-70", "hiding needs stealth, a cloud, or no enemy line of fire"
    IN_PLAIN_SIGHT = "STR-71", "an enemy shares the square, or a dogfight"
    NOT_ADJACENT = "STR-72", "a ram starts in its target's square, or next to it"
    TOO_SMALL_TO_RAM = "STR-72", "the target is too many sizes smaller"
    HALTED = "STR-74", "a ram has ended the vehicle's movement"
    PUSH_BLOCKED = "STR-74", "the other vehicle cannot go there"
    TOO_BIG_TO_PUSH = "STR-74", "the other vehicle is too many sizes larger"
    NO_ATTACK_RUN = "STR-77", "an attack run needs a flier, and an Autofire weapon or ordnance"
    RUN_SHAPE = "STR-79", "ordnance is laid north, east, south or west, and guns fire once"
    CANNOT_ENGAGE = "STR-81", "that vehicle cannot be drawn into a dogfight now"
    REACTION_SPENT = "STR-81", "that member has already used their reaction"
    IN_DOGFIGHT = "STR-86", "the vehicle is in a dogfight"
    NO_DOGFIGHT = "STR-88", "the vehicle is not in a dogfight"
    NOT_THE_LEAVER = "STR-89", "an opportunity attack is on the vehicle that is leaving, and not with ordnance"
    MUST_DISENGAGE = "STR-90", "it must try to disengage first, unless it is Massive or more, and the larger"
    NO_FORMATION = "STR-94", "the vehicle is not in a formation"
    WING_HAS_ATTACKED = "STR-95", "another fighter of the formation has attacked this round"
    NO_SHIELDS = "STR-101", "the vehicle has no shields"
    TOO_MANY_ROUNDS = "STR-102", "the margin does not buy that many rounds"
    SHIELDS_FAILED = "STR-103", "shields at 0 first need `repair_shields`"
    SHIELDS_WORKING = "STR-103", "the shields are above 0"
    SHIELDS_RUINED = "STR-104", "the shields are destroyed"
    NO_HULL = "STR-108", "repair needs at least 1 HP"
    NOTHING_TO_MEND = "STR-123", "that needs no work"
    NOT_DISABLED = "STR-109", "the vehicle is not disabled"
    SCRAP = "STR-110", "a destroyed vehicle is scrap"
    MANEUVER_TRIED = "STR-115", "the vehicle has tried that maneuver this turn"
    WRECKED = "STR-118", "the crew of a wreck can only patch or abandon it"
    NOT_A_WRECK = "STR-118", "that is done only aboard a wreck"
    GONE = "STR-118", "that member has abandoned ship"
    NO_PILOT = "STR-119", "moving needs a conscious operator or droid"
    ROLE_HELD = "STR-122", "that member has that role already"
    CONTROLS_IN_USE = "STR-122", "the operator has used the controls this turn"
    OUT_OF_DANGER = "STR-124", "the wreck has nothing of that kind to fear"
    NO_AFTERMATH = "STR-124", "by the house rules, the battle's end stops all that happens to wrecks"
    WORKED_ALREADY = "STR-124", "that member has worked on it this turn, which `end_turn` ends"


class Event(Phrase, after=common.Event):
    HARDNESS = "STR-12", "{ship}'s Hardness stops {amount}."
    REELING = "STR-13", "{ship} is Reeling."
    STUNNED = "STR-14", "{ship} is Stunned."
    ION_COUNTS = "STR-17", "As ion damage, that counts as {amount} against the threshold."
    WRECKED = "STR-20", "{ship} is disabled."
    VENTING = "STR-21", "{ship} is venting air; turns left to patch or abandon it: {amount}."
    VENTED = "STR-21", "{ship}'s air is gone."
    DRIFTS = "STR-26", "{ship} is out of control, and keeps going."
    COLLIDES = "STR-26", "{ship} collides with {target}."
    HITS_OBSTACLE = "STR-26", "{ship} collides with an obstacle."
    CRASHES = "STR-27", "{ship} crashes."
    FALLS = "STR-29", "{ship} falls, and is {amount} feet above the ground."
    GROUNDED = "STR-30", "{ship} is disabled by the impact."
    HALVED = "STR-31", "That is halved, to {amount}."
    SHARE_HALVED = "STR-31", "The damage to {ship} is halved, to {amount}."
    HITS_HAZARD = "STR-33", "{ship} collides with a hazard."
    NOTHING_HIT = "STR-43", "Nothing is caught in the area."
    SAVED = "STR-44", "{ship} takes half: {amount}."
    RESISTED = "STR-45", "At long range {ship} resists it, which leaves {amount}."
    BRACED = "STR-49", "{ship}'s speed is {amount}, and attacks on it have advantage until its next turn."
    PARTIAL_LOCK = "STR-53", "{member} has a partial lock on {target} for next turn."
    FULL_LOCK = "STR-54", "{member} has a full lock on {target} for next turn."
    CHASING = "STR-55", "The shot can follow up on {target} next turn."
    EXPLODES = "STR-56", "The shot explodes near {target}."
    MISSILE_AVOIDED = "STR-57", "{ship} avoids the missile."
    HELD = "STR-60", "{ship} is held fast."
    RELEASED = "STR-62", "{ship} is free of {target}'s tractor beam."
    DASHED = "STR-65", "Squares that {ship} can still move this turn: {amount}."
    DODGING = "STR-66", "Direct attacks on {ship} have disadvantage until its next turn."
    SPEED = "STR-68", "{ship}'s speed is {amount} this round."
    HIDDEN = "STR-70", "{ship} is hidden, with a total of {amount}."
    REVEALED = "STR-71", "{ship} is revealed, at [{amount}, {left}]."
    BLOCKED = "STR-71", "Something blocks {ship}'s step."
    RAM_CANCELLED = "STR-76", "{ship} gets clear, and nobody is harmed."
    EXPOSED = "STR-77", "Attacks on {ship} have advantage until its next turn."
    JOINS_DOGFIGHT = "STR-81", "{ship} is in the dogfight."
    FORCED = "STR-83", "{ship} has disadvantage against {target} until the next contest."
    UPPER_HAND = "STR-85", "{ship}'s side has the upper hand in its dogfight this round."
    EVEN = "STR-85", "Neither side has the upper hand in {ship}'s dogfight this round."
    OUT_OF_DOGFIGHT = "STR-91", "{ship} is out of the dogfight."
    FORMED = "STR-94", "{ship} leads a formation of {amount}."
    NOT_FORMED = "STR-94", "{ship}'s wing has no formation this round."
    BREAKS_FORMATION = "STR-94", "{ship} is out of formation."
    FORMATION_OVER = "STR-94", "That ends the formation."
    WORKING = "STR-97", "Turns of work left: {amount}."
    STEADIED = "STR-98", "{ship} is no longer Reeling."
    BRIEF_STUN = "STR-99", "That lasts until {ship}'s next turn, unless a hit reaches its threshold first."
    SHIELDS_RUINED = "STR-104", "{ship}'s shields are destroyed."
    RIG_FAILS = "STR-106", "{ship}'s jury-rigs give way."
    PATCHED = "STR-107", "The patch on {ship} holds."
    LIMPING = "STR-109", "{ship} runs again, Reeling. Hours that it can limp on: {amount}."
    AIDED = "STR-114", "{member}'s next check has advantage, until {ship}'s next turn."
    NO_CONTEST = "STR-15", "{ship} cannot contest it."
    DISPLACED = "STR-122", "{member} is no longer {ship}'s operator."
    IN_DANGER = "STR-124", "{ship}'s crew are still in danger. Play it out in downtime: abandon, patch or end turn."
    ABANDONED = "STR-124", "{member} abandons {ship}."


class Label(Phrase, after=common.Label):
    SIZE = "STR-03", "size"
    RATING = "STR-06", "maneuver rating"
    REELING = "STR-13", "Reeling"
    STUNNED = "STR-14", "being Stunned"
    TARGET_STUNNED = "STR-15", "a Stunned target"
    ESCAPE_WRECK = "STR-25", "Athletics or Acrobatics"
    CRASH = "STR-27", "Drive"
    SKID = "STR-28", "rounds of skid"
    FALL = "STR-30", "falling damage"
    COLLISION_SAVE = "STR-32", "collision save"
    SMALL_TARGET = "STR-35", "a small target"
    INTELLIGENCE = "STR-41", "vehicle Intelligence"
    STRAY = "STR-43", "a stray shot"
    AREA_SAVE = "STR-44", "area save"
    COVER = "STR-46", "cover"
    AUTOFIRE = "STR-48", "Autofire"
    EXPOSED = "STR-49", "an exposed target"
    LOCK = "STR-53", "lock"
    FULL_LOCK = "STR-54", "a full lock"
    AVOID_MISSILE = "STR-57", "Avoid Missile"
    GRAPPLE = "STR-59", "grapple"
    HELD = "STR-60", "being held"
    TARGET_HELD = "STR-60", "a held target"
    STRAIN = "STR-64", "damage from the failure"
    DASH = "STR-65", "Dash"
    DODGE = "STR-66", "Dodge"
    JOLTED = "STR-67", "the maneuver"
    INCREASE_SPEED = "STR-68", "Increase Speed"
    HIDE = "STR-70", "Hide"
    HIDDEN = "STR-71", "being hidden"
    RAM = "STR-73", "Ram"
    RAMMING = "STR-73", "ramming"
    SHOVE = "STR-74", "Strength or Dexterity"
    AVOID_RAM = "STR-76", "Avoid Ram"
    ATTACK_RUN = "STR-78", "the attack run"
    SPOTTER = "STR-80", "Insight, with a spotter"
    AGGRESSOR = "STR-82", "the aggressor's penalty"
    OUTFLOWN = "STR-85", "being outflown"
    OUTSIDER = "STR-92", "firing into a dogfight"
    WING_CHECK = "STR-94", "wing check"
    WING = "STR-96", "wing"
    MECHANICS = "STR-97", "Mechanics"
    HULL_REPAIRED = "STR-105", "HP repaired"
    PROFICIENCY = "STR-105", "proficiency"
    SCAN = "STR-112", "Scan"
    SENSORS = "STR-112", "sensors"
    AID = "STR-114", "a droid's aid"


PROMPTS: Final = (  # by `Trigger`
    Question([Verb.AVOID_MISSILE], "{member} may try to avoid {target}'s missile."),
    Question([Verb.AVOID_RAM], "{member} may try to avoid {target}'s ram."),
    Question([Verb.PUSH], "{member} may shove {target}, or pass to move on."),
    Question([Verb.DOGFIGHT], "{member} may start a dogfight."),
    Question([Verb.ACCEPT], "{member} may accept {target}'s dogfight, or pass to resist it."),
    Question([Verb.LEAVE], "{member} may leave and be shot at, or pass to stay."),
    Question([Verb.FIRE], "{member} may fire at {target} as it leaves.", "STR-89"),
    Question([], ""),
    Question([Verb.ALLOCATE], "{member} must choose how many rounds to save."),
)
