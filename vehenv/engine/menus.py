"""Seats and menus: the narrower door through which agents give orders.

Each verb has its own quota of rows, so that a playbook can list one verb and get just the rows that a whole menu holds.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.grid import apart
from vehenv.engine.movement import refuse_movement
from vehenv.engine.offers import Menu, keep_best, offer, reset_order
from vehenv.engine.orders import is_banned, is_move_seat
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.state import MAX_MAP, Duty, Order, Ship, Stance, State, Status, Winner
from vehenv.engine.vocabulary import LEGAL, Verb

_TARGETS_PER_STANCE: Final = ((Stance.CLOSE.value, 8), (Stance.STANDOFF.value, 4), (Stance.CONTACT.value, 4))
_MOVE_VERBS: Final = 1 << Verb.MOVE | 1 << Verb.ESCAPE


@rule
def point_at_seat(battle: State, menu: Menu, index: int) -> None:
    menu.seat, menu.duty, menu.member = index, battle.seats[index].duty, battle.seats[index].member
    menu.count = 0
    menu.survey.started = False


@rule
def seat_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    """The verbs that the seat might use now, as bits, apart from `pass` and `wait`."""
    if is_move_seat(menu.duty):
        verbs = _MOVE_VERBS if menu.planning or refuse_movement(battle, ship) == LEGAL else 0
    else:
        verbs = hooks.member_verbs(battle, ship, menu)
    return verbs & ~int(battle.options.banned)


@rule
def _offer_stances(battle: State, ship: Ship, menu: Menu) -> None:
    enemies = battle.fleets[1 - ship.side]
    for stance, quota in _TARGETS_PER_STANCE:
        first = menu.count
        for index in range(enemies.first, enemies.end):
            enemy = battle.ships[index]
            if enemy.status == Status.ACTIVE:
                order = offer(menu, Verb.MOVE, float(MAX_MAP if index == enemies.runner else -apart(ship, enemy)))
                order.stance, order.ship = stance, index
        keep_best(menu, first, quota)
    if not battle.open_sky:
        offer(menu, Verb.MOVE).stance = Stance.COVER
    offer(menu, Verb.MOVE).stance = Stance.WITHDRAW


@rule
def offer_verb(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """Add the rows of one of the seat's verbs."""
    if verb == Verb.MOVE:
        _offer_stances(battle, ship, menu)
    elif verb == Verb.ESCAPE:
        offer(menu, Verb.ESCAPE).stance = Stance.ESCAPE
    else:
        hooks.offer_orders(battle, ship, menu, verb)


@rule
def offer_verbs(battle: State, ship: Ship, menu: Menu, enough: int) -> None:
    """Add the rows of each of the seat's verbs, until there are `enough`."""
    verbs = seat_verbs(battle, ship, menu)
    verb = 0
    while verbs and menu.count < enough:
        if verbs & 1:
            offer_verb(battle, ship, menu, verb)
        verbs >>= 1
        verb += 1


@rule
def has_choice(battle: State, ship: Ship, menu: Menu) -> bool:
    """Whether the seat can do anything but pass."""
    menu.count = 0
    offer_verbs(battle, ship, menu, 1)
    return menu.count > 0


@rule
def can_wait(battle: State, menu: Menu) -> bool:
    if menu.seat == NONE or menu.planning or is_move_seat(menu.duty):
        return False
    return not battle.seats[menu.seat].waited and not is_banned(battle, Verb.WAIT)


@rule
def set_idle(order: Order, menu: Menu) -> None:
    """Make `order` the seat's way of doing nothing, which is always the menu's first row."""
    if menu.duty == NONE:
        reset_order(order, Verb.END_TURN, NONE, NONE)
    elif is_move_seat(menu.duty):
        reset_order(order, Verb.MOVE, menu.member, menu.seat)
        order.stance = Stance.HOLD
    else:
        reset_order(order, Verb.PASS, menu.member, menu.seat)


@rule
def find_seat(battle: State, menu: Menu) -> bool:
    """Point the menu at the pending reaction, or the next seat that has a choice. False if there is neither."""
    menu.planning = False
    if battle.winner == Winner.UNDECIDED:
        if battle.prompt_count:
            menu.seat, menu.duty, menu.member = NONE, Duty.REACTION, top_prompt(battle).member
            return True
        for index in range(battle.seat, battle.seat_count):
            point_at_seat(battle, menu, index)
            if has_choice(battle, battle.ships[battle.active], menu):
                return True
    menu.seat = menu.duty = menu.member = NONE
    return False


@rule
def fill_menu(battle: State, menu: Menu) -> None:
    """List every order of the seat that the menu points at."""
    set_idle(menu.rows[0], menu)
    menu.count = 1
    if menu.duty != NONE:
        offer_verbs(battle, decider(battle), menu, len(menu.rows))
        if menu.count > 1 and can_wait(battle, menu):
            offer(menu, Verb.WAIT)
