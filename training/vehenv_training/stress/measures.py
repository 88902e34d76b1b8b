"""What a finding is measured in, and estimates of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv_agents.arena.rates import Rate, Z
from vehenv_training.stress.grounds import Played, Scores

_UNHARMED: Final = 0.05
_HARMED: Final = 0.25
_LEAST_ROUNDS: Final = 3  # a quicker kill is no lockout


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    battles: int

    @classmethod
    def of(cls, values: Scores) -> Estimate:
        """The error is never under one battle's worth, so it stays honest when all are the same."""
        count = max(1, len(values))
        mean = float(values.sum() / count)
        return cls(mean, float(np.sqrt(((values - mean) ** 2).sum() + 1) / count), len(values))

    def rate(self, z: float = Z) -> Rate:
        return Rate(self.value, max(-1.0, self.value - z * self.error), min(1.0, self.value + z * self.error))


def merit(played: Played) -> Scores:
    """A win, blended with its margin: less noisy, and it still tells better from worse in a lopsided fight."""
    return 0.7 * played.score + 0.3 * (played.own_hull - played.enemy_hull)


@dataclass(frozen=True)
class Measure:
    value: Callable[[Played], Scores]
    guide: Callable[[Played], Scores] = merit
    """What a search climbs, to raise the value."""
    ledgers: bool = False


def _locked(played: Played) -> Scores:
    one_sided = (played.taken <= _UNHARMED) & (played.dealt >= _HARMED)
    return np.asarray(one_sided & (played.rounds >= _LEAST_ROUNDS) & (played.score > 0), np.float64)


def _swing(played: Played, signs: Scores) -> Scores:
    """Its mean is our score when the sign is ours, less that when it is theirs, taken within each scene."""
    values = np.zeros(len(signs))
    for scene in np.unique(played.scene):
        ours, theirs = ((played.scene == scene) & (signs == sign) for sign in (1, -1))
        if min(ours.sum(), theirs.sum()) >= 0.1 * (played.scene == scene).sum():
            scores = played.score - (played.score[ours].mean() + played.score[theirs].mean()) / 2
            values += (played.scene == scene).sum() * scores * (ours / ours.sum() - theirs / theirs.sum())
    return values


SCORE: Final = Measure(lambda played: played.score)
WIN: Final = Measure(lambda played: np.asarray(played.score == 1, np.float64))
STALL: Final = Measure(
    lambda played: played.timed_out.astype(np.float64),
    lambda played: 0.6 * played.timed_out + 0.4 * played.length + 0.1 * played.own_hull,
)
LOCKOUT: Final = Measure(
    _locked,
    lambda played: 0.5 * _locked(played) + 0.4 * np.minimum(played.dealt, 1) * np.exp(-4 * played.taken),
    ledgers=True,
)
INITIATIVE: Final = Measure(lambda played: _swing(played, played.opener), ledgers=True)
FIRST_HIT: Final = Measure(lambda played: _swing(played, played.first_blood), ledgers=True)
