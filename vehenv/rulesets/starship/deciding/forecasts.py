"""The starship facts about an order, and what its attacks and collisions are expected to do.

Chances and damage come from the functions that resolve the orders, and assume that nobody reacts.
"""

from __future__ import annotations

from collections.abc import MutableSequence

from vehenv.engine import facts as common
from vehenv.engine.attacks import chance_to_reach, sign_of
from vehenv.engine.codes import NONE, FactCode
from vehenv.engine.collisions import CollisionDice
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge
from vehenv.engine.map.grid import apart, distance
from vehenv.engine.options import Dice
from vehenv.engine.rolls import (
    check_chance,
    critical_chance,
    hit_chance,
    mean_damage,
    mean_harm,
    new_dice,
    set_critical,
)
from vehenv.engine.sets import indices_in
from vehenv.engine.state import Order, Skill
from vehenv.rulesets.starship.flying.collisions import set_collision
from vehenv.rulesets.starship.flying.rams import ram_edge
from vehenv.rulesets.starship.state import Condition, Cover, Ship, State, Weapon
from vehenv.rulesets.starship.vehicles.checks import chance_of
from vehenv.rulesets.starship.vehicles.damage import Harm, harm_of, hull_factor, least_shock, protection
from vehenv.rulesets.starship.vehicles.stats import is_aboard
from vehenv.rulesets.starship.vocabulary import Verb
from vehenv.rulesets.starship.weapons.areas import (
    area_chance,
    area_edge,
    caught_in_area,
    caught_in_run,
    save_chance,
    spotter_chance,
    square_for,
)
from vehenv.rulesets.starship.weapons.attacks import attack_bonus, damage_bonus, extra_dice, set_damage
from vehenv.rulesets.starship.weapons.gunnery import direct_terms, has_full_lock, target_of

Facts = MutableSequence[float]


class Fact(FactCode, after=common.Fact, last_in_v0="TARGET_IN_DOGFIGHT"):
    ADVANTAGE = 1, "1 if the attack is rolled with advantage, -1 with disadvantage"
    WEAPON_DAMAGE = 100, "mean damage of the order's weapon"
    USES_SHOTS = 1, "shots of ordnance that the order spends"
    SHOCK_CHANCE = 1, "chance that the order makes its target Reeling, or a Reeling one Stunned (normal approximation)"
    STUN_CHANCE = 1, "shock_chance, if the target is Reeling already"
    PROGRESS = 0.25, "expected share of the target's hull that goes, with a third of it more for each stun"
    THREAT_CUT = 15, "progress, times the target's firepower, less the share of own side's that the order costs"
    CAUGHT = 2, "enemies in the area or the line"
    SELF_DAMAGE = 30, "mean damage to own vehicle, from a ram, an area or a failed maneuver"
    ALLY_DAMAGE = 30, "mean damage to allies in the area"
    CREW_LOSS = 1, "share of the target's crew HP that a ram is expected to take"
    OWN_CREW_LOSS = 1, "the same for the rammer's crew"
    LOCK_DAMAGE = 50, "estimated damage of the shot that a `lock` is for, its own chance included"
    FLYING_LEAD = 5, "own dogfight modifier, less the opponent's"
    TURNS = 5, "turns of work that the task still needs, this one included"
    UNDER_WAY = 1, "1 if the member has begun the task"
    GAIN = 10, "HP or shield rating that a success restores"
    CREW_IS_OPERATOR = 1, "1 if the member who is aided is the operator"
    TARGET_CONDITION = 2, "0 for a target that is neither Reeling nor Stunned, 1 for Reeling, 2 for Stunned"
    TARGET_PROTECTION = 50, "damage that the target's shields and Hardness would stop"
    TARGET_SIZE = 4, "sizes by which the target is larger"
    TARGET_HELD = 1, "1 if a tractor beam holds the target"
    TARGET_IN_DOGFIGHT = 1, "1 if the target is in a dogfight"


ESTIMATES = (
    *(Fact.SHOCK_CHANCE, Fact.STUN_CHANCE, Fact.PROGRESS, Fact.THREAT_CUT, Fact.LOCK_DAMAGE),
    *(Fact.SELF_DAMAGE, Fact.ALLY_DAMAGE, Fact.CREW_LOSS, Fact.OWN_CREW_LOSS),
)


@rule
def _add_blow(
    battle: State,
    ship: Ship,
    meant: int,
    struck: Ship,
    dice: Dice,
    halvings: int,
    harm: int,
    piercing: int,
    odds: float,
    facts: Facts,
) -> float:
    """One way in which an order that is `meant` for a ship may turn out for a vehicle. Returns the hit's mean."""
    if odds <= 0 or (struck.hidden and struck.side != ship.side):
        return 0.0
    stopped, factor = protection(battle, struck, harm, piercing), hull_factor(battle, struck, harm)
    damage = factor * mean_harm(struck, dice, halvings, stopped)
    share = odds * min(1.0, damage / max(1, struck.hp))
    if struck.side == ship.side:
        facts[Fact.SELF_DAMAGE if struck.index == ship.index else Fact.ALLY_DAMAGE] += odds * damage
        facts[Fact.THREAT_CUT] -= share * struck.firepower
        return damage
    shock = 0.0
    if struck.condition != Condition.STUNNED and not struck.creature:
        pierced = protection(battle, struck, harm) - stopped
        shock = odds * chance_to_reach(dice, halvings, least_shock(battle, struck, harm) - pierced)
    stun = shock if struck.condition == Condition.REELING else 0.0
    facts[common.Fact.EXPECTED_DAMAGE] += odds * damage
    facts[Fact.THREAT_CUT] += (share + stun / 3) * struck.firepower
    if struck.index == meant:
        lethal = stopped + (struck.hp + factor - 1) // factor
        facts[common.Fact.KILL_CHANCE] += odds * chance_to_reach(dice, halvings, lethal)
        facts[Fact.SHOCK_CHANCE] += shock
        facts[Fact.STUN_CHANCE] += stun
        facts[Fact.PROGRESS] += share + stun / 3
    return damage


@rule
def _set_dice(battle: State, ship: Ship, order: Order, dice: Dice) -> None:
    set_damage(dice, ship.weapons[order.weapon], extra_dice(battle, ship, order.verb))
    dice.bonus += damage_bonus(battle, ship, order.by, ship.weapons[order.weapon])


@rule
def _add_burst(
    battle: State, ship: Ship, order: Order, caught: int, far: bool, plain: float, edge: int, edged: float, facts: Facts
) -> None:
    """STR-44, STR-45: saves are made as they are with the chance `plain`, and at `edge` with the chance `edged`."""
    weapon, dice, meant, halvings = ship.weapons[order.weapon], new_dice(), target_of(ship, order), 1 if far else 0
    _set_dice(battle, ship, order, dice)
    for index in indices_in(caught):
        struck = battle.ships[index]
        saved = plain * save_chance(battle, ship, order.by, weapon, struck, Edge.NEITHER)
        saved += edged * save_chance(battle, ship, order.by, weapon, struck, edge)
        _add_blow(
            battle, ship, meant, struck, dice, halvings, harm_of(weapon), weapon.piercing, plain + edged - saved, facts
        )
        _add_blow(battle, ship, meant, struck, dice, halvings + 1, harm_of(weapon), weapon.piercing, saved, facts)
        facts[Fact.CAUGHT] += struck.side != ship.side and not struck.hidden


@rule
def forecast_shot(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    """STR-40, STR-56."""
    weapon, target = ship.weapons[order.weapon], battle.ships[target_of(ship, order)]
    bonus, edge, ac = direct_terms(battle, ship, order.by, weapon, order.verb, target)
    hit, critical, dice = hit_chance(bonus, edge, ac), critical_chance(edge), new_dice()
    facts[common.Fact.CHANCE], facts[Fact.ADVANTAGE] = hit, sign_of(edge)
    _set_dice(battle, ship, order, dice)
    _add_blow(battle, ship, target.index, target, dice, 0, harm_of(weapon), weapon.piercing, hit - critical, facts)
    set_critical(battle, dice, dice)
    _add_blow(battle, ship, target.index, target, dice, 0, harm_of(weapon), weapon.piercing, critical, facts)
    if weapon.ordnance and weapon.area and not has_full_lock(weapon, order.verb):
        caught, far = (
            caught_in_area(battle, ship, weapon, target.x, target.y),
            apart(ship, target) > weapon.range.normal,
        )
        _add_burst(battle, ship, order, caught, far, 0.0, Edge.ADVANTAGE, 1.0 - hit, facts)


@rule
def forecast_lock(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    """STR-53, STR-54: as if the shot were made under the same terms."""
    weapon, target, dice = ship.weapons[order.weapon], battle.ships[order.ship], new_dice()
    bonus, edge, ac = direct_terms(battle, ship, order.by, weapon, Verb.LOCK, target)
    locks, full = check_chance(bonus, edge, ac), check_chance(bonus, edge, ac + battle.options.full_lock_margin)
    facts[common.Fact.CHANCE], facts[Fact.ADVANTAGE] = locks, sign_of(edge)
    _set_dice(battle, ship, order, dice)
    stopped, first = protection(battle, target, harm_of(weapon), weapon.piercing), hit_chance(bonus, edge, ac)
    guided = hit_chance(bonus, edge | Edge.ADVANTAGE, ac)
    hits = full * (guided + (1 - guided) * first) + (locks - full) * first
    facts[Fact.LOCK_DAMAGE] = hits * mean_damage(dice, 0, stopped) * hull_factor(battle, target, harm_of(weapon))


@rule
def forecast_area(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    """STR-43, STR-51."""
    weapon, (x, y) = ship.weapons[order.weapon], square_for(battle, ship, order)
    caught, far = caught_in_area(battle, ship, weapon, x, y), distance(ship.x, ship.y, x, y) > weapon.range.normal
    edge = area_edge(battle, ship, order.by, weapon, caught)
    hit = area_chance(battle, attack_bonus(battle, ship, order.by, weapon, order.verb), edge, order.verb)
    facts[common.Fact.CHANCE], facts[Fact.ADVANTAGE] = hit, sign_of(edge)
    stray = 1.0 - hit if order.verb == Verb.FIRE_AREA else 0.0
    _add_burst(battle, ship, order, caught, far, hit, Edge.ADVANTAGE, stray, facts)


@rule
def forecast_run(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    """STR-77 to STR-80."""
    weapon = ship.weapons[order.weapon]
    caught, sharp = (
        caught_in_run(battle, ship, weapon, order.dir, order.count),
        spotter_chance(battle, ship, order.by, weapon),
    )
    _add_burst(battle, ship, order, caught, False, 1.0 - sharp, Edge.DISADVANTAGE, sharp, facts)


@rule
def _crew_loss(battle: State, ship: Ship, damage: float) -> float:
    """STR-32: roughly, as if every hit were of the mean."""
    taken, lost, whole = damage / 2 if ship.cover == Cover.FULL else damage, 0.0, 0.0
    for index in range(ship.crew_count):
        member = ship.crew[index]
        if is_aboard(member):
            saves = check_chance(member.skills[Skill.SAVE], Edge.NEITHER, battle.options.collision_save_dc)
            lost += saves * min(taken / 2, float(member.hp)) + (1 - saves) * min(taken, float(member.hp))
            whole += member.hp
    return lost / max(whole, 1.0)


@rule
def forecast_ram(battle: State, ship: Ship, order: Order, facts: Facts) -> None:
    """STR-31, STR-73, STR-75."""
    target, dealt, taken = battle.ships[order.ship], new_dice(), new_dice()
    chance = chance_of(battle, ship, order.by, Skill.PILOT, target.ac, ram_edge(battle))
    facts[common.Fact.CHANCE] = chance
    set_collision(battle, dealt, ship, ship.moved + 1)
    set_collision(
        battle, taken, ship if battle.options.collision_dice == CollisionDice.MOVER else target, ship.moved + 1
    )
    for halvings in range(2):
        odds = 1.0 - chance if halvings else chance
        damage = _add_blow(battle, ship, target.index, target, dealt, halvings, Harm.COLLISION, 0, odds, facts)
        facts[Fact.CREW_LOSS] += odds * _crew_loss(battle, target, damage)
        damage = _add_blow(battle, ship, NONE, ship, taken, halvings, Harm.COLLISION, 0, odds, facts)
        facts[Fact.OWN_CREW_LOSS] += odds * _crew_loss(battle, ship, damage)


@rule
def shots_spent(battle: State, weapon: Weapon, order: Order) -> int:
    """STR-42, STR-55."""
    is_free = order.verb == Verb.LOCK or order.verb == Verb.FOLLOW_UP or not battle.options.limited_ammunition
    return 0 if is_free or not weapon.ordnance else max(1, order.count)
