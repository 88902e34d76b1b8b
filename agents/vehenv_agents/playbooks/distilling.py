"""Finding the few lines that give most of a teacher's orders."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv.crews.scoring import Floats

_LEAST_GAIN: Final = 0.002  # in mean agreement, for a line to be worth its words; a condition must gain as much again


@dataclass(frozen=True)
class Candidates:
    """Lines that might be chosen, and how each does in the moments in which the teacher was watched."""

    fits: NDArray[np.bool_]
    """By line and moment: whether it gives an order."""
    agreement: Floats
    """The same: how much the teacher likes that order."""
    otherwise: Floats
    """By moment, the agreement when no line fits."""
    conditions: NDArray[np.bool_] | None = None
    """By condition and moment: whether it holds. Any line may be given one."""
    groups: Indices | None = None
    """By line. A playbook lists its lines in the order of their groups."""


class Choice(NamedTuple):
    line: int
    condition: int | None


def _best_addition(candidates: Candidates, chosen: Sequence[Choice]) -> list[Choice] | None:
    lines, moments = candidates.fits.shape
    groups = np.zeros(lines, np.int64) if candidates.groups is None else candidates.groups
    holds = np.vstack([np.ones(moments, bool), *([] if candidates.conditions is None else candidates.conditions)])
    now, undecided = candidates.otherwise, [np.ones(moments, bool)]
    for line, condition in chosen:
        decides = undecided[-1] & candidates.fits[line] & holds[0 if condition is None else 1 + condition]
        now = np.where(decides, candidates.agreement[line], now)
        undecided.append(undecided[-1] & ~decides)
    gains, most, best = candidates.fits * (candidates.agreement - now), _LEAST_GAIN, None
    bounds = [groups.min(), *(groups[each.line] for each in chosen), groups.max()]
    for place in range(len(chosen) + 1):
        totals = gains @ (holds & undecided[place]).T.astype(np.float32) / moments
        totals[:, 1:] -= _LEAST_GAIN
        totals[(groups < bounds[place]) | (groups > bounds[place + 1])] = -np.inf
        if totals.max() > most:
            line, column = map(int, np.unravel_index(totals.argmax(), totals.shape))
            added = Choice(line, column - 1 if column else None)
            most, best = float(totals.max()), [*chosen[:place], added, *chosen[place:]]
    return best


def distil(candidates: Candidates, most: int) -> list[Choice]:
    """Greedily: at each step the line, the condition and the place in the playbook that add most agreement."""
    chosen: list[Choice] = []
    while len(candidates.fits) and len(chosen) < most and (longer := _best_addition(candidates, chosen)):
        chosen = longer
    return chosen
