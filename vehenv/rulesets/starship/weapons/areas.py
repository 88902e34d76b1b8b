"""Area fire and attack runs. `caught` is the set of ships that one covers."""

from __future__ import annotations

from typing import Final

from vehenv.engine import vocabulary as common
from vehenv.engine.abilities.effects import spend_effects
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import Edge, Result, edge_if, modifier, note
from vehenv.engine.map.grid import DX, DY, NO_LINE, cover_between, distance, is_on_map
from vehenv.engine.orders import refuse_target
from vehenv.engine.rolls import check_chance, hit_chance, new_dice, roll_check, roll_dice, roll_to_hit
from vehenv.engine.sets import EMPTY, add, has, indices_in
from vehenv.engine.state import Order, Skill, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.state import Condition, Scale, Ship, Size, State, Trait, Weapon
from vehenv.rulesets.starship.vehicles.checks import chance_of, check
from vehenv.rulesets.starship.vehicles.damage import harm_of, strike
from vehenv.rulesets.starship.vehicles.stats import has_trait, is_immobile
from vehenv.rulesets.starship.vocabulary import Event, Label, Refusal, Verb
from vehenv.rulesets.starship.weapons.attacks import (
    attack_bonus,
    cover_from,
    damage_bonus,
    discharge,
    extra_dice,
    firer_edge,
    is_too_small,
    refuse_reach,
    refuse_weapon,
    set_damage,
)

# How `best_square` weighs a corner.
_ANY_SQUARE: Final = 1000  # more than all the costs together
_ENEMY_WORTH: Final = 4
_ALLY_COST: Final = 8
_LONG_RANGE_COST: Final = 3


@rule
def _is_exposed_to(battle: State, ship: Ship, other: Ship) -> bool:
    """COM-17: an obstacle on the line from the firer is total cover."""
    return other.status == Status.ACTIVE and cover_between(battle, ship.x, ship.y, other.x, other.y) != NO_LINE


@rule
def caught_in_area(battle: State, ship: Ship, weapon: Weapon, x: int, y: int) -> int:
    """STR-43: (x, y) is the north-west corner."""
    caught = EMPTY
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if 0 <= other.x - x < weapon.area and 0 <= other.y - y < weapon.area and _is_exposed_to(battle, ship, other):
            caught = add(caught, other)
    return caught


@rule
def best_square(battle: State, ship: Ship, weapon: Weapon, target: Ship) -> tuple[int, int]:
    """The legal corner that covers a target, the most enemies in sight and the fewest allies; or `NONE`."""
    best_x, best_y, highest = NONE, NONE, 0
    for y in range(target.y, max(-1, target.y - weapon.area), -1):
        for x in range(target.x, max(-1, target.x - weapon.area), -1):
            if refuse_reach(battle, ship, weapon, x, y) != LEGAL:
                continue
            caught = caught_in_area(battle, ship, weapon, x, y)
            if not has(caught, target):
                continue
            worth = _ANY_SQUARE - (_LONG_RANGE_COST if distance(ship.x, ship.y, x, y) > weapon.range.normal else 0)
            for index in indices_in(caught):
                other = battle.ships[index]
                worth += -_ALLY_COST if other.side == ship.side else 0 if other.hidden else _ENEMY_WORTH
            if worth > highest:
                best_x, best_y, highest = x, y, worth
    return best_x, best_y


@rule
def square_for(battle: State, ship: Ship, order: Order) -> tuple[int, int]:
    """An order's own square, or the best one for its ship."""
    if order.x != NONE:
        return order.x, order.y
    return best_square(battle, ship, ship.weapons[order.weapon], battle.ships[order.ship])


@rule
def refuse_area(battle: State, ship: Ship, order: Order) -> int:
    """STR-43, STR-51."""
    weapon = ship.weapons[order.weapon]
    refusal = refuse_weapon(battle, ship, order.by, weapon, order.verb)
    if refusal == LEGAL and order.x == NONE:
        refusal = refuse_target(battle, ship, order.ship)
    if refusal != LEGAL:
        return refusal
    x, y = square_for(battle, ship, order)
    if x == NONE or not is_on_map(battle, x, y):
        return common.Refusal.OUT_OF_RANGE
    return refuse_reach(battle, ship, weapon, x, y)


@rule
def save_dc(battle: State, ship: Ship, member: int, weapon: Weapon) -> int:
    """COM-46, STR-44."""
    skill = weapon.to_hit if weapon.ignores_skill else ship.crew[member].skills[Skill.ATTACK]
    return battle.options.area_save_dc + ship.intelligence + skill


@rule
def _can_save(battle: State, target: Ship) -> bool:
    """STR-15, STR-119."""
    return target.pilot != NONE and not (target.condition == Condition.STUNNED and battle.options.stunned_helpless)


@rule
def _save_terms(battle: State, ship: Ship, weapon: Weapon, target: Ship, edge: int) -> tuple[int, int]:
    """COM-17, STR-07, STR-36, STR-43, STR-46, STR-60, STR-78: what an area save adds to the control check."""
    cover = max(cover_between(battle, ship.x, ship.y, target.x, target.y), cover_from(battle, weapon, target))
    if battle.scale == Scale.SPACE and target.size_class <= Size.GARGANTUAN:
        cover = max(cover, battle.options.three_quarters_cover_bonus)
    edge = edge_if(battle, edge != Edge.NEITHER, Label.STRAY if edge == Edge.ADVANTAGE else Label.ATTACK_RUN, edge)
    bonus = modifier(battle, Label.COVER, cover)
    return bonus, edge | edge_if(battle, target.holders > 0, Label.HELD, Edge.DISADVANTAGE)


@rule
def save_chance(battle: State, ship: Ship, member: int, weapon: Weapon, target: Ship, edge: int) -> float:
    if not _can_save(battle, target):
        return 0.0
    bonus, edge = _save_terms(battle, ship, weapon, target, edge)
    return chance_of(battle, target, target.pilot, Skill.PILOT, save_dc(battle, ship, member, weapon), edge, bonus)


@rule
def bombard(
    battle: State, ship: Ship, member: int, weapon: Weapon, extra: int, caught: int, save_edge: int, far: bool
) -> None:
    """COM-09, STR-12, STR-44, STR-45: one roll for damage, then each vehicle's save."""
    if not caught:
        note(battle, Event.NOTHING_HIT, ship.index)
        return
    dice, dc = new_dice(), save_dc(battle, ship, member, weapon)
    set_damage(dice, weapon, extra)
    rolled = roll_dice(battle, ship, member, common.Label.DAMAGE, dice, damage_bonus(battle, ship, member, weapon))
    for index in indices_in(caught):
        target, amount = battle.ships[index], rolled
        if _can_save(battle, target):
            bonus, edge = _save_terms(battle, ship, weapon, target, save_edge)
            if check(battle, target, target.pilot, Label.AREA_SAVE, Skill.PILOT, dc, edge, bonus) >= 0:
                amount //= 2
                note(battle, Event.SAVED, target.index, NONE, amount)
        if far:
            amount //= 2
            note(battle, Event.RESISTED, target.index, NONE, amount)
        strike(battle, target, amount, harm_of(weapon), False, weapon.piercing)


@rule
def area_edge(battle: State, ship: Ship, member: int, weapon: Weapon, caught: int) -> int:
    """STR-43, STR-45, STR-66."""
    is_hard = False
    for index in indices_in(caught):
        is_hard = is_hard or is_too_small(weapon, battle.ships[index])
    return firer_edge(battle, ship, member) | edge_if(battle, is_hard, Label.SMALL_TARGET, Edge.DISADVANTAGE)


@rule
def area_chance(battle: State, bonus: int, edge: int, verb: int) -> float:
    if verb == Verb.AUTOFIRE_AREA:
        return check_chance(bonus, edge, battle.options.autofire_area_dc)
    return hit_chance(bonus, edge, battle.options.fire_area_dc)


@rule
def fire_at_area(battle: State, ship: Ship, order: Order) -> None:
    """STR-43, STR-45, STR-51. The order gets its square filled in."""
    x, y = square_for(battle, ship, order)
    order.x, order.y = x, y
    weapon, member, verb = ship.weapons[order.weapon], order.by, order.verb
    caught, extra = caught_in_area(battle, ship, weapon, x, y), extra_dice(battle, ship, verb)
    bonus, edge = attack_bonus(battle, ship, member, weapon, verb), area_edge(battle, ship, member, weapon, caught)
    if verb == Verb.AUTOFIRE_AREA:
        hit = roll_check(battle, ship, member, common.Label.ATTACK, bonus, edge, battle.options.autofire_area_dc)
    else:
        hit = roll_to_hit(battle, ship, member, bonus, edge, battle.options.fire_area_dc, False)[0] != Result.MISS
    discharge(battle, ship, member, weapon, verb)
    if hit or verb == Verb.FIRE_AREA:
        far = distance(ship.x, ship.y, x, y) > weapon.range.normal
        bombard(battle, ship, member, weapon, extra, caught, Edge.NEITHER if hit else Edge.ADVANTAGE, far)
    spend_effects(ship, member)


@rule
def refuse_run(battle: State, ship: Ship, member: int, weapon: Weapon, direction: int, count: int) -> int:
    """STR-77, STR-79."""
    if has_trait(ship, Trait.GROUND):
        return Refusal.NO_ATTACK_RUN
    refusal = refuse_weapon(battle, ship, member, weapon, Verb.ATTACK_RUN, count)
    is_misshapen = direction % 2 == 1 if weapon.ordnance else count != 1
    return Refusal.RUN_SHAPE if refusal == LEGAL and is_misshapen else refusal


@rule
def run_size(battle: State, weapon: Weapon, count: int) -> tuple[int, int]:
    """STR-09, STR-78, STR-79: its width and length."""
    options = battle.options
    if battle.scale == Scale.SPACE:
        if weapon.ordnance:
            return max(1, weapon.area), max(1, weapon.area) * count
        return options.attack_run_squares[0], options.attack_run_squares[1]
    width, length, square = (options.attack_run_feet[0], options.attack_run_feet[1], options.feet_per_square)
    if weapon.ordnance:
        width = weapon.area_feet or square
        length = width * count
    return (width + square - 1) // square, (length + square - 1) // square


@rule
def caught_in_run(battle: State, ship: Ship, weapon: Weapon, direction: int, count: int) -> int:
    """STR-77 to STR-79: the line starts in the next square, and its width extends east or south."""
    width, length = run_size(battle, weapon, count)
    caught = EMPTY
    for index in range(battle.ship_count):
        other = battle.ships[index]
        dx, dy = other.x - ship.x, other.y - ship.y
        along = dy * DY[direction] if DY[direction] else dx * DX[direction]
        aside = dx - along * DX[direction] if DY[direction] else dy
        is_still = other.moved == 0 or is_immobile(battle, other)
        is_easy = not weapon.ordnance or has_trait(other, Trait.GROUND) or is_still
        if 1 <= along <= length and 0 <= aside < width and is_easy and _is_exposed_to(battle, ship, other):
            caught = add(caught, other)
    return caught


@rule
def spotter_chance(battle: State, ship: Ship, member: int, weapon: Weapon) -> float:
    """STR-78, STR-80: the chance that a run's saves have disadvantage."""
    if not (weapon.ordnance and has_trait(ship, Trait.SPOTTER)):
        return 0.0 if weapon.ordnance else 1.0
    return chance_of(battle, ship, member, Skill.INSIGHT, battle.options.spotter_dc)


@rule
def attack_run(battle: State, ship: Ship, order: Order) -> None:
    """STR-77 to STR-80."""
    weapon, member = ship.weapons[order.weapon], order.by
    caught, extra = caught_in_run(battle, ship, weapon, order.dir, order.count), extra_dice(battle, ship, order.verb)
    is_sharp = not weapon.ordnance
    if weapon.ordnance and has_trait(ship, Trait.SPOTTER):
        is_sharp = check(battle, ship, member, Label.SPOTTER, Skill.INSIGHT, battle.options.spotter_dc) >= 0
        ship.rollers = add(ship.rollers, member)  # COM-27
    discharge(battle, ship, member, weapon, order.verb, order.count)
    ship.exposed = True
    note(battle, Event.EXPOSED, ship.index)
    bombard(battle, ship, member, weapon, extra, caught, Edge.DISADVANTAGE if is_sharp else Edge.NEITHER, False)
    spend_effects(ship, member)
