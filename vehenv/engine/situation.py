"""The facts about a situation that every ruleset has."""

from __future__ import annotations

import math
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.abilities.worth import blow_after_moving
from vehenv.engine.codes import NONE, FactCode, bits
from vehenv.engine.compiler import inlined, rule
from vehenv.engine.estimates import (
    best_volley,
    crew_health,
    danger_to,
    firepower_of,
    gauntlet,
    hull_of,
    known_runner,
    opening_of,
    runner_of,
    strength_of,
    tempo_of,
)
from vehenv.engine.goals import ACTIVE, among, charges_of, quarry_of, square_to_reach
from vehenv.engine.map.grid import (
    apart,
    border_distance,
    cover_of,
    distance,
    nearest_enemy,
    terrain_at,
)
from vehenv.engine.map.movement import movement_left
from vehenv.engine.offers import Menu
from vehenv.engine.sets import EMPTY, has
from vehenv.engine.state import Duty, Fleet, Ship, State, Status, Winner
from vehenv.engine.survey import Threats
from vehenv.engine.victory import active_ships


class Situation(FactCode, last_in_v0="OVER"):
    """Facts about the deciding ship and the battle, which are the same for every order on a menu."""

    ROUND = 15, "the round, from 1"
    ROUNDS_LEFT = 15, "rounds after this one until an objective of lasting or the round limit ends the battle"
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
    SIDE_HARDPOINTS = 1, "own_hardpoints, averaged over own side"
    ENEMY_HARDPOINTS = 1, "the same for the enemy side"
    SIDE_COVER = 2, "own_cover, averaged over own side"
    ENEMY_COVER = 2, "the same for the enemy side"
    SIDE_DANGER = 100, "danger, averaged over own side"
    ENEMY_DANGER = 100, "the same for the enemy side"
    SIDE_OPENING = 50, "the damage that a ship could deal next round if it closes, averaged over own side"
    ENEMY_OPENING = 50, "the same for the enemy side"
    SIDE_GAP = 12, "nearest_distance, averaged over own side"
    ENEMY_GAP = 12, "the same for the enemy side"
    SIDE_WEAKEST = 300, "the least hull on own side, in HP"
    ENEMY_WEAKEST = 300, "the least hull on the enemy side, in HP"
    TEMPO = 1, "from -1 to 1: how much sooner own side's firepower acts than the enemy's, after this turn"
    LEAD = 0.5, "log of own side's fighting strength over the enemy's, if both destroy ships in the best order"
    BALANCE = 1, "own side's share of both sides' hull times firepower: 0.5 is an even fight"
    MUST_ESCAPE = 1, "1 if the side wins by getting this ship off the map"
    MUST_ESCORT = 1, "1 if the side wins by getting another ship off the map"
    MUST_SURVIVE = 1, "1 if the side wins by lasting"
    MUST_INTERCEPT = 1, "1 if the enemy wins by getting a ship off the map"
    MUST_HURRY = 1, "1 if the enemy wins by lasting"
    RUNNER_HP_LEFT = 500, "hull of the ship that must escape, own side's first, in HP"
    RUNNER_DANGER = 150, "danger, for the ship that must escape"
    GAUNTLET = 1, "estimated share of its HP that the ship that must escape will lose, if it flies straight home"
    RUNNER_TURNS = 6, "turns that the ship that must escape still needs, as the crow flies"
    LAST_MOVE = 1, "1 for the move that comes after the gunners"
    WAITED = 1, "1 if this seat has already waited"
    REACTING = 1, "1 if the decision is a reaction or a free order"
    OVER = 1, "1 once the battle has ended"
    FLEEING = 1, "1 if a motive has made the ship flee; must_escape is then 1 too"
    MUST_REACH = 1, "1 if the side wins by getting this ship to a square"
    GOAL_DISTANCE = 16, "squares to that square"
    MUST_CAPTURE = 1, "1 if the side wins by capturing a ship that it can see"
    HAS_QUARRY = 1, "1 if target_is_quarry holds for some enemy"
    IS_CHARGE = 1, "1 if the side must protect this ship, or the enemy must destroy or capture it"
    MUST_GUARD = 1, "1 if the side wins by protecting another ship"
    BONUS_SEAT = 1, "1 at a seat for a bonus action"
    ABILITY_IN_REACH = 30, "estimated HP that the member gains by keeping the action for an ability, after the move"
    IS_CREATURE = 1, "1 for a creature"


SITUATION_ESTIMATES: Final = (
    *(Situation.DAMAGE_NOW, Situation.DAMAGE_IN_REACH, Situation.DANGER, Situation.ABILITY_IN_REACH),
    *(Situation.SIDE_DANGER, Situation.ENEMY_DANGER, Situation.SIDE_OPENING, Situation.ENEMY_OPENING),
    *(Situation.TEMPO, Situation.LEAD, Situation.BALANCE),
    *(Situation.RUNNER_DANGER, Situation.GAUNTLET, Situation.RUNNER_TURNS),
)
_COMMON_FACTS: Final = len(Situation)
_FIRST_STORY_FACT: Final = int(Situation.FLEEING)
_OWN_FACTS: Final = bits(
    Situation.OWN_HP,
    Situation.OWN_HP_LEFT,
    Situation.OWN_AC,
    Situation.OWN_SPEED,
    Situation.OWN_RANGE,
    Situation.OWN_FIREPOWER,
    Situation.OWN_HARDPOINTS,
    Situation.OWN_CREW,
    Situation.OWN_COVER,
    Situation.MOVEMENT_LEFT,
    Situation.HOME_DISTANCE,
    Situation.DAMAGE_NOW,
    Situation.DAMAGE_IN_REACH,
    Situation.DANGER,
)
_NEAREST_FACTS: Final = bits(
    Situation.NEAREST_DISTANCE,
    Situation.NEAREST_RANGE,
    Situation.NEAREST_SPEED,
    Situation.RANGE_LEAD,
    Situation.SPEED_LEAD,
)
_OVER_OWN_SHIPS: Final = bits(
    Situation.SIDE_HARDPOINTS,
    Situation.SIDE_COVER,
    Situation.SIDE_DANGER,
    Situation.SIDE_OPENING,
    Situation.SIDE_GAP,
    Situation.SIDE_WEAKEST,
)
_OVER_ENEMY_SHIPS: Final = bits(
    Situation.ENEMY_HARDPOINTS,
    Situation.ENEMY_COVER,
    Situation.ENEMY_DANGER,
    Situation.ENEMY_OPENING,
    Situation.ENEMY_GAP,
    Situation.ENEMY_WEAKEST,
)
_OBJECTIVE_FACTS: Final = bits(
    Situation.MUST_ESCAPE,
    Situation.MUST_ESCORT,
    Situation.MUST_SURVIVE,
    Situation.MUST_INTERCEPT,
    Situation.MUST_HURRY,
    Situation.RUNNER_HP_LEFT,
    Situation.RUNNER_DANGER,
    Situation.GAUNTLET,
    Situation.RUNNER_TURNS,
)


def fact_set(*facts: int) -> int:
    """A set of a ruleset's own situation facts, for `has_fact`. Their codes are too high for a plain set."""
    return bits(*(fact - _COMMON_FACTS for fact in facts))


@rule
def has_fact(facts: int, fact: int) -> bool:
    return has(facts, fact - _COMMON_FACTS)


@rule
def rounds_left(battle: State) -> int:
    last = battle.round_limit
    for side in range(2):
        if battle.fleets[side].survive_rounds:
            last = min(last, battle.fleets[side].survive_rounds)
    return last - battle.round_number


@rule
@inlined
def _own_fact(battle: State, ship: Ship, threats: Threats, fact: int) -> float:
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
        return danger_to(battle, threats, ship)
    return best_volley(battle, ship, ship.x, ship.y, 0 if fact == Situation.DAMAGE_NOW else movement_left(ship))


@rule
@inlined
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
@inlined
def _over_ships(battle: State, fleet: Fleet, threats: Threats, fact: int) -> float:
    """A mean over a side's active ships, or for the weakest the least."""
    total, count, least = 0.0, 0, 0
    for index in range(fleet.first, fleet.end):
        ship = battle.ships[index]
        if ship.status != Status.ACTIVE:
            continue
        least = min(least, ship.hp) if count else ship.hp
        count += 1
        if fact == Situation.SIDE_HARDPOINTS or fact == Situation.ENEMY_HARDPOINTS:
            total += hooks.hardpoint_health(battle, ship)
        elif fact == Situation.SIDE_COVER or fact == Situation.ENEMY_COVER:
            total += float(cover_of(battle, terrain_at(battle, ship.x, ship.y)))
        elif fact == Situation.SIDE_DANGER or fact == Situation.ENEMY_DANGER:
            total += danger_to(battle, threats, ship)
        elif fact == Situation.SIDE_OPENING or fact == Situation.ENEMY_OPENING:
            total += opening_of(battle, threats, ship)
        elif fact == Situation.SIDE_GAP or fact == Situation.ENEMY_GAP:
            total += _nearest_fact(battle, ship, Situation.NEAREST_DISTANCE)
    return least if fact == Situation.SIDE_WEAKEST or fact == Situation.ENEMY_WEAKEST else total / max(count, 1)


@rule
@inlined
def _fleet_fact(battle: State, own: Fleet, enemy: Fleet, threats: Threats, fact: int) -> float:
    if fact == Situation.ALLIES or fact == Situation.ENEMIES:
        return active_ships(battle, own if fact == Situation.ALLIES else enemy)
    if fact == Situation.SIDE_HP or fact == Situation.ENEMY_HP:
        hp, maximum = hull_of(battle, own if fact == Situation.SIDE_HP else enemy)
        return hp / max(maximum, 1.0)
    if fact == Situation.SIDE_HP_LEFT or fact == Situation.ENEMY_HP_LEFT:
        return hull_of(battle, own if fact == Situation.SIDE_HP_LEFT else enemy)[0]
    if fact == Situation.SIDE_FIREPOWER or fact == Situation.ENEMY_FIREPOWER:
        return firepower_of(battle, own if fact == Situation.SIDE_FIREPOWER else enemy)
    if has(_OVER_OWN_SHIPS | _OVER_ENEMY_SHIPS, fact):
        return _over_ships(battle, own if has(_OVER_OWN_SHIPS, fact) else enemy, threats, fact)
    if fact == Situation.TEMPO:
        return tempo_of(battle, own)
    if fact == Situation.LEAD:
        return math.log((1.0 + strength_of(battle, own)) / (1.0 + strength_of(battle, enemy)))
    strength = hull_of(battle, own)[0] * firepower_of(battle, own)
    both = strength + hull_of(battle, enemy)[0] * firepower_of(battle, enemy)
    return strength / both if both > 0 else 0.5


@rule
@inlined
def _objective_fact(battle: State, ship: Ship, own: Fleet, enemy: Fleet, threats: Threats, fact: int) -> float:
    if fact == Situation.MUST_ESCAPE:
        return has(own.runners, ship) or ship.fleeing
    if fact == Situation.MUST_ESCORT:
        return own.runner != NONE and not has(own.runners, ship)
    if fact == Situation.MUST_INTERCEPT:
        return known_runner(battle, enemy) != NONE
    if fact == Situation.MUST_SURVIVE or fact == Situation.MUST_HURRY:
        return (own if fact == Situation.MUST_SURVIVE else enemy).survive_rounds > 0
    if runner_of(battle, ship.side) == NONE:
        return 0.0
    runner = battle.ships[runner_of(battle, ship.side)]
    if fact == Situation.GAUNTLET:
        return gauntlet(battle, ship, ship.x, ship.y)
    if fact == Situation.RUNNER_HP_LEFT:
        return runner.hp
    if fact == Situation.RUNNER_DANGER:
        return danger_to(battle, threats, runner)
    return (border_distance(battle, battle.fleets[runner.side].home, runner.x, runner.y) + 1) / max(1, runner.speed)


@rule
def _story_fact(battle: State, ship: Ship, own: Fleet, fact: int) -> float:
    if fact == Situation.FLEEING:
        return ship.fleeing
    if fact == Situation.MUST_REACH:
        return has(own.seekers, ship)
    if fact == Situation.GOAL_DISTANCE:
        x, y = square_to_reach(battle, ship)
        return distance(ship.x, ship.y, x, y)
    if fact == Situation.MUST_CAPTURE:
        return among(battle, own.prizes, ACTIVE) != EMPTY
    if fact == Situation.HAS_QUARRY:
        return quarry_of(battle, ship.side) != EMPTY
    if fact == Situation.IS_CHARGE:
        return has(charges_of(battle, ship.side), ship)
    return among(battle, own.wards, ACTIVE) != EMPTY and not has(own.wards, ship)


@rule
@inlined
def situation(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    """One fact about the situation, the engine's or the ruleset's."""
    own, enemy = battle.fleets[ship.side], battle.fleets[1 - ship.side]
    if fact >= _COMMON_FACTS:
        return hooks.situation_fact(battle, ship, menu, fact)
    if fact == Situation.BONUS_SEAT:
        return menu.duty == Duty.BONUS
    if fact == Situation.IS_CREATURE:
        return ship.creature
    if fact == Situation.ABILITY_IN_REACH:
        return 0.0 if menu.duty == Duty.BONUS else blow_after_moving(battle, ship, menu.seat, menu.member)
    if fact >= _FIRST_STORY_FACT:  # too high for a set
        return _story_fact(battle, ship, own, fact)
    if fact == Situation.ROUND or fact == Situation.ROUNDS_LEFT:
        return battle.round_number if fact == Situation.ROUND else rounds_left(battle)
    if has(_OWN_FACTS, fact):
        return _own_fact(battle, ship, menu.threats, fact)
    if has(_NEAREST_FACTS, fact):
        return _nearest_fact(battle, ship, fact)
    if has(_OBJECTIVE_FACTS, fact):
        return _objective_fact(battle, ship, own, enemy, menu.threats, fact)
    if fact == Situation.LAST_MOVE:
        return menu.duty == Duty.LAST_MOVE
    if fact == Situation.WAITED:
        return menu.seat != NONE and battle.seats[menu.seat].waited
    if fact == Situation.REACTING:
        return menu.duty == Duty.REACTION
    if fact == Situation.OVER:
        return battle.winner != Winner.UNDECIDED
    return _fleet_fact(battle, own, enemy, menu.threats, fact)


@rule
def any_situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    """One copy of `situation`, for callers whose fact is no constant."""
    return situation(battle, ship, menu, fact)
