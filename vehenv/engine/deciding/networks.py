"""Scorer networks, run beside the playbook interpreter. `vehenv.crews.scoring` lays their weights out."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.compiling.vectors import LANES, SLACK, product_maker, rectified_dot
from vehenv.engine.deciding.layout import MAX_SITUATION_FACTS, MenuColumns
from vehenv.engine.deciding.menus import fill_menu
from vehenv.engine.deciding.observations import ROW_WIDTH, observe_menu
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.offers import MAX_VERBS, MENU_ROWS, Menu
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import decider
from vehenv.engine.records import Float32, Int8, Int16, Int64, Record
from vehenv.engine.state import State

MAX_WIDTH: Final = 4096
TIE: Final = 1e-4
"""Of rows whose scores are this close to the highest, the first is chosen. Equal scores differ in their last digits."""
_MAX_VARIANTS: Final = 128
_MAX_COLUMNS: Final = MAX_SITUATION_FACTS + MENU_ROWS * (ROW_WIDTH + MAX_ORDER_FACTS)
_WIDE: Final = 8 * LANES
_MEDIUM: Final = 4 * LANES


class Layer(Record):
    """Where its biases start among an actor's weights. A row for each input follows them."""

    start: Int64
    inputs: Int16
    width: Int16  # padded to whole vectors


class Network(Record):
    start: Int64  # of its weights, among all that a kernel is given
    actor_size: Int64
    actors: Int8  # one for the crew, or one for each role; 0 where there is no network
    role_column: Int16  # the first of those that say which role is deciding
    verbs: Int16  # the inputs of `kind` are one for each verb, and then one for each variant
    situation: Layer
    context: Layer
    kind: Layer
    row: Layer
    head: Layer
    score: Layer  # its one output's weights are a row, as wide as `head`
    columns: MenuColumns


class Workings(Record):
    scores: Annotated[MutableSequence[Float32], MENU_ROWS]
    kind: Annotated[MutableSequence[Float32], MAX_VERBS + _MAX_VARIANTS + SLACK]
    observation: Annotated[MutableSequence[Float32], _MAX_COLUMNS + SLACK]
    sums: Annotated[MutableSequence[Float32], 4 * MAX_WIDTH + SLACK]


new_workings = scratch_maker(Workings)
_wide_product = product_maker(_WIDE)
_medium_product = product_maker(_MEDIUM)
_narrow_product = product_maker(LANES)


@rule
def _apply(
    layer: Layer,
    weights: Sequence[float],
    actor: int,
    inputs: Sequence[float],
    first: int,
    is_rectified: bool,
    base: Sequence[float],
    base_at: int,
    sums: MutableSequence[float],
    to: int,
) -> None:
    """Add a layer's products to `base`, which is its biases or else another layer's sums."""
    done, width, count = 0, layer.width, layer.inputs
    rows = actor + layer.start + width
    while done < width:
        place, start, at = to + done, base_at + done, rows + done
        if width - done >= _WIDE:
            _wide_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += _WIDE
        elif width - done >= _MEDIUM:
            _medium_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += _MEDIUM
        else:
            _narrow_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += LANES


@rule
def _actor_start(network: Network, observation: Sequence[float]) -> int:
    """That of the deciding member's first role, if each has its own."""
    for role in range(network.actors if network.role_column != NONE else 0):
        if observation[network.role_column + role]:
            return network.start + role * network.actor_size
    return network.start


@rule
def score_rows(network: Network, weights: Sequence[float], work: Workings, rows: int) -> None:
    """Fill in the `scores` of the first rows of the `observation`."""
    seen, sums, actor, wide = work.observation, work.sums, _actor_start(network, work.observation), network.row.width
    context, of_kind, hidden, head = 0, wide, 2 * wide, 3 * wide  # places in `sums`
    _apply(network.situation, weights, actor, seen, 0, False, weights, actor + network.situation.start, sums, hidden)
    _apply(network.context, weights, actor, sums, hidden, True, weights, actor + network.context.start, sums, context)
    for index in range(network.kind.inputs):
        work.kind[index] = 0.0
    last, narrow = actor + network.score.start, network.score.width
    at, verb, variant = network.situation.inputs, NONE, NONE
    for row in range(rows):
        if seen[at] != verb or seen[at + 1] != variant:  # rows come verb by verb
            verb, variant = int(seen[at]), int(seen[at + 1])
            work.kind[verb] = work.kind[network.verbs + variant] = 1.0
            _apply(network.kind, weights, actor, work.kind, 0, False, sums, context, sums, of_kind)
            work.kind[verb] = work.kind[network.verbs + variant] = 0.0
        _apply(network.row, weights, actor, seen, at + ROW_WIDTH, False, sums, of_kind, sums, hidden)
        _apply(network.head, weights, actor, sums, hidden, True, weights, actor + network.head.start, sums, head)
        work.scores[row] = weights[last] + rectified_dot(weights, last + narrow, sums, head, narrow)
        at += ROW_WIDTH + network.row.inputs


@rule
def favourite_row(battle: State, menu: Menu, network: Network, weights: Sequence[float]) -> int:
    """The network's choice from an open menu."""
    fill_menu(battle, menu)
    work = new_workings()
    observe_menu(battle, decider(battle), menu, network.columns, work.observation)
    score_rows(network, weights, work, menu.count)
    highest = work.scores[0]
    for row in range(1, menu.count):
        highest = max(highest, work.scores[row])
    for row in range(menu.count):
        if work.scores[row] >= highest - TIE:
            return row
    return 0
