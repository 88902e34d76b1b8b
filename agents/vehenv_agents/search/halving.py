"""Successive halving: spend a budget of rollouts on a menu's orders, dropping the worse half at each stage."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv_agents.search.rollouts import Scores

Trial = Callable[[Indices, Indices, Indices], Scores]
"""Given decisions, candidates and rollout numbers, a score for each."""


class Gains(NamedTuple):
    """By decision and candidate: the mean gain over candidate 0 on the same dice, and its standard error."""

    mean: Scores
    error: Scores
    alive: NDArray[np.bool_]


def halve(
    trial: Trial, candidates: NDArray[np.bool_], budget: int, stages: int, hopeless: float | None = None
) -> Gains:
    """Candidate 0 is the base, and is played at every stage. No decision gets more than `budget` rollouts, or two each.

    A rival is dropped early once its gain, with one standard error added, is at most `hopeless`.
    """
    alive, used = candidates.copy(), 0
    total, squares, count = (np.zeros(alive.shape) for _ in range(3))
    for stage in range(stages):
        alive[:, 0] = alive[:, 1:].any(axis=1)
        rivals = max(1, (alive.shape[1] - 1) >> stage)
        each = max(2, budget // stages // (rivals + 1))
        decisions, columns = np.nonzero(alive)
        numbers = np.tile(np.arange(used, used + each), len(decisions))
        scores = trial(decisions.repeat(each), columns.repeat(each), numbers).reshape(-1, each)
        gains = scores - scores[columns == 0][np.cumsum(columns == 0) - 1]
        total[alive] += gains.sum(axis=1)
        squares[alive] += (gains**2).sum(axis=1)
        count[alive] += each
        used += each
        mean = total / np.maximum(count, 1)
        error = np.sqrt(np.maximum(squares / np.maximum(count, 1) - mean**2, 0) / np.maximum(count - 1, 1))
        alive[:, 0] = False
        if hopeless is not None:
            alive &= mean + error > hopeless
        if stage < stages - 1:
            alive &= np.argsort(np.argsort(np.where(alive, -mean, np.inf), kind="stable")) < max(1, rivals >> 1)
    return Gains(mean, error, alive)
