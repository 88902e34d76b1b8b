"""The actions of the copilot, commander, system operator, chief engineer and other crew."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.harm import heal_hull
from vehenv.engine.journal import Edge, note
from vehenv.engine.map.grid import NO_LINE, cover_between
from vehenv.engine.map.movement import movement_left
from vehenv.engine.orders import has_role, refuse_crewmate, refuse_target
from vehenv.engine.prompts import ask_member
from vehenv.engine.rolls import roll_dice
from vehenv.engine.sets import EMPTY, add
from vehenv.engine.shields import restore, toggle
from vehenv.engine.state import MAX_CREW, Order, Skill, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.checks import check
from vehenv.rulesets.saga.damage import climb_track, harm_hull
from vehenv.rulesets.saga.options import RechargeBleed
from vehenv.rulesets.saga.state import Member, Power, Role, Ship, State, Trigger
from vehenv.rulesets.saga.vehicle import refit
from vehenv.rulesets.saga.vocabulary import Event, Label, Refusal, Verb

_NOBODY_ABOARD: Final = MAX_CREW


@rule
def refuse_evaluate(battle: State, ship: Ship, member: Member, target: int) -> int:
    """SAG-47."""
    if not member.mechanic:
        return Refusal.NOT_A_MECHANIC
    if target == ship.index:
        return LEGAL
    refusal, other = refuse_target(battle, ship, target), battle.ships[target]
    if other.side == ship.side and battle.options.evaluate_allies:
        refusal = LEGAL if other.status == Status.ACTIVE else common.Refusal.TARGET_INACTIVE
    unseen = refusal == LEGAL and cover_between(battle, ship.x, ship.y, other.x, other.y) == NO_LINE
    return common.Refusal.NO_LINE_OF_FIRE if unseen else refusal


@rule
def _has_power(battle: State, ship: Ship, station: int) -> bool:
    """SAG-55."""
    if station == Power.ENGINES:
        return movement_left(ship) > 0
    if station == Power.SHIELDS:
        return ship.shields.raised and ship.shields.rating >= max(1, battle.options.reroute_shields)
    return ship.weapon_count > 0 and ship.attackers == EMPTY


@rule
def refuse_reroute(battle: State, ship: Ship, source: int, to: int) -> int:
    """SAG-54, SAG-55."""
    if source == to:
        return Refusal.SAME_STATION
    if to == Power.SHIELDS and ship.shields.maximum == 0:
        return Refusal.NO_SHIELDS
    is_dry = battle.options.reroute_needs_supply and not _has_power(battle, ship, source)
    return Refusal.NO_POWER_TO_GIVE if is_dry else LEGAL


@rule
def refuse_station(battle: State, ship: Ship, member: Member, order: Order) -> int:
    verb = order.verb
    if verb == Verb.ANALYZE:
        return refuse_target(battle, ship, order.ship)
    if verb == Verb.EVALUATE:
        return refuse_evaluate(battle, ship, member, order.ship)
    if verb == Verb.COORDINATE or verb == Verb.ASSIST:
        return refuse_crewmate(ship, order)
    if verb == Verb.REROUTE:
        return refuse_reroute(battle, ship, order.source, order.to)
    return Refusal.NO_RECOVERY if verb == Verb.RECOVER and not battle.options.track_recovery else LEGAL


@rule
def _evaluate(battle: State, ship: Ship, member: Member, target: int) -> None:
    """SAG-47."""
    if target == ship.index:
        ship.evaluator = member.index
        note(battle, Event.TUNED, ship.index, NONE, battle.options.evaluate_bonus)
    elif battle.ships[target].side == ship.side:
        battle.ships[target].evaluator = _NOBODY_ABOARD
        note(battle, Event.ALLY_TUNED, ship.index, NONE, battle.options.evaluate_bonus, target)
    else:
        ship.weak_points = add(ship.weak_points, target)
        note(battle, Event.WEAK_POINT, ship.index, NONE, battle.options.evaluate_bonus, target)


@rule
def _recharge(battle: State, ship: Ship) -> None:
    """SAG-51, SAG-53."""
    restore(battle, ship, ship.shields, battle.options.recharge_bonus)
    if battle.options.recharge_bleed == RechargeBleed.HULL:
        harm_hull(battle, ship, battle.options.recharge_bleed_hp, 0)


@rule
def work_station(battle: State, ship: Ship, member: Member, order: Order) -> None:
    """An order whose check, if it has one, has succeeded."""
    verb = order.verb
    if verb == Verb.HELP:  # SAG-37, SAG-38
        ship.helped = True
        note(battle, Event.HELPED, ship.index)
    elif verb == Verb.ANALYZE:  # SAG-45
        battle.ships[order.ship].read_by = add(battle.ships[order.ship].read_by, ship)
        note(battle, Event.ANALYZED, ship.index, detail=order.ship)
    elif verb == Verb.COORDINATE:  # SAG-46
        ask_member(battle, Trigger.COORDINATED, ship, order.crew, ship)
    elif verb == Verb.EVALUATE:
        _evaluate(battle, ship, member, order.ship)
    elif verb == Verb.TOGGLE_SHIELDS:  # SAG-49
        toggle(battle, ship, ship.shields)
    elif verb == Verb.RECHARGE:
        _recharge(battle, ship)
    elif verb == Verb.REROUTE:  # SAG-54
        ship.power_from, ship.power_to = order.source, order.to
        refit(battle, ship)
    elif verb == Verb.RECOVER:  # SAG-63
        climb_track(battle, ship)
    else:  # SAG-57
        ship.crew[order.crew].assisted = True
        note(battle, Event.ASSISTED, ship.index, order.crew)


def repair(battle: State, ship: Ship, engineer: Member) -> int:
    """SAG-56: an hour between battles."""
    if not has_role(engineer, Role.CHIEF_ENGINEER):
        return Refusal.WRONG_ROLE
    if engineer.hp <= 0:
        return common.Refusal.MEMBER_OUT
    engineer.assisted = False  # SAG-57: it lasts only a round
    if check(battle, ship, engineer, Label.REPAIR, Skill.MECHANICS, battle.options.repair_dc, 0, Edge.NEITHER) >= 0:
        heal_hull(
            battle, ship, roll_dice(battle, ship, engineer.index, Label.HULL_REPAIRED, battle.options.repair_dice)
        )
        climb_track(battle, ship)
        if ship.status == Status.DISABLED and ship.hp > 0:
            ship.status = Status.ACTIVE
    return LEGAL
