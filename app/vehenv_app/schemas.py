"""JSON Schemas for editors, read off the same specs that check the files."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Union, get_args, get_origin

from pydantic import BeforeValidator, PlainValidator

from vehenv.crews.lookup import agent_names
from vehenv.envs.rewards import RewardWeights
from vehenv.files.abilities import AbilitySpec, EffectSpec, HouseAbilitySpec, stock_abilities
from vehenv.files.creature import CreatureSpec
from vehenv.files.encounter import SKILLS, EncounterSpec, MapSpec, MemberSpec, ShipSpec, SideSpec
from vehenv.files.options import HOUSE_ABILITIES, STOCK_CHANGES, described_options, options_spec
from vehenv.files.playbook import LineSpec, PlaybookSpec
from vehenv.files.story import ObjectiveSpec
from vehenv.files.validation import Spec
from vehenv.files.values import SWITCHES, Bounded, Offering, parse_dice, parse_name, parse_prose
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import Ruleset, get_ruleset, ruleset_names
from vehenv_training.schema import ConfigSpec, EvaluationSpec
from vehenv_training.stress.plans import StressSpec

Schema = dict[str, Any]

_TEXT: Final = {"type": ["string", "number", "boolean", "null"]}
_WHOLE: Final = {"type": ["integer", "string"]}
_NUMBER_AS_TEXT: Final = r"^[^A-Za-z]*[0-9][^A-Za-z]*([eE][+-]?[0-9]+)?$"
_DICE: Final = {"type": ["string", "integer", "null"], "pattern": "^[0-9 (]*([dD] ?[0-9]|[0-9]$|[0-9] )"}


def _loosely(ids: Iterable[str]) -> str:
    """A pattern for ids in any letter case, and with any separator. A schema's patterns have no flags."""
    spelled = (
        "".join(f"[{c}{c.upper()}]" if c.isalpha() else "[^A-Za-z0-9]+" if c == "_" else c for c in each)
        for each in ids
    )
    return f"^({'|'.join(spelled)})$"


def _words(choices: Iterable[str], spellings: Iterable[str] | None = None) -> Schema:
    """Editors offer `examples`. With no `spellings`, any other text passes too."""
    choices = list(choices)
    return {**_TEXT, "examples": choices} | ({"pattern": _loosely(spellings)} if spellings else {})


def _only(ids: Iterable[str]) -> Schema:
    return _words(ids := list(ids), ids)


def _mapping(properties: Mapping[str, Schema], required: Sequence[str] = (), others: Iterable[str] = ()) -> Schema:
    return {
        "type": ["object", "null"],
        "properties": dict(properties),
        "patternProperties": {_loosely([*properties, *sorted(others)]): True},
        "additionalProperties": False,
    } | ({"required": list(required)} if required else {})


def _either(kind: str, long: Schema, short: Schema) -> Schema:
    """Not `anyOf`, so that an editor points at the key at fault, and not at the whole value."""
    return {"if": {"type": kind}, "then": long, "else": short}


def _many(item: Schema) -> Schema:
    return _either("array", {"items": item}, item)


def _number(bounds: Bounded) -> Schema:
    kinds = ["integer" if bounds.is_whole else "number", "string", "null"]
    pattern = "[0-9]" if bounds.takes_words else _NUMBER_AS_TEXT
    one = {"type": kinds, "minimum": bounds.low, "maximum": bounds.high, "pattern": pattern}
    several = {
        "type": ["array", "null", *["string"] * bounds.takes_words],
        "items": one,
        "minItems": bounds.count,
        "maxItems": bounds.count,
    }
    return several if bounds.count else one


class _Describer:
    """`given` holds the schemas of keys that are not checked by their spec alone, by the spec that has them."""

    def __init__(self, given: Mapping[type[Spec], Mapping[str, Schema]]) -> None:
        self._given = given

    def spec(self, spec: type[Spec]) -> Schema:
        fields = {info.alias or name: info for name, info in spec.model_fields.items()}
        properties = {key: self._value(info.annotation, info.metadata) for key, info in fields.items()}
        for base in reversed(spec.__mro__):
            properties |= self._given.get(base, {})
        return _mapping(properties, [key for key, info in fields.items() if info.is_required()], spec.other_keys())

    def _value(self, hint: Any, notes: Sequence[Any] = ()) -> Schema:
        origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
        if origin is Annotated:
            return self._value(inner[0], [*inner[1:], *notes])
        if origin in (Union, UnionType):
            return self._value(inner[0], notes)
        for note in notes:
            if isinstance(note, Bounded):
                return _number(note)
            if isinstance(note, Offering):
                return _words(note.choices, note.spellings)
            if isinstance(note, PlainValidator):
                known: dict[object, Schema] = {parse_name: _TEXT, parse_prose: _TEXT, parse_dice: _DICE}
                return known.get(note.func, {})
        if origin is tuple:
            return _many(self._value(inner[0]))
        if not (isinstance(hint, type) and issubclass(hint, Spec)):
            return {}
        whole = self.spec(hint)
        for short in (note.func for note in notes if isinstance(note, BeforeValidator)):
            bare = whole["properties"][short.args[0]] if isinstance(short, partial) else _only(SWITCHES)
            return _either("object", whole, bare)
        return whole


def _line_keys(ruleset: Ruleset) -> Iterator[tuple[str, Schema]]:
    terms = ruleset.terms
    yield "do", _only([*(verb for verb in terms.verb_ids if verb not in ("step", "end_turn")), "any"])
    yield "if", _many(_words(terms.facts))
    yield from ((key, _only(fact.id for fact in terms.order_facts)) for key in ("most", "least"))
    yield from ((key, _only(terms.role_ids)) for key in ("by", "crew"))
    yield from ((key, _only(terms.words_for(key))) for key in ("mode", "role", "source", "to", "hardpoint"))
    yield "stance", _only(terms.meanings_of("stance"))


def schemas_of(ruleset: Ruleset) -> dict[str, Schema]:
    """By the kinds that `vehenv new` writes. They refer to each other as KIND.json."""
    ship, rules = {"$ref": "ship.json"}, {"$ref": "rules.json"}
    ships = {"type": ["object", "null"], "additionalProperties": _either("object", ship, _TEXT)}
    agent = _either("object", {"$ref": "playbook.json"}, _words(agent_names(ruleset.name)))
    base, own = _words([*ruleset.stock_ships, *ruleset.stock_creatures]), {"ruleset": _only([ruleset.name])}
    goal = _Describer({}).spec(ObjectiveSpec)
    area = _either("object", _Describer({MapSpec: {"from": _TEXT}}).spec(MapSpec), _TEXT)
    encounters = _many(_either("object", {}, _words(ruleset.stock_encounters)))
    reward = _either("object", _Describer({}).spec(RewardWeights), _TEXT)
    options = options_spec(ruleset.options, ruleset.verbs)
    skills = _mapping(dict.fromkeys(SKILLS, _WHOLE))
    effect = _many(_either("object", _Describer({}).spec(EffectSpec), _only(["advantage", "disadvantage"])))
    describer = _Describer(
        {
            EncounterSpec: own | {"options": rules, "designs": ships, "scale": _only(ruleset.scales), "map": area},
            SideSpec: {
                "ships": {"type": "array", "minItems": 1, "items": _either("object", ship, base)},
                "agent": agent,
                "objective": _many(_either("object", goal, _only(["destroy"]))),
            },
            MemberSpec: {"skills": skills},
            AbilitySpec: {"effect": effect},
            HouseAbilitySpec: {"role": _many(_words(ruleset.terms.role_ids))},
            CreatureSpec: {"skills": skills},
            ShipSpec: {"base": base, "agent": agent},
            PlaybookSpec: own | {"then": agent},
            LineSpec: dict(_line_keys(ruleset)),
            options: {STOCK_CHANGES: ships, "banned": _many(_words(ruleset.terms.verb_ids))},
            ConfigSpec: own | {"options": rules, "encounters": encounters, "reward": reward, "seeds": {}, "grid": {}},
            EvaluationSpec: {"encounters": {}},
            StressSpec: own | {"options": rules, "encounters": encounters},
        }
    )
    specs: dict[str, type[Spec]] = {
        "encounter": EncounterSpec,
        "ship": ruleset.ship_spec,
        "playbook": PlaybookSpec,
        "rules": options,
        "config": ConfigSpec,
        "stress": StressSpec,
    }
    schemas = {kind: describer.spec(spec) for kind, spec in specs.items()}
    # A `base` may make a creature too, so a ship's schema allows the keys of both.
    of_creatures = describer.spec(CreatureSpec)["properties"]
    schemas["ship"] = _mapping(
        {key: each for key, each in of_creatures.items() if key not in ruleset.ship_spec.other_keys()}
        | schemas["ship"]["properties"],
        others=ruleset.ship_spec.other_keys() | CreatureSpec.other_keys(),
    )
    house_rules = schemas["rules"]["properties"]
    house_rules[HOUSE_ABILITIES] = _many(_either("object", describer.spec(HouseAbilitySpec), _words(stock_abilities())))
    for name, option in described_options(ruleset.options).items():
        house_rules[name] = house_rules[name] | {"description": f"{option.text} ({option.rule})"}
    draft = "http://json-schema.org/draft-07/schema#"
    return {
        kind: {"$schema": draft, "title": f"vehenv {ruleset.name} {kind}", **each} for kind, each in schemas.items()
    }


def schema_files(folder: Path, rulesets: Iterable[str]) -> Iterator[tuple[Path, str]]:
    """One key a line, so that a change can be read."""
    for name in rulesets:
        for kind, schema in schemas_of(get_ruleset(name)).items():
            keys = ",\n".join(
                f"{json.dumps(key)}: {json.dumps(each)}" for key, each in schema.pop("properties").items()
            )
            yield folder / name / f"{kind}.json", f'{json.dumps(schema)[:-1]}, "properties": {{\n{keys}\n}}}}\n'


def write_schemas(folder: Path) -> None:
    """Those of every installed ruleset, over any older ones."""
    for path, text in schema_files(folder, ruleset_names()):
        write_file(path, text.encode())
