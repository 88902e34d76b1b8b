"""The verbs, refusals, events and roll labels of the common rules, with their wording. Rulesets continue each list.

Texts may use {ship} and {member} (whose event it is), {target}, {hardpoint}, {weapon}, {ability} and {amount}, and a
verb its parameters.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import NONE, Phrase, VerbCode, bits

LEGAL: Final = NONE


class Verb(VerbCode, last_in_v0="ESCAPE"):
    PASS = "COM-36", "", "{by} passes."
    WAIT = "COM-21", "", "{by} waits."
    END_TURN = "COM-21", "", ""
    STEP = "COM-12", "dir", ""
    MOVE = "COM-35", "square", ""
    ESCAPE = "COM-14", "", ""
    SURRENDER = "COM-53", "", ""
    USE = "COM-56", "ability ship", "{by} uses {ability} on {ship}."


COMMON_VERBS: Final = bits(*Verb)
"""Those that the engine carries out. Any other is a ruleset's."""
TRAVEL_VERBS: Final = bits(Verb.STEP, Verb.MOVE, Verb.ESCAPE)


class Refusal(Phrase):
    BATTLE_OVER = "COM-29", "the battle is over"
    BATTLE_GOES_ON = "COM-37", "it is done between battles, and this one is not over"
    BANNED = "COM-38", "the house rules ban it"
    PROMPT_PENDING = "COM-23", "a pending reaction must be answered first, or passed"
    NO_PROMPT = "COM-23", "it only answers a trigger, and none is pending"
    NOT_PROMPTED = "COM-35", "the pending reaction is another member's"
    WRONG_SEAT = "COM-21", "that seat is not up"
    MEMBER_OUT = "COM-19", "that member is at 0 HP"
    ACTION_SPENT = "COM-22", "that member has already used their action this turn"
    NOT_AN_ENEMY = "COM-35", "the target must be an enemy"
    TARGET_INACTIVE = "COM-28", "that ship is out of the battle"
    NOT_A_CREWMATE = "COM-35", "it needs another conscious member aboard"
    BONUS_ACTION_SPENT = "COM-22", "that member has already used their bonus action this turn"
    MUST_CHOOSE = "COM-36", "the pending choice is compulsory"
    DECLARED_LATE = "COM-27", "it must come before the rolls that it hinders"
    ONCE_A_TURN = "COM-42", "a free order can be given only once a turn"
    TARGET_HIDDEN = "COM-33", "that ship is hidden"
    WEAPON_USED = "COM-24", "that weapon has already fired this turn"
    OUT_OF_RANGE = "COM-16", "the target is out of range"
    NO_LINE_OF_FIRE = "COM-16", "an obstacle blocks the line of fire"
    NO_MOVEMENT = "COM-12", "the ship has no movement left"
    OFF_THE_MAP = "COM-14", "only `escape` leaves the map"
    BLOCKED = "COM-11", "an obstacle or a ship is in that square"
    ALREADY_THERE = "COM-35", "the ship is already in that square"
    TOO_FAR = "COM-12", "no path reaches that square with the movement that is left"
    NOWHERE_TO_REACH = "COM-49", "no objective sends this ship to a square"
    OUT_OF_THE_BATTLE = "COM-53", "the ship is out of the battle already"
    NOT_THEIR_ABILITY = "COM-56", "that ability is another member's"
    NO_USES = "COM-56", "that ability has no uses left"
    NOT_RECHARGED = "COM-56", "it has yet to recharge"
    NOT_AN_ALLY = "COM-57", "the target must be a ship of its own side"
    NOT_ITS_OWN = "COM-57", "that ability is for the user's own ship"
    NO_SHOTS = "COM-62", "that weapon is empty: it has no shots left"
    NO_CREW = "COM-65", "a creature has no crew, and can only move, attack and use its abilities"
    NOT_A_VEHICLE = "COM-65", "the target is a creature, which has no crew or machinery"
    NOT_AT_HOME_EDGE = "COM-14", "the ship is not on its side's home edge"


class Event(Phrase):
    # Narration joins these six into orders and rolls.
    ORDER = "COM-35", ""
    MODIFIER = "COM-03", ""
    EDGE = "COM-06", ""
    COVER = "COM-17", ""
    ROLL = "COM-09", ""
    RESULT = "COM-03", ""

    ROUND = "COM-20", "Round {amount}"
    TURN = "COM-21", "{ship}'s turn"
    STEP = "COM-12", ""
    ESCAPED = "COM-14", "{ship} escapes off the map."
    HULL_DAMAGE = "COM-02", "{ship} takes {amount} damage and has {left} HP left."
    HULL_HEALED = "COM-02", "{ship} regains {amount} HP and has {left}."
    MEMBER_DAMAGE = "COM-19", "{member} of {ship} takes {amount} damage and has {left} HP left."
    MEMBER_OUT = "COM-19", "{member} of {ship} is out of the battle."
    DISABLED = "COM-19", "{ship} has no crew left and is disabled."
    DESTROYED = "COM-28", "{ship} is destroyed."
    CONTEST_WON = "COM-07", "{member} of {ship} wins the contest."
    CONTEST_LOST = "COM-07", "{member} of {ship} does not win the contest."
    SHIELDS_STOP = "COM-02", "{ship}'s shields stop {amount}."
    SHIELDS_WEAKEN = "COM-02", "{ship}'s shield rating drops to {amount}."
    SHIELDS_RESTORED = "COM-02", "{ship}'s shield rating rises to {amount}."
    SHIELDS_RAISED = "COM-21", "{ship}'s shields are up."
    SHIELDS_LOWERED = "COM-21", "{ship}'s shields are down."
    CAPTURED = "COM-48", "{ship} is captured."
    HOLDS_SQUARE = "COM-49", "{ship} is in position: round {amount} of {left}."
    ARRIVES = "COM-50", "{ship} arrives, at [{amount}, {left}]."
    SURPRISED = "COM-51", "{ship} is caught by surprise, and loses its turn."
    SURRENDERS = "COM-53", "{ship} surrenders."
    FLEES = "COM-54", "Down to {amount} HP, {ship} has had enough, and flees."
    FLEES_ALONE = "COM-54", "With {target} gone, {ship} loses heart, and flees."
    YIELDS = "COM-54", "Down to {amount} HP, {ship} is ready to give up."
    HUNTS = "COM-54", "{ship} is after {target}, and cares for little else."
    SAVES = "COM-58", "{ship} saves."
    FIZZLES = "COM-58", "Nothing comes of it."
    MEMBER_HEALED = "COM-59", "{member} of {ship} regains {amount} HP and has {left}."
    EFFECT_STARTS = "COM-60", "{effect} takes effect on {ship}."
    EFFECT_ENDS = "COM-60", "{effect} wears off {ship}."
    ACTION_GRANTED = "COM-61", "{member} gains another action."
    ABILITY_RECHARGES = "COM-56", "{ability} is ready again."
    WEAPON_RECHARGES = "COM-62", "The {weapon} is ready again."
    LAST_SHOT = "COM-62", "The {weapon} is empty."
    SHRUGS_OFF = "COM-63", "{ship} shrugs off {amount} damage, which is below its threshold of {left}."
    SLAIN = "COM-65", "{ship} is slain."
    # Narration puts the objective, whose index in `State.goals` is the amount, into these.
    OBJECTIVE_MET = "COM-47", ""
    OBJECTIVE_FAILED = "COM-47", ""
    SIDE_BEATEN = "COM-29", ""
    PLAYERS_WIN = "COM-29", "The players win."
    ENEMIES_WIN = "COM-29", "The enemies win."
    DRAW = "COM-29", "The battle is a draw."
    TIMED_OUT = "COM-31", "The round limit is reached: the battle is a draw."


class Label(Phrase):
    """What a roll is for, or where a modifier comes from."""

    INITIATIVE = "COM-20", "initiative"
    ATTACK = "COM-04", "attack"
    DAMAGE = "COM-01", "damage"
    CONTEST = "COM-07", "contest"
    COLLISION = "COM-01", "collision damage"
    WEAPON = "COM-40", "weapon"
    SKILL = "COM-18", "skill"
    ABILITY = "COM-18", "ability"
    BONUS = "COM-01", "bonus"
    LONG_RANGE = "COM-16", "long range"
    CHECK = "COM-58", "check"
    SAVE = "COM-58", "save"
    COVER = "COM-17", "cover"
    HEALING = "COM-59", "healing"
    RECHARGE = "COM-56", "recharge"
    EFFECT = "COM-60", "an effect"  # narration names it
    FAVOUR = "GM", "the GM's ruling"
