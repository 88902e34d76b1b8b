"""`scorer` and `entity` networks, run beside the playbook interpreter. `vehenv.crews.scoring` lays them out."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.compiling.vectors import SLACK, rectified_dot
from vehenv.engine.deciding.columns import OrderColumn, ShipColumn
from vehenv.engine.deciding.layers import Layer, add_products, clear
from vehenv.engine.deciding.layout import MenuColumns, Tables
from vehenv.engine.deciding.menus import fill_menu
from vehenv.engine.deciding.observations import BEARING_WIDTH, observe_menu
from vehenv.engine.deciding.scenes import observe_scene
from vehenv.engine.deciding.whole_menus import fill_whole_menu
from vehenv.engine.offers import WHOLE_MENU_ROWS, Menu
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import decider
from vehenv.engine.records import Float32, Int8, Int16, Int64, Record
from vehenv.engine.state import MAX_SHIPS, State

MAX_WIDTH: Final = 4096
MAX_COLUMNS: Final = 8192
MAX_KINDS: Final = 256
SHIP_WIDTH: Final = 32
"""An `entity` network makes so many numbers of each ship."""
FLEETS: Final = 3
"""It adds them up for the deciding ship, for its allies, and for the enemies."""
TIE: Final = 1e-4
"""Of rows whose scores are this close to the highest, the first is chosen. Equal scores differ in their last digits."""
_MAX_KIND_COLUMNS: Final = 8


class KindColumn(Record):
    """A row's column that holds an index, such as its verb. The index plus `shift` is an input of the layer `kind`."""

    column: Int16
    shift: Int16


class Network(Record):
    start: Int64  # of its weights, among all that a kernel is given
    actor_size: Int64
    actors: Int8  # one for the crew, or one for each role; 0 where there is no network
    role_column: Int16  # the first of those that say which role is deciding
    sees_ships: bool  # and whole menus. If not, it has no use for `ship`, `fleets`, `target` and `tables`
    first_row: Int16  # among the observation's columns
    row_width: Int16  # the layer `row` reads its last columns
    kind_count: Int8
    situation: Layer
    context: Layer
    kind: Layer
    row: Layer
    head: Layer
    score: Layer  # its one output's weights are a row, as wide as `head`
    ship: Layer
    fleets: Layer
    target: Layer
    columns: MenuColumns
    tables: Tables
    kinds: Annotated[Sequence[KindColumn], _MAX_KIND_COLUMNS]


class Workings(Record):
    masks: Annotated[MutableSequence[Int8], WHOLE_MENU_ROWS + MAX_SHIPS]
    scores: Annotated[MutableSequence[Float32], WHOLE_MENU_ROWS]
    kind: Annotated[MutableSequence[Float32], MAX_KINDS + SLACK]
    fleets: Annotated[MutableSequence[Float32], FLEETS * SHIP_WIDTH + SLACK]
    ships: Annotated[MutableSequence[Float32], MAX_SHIPS * SHIP_WIDTH + SLACK]
    observation: Annotated[MutableSequence[Float32], MAX_COLUMNS + SLACK]
    sums: Annotated[MutableSequence[Float32], 4 * MAX_WIDTH + SLACK]


new_workings = scratch_maker(Workings)


@rule
def _actor_start(network: Network, observation: Sequence[float]) -> int:
    """That of the deciding member's first role, if each has its own."""
    for role in range(network.actors if network.role_column != NONE else 0):
        if observation[network.role_column + role]:
            return network.start + role * network.actor_size
    return network.start


@rule
def _is_present(network: Network, seen: Sequence[float], row: int) -> bool:
    """Whether a row of the ships is in the battle, or will be."""
    at = network.tables.ships.start + row * network.tables.ships.width + BEARING_WIDTH
    return seen[at + ShipColumn.ACTIVE] > 0 or seen[at + ShipColumn.ARRIVES_IN] > 0


@rule
def _read_ships(network: Network, weights: Sequence[float], work: Workings, ships: int) -> None:
    """Fill in `ships` for those that are present, and `fleets`."""
    seen, table, actor = work.observation, network.tables.ships, network.start
    clear(work.fleets, 0, FLEETS * SHIP_WIDTH)
    for row in range(ships):
        if _is_present(network, seen, row):
            at, to = table.start + row * table.width, row * SHIP_WIDTH
            biases = actor + network.ship.start
            add_products(network.ship, weights, actor, seen, at, False, weights, biases, work.ships, to)
            fleet = 0 if row == 0 else 2 if seen[at + BEARING_WIDTH + ShipColumn.IS_ENEMY] > 0 else 1
            for unit in range(SHIP_WIDTH):
                value = work.ships[to + unit]
                work.fleets[fleet * SHIP_WIDTH + unit] += value if value > 0 else 0.0


@rule
def _is_new_kind(network: Network, seen: Sequence[float], at: int) -> bool:
    """Rows come verb by verb, so most are of the same kind as the one before."""
    if at == network.first_row:
        return True
    for index in range(network.kind_count):
        column = at + network.kinds[index].column
        if seen[column] != seen[column - network.row_width]:
            return True
    return False


@rule
def _mark_kind(network: Network, work: Workings, at: int, value: float) -> None:
    for index in range(network.kind_count):
        kind = network.kinds[index]
        work.kind[kind.shift + int(work.observation[at + kind.column])] = value


@rule
def score_rows(network: Network, weights: Sequence[float], work: Workings, rows: int, ships: int) -> None:
    """Fill in the `scores` of the first rows of the `observation`, which describes so many ships."""
    seen, sums, actor, wide = work.observation, work.sums, _actor_start(network, work.observation), network.row.width
    context, of_kind, hidden, head = 0, wide, 2 * wide, 3 * wide  # places in `sums`
    biases = actor + network.situation.start
    add_products(network.situation, weights, actor, seen, 0, False, weights, biases, sums, hidden)
    if network.sees_ships:
        _read_ships(network, weights, work, ships)
        add_products(network.fleets, weights, actor, work.fleets, 0, False, sums, hidden, sums, hidden)
    biases = actor + network.context.start
    add_products(network.context, weights, actor, sums, hidden, True, weights, biases, sums, context)
    clear(work.kind, 0, network.kind.inputs)
    biases, last, narrow = actor + network.head.start, actor + network.score.start, network.score.width
    for row in range(rows):
        at = network.first_row + row * network.row_width
        if _is_new_kind(network, seen, at):
            _mark_kind(network, work, at, 1.0)
            add_products(network.kind, weights, actor, work.kind, 0, False, sums, context, sums, of_kind)
            _mark_kind(network, work, at, 0.0)
        facts = at + network.row_width - network.row.inputs
        add_products(network.row, weights, actor, seen, facts, False, sums, of_kind, sums, hidden)
        target = int(seen[at + OrderColumn.TARGET]) if network.sees_ships else NONE
        if target != NONE and _is_present(network, seen, target):
            first = target * SHIP_WIDTH
            add_products(network.target, weights, actor, work.ships, first, True, sums, hidden, sums, hidden)
        add_products(network.head, weights, actor, sums, hidden, True, weights, biases, sums, head)
        work.scores[row] = weights[last] + rectified_dot(weights, last + narrow, sums, head, narrow)


@rule
def _observe(battle: State, menu: Menu, network: Network, work: Workings) -> None:
    if not network.sees_ships:
        fill_menu(battle, menu)
        observe_menu(battle, decider(battle), menu, network.columns, work.observation)
        return
    fill_whole_menu(battle, menu)
    ships = network.tables.ships
    clear(work.observation, 0, ships.start + battle.ship_count * ships.width)
    for row in range(menu.count):
        at = network.first_row + row * network.row_width
        clear(work.observation, at, network.row_width - network.columns.order_facts)
    observe_scene(battle, decider(battle), menu, network.columns, network.tables, work.observation, work.masks)


@rule
def favourite_row(battle: State, menu: Menu, network: Network, weights: Sequence[float]) -> int:
    """The network's choice from an open menu."""
    work = new_workings()
    _observe(battle, menu, network, work)
    score_rows(network, weights, work, menu.count, battle.ship_count)
    highest = work.scores[0]
    for row in range(1, menu.count):
        highest = max(highest, work.scores[row])
    for row in range(menu.count):
        if work.scores[row] >= highest - TIE:
            return row
    return 0
