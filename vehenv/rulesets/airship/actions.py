"""A ship's turn: which actions are legal, and who carries each out."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.attacks import refuse_shot
from vehenv.engine.compiler import implements, rule
from vehenv.engine.orders import keep_seat, refuse_action, refuse_crewmate, refuse_target
from vehenv.engine.sets import has
from vehenv.engine.state import Order
from vehenv.engine.supplies import count_attack, recharge_weapons
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.boarding import board, refuse_crossing, refuse_tools
from vehenv.rulesets.airship.captain import captain_succeeds, refuse_emergency_orders
from vehenv.rulesets.airship.checks import attempt
from vehenv.rulesets.airship.engineer import engineer_succeeds
from vehenv.rulesets.airship.gunner import attack, refuse_weapon
from vehenv.rulesets.airship.modules import refit, weapon_of
from vehenv.rulesets.airship.pilot import pilot_succeeds, redline_fails, refuse_maneuver
from vehenv.rulesets.airship.state import Condition, Role, Ship, State
from vehenv.rulesets.airship.vocabulary import ROLE_VERBS, Refusal, Verb


@implements(hooks.start_turn, State)
def start_turn(battle: State, ship: Ship) -> None:
    """COM-24, COM-25, AIR-41."""
    recharge_weapons(battle, ship)
    ship.absorbed = 0
    ship.in_cover = ship.rallied = ship.orders_pending = False
    for index in range(ship.crew_count):
        ship.crew[index].boosted = False
    for index in range(ship.hardpoint_count):
        ship.hardpoints[index].used = ship.hardpoints[index].braced = False
    if ship.redlined:
        ship.redlined = False
        refit(battle, ship)


@rule
def _refuse_gunnery(battle: State, ship: Ship, order: Order) -> int:
    refusal = refuse_target(battle, ship, order.ship)
    target = battle.ships[order.ship]
    if refusal == LEGAL and target.creature and (order.verb == Verb.BOARD or order.verb == Verb.CALLED_SHOT):
        return common.Refusal.NOT_A_VEHICLE
    if refusal == LEGAL and order.verb == Verb.BOARD:
        refusal = refuse_tools(ship.hardpoints[order.hardpoint])
        return refuse_crossing(battle, ship, target) if refusal == LEGAL else refusal
    if refusal == LEGAL:
        refusal = refuse_weapon(battle, ship.crew[order.by], weapon_of(ship, order.weapon), order.verb)
    if refusal == LEGAL:
        refusal = refuse_shot(battle, ship, weapon_of(ship, order.weapon), target.x, target.y)
    if refusal != LEGAL or order.verb != Verb.CALLED_SHOT:
        return refusal
    return Refusal.HARDPOINT_DESTROYED if target.hardpoints[order.hardpoint].state == Condition.DESTROYED else LEGAL


@implements(hooks.refuse_order, State)
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    """AIR-12: every action costs its member's action."""
    verb = order.verb
    if verb == Verb.BRACE or verb == Verb.CRITICAL_CHECK:
        return common.Refusal.NO_PROMPT
    member = ship.crew[order.by]
    if not has(ROLE_VERBS[member.role], verb):  # AIR-10
        return Refusal.WRONG_ROLE
    is_paid_for = verb == Verb.FIRE and member.attacks_left > 0 and member.hp > 0  # COM-64
    if refuse_action(member) != LEGAL and not is_paid_for:
        return refuse_action(member)
    if member.role == Role.GUNNER:
        return _refuse_gunnery(battle, ship, order)
    if member.role == Role.PILOT:
        return refuse_maneuver(ship, verb)
    if verb == Verb.COMMAND or verb == Verb.BOOST:
        refusal = refuse_crewmate(ship, order)
        is_engineer = ship.crew[order.crew].role == Role.ENGINEER
        return Refusal.CANNOT_BE_BOOSTED if refusal == LEGAL and verb == Verb.BOOST and is_engineer else refusal
    if verb == Verb.TARGET_LOCK:
        refusal = refuse_target(battle, ship, order.ship)
        return common.Refusal.NOT_A_VEHICLE if refusal == LEGAL and battle.ships[order.ship].creature else refusal
    if verb == Verb.REPAIR and ship.hardpoints[order.hardpoint].state == Condition.HEALTHY:
        return Refusal.NOTHING_TO_REPAIR
    return refuse_emergency_orders(battle) if verb == Verb.EMERGENCY_ORDERS else LEGAL


@implements(hooks.apply_order, State)
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    """AIR-12: failure does nothing unless a rule says so."""
    member = ship.crew[order.by]
    member.has_action = False
    if order.verb == Verb.BOARD:
        board(battle, ship, member, ship.hardpoints[order.hardpoint], battle.ships[order.ship])
    elif member.role == Role.GUNNER:
        attack(battle, ship, member, order)
        if count_attack(member):
            keep_seat(battle, order)
    elif not attempt(battle, ship, member, order.verb):
        if order.verb == Verb.REDLINE:
            redline_fails(battle, ship)
    elif member.role == Role.CAPTAIN:
        captain_succeeds(battle, ship, member, order)
    elif member.role == Role.ENGINEER:
        engineer_succeeds(battle, ship, member, order)
    else:
        pilot_succeeds(battle, ship, order.verb)
