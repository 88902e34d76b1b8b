"""A row for each battle of a match, for a researcher's own analysis."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv.simulation import Side

BATTLE_COLUMNS: Final = ("agent", "opponent", "set", "encounter", "pair", "seed", "side", "score", "rounds")


def battle_rows(
    labels: tuple[str, str, str],
    encounters: Iterable[str],
    seeds: NDArray[np.int64],
    scores: NDArray[np.float64],
    rounds: NDArray[np.int16],
) -> Iterator[tuple[Any, ...]]:
    """`labels` are the first three columns, and all else is by pair."""
    for pair, (encounter, seed) in enumerate(zip(encounters, seeds.tolist(), strict=True)):
        for side in Side:
            yield *labels, encounter, pair, seed, side.id, float(scores[pair, side]), int(rounds[pair, side])
