"""What the rest of the program knows of a ruleset, and how one is found by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from random import Random
from typing import Any, Final

from vehenv.engine.codes import FactCode, Phrase, VerbCode
from vehenv.engine.options import Options
from vehenv.engine.records import Records, stack
from vehenv.engine.running.kernels import Kernels, is_compiled, load_kernels, python_kernels
from vehenv.engine.state import Stance, State
from vehenv.engine.vocabulary import Verb
from vehenv.errors import Problem
from vehenv.files.encounter import ShipSpec
from vehenv.files.playbook import Terms, compile_playbook
from vehenv.files.reading import read
from vehenv.files.source import Place, as_id, plain
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.generator import GeneratorSettings

_COMMON_STOCK: Final = Path(__file__).parent


@dataclass(frozen=True)
class Part:
    """A member, weapon or hardpoint, as far as the record cannot hold it. `kind` is a role, a mount or a module."""

    name: str
    kind: str
    notes: str | None = None


@dataclass(frozen=True)
class Manifest:
    """What a ship turned out to be made of."""

    hull: str
    crew: tuple[Part, ...]
    weapons: tuple[Part, ...]
    hardpoints: tuple[Part, ...] = ()
    warnings: tuple[Problem, ...] = ()
    group: str | None = None
    """Allies of one group share an initiative and a starting square."""
    abilities: tuple[Part, ...] = ()
    """The loader fills these in. A `kind` is a stock id, or else the name before `count` numbered it."""


@dataclass(frozen=True)
class Area:
    """The squares that an order covers, some of which may be off the map, and the set of the ships that it reaches."""

    squares: Sequence[tuple[int, int]]
    caught: int


@dataclass(frozen=True)
class Question:
    """A kind of prompt: the verbs that may answer it, and how it is put."""

    verbs: Sequence[VerbCode]
    text: str
    rule: str | None = None
    """If it is not that of the first verb."""


@dataclass(frozen=True)
class Columns:
    """The names of the ruleset's own observation columns."""

    ship: Sequence[str] = ()
    hardpoint: Sequence[str] = ()
    member: Sequence[str] = ()


@dataclass(frozen=True)
class EnvTerms:
    """The terms that the v0 envs and networks know. They number each by its place here, which is not its code."""

    verbs: Sequence[VerbCode]
    stances: Sequence[Stance]
    order_facts: Sequence[FactCode]
    situation_facts: Sequence[FactCode]


@dataclass(frozen=True)
class Setting:
    """What a GM may set by a ruling, of a ship or one of its `crew`, `weapons`, `hardpoints` or `abilities`."""

    key: str
    field: str
    """Its path in the record of that ship or part."""
    values: Sequence[str] | range = ("no", "yes")
    """Words stand for their index."""
    of: str | None = None
    most: str | None = None
    """The path of a field that it may not exceed."""
    apply: Callable[..., None] | None = None
    """Given the battle, the ship, any part and the value, does more than write the field."""
    read: Callable[[Any], int] | None = None
    """Given the ship or the part, its value, if that is not simply the field's."""


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    """Each list of codes is the engine's, followed by the ruleset's own."""

    name: str
    state: type[State]
    options: type[Options]
    terms: Terms
    refusals: Sequence[Phrase]
    events: Sequence[Phrase]
    labels: Sequence[Phrase]
    ship_spec: type[ShipSpec]
    outfit: Callable[[Any, Any, Any, Place], Manifest]
    """Fills in a ship's record, given the battle's, from a `ship_spec`."""
    view_ship: Callable[[Any, Any, Manifest], dict[str, Any]]
    """The ruleset's own keys of a ship in `Battle.view()`."""
    generate: Callable[[Random, GeneratorSettings], dict[str, Any]]
    stock: Path
    """Holds ships.yaml, encounters/, playbooks/ and starters/; and ace.safetensors, if vehenv does not ship it."""
    pilot_role: int = 0
    prompts: Sequence[Question] = ()
    """By kind of prompt."""
    columns: Columns = Columns()
    figures: Sequence[str] = ()
    """The keys of a ship's, weapon's or member's view that a stat block shows, if they are set."""
    aimed_verbs: Sequence[VerbCode] = ()
    """The verbs whose `hardpoint` is the target's."""
    reflexive_verbs: Sequence[VerbCode] = ()
    """The verbs whose `ship` may be the actor's own."""
    scales: Sequence[str] = ()
    """The first is the default."""
    largest_group: int = 1
    downtime: Mapping[str, Callable[[Any, Any, Any], int]] = field(default_factory=dict)
    """COM-37: by name, functions of a battle, a ship and a member that do a task or return a refusal."""
    settings: Sequence[Setting] = ()
    """Beside those of every ruleset."""
    settle: Callable[[Any, Any, bool], None] = lambda battle, ship, moved: None
    """Brings a ship's record into line after a ruling, which may have moved it."""
    wear: Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]] = lambda typed, view: {}
    """Given a ship as typed and its view, the ruleset's own keys that carry its damage into another encounter."""
    feet_per_square: Callable[[Any], int | None] = lambda battle: None
    """COM-44: the width of a square in a battle whose options and scale are set, if the rules give one."""
    refuse_hiding: Callable[[Any, Any], int] | None = None
    """COM-52, if the rules have hiding: why a ship cannot hide where it is, or `LEGAL`."""
    creature: Mapping[str, Any] | None = None
    """COM-65, if the rules allow creatures: the keys of their body, an unarmed ship with a lone pilot."""
    has_own_threshold: bool = False
    """COM-63: whether `outfit` gives a vehicle's `damage_threshold` another meaning."""
    area_of: Callable[[Any, Any, Any], Area | None] = lambda battle, ship, order: None
    """Where a legal order with one of the ruleset's own verbs falls, if it has an area."""
    names_for: Callable[[Manifest], Mapping[str, str]] = lambda manifest: {}
    """What people call those values of an order's parameters that stand for a part of the ship."""

    def __repr__(self) -> str:
        return f"<ruleset {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return get_ruleset, (self.name,)

    @cached_property
    def kernels(self) -> Kernels:
        return load_kernels(self.name, self.state)

    def play_at_once(self) -> bool:
        """If the rules have yet to be compiled, run them as Python until `load_compiled`. Returns whether it will.

        That suits one battle. Anything that plays many, such as a search, is quicker if it waits for the compiler.
        """
        is_needed = not self.is_compiled
        if is_needed:
            vars(self).setdefault("kernels", python_kernels())
        return is_needed

    def load_compiled(self) -> None:
        vars(self)["kernels"] = load_kernels(self.name, self.state)

    @property
    def is_compiled(self) -> bool:
        """Whether `kernels` has nothing to compile."""
        return is_compiled(self.name, self.state)

    @property
    def verbs(self) -> tuple[VerbCode, ...]:
        return tuple(self.terms.verbs)

    @property
    def own_verbs(self) -> tuple[VerbCode, ...]:
        """All but moving, passing and waiting, which every ruleset has."""
        return self.verbs[len(Verb) :]

    @cached_property
    def v0(self) -> EnvTerms:
        return EnvTerms(
            [verb for verb in self.verbs if verb.in_v0],
            [stance for stance in self.terms.stances if stance.in_v0],
            [fact for fact in self.terms.order_facts if fact.in_v0],
            [fact for fact in self.terms.situation_facts if fact.in_v0],
        )

    @cached_property
    def reactions(self) -> frozenset[VerbCode]:
        """The verbs that can only answer a prompt."""
        return frozenset(verb for each in self.prompts for verb in each.verbs if not self.terms.owners(verb))

    @cached_property
    def stock_ships(self) -> Mapping[str, Any]:
        return {as_id(name): ship for name, ship in read(self.stock / "ships.yaml").node.items()}

    @cached_property
    def stock_creatures(self) -> Mapping[str, Any]:
        return read(_COMMON_STOCK / "creatures.yaml").node if self.creature else {}

    @cached_property
    def glossary(self) -> Mapping[str, Any]:
        """What `verbs` do, lines to read `aloud`, when `effects` end, `reasons` for orders, and `ruled_numbers`."""
        empty: dict[str, Any] = {"verbs": {}, "aloud": {}, "effects": {}, "reasons": [], "ruled_numbers": []}
        return empty | self._optional("glossary.yaml")

    @cached_property
    def imports(self) -> Mapping[str, Any]:
        """For a Foundry vehicle: keys by its `sizes` and `always`, its `abilities`, `most_weapons`, `no_threshold`."""
        return self._optional("imports.yaml")

    @cached_property
    def tactics(self) -> Mapping[str, Any]:
        """For game prep: the `card`'s orders and `signs`, crews' `styles`, players' `counters`, `loadout` steps."""
        empty: dict[str, Any] = {key: {} for key in ("signs", "tracks", "styles", "loadout")}
        return empty | {"card": [], "counters": [], "leaders": [], "rolls": []} | self._optional("tactics.yaml")

    @cached_property
    def looks(self) -> Mapping[str, Any]:
        """For the table: the `sky` by scale, and the `silhouettes` by stock ship or class."""
        return {"sky": {}, "silhouettes": {}} | self._optional("looks.yaml")

    @cached_property
    def stations(self) -> Mapping[str, Any]:
        """For learners: the topics that each of the `roles` sees, and the columns of `topics` and `everywhere`."""
        common, own = plain(read(_COMMON_STOCK / "stations.yaml").node), self._optional("stations.yaml")
        topics = {topic: columns + own.get("topics", {}).get(topic, []) for topic, columns in common["topics"].items()}
        return {"everywhere": common["everywhere"], "topics": topics, "roles": own.get("roles", {})}

    def _optional(self, name: str) -> dict[str, Any]:
        return plain(read(self.stock / name).node) if (self.stock / name).exists() else {}

    def _stock_lines(self, *paths: Path) -> Records:
        lines = stack([compile_playbook(read(path), self.name, self.terms)[1] for path in paths if path.exists()])
        lines["for_stories"] = True
        return lines

    @cached_property
    def ability_lines(self) -> Records:
        """The lines that spend abilities. The last makes a creature's attacks."""
        return self._stock_lines(_COMMON_STOCK / "abilities.yaml")

    @cached_property
    def story_lines(self) -> Records:
        """The lines that pursue objectives: the ruleset's own in story.yaml, and then those of every ruleset."""
        return self._stock_lines(self.stock / "story.yaml", _COMMON_STOCK / "story.yaml")

    @cached_property
    def guiding_lines(self) -> Records:
        """Those of both kinds, which go in front of a network that was trained on neither."""
        return stack([self.ability_lines, self.story_lines])

    @cached_property
    def stock_encounters(self) -> Mapping[str, Path]:
        return {f"{self.name}/{path.stem}": path for path in sorted(self.stock.glob("encounters/*.yaml"))}

    @cached_property
    def stock_playbooks(self) -> Mapping[str, Path]:
        return {path.stem: path for path in sorted(self.stock.glob("playbooks/*.yaml"))}


@cache
def _installed() -> dict[str, Any]:
    return {entry.name: entry for entry in entry_points(group="vehenv.rulesets")}


def ruleset_names() -> list[str]:
    return sorted(_installed())


def get_ruleset(name: str | Place) -> Ruleset:
    """The ruleset of that name, from the `vehenv.rulesets` entry points."""
    place = name if isinstance(name, Place) else Place(name, "ruleset")
    if place.node is None:
        raise place.error("this key is required", ruleset_names())
    with blaming(place):
        ruleset: Ruleset = parse_choice(place.node, _installed(), "ruleset").load()
    return ruleset
