"""Ratings on the Elo scale, from results between any pairs of agents."""

from __future__ import annotations

from typing import Final

import numpy as np
from numpy.typing import NDArray

_POINTS: Final = 400 / np.log(10)
_STEPS: Final = 50


def fit_ratings(points: NDArray[np.float64], battles: NDArray[np.float64]) -> NDArray[np.float64]:
    """The Bradley-Terry ratings, with a mean of 0, by Newton's method. Results must link all the agents.

    `points[i, j]` is what `i` scored in its `battles[i, j]` against `j`. Each pair that met is given one more, drawn,
    which keeps an unbeaten agent's rating finite.
    """
    met = battles > 0
    points, battles = points + met / 2, battles + met
    ratings = np.zeros(len(points))
    for _ in range(_STEPS):
        expected = 1 / (1 + np.exp(ratings[None, :] - ratings[:, None]))
        information = battles * expected * (1 - expected)
        curvature = np.diag(information.sum(axis=1)) - information + 1  # the 1 pins the mean
        change = np.linalg.solve(curvature, (points - battles * expected).sum(axis=1))
        ratings += change / max(1.0, np.abs(change).max())
        if np.abs(change).max() < 1e-9:
            break
    return np.asarray((ratings - ratings.mean()) * _POINTS)
