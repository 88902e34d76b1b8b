"""The crew's d20 rolls: what conditions do to them, control checks, and contests."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, edge_if, hush, modifier, note
from vehenv.engine.map.movement import movement_left
from vehenv.engine.rolls import check_chance, contest_chance, roll_margin, roll_total, wins_contest
from vehenv.engine.sets import has
from vehenv.engine.state import Skill
from vehenv.rulesets.starship.options import ReelingEffect
from vehenv.rulesets.starship.state import Condition, Ship, State
from vehenv.rulesets.starship.vocabulary import Event, Label


class Effort(Code):
    """What one side brings to a contest."""

    FLYING = 0  # STR-82, STR-84
    GRAPPLING = 1  # STR-59
    GRAPPLING_FAR = 2
    STRUGGLING = 3
    SHOVING = 4  # STR-74


@rule
def condition_bonus(battle: State, ship: Ship) -> int:
    """STR-13."""
    reels = ship.condition == Condition.REELING and battle.options.reeling_effect == ReelingEffect.MINUS_TWO
    return modifier(battle, Label.REELING, -battle.options.reeling_penalty if reels else 0)


@rule
def is_jolted(ship: Ship, member: int) -> bool:
    """STR-67."""
    return has(ship.jolted, member) or (has(ship.jolted_while_moving, member) and movement_left(ship) > 0)


@rule
def crew_edge(battle: State, ship: Ship, member: int) -> int:
    """STR-13, STR-14, STR-67: for any roll that uses the vehicle."""
    reels = ship.condition == Condition.REELING and battle.options.reeling_effect == ReelingEffect.DISADVANTAGE
    jolted = member != NONE and is_jolted(ship, member)
    return (
        edge_if(battle, reels, Label.REELING, Edge.DISADVANTAGE)
        | edge_if(battle, ship.condition == Condition.STUNNED, Label.STUNNED, Edge.DISADVANTAGE)
        | edge_if(battle, jolted, Label.JOLTED, Edge.DISADVANTAGE)
    )


@rule
def aid_edge(battle: State, ship: Ship, member: int) -> int:
    """STR-114."""
    return edge_if(battle, member != NONE and ship.crew[member].aided, Label.AID, Edge.ADVANTAGE)


@rule
def spend_aid(ship: Ship, member: int) -> None:
    """COM-26."""
    if member != NONE:
        ship.crew[member].aided = False


@rule
def check_bonus(battle: State, ship: Ship, member: int, skill: int) -> int:
    """STR-06, STR-112: a Pilot check is a control check."""
    bonus = modifier(battle, common.Label.SKILL, ship.crew[member].skills[skill])
    if skill == Skill.PILOT:
        bonus += modifier(battle, Label.RATING, ship.maneuver) + modifier(battle, Label.SIZE, -ship.size_modifier)
    elif skill == Skill.USE_COMPUTER:
        bonus += modifier(battle, Label.INTELLIGENCE, ship.intelligence)
    return bonus + condition_bonus(battle, ship)


@rule
def check_edge(battle: State, ship: Ship, member: int) -> int:
    return crew_edge(battle, ship, member) | aid_edge(battle, ship, member)


@rule
def check(
    battle: State, ship: Ship, member: int, label: int, skill: int, dc: int, edge: int = 0, bonus: int = 0
) -> int:
    """A check's margin, with some further `edge` and `bonus`."""
    bonus += check_bonus(battle, ship, member, skill)
    edge |= check_edge(battle, ship, member)
    spend_aid(ship, member)
    return roll_margin(battle, ship, member, label, bonus, edge, dc)


@rule
def chance_of(battle: State, ship: Ship, member: int, skill: int, dc: int, edge: int = 0, bonus: int = 0) -> float:
    """The chance that `check` succeeds."""
    return check_chance(bonus + check_bonus(battle, ship, member, skill), edge | check_edge(battle, ship, member), dc)


@rule
def flying_skill(battle: State, ship: Ship) -> int:
    """STR-84: the dogfight modifier of a vehicle that has a pilot, without recording it."""
    journal = hush(battle)
    bonus, _ = effort_terms(battle, ship, ship.pilot, Effort.FLYING)
    battle.journal = journal
    return bonus


@rule
def _prefers_controls(ship: Ship) -> bool:
    """STR-59: whether its control check is better than its grapple."""
    if ship.pilot == NONE or ship.condition == Condition.STUNNED:
        return False
    return ship.crew[ship.pilot].skills[Skill.PILOT] + ship.maneuver - ship.size_modifier > ship.grapple


@rule
def effort_terms(battle: State, ship: Ship, member: int, effort: int) -> tuple[int, int]:
    """One side's bonus and edge."""
    if effort == Effort.FLYING or (effort == Effort.STRUGGLING and _prefers_controls(ship)):
        bonus = check_bonus(battle, ship, member, Skill.PILOT)
        wingmates = max(0, ship.formation - 1) if effort == Effort.FLYING else 0
        bonus += modifier(battle, Label.WING, wingmates * battle.options.dogfight_bonus)
    elif effort == Effort.SHOVING:
        bonus = modifier(battle, Label.SHOVE, max(ship.strength, ship.dexterity)) + condition_bonus(battle, ship)
    else:
        bonus = modifier(battle, Label.GRAPPLE, ship.grapple) + condition_bonus(battle, ship)
    far = edge_if(battle, effort == Effort.GRAPPLING_FAR, common.Label.LONG_RANGE, Edge.DISADVANTAGE)
    return bonus, far | check_edge(battle, ship, member)


@rule
def forfeits(battle: State, ship: Ship, effort: int) -> bool:
    """STR-15, STR-74, STR-119."""
    if effort == Effort.SHOVING and battle.options.stunned_resist_pushes:
        return False
    helpless = ship.condition == Condition.STUNNED and battle.options.stunned_helpless
    return helpless or (effort == Effort.FLYING and ship.pilot == NONE)


@rule
def roll_effort(battle: State, ship: Ship, member: int, effort: int) -> int:
    bonus, edge = effort_terms(battle, ship, member, effort)
    spend_aid(ship, member)
    return roll_total(battle, ship, member, common.Label.CONTEST, bonus, edge)


@rule
def contest(battle: State, ship: Ship, member: int, effort: int, other: Ship, opposing: int) -> bool:
    """COM-07: whether `member` beats the other vehicle's pilot. A forfeit needs no roll."""
    if forfeits(battle, ship, effort) or forfeits(battle, other, opposing):
        note(battle, Event.NO_CONTEST, ship.index if forfeits(battle, ship, effort) else other.index)
        return not forfeits(battle, ship, effort)
    total = roll_effort(battle, ship, member, effort)
    return wins_contest(battle, ship, member, total, roll_effort(battle, other, other.pilot, opposing))


@rule
def contest_odds(
    battle: State, ship: Ship, member: int, effort: int, other: Ship, opposing: int, handicap: int = 0
) -> float:
    if forfeits(battle, ship, effort) or forfeits(battle, other, opposing):
        return 0.0 if forfeits(battle, ship, effort) else 1.0
    bonus, edge = effort_terms(battle, ship, member, effort)
    their_bonus, their_edge = effort_terms(battle, other, other.pilot, opposing)
    return contest_chance(bonus - handicap, edge, their_bonus, their_edge)
