"""Where simulated battles start."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Batch, Indices
from vehenv.battle.battle import Battle
from vehenv.encounters.encounter import Encounter
from vehenv.engine.records import Records, stack
from vehenv.rulesets.ruleset import Ruleset

# More than there can be. Changing them changes the dice of every search.
_TURNS_A_ROUND: Final = 256
_ORDERS_A_TURN: Final = 4096


@dataclass(frozen=True, eq=False)
class Positions:
    """Encounters before their first roll, or battles under way, all of one ruleset. A simulation plays copies."""

    ruleset: Ruleset
    records: Records

    @classmethod
    def of_encounters(cls, encounters: Sequence[Encounter]) -> Positions:
        return cls(encounters[0].ruleset, stack([each.record for each in encounters]))

    @classmethod
    def of_battles(cls, battles: Sequence[Battle]) -> Positions:
        return cls(battles[0].encounter.ruleset, stack([each.as_batch().battles for each in battles]))

    @classmethod
    def of_batch(cls, batch: Batch) -> Positions:
        """Its battles as they stand, without a copy."""
        return cls(batch.ruleset, batch.battles)

    def __len__(self) -> int:
        return len(self.records)

    @cached_property
    def most_ships(self) -> int:
        return int(self.records["ship_count"].max())

    def ship_sides(self, origins: Indices) -> NDArray[np.int8]:
        """By position and ship. Past a position's last ship, the values mean nothing."""
        return np.asarray(self.records["ships"]["side"][origins, : self.most_ships])

    def deciders(self, origins: Indices) -> Indices:
        """The side that must give the next order in each position."""
        prompts = self.records["prompt_count"][origins]
        ships = np.where(
            prompts, self.records["prompts"]["ship"][origins, prompts - 1], self.records["active"][origins]
        )
        return np.asarray(self.records["ships"]["side"][origins, ships], np.int64)

    def moments(self, origins: Indices) -> Indices:
        """For each position, a number that changes with every order and says nothing of the battle's dice."""
        rounds, turns, orders = (
            self.records[key][origins].astype(np.int64) for key in ("round_number", "turn", "orders_this_turn")
        )
        return np.asarray((rounds * _TURNS_A_ROUND + turns) * _ORDERS_A_TURN + orders)
