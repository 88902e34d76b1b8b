"""Checks, attacks and damage rolls, each beside the exact odds that facts quote for it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

import numpy as np

from vehenv.engine.compiler import rule
from vehenv.engine.dice import D20, favour, roll, throw
from vehenv.engine.journal import Edge, Result, modifier, note
from vehenv.engine.options import CriticalDice, Dice
from vehenv.engine.primitives import double, halve, overwrite, scratch_maker
from vehenv.engine.records import Float64, Numbers, Record
from vehenv.engine.state import Ship, State
from vehenv.engine.vocabulary import Event, Label

MAX_REDUCTION: Final = 2000
"""`mean_damage` is exact while a hit loses at most this much to armour and shields."""

KINDS_OF_DICE: Final = 3
_TWENTIETHS: Final = (np.arange(D20 + 1) / D20).view(Numbers)  # looking one up is quicker than dividing


class _SumOdds(Record):
    odds: Annotated[MutableSequence[Float64], 2 * MAX_REDUCTION + 2]


new_dice = scratch_maker(Dice)
_new_sum_odds = scratch_maker(_SumOdds)


@rule
def roll_margin(battle: State, ship: Ship, member: int, label: int, bonus: int, edge: int, dc: int) -> int:
    """COM-03: how far a check is above its DC. Below 0 it fails."""
    margin = roll(battle, ship, member, label, 1, D20, edge) + bonus - dc
    note(battle, Event.RESULT, ship.index, member, dc, Result.SUCCESS if margin >= 0 else Result.FAILURE)
    return margin


@rule
def roll_check(battle: State, ship: Ship, member: int, label: int, bonus: int, edge: int, dc: int) -> bool:
    return roll_margin(battle, ship, member, label, bonus, edge, dc) >= 0


@rule
def chance_of_at_least(face: int, edge: int) -> float:
    """COM-06: the chance that the kept d20 shows `face` or more."""
    single: float = _TWENTIETHS[min(max(D20 + 1 - face, 0), D20)]
    if edge == Edge.ADVANTAGE:
        return single * (2.0 - single)
    return single * single if edge == Edge.DISADVANTAGE else single


@rule
def check_chance(bonus: int, edge: int, dc: int) -> float:
    return chance_of_at_least(dc - bonus, edge)


@rule
def _face_to_hit(bonus: int, ac: int) -> int:
    """COM-04: a natural 1 misses and a natural 20 hits."""
    return min(max(ac - bonus, 2), D20)


@rule
def roll_to_hit(
    battle: State, ship: Ship, member: int, bonus: int, edge: int, ac: int, criticals: bool = True
) -> tuple[int, int]:
    """COM-04: a miss, a hit or a critical hit, and the attack's total."""
    bonus += favour(battle)
    face = throw(battle, ship, member, Label.ATTACK, 1, D20, edge)
    result = Result.MISS
    if face >= _face_to_hit(bonus, ac):
        result = Result.CRITICAL if face == D20 and criticals else Result.HIT
    note(battle, Event.RESULT, ship.index, member, ac, result)
    return result, face + bonus


@rule
def hit_chance(bonus: int, edge: int, ac: int) -> float:
    """Critical hits included."""
    return chance_of_at_least(_face_to_hit(bonus, ac), edge)


@rule
def critical_chance(edge: int) -> float:
    return chance_of_at_least(D20, edge)


@rule
def roll_total(battle: State, ship: Ship, member: int, label: int, bonus: int, edge: int) -> int:
    """A d20 and its modifiers, such as one side of a contest. The modifiers must be the last ones worked out."""
    return roll(battle, ship, member, label, 1, D20, edge) + bonus


@rule
def wins_contest(battle: State, ship: Ship, member: int, total: int, opposing: int) -> bool:
    """COM-07."""
    note(battle, Event.CONTEST_WON if total > opposing else Event.CONTEST_LOST, ship.index, member)
    return total > opposing


@rule
def contest_chance(bonus: int, edge: int, opposing_bonus: int, opposing_edge: int = 0) -> float:
    """COM-07: the chance of the higher total."""
    total = 0.0
    for face in range(1, D20 + 1):
        odds = chance_of_at_least(face, opposing_edge) - chance_of_at_least(face + 1, opposing_edge)
        total += odds * chance_of_at_least(face + opposing_bonus - bonus + 1, edge)
    return total


@rule
def double_dice(dice: Dice) -> None:
    dice.count, dice.second_count, dice.third_count = 2 * dice.count, 2 * dice.second_count, 2 * dice.third_count


@rule
def _kinds_in(dice: Dice) -> int:
    return KINDS_OF_DICE if dice.third_count else 2 if dice.second_count else 1


@rule
def _kind(dice: Dice, index: int) -> tuple[int, int]:
    """The count and the sides of one kind of dice."""
    if index == 0:
        return dice.count, dice.sides
    return (dice.second_count, dice.second_sides) if index == 1 else (dice.third_count, dice.third_sides)


@rule
def set_critical(battle: State, critical: Dice, dice: Dice) -> None:
    """COM-05: make `critical` the dice that a critical hit with `dice` rolls."""
    overwrite(critical, dice)
    if battle.options.critical_dice == CriticalDice.ROLL_TWICE:
        double_dice(critical)
    else:
        critical.multiplier *= 2


@rule
def roll_dice(battle: State, ship: Ship, member: int, label: int, dice: Dice, extra: int = 0) -> int:
    """COM-01, COM-02: a dice expression and some `extra` modifiers, never below 0. Each kind of dice is one roll."""
    total = extra + modifier(battle, Label.BONUS, dice.bonus)
    for index in range(_kinds_in(dice)):
        count, sides = _kind(dice, index)
        total += roll(battle, ship, member, label, count, sides, Edge.NEITHER, dice.multiplier)
    return max(0, total)


@rule
def mean_of(dice: Dice) -> float:
    doubled = float(dice.count) * (dice.sides + 1)
    if dice.second_count:
        doubled += dice.second_count * (dice.second_sides + 1) + dice.third_count * (dice.third_sides + 1)
    return doubled * dice.multiplier * 0.5 + dice.bonus


@rule
def variance_of(dice: Dice) -> float:
    spread = float(dice.count) * (float(dice.sides) ** 2 - 1.0)
    if dice.second_count:
        spread += dice.second_count * (float(dice.second_sides) ** 2 - 1.0)
        spread += dice.third_count * (float(dice.third_sides) ** 2 - 1.0)
    return spread / 12.0 * float(dice.multiplier) ** 2


@rule
def _odd_chance(dice: Dice) -> float:
    if dice.count == 0 or dice.multiplier % 2 == 0:
        return float(dice.bonus % 2)
    bias = 1.0
    for index in range(_kinds_in(dice)):
        count, sides = _kind(dice, index)
        bias *= (-1.0 / sides) ** count if sides % 2 else 0.0
    return 0.5 + 0.5 * bias if dice.bonus % 2 else 0.5 - 0.5 * bias


@rule
def _mean_remainder(dice: Dice, divisor: int) -> float:
    """The mean of what dividing a roll leaves over."""
    odds = _new_sum_odds().odds  # by remainder, and after those the odds with one more die
    for left in range(divisor):
        odds[left] = 1.0 if left == dice.bonus % divisor else 0.0
    for index in range(_kinds_in(dice)):
        count, sides = _kind(dice, index)
        for _ in range(count):
            for left in range(divisor):
                odds[divisor + left] = 0.0
                for face in range(1, divisor + 1):
                    faces = (sides + divisor - face) // divisor  # those that leave the same as this one
                    odds[divisor + left] += faces * odds[(left - face * dice.multiplier) % divisor]
            for left in range(divisor):
                odds[left] = odds[divisor + left] / sides
    mean = 0.0
    for left in range(divisor):
        mean += left * odds[left]
    return mean


@rule
def _set_lowest_odds(dice: Dice, odds: MutableSequence[float], sums: int) -> None:
    """The chances of so many sums of the dice, from the least up."""
    for extra in range(sums):
        odds[extra] = 1.0 if extra == 0 else 0.0
    for index in range(_kinds_in(dice)):
        count, sides = _kind(dice, index)
        for _ in range(count):
            for extra in range(1, sums):
                odds[extra] += odds[extra - 1]
            for extra in range(sums - 1, -1, -1):
                odds[extra] = (odds[extra] - (odds[extra - sides] if extra >= sides else 0.0)) / sides


@rule
def mean_damage(dice: Dice, halvings: int, reduction: int) -> float:
    """COM-02, COM-08: the exact mean of a roll that is halved so many times, then reduced, and never below 0."""
    divisor, mean = double(1, halvings), mean_of(dice)
    if halvings:
        mean = (mean - (_odd_chance(dice) if halvings == 1 else _mean_remainder(dice, divisor))) / divisor
    mean -= reduction
    # Rolls that are stopped outright count 0, not less. `low` is how many sums, from the least up, fall short.
    count, multiplier = dice.count + dice.second_count + dice.third_count, dice.multiplier
    shortfall = double(reduction, halvings) - dice.bonus - count * multiplier
    if shortfall <= 0:
        return mean
    low = (shortfall + multiplier - 1) // multiplier
    most = dice.count * dice.sides + dice.second_count * dice.second_sides + dice.third_count * dice.third_sides
    odds = _new_sum_odds().odds
    if low > min(most - count, len(odds)):
        return max(mean, 0.0)
    _set_lowest_odds(dice, odds, low)
    for extra in range(low):
        mean += odds[extra] * (reduction - halve((count + extra) * multiplier + dice.bonus, halvings))
    return mean


@rule
def chance_of_damage(dice: Dice, halvings: int, needed: int) -> float:
    """The exact chance that a roll which is halved so many times comes to `needed` or more, which is at least 1."""
    return min(1.0, max(0.0, mean_damage(dice, halvings, needed - 1) - mean_damage(dice, halvings, needed)))


@rule
def mean_harm(target: Ship, dice: Dice, halvings: int, stopped: int) -> float:
    """COM-63: `mean_damage` against a ship, which may have a damage threshold."""
    if target.least_hit <= stopped + 1:
        return mean_damage(dice, halvings, stopped)
    gap = target.least_hit - 1 - stopped
    return mean_damage(dice, halvings, stopped + gap) + gap * chance_of_damage(dice, halvings, target.least_hit)
