"""The starship facts about a situation, and the estimates that the engine's are made from."""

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
from vehenv.engine.rolls import hit_chance, new_dice
from vehenv.engine.shields import share_left, stopping_power
from vehenv.engine.situation import fact_set, has_fact
from vehenv.engine.state import Duty, Status
from vehenv.rulesets.starship.state import Condition, Role, Scale, Ship, State, Weapon
from vehenv.rulesets.starship.vehicles.damage import Harm, protection
from vehenv.rulesets.starship.vehicles.stats import is_aboard, is_leading, is_loaded, wing_bonus
from vehenv.rulesets.starship.weapons.attacks import cover_from, is_too_small, set_damage

_TYPICAL_ABILITY: Final = 3


class Situation(FactCode, after=situation.Situation, last_in_v0="WING_GAIN"):
    IS_OPERATOR = 1, "1 if the deciding member is the operator"
    IS_GUNNER = 1, "1 if the deciding member is a gunner"
    IS_SYSTEM_OPERATOR = 1, "1 if the deciding member is a system operator"
    IS_DROID = 1, "1 if the deciding member is a droid"
    IS_PASSENGER = 1, "1 if the deciding member is a passenger"
    AIDED = 1, "1 if the deciding member's next check has advantage from a droid"
    AT_WORK = 1, "1 if the deciding member is part of the way through a task"
    BEFORE_MOVE = 1, "1 for a seat that comes before the first move"
    OWN_CONDITION = 2, "0 if the vehicle is neither Reeling nor Stunned, 1 for Reeling, 2 for Stunned"
    OWN_SHIELDS = 40, "damage that own shields would stop"
    SHIELDS_LOST = 20, "own shield rating below its maximum"
    SHIELDS_DOWN = 1, "1 if the vehicle has shields and they are lowered"
    OWN_SIZE = 4, "own size, from 0 for Medium to 8 for Dreadnaught"
    FIRERS_LEFT = 3, "the operator and gunners who still have an action"
    DODGING = 1, "1 if attacks on the vehicle have disadvantage from a Dodge"
    EXPOSED = 1, "1 if they have advantage from bracing or an attack run"
    HIDDEN = 1, "1 if the vehicle is hidden"
    HELD = 1, "1 if a tractor beam holds the vehicle"
    IN_DOGFIGHT = 1, "1 if the vehicle is in a dogfight"
    UPPER_HAND = 1, "1 if it won this round's dogfight contest, and -1 if it lost"
    FORMATION = 4, "fighters in the vehicle's formation, or 0"
    FOLLOWING = 1, "1 if the vehicle is in a formation that another leads"
    SILENCED = 1, "1 if another fighter has made the formation's attack this round"
    WRECKED = 1, "1 if the vehicle is at 0 HP"
    PERSONAL_SCALE = 1, "1 at personal scale"
    LOCKS = 1, "own weapons with a lock or a follow-up, for this turn or the next"
    ENEMY_LOCKS = 1, "enemy weapons with one on this vehicle"
    HIDDEN_ENEMIES = 2, "enemy vehicles that are hidden"
    SIDE_SHIELDS = 1, "own side's shield ratings, as a fraction of their maximum"
    ENEMY_SHIELDS = 1, "the same for the enemy side"
    NEAREST_CONDITION = 2, "own_condition, for the nearest enemy"
    NEAREST_PROTECTION = 50, "damage that the nearest enemy's shields and Hardness would stop"
    NEAREST_SIZE = 4, "sizes by which the nearest enemy is larger"
    WING_GAIN = 1, "estimated damage of the formation's one attack on the nearest enemy, over that of one attack each"


ESTIMATES: Final = (Situation.WING_GAIN,)
_ROLE_FACTS: Final = fact_set(
    Situation.IS_OPERATOR, Situation.IS_GUNNER, Situation.IS_SYSTEM_OPERATOR, Situation.IS_DROID, Situation.IS_PASSENGER
)
_MEMBER_FACTS: Final = _ROLE_FACTS | fact_set(Situation.AIDED, Situation.AT_WORK)
_SIDE_TOTALS: Final = fact_set(Situation.ENEMY_LOCKS, Situation.HIDDEN_ENEMIES)
_SIDE_MEANS: Final = fact_set(Situation.SIDE_SHIELDS, Situation.ENEMY_SHIELDS)
_NEAREST_FACTS: Final = fact_set(
    Situation.NEAREST_CONDITION, Situation.NEAREST_PROTECTION, Situation.NEAREST_SIZE, Situation.WING_GAIN
)


@rule
def _estimate(battle: State, ship: Ship, weapon: Weapon, target: Ship, gap: int, cover: int, wing: int) -> float:
    """One weapon's damage, fired directly or at an area against a made save, whichever is better."""
    if (
        gap > weapon.range.long
        or weapon.tractor
        or not (weapon.usable and is_loaded(weapon, 1))
        or weapon.supply.drained
    ):
        return 0.0
    dice, stopped, far = new_dice(), protection(battle, target, Harm.WEAPON, weapon.piercing), gap > weapon.range.normal
    set_damage(dice, weapon, wing)
    best, share = 0.0, 4 if far else 2
    if weapon.direct and (not weapon.ordnance or weapon.lock.target != NONE or weapon.next_lock.target != NONE):
        is_hard = far or target.dodging or is_too_small(weapon, target) or ship.condition == Condition.STUNNED
        is_easy = target.exposed or target.holders > 0 or target.condition == Condition.STUNNED
        edge = (Edge.DISADVANTAGE if is_hard else Edge.NEITHER) | (Edge.ADVANTAGE if is_easy else Edge.NEITHER)
        ac = target.ac + max(cover, cover_from(battle, weapon, target))
        bonus = (ship.intelligence if weapon.ignores_skill else ship.to_hit) + weapon.to_hit
        best = hit_chance(bonus + wing, edge, ac) * rough_damage(dice, _TYPICAL_ABILITY, stopped)
    return max(best, rough_damage(dice, _TYPICAL_ABILITY, share * stopped) / share) if weapon.bursts else best


@rule
def _firers_left(ship: Ship) -> int:
    count = 0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        fires = has_role(member, Role.OPERATOR) or has_role(member, Role.GUNNER)
        count += 1 if fires and member.has_action and is_aboard(member) else 0
    return count


@rule
def _salvo(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool, wing: int) -> float:
    """The best weapon, and the mean of the others for each further firer."""
    firers, best, total, count = _firers_left(ship) if this_turn else ship.firers, 0.0, 0.0, 0
    for index in range(ship.weapon_count if firers else 0):
        if not (this_turn and ship.weapons[index].used):
            damage = _estimate(battle, ship, ship.weapons[index], target, gap, cover, wing)
            best, total, count = max(best, damage), total + damage, count + (1 if damage > 0 else 0)
    usual = total if count <= firers else best + (total - best) * (firers - 1) / (count - 1)
    return usual + total / max(count, 1) * ship.further_attacks


@implements(hooks.volley, State)
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    if gap > ship.long_range or target.hidden or (this_turn and ship.silenced_round == battle.round_number):
        return 0.0
    return _salvo(battle, ship, target, gap, cover, this_turn, 0)


@implements(hooks.hardpoint_health, State)
def hardpoint_health(battle: State, ship: Ship) -> float:
    """The vehicle's condition."""
    return 1.0 - ship.condition / Condition.STUNNED


@rule
def _vehicle_fact(battle: State, ship: Ship, fact: int) -> float:
    shields = ship.shields
    if fact == Situation.OWN_CONDITION:
        return ship.condition
    if fact == Situation.OWN_SHIELDS:
        return stopping_power(shields)
    if fact == Situation.SHIELDS_LOST:
        return shields.maximum - shields.rating
    if fact == Situation.SHIELDS_DOWN:
        return shields.maximum > 0 and not shields.raised
    if fact == Situation.OWN_SIZE:
        return ship.size_class
    if fact == Situation.FIRERS_LEFT:
        return _firers_left(ship)
    if fact == Situation.DODGING or fact == Situation.EXPOSED:
        return ship.dodging if fact == Situation.DODGING else ship.exposed
    if fact == Situation.HIDDEN or fact == Situation.HELD:
        return ship.hidden if fact == Situation.HIDDEN else ship.holders > 0
    if fact == Situation.IN_DOGFIGHT:
        return ship.in_dogfight
    if fact == Situation.UPPER_HAND:
        return ship.edge_in_dogfight
    if fact == Situation.FORMATION:
        return ship.formation
    if fact == Situation.FOLLOWING:
        return ship.formation > 0 and not is_leading(battle, ship)
    if fact == Situation.SILENCED:
        return ship.silenced_round == battle.round_number
    return ship.hp == 0 if fact == Situation.WRECKED else battle.scale == Scale.PERSONAL


@rule
def _locks_of(ship: Ship, target: int) -> int:
    """Its weapons that have a lock or a follow-up on a ship, or with `NONE` on any."""
    count = 0
    for index in range(ship.weapon_count if ship.has_ordnance else 0):
        weapon = ship.weapons[index]
        mark = max(weapon.lock.target, weapon.next_lock.target, weapon.chase.target, weapon.next_chase.target)
        count += 1 if mark != NONE and (target == NONE or mark == target) else 0
    return count


@rule
def _side_fact(battle: State, ship: Ship, fact: int) -> float:
    fleet, total, count = battle.fleets[ship.side if fact == Situation.SIDE_SHIELDS else 1 - ship.side], 0.0, 0
    for index in range(fleet.first, fleet.end):
        other = battle.ships[index]
        if other.status != Status.ACTIVE:
            continue
        count += 1
        if fact == Situation.ENEMY_LOCKS:
            total += _locks_of(other, ship.index)
        else:
            total += other.hidden * 1.0 if fact == Situation.HIDDEN_ENEMIES else share_left(other.shields)
    return total if has_fact(_SIDE_TOTALS, fact) else total / max(count, 1)


@rule
def _nearest_fact(battle: State, ship: Ship, enemy: Ship, fact: int) -> float:
    if fact == Situation.NEAREST_CONDITION:
        return enemy.condition
    if fact == Situation.NEAREST_PROTECTION:
        return protection(battle, enemy, Harm.WEAPON)
    if fact == Situation.NEAREST_SIZE:
        return enemy.size_class - ship.size_class
    if not ship.formation:
        return 0.0
    alone = _salvo(battle, ship, enemy, 0, 0, False, 0)
    return _salvo(battle, ship, enemy, 0, 0, False, wing_bonus(battle, ship)) / max(ship.formation * alone, 0.01)


@implements(hooks.situation_fact, State)
@inlined
def situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    if has_fact(_MEMBER_FACTS, fact):
        if menu.member == NONE:
            return 0.0
        member = ship.crew[menu.member]
        if has_fact(_ROLE_FACTS, fact):  # one for each role, in the same order
            return has_role(member, fact - Situation.IS_OPERATOR)
        return member.aided if fact == Situation.AIDED else member.task != NONE
    if fact == Situation.BEFORE_MOVE:
        return menu.duty == Duty.SUPPORT or menu.duty == Duty.BONUS or menu.duty == Duty.HELM
    if fact == Situation.LOCKS:
        return _locks_of(ship, NONE)
    if has_fact(_SIDE_TOTALS | _SIDE_MEANS, fact):
        return _side_fact(battle, ship, fact)
    if not has_fact(_NEAREST_FACTS, fact):
        return _vehicle_fact(battle, ship, fact)
    index = nearest_enemy(battle, ship, ship.x, ship.y)
    return 0.0 if index == NONE else _nearest_fact(battle, ship, battle.ships[index], fact)
