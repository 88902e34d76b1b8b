"""A vehicle's turn: which orders are legal, what they cost, and who carries each out."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.orders import keep_seat, refuse_action, refuse_bonus_action
from vehenv.engine.prompts import ask_member
from vehenv.engine.sets import EMPTY, has
from vehenv.engine.state import Order
from vehenv.engine.supplies import recharge_weapons
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.saga.checks import attempt
from vehenv.rulesets.saga.collisions import push_out, ram, refuse_ram
from vehenv.rulesets.saga.gunner import is_paid_for, refuse_gunnery, use_gun
from vehenv.rulesets.saga.options import RerouteDuration
from vehenv.rulesets.saga.pilot import maneuver, refuse_maneuver
from vehenv.rulesets.saga.roles import free_posts, post_for, refuse_take_role, take_role, use_post, verbs_of
from vehenv.rulesets.saga.state import Pace, Ship, State, Trigger
from vehenv.rulesets.saga.stations import refuse_station, work_station
from vehenv.rulesets.saga.vehicle import refit
from vehenv.rulesets.saga.vocabulary import BONUS_VERBS, GUN_VERBS, MANEUVER_VERBS, Refusal, Verb


@implements(hooks.start_turn, State)
def start_turn(battle: State, ship: Ship) -> None:
    """COM-24, COM-25, SAG-05, SAG-24."""
    recharge_weapons(battle, ship)
    ship.last_pace, ship.pace = ship.pace, Pace.NORMAL
    ship.defensive = ship.helped = ship.stopping = ship.must_step = ship.halted = False
    ship.speed_bonus, ship.dashes, ship.attackers = 0, 0, EMPTY
    if battle.options.reroute_duration == RerouteDuration.ONE_ROUND:
        ship.power_from = ship.power_to = NONE
    for index in range(ship.crew_count):
        member = ship.crew[index]
        member.has_move_action, member.took_role, member.assisted = True, False, False
    for index in range(ship.weapon_count):
        ship.weapons[index].used = False
    refit(battle, ship)
    if ship.last_pace == Pace.MAX_VELOCITY:
        ask_member(battle, Trigger.HURTLING, ship, ship.pilot, ship, True)


@implements(hooks.end_turn, State)
def end_turn(battle: State, ship: Ship) -> None:
    """SAG-04, SAG-29."""
    if ship.inside:
        push_out(battle, ship)
    free_posts(ship)


@rule
def refuse_deed(battle: State, ship: Ship, order: Order, coordinated: bool) -> int:
    """Why an order is illegal for a member who has its role, and the action or bonus action to spend."""
    member, verb = ship.crew[order.by], order.verb
    if verb == Verb.RAM:
        return refuse_ram(battle, ship, order.dir)
    if has(MANEUVER_VERBS, verb):
        return refuse_maneuver(battle, ship, member, verb)
    if has(GUN_VERBS, verb):
        return refuse_gunnery(battle, ship, member, order, coordinated)
    return refuse_station(battle, ship, member, order)


@rule
def do_deed(battle: State, ship: Ship, order: Order) -> None:
    """Carry out an order that has been paid for."""
    member, verb = ship.crew[order.by], order.verb
    use_post(battle, ship, order.by, post_for(member, verb))
    margin = attempt(battle, ship, member, verb)
    if verb == Verb.RAM:
        ram(battle, ship, order.dir)
    elif has(MANEUVER_VERBS, verb):
        maneuver(battle, ship, member, verb, order.dir, margin)
    elif has(GUN_VERBS, verb):
        use_gun(battle, ship, member, verb, battle.ships[order.ship])
    elif margin >= 0:
        work_station(battle, ship, member, order)


@implements(hooks.refuse_order, State)
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    """SAG-01, SAG-02, SAG-05, SAG-29."""
    if order.verb == Verb.AVOID_COLLISION:
        return common.Refusal.NO_PROMPT
    if ship.inside:
        return Refusal.INSIDE
    member, verb = ship.crew[order.by], order.verb
    if verb == Verb.TAKE_ROLE:
        return refuse_take_role(battle, ship, member, order.role)
    if not has(verbs_of(member), verb):
        return Refusal.WRONG_ROLE
    refusal = refuse_bonus_action(member) if has(BONUS_VERBS, verb) else refuse_action(member)
    is_affordable = refusal == LEGAL or (refusal == common.Refusal.ACTION_SPENT and is_paid_for(member, verb))
    return refuse_deed(battle, ship, order, False) if is_affordable else refusal


@implements(hooks.apply_order, State)
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    member = ship.crew[order.by]
    if order.verb == Verb.TAKE_ROLE:
        take_role(battle, ship, member, order.role)
        keep_seat(battle, order)
        return
    if has(BONUS_VERBS, order.verb):
        member.has_bonus_action = False
    else:
        member.has_action = False
    do_deed(battle, ship, order)
    if is_paid_for(member, order.verb):
        keep_seat(battle, order)
