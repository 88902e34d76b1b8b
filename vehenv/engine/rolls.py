"""Checks, attacks and damage rolls, each beside the exact odds that facts quote for it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine.compiler import rule
from vehenv.engine.dice import D20, favour, roll, throw
from vehenv.engine.journal import Edge, Result, modifier, note
from vehenv.engine.options import CriticalDice, Dice
from vehenv.engine.primitives import double, halve, overwrite, scratch_maker
from vehenv.engine.records import Float64, Record
from vehenv.engine.state import Ship, State
from vehenv.engine.vocabulary import Event, Label

MAX_REDUCTION: Final = 2000
"""`mean_damage` is exact while a hit loses at most this much to armour and shields."""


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
    single = min(max(D20 + 1 - face, 0), D20) / D20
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
def set_critical(battle: State, critical: Dice, dice: Dice) -> None:
    """COM-05: make `critical` the dice that a critical hit with `dice` rolls."""
    overwrite(critical, dice)
    if battle.options.critical_dice == CriticalDice.ROLL_TWICE:
        critical.count *= 2
    else:
        critical.multiplier *= 2


@rule
def roll_dice(battle: State, ship: Ship, member: int, label: int, dice: Dice, extra: int = 0) -> int:
    """COM-01, COM-02: a dice expression and some `extra` modifiers, never below 0."""
    bonus = extra + modifier(battle, Label.BONUS, dice.bonus)
    return max(0, roll(battle, ship, member, label, dice.count, dice.sides, Edge.NEITHER, dice.multiplier) + bonus)


@rule
def mean_of(dice: Dice) -> float:
    return float(dice.count) * (dice.sides + 1) * dice.multiplier * 0.5 + dice.bonus


@rule
def variance_of(dice: Dice) -> float:
    return float(dice.count) * (float(dice.sides) ** 2 - 1.0) / 12.0 * float(dice.multiplier) ** 2


@rule
def _odd_chance(dice: Dice) -> float:
    if dice.count == 0 or dice.multiplier % 2 == 0:
        return float(dice.bonus % 2)
    bias = (-1.0 / dice.sides) ** dice.count if dice.sides % 2 else 0.0
    return 0.5 + 0.5 * bias if dice.bonus % 2 else 0.5 - 0.5 * bias


@rule
def _mean_remainder(dice: Dice, divisor: int) -> float:
    """The mean of what dividing a roll leaves over."""
    odds = _new_sum_odds().odds  # by remainder, and after those the odds with one more die
    for left in range(divisor):
        odds[left] = 1.0 if left == dice.bonus % divisor else 0.0
    for _ in range(dice.count):
        for left in range(divisor):
            odds[divisor + left] = 0.0
            for face in range(1, divisor + 1):
                faces = (dice.sides + divisor - face) // divisor  # those that leave the same as this one
                odds[divisor + left] += faces * odds[(left - face * dice.multiplier) % divisor]
        for left in range(divisor):
            odds[left] = odds[divisor + left] / dice.sides
    mean = 0.0
    for left in range(divisor):
        mean += left * odds[left]
    return mean


@rule
def mean_damage(dice: Dice, halvings: int, reduction: int) -> float:
    """COM-02, COM-08: the exact mean of a roll that is halved so many times, then reduced, and never below 0."""
    divisor, mean = double(1, halvings), mean_of(dice)
    if halvings:
        mean = (mean - (_odd_chance(dice) if halvings == 1 else _mean_remainder(dice, divisor))) / divisor
    mean -= reduction
    # Rolls that are stopped outright count 0, not less. `low` is how many sums, from the least up, fall short.
    count, multiplier = dice.count, dice.multiplier
    shortfall = double(reduction, halvings) - dice.bonus - count * multiplier
    if shortfall <= 0:
        return mean
    low = (shortfall + multiplier - 1) // multiplier
    odds = _new_sum_odds().odds
    if low > min(count * (dice.sides - 1), len(odds)):
        return max(mean, 0.0)
    for extra in range(low):
        odds[extra] = 1.0 if extra == 0 else 0.0
    for _ in range(count):
        for extra in range(1, low):
            odds[extra] += odds[extra - 1]
        for extra in range(low - 1, -1, -1):
            odds[extra] = (odds[extra] - (odds[extra - dice.sides] if extra >= dice.sides else 0.0)) / dice.sides
    for extra in range(low):
        mean += odds[extra] * (reduction - halve((count + extra) * multiplier + dice.bonus, halvings))
    return mean
