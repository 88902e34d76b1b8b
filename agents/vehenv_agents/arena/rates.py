"""Rates with their 95% intervals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

Z: Final = 1.959964


@dataclass(frozen=True)
class Rate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"


def rate_of(scores: ArrayLike) -> Rate:
    """The mean of independent scores from 0 to 1.

    The interval is Agresti and Coull's, with the scores' own variance: it stays honest when every score is the same.
    """
    values = np.asarray(scores, np.float64)
    count = len(values) + Z**2
    centre = (values.sum() + Z**2 / 2) / count
    variance = ((values**2).sum() + Z**2 / 2) / count - centre**2
    margin = Z * np.sqrt(variance / count)
    return Rate(float(values.mean()), float(max(0.0, centre - margin)), float(min(1.0, centre + margin)))
