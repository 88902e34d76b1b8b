"""What encounter generators share: their settings, and mirrored terrain.

`match` draws its battles through here, so a change to what a seed gives would move every published score.
"""

from __future__ import annotations

from random import Random
from typing import Annotated, Final

from vehenv.engine.state import MAX_SHIPS
from vehenv.files.encounter import TIERS, TierName
from vehenv.files.validation import Spec
from vehenv.files.values import Many, Name, Switch, one_of, whole

# By kind of sky: each terrain's sign, its patches per 1,000 squares, and the size of a patch.
SKIES: Final[dict[str, tuple[tuple[str, int, int], ...]]] = {
    "open": (),
    "clouds": (("~", 10, 14),),
    "rocks": (("#", 14, 6),),
    "storm": (("~", 5, 12), ("!", 9, 5), ("#", 5, 5)),
}
OBJECTIVES: Final = ("destroy", "escape", "survive")


class GeneratorSettings(Spec):
    """Each list is drawn from evenly; repeat an entry to favour it. The defaults are `match`'s."""

    ships: Many[Annotated[int, whole(1, MAX_SHIPS // 2)]] = (1, 2, 3, 4)
    hulls: Many[Name] = ()
    """Stock ship ids; all of them if empty."""
    tiers: Many[TierName] = tuple(TIERS)
    terrain: Many[Annotated[str, one_of(list(SKIES), "terrain")]] = tuple(SKIES)
    objectives: Many[Annotated[str, one_of(OBJECTIVES, "objective")]] = OBJECTIVES
    mirrored: Switch = True


def mirrored_rows(random: Random, sky: str, width: int, height: int, clear: list[tuple[int, int]]) -> list[str]:
    """A map that is the same from east and west. The middle row, and the squares in `clear`, stay open."""
    squares = [["."] * width for _ in range(height)]
    for sign, density, size in SKIES[sky]:
        for _ in range(width * height * density // 2000):
            x, y = random.randrange(width // 2), random.randrange(height)
            for _ in range(size):
                if sign != "#" or y != height // 2:
                    squares[y][x] = squares[y][width - 1 - x] = sign
                x = min(max(x + random.randint(-1, 1), 0), width - 1)
                y = min(max(y + random.randint(-1, 1), 0), height - 1)
    for x, y in clear:
        for row in range(min(y, height // 2), max(y, height // 2) + 1):  # a way out, however the rocks fell
            squares[row][x] = squares[row][width - 1 - x] = "."
    return ["".join(row) for row in squares]
