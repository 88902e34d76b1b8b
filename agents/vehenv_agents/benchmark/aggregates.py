"""Figures over runs and suites, after Agarwal and others, "Deep RL at the Edge of the Statistical Precipice" (2021)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv_agents.statistics import Rate

Table = NDArray[np.float64]
"""Scores by run and suite, or a stack of such tables."""
RESAMPLES: Final = 2000


def interquartile_mean(tables: Table) -> NDArray[np.float64]:
    """The mean of each table's scores, without the lowest quarter and the highest."""
    scores = np.sort(tables.reshape(*tables.shape[:-2], -1), axis=-1)
    cut = scores.shape[-1] // 4
    return np.asarray(scores[..., cut : scores.shape[-1] - cut].mean(axis=-1))


def improvement(first: Table, second: Table) -> NDArray[np.float64]:
    """The chance that a run of the first outscores a run of the second on a suite, with a tie as half."""
    gaps = first[..., :, None, :] - second[..., None, :, :]
    return np.asarray(((gaps > 0) + (gaps == 0) / 2).mean(axis=(-3, -2, -1)))


def resampled(by_suite: Sequence[NDArray[np.float64]], seed: int, method: int) -> Table:
    """A stratified bootstrap of one method's scores, which are by run and encounter for each suite.

    Each suite draws its own runs, and its own encounters. Every method gets the same draws of the encounters.
    """
    of_encounters, of_runs, columns = np.random.default_rng((seed, 0)), np.random.default_rng((seed, 1, method)), []
    for scores in by_suite:
        runs, encounters = scores.shape
        weights = of_encounters.multinomial(encounters, np.full(encounters, 1 / encounters), RESAMPLES)
        means = weights @ scores.T / encounters
        columns.append(np.take_along_axis(means, of_runs.integers(runs, size=(RESAMPLES, runs)), axis=1))
    return np.stack(columns, axis=2)


def with_interval(value: NDArray[np.float64] | float, resamples: NDArray[np.float64]) -> Rate:
    low, high = np.quantile(resamples, (0.025, 0.975)).tolist()
    return Rate(float(value), min(low, float(value)), max(high, float(value)))
