"""What a reward function is told of a step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Batch, Indices
from vehenv.battle.spaces import AnySpaces
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import Records, blanks
from vehenv.engine.running.episodes import Measure
from vehenv.engine.running.ledger import Ledger
from vehenv.engine.state import MAX_CREW, MAX_SHIPS, Stance

_STANDINGS: Final = [prefix + measure.id for prefix in ("", "enemy_") for measure in Measure]
_INDICES: Final = ("ship", "weapon", "hardpoint", "ability", "crew")


def _nothing() -> NDArray[Any]:
    return np.empty(0, np.int8)


@dataclass(frozen=True)
class Transitions:
    """One step of several envs. Ships and members are counted as the encounter lists them, and -1 is none.

    `before` and `after` hold `hull`, `hardpoints` and `crew`, and each again with `enemy_` in front, from 0 to 1.
    In `joint` mode, `member`, `role` and each array of `order` have a column for each seat.
    """

    before: Mapping[str, NDArray[np.float32]]
    after: Mapping[str, NDArray[np.float32]]
    done: NDArray[np.bool_]
    outcome: NDArray[np.int8]
    """1 for a win and -1 for a loss; otherwise 0."""
    ship: NDArray[np.int8] = field(default_factory=_nothing)
    """The ship that the step's order was given on."""
    member: NDArray[np.int8] = field(default_factory=_nothing)
    """Who gave it."""
    role: NDArray[np.str_] = field(default_factory=_nothing)
    """That member's first role, or an empty string."""
    order: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Its `verb` and `stance` by name, and the `ship`, `weapon`, `hardpoint`, `ability` and `crew` that it names."""
    harm: NDArray[np.int32] = field(default_factory=_nothing)
    """By env, ship and member: the HP that each of the learner's took off enemy hulls during the step."""
    enemy_harm: NDArray[np.int32] = field(default_factory=_nothing)
    """The same for the enemy's members."""


def _named(codes: Any) -> NDArray[np.str_]:
    """Names by index, where `NONE` gives an empty one."""
    return np.array([*(code.id for code in codes), ""])


class Witness:
    """Notes who gave each battle's order in a step, and keeps a ledger of what came of it."""

    def __init__(self, count: int, spaces: AnySpaces) -> None:
        ruleset, self._ledgers = spaces.ruleset, blanks(Ledger, count)
        self._seats = len(spaces.choices) if spaces.mode == Mode.JOINT else None
        self._verbs, self._stances, self._roles = _named(ruleset.verbs), _named(Stance), _named(ruleset.terms.roles)

    def _note_orders(self, batch: Batch, acting: NDArray[np.bool_]) -> None:
        battles, everyone = batch.battles, batch.everyone
        prompts = battles["prompt_count"]
        ships = np.where(prompts > 0, battles["prompts"]["ship"][everyone, prompts - 1], battles["active"])
        if self._seats is None:
            orders = batch.slots["order"][:, None]
        else:
            orders = battles["seats"]["plan"][:, : self._seats]
            acting = acting[:, None] & (np.arange(self._seats) < battles["seat_count"][:, None])
        given = acting.reshape(len(orders), -1) & (orders["verb"] != NONE)
        fields = {name: np.where(given, orders[name], NONE) for name in ("verb", "stance", "by", *_INDICES)}
        roles = battles["ships"]["crew"]["roles"][everyone[:, None], ships[:, None], fields["by"]]
        first_roles = np.where(
            (fields["by"] == NONE) | (roles == 0), NONE, np.bitwise_count((roles & -roles) - 1).astype(int)
        )
        seats = 0 if self._seats is None else slice(None)
        self._ships, self._members = np.where(given.any(axis=1), ships, NONE), fields["by"][:, seats]
        self._role_names = self._roles[first_roles][:, seats]
        self._orders = {name: fields[name][:, seats] for name in _INDICES}
        self._orders |= {
            "verb": self._verbs[fields["verb"]][:, seats],
            "stance": self._stances[fields["stance"]][:, seats],
        }
        self._sides = battles["ships"]["side"].copy()

    @contextmanager
    def watching(self, batch: Batch, acting: NDArray[np.bool_]) -> Iterator[None]:
        """Play the step inside this, once the actions have been submitted."""
        self._note_orders(batch, acting)
        self._ledgers["harm_by_member"] = 0
        batch.slots["ledger"] = (self._ledgers.ctypes.data + batch.everyone * self._ledgers.itemsize) * acting
        try:
            yield
        finally:
            batch.slots["ledger"] = 0  # a copy of the env must not hold this address

    def transitions(self, before: NDArray[np.float32], slots: Records, battles: Indices) -> Transitions:
        """For some sides' slots, whose `standing` was `before`, each in one of the battles."""
        old, new = (dict(zip(_STANDINGS, each.T, strict=True)) for each in (before, slots["standing"].copy()))
        done = slots["terminated"] | slots["truncated"]
        harm = self._ledgers["harm_by_member"][battles].reshape(-1, MAX_SHIPS, MAX_CREW)
        is_own = (self._sides[battles] == slots["side"][:, None])[:, :, None]
        return Transitions(
            old,
            new,
            done=done,
            outcome=slots["outcome"] * done,
            ship=self._ships[battles],
            member=self._members[battles],
            role=self._role_names[battles],
            order={name: values[battles] for name, values in self._orders.items()},
            harm=harm * is_own,
            enemy_harm=harm * ~is_own,
        )
