"""The functions that Python calls. Each ruleset gets its own compiled copy of each, in `kernels.py`.

A single record arrives as an array of one. `which` lists the battles of a batch to work on.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Any, Final

import numpy as np

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import inlined, rule
from vehenv.engine.deciding.interpreter import Book, consult
from vehenv.engine.deciding.layout import Layout, Mode
from vehenv.engine.deciding.menus import find_seat, list_verb, open_menu
from vehenv.engine.deciding.networks import Network, new_workings, score_rows
from vehenv.engine.deciding.observations import Floats
from vehenv.engine.deciding.whole_menus import find_any_seat
from vehenv.engine.facts import Detail, describe
from vehenv.engine.harm import heal_hull
from vehenv.engine.offers import Menu, new_menu
from vehenv.engine.openings import forget_arrivals
from vehenv.engine.orders import is_banned, new_order, perform, refuse
from vehenv.engine.primitives import CACHE_LINE, overwrite, prefetch
from vehenv.engine.prompts import decider
from vehenv.engine.running.actions import take_action
from vehenv.engine.running.bounds import Bounds, is_within_bounds
from vehenv.engine.running.controlling import next_order
from vehenv.engine.running.episodes import (
    FINISHED,
    LEARNER,
    EpisodeSettings,
    Slot,
    add_reward,
    copy_battle,
    start_episode,
)
from vehenv.engine.running.ledger import after_order, before_order, ledger_at
from vehenv.engine.running.observing import viewer, write_observation
from vehenv.engine.running.sharing import next_block
from vehenv.engine.sets import EMPTY
from vehenv.engine.situation import any_situation_fact
from vehenv.engine.state import MAX_SHIPS, Duty, Order, Ship, State, Status, Winner
from vehenv.engine.turns import moment, proceed
from vehenv.engine.vocabulary import Verb

# Plain arrays, with their dtype and number of dimensions.
Indices = Annotated[MutableSequence[int], np.int64, 1]
Weights = Annotated[Sequence[float], np.float32, 1]
IntTable = Annotated[Any, np.int64, 2]
FloatTable = Annotated[Any, np.float32, 2]
MaskTable = Annotated[Any, np.int8, 2]

EVERYONE: Final = 2
"""In place of a side: the GM, who knows all."""

# Records keep their scalars and short arrays first, so most steps read only the start of each.
_HOT_BATTLE_BYTES: Final = 9 * CACHE_LINE
_HOT_SEAT_BYTES: Final = 3 * CACHE_LINE
_HOT_SLOT_BYTES: Final = 6 * CACHE_LINE
_HOT_SHIP_BYTES: Final = 18 * CACHE_LINE


def begin(battles: Sequence[State]) -> None:
    """Roll initiative and start the first turn."""
    proceed(battles[0])


def play(battles: Sequence[State], orders: Sequence[Order]) -> None:
    """Carry out one legal order."""
    perform(battles[0], orders[0])


def improvise(battles: Sequence[State], ship: int, damage: int, healing: int) -> None:
    """Change a ship's hull by the GM's ruling."""
    battle = battles[0]
    if damage:
        hooks.damage_hull(battle, battle.ships[ship], damage)
    if healing and battle.ships[ship].status == Status.ACTIVE:
        heal_hull(battle, battle.ships[ship], healing)
    proceed(battle)


@rule
def _fetch_battle(battle: State, slot: Slot) -> None:
    """A batch outgrows the cache, so the processor is asked for the next battle while it plays this one."""
    prefetch(battle, _HOT_BATTLE_BYTES)
    prefetch(battle.seats[0], _HOT_SEAT_BYTES)
    prefetch(slot, _HOT_SLOT_BYTES)


@rule
def _fetch_ship(ship: Ship) -> None:
    """It can wait for only a dozen lines at once, so the ships are asked for at other moments."""
    prefetch(ship, _HOT_SHIP_BYTES)


@rule
def _submit(
    battle: State,
    slot: Slot,
    pool: Sequence[State],
    settings: EpisodeSettings,
    layout: Layout,
    action: Indices,
    mask: Indices,
    tally: IntTable,
) -> None:
    slot.illegal, slot.skipped, slot.reward = False, EMPTY, 0.0
    if slot.restart or slot.terminated or slot.truncated:
        start_episode(battle, slot, pool, settings)
    elif battle.winner == Winner.UNDECIDED:
        take_action(battle, slot, layout, action, mask, tally)


def submit(
    battles: Sequence[State],
    slots: Sequence[Slot],
    which: Indices,
    all_settings: Sequence[EpisodeSettings],
    layouts: Sequence[Layout],
    pool: Sequence[State],
    actions: IntTable,
    masks: MaskTable,
    tally: IntTable,
) -> None:
    """Turn the learner's actions, under the masks that it was shown, into orders; or start a new episode."""
    for index in which:
        _submit(battles[index], slots[index], pool, all_settings[0], layouts[0], actions[index], masks[index], tally)


@rule
@inlined
def _play_on(
    battle: State, slot: Slot, books: Sequence[Book], weights: Weights, settings: EpisodeSettings, menu: Menu
) -> None:
    if battle.round_number == 0:
        proceed(battle)
    order, given = new_order(), slot.order.verb != NONE and battle.winner == Winner.UNDECIDED
    overwrite(order, slot.order)
    slot.order.verb = NONE
    while given or next_order(battle, slot, books, weights, settings, menu, order):
        given = False
        if slot.ledger:
            before_order(battle, decider(battle), ledger_at(slot.ledger))
        perform(battle, order)
        if slot.ledger:
            after_order(battle, order, ledger_at(slot.ledger))


@rule
@inlined
def _show_learner(
    battle: State, slot: Slot, settings: EpisodeSettings, menu: Menu, layout: Layout, out: Floats, mask: Indices
) -> None:
    if slot.waiting_for == FINISHED:
        find_seat(battle, menu)
    add_reward(battle, slot, settings)
    hooks.swap_sightings(battle, slot.side)
    write_observation(battle, slot, menu, layout, out, mask)
    hooks.swap_sightings(battle, slot.side)


def advance(
    battles: Sequence[State],
    slots: Sequence[Slot],
    which: Indices,
    books: Sequence[Book],
    weights: Weights,
    all_settings: Sequence[EpisodeSettings],
    layouts: Sequence[Layout],
    observations: FloatTable,
    masks: MaskTable,
    pool: Sequence[State],
    actions: IntTable,
    shown: MaskTable,
    tally: IntTable,
    counters: Indices,
    thread: int,
) -> None:
    """Carry out each slot's order, and play on until the battle ends or a controller in Python must decide.

    If there are `actions`, it first does what `submit` does, which saves fetching each battle twice. Each battle that
    stops for a learner gets its reward, and its observation and mask in the battle's own row. Threads that share
    `counters` share the work.
    """
    menu, settings = new_menu(), all_settings[0]
    place = end = 0
    while True:
        if place == end:
            place, end = next_block(counters, thread, len(which), end)
        if place == end:
            return
        index, coming = which[place], battles[which[min(place + 1, len(which) - 1)]]
        _fetch_battle(coming, slots[which[min(place + 1, len(which) - 1)]])
        battle, slot, place = battles[index], slots[index], place + 1
        if len(actions):
            _submit(battle, slot, pool, settings, layouts[0], actions[index], shown[index], tally)
        _fetch_ship(coming.ships[0])
        _play_on(battle, slot, books, weights, settings, menu)
        _fetch_ship(coming.ships[1])
        if settings.has_learner and (slot.waiting_for == LEARNER or slot.waiting_for == FINISHED):
            _show_learner(battle, slot, settings, menu, layouts[0], observations[index], masks[index])


def score(
    networks: Sequence[Network], weights: Weights, observations: FloatTable, rows: Indices, scores: FloatTable
) -> None:
    """Write a network's scores for so many rows of each of its observations."""
    network, work = networks[0], new_workings()
    for place in range(len(rows)):
        seen = observations[place]
        for column in range(network.first_row + rows[place] * network.row_width):
            work.observation[column] = seen[column]
        score_rows(network, weights, work, rows[place], network.tables.ships.rows)
        for row in range(rows[place]):
            scores[place, row] = work.scores[row]


def observe(
    battles: Sequence[State],
    slots: Sequence[Slot],
    which: Indices,
    layouts: Sequence[Layout],
    observations: FloatTable,
    masks: MaskTable,
) -> None:
    """Write an observation and a mask for each battle in `which`, in that order, and keep its menu in its slot."""
    menu = new_menu()
    for place in range(len(which)):
        battle, slot = battles[which[place]], slots[which[place]]
        side = viewer(battle, slot).side
        hooks.swap_sightings(battle, side)
        find_any_seat(battle, menu, layouts[0].mode == Mode.ENTITY)
        write_observation(battle, slot, menu, layouts[0], observations[place], masks[place])
        hooks.swap_sightings(battle, side)


def list_uses(battles: Sequence[State], slots: Sequence[Slot]) -> None:
    """Put the `use` rows of one battle in its slot."""
    battle, slot, menu = battles[0], slots[0], new_menu()
    ship, slot.row_count, menu.planning = decider(battle), 0, False
    if battle.prompt_count or ship.yielding or is_banned(battle, Verb.USE):
        return
    hooks.swap_sightings(battle, ship.side)
    open_menu(battle, menu, NONE, Duty.ABILITIES, NONE)
    list_verb(battle, ship, menu, Verb.USE)
    hooks.swap_sightings(battle, ship.side)
    for row in range(1, menu.count):
        overwrite(slot.rows[row - 1], menu.rows[row])
    slot.row_count = menu.count - 1


def explain(battles: Sequence[State], orders: Sequence[Order], facts: FloatTable, situations: FloatTable) -> None:
    """Write the unscaled facts of legal orders in one battle, and of its situation."""
    battle, menu = battles[0], new_menu()
    hooks.swap_sightings(battle, decider(battle).side)
    find_seat(battle, menu)
    for index in range(len(orders)):
        describe(battle, decider(battle), menu, orders[index], facts[index], Detail.NOTHING, Detail.EVERYTHING)
    for fact in range(situations.shape[1]):
        situations[0, fact] = any_situation_fact(battle, decider(battle), menu, fact)
    hooks.swap_sightings(battle, decider(battle).side)


def advise(battles: Sequence[State], which: Indices, books: Sequence[Book], orders: Sequence[Order]) -> None:
    """Write one playbook's choice for each battle in `which`, without carrying it out.

    Where the playbook hands over, the verb is `NONE`.
    """
    menu = new_menu()
    for place in range(len(which)):
        battle = battles[which[place]]
        hooks.swap_sightings(battle, decider(battle).side)
        row = consult(battle, menu, books[0])
        overwrite(orders[place], menu.rows[max(row, 0)])
        orders[place].verb = NONE if row == NONE else orders[place].verb
        hooks.swap_sightings(battle, decider(battle).side)


def branch(
    battles: Sequence[State],
    slots: Sequence[Slot],
    sources: Sequence[State],
    origins: Indices,
    orders: Sequence[Order],
    seeds: Indices,
    controllers: IntTable,
    rounds: int,
    knower: int,
) -> None:
    """Copy each of `origins`, on new dice and with an order to give.

    One under way is as the side `knower` knows it: the deciding one if that is `NONE`, and whole if it is `EVERYONE`.

    `controllers` has a row for each copy and a column for each ship. With `rounds`, `advance` stops so many rounds on.
    """
    for place in range(len(origins)):
        battle, slot, source = battles[place], slots[place], sources[origins[place]]
        copy_battle(battle, source)
        overwrite(slot.order, orders[place])
        battle.seed, battle.planned, slot.side = seeds[place], False, decider(battle).side
        slot.horizon = moment(battle) + rounds * MAX_SHIPS if rounds else 0
        if battle.round_number > 0 and knower != EVERYONE:
            hooks.assume_sightings(battle, slot.side if knower == NONE else knower)
            forget_arrivals(battle, slot.side if knower == NONE else knower)
        for index in range(battle.ship_count):
            battle.ships[index].controller = controllers[place, index]


def check_bounds(
    battles: Sequence[State],
    which: Indices,
    orders: Sequence[Order],
    fields: MaskTable,
    bounds: Sequence[Bounds],
    safe: Indices,
) -> None:
    """Say which orders may be given to `check_orders`. `fields` holds the same orders as rows of numbers."""
    for place in range(len(which)):
        battle, order = battles[which[place]], orders[place]
        is_verb = 0 <= order.verb < len(bounds)
        safe[place] = is_verb and is_within_bounds(battle, order, fields[place], bounds[order.verb])


def check_orders(battles: Sequence[State], which: Indices, orders: Sequence[Order], refusals: Indices) -> None:
    """Say why each order is illegal, in the battle at the same place in `which`."""
    for place in range(len(which)):
        refusals[place] = refuse(battles[which[place]], orders[place])


JOURNALLED_DRIVERS = (begin, play, improvise)
SINGLE_DRIVERS = (*JOURNALLED_DRIVERS, list_uses, explain)
"""Those that work on one battle."""
DRIVERS = (*SINGLE_DRIVERS, advance, submit, score, observe, advise, branch, check_bounds, check_orders)
