"""The encounter builder's forms, read off a ruleset's schema."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, Final, Literal, NotRequired, get_args, get_origin

from typing_extensions import TypedDict

from vehenv.crews.lookup import agent_names
from vehenv.engine.state import Skill
from vehenv.files.abilities import AbilitySpec, EffectSpec, HouseAbilitySpec, stock_abilities
from vehenv.files.creature import CreatureSpec, NaturalWeaponSpec
from vehenv.files.options import HOUSE_ABILITIES, choices_of, described_options
from vehenv.files.reading import read
from vehenv.files.source import plain
from vehenv.files.story import Motives
from vehenv.files.validation import Spec
from vehenv.files.values import Offering
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_app.catalogue import catalogue

_STORY_KEYS: Final = ("arrives", "hidden", *Motives.model_fields)
_ELSEWHERE: Final = ("from", "token", "known_as", "format", "roles", "agent", "at", "count", "creature", *_STORY_KEYS)
_LAST: Final = ("skills", "notes", "abilities")


class Field(TypedDict):
    """A `list` holds mappings of `fields`, in which a bare value stands for the first. A `mapping` is one of them."""

    key: str
    kind: Literal["text", "word", "words", "skills", "list", "mapping"]
    choices: list[str]
    fields: list[Field]
    stock: NotRequired[dict[str, dict[str, Any]]]
    """For a list, what each `base` stands for."""


class HouseRule(TypedDict):
    id: str
    default: str
    about: str
    choices: list[str]
    is_list: bool
    """Whether it takes several values: any of its `choices`, or else numbers."""


class RulesetForms(TypedDict):
    name: str
    scales: list[str]
    agents: list[str]
    styles: list[str]
    encounters: dict[str, str]
    """Stock ids, with their notes."""
    ships: dict[str, dict[str, Any]]
    ship_fields: list[Field]
    folded: dict[str, str]
    """Lists that a ship may have, each of which goes into one of its fields."""
    creatures: dict[str, dict[str, Any]]
    """Empty if the ruleset has none, not even a GM's own."""
    creature_fields: list[Field]
    house_rules: list[HouseRule]
    house_abilities: Field
    has_hiding: bool


def _is_spec(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Spec)


def _pieces(hint: Any) -> Iterator[Any]:
    yield get_origin(hint) or hint
    for each in get_args(hint):
        yield from _pieces(each)


def _holding(key: str, spec: type[Spec]) -> Field:
    fields = sorted(fields_of(spec), key=lambda each: each["key"] not in ("base", "role"))
    field = Field(key=key, kind="mapping" if spec is EffectSpec else "list", choices=[], fields=fields)
    if issubclass(spec, AbilitySpec):
        field["stock"] = plain(stock_abilities())
    return field


def _is_shown(spec: type[Spec], key: str) -> bool:
    """A creature's weapon is no stock gun, and a stock creature's may have a `count`."""
    return key != "base" if spec is NaturalWeaponSpec else key not in _ELSEWHERE


def fields_of(spec: type[Spec]) -> list[Field]:
    fields = []
    for name, info in spec.model_fields.items():
        key, pieces = info.alias or name, [*_pieces(info.annotation), *info.metadata]
        field = Field(key=key, kind="text", choices=[], fields=[])
        if inner := next(filter(_is_spec, pieces), None):
            field = _holding(key, inner)
        elif offering := next((each for each in pieces if isinstance(each, Offering)), None):
            field["kind"], field["choices"] = "words" if tuple in pieces else "word", list(offering.choices)
        elif key == "skills":
            field["kind"], field["choices"] = "skills", [skill.id for skill in Skill]
        if _is_shown(spec, key):
            fields.append(field)
    return sorted(fields, key=lambda each: (each["kind"] == "list", each["key"] in _LAST))


def _house_abilities(ruleset: Ruleset) -> Field:
    field = _holding(HOUSE_ABILITIES, HouseAbilitySpec)
    role = next(each for each in field["fields"] if each["key"] == "role")
    role["kind"], role["choices"] = "words", [each.id for each in ruleset.terms.roles]
    return field


def _house_rules(ruleset: Ruleset) -> Iterator[HouseRule]:
    for row in catalogue("options", ruleset.name)["options"]:
        is_switch = isinstance(described_options(ruleset.options)[row["id"]].default, bool)
        choices = ["true", "false"] if is_switch else choices_of(ruleset.options, row["id"])
        if row["id"] == "banned":
            choices = [verb for verb in ruleset.terms.verb_ids if verb not in ("end_turn", "pass")]
        yield HouseRule(
            id=row["id"],
            default=row["default"],
            about=f"{row['about']} ({row['rule']})",
            choices=choices,
            is_list=row["id"] == "banned" or row["default"].startswith("["),
        )


@cache
def forms_of(ruleset: Ruleset) -> RulesetForms:
    return RulesetForms(
        name=ruleset.name,
        scales=list(ruleset.scales),
        agents=agent_names(ruleset.name),
        styles=list(tactics_of(ruleset)["styles"]),
        encounters={name: str(read(path).get("notes") or "") for name, path in ruleset.stock_encounters.items()},
        ships=plain(ruleset.stock_ships),
        ship_fields=fields_of(ruleset.ship_spec),
        folded=dict(ruleset.ship_spec.FOLDED),
        creatures=plain(ruleset.stock_creatures),
        creature_fields=fields_of(CreatureSpec),
        house_rules=list(_house_rules(ruleset)),
        house_abilities=_house_abilities(ruleset),
        has_hiding=ruleset.refuse_hiding is not None,
    )
