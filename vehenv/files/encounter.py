"""The keys of an encounter file that all rulesets share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, NamedTuple, Self, TypeVar

from pydantic import Field, PlainValidator, model_validator

from vehenv.engine.state import MAX_MAP, MAX_ROUNDS, MAX_SHIPS, Border, Objective, Skill, Terrain
from vehenv.files.source import Text, as_id
from vehenv.files.validation import Format, Spec
from vehenv.files.values import (
    DiceValue,
    Many,
    Misfit,
    Modifier,
    Name,
    Prose,
    RangeValue,
    as_text,
    numbers,
    one_of,
    parse_choice,
    parse_name,
    parse_whole,
    whole,
)

T = TypeVar("T")

MAX_HP: Final = 1_000_000
DEFAULT_MAP_SIZE: Final = (32, 32)
TERRAIN_SIGNS: Final = {".": Terrain.OPEN, "~": Terrain.CLOUD, "!": Terrain.HAZARD, "#": Terrain.OBSTACLE}


TIERS: Final = ("green", "regular", "veteran", "elite")  # COM-18

SKILLS: Final = {skill.id: skill for skill in Skill} | {  # COM-43
    "piloting": Skill.PILOT,
    "vehicle": Skill.PILOT,
    "dexterity": Skill.PILOT,
    "engineering": Skill.MECHANICS,
    "computer_use": Skill.USE_COMPUTER,
}


def _parse_skills(value: object) -> dict[Skill, int]:
    if not isinstance(value, Mapping):
        raise Misfit("expected totals by skill, such as {attack: +6}")
    totals: dict[Skill, int] = {}
    for name, typed in value.items():
        try:
            skill, total = parse_choice(name, SKILLS, "skill"), parse_whole(typed, -50, 50)
        except Misfit as misfit:
            raise Misfit(str(misfit), misfit.choices, (name,), name) from None
        totals[skill] = max(total, totals.get(skill, total))
    return totals


TierName = Annotated[str, one_of(list(TIERS), "tier")]
Rating = Annotated[int, whole(0, 900)]
"""Damage taken off each hit. Two of these stay within what `mean_damage` is exact for."""
Square = Annotated[tuple[int, int], numbers(2, 0, MAX_MAP - 1, "[x, y]")]


class MemberSpec(Spec):
    """A ruleset adds `role`."""

    name: Name | None = None
    tier: TierName | None = None
    ability: Modifier | None = None
    proficiency: Modifier | None = None
    level: Annotated[int, whole(0, 100)] | None = None
    hp: Annotated[int, whole(1, 10_000)] | None = None
    current_hp: Annotated[int, whole(0, 10_000)] | None = None
    skills: Annotated[dict[Skill, int], PlainValidator(_parse_skills)] = Field(default_factory=dict)
    notes: Prose | None = None


def working_roles(typed: Iterable[T], idle: T) -> list[T]:
    """A member's roles, each once. Only one who has no other keeps the `idle` one."""
    return [role for role in dict.fromkeys(typed) if role != idle] or [idle]


class WeaponSpec(Spec):
    """COM-40. A ruleset says what `base` may be."""

    name: Name | None = None
    base: Any = None
    damage: DiceValue | None = None
    range: RangeValue | None = None
    to_hit: Modifier = 0
    notes: Prose | None = None

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if self.base is None and self.damage is None:
            raise Misfit("give `base` (a stock id), or `damage` for a homebrew weapon (COM-40)")
        return self


class ShipSpec(Spec):
    """A ship, once `base` and `from` have been merged into it. A ruleset adds `crew` and its own keys."""

    name: Name | None = None
    base: Prose | None = None
    source: Prose | None = Field(None, alias="from")
    known_as: Many[Name] = ()
    count: Annotated[int, whole(1, MAX_SHIPS)] = 1
    at: Square | None = None
    tier: TierName = "regular"
    agent: Any = None
    hp: Annotated[int, whole(1, MAX_HP)] | None = None
    current_hp: Annotated[int, whole(1, MAX_HP)] | None = None
    ac: Annotated[int, whole(0, 100)] | None = None
    speed: Annotated[int, whole(0, MAX_MAP)] | None = None
    notes: Prose | None = None
    format: Format | None = None


def _parse_rows(value: object) -> tuple[str, ...]:
    text = "\n".join(map(as_text, value)) if isinstance(value, list | tuple) else as_text(value, "rows of squares")
    lines = ["".join(line.split()) for line in text.replace("…", "...").splitlines()]
    rows, typed_at = tuple(filter(None, lines)), [index for index, line in enumerate(lines) if line]
    if isinstance(value, Text) and value.folded:
        raise Misfit("start the map with `rows: |` on a line of its own, or YAML joins the rows and drops any from #")
    for number, row in enumerate(rows, 1):
        at = (typed_at[number - 1],)
        if unknown := sorted(set(row) - set(TERRAIN_SIGNS)):
            raise Misfit(f"row {number} holds {unknown[0]!r}; use . open, ~ cloud, ! hazard and # obstacle", at=at)
        if len(row) != len(rows[0]):
            raise Misfit(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}", at=at)
    if not rows or max(len(rows), len(rows[0])) > MAX_MAP:
        raise Misfit(f"a map has 1 to {MAX_MAP} rows and columns (COM-34)")
    return rows


class MapSpec(Spec):
    size: Annotated[tuple[int, int], numbers(2, 1, MAX_MAP, "[width, height]")] | None = None
    rows: Annotated[tuple[str, ...], PlainValidator(_parse_rows)] = ()

    @property
    def extent(self) -> tuple[int, int]:
        return (len(self.rows[0]), len(self.rows)) if self.rows else self.size or DEFAULT_MAP_SIZE

    @model_validator(mode="after")
    def _size_matches_rows(self) -> Self:
        if self.size and self.size != self.extent:
            raise Misfit(f"the rows make a map of {list(self.extent)}, so leave `size` out", at=("size",))
        return self


class Goal(NamedTuple):
    """COM-30."""

    objective: Objective
    ship: str = ""
    rounds: int = 0


def _parse_objective(value: object) -> Goal:
    if not isinstance(value, Mapping) and as_id(as_text(value, "one objective")) == "destroy":
        return Goal(Objective.DESTROY)
    form = "expected destroy, {escape: SHIP} or {survive: ROUNDS}"
    if not isinstance(value, Mapping) or len(value) != 1:
        raise Misfit(form)
    ((key, detail),) = value.items()
    try:
        if parse_choice(key, {"escape": True, "survive": False}, "objective"):
            return Goal(Objective.ESCAPE, ship=parse_name(detail))
        return Goal(Objective.SURVIVE, rounds=parse_whole(detail, 1, MAX_ROUNDS))
    except Misfit as misfit:
        raise Misfit(str(misfit), misfit.choices, (key,), key) from None


def _parse_ships(value: object) -> list[Any]:
    if not isinstance(value, list | tuple) or not value:
        raise Misfit("expected a list of at least one ship, each starting with a dash")
    if len(value) >= MAX_SHIPS:
        raise Misfit(f"a battle has at most {MAX_SHIPS} ships (COM-34)")
    return list(value)


class SideSpec(Spec):
    ships: Annotated[list[Any], PlainValidator(_parse_ships)]
    agent: Any = None
    objective: Annotated[Goal, PlainValidator(_parse_objective)] = Goal(Objective.DESTROY)
    home_edge: Annotated[Border, one_of({border.id: border for border in Border}, "edge")] | None = None


class EncounterSpec(Spec):
    """Ships, designs and options are validated apart, since their keys depend on the ruleset."""

    format: Format | None = None
    name: Name | None = None
    ruleset: Prose
    options: dict[str, Any] = Field(default_factory=dict)
    scale: Prose | None = None
    round_limit: Annotated[int, whole(1, MAX_ROUNDS)] = 30
    map: MapSpec = Field(default_factory=MapSpec)
    designs: dict[str, Any] = Field(default_factory=dict)
    players: SideSpec
    enemies: SideSpec
    notes: Prose | None = None
