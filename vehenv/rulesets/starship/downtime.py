"""The battle's end, and the tasks that can be done after it. Each task does its work, or returns a refusal."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import note
from vehenv.engine.sets import EMPTY
from vehenv.engine.shields import restore
from vehenv.engine.state import Skill, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship import actions
from vehenv.rulesets.starship.flying.adrift import aftermath, is_falling, lingers
from vehenv.rulesets.starship.state import Condition, Haste, Member, Ship, State
from vehenv.rulesets.starship.vehicles.checks import check
from vehenv.rulesets.starship.vehicles.damage import Harm, set_condition, strike
from vehenv.rulesets.starship.vehicles.repairs import refuse_task, repair_hull, runs_systems, task_dc, work
from vehenv.rulesets.starship.vehicles.stats import muster
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb


@rule
def _is_in_danger(battle: State, ship: Ship) -> bool:
    """STR-124: a wreck with crew aboard, which is venting or falling."""
    return lingers(battle, ship) and (ship.air > 0 or is_falling(battle, ship))


@rule
def _refresh_workers(ship: Ship) -> None:
    for index in range(ship.crew_count):
        ship.crew[index].worked = False


@implements(hooks.end_battle, State)
def end_battle(battle: State) -> None:
    """STR-106, STR-124."""
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        ship.jolted = ship.jolted_while_moving = EMPTY
        if ship.rigged and ship.hp:
            note(battle, Event.RIG_FAILS, index)
            strike(battle, ship, ship.rigged, Harm.UNREDUCED)
        ship.rigged = 0
    if not battle.options.wreck_aftermath:
        return
    aftermath(battle)
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        ship.fall_round = 0  # any turn that it has from here on is in a further round
        _refresh_workers(ship)
        if _is_in_danger(battle, ship):
            note(battle, Event.IN_DANGER, index)


def _refuse_downtime(ship: Ship, member: Member) -> int:
    if ship.status == Status.DESTROYED:
        return Refusal.SCRAP
    if member.hp <= 0:
        return common.Refusal.MEMBER_OUT
    return LEGAL if runs_systems(ship, member) else Refusal.WRONG_ROLE


def repair(battle: State, ship: Ship, member: Member) -> int:
    """STR-108, STR-110: an hour between battles."""
    refusal = _refuse_downtime(ship, member)
    if refusal != LEGAL or ship.hp == 0:
        return Refusal.NO_HULL if refusal == LEGAL else refusal
    repair_hull(battle, ship, member, int(battle.options.repair_dc), battle.options.repair_dice)
    return LEGAL


def limp(battle: State, ship: Ship, member: Member) -> int:
    """STR-109, STR-110: an hour between battles."""
    refusal = _refuse_downtime(ship, member)
    if refusal != LEGAL or not (ship.status == Status.DISABLED or (ship.status == Status.CAPTURED and ship.hp == 0)):
        return Refusal.NOT_DISABLED if refusal == LEGAL else refusal
    if check(battle, ship, member.index, Label.MECHANICS, Skill.MECHANICS, int(battle.options.limp_dc)) >= 0:
        ship.status, ship.hp, ship.condition, ship.air = Status.ACTIVE, max(1, ship.hp), Condition.REELING, 0
        note(battle, Event.LIMPING, ship.index, NONE, member.level)
    return LEGAL


def _refuse_systems(ship: Ship, member: Member, verb: int) -> int:
    """STR-123."""
    refusal = _refuse_downtime(ship, member)
    if refusal != LEGAL or ship.hp == 0:
        return Refusal.NO_HULL if refusal == LEGAL else refusal
    if refuse_task(ship, verb) != LEGAL:
        return refuse_task(ship, verb)
    is_sound = (
        ship.condition == Condition.NORMAL if verb == Verb.REROUTE else ship.shields.rating == ship.shields.maximum
    )
    return Refusal.NOTHING_TO_MEND if is_sound else LEGAL


def _margin(battle: State, ship: Ship, member: Member, verb: int) -> int:
    return check(battle, ship, member.index, Label.MECHANICS, Skill.MECHANICS, task_dc(battle, verb, Haste.NORMAL))


def reroute(battle: State, ship: Ship, member: Member) -> int:
    """STR-98, STR-123."""
    refusal = _refuse_systems(ship, member, Verb.REROUTE)
    if refusal == LEGAL and _margin(battle, ship, member, Verb.REROUTE) >= 0:
        set_condition(battle, ship, ship.condition - 1)
    return refusal


def restore_shields(battle: State, ship: Ship, member: Member) -> int:
    """STR-101, STR-102, STR-123: with no rounds to save, every margin buys shield rating."""
    refusal, options = _refuse_systems(ship, member, Verb.RESTORE_SHIELDS), battle.options
    if refusal == LEGAL and (margin := _margin(battle, ship, member, Verb.RESTORE_SHIELDS)) >= 0:
        restore(
            battle, ship, ship.shields, options.restore_shields_bonus * (1 + margin // options.restore_shields_margin)
        )
    return refusal


def repair_shields(battle: State, ship: Ship, member: Member) -> int:
    """STR-103, STR-123."""
    refusal = _refuse_systems(ship, member, Verb.REPAIR_SHIELDS)
    if refusal == LEGAL and _margin(battle, ship, member, Verb.REPAIR_SHIELDS) >= 0:
        restore(battle, ship, ship.shields, battle.options.repair_shields_bonus)
    return refusal


def _refuse_aftermath(battle: State, ship: Ship, member: Member) -> int:
    """STR-124."""
    if not battle.options.wreck_aftermath:
        return Refusal.NO_AFTERMATH
    if ship.hp:
        return Refusal.NOT_A_WRECK
    return common.Refusal.MEMBER_OUT if member.hp <= 0 else Refusal.GONE if member.gone else LEGAL


def abandon(battle: State, ship: Ship, member: Member) -> int:
    """STR-118, STR-124."""
    refusal = _refuse_aftermath(battle, ship, member)
    if refusal == LEGAL:
        member.gone = True
        note(battle, Event.ABANDONED, ship.index, member.index)
        muster(battle, ship)
    return refusal


def patch(battle: State, ship: Ship, member: Member) -> int:
    """STR-107, STR-124: one turn's work."""
    refusal = _refuse_aftermath(battle, ship, member)
    if refusal != LEGAL or not ship.air:
        return Refusal.OUT_OF_DANGER if refusal == LEGAL else refusal
    if not runs_systems(ship, member):
        return Refusal.WRONG_ROLE
    if member.worked:
        return Refusal.WORKED_ALREADY
    work(battle, ship, member, Verb.PATCH, Haste.NORMAL)
    return LEGAL


def end_turn(battle: State, ship: Ship, member: Member) -> int:
    """STR-21, STR-29, STR-124: one of the wreck's turns goes by."""
    refusal = _refuse_aftermath(battle, ship, member)
    if refusal != LEGAL or not _is_in_danger(battle, ship):
        return Refusal.OUT_OF_DANGER if refusal == LEGAL else refusal
    ship.breathing = True
    actions.end_turn(battle, ship)
    _refresh_workers(ship)
    return LEGAL


TASKS: Final = {
    task.__name__: task for task in (repair, limp, reroute, restore_shields, repair_shields, abandon, patch, end_turn)
}
