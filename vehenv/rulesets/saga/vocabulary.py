"""The saga verbs, refusals, events and roll labels, with the words that narration uses for them."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import Phrase, VerbCode, bits
from vehenv.engine.sets import EMPTY, has, remove, without
from vehenv.rulesets.ruleset import Question


class Verb(VerbCode, after=common.Verb, last_in_v0="AVOID_COLLISION"):
    TAKE_ROLE = "SAG-04", "role", "{by} takes over as {role}."
    DASH = "SAG-11", "", "{by} dashes."
    FULL_STOP = "SAG-12", "", "{by} brings the vehicle to a full stop."
    INCREASE_SPEED = "SAG-15", "", "{by} tries for more speed."
    FIGHT_DEFENSIVELY = "SAG-17", "", "{by} flies defensively."
    ALL_OUT = "SAG-18", "dir", "{by} goes all-out, heading {dir}."
    MAX_VELOCITY = "SAG-23", "dir", "{by} goes to maximum velocity, heading {dir}."
    RAM = "SAG-26", "dir", "{by} rams to the {dir}."
    HELP = "SAG-37", "", "{by} helps the pilot."
    ATTACK = "SAG-41", "weapon ship", "{by} fires the {weapon} at {ship}."
    AIM = "SAG-42", "weapon ship", "{by} aims the {weapon} at {ship}."
    FULL_ATTACK = "SAG-43", "weapon ship", "{by} makes a full attack on {ship} with the {weapon}."
    ANALYZE = "SAG-45", "ship", "{by} studies {ship}'s tactics."
    COORDINATE = "SAG-46", "crew", "{by} hands an action to {crew}."
    EVALUATE = "SAG-47", "ship", "{by} looks for weaknesses in {ship}."
    TOGGLE_SHIELDS = "SAG-49", "", "{by} switches the shields."
    RECHARGE = "SAG-51", "", "{by} recharges the shields."
    REROUTE = "SAG-54", "source to", "{by} reroutes power from the {source} to the {to}."
    RECOVER = "SAG-63", "", "{by} works on the damaged systems."
    ASSIST = "SAG-57", "crew", "{by} assists {crew}."
    AVOID_COLLISION = "SAG-34", "", "{by} tries to avoid the collision."
    SPLIT_ATTACK = "SAG-43", "weapon ship", "{by} turns one shot of a full attack on {ship}, with the {weapon}."


BONUS_VERBS: Final = bits(Verb.FULL_STOP, Verb.INCREASE_SPEED)
ALL_OUT_VERBS: Final = bits(Verb.ALL_OUT, Verb.MAX_VELOCITY)
HELM_VERBS: Final = bits(Verb.DASH, Verb.FIGHT_DEFENSIVELY, Verb.RAM) | ALL_OUT_VERBS
MANEUVER_VERBS: Final = remove(HELM_VERBS | BONUS_VERBS, Verb.RAM)
FULL_ATTACK_VERBS: Final = bits(Verb.FULL_ATTACK, Verb.SPLIT_ATTACK)
GUN_VERBS: Final = bits(Verb.ATTACK, Verb.AIM) | FULL_ATTACK_VERBS
ROLE_VERBS: Final = tuple(  # SAG-01, SAG-48, SAG-58: by role
    verbs | bits(Verb.TAKE_ROLE)
    for verbs in (
        HELM_VERBS | BONUS_VERBS,
        bits(Verb.HELP),
        bits(Verb.ANALYZE, Verb.COORDINATE, Verb.EVALUATE),
        bits(Verb.TOGGLE_SHIELDS, Verb.RECHARGE),
        bits(Verb.REROUTE, Verb.RECOVER),
        bits(Verb.ASSIST),
        GUN_VERBS,
        EMPTY,
    )
)
ACTION_VERBS: Final = without(
    bits(*Verb), bits(Verb.TAKE_ROLE, Verb.AVOID_COLLISION) | FULL_ATTACK_VERBS | BONUS_VERBS | ALL_OUT_VERBS
)
"""SAG-46: those that cost only an action."""


class Refusal(Phrase, after=common.Refusal):
    WRONG_ROLE = "SAG-01", "that action belongs to another role"
    NO_SUCH_GUN = "SAG-04", "the vehicle has no such gun; they are counted from 0"
    ROLE_IN_USE = "SAG-04", "someone else has used that role too recently"
    ROLE_TAKEN_ALREADY = "SAG-04", "that member has already taken a role this turn"
    NO_PILOT = "SAG-04", "moving needs a conscious pilot"
    MOVE_ACTION_SPENT = "SAG-08", "that member's move action is spent"
    REVERSAL = "SAG-10", "a vehicle cannot re-enter the square that it has just left"
    STOP_AFTER_MOVING = "SAG-12", "the vehicle has moved or dashed this turn"
    STOP_AFTER_ALL_OUT = "SAG-13", "the vehicle went all-out last turn"
    STOPPING = "SAG-14", "a vehicle cannot step in the turn in which it stops"
    NOT_A_SPECIALIST = "SAG-15", "only a Specialist can Increase Speed"
    SPEED_AFTER_STEP = "SAG-16", "it must be tried before stepping"
    ALL_OUT_AFTER_STEP = "SAG-18", "the vehicle has already stepped this turn"
    OFF_COURSE = "SAG-18", "all-out movement is in a straight line"
    STOOD_STILL = "SAG-19", "the vehicle did not move last turn"
    GUNS_SILENT = "SAG-22", "nobody aboard can attack while the vehicle is all-out"
    SPACE_SCALE = "SAG-23", "maximum velocity is for character scale only"
    NOT_UP_TO_SPEED = "SAG-23", "the vehicle did not go all-out last turn"
    MUST_STEP = "SAG-24", "after maximum velocity the vehicle must move at least one square"
    NOTHING_TO_RAM = "SAG-26", "there is no vehicle or obstacle in that square"
    HALTED = "SAG-29", "a ram has ended the vehicle's movement"
    INSIDE = "SAG-29", "the vehicle is in another's square, and can only step or end its turn"
    NOT_THEIR_GUN = "SAG-41", "that weapon is not this member's"
    ONE_TARGET = "SAG-43", "under these house rules a Full Attack has one target"
    BUSY_PILOTING = "SAG-44", "a pilot can Full Attack only at a full stop"
    NOT_A_MECHANIC = "SAG-47", "it needs proficiency in Mechanics"
    SAME_STATION = "SAG-54", "the two stations must differ"
    NO_POWER_TO_GIVE = "SAG-55", "that station has no power to give"
    NO_SHIELDS = "SAG-55", "the vehicle has no shields"
    NO_RECOVERY = "SAG-63", "there is no way back up the track unless `track_recovery` is on"


class Event(Phrase, after=common.Event):
    DISPLACED = "SAG-04", "{member} gives up the post."
    MOVEMENT = "SAG-11", "{ship} can move {amount} more squares this turn."
    SPEED = "SAG-15", "{ship}'s speed is {amount} this round."
    DEFENSIVE = "SAG-17", "Attacks on {ship}, and its own, have disadvantage until its next turn."
    RAMS = "SAG-26", "{ship} rams {target}."
    RAMS_OBSTACLE = "SAG-26", "{ship} rams an obstacle."
    PUSHED_OUT = "SAG-29", "{ship} is pushed back to [{amount}, {left}]."
    DOUBLED = "SAG-32", "At all-out speed that becomes {amount}."
    GLANCING = "SAG-30", "The ram failed, which halves that to {amount}."
    AVOIDED = "SAG-34", "Avoiding the collision halves that to {amount}."
    HITS_HAZARD = "SAG-35", "{ship} collides with a hazard."
    HELPED = "SAG-37", "The next Pilot check before {ship}'s next turn has advantage."
    AIMED = "SAG-42", "{member}'s next attack on {target} has advantage."
    ANALYZED = "SAG-45", "{target}'s next attack or ram against {ship} has disadvantage."
    WEAK_POINT = "SAG-47", "{ship}'s next attack on {target} has {amount:+} to hit."
    TUNED = "SAG-47", "The next check by another member of {ship} has {amount:+}."
    ALLY_TUNED = "SAG-47", "The next check by a member of {target} has {amount:+}."
    ATTACKS_LEFT = "SAG-43", "{member} can still make {amount} of those attacks, at any target."
    ASSISTED = "SAG-57", "{member}'s next check other than Pilot has advantage, until {ship}'s next turn."
    TRACK_DOWN = "SAG-60", "{ship} moves down to step {amount} of the condition track."
    TRACK_UP = "SAG-63", "{ship} moves up to step {amount} of the condition track."
    HELPLESS = "SAG-62", "{ship} loses every system and is disabled."


class Label(Phrase, after=common.Label):
    SIZE = "SAG-06", "size"
    DEXTERITY = "SAG-06", "Dexterity"
    INCREASE_SPEED = "SAG-15", "Increase Speed"
    DEFENSIVE = "SAG-17", "flying defensively"
    TARGET_DEFENSIVE = "SAG-17", "a defensive target"
    RAM = "SAG-26", "Ram"
    RAMMING = "SAG-26", "ramming"
    AVOID_COLLISION = "SAG-34", "Avoid Collision"
    HELP = "SAG-37", "the copilot's help"
    AIM = "SAG-42", "Aim"
    ANALYZE = "SAG-45", "Analyze"
    EVALUATE = "SAG-47", "Evaluate"
    RECHARGE = "SAG-51", "Recharge"
    POWER = "SAG-54", "rerouted power"
    REPAIR = "SAG-56", "Repair"
    HULL_REPAIRED = "SAG-56", "HP repaired"
    ASSIST = "SAG-57", "assistance"
    TRACK = "SAG-59", "condition"
    RECOVER = "SAG-63", "Recover"


PROMPTS: Final = (  # by `Trigger`
    Question([Verb.AVOID_COLLISION], "{member} may try to avoid {target}'s ram."),
    Question([Verb.AVOID_COLLISION], "{member} may try to avoid the hazard."),
    Question(
        [verb for verb in Verb if has(ACTION_VERBS, verb)], "{member} may spend the commander's action.", "SAG-46"
    ),
    Question([Verb.ALL_OUT, Verb.MAX_VELOCITY], "{member} must go all-out or stay at maximum velocity.", "SAG-24"),
)
