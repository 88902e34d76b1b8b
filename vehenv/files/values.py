"""Numbers, switches, ids, dice and ranges, in the forms that people type."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import Annotated, Any, Final, NamedTuple, TypeVar, cast

from pydantic import BeforeValidator, PlainValidator

from vehenv.engine.rolls import KINDS_OF_DICE
from vehenv.engine.state import MAX_DICE
from vehenv.errors import Problem, Unknown
from vehenv.files.source import Place, as_id

T = TypeVar("T")

MAX_SIDES: Final = 1000
MAX_MULTIPLIER: Final = 100
MAX_BONUS: Final = 10_000
MAX_RANGE: Final = 1000
MAX_NAME: Final = 80
MAX_MODIFIER: Final = 50
_DICE_FORMS: Final = "dice, such as 5d10+5, 3d10+2d6 or 3d10 x2"


class Misfit(ValueError):
    """A value that does not fit, with the spellings that would, and perhaps the key below it that is at fault."""

    def __init__(
        self, cause: str, choices: Iterable[str] = (), at: tuple[str | int, ...] = (), typed: str = ""
    ) -> None:
        super().__init__(cause)
        self.choices, self.at, self.typed = tuple(choices), at, typed

    def problem_at(self, place: Place) -> Problem:
        return place.at(*self.at).problem(str(self), self.choices, self.typed)


class NoSuch(Misfit):
    """A word that is none of the choices of its kind."""

    def __init__(self, kind: str, word: str, choices: Iterable[str]) -> None:
        super().__init__(f"no such {kind}", choices)
        self.kind, self.word = kind, word

    def problem_at(self, place: Place) -> Problem:
        return replace(super().problem_at(place), unknown=Unknown(self.kind, self.word))


def as_text(value: object, expected: str = "text") -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        raise Misfit(f"expected {expected}")
    return str(value)


def symbols(value: object, expected: str) -> str:
    """Text with typographic signs made plain."""
    text = unicodedata.normalize("NFKC", as_text(value, expected)).casefold().strip()
    return re.sub(r"[\u2010-\u2015\u2212]", "-", text).replace("×", "x")


def parse_number(value: object) -> Decimal:
    """`+7`, `1,200`, `1_200`, `1e6` or `25%`."""
    text = re.sub(r"^([+-]) ", r"\1", symbols(value, "a number"))
    found = re.fullmatch(
        r"([+-]?(?:[1-9]\d{0,2}(?:[,_ ]\d{3})+|\d*)(?:\.\d*)?(?:e[+-]?\d{1,2})?)( ?%)?", text, re.ASCII
    )
    if not found or not re.match(r"[+-]?\.?\d", text):
        comma = re.fullmatch(r"[+-]?\d+,\d+", text)
        raise Misfit("expected a number" + (", with a point for decimals" if comma else ""))
    return Decimal(re.sub("[,_ ]", "", found[1])) / (100 if found[2] else 1)


def _within(number: Decimal | float, low: float, high: float) -> None:
    if not low <= number <= high:
        raise Misfit(f"must be from {low:,} to {high:,}")


def parse_whole(value: object, low: int, high: int) -> int:
    number = value if type(value) is int else parse_number(value)
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}\.\d00", value):
        raise Misfit("a point starts decimals, so write thousands without one")
    _within(number, low, high)
    if number != int(number):
        raise Misfit("expected a whole number")
    return int(number)


@dataclass(frozen=True)
class Bounded(PlainValidator):
    """A validator that can tell an editor which numbers it takes: one, or a list of `count`."""

    low: float = 0
    high: float = 0
    is_whole: bool = True
    count: int | None = None
    takes_words: bool = False
    """Whether a unit or a remark may stand beside the number."""


def whole(low: int, high: int) -> PlainValidator:
    return Bounded(lambda value: parse_whole(value, low, high), low=low, high=high)


def real(low: float, high: float) -> PlainValidator:
    def parse(value: object) -> float:
        number = float(parse_number(value))
        _within(number, low, high)
        return number

    return Bounded(parse, low=low, high=high, is_whole=False)


def parse_choice(value: object, choices: Mapping[str, T], what: str) -> T:
    typed = as_id(as_text(value, f"one {what}"))
    if typed not in choices:
        raise NoSuch(what, typed, choices)
    return choices[typed]


@dataclass(frozen=True)
class Offering(PlainValidator):
    """A validator that can tell a form or an editor which words it takes."""

    choices: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    """Every id that it takes, if they can be listed."""


def one_of(choices: Mapping[str, Any] | Iterable[str], what: str) -> PlainValidator:
    """One of some ids, or the value that a mapping gives it."""
    table = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    meanings = list(table.values())
    words = tuple(word for index, word in enumerate(table) if meanings.index(meanings[index]) == index)
    return Offering(lambda value: parse_choice(value, table, what), choices=words, spellings=tuple(table))


SWITCHES: Final = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}


def parse_switch(value: object) -> bool:
    return parse_choice(value, SWITCHES, "setting")


def parse_prose(value: object) -> str:
    """With a space for each control character but tabs and line breaks, so that it cannot steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", as_text(value))


def parse_name(value: object) -> str:
    name = " ".join(unicodedata.normalize("NFC", as_text(value, "a name")).split())
    if not 0 < len(name) <= MAX_NAME:
        raise Misfit(f"a name has 1 to {MAX_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Misfit("a name cannot hold control characters")
    return name


class DiceSpec(NamedTuple):
    """COM-01. A roll with several kinds of dice has no multiplier."""

    number: int
    sides: int
    multiplier: int
    bonus: int
    second_number: int = 0
    second_sides: int = 0
    third_number: int = 0
    third_sides: int = 0

    @classmethod
    def of(cls, kinds: Mapping[int, int], bonus: int, multiplier: int = 1) -> DiceSpec:
        """`kinds` gives the number of dice, by their sides."""
        first, *others = [(number, sides) for sides, number in kinds.items()] or [(0, 1)]
        return cls(*first, multiplier, bonus, *chain.from_iterable(others))

    @property
    def kinds(self) -> dict[int, int]:
        pairs = (
            (self.sides, self.number),
            (self.second_sides, self.second_number),
            (self.third_sides, self.third_number),
        )
        return {sides: number for sides, number in pairs if number}

    @property
    def mean(self) -> float:
        return sum(number * (sides + 1) / 2 for sides, number in self.kinds.items()) * self.multiplier + self.bonus

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        dice = "+".join(f"{number}d{sides}" for sides, number in self.kinds.items())
        return dice + f" x{self.multiplier}" * (self.multiplier > 1) + (f"{self.bonus:+}" if self.bonus else "")


_DICE = re.compile(r"(\d*) ?d ?(\d+)(?: ?[x*] ?(\d+))?(?: ?([+-]) ?(\d+))?(?: ?[x*] ?(\d+))?", re.ASCII)


_DAMAGE_TYPES: Final = (
    "acid|blast|bludgeoning|cold|energy|fire|force|ion|kinetic|lightning|necrotic|physical|piercing|poison|psychic"
    "|radiant|slashing|sonic|thunder"
)
_TYPED_DICE = re.compile(rf"(.*?)(?: \(?({_DAMAGE_TYPES})\)?)?(?: damage)?\.?")
_WITH_MEAN = re.compile(r"(?:hit: )?\d+ ?\(([^()]*d[^()]*)\)|([^()]*d[^()]*?) ?\((?:avg\.? |average )?\d+\)")


def split_damage(value: object) -> tuple[str, str | None]:
    """Dice, without the mean that a stat block prints beside them, and the type of damage that it names."""
    found = _TYPED_DICE.fullmatch(" ".join(symbols(value, "dice, such as 5d10+5").split()))
    assert found
    beside = _WITH_MEAN.fullmatch(found[1]) if len(found[1]) <= MAX_NAME else None
    return (beside[1] or beside[2]).strip() if beside else found[1], found[2]


_TERM = re.compile(r"([+-])(?:(\d*)d(\d+)|(\d+))", re.ASCII)


def _sum_of_dice(text: str) -> DiceSpec:
    """Terms that are added up, each perhaps with its mean and its type of damage. Dice of one kind are joined."""
    text = re.sub(r"(?:hit: )?\d+ ?\(([^()]*d[^()]*)\)", r"\1", text)
    text = re.sub(rf"\(?\b(?:{_DAMAGE_TYPES}|damage)\b\)?", "", text)
    text = "+" + re.sub(r",? (?:plus|and) ", "+", text)
    text = re.sub(r" *([+d-]) *", r"\1", text).strip()
    if _TERM.sub("", text):
        has_multiplier = re.search(r"[x*] ?\d", text) and len(re.findall(r"d\d", text)) > 1
        raise Misfit("a multiplier is for one kind of dice" if has_multiplier else f"expected {_DICE_FORMS}")
    kinds, bonus = Counter[int](), 0
    for sign, number, sides, fixed in _TERM.findall(text):
        if fixed:
            bonus += int(sign + fixed)
        elif sign == "-" or not int(number or 1):
            raise Misfit(f"expected {_DICE_FORMS}; each kind adds at least one die")
        else:
            kinds[int(sides)] += int(number or 1)
    if not 0 < len(kinds) <= KINDS_OF_DICE:
        raise Misfit(
            f"a roll has at most {KINDS_OF_DICE} kinds of dice (COM-34)" if kinds else f"expected {_DICE_FORMS}"
        )
    return DiceSpec.of(kinds, bonus)


def parse_dice(value: object) -> DiceSpec:
    """`5d10+5`, `d20`, `3d10 x2`, `16 (3d10) piercing damage`, `3d10+2d6`, `2d10 + 9 plus 2d6 fire`, or a number."""
    text, _ = split_damage(value)
    if text.isascii() and text.isdigit():
        return DiceSpec.of({}, parse_whole(text, 0, MAX_BONUS))
    if len(text) > 2 * MAX_NAME:
        raise Misfit(f"expected {_DICE_FORMS}")
    if found := _DICE.fullmatch(text):
        if found[3] and found[6]:
            raise Misfit(f"expected {_DICE_FORMS}")
        bonus = int(found[4] + found[5]) if found[4] else 0
        dice = DiceSpec.of({int(found[2]): int(found[1] or 1)}, bonus, int(found[3] or found[6] or 1))
    else:
        dice = _sum_of_dice(text)
    if not 1 <= sum(dice.kinds.values()) <= MAX_DICE:
        raise Misfit(f"a roll has 1 to {MAX_DICE} dice (COM-34)")
    has_sides = all(1 <= sides <= MAX_SIDES for sides in dice.kinds)
    if not (has_sides and 1 <= dice.multiplier <= MAX_MULTIPLIER and abs(dice.bonus) <= MAX_BONUS):
        raise Misfit(f"dice have 1 to {MAX_SIDES} sides, x1 to x{MAX_MULTIPLIER}, and a bonus up to {MAX_BONUS:,}")
    return dice


class RangeSpec(NamedTuple):
    """COM-16."""

    normal: int
    long: int

    def __str__(self) -> str:
        return f"{self.normal}/{self.long}"


def parse_range(value: object) -> RangeSpec:
    """`6/12` or `[6, 12]`. One number is a range with no long part."""
    parts = value if isinstance(value, list | tuple) else symbols(value, "a range").replace("⁄", "/").split("/")
    try:
        numbers = [parse_whole(part, 1, MAX_RANGE) for part in parts]
    except Misfit:
        numbers = []
    if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
        raise Misfit(f"expected normal/long range in squares, such as 6/12, up to {MAX_RANGE}")
    return RangeSpec(numbers[0], numbers[-1])


def parse_numbers(value: object, count: int, low: int, high: int, form: str) -> tuple[int, ...]:
    """A list of so many whole numbers."""
    if not isinstance(value, list | tuple) or len(value) != count:
        raise Misfit(f"expected {form}")
    return tuple(parse_whole(item, low, high) for item in value)


def numbers(count: int, low: int, high: int, form: str) -> PlainValidator:
    return Bounded(lambda value: parse_numbers(value, count, low, high, form), low=low, high=high, count=count)


def short_for(key: str) -> partial[object]:
    """Let a bare value stand for a mapping with that one key."""
    return partial(_in_full, key)


def _in_full(key: str, value: object) -> object:
    return value if isinstance(value, Mapping) else {key: value}


def listed(value: object) -> object:
    """Let a single value stand for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


Many = Annotated[tuple[T, ...], BeforeValidator(listed)]
Name = Annotated[str, PlainValidator(parse_name)]
Prose = Annotated[str, PlainValidator(parse_prose)]
Switch = Annotated[bool, one_of(SWITCHES, "setting")]
Modifier = Annotated[int, whole(-MAX_MODIFIER, MAX_MODIFIER)]
DiceValue = Annotated[DiceSpec, PlainValidator(parse_dice)]


def spelled_out(typed: object, key: str) -> list[dict[str, Any]]:
    """A list as it was typed, with each bare value made a mapping of `key`, and each key an id."""
    items = [each if isinstance(each, Mapping) else {key: each} for each in cast(Iterable[Any], listed(typed or []))]
    return [{as_id(name): value for name, value in item.items()} for item in items]
