"""The observation columns and action ids of a v0 action mode, with their names, and what v1 shares with them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product, zip_longest
from math import prod
from typing import Any, Final, NamedTuple

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vehenv.encounters.encounter import Encounter
from vehenv.engine import hooks
from vehenv.engine.codes import NONE, ColumnCode, FactCode, VerbCode, bits
from vehenv.engine.deciding import observations
from vehenv.engine.deciding.columns import LIMIT, Bearing, MemberColumn, ShipColumn
from vehenv.engine.deciding.layout import Layout, Mode
from vehenv.engine.deciding.menus import MOVE_VERBS
from vehenv.engine.facts import Detail, detail_for
from vehenv.engine.offers import MENU_ROWS, reset_order
from vehenv.engine.orders import is_move_seat
from vehenv.engine.records import Records, as_records, assign, blanks, copy_of
from vehenv.engine.sets import EMPTY, has, without
from vehenv.engine.state import Duty, Stance, State
from vehenv.engine.turns import lay_seats
from vehenv.engine.vocabulary import Verb
from vehenv.rulesets.ruleset import Ruleset

MODES: Final = {mode.id: mode for mode in (Mode.SEAT, Mode.JOINT, Mode.MENU)}
"""Those of the v0 envs."""
AIMED_STANCES: Final = (
    *(Stance.CLOSE, Stance.STANDOFF, Stance.CONTACT, Stance.ENGAGE),
    *(Stance.KEEP, Stance.SKIRT, Stance.BLOCK, Stance.PEEK),
)


_COUNTED: Final = {
    "ships": "ships a side",
    "crew": "members a ship",
    "weapons": "weapons a ship",
    "hardpoints": "hardpoints a ship",
}


class Shape(NamedTuple):
    """The sizes that `seat` and `joint` spaces depend on: each the largest on either side, so that both sides fit."""

    ships: int
    crew: int
    weapons: int
    hardpoints: int
    seats: tuple[int, ...]
    """By seat of a turn: the set of verbs that it may use on any ship, each by its place among the v0 verbs."""
    reaches: bool = False
    """Whether an objective sends a ship to a square, which adds `move reach`."""


def shape_of(encounters: Iterable[Encounter]) -> Shape:
    sizes, seats, reaches = [], dict[int, int](), False
    for encounter in encounters:
        (battle,) = as_records(copy_of(encounter.record), State)
        reaches = reaches or any(fleet.seekers for fleet in battle.fleets)
        for ship in battle.ships[: battle.ship_count]:
            fleet = battle.fleets[ship.side]
            sizes.append((fleet.end - fleet.first, ship.crew_count, ship.weapon_count, ship.hardpoint_count))
            lay_seats(battle, ship)
            for index, seat in enumerate(battle.seats[: battle.seat_count]):
                duty, member = int(seat.duty), int(seat.member)
                verbs = MOVE_VERBS if is_move_seat(duty) else EMPTY
                if not verbs and duty != Duty.ABILITIES:
                    verbs = hooks.seat_verbs(battle, ship, duty, member)
                places = [place for place, verb in enumerate(encounter.ruleset.v0.verbs) if has(verbs, verb)]
                seats[index] = seats.get(index, 0) | bits(*places)
    ships, crew, weapons, hardpoints = map(int, np.max(sizes, axis=0))
    return Shape(ships, crew, weapons, hardpoints, tuple(seats.values()), reaches)


def in_v0(columns: Iterable[ColumnCode]) -> list[str]:
    return [column.id for column in columns if column.in_v0]


class AnySpaces(ABC):
    """How decisions are shown to a learner. The engine writes a row of floats and a row of flags for each.

    `action_names` names the entries of the flat mask. `choices` splits it: one part, or one for each joint seat.
    """

    observation_names: Any
    action_names: tuple[str, ...]
    choices: tuple[int, ...]

    def __init__(self, ruleset: Ruleset, mode: Mode) -> None:
        self.ruleset, self.mode = ruleset, mode
        self.layout = blanks(Layout, 1)
        (layout,) = as_records(self.layout, Layout)
        assign(layout, mode=mode, verb_count=len(ruleset.verbs))
        for verb in ruleset.verbs:
            layout.verbs[verb].roles = bits(*ruleset.terms.owners(verb))

    def _show_facts(self, situation_facts: Sequence[FactCode], order_facts: Sequence[FactCode]) -> None:
        self.situation_facts = situation_facts
        shown = as_records(self.layout, Layout)[0].columns
        assign(shown, situation_facts=len(situation_facts), order_facts=len(order_facts), situation_columns=NONE)
        shown.detail = max(Detail.OUTCOME, *map(detail_for, order_facts))
        for column, fact in enumerate(situation_facts):
            shown.situation_columns[fact], shown.situation_factors[fact] = column, 1 / fact.scale
        for column, fact in enumerate(order_facts):
            shown.order_factors[fact] = 1 / fact.scale
            if not column or fact != order_facts[column - 1] + 1:
                shown.runs[shown.run_count].first = fact
                shown.run_count += 1
            shown.runs[shown.run_count - 1].count += 1

    @property
    @abstractmethod
    def sizes(self) -> tuple[int, int]:
        """Of the floats and of the flags."""

    @cached_property
    def without_rows(self) -> tuple[Records, int]:
        """A layout that leaves a menu's rows out, as a critic does, and the number of floats that come before them."""
        layout = copy_of(self.layout)
        layout["columns"]["order_facts"] = 0
        first_row = (
            layout["tables"]["orders"]["start"] if self.mode == Mode.ENTITY else layout["columns"]["situation_facts"]
        )
        return layout, int(first_row[0])

    def empty_rows(self, count: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        floats, flags = self.sizes
        return np.empty((count, floats), np.float32), np.empty((count, flags), np.int8)

    @abstractmethod
    def present(self, floats: NDArray[np.float32], flags: NDArray[np.int8]) -> tuple[Any, NDArray[np.int8]]:
        """The observations and the action masks that one row or many hold, as views."""

    @abstractmethod
    def observation_space(self) -> gymnasium.Space[Any]: ...

    def action_space(self) -> gymnasium.Space[Any]:
        if self.mode == Mode.JOINT:
            return gymnasium.spaces.MultiDiscrete(list(self.choices))
        return gymnasium.spaces.Discrete(self.choices[0])

    @abstractmethod
    def misfits(self, encounter: Encounter) -> list[str]:
        """The ways in which an encounter of the ruleset is too large for these spaces."""


class Spaces(AnySpaces):
    """Those of a v0 env."""

    observation_names: tuple[str, ...]

    def __init__(self, ruleset: Ruleset, mode: Mode, shape: Shape | None = None) -> None:
        assert mode in MODES.values(), "the engine would write past these spaces"
        super().__init__(ruleset, mode)
        self.shape = shape
        (layout,) = as_records(self.layout, Layout)
        if mode == Mode.MENU:
            self.observation_names = tuple(self._menu_columns(layout))
            self.action_names = tuple(f"row {row}" for row in range(MENU_ROWS))
            self.choices = (MENU_ROWS,)
            return
        assert shape is not None
        assign(layout, ships=shape.ships, crew=shape.crew, hardpoints=shape.hardpoints, roles=len(ruleset.terms.roles))
        layout.duties = len(ruleset.terms.duties)
        self.observation_names = tuple(self._state_columns(shape))
        self.action_names = tuple(self._number_actions(layout, shape))
        self.choices = (len(self.action_names),)
        if mode == Mode.JOINT:
            entries = list(self._number_entries(layout, shape, self.action_names))
            self.action_names = tuple(f"seat {seat}: {name}" for seat, names in enumerate(entries) for name in names)
            self.choices = tuple(map(len, entries))

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.observation_names), len(self.action_names)

    def present(self, floats: NDArray[np.float32], flags: NDArray[np.int8]) -> tuple[Any, NDArray[np.int8]]:
        return floats, flags

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Box(*self.bounds(), dtype=np.float32)

    def misfits(self, encounter: Encounter) -> list[str]:
        if self.shape is None:
            return []
        own, needed = self.shape, shape_of([encounter])
        counts = [(what, getattr(own, field), getattr(needed, field)) for field, what in _COUNTED.items()]
        found = [f"{theirs} {what}, where there is room for {ours}" for what, ours, theirs in counts if theirs > ours]
        seats = zip_longest(own.seats, needed.seats, fillvalue=None)
        if self.mode == Mode.JOINT and any(ours is None or without(theirs or EMPTY, ours) for ours, theirs in seats):
            found.append("seats that the joint action lacks")
        return found + ["a square to reach"] * (needed.reaches and not own.reaches)

    def bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        low = np.full(len(self.observation_names), -LIMIT, np.float32)
        high = -low
        for index, name in enumerate(self.observation_names):
            if name.rpartition(".")[2] in observations.ROW_COLUMNS:
                low[index], high[index] = 0, max(len(self.ruleset.v0.verbs), len(self.variants(self.ruleset)))
        return low, high

    def entry_roles(self) -> list[int]:
        """In `joint` mode, the role whose business each entry of the flat mask is."""
        ruleset, roles = self.ruleset, list[int]()
        for name in reversed(self.action_names):
            verb = next(verb for verb in ruleset.verbs if verb.id == name.split()[2])
            owners = iter(ruleset.terms.owners(verb))
            roles.append(roles[-1] if verb == Verb.PASS and roles else next(owners, ruleset.pilot_role))
        return roles[::-1]

    @cached_property
    def entry_orders(self) -> list[int]:
        """In `joint` mode, for each entry of the flat mask: its number among the distinct orders of all seats."""
        orders = [name.partition(": ")[2] for name in self.action_names]
        numbers = {order: number for number, order in enumerate(dict.fromkeys(orders))}
        return [numbers[order] for order in orders]

    @staticmethod
    def variants(ruleset: Ruleset) -> list[str]:
        """What a menu row's `variant` column counts through."""
        return [*(stance.id for stance in Stance if stance.in_v0), *ruleset.terms.words_for("mode")]

    def _menu_columns(self, layout: Layout) -> Iterator[str]:
        terms = self.ruleset.v0
        self._show_facts(terms.situation_facts, terms.order_facts)
        for number, verb in enumerate(terms.verbs, 1):
            layout.columns.verb_numbers[verb] = number
        yield from (fact.id for fact in terms.situation_facts)
        columns = (*observations.ROW_COLUMNS, *(fact.id for fact in terms.order_facts))
        yield from (f"row{row}.{column}" for row in range(MENU_ROWS) for column in columns)

    def _state_columns(self, shape: Shape) -> Iterator[str]:
        own = self.ruleset.columns
        ship = [*in_v0(ShipColumn), *own.ship]
        ship += [f"hardpoint{index}.{name}" for index in range(shape.hardpoints) for name in own.hardpoint]
        yield from (f"seat.{duty.id}" for duty in self.ruleset.terms.duties)
        yield from observations.BATTLE_COLUMNS
        yield from (f"is_{role.id}" for role in self.ruleset.terms.roles)
        yield from (f"own.{name}" for name in ship)
        for columns in (in_v0(MemberColumn), own.member):
            yield from (f"own.crew{index}.{name}" for index in range(shape.crew) for name in columns)
        for other in [f"ally{i}" for i in range(shape.ships - 1)] + [f"enemy{i}" for i in range(shape.ships)]:
            yield from (f"{other}.{name}" for name in (*in_v0(Bearing), *ship))

    def _arguments(self, layout: Layout, verb: VerbCode, shape: Shape) -> list[dict[str, int]]:
        """Every way to fill in a verb, in the order of their ids."""
        if verb in (Verb.STEP, Verb.END_TURN):
            return []
        if verb == Verb.ESCAPE:
            return [{"stance": Stance.ESCAPE}]
        if verb == Verb.MOVE:
            layout.verbs[verb].ship = 1
            moves: list[dict[str, int]] = []
            stances = [each for each in self.ruleset.v0.stances if each != Stance.ESCAPE]
            for stance in (*stances, *[Stance.REACH] * shape.reaches):
                layout.stance_offsets[stance] = len(moves)
                targets = [{"ship": ship} for ship in range(shape.ships)] if stance in AIMED_STANCES else [{}]
                moves += [{"stance": stance, **target} for target in targets]
            return moves
        # An agent picks the ship that an area is to cover, and the ruleset finds the square.
        names = ["ship" if name == "square" else name for name in verb.parameters]
        ships = shape.ships + (verb in self.ruleset.reflexive_verbs)
        sizes = {"weapon": shape.weapons, "ship": ships, "hardpoint": shape.hardpoints, "crew": shape.crew}
        terms = self.ruleset.terms
        ranges = [
            terms.counts[verb] if name == "count" else range(sizes.get(name, len(terms.words_for(name))))
            for name in names
        ]
        strides = [prod(map(len, ranges[index + 1 :])) for index in range(len(names))]
        origin = -sum(stride * values.start for stride, values in zip(strides, ranges, strict=True))
        assign(layout.verbs[verb], origin=origin, **dict(zip(names, strides, strict=True)))
        return [dict(zip(names, values, strict=True)) for values in product(*ranges)]

    def _number_actions(self, layout: Layout, shape: Shape) -> list[str]:
        names: list[str] = []
        for verb in self.ruleset.v0.verbs:
            ways = self._arguments(layout, verb, shape)
            assign(layout.verbs[verb], first=len(names) if ways else 0, length=len(ways))
            for arguments in ways:
                reset_order(layout.actions[len(names)], verb, NONE, NONE)
                assign(layout.actions[len(names)], **arguments)
                names.append(" ".join((verb.id, *(self._word(*argument) for argument in arguments.items()))))
        return names

    def _word(self, parameter: str, value: int) -> str:
        if parameter == "ship":
            return "own" if self.shape and value == self.shape.ships else f"enemy{value}"
        words = () if parameter == "hardpoint" else self.ruleset.terms.words_for(parameter)
        return words[value] if words else f"{parameter}{value}"

    def _number_entries(self, layout: Layout, shape: Shape, actions: Sequence[str]) -> Iterator[list[str]]:
        layout.entry_count = len(shape.seats)
        offset = 0
        for entry, places in zip(layout.entries, shape.seats, strict=False):
            assign(entry, mask_offset=offset, starts=NONE)
            verbs = [verb for place, verb in enumerate(self.ruleset.v0.verbs) if has(places, place)]
            names = [] if Verb.MOVE in verbs else [Verb.PASS.id]  # choice 0 does nothing: `move hold`, or `pass`
            for verb in verbs:
                entry.starts[verb] = len(names)
                names += actions[layout.verbs[verb].first :][: layout.verbs[verb].length]
            offset += len(names)
            yield names
