"""Where ships start on an imported map: on their tokens, and otherwise where walls do not shut them in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.encounters.deployment import Square, nearest_free, terrain_of
from vehenv.encounters.maps import BattleMap
from vehenv.encounters.walls import spaces_of, steps_among
from vehenv.engine.state import MAX_SHIPS, Terrain
from vehenv.files.source import as_id


class Claimant(NamedTuple):
    """A ship that a token may stand for."""

    name: str
    shared_names: Sequence[str]
    """Those that its copies have too."""
    at: Square | None
    is_placed: bool
    """Whether its listing has an `at`, which only the first copy takes."""


def _matches(ships: Sequence[Claimant], tokens: Sequence[str]) -> dict[int, int]:
    """Each ship's token. A ship's own name beats a shared one. Foundry numbers copies as `Raider (2)`."""
    own = [as_id(re.sub(r"\((\d+)\)$", r" \1", name)) for name in tokens]
    shared = [re.sub(r"_\d+$", "", name) for name in own]
    found: dict[int, int] = {}
    for names, is_shared in ((list(map(as_id, tokens)), False), (own, False), (own, True), (shared, True)):
        for index, ship in enumerate(ships):
            wanted = set(map(as_id, ship.shared_names if is_shared else [ship.name]))
            free = (token for token, name in enumerate(names) if name in wanted and token not in found.values())
            if index not in found and (token := next(free, None)) is not None:
                found[index] = token
    return found


def token_squares(ships: Sequence[Claimant], ground: BattleMap) -> tuple[dict[int, Square], list[str]]:
    """By ship, for those that have a token and no `at`; and what the GM should be told."""
    width, height = ground.area.extent
    terrain, taken = terrain_of(ground.area)[:height, :width], [ship.at for ship in ships]
    matches, squares, doubts = _matches(ships, [name for name, _ in ground.tokens]), {}, []
    for index, token in sorted(matches.items()):
        name, square = ground.tokens[token]
        if ships[index].is_placed:
            continue
        if square is None:
            doubts.append(f"the token {name} is off the map, so its ship is placed as if it had none")
        elif square in taken or terrain[square[1], square[0]] == Terrain.OBSTACLE:
            square = nearest_free(terrain, taken, square)
        if square:
            squares[index] = square
            taken.append(square)
    spare = [name for token, (name, square) in enumerate(ground.tokens) if square and token not in matches.values()]
    if spare:
        doubts.append(f"no ship has the name of these tokens, so they are left out: {', '.join(counted(spare))}")
    return squares, doubts


def counted(names: Iterable[str], most: int = 20) -> Iterator[str]:
    counts = list(Counter(names).items())
    yield from (name + f" x{count}" * (count > 1) for name, count in counts[:most])
    yield from [f"and {len(counts) - most} more"] * (len(counts) > most)


def within_reach(terrain: NDArray[np.int8], starts: Iterable[Square | None]) -> NDArray[np.int8]:
    """The terrain, with every space filled in but those that hold a ship, or else the largest."""
    y, x = np.nonzero(terrain != Terrain.OBSTACLE)
    spaces = spaces_of(steps_among(set(zip(x.tolist(), y.tolist(), strict=True))))
    roomy, held = [space for space in spaces if len(space) >= MAX_SHIPS], set(starts)
    if not roomy:
        return terrain
    filled = np.full_like(terrain, Terrain.OBSTACLE)
    for space in [each for each in roomy if each & held] or [max(roomy, key=len)]:
        columns, rows = np.array(list(space)).T
        filled[rows, columns] = terrain[rows, columns]
    return filled
