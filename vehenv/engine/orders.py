"""Whether an order is legal, and carrying it out. People's orders and agents' pass through here alike."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.grid import DX, DY
from vehenv.engine.journal import note
from vehenv.engine.movement import escape, move, refuse_escape, refuse_move, refuse_movement, step
from vehenv.engine.paths import new_survey
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import decider, settle_prompts, top_prompt
from vehenv.engine.stances import aim
from vehenv.engine.state import Duty, Member, Order, Ship, Stance, State, Status, Winner
from vehenv.engine.turns import add_seat, next_turn
from vehenv.engine.victory import judge
from vehenv.engine.vocabulary import LEGAL, Event, Refusal, Verb

new_order = scratch_maker(Order)


@rule
def is_banned(battle: State, verb: int) -> bool:
    """COM-38."""
    return (int(battle.options.banned) >> int(verb)) & 1 == 1


@rule
def is_move_seat(duty: int) -> bool:
    return duty == Duty.FIRST_MOVE or duty == Duty.LAST_MOVE


@rule
def refuse_action(member: Member) -> int:
    """COM-19, COM-22."""
    if member.hp <= 0:
        return Refusal.MEMBER_OUT
    return LEGAL if member.has_action else Refusal.ACTION_SPENT


@rule
def refuse_target(battle: State, ship: Ship, target: int) -> int:
    """COM-28, COM-35."""
    if battle.ships[target].side == ship.side:
        return Refusal.NOT_AN_ENEMY
    return LEGAL if battle.ships[target].status == Status.ACTIVE else Refusal.TARGET_INACTIVE


@rule
def _refuse_travel(battle: State, ship: Ship, order: Order) -> int:
    if order.verb == Verb.STEP:
        return refuse_move(battle, ship, ship.x + DX[order.dir], ship.y + DY[order.dir])
    if order.stance == NONE:
        return refuse_move(battle, ship, order.x, order.y) if order.verb == Verb.MOVE else refuse_escape(battle, ship)
    if order.ship != NONE and refuse_target(battle, ship, order.ship) != LEGAL:
        return refuse_target(battle, ship, order.ship)
    if order.x == NONE or (order.x == ship.x and order.y == ship.y):
        return refuse_movement(battle, ship)
    return refuse_move(battle, ship, order.x, order.y)


@rule
def refuse(battle: State, order: Order) -> int:
    """COM-36: why an order is illegal, or `LEGAL`. Its indices must be in range and its verb's parameters present."""
    if battle.winner != Winner.UNDECIDED:
        return Refusal.BATTLE_OVER
    if order.seat != NONE and (battle.prompt_count or not battle.seat <= order.seat < battle.seat_count):
        return Refusal.WRONG_SEAT
    holds = order.verb == Verb.MOVE and order.stance == Stance.HOLD
    if is_banned(battle, order.verb) and not holds:
        return Refusal.BANNED
    if battle.prompt_count:
        if order.verb != Verb.PASS and order.verb <= Verb.ESCAPE:
            return Refusal.PROMPT_PENDING
        refusal = LEGAL if order.verb == Verb.PASS else hooks.refuse_answer(battle, top_prompt(battle), order)
        return Refusal.NOT_PROMPTED if refusal == LEGAL and order.by != top_prompt(battle).member else refusal
    ship = battle.ships[battle.active]
    if order.verb == Verb.END_TURN or holds:
        return LEGAL
    if order.verb == Verb.PASS:
        return Refusal.NO_PROMPT if order.seat == NONE else LEGAL
    if order.verb == Verb.WAIT:
        if order.seat == NONE or battle.seats[order.seat].waited or is_move_seat(battle.seats[order.seat].duty):
            return Refusal.WRONG_SEAT
        return LEGAL
    if order.verb <= Verb.ESCAPE:
        return _refuse_travel(battle, ship, order)
    return hooks.refuse_order(battle, ship, order)


@rule
def _travel(battle: State, ship: Ship, order: Order) -> None:
    if order.verb == Verb.STEP:
        step(battle, ship, order.dir)
        return
    if order.stance != NONE and order.x == NONE:
        survey = new_survey()
        survey.started = False
        aim(battle, ship, order, survey)
    if order.x != NONE:
        move(battle, ship, order.x, order.y)
    still_free = ship.status == Status.ACTIVE and not battle.prompt_count
    if order.verb == Verb.ESCAPE and still_free and refuse_escape(battle, ship) == LEGAL:
        escape(battle, ship)


@rule
def finish_order(battle: State) -> None:
    """COM-23, COM-28, COM-29: settle what an order set off. A ship that is lost in its own turn ends it."""
    if battle.prompt_count:
        settle_prompts(battle)
    if battle.unjudged and not battle.prompt_count:
        battle.unjudged = False
        judge(battle, False)
        if battle.winner == Winner.UNDECIDED and battle.ships[battle.active].status != Status.ACTIVE:
            next_turn(battle)


@rule
def perform(battle: State, order: Order) -> None:
    """COM-21: carry out a legal order. One with a stance gets its square filled in."""
    ship = decider(battle)
    note(battle, Event.ORDER, ship.index, order.by)
    battle.orders_this_turn += 1
    if order.seat != NONE:
        battle.seat = order.seat + 1
    if battle.prompt_count:
        prompt = top_prompt(battle)
        prompt.member += 1
        if order.verb != Verb.PASS:
            hooks.answer(battle, prompt, order)
    elif order.verb == Verb.PASS:
        return
    elif order.verb == Verb.WAIT:
        add_seat(battle, battle.seats[order.seat].duty, battle.seats[order.seat].member, True)
        return
    elif order.verb == Verb.END_TURN:
        next_turn(battle)
        return
    elif order.verb <= Verb.ESCAPE:
        _travel(battle, ship, order)
    else:
        hooks.apply_order(battle, ship, order)
    finish_order(battle)
