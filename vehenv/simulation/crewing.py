"""Who crews each ship of each simulated battle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv.crews.agent import Agent
from vehenv.engine.state import Side


@dataclass(frozen=True, eq=False)
class ByShip:
    """An agent for each ship, the same in every battle."""

    crews: Sequence[Agent]

    @cached_property
    def agents(self) -> list[Agent]:
        """Each once, so that a network gets all its ships' decisions in one call."""
        return list({id(each): each for each in self.crews}.values())

    def aboard(self, ship_sides: NDArray[np.int8]) -> Indices:
        """By battle and ship, an index into `agents`."""
        known = list(map(id, self.agents))
        return np.broadcast_to([known.index(id(each)) for each in self.crews], ship_sides.shape)


@dataclass(frozen=True, eq=False)
class BySide:
    """One agent for each side. `sides` gives the first agent's: in all battles, or in each."""

    first: Agent
    second: Agent
    sides: Side | Indices = Side.PLAYERS

    @property
    def agents(self) -> list[Agent]:
        return [self.first, self.second]

    def aboard(self, ship_sides: NDArray[np.int8]) -> Indices:
        """By battle and ship, an index into `agents`."""
        return np.asarray(ship_sides != np.reshape(self.sides, (-1, 1)), np.int64)


@dataclass(frozen=True, eq=False)
class ByBattle:
    """`chosen` has a row for each battle, with an index into `agents` for each ship."""

    agents: Sequence[Agent]
    chosen: Indices

    def aboard(self, ship_sides: NDArray[np.int8]) -> Indices:
        return self.chosen


Crewing = ByShip | BySide | ByBattle
