"""What happened in the course of simulated battles, read from the engine's ledgers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vehenv.engine.offers import MAX_VERBS
from vehenv.engine.records import Records
from vehenv.engine.running.ledger import KINDS, MAX_ROLES, TRACKED_ROUNDS
from vehenv.engine.state import MAX_MAP, Side, Stance
from vehenv.rulesets.ruleset import Ruleset

__all__ = ["TRACKED_ROUNDS", "Details", "order_kinds"]


def order_kinds(ruleset: Ruleset) -> dict[int, str]:
    """The kinds of order that are counted, by column: each verb under its own number, and moves by their stance."""
    return {int(verb): verb.id for verb in ruleset.verbs} | {MAX_VERBS + each: f"move {each.id}" for each in Stance}


@dataclass(frozen=True, eq=False)
class Details:
    """Every array has a row for each battle."""

    ruleset: Ruleset
    ledgers: Records
    rounds: NDArray[np.int16]
    ship_sides: NDArray[np.int8]
    members_down: NDArray[np.bool_]
    """By ship: whether a member who was conscious at the start ended at 0 HP."""

    @property
    def _ships(self) -> int:
        return int(self.ship_sides.shape[1])

    @property
    def harm(self) -> NDArray[np.int32]:
        """By ship: the hull that it took off the other side."""
        return np.asarray(self.ledgers["harm"][:, : self._ships])

    @property
    def mishaps(self) -> NDArray[np.int32]:
        """By side: the hull that it lost in other ways."""
        return np.asarray(self.ledgers["mishaps"])

    @property
    def opener(self) -> NDArray[np.int8]:
        """The side that took the first turn."""
        return np.asarray(self.ledgers["opener"] - 1)

    @property
    def first_blood(self) -> NDArray[np.int8]:
        """The side that first harmed the other, or -1."""
        return np.asarray(self.ledgers["first_blood"] - 1)

    @property
    def orders_by_ship(self) -> NDArray[np.int16]:
        """By ship and by kind of order: how many were given."""
        return np.asarray(self.ledgers["by_ship"]["kinds"][:, : self._ships])

    @property
    def uses(self) -> NDArray[np.int16]:
        """By ship and by its abilities, in the order of its manifest: how often each was used."""
        return np.asarray(self.ledgers["by_ship"]["abilities"][:, : self._ships])

    def orders_by_role(self) -> NDArray[np.int16]:
        """By side, role and kind of order. An order belongs to the first role that may give it."""
        terms = self.ruleset.terms
        counts = self.ledgers["by_role"]["kinds"].reshape(len(self.ledgers), len(Side), MAX_ROLES, KINDS)
        counts = counts[:, :, : len(terms.roles)].copy()
        for verb in self.ruleset.own_verbs:
            owners = terms.owners(verb)
            # A ledger files an order under its member's first role, which may be another.
            for role in (role for role in terms.roles if owners and role not in owners):
                counts[:, :, owners[0], verb] += counts[:, :, role, verb]
                counts[:, :, role, verb] = 0
        return np.asarray(counts)

    @property
    def _marks(self) -> Records:
        """By round and ship, for as many rounds as the longest battle had."""
        return np.asarray(self.ledgers["rounds"]["ships"][:, : int(self.rounds.max()), : self._ships])

    def hp_by_round(self) -> NDArray[np.int32]:
        """By round, up to `TRACKED_ROUNDS`, and by ship. A battle that is over counts as it ended."""
        tracked = np.minimum(np.arange(TRACKED_ROUNDS), self.rounds[:, None] - 1)
        return np.asarray(self._marks["hp"][np.arange(len(tracked))[:, None], tracked])

    def visits(self) -> NDArray[np.int32]:
        """By side, then [y, x]: how often a ship ended a round there, in all these battles together."""
        marks, shape = self._marks, (len(Side), MAX_MAP, MAX_MAP)
        sides, active = np.broadcast_to(self.ship_sides[:, None], marks.shape), marks["active"]
        squares = np.ravel_multi_index((sides[active], marks["y"][active], marks["x"][active]), shape)
        return np.bincount(squares, minlength=np.prod(shape)).astype(np.int32).reshape(shape)
