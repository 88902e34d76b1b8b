"""What a finding is measured in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv.simulation import Scores
from vehenv_training.stress.testbeds import Played

_SCORE_WEIGHT: Final = 0.7
_HULL_WEIGHT: Final = 0.3
_UNHARMED: Final = 0.05
_HARMED: Final = 0.25
_COMMON: Final = 0.3  # of battles, for a spiral to matter
_LEAST_ROUNDS: Final = 3  # a quicker kill is no lockout


def shaped_score(played: Played) -> Scores:
    """The score, blended with its margin: less noisy, and it still tells better from worse in a lopsided fight."""
    return _SCORE_WEIGHT * played.score + _HULL_WEIGHT * played.hull_lead


@dataclass(frozen=True)
class Measure:
    value: Callable[[Played], Scores]
    guide: Callable[[Played], Scores] = shaped_score
    """What a search climbs, to raise the value."""
    details: bool = False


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


def _outlasted(played: Played) -> Scores:
    return np.asarray((played.score == 1) & (played.taken <= _UNHARMED) & (played.dealt <= _UNHARMED), np.float64)


def _spiral(played: Played) -> Scores:
    """Its mean is the share of its damage that a side loses while it alone is below half its hull.

    A battle's last round is left out, since the loser may not get its turn in it.
    """
    hull = played.hull_by_round
    is_low, lost = hull[:, :-1] < 1 / 2, np.maximum(hull[:, :-1] - hull[:, 1:], 0)
    counts = (is_low.sum(axis=2) == 1) & (np.arange(2, hull.shape[1] + 1) < played.rounds[:, None])
    by_sound, by_battered = ((lost * target * counts[:, :, None]).sum(axis=(1, 2)) for target in (is_low, ~is_low))
    values = np.zeros(len(hull))
    for within in (played.scene == scene for scene in np.unique(played.scene)):
        if (by_sound[within] > 0).mean() >= _COMMON:
            values[within] = (by_sound - by_battered)[within] / by_sound[within].mean()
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
    details=True,
)
INITIATIVE: Final = Measure(lambda played: _swing(played, played.opener), details=True)
FIRST_HIT: Final = Measure(lambda played: _swing(played, played.first_blood), details=True)
OUTLAST: Final = Measure(
    _outlasted, lambda played: 0.5 * _outlasted(played) + 0.4 * played.score * np.exp(-4 * played.taken), details=True
)
SPIRAL: Final = Measure(_spiral, details=True)
