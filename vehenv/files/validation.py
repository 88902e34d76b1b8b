"""Validation by pydantic, with errors traced back to the line that was typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, ClassVar, Final, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError, model_validator

from vehenv.errors import InputError, Problem
from vehenv.files.source import Place, as_id
from vehenv.files.values import Misfit, parse_whole

FORMAT: Final = 2
"""The version of every file that this release writes."""


def parse_format(value: object) -> int:
    version = parse_whole(value, 1, 10**9)
    if version > FORMAT:
        raise Misfit(f"this file is from a newer vehenv, and this one reads formats up to {FORMAT}; please upgrade")
    return version


Format = Annotated[int, PlainValidator(parse_format)]


@dataclass(frozen=True)
class _UnknownKey:
    spec: type[Spec]

    def choices(self, typed: str) -> list[str]:
        """The nearest of all that may be typed, or else the standard keys."""
        near = get_close_matches(typed, self.spec.other_keys(), n=1, cutoff=0.8)
        standard = sorted({*keys_of(self.spec), *self.spec.FOLDED})
        return standard if not near or get_close_matches(typed, standard, n=1, cutoff=0.8) else near


@cache
def keys_of(spec: type[Spec]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in spec.model_fields.items())


class Spec(BaseModel):
    """Base of all that users type. Keys may be spelled loosely, and one left empty counts as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    FOLDED: ClassVar[Mapping[str, str]] = {}
    """Lists that are put into another before it is validated."""

    @classmethod
    def other_keys(cls) -> frozenset[str]:
        """Those that may be typed beside its fields' own, and are gone by the time that it is validated."""
        return frozenset()

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, value: Any) -> Any:
        if not isinstance(value, Mapping):
            raise Misfit("expected keys and values, as in `name: Wayfarer`")
        known, respelled = keys_of(cls), dict[str, Any]()
        for typed, item in value.items():
            key = as_id(str(typed))
            if key not in known:
                respelled[key] = _UnknownKey(cls)
            elif item is not None:
                respelled[key] = item
        return respelled


S = TypeVar("S", bound=Spec)


def validate(spec: type[S], place: Place, context: object = None) -> S:
    """The value at `place` as a `spec`, or an error that lists everything wrong with it."""
    try:
        return spec.model_validate(place.node, context=context)
    except ValidationError as error:
        problems = [_trace(place, detail) for detail in error.errors()]
        raise InputError(*sorted(problems, key=lambda problem: problem.line or 0)) from None


def _trace(root: Place, detail: Any) -> Problem:
    place = root.at(*detail["loc"])
    misfit = detail.get("ctx", {}).get("error")
    if isinstance(misfit, Misfit):
        return misfit.problem_at(place)
    if isinstance(detail["input"], _UnknownKey):
        key = str(detail["loc"][-1])
        if ":" in key:
            return place.problem("no such key; a space must follow the colon")
        if place.node is None:
            cause = "no such key, and it has no value; inside braces, a list needs [brackets] and a comma needs quotes"
            return place.problem(cause, detail["input"].choices(key), key)
        return place.unknown("key", key, detail["input"].choices(key))
    causes = {"missing": "this key is required", "dict_type": "expected keys and values"}
    return place.problem(causes.get(detail["type"], detail["msg"]))


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    """Report a `Misfit` as an error at `place`."""
    try:
        yield
    except Misfit as misfit:
        raise InputError(misfit.problem_at(place)) from None


class Findings:
    """Collects the errors of separate steps, so that a file's problems are reported together."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.extend(error.problems)

    def raise_any(self) -> None:
        if self.problems:
            # A design's fault shows once for each ship that is based on it.
            distinct: dict[object, Problem] = {}
            for each in self.problems:
                distinct.setdefault((each.file, each.line or each.key, each.value, each.cause), each)
            raise InputError(*sorted(distinct.values(), key=lambda each: (each.file or "", each.line or 0)))
