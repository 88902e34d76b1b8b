"""The keys of an encounter file that all rulesets share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Final, Self, TypeVar

from pydantic import Field, PlainValidator, ValidationInfo, model_validator

from vehenv.engine.state import MAX_ATTACKS, MAX_MAP, MAX_SHIPS, Border, Skill, Terrain
from vehenv.errors import Problem
from vehenv.files.abilities import MAX_USES, Abilities
from vehenv.files.lengths import FeetPerSquare, MapScale, RangeValue, Speed, doubt_range, doubt_speed
from vehenv.files.printed import Ability, Attack, Piercing, Recharge, doubt_ability, doubt_remark, figure
from vehenv.files.source import Place, Text, as_id
from vehenv.files.stat_blocks import MAX_COPIES, StatBlock
from vehenv.files.story import Motives, Objectives, ObjectiveSpec, Rounds, Square
from vehenv.files.validation import Format, Spec
from vehenv.files.values import (
    Bounded,
    DiceValue,
    Many,
    Misfit,
    Modifier,
    Name,
    Prose,
    Switch,
    as_text,
    numbers,
    one_of,
    parse_choice,
    parse_numbers,
    parse_whole,
    real,
    short_for,
    symbols,
    whole,
)

T = TypeVar("T")

MAX_HP: Final = 1_000_000
DEFAULT_MAP_SIZE: Final = (32, 32)
MAX_SOURCE_SQUARES: Final = 10_000
"""Across a map file, before it is cropped or coarsened."""
_MAX_PIXELS_ACROSS: Final = 100_000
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
Rating = Annotated[int, figure(0, 900)]
"""Damage taken off each hit. Two of these stay within what `mean_damage` is exact for."""


Copies = Annotated[int, whole(1, MAX_COPIES)]
Attacks = Annotated[int, whole(1, MAX_ATTACKS)]
Skills = Annotated[dict[Skill, int], PlainValidator(_parse_skills)]

_HP_LABELS: Final = {"hit_points": "hp", "max_hp": "hp", "current_hit_points": "current_hp"}
_ABILITIES: Final = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_LARGEST_EXTRA: Final = 3
"""The most that a fine weapon adds to its gunner's bonus."""


def score_labels(*abilities: str) -> dict[str, str]:
    return {label: ability for ability in abilities for label in (ability[:3], f"{ability}_score")}


class MemberSpec(StatBlock):
    """A ruleset adds `role`."""

    LABELS: ClassVar = _HP_LABELS | {"proficiency_bonus": "proficiency", "pb": "proficiency", "lvl": "level"}
    NUMBERS_COPIES: ClassVar = True

    name: Name | None = None
    count: Copies = 1
    tier: TierName | None = None
    ability: Ability | None = None
    proficiency: Modifier | None = None
    level: Annotated[int, whole(0, 100)] | None = None
    hp: Annotated[int, figure(1, 10_000)] | None = None
    current_hp: Annotated[int, whole(0, 10_000)] | None = None
    skills: Skills = Field(default_factory=dict)
    attacks: Attacks | None = None
    abilities: Abilities = ()
    notes: Prose | None = None

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        yield from super().doubts(place, scale)
        yield from doubt_ability(self.ability, place, "ability")


def working_roles(typed: Iterable[T], idle: T) -> list[T]:
    """A member's roles, each once. Only one who has no other keeps the `idle` one."""
    return [role for role in dict.fromkeys(typed) if role != idle] or [idle]


class WeaponSpec(StatBlock):
    """COM-40. A ruleset says what `base` may be."""

    LABELS: ClassVar = {
        **dict.fromkeys(("dmg", "hit"), "damage"),
        **dict.fromkeys(("atk", "attack_bonus"), "attack"),
        **dict.fromkeys(("rng", "reach"), "range"),
    }

    name: Name | None = None
    base: Any = None
    count: Copies = 1
    damage: DiceValue | None = None
    range: RangeValue | None = None
    attack: Attack | None = None
    to_hit: Modifier = 0
    shots: Annotated[int, whole(0, MAX_USES)] | None = None
    recharge: Recharge | None = None
    piercing: Piercing = 0
    notes: Prose | None = None

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if self.base is None and self.damage is None:
            raise Misfit("give `base` (a stock id), or `damage` for a homebrew weapon (COM-40)")
        if self.attack is not None and self.to_hit:
            raise Misfit("`attack` is the whole bonus, so leave this out (COM-46)", at=("to_hit",))
        return self

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        yield from super().doubts(place, scale)
        yield from doubt_range(self.range, place, scale)
        if self.to_hit > _LARGEST_EXTRA:
            mend = f"if it is the whole bonus, as a stat block prints it, write `attack: {self.to_hit:+}`"
            yield place.at("to_hit").problem(f"this is added to the gunner's own bonus; {mend}")


class ShipSpec(StatBlock, Motives):
    """A ship, once `base` and `from` have been merged into it. A ruleset adds `crew` and its own keys."""

    LABELS: ClassVar[Mapping[str, str]] = {
        **_HP_LABELS,
        **dict.fromkeys(("armor_class", "armour_class"), "ac"),
        **dict.fromkeys(("spd", "fly_speed", "flying_speed"), "speed"),
        "hull_points": "hp",
    }
    UNUSED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys((*_ABILITIES, *(ability[:3] for ability in _ABILITIES)), ""),
        **dict.fromkeys(("fort", "fortitude", "fortitude_defense"), ""),
        "threshold": "if a hit for less is to do nothing, write `damage_threshold`",
        **dict.fromkeys(("damage_immunities", "damage_resistances", "condition_immunities"), ""),
        **dict.fromkeys(("cargo", "cargo_capacity", "creature_capacity", "passengers", "travel_pace", "cost"), ""),
        **dict.fromkeys(("challenge", "cr", "cl", "consumables", "hyperdrive", "availability"), ""),
        **dict.fromkeys(("init", "initiative"), "initiative is worked out from the crew"),
    }

    name: Name | None = None
    base: Prose | None = None
    source: Prose | None = Field(None, alias="from")
    token: Prose | None = None
    known_as: Many[Name] = ()
    count: Annotated[int, whole(1, MAX_SHIPS)] = 1
    at: Square | None = None
    arrives: Rounds = 1
    hidden: Switch = False
    tier: TierName = "regular"
    agent: Any = None
    hp: Annotated[int, figure(1, MAX_HP)] | None = None
    current_hp: Annotated[int, whole(1, MAX_HP)] | None = None
    ac: Annotated[int, figure(0, 100)] | None = None
    speed: Speed | None = None
    damage_threshold: Rating = 0
    abilities: Abilities = ()
    creature: Switch = False
    feet_per_square: FeetPerSquare | None = None
    """For its own lengths, in an encounter that has no scale."""
    notes: Prose | None = None
    format: Format | None = None

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        yield from super().doubts(place, scale)
        yield from doubt_speed(self.speed, place, scale)
        for key, value in place.node.items():
            if isinstance(value, str) and "(" in value and as_id(key) in ("hp", "ac", "shields", "hardness"):
                yield from doubt_remark(place.at(key))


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


def _parse_map_size(value: object, info: ValidationInfo) -> tuple[int, ...]:
    has_file = info.data.get("source") or info.data.get("picture")
    form = "[width, height], or width x height"
    if isinstance(value, str):
        value = re.split(r"x|\*|by|,", symbols(value, form).removesuffix("squares"))
    return parse_numbers(value, 2, 1, MAX_SOURCE_SQUARES if has_file else MAX_MAP, form)


def _parse_map_file(value: object) -> str:
    if isinstance(value, Mapping | list | tuple) or re.fullmatch(r"[\d\s.~!#x×*,]+|.*\n.*", str(value), re.DOTALL):
        raise Misfit("expected a file's path; a map that is typed has keys, as in `size: [30, 16]` or `rows: |`")
    return str(value)


_MapSize = Bounded(_parse_map_size, low=1, high=MAX_SOURCE_SQUARES, count=2, takes_words=True)
_Offset = numbers(2, -_MAX_PIXELS_ACROSS, _MAX_PIXELS_ACROSS, "[x, y], in pixels")
_Crop = numbers(4, 0, MAX_SOURCE_SQUARES, "[x, y, width, height], in squares")


class MapSpec(Spec):
    source: Annotated[str, PlainValidator(_parse_map_file)] | None = Field(default=None, alias="from")
    picture: Prose | None = None
    grid: Annotated[float, real(1, _MAX_PIXELS_ACROSS)] | None = None
    offset: Annotated[tuple[int, int], _Offset] = (0, 0)
    crop: Annotated[tuple[int, int, int, int], _Crop] | None = None
    coarsen: Annotated[int, whole(1, MAX_SOURCE_SQUARES)] = 1
    size: Annotated[tuple[int, int], _MapSize] | None = None
    rows: Annotated[tuple[str, ...], PlainValidator(_parse_rows)] = ()

    @property
    def extent(self) -> tuple[int, int]:
        return (len(self.rows[0]), len(self.rows)) if self.rows else self.size or DEFAULT_MAP_SIZE

    @model_validator(mode="before")
    @classmethod
    def _a_file_is_enough(cls, value: Any) -> Any:
        return short_for("from")(value)

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.crop and not min(self.crop[2:]):
            raise Misfit("expected [x, y, width, height], with a width and a height of at least 1", at=("crop",))
        if self.source is not None or self.picture is not None:
            return self
        for key in sorted(self.model_fields_set & {"grid", "offset", "crop", "coarsen"}):
            raise Misfit("this is for a map from a file, so give `from` or `picture` too", at=(key,))
        if self.size and self.size != self.extent:
            raise Misfit(f"the rows make a map of {list(self.extent)}, so leave `size` out", at=("size",))
        return self


def lost_rows(encounter: Place) -> Iterator[Problem]:
    """A `#` is an obstacle to us and a comment to YAML, so look for the first comment that is part of the map."""
    area = encounter.at("map")
    try:
        width = None if area.get("rows") is None else len(_parse_rows(area.get("rows"))[0])
    except Misfit:
        width = None
    if isinstance(area.node, Mapping) and not any(as_id(str(key)) == "rows" for key in area.node):
        return
    for comment in encounter.comments_under("map"):
        signs = "".join(comment.text.replace("…", "...").split()).rstrip(",")
        if set(signs) <= set(TERRAIN_SIGNS) and (width in (None, len(signs)) or not comment.is_alone):
            cause = (
                "YAML takes this part of the map for a comment; write `rows: |`, and indent every row alike below it"
            )
            yield Problem(cause, area.file, comment.line, area.at("rows").key, comment.text)
            return


def _parse_ships(value: object) -> list[Any]:
    if not isinstance(value, list | tuple) or not value:
        raise Misfit("expected a list of at least one ship, each starting with a dash")
    if len(value) >= MAX_SHIPS:
        raise Misfit(f"a battle has at most {MAX_SHIPS} ships (COM-34)")
    return list(value)


class SideSpec(Motives):
    ships: Annotated[list[Any], PlainValidator(_parse_ships)]
    agent: Any = None
    objective: Objectives = (ObjectiveSpec.model_construct(),)
    surprised: Switch = False
    home_edge: Annotated[Border, one_of({border.id: border for border in Border}, "edge")] | None = None


class EncounterSpec(Spec):
    """Ships, designs and options are validated apart, since their keys depend on the ruleset."""

    format: Format | None = None
    name: Name | None = None
    ruleset: Prose
    options: dict[str, Any] = Field(default_factory=dict)
    scale: Prose | None = None
    feet_per_square: FeetPerSquare | None = None
    round_limit: Rounds = 30
    map: MapSpec = Field(default_factory=MapSpec)
    designs: dict[str, Any] = Field(default_factory=dict)
    players: SideSpec
    enemies: SideSpec
    notes: Prose | None = None
