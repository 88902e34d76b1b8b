"""House rules as typed, checked against a ruleset's `Options` record and written into it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Final, get_args, get_origin, get_type_hints

from pydantic import Field, PlainValidator, create_model

from vehenv.engine.codes import Code, VerbCode
from vehenv.engine.options import Dice, Option, Options, Range
from vehenv.engine.records import Records, blanks, cached
from vehenv.engine.sets import EMPTY, only
from vehenv.engine.vocabulary import TRAVEL_VERBS, Verb
from vehenv.files.reading import read
from vehenv.files.source import Place, as_id
from vehenv.files.validation import Format, Spec, validate
from vehenv.files.values import (
    SWITCHES,
    Misfit,
    numbers,
    one_of,
    parse_dice,
    parse_range,
    whole,
)

STOCK_CHANGES: Final = "ships"
"""The key under which house rules change stock ships. The record does not hold them."""
HOUSE_ABILITIES: Final = "abilities"
"""The key under which house rules give abilities to members. The ships hold them."""


@cached
def described_options(options: type[Options]) -> dict[str, Option]:
    return {name: getattr(options, name) for name in option_types(options)}


@cached
def option_types(options: type[Options]) -> dict[str, Any]:
    return get_type_hints(options)


def results_before_mends(options: type[Options]) -> dict[str, Any]:
    """The house rules under which a battle plays as it did in format 1."""
    return {name: each.in_format_1 for name, each in described_options(options).items() if each.in_format_1 is not None}


def is_common(name: str) -> bool:
    """Whether an option is one that every ruleset has."""
    return name in described_options(Options)


def choices_of(options: type[Options], name: str) -> list[str]:
    """The values of an option that is a choice of words."""
    hint = option_types(options)[name]
    return [code.id for code in hint] if isinstance(hint, type) and issubclass(hint, Code) else []


def banned_names(value: object) -> list[str]:
    """The verbs and abilities that a value of `banned` names."""
    names = re.split(r"\s*,\s*", value) if isinstance(value, str) else value if isinstance(value, list | tuple) else ()
    return [str(name) for name in names]


def _parse_banned(value: object, verbs: Sequence[VerbCode]) -> int:
    """The set of verbs. Other names are checked once the abilities are known."""
    if not isinstance(value, str | list | tuple):
        raise Misfit("expected a list of verbs or abilities")
    banned, names = EMPTY, [as_id(name) for name in banned_names(value)]
    for verb in (each for each in verbs if each.id in names):
        if verb in (Verb.END_TURN, Verb.PASS):
            raise Misfit(f"{verb.id} cannot be banned (COM-38)")
        # COM-14, COM-35: a move is made of steps, and an escape is one.
        banned |= TRAVEL_VERBS if verb == Verb.STEP else only(verb)
    return banned


def _validator(name: str, hint: Any, option: Option, verbs: Sequence[VerbCode]) -> PlainValidator:
    if name == "banned":
        return PlainValidator(lambda value: _parse_banned(value, verbs))
    if get_origin(hint) is Annotated:
        length = get_args(hint)[1]
        if isinstance(length, int):
            return numbers(length, option.low, option.high, f"a list of {length} numbers")
        return whole(option.low, option.high)
    if issubclass(hint, Code):
        return one_of({code.id: code for code in hint}, "value")
    return one_of(SWITCHES, "setting") if hint is bool else PlainValidator({Dice: parse_dice, Range: parse_range}[hint])


@cached
def options_spec(options: type[Options], verbs: tuple[VerbCode, ...]) -> type[Spec]:
    fields: dict[str, Any] = {"format": (Format | None, None), STOCK_CHANGES: (dict[str, Any], {})}
    fields[HOUSE_ABILITIES] = (Any, ())
    for name, hint in get_type_hints(options, include_extras=True).items():
        option = getattr(options, name)
        default = Field(option.default, validate_default=True, description=option.text)
        fields[name] = (Annotated[Any, _validator(name, hint, option, verbs)], default)
    return create_model("OptionsSpec", __base__=Spec, **fields)


def _filled(options: type[Options], verbs: tuple[VerbCode, ...], place: Place) -> Records:
    record = blanks(options, 1)
    for name, value in validate(options_spec(options, verbs), place):
        if name not in ("format", STOCK_CHANGES, HOUSE_ABILITIES):
            record[name][0] = value
    return record


@cached
def _defaults(options: type[Options], verbs: tuple[VerbCode, ...]) -> Records:
    return _filled(options, verbs, Place({}))


def options_record(options: type[Options], verbs: tuple[VerbCode, ...], place: Place) -> Records:
    """The options at `place`, over the defaults, as an array of one record that must not be changed."""
    if isinstance(place.node, Mapping) and not place.node:
        return _defaults(options, verbs)
    return _filled(options, verbs, place)


def read_rules(path: Path) -> Mapping[str, Any]:
    """A file of house rules. They are checked once the ruleset is known."""
    root = read(path)
    for key in ("players", "enemies", "lines", "options", "encounters", "steps", "ruleset"):
        if root.get(key) is not None:
            cause = "this is not a file of house rules, which has no such key, only lines such as `banned: [escape]`"
            raise root.at(key).holding(None).error(cause)
    rules: Mapping[str, Any] = root.node
    return rules
