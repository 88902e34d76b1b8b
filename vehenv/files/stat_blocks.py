"""Restating a stat block under the standard keys, with one entry for each member and weapon (COM-45).

All that reads a resolved ship sees only that form. Errors still point at what was typed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, ClassVar, Final, get_args

from vehenv.engine.records import cached
from vehenv.engine.state import MAX_CREW
from vehenv.errors import Problem
from vehenv.files.lengths import MapScale
from vehenv.files.printed import as_score, doubt_name
from vehenv.files.source import Fields, Gathered, Place, Respelled, as_id, overlay
from vehenv.files.validation import Spec, keys_of
from vehenv.files.values import Misfit, parse_name, parse_whole

MAX_COPIES: Final = MAX_CREW


class StatBlock(Spec):
    """A ship, or one of its members or weapons."""

    LABELS: ClassVar[Mapping[str, str]] = {}
    """What stat blocks print in place of a key."""
    SCORES: ClassVar[Mapping[str, str]] = {}
    """Labels of abilities, under which a bare number is a score."""
    UNUSED: ClassVar[Mapping[str, str]] = {}
    """Labels that the rules have no use for, each with what to do instead."""
    NUMBERS_COPIES: ClassVar[bool] = False
    """Whether `count` numbers the name, since no two may share one."""

    @classmethod
    def standard_key(cls, typed: object) -> str:
        key = as_id(str(typed)).replace(".", "")
        return key if key in keys_of(cls) else cls.LABELS.get(key) or cls.SCORES.get(key, key)

    @classmethod
    def other_keys(cls) -> frozenset[str]:
        return frozenset({*cls.LABELS, *cls.SCORES, *cls.FOLDED, *cls.UNUSED}) - keys_of(cls)

    @classmethod
    def inheriting(cls, inherited: Mapping[str, Any], own: Place) -> Fields:
        """A key of its own replaces the one that is inherited."""
        return overlay(inherited, own.node)

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        """Warnings of what was read, but may have been meant otherwise."""
        yield from doubt_name(place.at("name"))
        for key in parts_of(type(self)):
            for index, part in enumerate(getattr(self, key)):
                if part.model_fields_set - {"base", "role", "roles"}:
                    yield from part.doubts(place.at(key, index), scale)


def _block_within(hint: Any) -> type[StatBlock] | None:
    if isinstance(hint, type) and issubclass(hint, StatBlock):
        return hint
    return next(filter(None, map(_block_within, get_args(hint))), None)


@cached
def parts_of(spec: type[StatBlock]) -> dict[str, type[StatBlock]]:
    """The keys that list further stat blocks."""
    return {key: part for key, field in spec.model_fields.items() if (part := _block_within(field.annotation))}


def items_at(place: Place) -> list[Place]:
    """A single value stands for a list of one."""
    if isinstance(place.node, list | tuple):
        return [place.at(index) for index in range(len(place.node))]
    return [] if place.node is None else [place]


def _copies(spec: type[StatBlock], place: Place) -> list[Place]:
    """A faulty `count` stays, for the spec to report."""
    if not isinstance(place.node, Mapping):
        return [place]
    part = place.holding(restated(spec, place))
    with suppress(Misfit):
        count = parse_whole(part.get("count"), 1, MAX_COPIES)
        one = {key: value for key, value in part.node.items() if as_id(str(key)) != "count"}
        if count > 1 and spec.NUMBERS_COPIES and part.get("name") is not None:
            name = parse_name(part.get("name"))
            return [part.holding(overlay(one, {"name": f"{name} {number + 1}"})) for number in range(count)]
        return [part.holding(one)] * count
    return [part]


def restated(spec: type[StatBlock], place: Place) -> dict[str, Any]:
    """The mapping at `place`, without the keys that were left empty."""
    fields: dict[str, Any] = {}
    first: dict[str, str] = {}
    for typed, value in place.node.items():
        key, label = spec.standard_key(typed), as_id(str(typed))
        if value is None and (key in keys_of(spec) or key in spec.other_keys()):
            continue
        if as_id(first.setdefault(key, str(typed))) != label:
            raise place.at(typed).error(f"this was already given as `{first[key]}`")
        part = parts_of(spec).get(spec.FOLDED.get(key, key))
        if part and any(isinstance(each, Mapping) for each in (value if isinstance(value, list | tuple) else [value])):
            value = Gathered([copy for item in items_at(place.at(typed)) for copy in _copies(part, item)])
        elif label.replace(".", "") in spec.SCORES:
            value = as_score(value)
        fields[typed if key == label else Respelled.of(key, typed)] = value
    return fields


def set_aside(spec: type[StatBlock], place: Place) -> tuple[Place, list[Problem]]:
    """The stat block without what the rules have no use for, and warnings that say so."""
    unused = [key for key in place.node if as_id(str(key)) in spec.UNUSED and as_id(str(key)) not in keys_of(spec)]
    by_advice: dict[str, list[str]] = {}
    for key in unused:
        by_advice.setdefault(spec.UNUSED[as_id(key)], []).append(key)
    warnings = []
    for advice, keys in by_advice.items():
        names = ", ".join(f"`{key}`" for key in keys)
        warnings.append(place.at(keys[0]).problem(f"these rules make no use of {names}" + f"; {advice}" * bool(advice)))
    return place.holding(Fields({key: value for key, value in place.node.items() if key not in unused})), warnings
