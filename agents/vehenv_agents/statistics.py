"""Means of battles with their errors and intervals, and tests over the seeds of training runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z: Final = 1.959964


@dataclass(frozen=True)
class Rate:
    """A figure with its 95% interval, as results show it."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"


@dataclass(frozen=True)
class Estimate:
    """A mean gain or share, from -1 to 1, with its standard error. It gives an interval of any width."""

    value: float
    error: float
    battles: int

    @classmethod
    def of(cls, values: ArrayLike) -> Estimate:
        return Tally.of(values).estimate()

    def rate(self, z: float = Z) -> Rate:
        return Rate(self.value, max(-1.0, self.value - z * self.error), min(1.0, self.value + z * self.error))


@dataclass(frozen=True)
class Tally:
    """Sums over battles, from which means and their intervals follow. Tallies add up."""

    count: int
    total: NDArray[np.float64]
    squares: NDArray[np.float64]

    @classmethod
    def of(cls, values: ArrayLike) -> Tally:
        """`values` has a row for each battle."""
        rows = np.asarray(values, np.float64)
        return cls(len(rows), np.asarray(rows.sum(axis=0)), np.asarray((rows**2).sum(axis=0)))

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.count + other.count, self.total + other.total, self.squares + other.squares)

    def rate(self, *at: int) -> Rate:
        """The mean of scores from 0 to 1.

        The interval is Agresti and Coull's, with the scores' own variance: it stays honest when all are the same.
        """
        count = self.count + Z**2
        centre = (self.total[at] + Z**2 / 2) / count
        margin = Z * np.sqrt(((self.squares[at] + Z**2 / 2) / count - centre**2) / count)
        return Rate(float(self.total[at] / self.count), float(max(0, centre - margin)), float(min(1, centre + margin)))

    def mean(self, *at: int, z: float = Z) -> Rate:
        """The mean of any numbers, with the normal interval."""
        mean = float(self.total[at] / self.count)
        margin = z * float(max(0, self.squares[at] / self.count - mean**2) / max(1, self.count - 1)) ** 0.5
        return Rate(mean, mean - margin, mean + margin)

    def estimate(self) -> Estimate:
        """Its error is never under one battle's worth, so it stays honest when all are the same."""
        count = max(1, self.count)
        mean = float(self.total / count)
        return Estimate(mean, float(np.sqrt(max(0, float(self.squares) - count * mean**2) + 1) / count), self.count)


def rate_of(scores: ArrayLike) -> Rate:
    return Tally.of(scores).rate()


def mean_of(values: ArrayLike, z: float = Z) -> Rate:
    return Tally.of(values).mean(z=z)


def sum_of_means(samples: Sequence[NDArray[np.float64]]) -> Rate:
    """Of independent samples."""
    total = float(sum(each.mean() for each in samples))
    margin = Z * float(sum(each.var(ddof=1) / len(each) for each in samples if len(each) > 1)) ** 0.5
    return Rate(total, total - margin, total + margin)


def z_for(claims: int) -> float:
    """How many standard errors keep the chance of any false claim, among so many, to 1 in 40."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, claims))


@dataclass(frozen=True)
class SeedMean:
    """A mean over seeds with Student's 95% interval, which one seed cannot give."""

    value: float
    low: float | None
    high: float | None


def _with_margin(value: float, variance: float, freedom: float) -> SeedMean:
    from scipy import stats

    margin = float(stats.t.ppf(0.975, freedom) * variance**0.5)
    return SeedMean(value, value - margin, value + margin)


def over_seeds(scores: ArrayLike) -> SeedMean:
    values = np.asarray(scores, np.float64)
    if len(values) < 2:
        return SeedMean(float(values[0]), None, None)
    return _with_margin(float(values.mean()), values.var(ddof=1) / len(values), len(values) - 1)


def welch(first: Sequence[float], second: Sequence[float]) -> tuple[SeedMean, float]:
    """The difference of two means, and its two-sided p. Scores that never vary say nothing of their spread."""
    from scipy import stats

    gap, counts = float(np.mean(first) - np.mean(second)), np.array([len(first), len(second)])
    if counts.min() < 2 or not np.ptp(first) + np.ptp(second):
        return SeedMean(gap, None, None), 1.0
    variances = np.array([np.var(first, ddof=1), np.var(second, ddof=1)]) / counts
    freedom = variances.sum() ** 2 / (variances**2 / (counts - 1)).sum()
    return _with_margin(gap, variances.sum(), freedom), float(
        2 * stats.t.sf(abs(gap) / variances.sum() ** 0.5, freedom)
    )


def holm(chances: Sequence[float]) -> list[bool]:
    """Which of these p-values stand, with a 1 in 20 chance of any that should not."""
    ranked = sorted(chances)
    limit = next((each for rank, each in enumerate(ranked) if each * (len(ranked) - rank) > 0.05), np.inf)
    return [each < limit for each in chances]
