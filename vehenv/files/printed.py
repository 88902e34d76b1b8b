"""Figures in the words of a printed stat block (COM-45), and warnings of those that may not mean what they say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Final, TypeVar

from pydantic import PlainValidator

from vehenv.errors import Problem
from vehenv.files.source import Place, Text, as_id
from vehenv.files.values import MAX_MODIFIER, Bounded, Misfit, NoSuch, Offering, as_text, parse_whole, symbols, whole

T = TypeVar("T")

_AVERAGE_SCORE: Final = 10
_D6: Final = 6
_MAX_SCORE: Final = _AVERAGE_SCORE + 2 * MAX_MODIFIER
_REMARK: Final = re.compile(r"([^()]*[^() ]) ?\(([^()]*)\)(?:[,;] ?\+\d+ armou?r)?\.?")
_HIT_DICE: Final = re.compile(r"\d+ ?d ?\d+(?: ?[+-] ?\d+)?")


def _split_remark(value: object) -> tuple[object, str]:
    found = _REMARK.fullmatch(" ".join(symbols(value, "a number").split()))
    return (found[1], found[2].strip()) if found else (value, "")


def figure(low: int, high: int) -> PlainValidator:
    """A whole number, and perhaps a remark: `19 (metal)`, `136 (16d12 + 32)`."""
    return Bounded(lambda value: parse_whole(_split_remark(value)[0], low, high), low=low, high=high, takes_words=True)


def doubt_remark(place: Place) -> Iterator[Problem]:
    """A number in a remark, such as a damage threshold, is a rule that would be lost."""
    remark = _split_remark(place.node)[1] if isinstance(place.node, str) else ""
    if re.search(r"\d", remark) and not _HIT_DICE.fullmatch(remark):
        mend = "; give it as `damage_threshold`" if "threshold" in remark else ""
        yield place.problem(f"what is in brackets has no effect{mend}")


def _modifier_of(score: object) -> int:
    return (parse_whole(score, 0, _MAX_SCORE) - _AVERAGE_SCORE) // 2


def _parse_ability(value: object) -> int:
    """A modifier, or a score: `+4`, `score 18` or `18 (+4)`."""
    number, remark = _split_remark(value)
    if remark:
        modifier = _modifier_of(re.sub("^score", "", str(number)))
        if remark != "score" and parse_whole(remark, -MAX_MODIFIER, MAX_MODIFIER) != modifier:
            raise Misfit(f"a score of {number} has the modifier {modifier:+}, so give just one of the two")
        return modifier
    if (text := symbols(value, "a number")).startswith("score"):
        return _modifier_of(text.removeprefix("score"))
    try:
        return parse_whole(value, -MAX_MODIFIER, MAX_MODIFIER)
    except Misfit as misfit:
        raise Misfit(f"{misfit}; write a modifier as `+4`, and a score as `score 18`") from None


def as_score(value: object) -> object:
    """Under a stat block's own label, such as `Str`, a number with no sign is a score."""
    return f"score {value}" if str(value).strip().isdecimal() else value


def doubt_ability(modifier: int | None, owner: Place, key: str) -> Iterator[Problem]:
    if modifier and modifier >= _AVERAGE_SCORE and str(owner.get(key)).strip().isdecimal():
        mend = f"write `score {modifier}` for {_modifier_of(modifier):+}, or `+{modifier}` if it is meant"
        yield owner.at(key).problem(f"this counts as a modifier, but looks like a score; {mend}")


def _parse_attack(value: object) -> int:
    """`+6` or `+6 to hit`."""
    return parse_whole(re.sub(r" ?to hit[.,]?$", "", symbols(value, "a number")), -MAX_MODIFIER, MAX_MODIFIER)


def _parse_recharge(value: object) -> int:
    """`5` or `5-6`."""
    try:
        return parse_whole(re.sub(r"^recharge |(?<=\d) ?(?:- ?6|\+)$", "", symbols(value, "a number")), 2, _D6)
    except Misfit:
        raise Misfit("expected the least d6 on which it returns, from 2 to 6, such as 5 or 5-6") from None


Recharge = Annotated[int, Bounded(_parse_recharge, low=2, high=_D6, takes_words=True)]
Piercing = Annotated[int, whole(0, 1000)]
Ability = Annotated[int, Bounded(_parse_ability, low=-MAX_MODIFIER, high=MAX_MODIFIER, takes_words=True)]
Attack = Annotated[int, Bounded(_parse_attack, low=-MAX_MODIFIER, high=MAX_MODIFIER, takes_words=True)]


def words_of(value: object) -> list[str]:
    return re.findall(r"[^\W_]+", as_id(as_text(value, "one size")))


def size_among(sizes: Mapping[str, T]) -> PlainValidator:
    """A size, and then any words that could not be meant as another: `Colossal (frigate) capital ship`."""
    size_words = {word for size in sizes for word in size.split("_")}
    longest = max(size.count("_") for size in sizes) + 1

    def parse(value: object) -> T:
        words = words_of(value)
        for end in range(longest, 0, -1):
            others = size_words - set(words[:end])
            size = "_".join(words[:end])
            if size in sizes and not any(get_close_matches(word, others, cutoff=0.8) for word in set(words[end:])):
                return sizes[size]
        raise NoSuch("size", "_".join(words), sizes)

    first_spellings = {meaning: size for size, meaning in reversed(list(sizes.items()))}
    return Offering(parse, choices=tuple(size for size in sizes if size in first_spellings.values()))


def doubt_name(place: Place) -> Iterator[Problem]:
    if isinstance(place.node, Text) and place.node.lost:
        yield place.problem(
            f"YAML leaves {place.node.lost!r} out of this name; put the whole name in quotes to keep it"
        )
