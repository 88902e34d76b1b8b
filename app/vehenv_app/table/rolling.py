"""Whose dice an order gets: the GM's typed ones for some ships, and the engine's for the others."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from vehenv import InputError, Order, RollNeeded
from vehenv.files.saves import Favour, TypedDice


class Boon(BaseModel):
    """The GM's bonus for a ship's next roll, whichever order that falls in. With an edge, it waits for a d20."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    ship: str | None = Field(None, description="By default, the one that is deciding.")
    bonus: int = Field(0, ge=-1000, le=1000)
    edge: Literal["advantage", "disadvantage"] | None = None

    def suits(self, needed: RollNeeded) -> bool:
        return needed.ship == self.ship and (self.edge is None or (needed.count, needed.sides) == (1, 20))


@dataclass(frozen=True)
class WantedRoll:
    """`index` counts all of the order's rolls from 0, as a favour does."""

    needed: RollNeeded
    index: int
    favours: Sequence[Favour]
    order: Order | None = None


@dataclass
class Dealer:
    """`dice` and `favours` go to the first order that it rolls for. A boon leaves once it has become a favour."""

    typing: Collection[str]
    """The ships whose dice are typed in."""
    dice: TypedDice
    favours: list[Favour]
    boons: list[Boon]

    def roll(
        self, attempt: Callable[[TypedDice | None, Sequence[Favour]], object], engines: str | None = None
    ) -> WantedRoll | None:
        """Make an attempt, or say which die is missing. Rolls with the purpose `engines` are never typed."""
        tape: TypedDice = []
        typed, favours, self.dice, self.favours = self.dice, self.favours, [], []
        left = list(typed)
        while True:
            try:
                attempt(tape if self.typing or self.boons or tape else None, favours)
            except RollNeeded as needed:
                if boon := next((each for each in self.boons if each.suits(needed)), None):
                    self.boons.remove(boon)
                    given = Favour(roll=len(tape), bonus=boon.bonus, edge=boon.edge)
                    favours = [*(each for each in favours if each.roll != given.roll), given]
                    continue  # so that the die is asked for with its edge
                is_typed = needed.ship in self.typing and needed.purpose != engines
                if is_typed and not left:
                    return WantedRoll(needed, len(tape), favours)
                tape.append(left.pop(0) if is_typed else None)
            else:
                if left:
                    raise InputError(f"too many rolls: {len(typed)} were given, and {len(typed) - len(left)} needed")
                return None
