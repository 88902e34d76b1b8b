"""Successive halving: rivals play heats against a holder on the same dice, and only the promising ones go on."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv.simulation import Scores
from vehenv_agents.statistics import Estimate, Tally

Heat = Callable[[Indices, int], Scores]
"""Given the rivals that are running and the heat's number from 0: a row for each, of its gains over the holder."""


class Standings:
    """Arrays are by rival. A gain is a rival's score less the holder's, in one battle on the same dice."""

    def __init__(self, rivals: int) -> None:
        self.running = np.arange(rivals)
        """Those that go on to the next heat; or after the last, those that would have."""
        self.heats = 0
        self.heats_run, self.battles = np.zeros(rivals, np.int64), np.zeros(rivals, np.int64)
        self.mean, self.error = np.zeros(rivals), np.zeros(rivals)
        self._sums = np.zeros((3, rivals))
        self._first_heat = self._sums

    def enter(self, gains: Scores) -> None:
        """Add a heat, with a row for each rival that is running."""
        self._sums[:, self.running] += np.full(len(gains), gains.shape[1]), gains.sum(axis=1), (gains**2).sum(axis=1)
        self._first_heat = self._first_heat if self.heats else self._sums.copy()
        self.heats += 1
        self.heats_run[self.running] = self.heats
        count, total, squares = self._sums
        self.battles, self.mean = count.astype(np.int64), total / count
        self.error = np.sqrt(np.maximum(squares / count - self.mean**2, 0) / np.maximum(count - 1, 1))

    @property
    def differs(self) -> NDArray[np.bool_]:
        """Whether any of its battles has gone otherwise than the holder's."""
        return np.asarray(self._sums[2] > 0)

    def gain(self, rival: int) -> Estimate:
        count, total, squares = self._sums[:, rival]
        return Tally(int(count), total, squares).estimate()

    def unbiased_gain(self, rival: int) -> Estimate:
        """Without the first heat, which flatters the few that it picks out of many."""
        count, total, squares = self._sums[:, rival] - self._first_heat[:, rival]
        return Tally(int(count), total, squares).estimate()

    def ranking(self, strength: Strength | None = None) -> Indices:
        """Every rival: those that lasted longest first, and of those the strongest."""
        lasted = self.heats_run.copy()
        lasted[self.running] += 1
        return np.lexsort((-(strength or mean_gain)(self), -lasted))


Strength = Callable[[Standings], Scores]
"""By rival, what it is ranked by."""
Selection = Callable[[Indices, Standings], Indices]
"""Given the rivals that are not hopeless, strongest first: those that go on."""


def mean_gain(standings: Standings) -> Scores:
    return standings.mean


def best_of_each(ranked: Indices, groups: Indices, places: int) -> Indices:
    """The first so many of each group, still in their order. `groups` is by rival."""
    by_group = np.argsort(groups[ranked], kind="stable")
    sorted_groups = groups[ranked][by_group]
    place_in_group = np.arange(len(ranked)) - np.searchsorted(sorted_groups, sorted_groups)
    return np.asarray(ranked[np.sort(by_group[place_in_group < places])])


def race(
    rivals: int, heats: int, play: Heat, select: Selection, *, strength: Strength = mean_gain, least_gain: float = 0.0
) -> Standings:
    """A rival is hopeless once its mean gain, with one standard error added, is at most `least_gain`."""
    standings = Standings(rivals)
    while standings.heats < heats and len(running := standings.running):
        standings.enter(play(running, standings.heats))
        hopeful = running[(standings.mean + standings.error)[running] > least_gain]
        ranked = hopeful[np.argsort(-strength(standings)[hopeful], kind="stable")]
        standings.running = np.sort(select(ranked, standings))
    return standings
