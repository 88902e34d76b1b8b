"""Speeds, ranges and areas, typed in squares or in feet (COM-44). A spec always holds squares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Final, NamedTuple

from pydantic import PlainValidator, ValidationInfo

from vehenv.engine.state import MAX_MAP
from vehenv.errors import Problem
from vehenv.files.source import Place
from vehenv.files.values import MAX_RANGE, Bounded, Misfit, RangeSpec, parse_whole, symbols

MAX_FEET: Final = 1_000_000
MAX_FEET_PER_SQUARE: Final = 10_000
# Stat blocks count feet in fives. So many squares are far beyond any stock ship.
_FEET_STEP, _ODD_SPEED, _ODD_RANGE = 5, 15, 20

_UNIT: Final = re.compile(r"(.*?) ?(?:(ft\.?|feet|foot|['’′])|(squares?|sq\.?))?")
_GAIT: Final = re.compile(
    r"(?:speed )?(?:(fly(?:ing)?|walk|swim|climb|burrow|hover|water|land|ground|air|space) )?(.*)"
)


@dataclass
class MapScale:
    """The context in which a spec with lengths is validated."""

    feet_per_square: int | None = None
    was_used: bool = False


class Length(NamedTuple):
    amount: int
    in_feet: bool = False
    has_unit: bool = False

    def squares(self, scale: MapScale | None, round_up: bool = False) -> int:
        """Any length at all is at least one square."""
        if not self.in_feet or not self.amount:
            return self.amount
        if scale is None or scale.feet_per_square is None:
            raise Misfit("this is in feet, so give the encounter `feet_per_square`, or write it in squares")
        scale.was_used = True
        squares, rest = divmod(self.amount, scale.feet_per_square)
        return max(1, squares + (round_up and rest > 0))


def parse_length(value: object) -> Length:
    """`6`, `6 squares` or `30 ft.`"""
    form = "squares or feet, such as 6 or 30 ft."
    found = _UNIT.fullmatch(" ".join(symbols(value, form).split()))
    assert found
    if re.search(r"[^\W\d_e]", found[1]):
        raise Misfit(f"expected a number of {form}".rstrip("."))
    return Length(parse_whole(found[1], 0, MAX_FEET), bool(found[2]), bool(found[2] or found[3]))


def _in_squares(length: Length, scale: MapScale | None, low: int, high: int, round_up: bool = False) -> int:
    squares = length.squares(scale, round_up)
    if not low <= squares <= high:
        advice = f", and this is {squares:,}" if length.in_feet else "; if these are feet, add `ft.`" * (squares > high)
        raise Misfit(f"must be from {low:,} to {high:,} squares{advice}")
    return squares


def length(low: int, high: int, round_up: bool = False) -> PlainValidator:
    def parse(value: object, info: ValidationInfo) -> int:
        return _in_squares(parse_length(value), info.context, low, high, round_up)

    return Bounded(parse, low=low, high=high, takes_words=True)


def _typed_speed(value: object) -> Length:
    """`fly 80 ft. (hover)`. Of several, as in `40 ft., fly 80 ft.`, the flying speed counts."""
    text = " ".join(re.sub(r"\([^()]*\)", " ", symbols(value, "a speed")).split())
    gaits = [found for part in re.split(r" ?[,;] ", text) if (found := _GAIT.fullmatch(part))]
    meant = gaits if len(gaits) == 1 else [each for each in gaits if each[1] in ("fly", "flying")]
    if len(meant) != 1:
        raise Misfit("expected one speed, such as 6 or 30 ft., so keep the one that this battle uses")
    return parse_length(meant[0][2])


def _parse_speed(value: object, info: ValidationInfo) -> int:
    return _in_squares(_typed_speed(value), info.context, 0, MAX_MAP)


def _typed_range(value: object) -> list[Length]:
    """`6/12`, `[6, 12]` or `range 120/480 ft.` One number is a range with no long part."""
    form = "expected normal/long range, such as 6/12 in squares or 120/480 ft"
    if not isinstance(value, list | tuple):
        value = re.sub(r"^\(?(?:range|reach) |\)$", "", symbols(value, "a range")).replace("⁄", "/").split("/")
    try:
        parts = [parse_length(part) for part in value]
    except Misfit:
        raise Misfit(form) from None
    units = {part.in_feet for part in parts if part.has_unit}
    if len(parts) not in (1, 2) or len(units) > 1 or parts[0].amount > parts[-1].amount:
        raise Misfit(form)
    return [Length(part.amount, any(units), bool(units)) for part in (parts[0], parts[-1])]


def _parse_range(value: object, info: ValidationInfo) -> RangeSpec:
    return RangeSpec(*(_in_squares(part, info.context, 1, MAX_RANGE) for part in _typed_range(value)))


def _parse_feet_per_square(value: object) -> int:
    typed = parse_length(value)
    if typed.has_unit and not typed.in_feet:
        raise Misfit("expected feet, such as 30")
    return parse_whole(typed.amount, 1, MAX_FEET_PER_SQUARE)


Speed = Annotated[int, Bounded(_parse_speed, low=0, high=MAX_MAP, takes_words=True)]
RangeValue = Annotated[RangeSpec, PlainValidator(_parse_range)]
FeetPerSquare = Annotated[int, Bounded(_parse_feet_per_square, low=1, high=MAX_FEET_PER_SQUARE, takes_words=True)]


def feet_per_square_at(place: Place) -> int | None:
    """None if it is missing or faulty, which its spec reports."""
    try:
        return None if place.node is None else _parse_feet_per_square(place.node)
    except Misfit:
        return None


def _like_feet(place: Place, typed: object, scale: MapScale) -> Problem:
    also = "" if scale.feet_per_square else ", and give the encounter `feet_per_square`"
    return place.problem(
        f"this counts as squares, but looks like feet; write `{typed} ft.`{also}, or `{typed} squares`"
    )


def doubt_speed(squares: int | None, owner: Place, scale: MapScale) -> Iterator[Problem]:
    if squares and squares >= _ODD_SPEED and squares % _FEET_STEP == 0:
        place = owner.at("speed")
        if not _typed_speed(place.node).has_unit:
            yield _like_feet(place, squares, scale)


def doubt_range(squares: RangeSpec | None, owner: Place, scale: MapScale) -> Iterator[Problem]:
    least = max(_ODD_RANGE, scale.feet_per_square or 0)
    if squares and squares.normal >= least and not any(each % _FEET_STEP for each in squares):
        place = owner.at("range")
        if not _typed_range(place.node)[0].has_unit:
            yield _like_feet(place, squares, scale)
