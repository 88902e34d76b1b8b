"""The facts of every ruleset: named numbers that playbooks test, networks score and advice quotes."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, FactCode
from vehenv.engine.compiler import rule
from vehenv.engine.grid import (
    NO_LINE,
    apart,
    border_distance,
    cover_between,
    cover_of,
    distance,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.movement import movement_left
from vehenv.engine.offers import Menu
from vehenv.engine.stances import aim
from vehenv.engine.state import Duty, Fleet, Objective, Order, Ship, State, Status, Winner
from vehenv.engine.victory import active_ships
from vehenv.engine.vocabulary import Verb

MAX_ORDER_FACTS: Final = 48


class Fact(FactCode):
    """Facts about one order. Those that do not apply to it are 0."""

    CHANCE = 1, "chance that the order's roll succeeds, or that the attack hits; 1 if it needs no roll"
    EXPECTED_DAMAGE = 50, "mean damage that the order deals, in HP, misses and the target's protection included"
    KILL_CHANCE = 1, "chance that the order destroys its target (normal approximation)"
    DISTANCE = 16, "squares to the target now, or to the nearest enemy if the order has no target"
    TARGET_HP = 1, "the target's hull, as a fraction of its maximum"
    TARGET_HP_LEFT = 500, "the target's hull, in HP"
    TARGET_FIREPOWER = 100, "the target's mean damage a turn if all its shots hit"
    TARGET_THREAT = 0.5, "the target's firepower for each HP that it has left: high for what is best destroyed first"
    TARGET_IS_RUNNER = 1, "1 if the enemy wins by getting the target off the map"
    THREAT_REMOVED = 20, "expected damage, up to the target's HP, times target_threat"
    STEPS = 8, "squares that a move covers"
    HAZARDS = 2, "hazard squares that a move enters"
    DISTANCE_AFTER = 16, "distance, from where a move ends"
    COVER_AFTER = 5, "AC from the terrain in which a move ends"
    HOME_AFTER = 24, "squares to the home edge, from where a move ends"
    DAMAGE_AFTER = 50, "estimated damage that weapons yet to fire could deal to one ship, from where a move ends"
    DANGER_AFTER = 100, "estimated damage from all enemies next round, if they close on where a move ends"


class Situation(FactCode):
    """Facts about the deciding ship and the battle, which are the same for every order on a menu."""

    ROUND = 15, "the round, from 1"
    ROUNDS_LEFT = 15, "rounds after this one until a `survive` objective or the round limit ends the battle"
    OWN_HP = 1, "own hull, as a fraction of its maximum"
    OWN_HP_LEFT = 500, "own hull, in HP"
    OWN_AC = 20, "own AC, without cover"
    OWN_SPEED = 8, "own speed"
    OWN_RANGE = 8, "distance within which every working weapon is at normal range"
    OWN_FIREPOWER = 100, "own mean damage a turn if all shots hit"
    OWN_HARDPOINTS = 1, "state of own equipment, from 0 (ruined) to 1 (whole)"
    OWN_CREW = 1, "the crew's HP, as a fraction of its maximum"
    OWN_COVER = 5, "AC from the terrain that the ship is in"
    MOVEMENT_LEFT = 8, "squares that the ship can still move this turn"
    HOME_DISTANCE = 24, "squares to the home edge"
    DAMAGE_NOW = 50, "estimated damage that weapons yet to fire could deal to one ship from here"
    DAMAGE_IN_REACH = 50, "the same, after closing with the movement that is left"
    DANGER = 100, "estimated damage from all enemies next round, if they close"
    NEAREST_DISTANCE = 16, "squares to the nearest enemy"
    NEAREST_RANGE = 8, "the nearest enemy's longest normal range"
    NEAREST_SPEED = 8, "the nearest enemy's speed"
    RANGE_LEAD = 8, "own longest normal range, less the nearest enemy's"
    SPEED_LEAD = 4, "own speed, less the nearest enemy's"
    ALLIES = 4, "active ships on own side, this one included"
    ENEMIES = 4, "active enemy ships"
    SIDE_HP = 1, "own side's hull, as a fraction of its maximum"
    ENEMY_HP = 1, "the enemy side's hull, as a fraction of its maximum"
    SIDE_HP_LEFT = 1500, "own side's hull, in HP"
    ENEMY_HP_LEFT = 1500, "the enemy side's hull, in HP"
    SIDE_FIREPOWER = 300, "own side's firepower"
    ENEMY_FIREPOWER = 300, "the enemy side's firepower"
    BALANCE = 1, "own side's share of both sides' hull times firepower: 0.5 is an even fight"
    MUST_ESCAPE = 1, "1 if the side wins by getting this ship off the map"
    MUST_ESCORT = 1, "1 if the side wins by getting another ship off the map"
    MUST_SURVIVE = 1, "1 if the side wins by lasting"
    MUST_INTERCEPT = 1, "1 if the enemy wins by getting a ship off the map"
    MUST_HURRY = 1, "1 if the enemy wins by lasting"
    RUNNER_HP_LEFT = 500, "hull of the ship that must escape, own side's first, in HP"
    RUNNER_TURNS = 6, "turns that the ship that must escape still needs, as the crow flies"
    LAST_MOVE = 1, "1 for the move that comes after the gunners"
    WAITED = 1, "1 if this seat has already waited"
    REACTING = 1, "1 if the decision is a reaction or a free order"
    OVER = 1, "1 once the battle has ended"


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
def _firepower_of(battle: State, fleet: Fleet) -> float:
    total = 0.0
    for index in range(fleet.first, fleet.end):
        total += float(battle.ships[index].firepower) if battle.ships[index].status == Status.ACTIVE else 0.0
    return total


@rule
def threat_of(ship: Ship) -> float:
    return float(ship.firepower) / max(1, int(ship.hp))


@rule
def _best_volley(battle: State, ship: Ship, x: int, y: int, closing: int) -> float:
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
def _danger(battle: State, ship: Ship, x: int, y: int) -> float:
    enemies = battle.fleets[1 - ship.side]
    cover = cover_of(battle, terrain_at(battle, x, y))
    total = 0.0
    for index in range(enemies.first, enemies.end):
        enemy = battle.ships[index]
        if enemy.status == Status.ACTIVE:
            total += hooks.volley(battle, enemy, ship, distance(x, y, enemy.x, enemy.y) - enemy.speed, cover, False)
    return total


@rule
def _distance_from(battle: State, ship: Ship, target: int, x: int, y: int) -> int:
    if target == NONE:
        target = nearest_enemy(battle, ship, x, y)
    return 0 if target == NONE else distance(x, y, battle.ships[target].x, battle.ships[target].y)


@rule
def _move_facts(battle: State, ship: Ship, menu: Menu, order: Order, facts: MutableSequence[float]) -> None:
    facts[Fact.STEPS], facts[Fact.HAZARDS] = aim(battle, ship, order, menu.survey)
    x, y = order.x, order.y
    facts[Fact.DISTANCE_AFTER] = _distance_from(battle, ship, order.ship, x, y)
    facts[Fact.COVER_AFTER] = cover_of(battle, terrain_at(battle, x, y))
    facts[Fact.HOME_AFTER] = border_distance(battle, battle.fleets[ship.side].home, x, y)
    facts[Fact.DAMAGE_AFTER] = _best_volley(battle, ship, x, y, 0)
    facts[Fact.DANGER_AFTER] = _danger(battle, ship, x, y)


@rule
def describe(battle: State, ship: Ship, menu: Menu, order: Order, facts: MutableSequence[float], fully: bool) -> None:
    """Fill in an order's facts. Unless `fully`, only those about its target, which cost next to nothing."""
    for index in range(MAX_ORDER_FACTS):
        facts[index] = 0.0
    facts[Fact.DISTANCE] = _distance_from(battle, ship, order.ship, ship.x, ship.y)
    if order.ship != NONE:
        target = battle.ships[order.ship]
        facts[Fact.TARGET_HP] = target.hp / target.max_hp
        facts[Fact.TARGET_HP_LEFT] = target.hp
        facts[Fact.TARGET_FIREPOWER] = target.firepower
        facts[Fact.TARGET_THREAT] = threat_of(target)
        facts[Fact.TARGET_IS_RUNNER] = battle.fleets[target.side].runner == target.index
    if not fully:
        return
    facts[Fact.CHANCE] = 1.0
    if order.verb > Verb.ESCAPE:
        hooks.order_facts(battle, ship, order, facts)
        facts[Fact.THREAT_REMOVED] = (
            min(facts[Fact.EXPECTED_DAMAGE], facts[Fact.TARGET_HP_LEFT]) * facts[Fact.TARGET_THREAT]
        )
    elif order.stance != NONE:
        _move_facts(battle, ship, menu, order, facts)


TARGET_FACTS: Final = range(Fact.DISTANCE, Fact.TARGET_IS_RUNNER + 1)
"""The facts that `describe` gives even when not asked `fully`."""


@rule
def rounds_left(battle: State) -> int:
    last = battle.round_limit
    for side in range(2):
        if battle.fleets[side].objective == Objective.SURVIVE:
            last = min(last, battle.fleets[side].survive_rounds)
    return last - battle.round_number


@rule
def _own_fact(battle: State, ship: Ship, fact: int) -> float:
    if fact == Situation.OWN_HP:
        return ship.hp / ship.max_hp
    if fact == Situation.OWN_HP_LEFT:
        return ship.hp
    if fact == Situation.OWN_AC:
        return ship.ac
    if fact == Situation.OWN_SPEED:
        return ship.speed
    if fact == Situation.OWN_RANGE:
        return ship.close_range
    if fact == Situation.OWN_FIREPOWER:
        return ship.firepower
    if fact == Situation.OWN_HARDPOINTS:
        return hooks.hardpoint_health(battle, ship)
    if fact == Situation.OWN_CREW:
        return crew_health(ship)
    if fact == Situation.OWN_COVER:
        return cover_of(battle, terrain_at(battle, ship.x, ship.y))
    if fact == Situation.MOVEMENT_LEFT:
        return movement_left(ship)
    if fact == Situation.HOME_DISTANCE:
        return border_distance(battle, battle.fleets[ship.side].home, ship.x, ship.y)
    if fact == Situation.DANGER:
        return _danger(battle, ship, ship.x, ship.y)
    return _best_volley(battle, ship, ship.x, ship.y, 0 if fact == Situation.DAMAGE_NOW else movement_left(ship))


@rule
def _nearest_fact(battle: State, ship: Ship, fact: int) -> float:
    index = nearest_enemy(battle, ship, ship.x, ship.y)
    if index == NONE:
        return 0.0
    enemy = battle.ships[index]
    if fact == Situation.NEAREST_DISTANCE:
        return apart(ship, enemy)
    if fact == Situation.NEAREST_RANGE:
        return enemy.normal_range
    if fact == Situation.NEAREST_SPEED:
        return enemy.speed
    return ship.normal_range - enemy.normal_range if fact == Situation.RANGE_LEAD else ship.speed - enemy.speed


@rule
def _fleet_fact(battle: State, own: Fleet, enemy: Fleet, fact: int) -> float:
    if fact == Situation.ALLIES or fact == Situation.ENEMIES:
        return active_ships(battle, own if fact == Situation.ALLIES else enemy)
    if fact == Situation.SIDE_HP or fact == Situation.ENEMY_HP:
        hp, maximum = hull_of(battle, own if fact == Situation.SIDE_HP else enemy)
        return hp / maximum
    if fact == Situation.SIDE_HP_LEFT or fact == Situation.ENEMY_HP_LEFT:
        return hull_of(battle, own if fact == Situation.SIDE_HP_LEFT else enemy)[0]
    if fact == Situation.SIDE_FIREPOWER or fact == Situation.ENEMY_FIREPOWER:
        return _firepower_of(battle, own if fact == Situation.SIDE_FIREPOWER else enemy)
    strength = hull_of(battle, own)[0] * _firepower_of(battle, own)
    both = strength + hull_of(battle, enemy)[0] * _firepower_of(battle, enemy)
    return strength / both if both > 0 else 0.5


@rule
def _objective_fact(battle: State, ship: Ship, own: Fleet, enemy: Fleet, fact: int) -> float:
    if fact == Situation.MUST_ESCAPE:
        return own.runner == ship.index
    if fact == Situation.MUST_ESCORT:
        return own.runner != NONE and own.runner != ship.index
    if fact == Situation.MUST_INTERCEPT:
        return enemy.runner != NONE
    if fact == Situation.MUST_SURVIVE or fact == Situation.MUST_HURRY:
        return (own if fact == Situation.MUST_SURVIVE else enemy).objective == Objective.SURVIVE
    fleeing = own if own.runner != NONE else enemy
    if fleeing.runner == NONE:
        return 0.0
    runner = battle.ships[fleeing.runner]
    if fact == Situation.RUNNER_HP_LEFT:
        return runner.hp
    return (border_distance(battle, fleeing.home, runner.x, runner.y) + 1) / max(1, runner.speed)


@rule
def situation(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    """One fact about the situation, the engine's or the ruleset's."""
    own, enemy = battle.fleets[ship.side], battle.fleets[1 - ship.side]
    if fact > Situation.OVER:
        return hooks.situation_fact(battle, ship, menu, fact)
    if fact <= Situation.ROUNDS_LEFT:
        return battle.round_number if fact == Situation.ROUND else rounds_left(battle)
    if fact <= Situation.DANGER:
        return _own_fact(battle, ship, fact)
    if fact <= Situation.SPEED_LEAD:
        return _nearest_fact(battle, ship, fact)
    if fact <= Situation.BALANCE:
        return _fleet_fact(battle, own, enemy, fact)
    if fact <= Situation.RUNNER_TURNS:
        return _objective_fact(battle, ship, own, enemy, fact)
    if fact == Situation.LAST_MOVE:
        return menu.duty == Duty.LAST_MOVE
    if fact == Situation.WAITED:
        return menu.seat != NONE and battle.seats[menu.seat].waited
    return menu.duty == Duty.REACTION if fact == Situation.REACTING else battle.winner != Winner.UNDECIDED
