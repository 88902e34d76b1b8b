"""The menus of the v1 envs: every seat and every verb, and moves to more squares."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.menus import fill_menu, find_seat, find_seat_from, list_further_verbs, offer_approaches
from vehenv.engine.deciding.narrowing import heeds, is_bound
from vehenv.engine.facts import aim_ahead
from vehenv.engine.map.grid import NO_LINE, cover_between
from vehenv.engine.map.stances import bound_for
from vehenv.engine.offers import WHOLE_MENU_ROWS, Menu, offer
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import decider
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_MAP, Duty, Order, Ship, Stance, State
from vehenv.engine.vocabulary import Verb

_TARGETS: Final = 3  # of each kind of move: those that a story points at, then the nearest


@rule
def find_any_seat(battle: State, menu: Menu, is_whole: bool) -> bool:
    """`find_seat`. For a whole menu it also stops where all the choices are beyond v0's."""
    if not is_whole:
        return find_seat(battle, menu)
    first = battle.seat
    while find_seat_from(battle, menu, first, True):
        if menu.has_choice or list_further_verbs(battle, menu):
            return True
        first = menu.seat + 1
    return False


@rule
def _offer_move(menu: Menu, stance: int, target: int, squares: int = NONE) -> None:
    order = offer(menu, Verb.MOVE)
    order.stance, order.ship, order.range = stance, target, squares


@rule
def _offer_ranges(ship: Ship, menu: Menu, target: Ship) -> None:
    """Where all own weapons are at normal range, where one is, where one reaches, and where the target's cannot be."""
    last = 0
    for squares in (int(ship.close_range), int(ship.normal_range), int(ship.long_range)):
        if last < squares <= MAX_MAP:
            _offer_move(menu, Stance.KEEP, target.index, squares)
            last = squares
    if target.normal_range < target.long_range:
        _offer_move(menu, Stance.KEEP, target.index, min(MAX_MAP, target.speed + target.normal_range + 1))


@rule
def _offer_further_moves(battle: State, ship: Ship, menu: Menu) -> None:
    first = menu.count
    offer_approaches(battle, ship, menu, Stance.SKIRT, _TARGETS)
    for row in range(first, menu.count):
        target = battle.ships[menu.rows[row].ship]
        _offer_ranges(ship, menu, target)
        if bound_for(battle, target)[0] != NONE:
            _offer_move(menu, Stance.BLOCK, target.index)
        if menu.duty == Duty.FIRST_MOVE and cover_between(battle, ship.x, ship.y, target.x, target.y) == NO_LINE:
            _offer_move(menu, Stance.PEEK, target.index)
    if not battle.open_sky:
        _offer_move(menu, Stance.BREAK_SIGHT, NONE)


@rule
def _is_new_square(menu: Menu, rows: int, order: Order) -> bool:
    for row in range(rows):
        other = menu.rows[row]
        if other.verb == Verb.MOVE and other.x == order.x and other.y == order.y:
            return False
    return True


@rule
def _list_further_moves(battle: State, ship: Ship, menu: Menu) -> None:
    """Each is kept only if no earlier row leads to its square."""
    kept = menu.count
    _offer_further_moves(battle, ship, menu)
    for row in range(kept):
        aim_ahead(battle, ship, menu, menu.rows[row])
    for row in range(kept, menu.count):
        order = menu.rows[row]
        if not is_bound(battle, ship) or heeds(battle, ship, menu, order):
            aim_ahead(battle, ship, menu, order)
            if _is_new_square(menu, kept, order):
                overwrite(menu.rows[kept], order)
                kept += 1
    menu.count = kept


@rule
def fill_whole_menu(battle: State, menu: Menu) -> None:
    """List the rest of a menu that `find_any_seat` has opened. It starts with the rows that v0 has."""
    ship = decider(battle)
    fill_menu(battle, menu)
    list_further_verbs(battle, menu)
    if has(menu.verbs, Verb.MOVE) and hooks.course(battle, ship) == NONE:
        _list_further_moves(battle, ship, menu)
    menu.count = min(menu.count, WHOLE_MENU_ROWS)
