"""Finding a battle's next order without Python: from a joint action's plans, a playbook or a network."""

from __future__ import annotations

from collections.abc import Sequence

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.interpreter import Book, consult
from vehenv.engine.deciding.menus import find_seat, open_menu
from vehenv.engine.deciding.narrowing import heeds, is_bound
from vehenv.engine.deciding.networks import favourite_row
from vehenv.engine.deciding.whole_menus import find_any_seat
from vehenv.engine.offers import Menu
from vehenv.engine.orders import refuse
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import decider
from vehenv.engine.running.episodes import FINISHED, LEARNER, NETWORK, EpisodeSettings, Slot
from vehenv.engine.sets import remove
from vehenv.engine.state import Order, Ship, State, Winner
from vehenv.engine.turns import moment
from vehenv.engine.vocabulary import LEGAL, Verb


@rule
def _next_heeded(battle: State, slot: Slot, menu: Menu) -> Order:
    """COM-54: a plan was made before the turn, so a motive has the last word as each seat comes up."""
    ship, chosen = decider(battle), menu.rows[0]
    hooks.swap_sightings(battle, ship.side)
    has_choice = find_seat(battle, menu)
    plan = battle.seats[max(menu.seat, 0)].plan
    is_heeded = has_choice and plan.verb != NONE and heeds(battle, ship, menu, plan)
    hooks.swap_sightings(battle, ship.side)
    if is_heeded and refuse(battle, plan) == LEGAL:
        slot.skipped, chosen = remove(slot.skipped, menu.seat), plan
    return chosen


@rule
def _next_planned(battle: State, slot: Slot, menu: Menu) -> Order:
    """The next order of a joint action that is still legal, or else `end_turn`."""
    if is_bound(battle, decider(battle)):
        return _next_heeded(battle, slot, menu)
    for index in range(battle.seat, battle.seat_count):
        plan = battle.seats[index].plan
        if plan.verb != NONE and refuse(battle, plan) == LEGAL:
            slot.skipped = remove(slot.skipped, index)
            return plan
    open_menu(battle, menu, NONE, NONE, NONE)
    return menu.rows[0]


@rule
def _finds_ability(battle: State, ship: Ship, aide: Book, is_joint: bool, menu: Menu, order: Order) -> bool:
    """The v0 envs have no `use`, so a lineup's last book spends a learner's abilities. A plan cannot `wait` for one."""
    hooks.swap_sightings(battle, ship.side)
    row = consult(battle, menu, aide)
    hooks.swap_sightings(battle, ship.side)
    is_found = row > 0 and (menu.rows[row].verb == Verb.USE or not is_joint)
    if is_found:
        overwrite(order, menu.rows[row])
    return is_found


@rule
def next_order(
    battle: State,
    slot: Slot,
    books: Sequence[Book],
    weights: Sequence[float],
    settings: EpisodeSettings,
    menu: Menu,
    order: Order,
) -> bool:
    """Find the next order without Python's help, or say whom the battle is waiting for."""
    if battle.winner != Winner.UNDECIDED:
        slot.waiting_for = FINISHED
        return False
    ship = decider(battle)
    is_aided = ship.ability_count > 0 and ship.controller == LEARNER and settings.has_learner and not settings.is_v1
    if is_aided and _finds_ability(battle, ship, books[len(books) - 1], settings.joint, menu, order):
        return True
    if battle.planned and not battle.prompt_count:
        overwrite(order, _next_planned(battle, slot, menu))
        return True
    by_reflex = settings.joint and battle.prompt_count > 0 and ship.controller == LEARNER
    controller = settings.reflex if by_reflex else ship.controller
    if slot.horizon and ship.side == slot.side and moment(battle) >= slot.horizon:
        controller = LEARNER
    hooks.swap_sightings(battle, ship.side)
    if controller < 0:
        row = NONE if find_any_seat(battle, menu, settings.is_v1) else 0
    else:
        book = books[controller]
        row, controller = consult(battle, menu, book), book.then
        if row == NONE and controller == NETWORK:
            row = favourite_row(battle, menu, book.network, weights)
    if row == NONE:
        slot.waiting_for = controller
    else:
        overwrite(order, menu.rows[row])
    hooks.swap_sightings(battle, ship.side)
    return row != NONE
