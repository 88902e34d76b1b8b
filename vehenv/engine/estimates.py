"""Quick measures of ships and sides, from which facts are made."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.goals import among, quarry_of
from vehenv.engine.journal import Edge
from vehenv.engine.map.grid import (
    DX,
    DY,
    NO_LINE,
    apart,
    border_distance,
    cover_between,
    cover_of,
    distance,
    terrain_at,
)
from vehenv.engine.rolls import hit_chance, mean_of
from vehenv.engine.sets import add, count_of, has, only, span
from vehenv.engine.state import MAX_SHIPS, Cost, Fleet, Ship, State, Status
from vehenv.engine.supplies import is_ready
from vehenv.engine.survey import Threats

_TYPICAL_AC: Final = 18
_TYPICAL_TO_HIT: Final = 7
_GAUNTLET_TURNS: Final = 10
_RUNNER_APPEAL: Final = 1000.0  # more than any threat
_LEAST_APPEAL: Final = 0.001  # so that an unarmed ship's can still be scaled


@rule
def hull_of(battle: State, fleet: Fleet) -> tuple[float, float]:
    """The HP of a side's active ships, and the maximum of all that have arrived."""
    hp = maximum = 0.0
    for index in range(fleet.first, fleet.end):
        ship = battle.ships[index]
        hp += ship.hp if ship.status == Status.ACTIVE else 0
        maximum += 0 if ship.status == Status.WAITING else ship.max_hp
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
    return float(ship.firepower) / max(1, ship.hp)


@rule
def is_singled_out(battle: State, ship: Ship, target: Ship) -> bool:
    """By the ship's motive, or if it has none by an objective."""
    return has(ship.targets or quarry_of(battle, ship.side), target)


@rule
def appeal_of(battle: State, target: Ship) -> float:
    """Ranks targets when a quota is full: any that a story points at or that must escape, then the most threat."""
    if battle.has_story and is_singled_out(battle, battle.ships[battle.active], target):
        return threat_of(target) + _RUNNER_APPEAL
    return threat_of(target) + (_RUNNER_APPEAL if battle.fleets[target.side].runner == target.index else _LEAST_APPEAL)


@rule
def bite_of(ship: Ship) -> float:
    """Firepower, against a typical AC."""
    return float(ship.firepower) * hit_chance(ship.to_hit, Edge.NEITHER, _TYPICAL_AC)


@rule
def toughness_of(ship: Ship) -> float:
    """The firepower of typical gunners that it takes to destroy the ship."""
    return max(1, ship.hp) / hit_chance(_TYPICAL_TO_HIT, Edge.NEITHER, ship.ac)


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
def _creature_volley(battle: State, creature: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    """COM-65: each of its attacks counts as the mean of the weapons that reach."""
    beast, total, count = creature.crew[0], 0.0, 0
    for index in range(creature.ability_count):
        weapon = creature.abilities[index]
        if weapon.cost == Cost.ATTACK and gap <= weapon.range.long and is_ready(weapon.supply):
            edge = Edge.NEITHER if gap <= weapon.range.normal else Edge.DISADVANTAGE
            blow = max(0.0, mean_of(weapon.dice) - hooks.protection(battle, target, weapon.piercing))
            total, count = total + hit_chance(weapon.attack, edge, target.ac + cover) * blow, count + 1
    return total / max(count, 1) * (beast.attacks if beast.has_action or not this_turn else beast.attacks_left)


@rule
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    if ship.creature:
        return _creature_volley(battle, ship, target, gap, cover, this_turn)
    return hooks.volley(battle, ship, target, gap, cover, this_turn)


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
                best = max(best, volley(battle, ship, enemy, gap, cover, True))
    return best


@rule
def _closing_volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int) -> float:
    return volley(battle, ship, target, gap - ship.speed, cover, False)


@rule
def danger_to(battle: State, threats: Threats, ship: Ship) -> float:
    """`danger_at` the ship's own square."""
    if not has(threats.weighed, ship):
        enemies, cover = battle.fleets[1 - ship.side], cover_of(battle, terrain_at(battle, ship.x, ship.y))
        total = 0.0
        for index in range(enemies.first, enemies.end):
            enemy = battle.ships[index]
            if enemy.status == Status.ACTIVE:
                damage = _closing_volley(battle, enemy, ship, apart(enemy, ship), cover)
                threats.volleys[ship.index * MAX_SHIPS + index] = damage
                total += damage
        threats.weighed, threats.dangers[ship.index] = add(threats.weighed, ship), total
    return threats.dangers[ship.index]


@rule
def opening_of(battle: State, threats: Threats, ship: Ship) -> float:
    """`opening_at` an active ship's own square."""
    enemies, best = battle.fleets[1 - ship.side], 0.0
    for index in range(enemies.first, enemies.end):
        if battle.ships[index].status == Status.ACTIVE:
            danger_to(battle, threats, battle.ships[index])
            best = max(best, threats.volleys[index * MAX_SHIPS + ship.index])
    return best


@rule
def danger_at(battle: State, ship: Ship, x: int, y: int) -> float:
    enemies = battle.fleets[1 - ship.side]
    cover = cover_of(battle, terrain_at(battle, x, y))
    total = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            total += _closing_volley(battle, enemy, ship, distance(x, y, enemy.x, enemy.y), cover)
    return total


@rule
def exposure_at(battle: State, ship: Ship, x: int, y: int) -> float:
    """As `danger_at`, if no enemy moves; so what stands between them counts."""
    enemies = battle.fleets[1 - ship.side]
    total = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        gap = distance(x, y, enemy.x, enemy.y)
        if enemy.status == Status.ACTIVE and gap <= enemy.long_range:
            cover = cover_between(battle, enemy.x, enemy.y, x, y)
            if cover != NO_LINE:
                total += volley(battle, enemy, ship, gap, cover, False)
    return total


@rule
def opening_at(battle: State, ship: Ship, x: int, y: int) -> float:
    """The most that the ship could deal to one enemy in its next turn, closing from (x, y)."""
    enemies = battle.fleets[1 - ship.side]
    best = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            cover = cover_of(battle, terrain_at(battle, enemy.x, enemy.y))
            best = max(best, _closing_volley(battle, ship, enemy, distance(x, y, enemy.x, enemy.y), cover))
    return best


@rule
def ally_distance(battle: State, ship: Ship, x: int, y: int) -> int:
    own, least = battle.fleets[ship.side], 0
    for index in range(own.first, own.end):
        ally = battle.ships[index]
        if index != ship.index and ally.status == Status.ACTIVE:
            gap = distance(x, y, ally.x, ally.y)
            least = min(least, gap) if least else gap
    return least


@rule
def known_runner(battle: State, fleet: Fleet) -> int:
    """COM-52: a side's runner, unless it has never been seen."""
    return NONE if fleet.runner == NONE or battle.ships[fleet.runner].status == Status.WAITING else fleet.runner


@rule
def runner_of(battle: State, side: int) -> int:
    """The ship that must escape, this side's first; or `NONE`."""
    own = battle.fleets[side].runner
    return known_runner(battle, battle.fleets[1 - side]) if own == NONE else own


@rule
def gauntlet(battle: State, ship: Ship, x: int, y: int) -> float:
    """With this ship at (x, y): the share of its HP that the runner loses, flying straight home as all close on it."""
    if runner_of(battle, ship.side) == NONE:
        return 0.0
    runner = battle.ships[runner_of(battle, ship.side)]
    home, hunters = battle.fleets[runner.side].home, battle.fleets[1 - runner.side]
    start_x, start_y = (x, y) if ship.index == runner.index else (runner.x, runner.y)
    speed, total = max(1, runner.speed), 0.0
    turns = min(_GAUNTLET_TURNS, border_distance(battle, home, start_x, start_y) // speed + 1)
    for index in range(hunters.first, hunters.end):
        hunter = battle.ships[index]
        from_x, from_y = (x, y) if index == ship.index else (hunter.x, hunter.y)
        for turn in range(turns if hunter.status == Status.ACTIVE else 0):
            gap = distance(from_x, from_y, start_x + DX[home] * speed * turn, start_y + DY[home] * speed * turn)
            total += volley(battle, hunter, runner, gap - hunter.speed * (turn + 1), 0, False)
    return total / max(1, runner.hp)


@rule
def tempo_of(battle: State, own: Fleet) -> float:
    ships, later = battle.ship_count, 0
    if battle.has_story:
        ships -= count_of(among(battle, span(0, ships), only(Status.WAITING)))
    lead = total = 0.0
    for step in range(1, battle.ship_count + 1):
        ship = battle.ships[battle.turn_order[(battle.turn + step) % battle.ship_count]]
        later += 0 if ship.status == Status.WAITING else 1
        if ship.status == Status.ACTIVE:
            soon = float(ship.firepower) * (1.0 - later / ships)
            lead += soon if own.first <= ship.index < own.end else -soon
            total += float(ship.firepower)
    return 2.0 * lead / max(total, 1.0)
