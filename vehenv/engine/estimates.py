"""Quick measures of ships and sides, from which facts are made."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.compiler import rule
from vehenv.engine.grid import (
    NO_LINE,
    cover_between,
    cover_of,
    distance,
    terrain_at,
)
from vehenv.engine.journal import Edge
from vehenv.engine.rolls import hit_chance
from vehenv.engine.state import Fleet, Ship, State, Status

_TYPICAL_AC: Final = 18
_TYPICAL_TO_HIT: Final = 7


@rule
def hull_of(battle: State, fleet: Fleet) -> tuple[float, float]:
    """The HP of a side's active ships, and the maximum of all its ships."""
    hp = maximum = 0.0
    for index in range(fleet.first, fleet.end):
        ship = battle.ships[index]
        hp += ship.hp if ship.status == Status.ACTIVE else 0
        maximum += ship.max_hp
    return hp, maximum


@rule
def crew_health(ship: Ship) -> float:
    hp = maximum = 0.0
    for index in range(ship.crew_count):
        hp += ship.crew[index].hp
        maximum += ship.crew[index].max_hp
    return hp / maximum


@rule
def firepower_of(battle: State, fleet: Fleet) -> float:
    total = 0.0
    for index in range(fleet.first, fleet.end):
        total += float(battle.ships[index].firepower) if battle.ships[index].status == Status.ACTIVE else 0.0
    return total


@rule
def threat_of(ship: Ship) -> float:
    return float(ship.firepower) / max(1, int(ship.hp))


@rule
def appeal_of(battle: State, target: Ship) -> float:
    """Ranks targets when a quota is full: the ship that must escape, then the most firepower for its HP."""
    return threat_of(target) + (1000.0 if battle.fleets[target.side].runner == target.index else 0.001)


@rule
def bite_of(ship: Ship) -> float:
    """Firepower, against a typical AC."""
    return float(ship.firepower) * hit_chance(ship.to_hit, Edge.NEITHER, _TYPICAL_AC)


@rule
def toughness_of(ship: Ship) -> float:
    """The firepower of typical gunners that it takes to destroy the ship."""
    return max(1, int(ship.hp)) / hit_chance(_TYPICAL_TO_HIT, Edge.NEITHER, ship.ac)


@rule
def strength_of(battle: State, fleet: Fleet) -> float:
    """The harm that a side does before steady fire destroys it, its most menacing ships first."""
    total = 0.0
    for index in range(fleet.first, fleet.end):
        for other in range(index, fleet.end):
            one, two = battle.ships[index], battle.ships[other]
            if one.status == Status.ACTIVE and two.status == Status.ACTIVE:
                total += min(bite_of(one) * toughness_of(two), bite_of(two) * toughness_of(one))
    return total


@rule
def best_volley(battle: State, ship: Ship, x: int, y: int, closing: int) -> float:
    enemies = battle.fleets[1 - ship.side]
    best = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        gap = distance(x, y, enemy.x, enemy.y) - closing
        if enemy.status == Status.ACTIVE and gap <= ship.long_range:
            cover = 0 if closing else cover_between(battle, x, y, enemy.x, enemy.y)
            if cover != NO_LINE:
                best = max(best, hooks.volley(battle, ship, enemy, gap, cover, True))
    return best


@rule
def danger_at(battle: State, ship: Ship, x: int, y: int) -> float:
    enemies = battle.fleets[1 - ship.side]
    cover = cover_of(battle, terrain_at(battle, x, y))
    total = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            total += hooks.volley(battle, enemy, ship, distance(x, y, enemy.x, enemy.y) - enemy.speed, cover, False)
    return total


@rule
def tempo_of(battle: State, own: Fleet) -> float:
    ships = int(battle.ship_count)
    lead = total = 0.0
    for later in range(1, ships + 1):
        ship = battle.ships[battle.turn_order[(battle.turn + later) % ships]]
        if ship.status == Status.ACTIVE:
            soon = float(ship.firepower) * (1.0 - later / ships)
            lead += soon if own.first <= ship.index < own.end else -soon
            total += float(ship.firepower)
    return 2.0 * lead / max(total, 1.0)
