"""What attacks have in common: range, lines of fire, and the facts that follow from a roll's odds."""

from __future__ import annotations

import math
from collections.abc import MutableSequence
from typing import Final

from vehenv.engine.compiler import rule
from vehenv.engine.facts import Fact
from vehenv.engine.grid import NO_LINE, cover_between, distance
from vehenv.engine.journal import Edge
from vehenv.engine.options import Dice
from vehenv.engine.rolls import mean_damage, mean_of, new_dice, set_critical, variance_of
from vehenv.engine.state import Ship, State, Weapon
from vehenv.engine.vocabulary import LEGAL, Refusal

_LOGISTIC_TO_NORMAL: Final = 1.702


@rule
def refuse_shot(battle: State, ship: Ship, weapon: Weapon, x: int, y: int) -> int:
    """COM-16."""
    if distance(ship.x, ship.y, x, y) > weapon.range.long:
        return Refusal.OUT_OF_RANGE
    return Refusal.NO_LINE_OF_FIRE if cover_between(battle, ship.x, ship.y, x, y) == NO_LINE else LEGAL


@rule
def is_called(weapon: Weapon, tag: int) -> bool:
    return weapon.tags[0] == tag or weapon.tags[1] == tag


@rule
def sign_of(edge: int) -> int:
    """1 for advantage and -1 for disadvantage."""
    return 1 if edge == Edge.ADVANTAGE else -1 if edge == Edge.DISADVANTAGE else 0


@rule
def chance_to_reach(dice: Dice, halved: bool, needed: int) -> float:
    """Roughly, the chance that a roll which is halved or not comes to `needed` or more."""
    margin = mean_of(dice) - needed * (2 if halved else 1) + 0.5
    if margin * margin >= 16 * variance_of(dice):
        return 1.0 if margin > 0 else 0.0
    return 1.0 / (1.0 + math.exp(-_LOGISTIC_TO_NORMAL * margin / math.sqrt(variance_of(dice))))


@rule
def reach_chance(battle: State, dice: Dice, halved: bool, needed: int, hit: float, critical: float) -> float:
    """`chance_to_reach` for an attack with these chances of any hit, and of a critical one."""
    doubled = new_dice()
    set_critical(battle, doubled, dice)
    ordinary = (hit - critical) * chance_to_reach(dice, halved, needed)
    return ordinary + critical * chance_to_reach(doubled, halved, needed)


@rule
def describe_hit(
    battle: State,
    facts: MutableSequence[float],
    target: Ship,
    dice: Dice,
    halved: bool,
    stopped: int,
    hit: float,
    critical: float,
) -> None:
    """Fill in the damage and kill chance of an attack, of which the target's protection stops `stopped`."""
    doubled = new_dice()
    set_critical(battle, doubled, dice)
    ordinary = (hit - critical) * mean_damage(dice, halved, stopped)
    facts[Fact.EXPECTED_DAMAGE] = ordinary + critical * mean_damage(doubled, halved, stopped)
    facts[Fact.KILL_CHANCE] = reach_chance(battle, dice, halved, target.hp + stopped, hit, critical)
