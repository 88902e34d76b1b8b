"""From walls, which are lines between squares, to obstacles, which are whole squares.

A wall parts two neighbouring squares if it crosses the line between their middles. One of the two must then become an
obstacle. It is the one that is missed less, and never one that a way between other squares depends on.
"""

from __future__ import annotations

import math
from bisect import bisect
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import product
from typing import Final, NamedTuple

from vehenv.encounters.deployment import Square
from vehenv.files.vtt.plans import Line, Point

Pair = tuple[Square, Square]
"""Neighbours, the lesser first."""
Middles = tuple[list[float], list[float]]
"""Of the columns, and of the rows."""

_NUDGES: Final = (0.000013, 0.000031)  # so that no wall runs exactly through a square's middle
_ON_THE_EDGE: Final = 0.15  # squares
_PILLAR: Final = 4  # squares
_DETOUR: Final = 120
"""How many squares are searched for a way around one. A way that is longer than that is no substitute."""


class _Need(IntEnum):
    """Of a space that walls enclose."""

    SOLID = 0
    SEALED = 1
    IN_USE = 2


class Obstacles(NamedTuple):
    squares: frozenset[Square]
    gaps: tuple[Square, ...]
    """Where a wall is left out, since it has no room on either side."""


def _pair(one: Square, other: Square) -> Pair:
    return min(one, other), max(one, other)


def _middles(length: float, nudge: float) -> list[float]:
    """The last square of a coarsened map may lie only partly on the source, where the walls end."""
    return [(first + min(first + 1, length)) / 2 + nudge for first in range(math.ceil(length))]


def _crossings(line: Line, middles: Middles) -> Iterator[tuple[Pair, float]]:
    """The pairs in a row or a column that a line parts, each with how far it passes from the first one's middle."""
    for along, across in ((0, 1), (1, 0)):
        (start, low), (end, high) = ((each[along], each[across]) for each in line)
        for lane in range(*(bisect(middles[across], each) for each in sorted((low, high)))):
            at = start + (end - start) * (middles[across][lane] - low) / (high - low)
            if 0 <= (first := bisect(middles[along], at) - 1) < len(middles[along]) - 1:
                pair = ((lane, first), (lane, first + 1)) if along else ((first, lane), (first + 1, lane))
                yield pair, at - middles[along][first]


def _doorway(door: Line, middles: Middles) -> list[Pair]:
    """A door that is narrower than a square may pass between two rows, and then takes the nearer."""
    (x, y), (end_x, end_y) = door
    pairs, length = [pair for pair, _ in _crossings(door, middles)], max(abs(end_x - x), abs(end_y - y))
    if pairs or not length:
        return pairs
    x, y, reach_x, reach_y = (x + end_x) / 2, (y + end_y) / 2, (end_x - x) / length / 2, (end_y - y) / length / 2
    return [pair for pair, _ in _crossings(((x - reach_x, y - reach_y), (x + reach_x, y + reach_y)), middles)][:1]


def _diagonals_parted(parted: Collection[Pair], size: Square) -> Iterator[Pair]:
    """A diagonal step may pass between two obstacles (COM-12), so those across a wall must be stopped too."""
    for x, y in product(range(size[0] - 1), range(size[1] - 1)):
        falling, rising = ((x, y), (x + 1, y + 1)), ((x, y + 1), (x + 1, y))
        for ends, corners in ((falling, rising), (rising, falling)):
            if all(any(_pair(end, corner) in parted for end in ends) for corner in corners):
                yield ends


def steps_among(squares: Collection[Square], parted: Collection[Pair] = ()) -> dict[Square, set[Square]]:
    """Each square's neighbours."""
    return {
        (x, y): {
            other
            for other in product((x - 1, x, x + 1), (y - 1, y, y + 1))
            if other in squares and other != (x, y) and _pair((x, y), other) not in parted
        }
        for x, y in squares
    }


def _spreading(start: Square, steps: Mapping[Square, set[Square]], without: Square | None = None) -> Iterator[Square]:
    """The squares that can be reached, nearest first."""
    seen, queue = {start, without}, deque([start])
    while queue:
        yield (square := queue.popleft())
        queue += sorted(steps[square] - seen)
        seen |= steps[square]


def spaces_of(steps: Mapping[Square, set[Square]]) -> list[set[Square]]:
    """The sets of squares that can be reached from each other."""
    spaces, seen = [], set[Square]()
    for square in sorted(steps):
        if square not in seen:
            spaces.append(set(_spreading(square, steps)))
            seen |= spaces[-1]
    return spaces


def _has_way_around(square: Square, steps: Mapping[Square, set[Square]]) -> bool:
    """The last square of a space has none."""
    waiting = set(steps[square])
    for _, reached in zip(range(_DETOUR), _spreading(min(waiting), steps, square) if waiting else (), strict=False):
        waiting.discard(reached)
        if not waiting:
            return True
    return False


def _spans(steps: Mapping[Square, set[Square]], size: Square, axis: int) -> dict[Square, int]:
    """How far it is from wall to wall through each square, across or down. The map's edge is no wall."""
    lanes = {square: {each for each in near if each[1 - axis] == square[1 - axis]} for square, near in steps.items()}
    spans: dict[Square, int] = {}
    for run in spaces_of(lanes):
        is_open = any(square[axis] in (0, size[axis] - 1) for square in run)
        spans |= dict.fromkeys(run, len(run) + max(size) * is_open)
    return spans


def _needs(steps: Mapping[Square, set[Square]], kept: set[Square]) -> dict[Square, _Need]:
    spaces, needs = spaces_of(steps), dict[Square, _Need]()
    largest = max(map(len, spaces))
    for space in spaces:
        is_pillar = len(space) <= _PILLAR and len(space) < largest
        needs |= dict.fromkeys(space, _Need.IN_USE if space & kept else _Need.SOLID if is_pillar else _Need.SEALED)
    return needs


def obstacles_of(walls: Iterable[Line], doors: Iterable[Line], occupied: Iterable[Square], extent: Point) -> Obstacles:
    """`occupied` squares stay open, as do those on both sides of a door."""
    middles = _middles(extent[0], _NUDGES[0]), _middles(extent[1], _NUDGES[1])
    size = len(middles[0]), len(middles[1])
    doorways = {pair for door in doors for pair in _doorway(door, middles)}
    shares = {pair: share for wall in walls for pair, share in _crossings(wall, middles) if pair not in doorways}
    parted = [*sorted(shares), *_diagonals_parted(shares, size)]
    steps = steps_among(set(product(range(size[0]), range(size[1]))), set(parted))
    kept = {*occupied, *(square for pair in doorways for square in pair)}
    needs, across, down = _needs(steps, kept), _spans(steps, size, 0), _spans(steps, size, 1)
    crossed = {pair[share > 0.5] for pair, share in shares.items() if abs(share - 0.5) > _ON_THE_EDGE}
    blocked, gaps = {square for square, need in needs.items() if need == _Need.SOLID}, []
    for pair in parted:
        if not blocked.isdisjoint(pair):
            continue
        free = [square for square in reversed(pair) if square not in kept]
        free.sort(key=lambda square: (needs[square], square not in crossed, -min(across[square], down[square])))
        greater = max(needs[square] for square in pair)
        if chosen := next((each for each in free if needs[each] < greater or _has_way_around(each, steps)), None):
            blocked.add(chosen)
            for neighbour in steps.pop(chosen):
                steps[neighbour].remove(chosen)
        else:
            gaps.append(pair)
    return Obstacles(frozenset(blocked), tuple(dict.fromkeys(pair[0] for pair in gaps if blocked.isdisjoint(pair))))
