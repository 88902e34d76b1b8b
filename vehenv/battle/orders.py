"""Orders as people give them, by name, and their translation to and from the engine's records."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import product
from operator import itemgetter
from typing import Any, Final

import numpy as np

from vehenv.battle.spaces import AIMED_STANCES
from vehenv.encounters.encounter import Encounter
from vehenv.engine import state
from vehenv.engine.codes import NONE, VerbCode
from vehenv.engine.map.movement import movement_left
from vehenv.engine.orders import has_role
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.records import Records, dtype_of, from_bytes
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_MAP, MAX_SEATS, Stance, State, Winner
from vehenv.engine.vocabulary import COMMON_VERBS, Verb
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_whole
from vehenv.rulesets.ruleset import Part

_FIELDS: Final = dtype_of(state.Order).names or ()
_BLANK: Final = dict.fromkeys(_FIELDS, NONE)
_IN_ORDER: Final = itemgetter(*_FIELDS)
_WORDS: Final = ("mode", "role", "source", "to", "dir", "stance")
Packed = dict[str, int]
"""An order's record as a dict, without the fields that are `NONE`."""


@dataclass(frozen=True)
class Order:
    """A verb and its parameters. `weapon` and `hardpoint` count from 0, or are names.

    An order from an agent's menu also has its `seat`. A move has the `stance` that led to its square, and another
    order with a `square` or a `dir` may have the `ship` that it is meant for.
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
    role: str | None = None
    source: str | None = None
    to: str | None = None
    count: int | None = None
    range: int | None = None
    """The distance that the stance `keep` holds."""
    ability: int | str | None = None
    """A name, a stock id, or a place among the ship's abilities. A creature's weapons are among those."""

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
    rows = np.array([_IN_ORDER(_BLANK | order) for order in orders], np.int8)
    return from_bytes(rows.reshape(len(orders), len(_FIELDS)).view(np.uint8), dtype_of(state.Order))


def unpack(orders: Records) -> list[Packed]:
    return [{name: value for name, value in zip(_FIELDS, row, strict=True) if value != NONE} for row in orders.tolist()]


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
    """Names and indices, for one ship: by default the one whose crew must decide now."""

    def __init__(self, encounter: Encounter, battle: State, ship: int | None = None) -> None:
        self._encounter, self._battle, self._ruleset = encounter, battle, encounter.ruleset
        self._ship = decider(battle) if ship is None else battle.ships[ship]
        self._own = encounter.ships[self._ship.index].manifest
        self._prompt = top_prompt(battle) if battle.prompt_count else None

    def members(self, value: object) -> list[int]:
        """COM-41: by name, or else by a role that they hold now."""
        typed, crew = as_id(str(value)), self._own.crew
        role = self._ruleset.terms.role_ids.get(typed)
        if role is None or any(as_id(part.name) == typed for part in crew):
            return _part_matches(value, crew, f"member aboard {self._encounter.ships[self._ship.index].name}")
        holders = [index for index in range(len(crew)) if has_role(self._ship.crew[index], role)]
        if not holders:
            raise Misfit(f"nobody aboard {self._encounter.ships[self._ship.index].name} has that role")
        return holders

    def ships(self, value: object) -> list[int]:
        return _matches(value, [(sheet.name, sheet.known_as) for sheet in self._encounter.ships], "ship")

    def part(self, kind: str, value: object) -> int:
        """One of the ship's `crew`, `weapons` or `hardpoints`."""
        return (self.members(value) if kind == "crew" else _part_matches(value, getattr(self._own, kind), kind[:-1]))[0]

    def abilities(self, value: object, member: int = NONE) -> list[int]:
        """Those of a name. If a member is given, and may use some of them, only those."""
        found = _part_matches(value, self._own.abilities, f"ability of {self._encounter.ships[self._ship.index].name}")
        return [index for index in found if index in self._abilities_of(member)] or found

    def _abilities_of(self, member: int) -> list[int]:
        abilities = self._ship.abilities[: self._ship.ability_count]
        return [index for index, each in enumerate(abilities) if each.member in (member, NONE)]

    def hardpoints(self, verb: VerbCode, target: int | None) -> Sequence[Part]:
        aimed = verb in self._ruleset.aimed_verbs and target is not None
        return self._encounter.ships[target or 0].manifest.hardpoints if aimed else self._own.hardpoints

    def _is_out_of_turn(self, verb: VerbCode) -> bool:
        """Whether the engine refuses the verb before it looks at any parameter."""
        if self._prompt is not None:
            return verb not in (Verb.PASS, *self._ruleset.prompts[self._prompt.kind].verbs)
        return verb in self._ruleset.reactions or self._battle.winner != Winner.UNDECIDED

    def _actors(self, verb: VerbCode) -> list[int]:
        """Who might give an order that names nobody."""
        if self._prompt is not None:
            return [int(self._prompt.member)]
        if verb == Verb.USE:
            return list(range(self._ship.crew_count))
        if has(COMMON_VERBS, verb):
            return [NONE]
        crew, owners = self._ship.crew[: self._ship.crew_count], self._ruleset.terms.owners(verb)
        return [int(member.index) for member in crew if any(has_role(member, role) for role in owners)] or [0]

    def _names_prompts_target(self, verb: VerbCode) -> bool:
        return self._prompt is not None and not {"ship", "square", "dir"} & set(verb.parameters)

    def _accepted(self, verb: VerbCode, given: Mapping[str, Any]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The parameters that must be given, and those that may."""
        if verb in (Verb.MOVE, Verb.ESCAPE) and "stance" in given:
            aimed = as_id(str(given["stance"])) in [stance.id for stance in AIMED_STANCES]
            ranged = ("range",) if as_id(str(given["stance"])) == Stance.KEEP.id else ()
            return ("stance", "ship") if aimed else ("stance",), ("by", "seat", "square", *ranged)
        is_meant = not has(COMMON_VERBS, verb) and {"square", "dir"} & set(verb.parameters)
        optional = ("by", "seat", *verb.optional, *(("ship",) if is_meant or self._prompt is not None else ()))
        left_out = (*verb.optional, *(("square",) if is_meant and "ship" in given else ()))
        return tuple(key for key in verb.parameters if key not in left_out), (*optional, *left_out)

    def candidates(self, name: str, given: Mapping[str, Any]) -> list[Packed]:
        """Every order that a verb and its parameters might mean, in the order in which COM-41 tries them."""
        with blaming(Place(name, "verb")):
            verb = parse_choice(name, self._ruleset.terms.verb_ids, "verb")
        if self._is_out_of_turn(verb):
            return [{"verb": verb}]
        if self._ship.creature and verb in self._ruleset.own_verbs:
            return [{"verb": verb, "by": 0}]
        if verb == Verb.USE:
            given = {"ship": self._encounter.ships[self._ship.index].name, **given}
        required, optional = self._accepted(verb, given)
        for key in sorted(given.keys() - {*required, *optional}):
            raise Place(key, verb.id).error("no such parameter", (*verb.parameters, "by", "dice"))
        for key in sorted(set(required) - given.keys()):
            raise Place(None, verb.id).error(f"`{key}` is needed: {verb.id}({', '.join(required)})")
        defaults = {key: self._values(verb, {}, key)[0] for key in verb.optional}
        orders = [{"verb": verb, "by": by, **defaults} for by in ([NONE] if "by" in given else self._actors(verb))]
        for key in (
            "by",
            "ability",
            "weapon",
            "ship",
            "hardpoint",
            "crew",
            *_WORDS,
            "count",
            "range",
            "square",
            "seat",
        ):
            if key == "ship" and self._prompt is not None and self._names_prompts_target(verb):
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
        elif key == "ability":
            indices = self.abilities(value, order["by"])
        elif key == "hardpoint" and verb in self._ruleset.aimed_verbs and self._battle.ships[order["ship"]].creature:
            indices = [0]  # COM-65: it has none, which the engine will say
        elif key == "hardpoint":
            indices = _part_matches(value, self.hardpoints(verb, order.get("ship")), key)
        elif key == "range":
            indices = [parse_whole(value, 1, MAX_MAP)]
        elif key in ("seat", "count"):
            values = range(MAX_SEATS) if key == "seat" else self._values(verb, order, key)
            indices = [parse_whole(value, values[0], values[-1])]
        else:
            words = self._ruleset.terms.meanings_of(key)
            if key == "stance":
                words = {word: at for word, at in words.items() if (at == Stance.ESCAPE) == (verb == Verb.ESCAPE)}
            indices = [parse_choice(value, words, f"stance for {verb.id}" if key == "stance" else key)]
        return [{key: index} for index in indices]

    def every_candidate(self, actors: Collection[int] | None = None, by_target: bool = False) -> Iterator[Packed]:
        """Orders among which are all the legal ones of some actors; `NONE` stands for the ship's own.

        With `by_target`, an area is given by the ship that it is to cover, and not by its square.
        """
        for verb in self._ruleset.verbs:
            if self._is_out_of_turn(verb):
                continue
            able = [by for by in self._actors(verb) if actors is None or by in actors or self._ship.creature]
            orders = [{"verb": int(verb), "by": by} | self._prompt_target(verb) for by in able]
            for key in verb.parameters if orders else ():
                if key != "square":
                    orders = [order | {key: each} for order in orders for each in self._values(verb, order, key)]
                elif by_target and verb != Verb.MOVE:
                    orders = [order | {"ship": each} for order in orders for each in self._values(verb, order, "ship")]
                else:
                    orders = [order | square for square in self._squares(verb) for order in orders]
            yield from orders

    def _squares(self, verb: VerbCode) -> list[Packed]:
        x, y = int(self._ship.x), int(self._ship.y)
        reach = int(movement_left(self._ship)) if verb == Verb.MOVE else MAX_MAP
        columns = range(max(0, x - reach), min(int(self._battle.width), x + reach + 1))
        rows = range(max(0, y - reach), min(int(self._battle.height), y + reach + 1))
        return [{"x": x, "y": y} for y, x in product(rows, columns)]

    def _values(self, verb: VerbCode, order: Packed, key: str) -> Sequence[int]:
        terms = self._ruleset.terms
        if key == "ability":
            return self._abilities_of(order["by"])
        things: dict[str, Sequence[object]] = {
            "crew": self._own.crew,
            "weapon": self._own.weapons,
            "hardpoint": self.hardpoints(verb, order.get("ship")),
            "ship": self._encounter.ships,
        }
        return terms.counts[verb] if key == "count" else range(len(things.get(key, terms.words_for(key))))

    def named(self, order: Packed) -> Order:
        crew, terms = [member.name for member in self._own.crew], self._ruleset.terms
        is_a_members = not has(COMMON_VERBS, order["verb"]) or order["verb"] in (Verb.PASS, Verb.WAIT, Verb.USE)
        has_actor = is_a_members and not self._ship.creature
        named: dict[str, Any] = {key: order.get(key) for key in ("weapon", "hardpoint", "count", "range", "seat")}
        named |= {key: terms.words_for(key)[order[key]] for key in _WORDS if key in order}
        return Order(
            verb=self._ruleset.verbs[order["verb"]].id,
            by=crew[order["by"]] if has_actor and order.get("by", NONE) != NONE else None,
            ship=self._encounter.ships[order["ship"]].name if "ship" in order else None,
            crew=crew[order["crew"]] if "crew" in order else None,
            ability=self._own.abilities[order["ability"]].name if "ability" in order else None,
            square=(order["x"], order["y"]) if "x" in order else None,
            **named,
        )
