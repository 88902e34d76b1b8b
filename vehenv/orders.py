"""Orders as people give them, by name, and their translation to and from the engine's records."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import product
from typing import Any, Final

import numpy as np

from vehenv.encounters.encounter import Encounter
from vehenv.engine import state
from vehenv.engine.codes import NONE, Code, VerbCode
from vehenv.engine.movement import movement_left
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.records import Records, dtype_of, from_bytes
from vehenv.engine.state import MAX_MAP, MAX_SEATS, Direction, Stance, State, Winner
from vehenv.engine.vocabulary import Verb
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_whole
from vehenv.rulesets.ruleset import Part
from vehenv.spaces import AIMED_STANCES

_FIELDS: Final = dtype_of(state.Order).names or ()
Packed = dict[str, int]
"""An order's record as a dict, without the fields that are `NONE`."""


@dataclass(frozen=True)
class Order:
    """A verb and its parameters. `weapon` and `hardpoint` count from 0, or are names.

    An order from an agent's menu also has its `seat`, and a move has the `stance` that led to its square.
    """

    verb: str
    by: str | None = None
    weapon: int | str | None = None
    ship: str | None = None
    hardpoint: int | str | None = None
    crew: str | None = None
    mode: str | None = None
    dir: str | None = None
    stance: str | None = None
    square: tuple[int, int] | None = None
    seat: int | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        """All but the verb, as keyword arguments for `Battle.play`."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self)[1:])
        return {name: value for name, value in values if value is not None}

    def __str__(self) -> str:
        return spell(self.verb, self.parameters)


def spell(verb: str, parameters: Mapping[str, Any]) -> str:
    return f"{verb}({', '.join(f'{name}={value!r}' for name, value in parameters.items() if name != 'seat')})"


def pack(orders: Sequence[Packed]) -> Records:
    rows = np.array([[order.get(name, NONE) for name in _FIELDS] for order in orders], np.int8)
    return from_bytes(rows.reshape(len(orders), len(_FIELDS)).view(np.uint8), dtype_of(state.Order))


def unpack(orders: Records) -> list[Packed]:
    return [{name: value for name, value in zip(_FIELDS, row, strict=True) if value != NONE} for row in orders.tolist()]


def _ids(codes: Sequence[Code] | type[Code]) -> dict[str, int]:
    return {code.id: int(code) for code in codes}


def _matches(value: object, named: Sequence[tuple[str, Sequence[str]]], what: str) -> list[int]:
    """COM-41: the indices that a value may mean, given each thing's name and its other names. A name beats those."""
    typed = as_id(str(value))
    found = [index for index, (name, _) in enumerate(named) if as_id(name) == typed]
    found = found or [index for index, (_, others) in enumerate(named) if typed in map(as_id, others)]
    if not found:
        raise Misfit(f"no such {what}", [name for name, _ in named])
    return found


def _part_matches(value: object, parts: Sequence[Part], what: str) -> list[int]:
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        if not 0 <= value < len(parts):
            raise Misfit(f"no such {what}: there are {len(parts)}, counted from 0")
        return [int(value)]
    return _matches(value, [(part.name, (part.kind, part.name.rstrip("0123456789"))) for part in parts], what)


class Translator:
    """Names and indices, for the ship whose crew must decide now."""

    def __init__(self, encounter: Encounter, battle: State) -> None:
        self._encounter, self._battle, self._ruleset = encounter, battle, encounter.ruleset
        self._ship = decider(battle)
        self._own = encounter.ships[self._ship.index].manifest
        self._prompt = top_prompt(battle) if battle.prompt_count else None

    def members(self, value: object) -> list[int]:
        return _part_matches(value, self._own.crew, f"member aboard {self._encounter.ships[self._ship.index].name}")

    def ships(self, value: object) -> list[int]:
        return _matches(value, [(sheet.name, sheet.known_as) for sheet in self._encounter.ships], "ship")

    def hardpoints(self, verb: VerbCode, target: int | None) -> Sequence[Part]:
        aimed = verb in self._ruleset.aimed_verbs and target is not None
        return self._encounter.ships[target or 0].manifest.hardpoints if aimed else self._own.hardpoints

    def _is_out_of_turn(self, verb: VerbCode) -> bool:
        """Whether the engine refuses the verb before it looks at any parameter."""
        if self._prompt is not None:
            return verb not in (Verb.PASS, self._ruleset.prompts[self._prompt.kind][0])
        only_answers = any(verb == answer for answer, _ in self._ruleset.prompts) and not self._actors(
            verb, strict=True
        )
        return only_answers or self._battle.winner != Winner.UNDECIDED

    def _actors(self, verb: VerbCode, strict: bool = False) -> list[int]:
        """Who might give an order that names nobody."""
        if self._prompt is not None:
            return [int(self._prompt.member)]
        if verb <= Verb.ESCAPE:
            return [NONE]
        crew = self._ship.crew[: self._ship.crew_count]
        able = [int(member.index) for member in crew if self._ruleset.terms.role_verbs[member.role] >> verb & 1]
        return able if able or strict else [0]

    def _accepted(self, verb: VerbCode, given: Mapping[str, Any]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The parameters that must be given, and those that may."""
        if verb in (Verb.MOVE, Verb.ESCAPE) and "stance" in given:
            aimed = as_id(str(given["stance"])) in _ids(AIMED_STANCES)
            return ("stance", "ship") if aimed else ("stance",), ("by", "seat", "square")
        return verb.parameters, ("by", "seat", *(("ship",) if self._prompt is not None else ()))

    def candidates(self, name: str, given: Mapping[str, Any]) -> list[Packed]:
        """Every order that a verb and its parameters might mean, in the order in which COM-41 tries them."""
        with blaming(Place(name, "verb")):
            verb = parse_choice(name, {each.id: each for each in self._ruleset.verbs}, "verb")
        if self._is_out_of_turn(verb):
            return [{"verb": verb}]
        required, optional = self._accepted(verb, given)
        for key in sorted(given.keys() - {*required, *optional}):
            raise Place(key, verb.id).error("no such parameter", (*required, "by", "dice"))
        for key in sorted(set(required) - given.keys()):
            raise Place(None, verb.id).error(f"`{key}` is needed: {verb.id}({', '.join(required)})")
        orders: list[Packed] = [{"verb": verb, "by": by} for by in self._actors(verb)]
        if "by" in given:
            orders = [{"verb": verb}]
        for key in ("by", "weapon", "ship", "hardpoint", "crew", "mode", "dir", "stance", "square", "seat"):
            if key == "ship" and self._prompt is not None:
                with blaming(Place(given.get(key), key)):
                    if key in given and self._prompt.target not in self.ships(given[key]):
                        raise Misfit("the pending reaction is about another ship")
                orders = [order | self._prompt_target(verb) for order in orders]
            elif key in given:
                with blaming(Place(given[key], key)):
                    orders = [order | way for order in orders for way in self._meanings(verb, order, key, given[key])]
        return orders

    def _prompt_target(self, verb: VerbCode) -> Packed:
        return {"ship": int(self._prompt.target)} if self._prompt and verb in self._ruleset.aimed_verbs else {}

    def _meanings(self, verb: VerbCode, order: Packed, key: str, value: Any) -> list[Packed]:
        if key == "square":
            if not isinstance(value, Sequence | np.ndarray) or isinstance(value, str) or len(value) != 2:
                raise Misfit("expected [x, y]")
            x, y = (parse_whole(each, -(10**9), 10**9) for each in value)
            return [{"x": x, "y": y} if 0 <= min(x, y) <= max(x, y) < MAX_MAP else {"x": MAX_MAP, "y": MAX_MAP}]
        if key in ("by", "crew"):
            indices = self.members(value)
        elif key == "ship":
            indices = self.ships(value)
        elif key == "weapon":
            indices = _part_matches(value, self._own.weapons, key)
        elif key == "hardpoint":
            indices = _part_matches(value, self.hardpoints(verb, order.get("ship")), key)
        elif key == "seat":
            indices = [parse_whole(value, 0, MAX_SEATS - 1)]
        elif key == "stance":
            stances = [stance for stance in Stance if (stance == Stance.ESCAPE) == (verb == Verb.ESCAPE)]
            indices = [parse_choice(value, _ids(stances), f"stance for {verb.id}")]
        else:
            indices = [parse_choice(value, _ids(Direction if key == "dir" else self._ruleset.terms.modes), key)]
        return [{key: index} for index in indices]

    def every_candidate(self) -> Iterator[Packed]:
        """Orders among which are all the legal ones."""
        ship = self._ship
        for verb in self._ruleset.verbs:
            if self._is_out_of_turn(verb):
                continue
            orders = [{"verb": int(verb), "by": by} | self._prompt_target(verb) for by in self._actors(verb)]
            for key in verb.parameters:
                if key == "square":
                    reach = int(movement_left(ship))
                    columns = range(max(0, int(ship.x) - reach), min(int(self._battle.width), int(ship.x) + reach + 1))
                    rows = range(max(0, int(ship.y) - reach), min(int(self._battle.height), int(ship.y) + reach + 1))
                    orders = [order | {"x": x, "y": y} for order in orders for y, x in product(rows, columns)]
                else:
                    orders = [order | {key: each} for order in orders for each in range(self._count(verb, order, key))]
            yield from orders

    def _count(self, verb: VerbCode, order: Packed, key: str) -> int:
        ranges: dict[str, Sequence[object] | type[Code]] = {
            "crew": self._own.crew,
            "weapon": self._own.weapons,
            "hardpoint": self.hardpoints(verb, order.get("ship")),
            "ship": self._encounter.ships,
            "mode": self._ruleset.terms.modes,
            "dir": Direction,
        }
        return len(ranges[key])

    def named(self, order: Packed) -> Order:
        def word(key: str, words: Sequence[str]) -> str | None:
            return None if order.get(key, NONE) == NONE else words[order[key]]

        crew = [member.name for member in self._own.crew]
        has_actor = order["verb"] > Verb.ESCAPE or order["verb"] in (Verb.PASS, Verb.WAIT)
        return Order(
            verb=self._ruleset.verbs[order["verb"]].id,
            by=word("by", crew) if has_actor else None,
            weapon=order.get("weapon"),
            ship=self._encounter.ships[order["ship"]].name if "ship" in order else None,
            hardpoint=order.get("hardpoint"),
            crew=word("crew", crew),
            mode=self._ruleset.terms.modes[order["mode"]].id if "mode" in order else None,
            dir=Direction(order["dir"]).id if "dir" in order else None,
            stance=Stance(order["stance"]).id if "stance" in order else None,
            square=(order["x"], order["y"]) if "x" in order else None,
            seat=order.get("seat"),
        )
