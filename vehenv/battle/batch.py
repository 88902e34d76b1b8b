"""Many battles of one ruleset, stepped together by its kernels."""

from __future__ import annotations

from functools import cache
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.spaces import AnySpaces, Spaces
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.offers import MENU_ROWS
from vehenv.engine.records import Records, as_bytes, blanks, dtype_of
from vehenv.engine.records import stack as stack
from vehenv.engine.running.drivers import EVERYONE
from vehenv.engine.running.episodes import Slot
from vehenv.engine.state import Order, Side
from vehenv.rulesets.ruleset import Ruleset

Indices = NDArray[np.int64]
Observations = NDArray[np.float32]
Masks = NDArray[np.int8]
Battles = Records
"""Battles in the form that the kernels take."""
Orders = Records
"""Orders in the form that the kernels take."""
_ORDER_BYTES: Final = (dtype_of(Order).names or ()).index("x")  # not every order has its square worked out


Knower = Literal["decider", "players", "enemies", "gm"]
"""Whose knowledge of a battle is played on. Only the GM knows of both sides' waves and hidden ships."""
KNOWERS: Final = {"decider": NONE, **{side.id: int(side) for side in Side}, "gm": EVERYONE}


@cache
def menu_spaces(ruleset: Ruleset) -> Spaces:
    return Spaces(ruleset, Mode.MENU)


class Batch:
    """The battles' records, and a slot for each. Methods work on the battles listed in `which`."""

    def __init__(self, ruleset: Ruleset, battles: Battles, lineage: int | None = None) -> None:
        self.lineage = id(self) if lineage is None else lineage
        """The same for batches that stand for the same battles, so that an agent can remember them."""
        self.ruleset = ruleset
        self.battles = battles
        self.slots = blanks(Slot, len(battles))
        self.slots["order"]["verb"] = NONE
        self.everyone = np.arange(len(battles), dtype=np.int64)

    def observe(self, which: Indices, spaces: AnySpaces) -> tuple[Observations, Masks]:
        """New floats and flags, with a row for each battle. Each slot keeps the menu that its mask stands for."""
        observations, masks = spaces.empty_rows(len(which))
        self.ruleset.kernels.observe(self.battles, self.slots, which, spaces.layout, observations, masks)
        return observations, masks

    def deal(self, sources: Battles, origins: Indices, seeds: Indices, knower: int = EVERYONE) -> None:
        """Make each battle a copy of one of `sources`, on the dice of its seed and with its controllers.

        It is as the side `knower` knows it, or with `NONE` as the deciding side does.
        """
        orders = blanks(Order, len(origins))
        orders["verb"] = NONE
        controllers = sources["ships"]["controller"][origins].astype(np.int64)
        self.ruleset.kernels.branch(self.battles, self.slots, sources, origins, orders, seeds, controllers, 0, knower)

    def copies(self, which: Indices, seeds: Indices, knower: int = EVERYONE) -> Batch:
        """`deal` some of these battles into a new batch."""
        batch = Batch(self.ruleset, blanks(self.ruleset.state, len(which)))
        batch.deal(self.battles, which, seeds, knower)
        return batch

    def situations(self, which: Indices, spaces: AnySpaces) -> Observations:
        """The start of each battle's observation, without the rows of its menu."""
        layout, size = spaces.without_rows
        observations, flags = np.empty((len(which), size), np.float32), np.empty((len(which), spaces.sizes[1]), np.int8)
        self.ruleset.kernels.observe(self.battles, self.slots, which, layout, observations, flags)
        return observations

    def menu_verbs(self, which: Indices) -> NDArray[np.int8]:
        """By battle and row of the v0 menu that was last observed. Past its end, the values mean nothing."""
        return np.asarray(self.slots["rows"]["verb"][which, :MENU_ROWS])

    def rows_of(self, which: Indices, orders: Orders, missing: int = 0) -> Indices:
        """Where each order is on the menu that was last observed in its battle, or else `missing`."""
        rows = as_bytes(np.ascontiguousarray(self.slots["rows"][which]))
        same = (rows[:, :, :_ORDER_BYTES] == as_bytes(orders)[:, None, :_ORDER_BYTES]).all(axis=2)
        same &= np.arange(rows.shape[1]) < self.slots["row_count"][which, None]
        return np.where(same.any(axis=1), same.argmax(axis=1), missing)

    def advise(self, which: Indices, book: Records) -> Orders:
        """A playbook's order for each battle."""
        orders = blanks(Order, len(which))
        self.ruleset.kernels.advise(self.battles, which, book, orders)
        return orders

    def check_orders(self, which: Indices, orders: Orders) -> Indices:
        """Each order's refusal in its battle, or `LEGAL`."""
        refusals = np.empty(len(which), np.int64)
        self.ruleset.kernels.check_orders(self.battles, which, orders, refusals)
        return refusals
