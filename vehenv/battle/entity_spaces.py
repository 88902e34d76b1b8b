"""The v1 envs' spaces, which are the same for every encounter of a ruleset, and the part of them that `ace` reads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from math import prod
from typing import Any, ClassVar, Final, NamedTuple

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vehenv.battle.spaces import AnySpaces
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE, Code, bits
from vehenv.engine.deciding.columns import (
    LIMIT,
    MAP_SIDE,
    AbilityColumn,
    Bearing,
    MemberColumn,
    OrderColumn,
    Plane,
    SceneColumn,
    ShipColumn,
    WeaponColumn,
)
from vehenv.engine.deciding.layout import Layout, Mode
from vehenv.engine.facts import ORDER_ESTIMATES
from vehenv.engine.offers import MAX_VERBS, WHOLE_MENU_ROWS
from vehenv.engine.records import as_records, assign
from vehenv.engine.situation import SITUATION_ESTIMATES
from vehenv.engine.state import MAX_ABILITIES, MAX_CREW, MAX_SHIPS, MAX_WEAPONS, Duty, Stance
from vehenv.rulesets.ruleset import Ruleset

_MOST_INDEX: Final = MAX_VERBS  # no list that an order points into is longer


class _Array(NamedTuple):
    """One of an observation's, and where it lies in the engine's row."""

    is_flags: bool
    start: int
    shape: tuple[int, ...]


def _ids(*lists: Iterable[Code]) -> tuple[str, ...]:
    return tuple(code.id for codes in lists for code in codes)


def estimates_of(ruleset: Ruleset) -> tuple[str, ...]:
    """The facts that forecast or weigh something, and so cannot be read off the battle."""
    return _ids(ORDER_ESTIMATES, SITUATION_ESTIMATES, ruleset.terms.estimates)


class EntitySpaces(AnySpaces):
    """`observation_names` has, for each array that is no mask, the names of its columns or planes."""

    observation_names: dict[str, tuple[str, ...]]
    _PARTS: ClassVar[tuple[str, ...]] = ("ships", "orders", "crew", "hardpoints", "abilities", "map")

    def __init__(self, ruleset: Ruleset, facts: bool = True, max_ships: int = MAX_SHIPS) -> None:
        super().__init__(ruleset, Mode.ENTITY)
        self.max_ships = max_ships
        self.action_names, self.choices = tuple(f"row {row}" for row in range(WHOLE_MENU_ROWS)), (WHOLE_MENU_ROWS,)
        terms, own, (layout,) = ruleset.terms, ruleset.columns, as_records(self.layout, Layout)
        left_out = () if facts else estimates_of(ruleset)
        situation_facts, order_facts = (
            [fact for fact in listed if fact.id not in left_out]
            for listed in (terms.situation_facts, terms.order_facts)
        )
        self._show_facts(situation_facts, order_facts)
        situation = (*_ids(situation_facts, SceneColumn), *(f"seat.{duty.id}" for duty in Duty))
        self.observation_names = {"situation": situation}
        self._arrays: dict[str, _Array] = {}
        self._ends = [0, 0]
        self._add("situation", False, len(situation))
        self._add("orders_mask", True, WHOLE_MENU_ROWS)  # it is the action mask, which the engine puts first
        tables = {
            "ships": (max_ships, _ids(Bearing, ShipColumn), own.ship),
            "orders": (WHOLE_MENU_ROWS, _ids(OrderColumn, order_facts), ()),
            "crew": (MAX_CREW, _ids(MemberColumn), own.member),
            "hardpoints": (MAX_WEAPONS, _ids(WeaponColumn), own.hardpoint),
            "abilities": (MAX_ABILITIES, _ids(AbilityColumn), ()),
        }
        for key, (rows, common, ours) in tables.items():
            table = getattr(layout.tables, key)
            assign(table, width=len(common) + len(ours), own=len(ours))
            if key in self._PARTS:
                self.observation_names[key] = (*common, *ours)
                table.rows, table.start = rows, self._add(key, False, rows, table.width)
                table.mask = 0 if key == "orders" else self._add(f"{key}_mask", True, rows)
        assign(layout.tables, aimed_verbs=bits(*ruleset.aimed_verbs), map_start=NONE)
        if "map" in self._PARTS:
            self.observation_names["map"] = _ids(Plane)
            layout.tables.map_start = self._add("map", True, len(Plane), MAP_SIDE, MAP_SIDE)

    def _add(self, key: str, is_flags: bool, *shape: int) -> int:
        """Make room for an array, and say where it starts."""
        self._arrays[key] = _Array(is_flags, self._ends[is_flags], shape)
        self._ends[is_flags] += prod(shape)
        return self._arrays[key].start

    @property
    def sizes(self) -> tuple[int, int]:
        return self._ends[False], self._ends[True]

    def present(self, floats: NDArray[np.float32], flags: NDArray[np.int8]) -> tuple[Any, NDArray[np.int8]]:
        batch = floats.shape[:-1]
        observations = {
            key: (flags if is_flags else floats)[..., start : start + prod(shape)].reshape(*batch, *shape)
            for key, (is_flags, start, shape) in self._arrays.items()
        }
        observations["orders_mask"] = observations["orders_mask"].copy()  # the env goes on using its own
        return observations, flags[..., :WHOLE_MENU_ROWS]

    def _box(self, key: str, array: _Array) -> gymnasium.spaces.Box:
        if array.is_flags:
            return gymnasium.spaces.Box(0, 1, array.shape, np.int8)
        low, high = np.full(array.shape, -LIMIT, np.float32), np.full(array.shape, LIMIT, np.float32)
        if key == "orders":
            low[:, : OrderColumn.RANGE], high[:, : OrderColumn.RANGE] = NONE, _MOST_INDEX
        return gymnasium.spaces.Box(low, high, dtype=np.float32)

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Dict({key: self._box(key, array) for key, array in self._arrays.items()})

    def misfits(self, encounter: Encounter) -> list[str]:
        ships = len(encounter.ships)
        return [f"{ships} ships, where `max_ships` is {self.max_ships}"] * (ships > self.max_ships)


class OutlineSpaces(EntitySpaces):
    """What an `entity` network reads: the situation, the ships and the orders, as one row of floats."""

    _PARTS = ("ships", "orders")

    def present(self, floats: NDArray[np.float32], flags: NDArray[np.int8]) -> tuple[Any, NDArray[np.int8]]:
        return floats, flags[..., :WHOLE_MENU_ROWS]

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Box(-_MOST_INDEX, _MOST_INDEX, self.sizes[:1], np.float32)

    def part(self, key: str, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """A view of one array of each."""
        _, start, shape = self._arrays[key]
        return observations[:, start : start + prod(shape)].reshape(len(observations), *shape)

    def presence(self, ships: NDArray[np.float32]) -> NDArray[np.bool_]:
        """Which rows of `ships` are in the battle, or will be. A network reads no others."""
        active, arrives_in = (ships[..., len(Bearing) + each] for each in (ShipColumn.ACTIVE, ShipColumn.ARRIVES_IN))
        return np.asarray((active > 0) | (arrives_in > 0))

    def fleets(self, ships: NDArray[np.float32]) -> NDArray[np.int64]:
        """For each row of `ships`: 0 for the deciding ship, 1 for an ally and 2 for an enemy."""
        is_own, is_enemy = (ships[..., len(Bearing) + each] for each in (ShipColumn.IS_OWN, ShipColumn.IS_ENEMY))
        return np.asarray(1 - is_own + is_enemy, np.int64)

    @property
    def kinds(self) -> dict[int, Sequence[str]]:
        """By each column of an order that says what kind it is: the words that the column counts through."""
        terms, parameters = self.ruleset.terms, (OrderColumn.MODE, OrderColumn.ROLE, OrderColumn.SOURCE, OrderColumn.TO)
        kinds: dict[int, Sequence[str]] = {OrderColumn.VERB: _ids(self.ruleset.verbs), OrderColumn.STANCE: _ids(Stance)}
        return kinds | {column: words for column in parameters if (words := terms.words_for(column.id))}

    @property
    def row_numbers(self) -> tuple[str, ...]:
        """The last columns of an order, which are amounts and not indices."""
        return self.observation_names["orders"][OrderColumn.COUNT :]


@cache
def outline_spaces(ruleset: Ruleset) -> OutlineSpaces:
    return OutlineSpaces(ruleset)
