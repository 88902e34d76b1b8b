"""The map, and where ships start on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv.engine.state import MAX_MAP, Border, Side, Terrain
from vehenv.errors import Problem
from vehenv.files.encounter import TERRAIN_SIGNS, MapSpec
from vehenv.files.source import Place

Square = tuple[int, int]

_FROM_CENTRE: Final = 5
_SIGN_CODES: Final = bytes.maketrans("".join(TERRAIN_SIGNS).encode(), bytes(TERRAIN_SIGNS.values()))


@dataclass(frozen=True)
class Berth:
    """A ship to be placed: `at` its square, or else with the ship that it `joins`, `near` a square, or by its side."""

    side: Side
    at: Square | None
    near: Square | None
    joins: int | None
    place: Place
    waits: bool = False
    """COM-50: it takes up no room until it arrives."""


def terrain_of(spec: MapSpec) -> NDArray[np.int8]:
    """The map as `State.terrain` holds it, by row."""
    width, height = spec.extent
    terrain = np.zeros((MAX_MAP, MAX_MAP), np.int8)
    if spec.rows:
        codes = "".join(spec.rows).encode().translate(_SIGN_CODES)
        terrain[:height, :width] = np.frombuffer(codes, np.int8).reshape(height, width)
    return terrain


def nearest_free(terrain: NDArray[np.int8], taken: Sequence[Square | None], anchor: Square) -> Square | None:
    free = np.isin(terrain, (Terrain.OPEN, Terrain.CLOUD))
    for square in filter(None, taken):
        free[square[1], square[0]] = False
    y, x = np.nonzero(free)
    if not len(x):
        return None
    across = np.abs(x - anchor[0])
    best = np.lexsort((x, y, across, np.maximum(across, np.abs(y - anchor[1]))))[0]
    return int(x[best]), int(y[best])


def misplaced(starts: Sequence[tuple[Square | None, Place]], area: MapSpec) -> Iterator[Problem]:
    """What is wrong with the squares that were typed for ships, whoever else is there."""
    width, height = area.extent
    for (x, y), place in ((at, place.at("at")) for at, place in starts if at):
        if x >= width or y >= height:
            yield place.problem(f"off the map, which runs from [0, 0] to [{width - 1}, {height - 1}]")
        elif area.rows and TERRAIN_SIGNS[area.rows[y][x]] == Terrain.OBSTACLE:
            yield place.problem("that square is an obstacle (COM-11)")


def deploy(berths: Sequence[Berth], terrain: NDArray[np.int8], can_share: Callable[[int, int], bool]) -> list[Square]:
    """COM-39, for berths that are not `misplaced`. `terrain` is cut to the map; `can_share` takes two indices."""
    height, width = terrain.shape
    squares = [None if berth.waits else berth.at for berth in berths]

    def has_room(index: int, square: Square | None) -> bool:
        return all(can_share(index, other) for other, at in enumerate(squares) if at == square and other != index)

    for index, berth in enumerate(berths):
        if squares[index] is not None and berth.at in squares[:index] and not has_room(index, berth.at):
            raise berth.place.at("at").error("another ship is already in that square (COM-11)")
    for index, berth in sorted(enumerate(berths), key=lambda each: each[1].waits):
        leaders = None if berth.joins is None else squares[berth.joins]
        if berth.waits and berth.near:
            squares[index] = berth.near
        elif berth.at is None and leaders and has_room(index, leaders):
            squares[index] = leaders
        elif berth.at is None:
            offset = -_FROM_CENTRE if berth.side == Side.PLAYERS else _FROM_CENTRE
            default = (min(max(width // 2 + offset, 0), width - 1), height // 2)
            allies = (other.at for other in berths if other.side == berth.side and not other.waits)
            squares[index] = nearest_free(
                terrain, squares, berth.near or leaders or next(filter(None, allies), default)
            )
            if squares[index] is None:
                raise berth.place.error("there is no room on the map for this ship (COM-39)")
    return list(filter(None, squares))


def middle_of(edge: int, width: int, height: int) -> Square:
    x = 0 if edge == Border.WEST else width - 1 if edge == Border.EAST else width // 2
    return x, 0 if edge == Border.NORTH else height - 1 if edge == Border.SOUTH else height // 2


def default_home(side: Side, players_x: int, enemies_x: int) -> Border:
    """COM-14."""
    return Border.WEST if (players_x <= enemies_x) == (side == Side.PLAYERS) else Border.EAST
