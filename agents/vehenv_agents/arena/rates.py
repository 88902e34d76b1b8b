"""Rates with their 95% intervals."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z: Final = 1.959964


@dataclass(frozen=True)
class Rate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"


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


def rate_of(scores: ArrayLike) -> Rate:
    return Tally.of(scores).rate()


def mean_of(values: ArrayLike, z: float = Z) -> Rate:
    return Tally.of(values).mean(z=z)


def z_for(claims: int) -> float:
    """How many standard errors keep the chance of any false claim, among so many, to 1 in 40."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, claims))
