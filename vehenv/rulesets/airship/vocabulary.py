"""The airship verbs, refusals, events and roll labels, with the words that narration uses for them."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import Phrase, VerbCode, bits
from vehenv.rulesets.ruleset import Question


class Verb(VerbCode, after=common.Verb):
    COMMAND = "AIR-14", "crew", "{by} gives {crew} a command."
    TARGET_LOCK = "AIR-15", "ship", "{by} tries for a target lock on {ship}."
    RALLY = "AIR-16", "mode", "{by} rallies the crew ({mode})."
    EMERGENCY_ORDERS = "AIR-17", "", "{by} gives emergency orders."
    FIRE = "AIR-19", "weapon ship", "{by} fires the {weapon} at {ship}."
    SUPPRESS = "AIR-20", "weapon ship", "{by} lays suppressive fire on {ship} with the {weapon}."
    CALLED_SHOT = "AIR-21", "weapon ship hardpoint", "{by} aims the {weapon} at {ship}'s {hardpoint}."
    OVERLOAD = "AIR-22", "weapon ship", "{by} overloads the {weapon} and fires at {ship}."
    BOARD = "AIR-42", "hardpoint ship", "{by} boards {ship}."
    REPAIR = "AIR-26", "hardpoint", "{by} works on the {hardpoint}."
    BOOST = "AIR-28", "crew", "{by} boosts {crew}'s systems."
    EMERGENCY_REPAIR = "AIR-29", "", "{by} patches the hull."
    EVADE = "AIR-30", "", "{by} flies an evasive maneuver."
    ATTACK_RUN = "AIR-31", "", "{by} lines up an attack run."
    TAKE_COVER = "AIR-32", "", "{by} positions for cover."
    REDLINE = "AIR-33", "", "{by} redlines the engine."
    BRACE = "AIR-27", "", "{by} braces the system."
    CRITICAL_CHECK = "AIR-38", "hardpoint", "{by} drives the critical hit into {ship}'s {hardpoint}."


# AIR-10
CAPTAIN_VERBS: Final = bits(Verb.COMMAND, Verb.TARGET_LOCK, Verb.RALLY, Verb.EMERGENCY_ORDERS)
PILOT_VERBS: Final = bits(Verb.EVADE, Verb.ATTACK_RUN, Verb.TAKE_COVER, Verb.REDLINE)
GUNNER_VERBS: Final = bits(Verb.FIRE, Verb.SUPPRESS, Verb.CALLED_SHOT, Verb.OVERLOAD, Verb.BOARD)
ENGINEER_VERBS: Final = bits(Verb.REPAIR, Verb.BOOST, Verb.EMERGENCY_REPAIR)
ROLE_VERBS: Final = (CAPTAIN_VERBS, PILOT_VERBS, GUNNER_VERBS, ENGINEER_VERBS)  # by `Role`


class Refusal(Phrase, after=common.Refusal):
    HARDPOINT_DESTROYED = "AIR-04", "a Destroyed hardpoint cannot be chosen"
    NO_PILOT = "AIR-07", "moving needs a conscious Pilot"
    ENGINES_OUT = "AIR-08", "every engine is Destroyed"
    WRONG_ROLE = "AIR-10", "that action belongs to another role"
    ORDERS_ARE_A_REACTION = "AIR-17", "under these house rules Emergency Orders is a reaction"
    OVERLOAD_DAMAGED = "AIR-24", "under these house rules a Damaged weapon cannot be overloaded"
    NOTHING_TO_REPAIR = "AIR-26", "that hardpoint is Healthy"
    CANNOT_BE_BOOSTED = "AIR-28", "only a Pilot, Gunner or Captain can be boosted"
    WEAPON_DESTROYED = "AIR-39", "a Destroyed weapon cannot attack"
    WEAPON_UNUSABLE = "AIR-39", "under these house rules a Damaged weapon cannot attack"
    TOOLS_DESTROYED = "AIR-41", "Destroyed boarding tools are unusable"
    NOT_BOARDING_TOOLS = "AIR-42", "that hardpoint holds no boarding tools"
    TOOLS_USED = "AIR-42", "those boarding tools have been used this turn"
    TOO_FAR_TO_BOARD = "AIR-42", "the target is too far away to board"


class Event(Phrase, after=common.Event):
    COMMANDED = "AIR-14", "{member}'s next roll has advantage."
    LOCKED = "AIR-15", "{ship}'s next attack can be a Called Shot at {target} without its disadvantage."
    TEMPORARY_HP = "AIR-16", "{ship}'s crew each gain up to {amount} temporary HP."
    RALLIED = "AIR-16", "{ship}'s crew make Morale saves with advantage until its next turn."
    ORDERS_READY = "AIR-17", "The next Hardpoint Check against {ship} before its next turn is cancelled."
    CHECK_CANCELLED = "AIR-17", "Emergency orders cancel the Hardpoint Check on {ship}'s {hardpoint}."
    SUPPRESSED = "AIR-20", "{ship}'s next attack has disadvantage."
    CHECK_PASSED = "AIR-04", "{ship}'s {hardpoint} holds."
    CHECK_FAILED = "AIR-04", "On {amount} or more, {ship}'s {hardpoint} worsens unless it is braced."
    HARDPOINT_DAMAGED = "AIR-04", "{ship}'s {hardpoint} is Damaged."
    HARDPOINT_DESTROYED = "AIR-04", "{ship}'s {hardpoint} is Destroyed."
    PARTLY_REPAIRED = "AIR-26", "{ship}'s {hardpoint} works again, but is still Damaged."
    REPAIRED = "AIR-26", "{ship}'s {hardpoint} is Healthy again."
    BRACED = "AIR-27", "{ship}'s {hardpoint} is braced, and holds."
    BOOSTED = "AIR-28", "{member} adds {amount} to rolls until {ship}'s next turn."
    EVADING = "AIR-30", "The next attack on {ship} has disadvantage."
    ON_ATTACK_RUN = "AIR-31", "{ship}'s next attack has advantage."
    IN_COVER = "AIR-32", "{ship} has +{amount} AC until its next turn."
    REDLINED = "AIR-33", "{ship}'s Speed is {amount} this round."
    HALVED = "AIR-39", "The weapon is Damaged, which halves that to {amount}."
    SHIELDED = "AIR-40", "Shielding absorbs {amount}."
    PLATED = "AIR-40", "Plating stops {amount}."
    TEMPORARY_HP_LOST = "AIR-42", "{member}'s temporary HP absorb {amount}."
    SHAKEN = "AIR-44", "{member} is shaken: the next action or reaction roll has disadvantage."


class Label(Phrase, after=common.Label):
    COMMAND = "AIR-14", "Command"
    TARGET_LOCK = "AIR-15", "Target Lock"
    RALLY = "AIR-16", "Rally Crew"
    TEMPORARY_HP = "AIR-16", "temporary HP"
    EMERGENCY_ORDERS = "AIR-17", "Emergency Orders"
    SUPPRESS = "AIR-20", "Suppressive Fire"
    SUPPRESSED = "AIR-20", "being suppressed"
    CALLED_SHOT = "AIR-21", "Called Shot"
    OVERLOAD = "AIR-22", "Overload Shot"
    REPAIR = "AIR-26", "Repair System"
    BRACE = "AIR-27", "Brace System"
    BOOST = "AIR-28", "Boost"
    EMERGENCY_REPAIR = "AIR-29", "Emergency Repair"
    HULL_REPAIRED = "AIR-29", "HP repaired"
    EVADE = "AIR-30", "Evasive Maneuver"
    ATTACK_RUN = "AIR-31", "Attack Run"
    TAKE_COVER = "AIR-32", "Position for Cover"
    REDLINE = "AIR-33", "Redline Engine"
    HARDPOINT_CHECK = "AIR-04", "Hardpoint Check"
    HAZARD = "AIR-09", "hazard damage"
    MATCHUP = "AIR-35", "mount matchup"
    DAMAGED_WEAPON = "AIR-39", "a Damaged weapon"
    FINS = "AIR-41", "fins"
    PROPULSION = "AIR-41", "propulsion"
    SENSORS = "AIR-41", "sensors"
    SUPPORT_SYSTEM = "AIR-41", "support system"
    VICTIM = "AIR-42", "who is hit"
    MORALE = "AIR-43", "Morale save"
    SHAKEN = "AIR-44", "being shaken"


# By `Trigger`: what a member is being asked.
PROMPTS = (
    Question([Verb.CRITICAL_CHECK], "{member} may force a Hardpoint Check on {target}."),
    Question([Verb.EMERGENCY_ORDERS], "{member} may try to cancel the Hardpoint Check on the {hardpoint}."),
    Question([Verb.BRACE], "{member} may try to brace the {hardpoint}."),
)
