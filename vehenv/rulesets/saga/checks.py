"""The crew's checks, each beside its odds."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, edge_if, modifier
from vehenv.engine.rolls import check_chance, roll_margin
from vehenv.engine.state import Skill
from vehenv.rulesets.saga.state import Member, Ship, State
from vehenv.rulesets.saga.vehicle import track_penalty
from vehenv.rulesets.saga.vocabulary import Label, Verb


@rule
def _is_tuned(ship: Ship, member: Member) -> bool:
    """SAG-47."""
    return ship.evaluator != NONE and ship.evaluator != member.index


@rule
def check_bonus(battle: State, ship: Ship, member: Member, skill: int) -> int:
    """SAG-47, SAG-61."""
    bonus = modifier(battle, common.Label.SKILL, member.skills[skill])
    bonus += modifier(battle, Label.TRACK, track_penalty(battle, ship))
    return bonus + modifier(battle, Label.EVALUATE, battle.options.evaluate_bonus if _is_tuned(ship, member) else 0)


@rule
def check_edge(battle: State, ship: Ship, member: Member, skill: int) -> int:
    """SAG-37, SAG-57."""
    if skill == Skill.PILOT:
        return edge_if(battle, ship.helped, Label.HELP, Edge.ADVANTAGE)
    return edge_if(battle, member.assisted, Label.ASSIST, Edge.ADVANTAGE)


@rule
def check(battle: State, ship: Ship, member: Member, label: int, skill: int, dc: int, bonus: int, edge: int) -> int:
    """COM-26: a check's margin, with some further `bonus` and `edge`. It spends what aided it."""
    bonus += check_bonus(battle, ship, member, skill)
    edge |= check_edge(battle, ship, member, skill)
    if _is_tuned(ship, member):
        ship.evaluator = NONE
    if skill == Skill.PILOT:
        ship.helped = False
    else:
        member.assisted = False
    return roll_margin(battle, ship, member.index, label, bonus, edge, dc)


@rule
def _terms(battle: State, verb: int) -> tuple[int, int, int]:
    """A verb's label, skill and DC; the label is `NONE` if it has no plain check."""
    options = battle.options
    if verb == Verb.INCREASE_SPEED:
        return Label.INCREASE_SPEED, Skill.PILOT, options.increase_speed_dc
    if verb == Verb.AVOID_COLLISION:
        return Label.AVOID_COLLISION, Skill.PILOT, options.avoid_collision_dc
    if verb == Verb.ANALYZE:
        return Label.ANALYZE, Skill.INSIGHT, options.analyze_dc
    if verb == Verb.EVALUATE:
        return Label.EVALUATE, Skill.MECHANICS, options.evaluate_dc
    if verb == Verb.RECHARGE:
        return Label.RECHARGE, Skill.USE_COMPUTER, options.recharge_dc
    return Label.RECOVER if verb == Verb.RECOVER else NONE, Skill.MECHANICS, options.recover_dc


@rule
def attempt(battle: State, ship: Ship, member: Member, verb: int) -> int:
    """The margin of a verb's check, or 0 if it has none."""
    label, skill, dc = _terms(battle, verb)
    return 0 if label == NONE else check(battle, ship, member, label, skill, dc, 0, Edge.NEITHER)


@rule
def attempt_chance(battle: State, ship: Ship, member: Member, verb: int) -> float:
    label, skill, dc = _terms(battle, verb)
    if label == NONE:
        return 1.0
    return check_chance(check_bonus(battle, ship, member, skill), check_edge(battle, ship, member, skill), dc)
