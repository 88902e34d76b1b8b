"""Spending a budget of rollouts on the candidate orders of several decisions at once."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv.simulation import Scores
from vehenv_agents.racing import Standings, best_of_each, race

Rollouts = Callable[[Indices, Indices, Indices], Scores]
"""Given decisions, candidates and rollout numbers, a score for each."""


def race_candidates(
    roll_out: Rollouts, offered: NDArray[np.bool_], budget: int, heats: int, least_gain: float = -np.inf
) -> Standings:
    """`offered` is by decision and candidate. Candidate 0 is the holder, and half of the others drop out in each heat.

    The rivals of the standings are the true cells of `offered[:, 1:]`, row by row. No decision gets more than `budget`
    rollouts, or two for each candidate.
    """
    decisions, columns = np.nonzero(offered[:, 1:])
    rivals = [max(1, (offered.shape[1] - 1) // 2**heat) for heat in range(heats)]
    rollouts = [max(2, budget // heats // (each + 1)) for each in rivals]

    def play(running: Indices, heat: int) -> Scores:
        open_decisions, holder_of = np.unique(decisions[running], return_inverse=True)
        played = np.concatenate((open_decisions, decisions[running]))
        candidates = np.concatenate((np.zeros_like(open_decisions), columns[running] + 1))
        each = rollouts[heat]
        numbers = np.tile(sum(rollouts[:heat]) + np.arange(each), len(played))
        scores = roll_out(played.repeat(each), candidates.repeat(each), numbers).reshape(-1, each)
        return np.asarray(scores[len(open_decisions) :] - scores[holder_of])

    def select(ranked: Indices, standings: Standings) -> Indices:
        return ranked if standings.heats == heats else best_of_each(ranked, decisions, rivals[standings.heats])

    return race(len(decisions), heats, play, select, least_gain=least_gain)
