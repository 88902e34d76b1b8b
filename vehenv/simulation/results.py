"""How simulated battles ended."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices, Observations
from vehenv.engine.state import Side, Status, Winner
from vehenv.simulation.details import Details

Scores = NDArray[np.float64]
Sides = Side | Indices | NDArray[np.int8]
"""One side for all battles, or one for each."""


@dataclass(eq=False)
class Results:
    """A row for each battle. The ships' arrays have a column for each ship, and 0 HP of 0 where a battle has fewer."""

    winner: NDArray[np.int8]
    decider: NDArray[np.int8]
    """The side that had to decide as the battle was taken up."""
    rounds: NDArray[np.int16]
    """The number of the last round."""
    round_limit: NDArray[np.int16]
    timed_out: NDArray[np.bool_]
    ending: NDArray[np.int8]
    ending_goal: NDArray[np.int8]
    """With `ending`, what `vehenv.battle.story.ending_of` puts into words."""
    ship_sides: NDArray[np.int8]
    hp: NDArray[np.int32]
    max_hp: NDArray[np.int32]
    status: NDArray[np.int8]
    details: Details | None = None
    situations: Observations | None = None
    """With a horizon: each battle that is `unfinished`, as its `decider` observes it, without its menu."""

    @classmethod
    def joined(cls, parts: Sequence[Results]) -> Results:
        """Without their details and situations."""
        columns = (each.name for each in fields(cls) if each.default is not None)
        joined: dict[str, Any] = {name: np.concatenate([getattr(part, name) for part in parts]) for name in columns}
        return cls(**joined)

    def __len__(self) -> int:
        return len(self.winner)

    @property
    def draws(self) -> NDArray[np.bool_]:
        return np.asarray(self.winner == Winner.DRAW)

    @property
    def unfinished(self) -> NDArray[np.bool_]:
        return np.asarray(self.winner == Winner.UNDECIDED)

    def wins(self, side: Sides) -> Scores:
        return np.asarray(self.winner == side, np.float64)

    def score(self, side: Sides) -> Scores:
        """1 for a win, and a half for a draw."""
        return self.wins(side) + self.draws / 2

    def ships_of(self, side: Sides) -> NDArray[np.bool_]:
        return np.asarray((self.ship_sides == np.reshape(side, (-1, 1))) & (self.max_hp > 0))

    def ships_that_are(self, status: str) -> NDArray[np.bool_]:
        """`status` is as `Battle.view()` gives it."""
        return np.asarray((self.status == Status[status.upper()]) & (self.max_hp > 0))

    def share_of_hull(self, side: Sides, hp: NDArray[np.int32]) -> Scores:
        """Some HP for each battle, as a share of all that the side's ships can have."""
        return np.asarray(hp / (self.max_hp * self.ships_of(side)).sum(axis=1))

    def hull_left(self, side: Sides) -> Scores:
        """The share of a side's hull that is still in the battle, or has yet to enter it."""
        standing = (self.status == Status.ACTIVE) | (self.status == Status.WAITING)
        return self.share_of_hull(side, (self.hp * (self.ships_of(side) & standing)).sum(axis=1))

    def hull_lead(self, side: Sides) -> Scores:
        """A side's `hull_left`, less the other's."""
        return self.hull_left(side) - self.hull_left(np.subtract(1, side))
