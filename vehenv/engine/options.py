"""House rules. One declaration gives an option's field in the record, its default, its limits and its help."""

from __future__ import annotations

from collections.abc import MutableSequence
from dataclasses import dataclass
from typing import Annotated, Any

from vehenv.engine.codes import Code
from vehenv.engine.records import Int16, Int64, Record


@dataclass(frozen=True)
class Option:
    """What an option does. `default` is written as a user would type it; `low` and `high` bound its numbers.

    An option that keeps the result of a rule before it was mended has `in_format_1`, the value that old saves get.
    """

    default: object
    rule: str
    text: str
    low: int
    high: int
    in_format_1: object = None


def option(default: object, rule: str, text: str, low: int = -100, high: int = 100, in_format_1: object = None) -> Any:
    """Describe a field of an `Options` record."""
    return Option(default, rule, text, low, high, in_format_1)


class Dice(Record):
    """COM-01: `count`d`sides` x `multiplier` + `bonus`. Two more kinds of dice may join the first."""

    count: Int16
    sides: Int16
    multiplier: Int16
    bonus: Int16
    second_count: Int16
    second_sides: Int16
    third_count: Int16
    third_sides: Int16


class Range(Record):
    """COM-16: normal and long range, in squares."""

    normal: Int16
    long: Int16


class InitiativeMode(Code):
    ONCE = 0
    EACH_ROUND = 1


class CriticalDice(Code):
    ROLL_TWICE = 0
    DOUBLE_SUM = 1


ByTier = Annotated[MutableSequence[Int16], 4]


class Options(Record):
    """The options of every ruleset."""

    banned: Int64 = option((), "COM-38", "verbs and abilities that nobody may use")
    initiative_mode: InitiativeMode = option("once", "COM-20", "roll initiative once, or as each round starts")
    declare_first: bool = option(True, "COM-27", "an action that hinders crewmates must come before their rolls")
    critical_dice: CriticalDice = option("roll_twice", "COM-05", "roll twice the dice, or double one roll's sum")
    half_cover_bonus: Int16 = option(2, "COM-17", "AC from a cloud", 0)
    three_quarters_cover_bonus: Int16 = option(5, "COM-17", "AC from a hazard", 0)
    capture_hull_percent: Int16 = option(25, "COM-48", "share of its hull at which a ship can be captured", 0)
    capture_range: Int16 = option(1, "COM-48", "distance from which a captor takes it", 0)
    reach_range: Int16 = option(1, "COM-49", "distance within which a square counts as reached", 0)
    prize_risk_percent: Int16 = option(
        25, "COM-55", "chance that a hit destroys a prize, above which agents hold back", 0
    )
    tier_abilities: ByTier = option((1, 3, 4, 5), "COM-18", "ability: green, regular, veteran, elite", -50, 50)
    tier_proficiencies: ByTier = option((2, 2, 3, 4), "COM-18", "proficiency of the same tiers", -50, 50)
    tier_levels: ByTier = option((1, 4, 8, 12), "COM-18", "their level", 0)
    tier_hp: ByTier = option((12, 30, 55, 80), "COM-18", "their HP", 1, 10_000)
