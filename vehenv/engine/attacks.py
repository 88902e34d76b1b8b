"""What attacks have in common: range, lines of fire, and the facts that follow from a roll's odds."""

from __future__ import annotations

import math
from collections.abc import MutableSequence
from typing import Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.facts import Fact
from vehenv.engine.journal import Edge, edge_if, note
from vehenv.engine.map.grid import NO_LINE, apart, cover_between, distance
from vehenv.engine.options import Dice
from vehenv.engine.primitives import double
from vehenv.engine.rolls import mean_harm, mean_of, new_dice, set_critical, variance_of
from vehenv.engine.state import Ship, State, Weapon
from vehenv.engine.vocabulary import LEGAL, Event, Label, Refusal

_LOGISTIC_TO_NORMAL: Final = 1.702
_SURE_DEVIATIONS: Final = 4  # this far from the mean, a roll counts as certain
_SPREAD: Final = 2 / math.pi  # makes `rough_damage` right for a bell curve whose mean is just stopped


@rule
def refuse_shot(battle: State, ship: Ship, weapon: Weapon, x: int, y: int) -> int:
    """COM-16."""
    if distance(ship.x, ship.y, x, y) > weapon.range.long:
        return Refusal.OUT_OF_RANGE
    return Refusal.NO_LINE_OF_FIRE if cover_between(battle, ship.x, ship.y, x, y) == NO_LINE else LEGAL


@rule
def long_range_edge(battle: State, ship: Ship, weapon: Weapon, target: Ship) -> int:
    """COM-16."""
    return edge_if(battle, apart(ship, target) > weapon.range.normal, Label.LONG_RANGE, Edge.DISADVANTAGE)


@rule
def defence_against(battle: State, ship: Ship, target: Ship, own_cover: int) -> int:
    """COM-17: the target's AC against this ship, with the better of the terrain's cover and its own."""
    cover = max(cover_between(battle, ship.x, ship.y, target.x, target.y), own_cover)
    note(battle, Event.COVER, target.index, NONE, cover)
    return target.ac + cover


@rule
def is_called(weapon: Weapon, tag: int) -> bool:
    return weapon.tags[0] == tag or weapon.tags[1] == tag


@rule
def sign_of(edge: int) -> int:
    """1 for advantage and -1 for disadvantage."""
    return 1 if edge == Edge.ADVANTAGE else -1 if edge == Edge.DISADVANTAGE else 0


@rule
def chance_to_reach(dice: Dice, halvings: int, needed: int) -> float:
    """Roughly, the chance that a roll which is halved so many times comes to `needed` or more."""
    margin = mean_of(dice) - double(needed, halvings) + 0.5
    if margin * margin >= _SURE_DEVIATIONS * _SURE_DEVIATIONS * variance_of(dice):
        return 1.0 if margin > 0 else 0.0
    return 1.0 / (1.0 + math.exp(-_LOGISTIC_TO_NORMAL * margin / math.sqrt(variance_of(dice))))


@rule
def reach_chance(battle: State, dice: Dice, halvings: int, needed: int, hit: float, critical: float) -> float:
    """`chance_to_reach` for an attack with these chances of any hit, and of a critical one."""
    doubled = new_dice()
    set_critical(battle, doubled, dice)
    ordinary = (hit - critical) * chance_to_reach(dice, halvings, needed)
    return ordinary + critical * chance_to_reach(doubled, halvings, needed)


@rule
def describe_hit(
    battle: State,
    facts: MutableSequence[float],
    target: Ship,
    dice: Dice,
    halvings: int,
    stopped: int,
    hit: float,
    critical: float,
) -> None:
    """Fill in the damage and kill chance of an attack, of which the target's protection stops `stopped`."""
    doubled = new_dice()
    set_critical(battle, doubled, dice)
    ordinary = (hit - critical) * mean_harm(target, dice, halvings, stopped)
    facts[Fact.EXPECTED_DAMAGE] = ordinary + critical * mean_harm(target, doubled, halvings, stopped)
    facts[Fact.KILL_CHANCE] = reach_chance(
        battle, dice, halvings, max(target.hp + stopped, target.least_hit), hit, critical
    )


@rule
def rough_damage(dice: Dice, extra: int, stopped: int) -> float:
    """A quick and smooth stand-in for `mean_damage`, for estimates."""
    excess = mean_of(dice) + extra - stopped
    return 0.5 * (excess + math.sqrt(excess * excess + _SPREAD * variance_of(dice)))


@rule
def start_rating(ship: Ship) -> None:
    """Clear the ship's ranges and firepower, for `rate_weapon` to add each working weapon."""
    ship.least_range = ship.close_range = ship.normal_range = ship.long_range = 0
    ship.firepower = 0.0


@rule
def rate_weapon(ship: Ship, weapon: Weapon, power: float) -> None:
    reach = weapon.range
    ship.close_range = min(ship.close_range, reach.normal) if ship.long_range else reach.normal
    ship.normal_range, ship.long_range = max(ship.normal_range, reach.normal), max(ship.long_range, reach.long)
    ship.firepower += max(0.0, power)  # penalties can outweigh the dice
