"""Other values that an option might have, written as a user would type them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from vehenv.engine.options import Dice, Option, Options, Range
from vehenv.engine.state import MAX_DICE
from vehenv.files.options import choices_of, described_options, option_types
from vehenv.files.source import as_id
from vehenv.files.values import MAX_RANGE, DiceSpec, parse_dice, parse_number, parse_range, parse_switch

_FACTORS: Final = (0.75, 1.33, 0.5, 2.0)


def scaled_number(number: int, factor: float, low: int, high: int) -> int:
    """A small number moves by at least 1."""
    moved = round(number * factor)
    if moved == number:
        moved += 1 if (factor > 1) == (number >= 0) else -1
    return min(max(moved, low), high)


def scaled_dice(dice: DiceSpec, factor: float) -> DiceSpec:
    most = MAX_DICE // max(1, len(dice.kinds))
    kinds = {sides: scaled_number(number, factor, 1, most) for sides, number in dice.kinds.items()}
    return DiceSpec.of(kinds, round(dice.bonus * factor), dice.multiplier)


def _dice(typed: object, factor: float) -> str:
    return str(scaled_dice(parse_dice(typed), factor))


def _range(typed: object, factor: float) -> str:
    return "/".join(str(scaled_number(each, factor, 1, MAX_RANGE)) for each in parse_range(typed))


def _numbers(option: Option) -> Callable[[Any, float], Any]:
    def scale(typed: Any, factor: float) -> Any:
        if isinstance(typed, list | tuple):
            return [scale(each, factor) if parse_number(each) else 0 for each in typed]
        return scaled_number(int(parse_number(typed)), factor, option.low, option.high)

    return scale


def variants_of(
    options: type[Options], name: str, typed: Mapping[str, Any], factors: Sequence[float] = _FACTORS
) -> list[Any]:
    """For one option, given the house rules in force; numbers and dice are scaled by each of `factors`.

    `banned` has none, nor has an option that only keeps a rule's result from before it was mended."""
    option, hint = described_options(options)[name], option_types(options)[name]
    now = next((value for key, value in typed.items() if as_id(str(key)) == name), option.default)
    if name == "banned" or option.in_format_1 is not None:
        return []
    if hint is bool:
        return [not parse_switch(now)]
    if choices := choices_of(options, name):
        return [each for each in choices if each != as_id(str(now))]
    scale = _dice if hint is Dice else _range if hint is Range else _numbers(option)
    spelled = {str(now).replace(" ", ""): now}
    for factor in factors:
        spelled.setdefault(str(scale(now, factor)).replace(" ", ""), scale(now, factor))
    return list(spelled.values())[1:]
