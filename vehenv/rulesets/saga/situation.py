"""The saga facts about a situation, and the estimates that the engine's are made from."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks, situation
from vehenv.engine.attacks import rough_damage
from vehenv.engine.codes import NONE, FactCode
from vehenv.engine.compiler import implements, inlined, rule
from vehenv.engine.journal import Edge
from vehenv.engine.map.grid import nearest_enemy
from vehenv.engine.offers import Menu
from vehenv.engine.orders import has_role
from vehenv.engine.rolls import hit_chance, mean_of
from vehenv.engine.shields import stopping_power
from vehenv.engine.situation import fact_set, has_fact
from vehenv.engine.supplies import is_ready
from vehenv.rulesets.saga.gunner import damage_bonus
from vehenv.rulesets.saga.state import HELPLESS, Pace, Scale, Ship, State
from vehenv.rulesets.saga.vehicle import is_manned, track_penalty


class Situation(FactCode, after=situation.Situation):
    IS_PILOT = 1, "1 if the deciding member is the pilot"
    IS_COPILOT = 1, "1 if the deciding member is the copilot"
    IS_COMMANDER = 1, "1 if the deciding member is the commander"
    IS_SYSTEM_OPERATOR = 1, "1 if the deciding member is the system operator"
    IS_CHIEF_ENGINEER = 1, "1 if the deciding member is the chief engineer"
    IS_OTHER_CREW = 1, "1 if the deciding member is other crew"
    IS_GUNNER = 1, "1 if the deciding member is a gunner"
    IS_PASSENGER = 1, "1 if the deciding member is a passenger"
    ATTACKS = 2, "attacks that the deciding member makes in a full attack"
    AIMED = 1, "1 if the deciding member has aimed"
    OWN_TRACK = 5, "own step on the condition track"
    OWN_SHIELDS = 30, "damage that own shields would stop"
    SHIELDS_LOST = 15, "own shield rating below its maximum"
    SHIELDS_DOWN = 1, "1 if the vehicle has shields and they are lowered"
    GUNNERS_LEFT = 3, "members at a gun who still have an action"
    STATIONARY = 1, "1 if the vehicle is at a full stop"
    ALL_OUT = 1, "1 if the vehicle is going all-out or at maximum velocity"
    DEFENSIVE = 1, "1 if the vehicle is fighting defensively"
    HELPED = 1, "1 if the next Pilot check has advantage"
    INSIDE = 1, "1 if the vehicle is in the square of one that it has rammed"
    CHARACTER_SCALE = 1, "1 at character scale"
    RAM_LEAD = 30, "own mean collision damage, less the nearest enemy's shields"
    RAM_COST = 30, "own mean collision damage, less own shields"
    NEAREST_TRACK = 5, "the nearest enemy's step on the condition track"
    NEAREST_SHIELDS = 30, "damage that the nearest enemy's shields would stop"


ESTIMATES: Final = (Situation.RAM_LEAD, Situation.RAM_COST)
_ROLE_FACTS: Final = fact_set(
    Situation.IS_PILOT,
    Situation.IS_COPILOT,
    Situation.IS_COMMANDER,
    Situation.IS_SYSTEM_OPERATOR,
    Situation.IS_CHIEF_ENGINEER,
    Situation.IS_OTHER_CREW,
    Situation.IS_GUNNER,
    Situation.IS_PASSENGER,
)
_MEMBER_FACTS: Final = _ROLE_FACTS | fact_set(Situation.ATTACKS, Situation.AIMED)
_NEAREST_FACTS: Final = fact_set(
    Situation.RAM_LEAD, Situation.RAM_COST, Situation.NEAREST_TRACK, Situation.NEAREST_SHIELDS
)


@implements(hooks.volley, State)
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    if gap > ship.long_range or (this_turn and ship.pace != Pace.NORMAL):
        return 0.0
    total, extra, stopped = 0.0, damage_bonus(battle, ship) if this_turn else 0, stopping_power(target.shields)
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        if gap > weapon.range.long or not (is_manned(ship, weapon) and is_ready(weapon.supply)):
            continue
        gunner = ship.crew[weapon.gunner]
        if not this_turn or (gunner.has_action and not weapon.used):
            hampered = gap > weapon.range.normal or target.defensive or (this_turn and ship.defensive)
            bonus = (track_penalty(battle, ship) if weapon.ignores_skill else ship.to_hit) + weapon.to_hit
            chance = hit_chance(bonus, Edge.DISADVANTAGE if hampered else 0, target.ac + cover)
            shots = 1 if gunner.index == ship.pilot else gunner.attacks
            total += shots * chance * rough_damage(weapon.damage, extra, stopped)
    return total


@implements(hooks.hardpoint_health, State)
def hardpoint_health(battle: State, ship: Ship) -> float:
    """The condition track."""
    return (HELPLESS - ship.track) / (HELPLESS - 1)


@rule
def _gunners_left(ship: Ship) -> int:
    count = 0
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        count += 1 if is_manned(ship, weapon) and ship.crew[weapon.gunner].has_action else 0
    return count


@rule
def _vehicle_fact(battle: State, ship: Ship, fact: int) -> float:
    shields = ship.shields
    if fact == Situation.OWN_TRACK:
        return ship.track
    if fact == Situation.OWN_SHIELDS:
        return stopping_power(shields)
    if fact == Situation.SHIELDS_LOST:
        return shields.maximum - shields.rating
    if fact == Situation.SHIELDS_DOWN:
        return shields.maximum > 0 and not shields.raised
    if fact == Situation.GUNNERS_LEFT:
        return _gunners_left(ship)
    if fact == Situation.STATIONARY:
        return ship.stationary
    if fact == Situation.ALL_OUT:
        return ship.pace != Pace.NORMAL
    if fact == Situation.DEFENSIVE:
        return ship.defensive
    if fact == Situation.HELPED:
        return ship.helped
    return ship.inside if fact == Situation.INSIDE else battle.scale == Scale.CHARACTER


@implements(hooks.situation_fact, State)
@inlined
def situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    if has_fact(_MEMBER_FACTS, fact):
        if menu.member == NONE:
            return 0.0
        member = ship.crew[menu.member]
        if has_fact(_ROLE_FACTS, fact):  # one for each role, in the same order
            return has_role(member, fact - Situation.IS_PILOT)
        return member.attacks if fact == Situation.ATTACKS else member.aimed_at != NONE
    if not has_fact(_NEAREST_FACTS, fact):
        return _vehicle_fact(battle, ship, fact)
    index = nearest_enemy(battle, ship, ship.x, ship.y)
    other = ship if index == NONE or fact == Situation.RAM_COST else battle.ships[index]
    if fact == Situation.RAM_LEAD or fact == Situation.RAM_COST:
        return mean_of(ship.collision_dice) - stopping_power(other.shields)
    return other.track if fact == Situation.NEAREST_TRACK else stopping_power(other.shields)
