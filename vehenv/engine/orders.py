"""Whether an order is legal, and carrying it out. People's orders and agents' pass through here alike."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.abilities.using import refuse_use, take_spare_action, use
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.map.grid import DX, DY
from vehenv.engine.map.movement import can_go_on, escape, move, refuse_escape, refuse_move, refuse_movement
from vehenv.engine.map.paths import new_survey
from vehenv.engine.map.stances import aim
from vehenv.engine.motives import surrender
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.sets import has
from vehenv.engine.state import Duty, Member, Order, Ship, Stance, State, Status, Winner
from vehenv.engine.turns import add_seat, proceed
from vehenv.engine.vocabulary import COMMON_VERBS, LEGAL, TRAVEL_VERBS, Event, Refusal, Verb

new_order = scratch_maker(Order)


@rule
def is_banned(battle: State, verb: int) -> bool:
    """COM-38."""
    return has(battle.options.banned, verb)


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
def refuse_bonus_action(member: Member) -> int:
    """COM-19, COM-22."""
    if member.hp <= 0:
        return Refusal.MEMBER_OUT
    return LEGAL if member.has_bonus_action else Refusal.BONUS_ACTION_SPENT


@rule
def has_role(member: Member, role: int) -> bool:
    return has(member.roles, role)


@rule
def refuse_crewmate(ship: Ship, order: Order) -> int:
    """COM-35."""
    return Refusal.NOT_A_CREWMATE if order.crew == order.by or ship.crew[order.crew].hp <= 0 else LEGAL


@rule
def keep_seat(battle: State, order: Order) -> None:
    """Let an order's seat come up again, as it should after a free order."""
    if order.seat != NONE:
        battle.seat = order.seat


@rule
def refuse_target(battle: State, ship: Ship, target: int) -> int:
    """COM-28, COM-33, COM-35."""
    if battle.ships[target].side == ship.side:
        return Refusal.NOT_AN_ENEMY
    if battle.ships[target].status != Status.ACTIVE:
        return Refusal.TARGET_INACTIVE
    return Refusal.TARGET_HIDDEN if hooks.is_hidden(battle, battle.ships[target]) else LEGAL


@rule
def _refuse_travel(battle: State, ship: Ship, order: Order) -> int:
    x, y = order.x, order.y
    if order.verb == Verb.STEP:
        x, y = ship.x + DX[order.dir], ship.y + DY[order.dir]
    elif order.stance == NONE:
        if order.verb == Verb.ESCAPE and x == NONE:
            return refuse_escape(battle, ship)
    else:
        refusal = LEGAL if order.ship == NONE else refuse_target(battle, ship, order.ship)
        was_seen = refusal == Refusal.TARGET_HIDDEN and not battle.ships[order.ship].unseen
        if refusal != LEGAL and not was_seen:  # a stance makes for where it was last seen
            return refusal
        if order.stance == Stance.REACH and not has(battle.fleets[ship.side].seekers, ship):
            return Refusal.NOWHERE_TO_REACH
        if x == NONE or (x == ship.x and y == ship.y):
            return refuse_movement(battle, ship)
    return refuse_move(battle, ship, x, y, order.verb == Verb.STEP)


@rule
def _refuse_reaction(battle: State, order: Order) -> int:
    prompt = top_prompt(battle)
    if order.verb != Verb.PASS and has(COMMON_VERBS, order.verb):
        return Refusal.PROMPT_PENDING
    if order.by != prompt.member:
        return Refusal.PROMPT_PENDING if order.by == NONE else Refusal.NOT_PROMPTED
    if order.verb == Verb.PASS:
        return Refusal.MUST_CHOOSE if prompt.compulsory else LEGAL
    return hooks.refuse_answer(battle, prompt, order)


@rule
def refuse(battle: State, order: Order) -> int:
    """COM-36: why an order is illegal, or `LEGAL`. Its indices must be in range and its verb's parameters present."""
    if battle.winner != Winner.UNDECIDED:
        return Refusal.BATTLE_OVER
    if order.seat != NONE and (battle.prompt_count or not battle.seat <= order.seat < battle.seat_count):
        return Refusal.WRONG_SEAT
    ship = battle.ships[battle.active]
    stays = order.x == NONE or (order.x == ship.x and order.y == ship.y)
    holds = order.verb == Verb.MOVE and order.stance == Stance.HOLD and stays
    if is_banned(battle, order.verb) and not holds:
        return Refusal.BANNED
    if battle.prompt_count:
        return _refuse_reaction(battle, order)
    if order.verb == Verb.END_TURN:
        return hooks.refuse_end_turn(battle, ship)
    if holds:
        return LEGAL
    if order.verb == Verb.PASS:
        return Refusal.NO_PROMPT if order.seat == NONE else LEGAL
    if order.verb == Verb.WAIT:
        if order.seat == NONE or battle.seats[order.seat].waited or is_move_seat(battle.seats[order.seat].duty):
            return Refusal.WRONG_SEAT
        return LEGAL
    if order.verb == Verb.SURRENDER:
        return LEGAL if ship.status == Status.ACTIVE else Refusal.OUT_OF_THE_BATTLE
    if has(TRAVEL_VERBS, order.verb):
        return _refuse_travel(battle, ship, order)
    if order.verb == Verb.USE:
        return refuse_use(battle, ship, order)
    return Refusal.NO_CREW if ship.creature else hooks.refuse_order(battle, ship, order)


@rule
def _travel(battle: State, ship: Ship, order: Order) -> None:
    x, y, moved = order.x, order.y, ship.moved
    if order.verb == Verb.STEP:
        x, y = ship.x + DX[order.dir], ship.y + DY[order.dir]
    elif order.stance != NONE and x == NONE:
        survey = new_survey()
        survey.started = False
        hooks.swap_sightings(battle, ship.side)
        aim(battle, ship, order, survey)
        hooks.swap_sightings(battle, ship.side)
        x, y = order.x, order.y
    if x != NONE:
        move(battle, ship, x, y)
    if order.verb == Verb.ESCAPE and can_go_on(battle, ship) and refuse_escape(battle, ship) == LEGAL:
        escape(battle, ship)
    elif battle.prompt_count and ship.moved > moved and (ship.x != x or ship.y != y):
        keep_seat(battle, order)  # a reaction cut the move short


@rule
def _act(battle: State, ship: Ship, order: Order) -> None:
    """A member's order in the ship's own turn."""
    if order.verb == Verb.USE:
        use(battle, ship, order)
    else:
        hooks.apply_order(battle, ship, order)
    if take_spare_action(ship.crew[order.by]) or order.verb == Verb.USE:
        keep_seat(battle, order)


@rule
def perform(battle: State, order: Order) -> None:
    """COM-21: carry out a legal order. One with a stance gets its square filled in."""
    ship = decider(battle)
    note(battle, Event.ORDER, ship.index, order.by, 0, battle.prompt_count)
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
        hooks.end_turn(battle, ship)
        battle.turn_over = True
    elif order.verb == Verb.SURRENDER:
        surrender(battle, ship)
    elif has(TRAVEL_VERBS, order.verb):
        _travel(battle, ship, order)
    else:
        _act(battle, ship, order)
    proceed(battle)
