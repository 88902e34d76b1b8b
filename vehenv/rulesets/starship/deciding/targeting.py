"""The rows of a menu that use a weapon."""

from __future__ import annotations

from typing import Final

from vehenv.engine.attacks import rough_damage
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.estimates import appeal_of
from vehenv.engine.map.grid import DX, apart
from vehenv.engine.offers import Menu, keep_best, offer
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import EMPTY, has, without
from vehenv.engine.state import Duty, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.starship.flying.tractors import refuse_pull, refuse_tractor
from vehenv.rulesets.starship.state import MAX_RUN_SHOTS, Ship, State, Trait, Weapon
from vehenv.rulesets.starship.vehicles.damage import harm_of, protection
from vehenv.rulesets.starship.vehicles.stats import has_trait
from vehenv.rulesets.starship.vocabulary import AREA_VERBS, Verb
from vehenv.rulesets.starship.weapons.areas import best_square, caught_in_run, run_size
from vehenv.rulesets.starship.weapons.attacks import is_too_small, refuse_weapon
from vehenv.rulesets.starship.weapons.gunnery import refuse_mark

# With `pass`, `wait`, `ram`, `hide` and `dodge`, the operator's second seat comes to at most 32 rows.
_QUOTAS: Final = (
    (Verb.FIRE.value, 8),
    (Verb.FIRE_AREA.value, 5),
    (Verb.LOCK.value, 4),
    (Verb.AUTOFIRE.value, 3),
    (Verb.AUTOFIRE_AREA.value, 2),
    (Verb.TRACTOR.value, 2),
    (Verb.ATTACK_RUN.value, 2),
    (Verb.PULL.value, 1),
)


@rule
def _is_ready(battle: State, ship: Ship, weapon: Weapon, menu: Menu, verb: int) -> bool:
    if verb == Verb.TRACTOR or verb == Verb.PULL or verb == Verb.RELEASE:
        return weapon.tractor
    if weapon.ordnance and (menu.duty == Duty.REACTION or (verb == Verb.LOCK and weapon.next_lock.target != NONE)):
        return False
    return refuse_weapon(battle, ship, menu.member, weapon, verb) == LEGAL


@rule
def _repeats_another(battle: State, ship: Ship, weapon: Weapon, menu: Menu, verb: int) -> bool:
    """Whether an earlier weapon of the same build gives the same rows."""
    has_own_mark = weapon.tractor or (weapon.ordnance and (verb == Verb.FIRE or verb == Verb.FOLLOW_UP))
    for index in range(weapon.twin, weapon.twin if menu.planning or has_own_mark else weapon.index):
        other = ship.weapons[index]
        if (
            other.twin == weapon.twin
            and other.supply.left >= weapon.supply.left
            and _is_ready(battle, ship, other, menu, verb)
        ):
            return True
    return False


@rule
def _worth(battle: State, ship: Ship, weapon: Weapon, target: Ship) -> float:
    """Ranks the rows of a verb when its quota is full."""
    is_hard = apart(ship, target) > weapon.range.normal or is_too_small(weapon, target)
    damage = 1.0 + rough_damage(weapon.damage, 0, protection(battle, target, harm_of(weapon), weapon.piercing))
    return appeal_of(battle, target) * damage * (0.5 if is_hard else 1.0)


@rule
def _offer_targets(battle: State, ship: Ship, weapon: Weapon, menu: Menu, verb: int) -> None:
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        target, x, y = battle.ships[index], NONE, NONE
        if target.status != Status.ACTIVE or target.hidden or (weapon.tractor and weapon.holds == index):
            continue
        if menu.planning:
            is_open = apart(ship, target) <= weapon.range.long + 3 * ship.bare_speed
            is_open = is_open and (verb != Verb.FIRE or not weapon.ordnance or weapon.lock.target == index)
        elif menu.duty == Duty.REACTION and index != top_prompt(battle).target:
            continue
        elif has(AREA_VERBS, verb):
            x, y = best_square(battle, ship, weapon, target)
            is_open = x != NONE
        elif verb == Verb.TRACTOR:
            is_open = refuse_tractor(battle, ship, weapon, index) == LEGAL
        else:
            is_open = refuse_mark(battle, ship, menu.member, weapon, verb, index) == LEGAL
        if is_open:
            order = offer(menu, verb, _worth(battle, ship, weapon, target))
            order.weapon, order.ship, order.x, order.y = weapon.index, index, x, y


@rule
def _best_of(battle: State, ship: Ship, caught: int) -> int:
    """The most appealing enemy in sight among some ships, or `NONE`."""
    enemies, best = battle.fleets[1 - ship.side], NONE
    for index in range(enemies.first, enemies.end):
        target = battle.ships[index]
        is_better = best == NONE or appeal_of(battle, target) > appeal_of(battle, battle.ships[best])
        best = index if has(caught, index) and not target.hidden and is_better else best
    return best


@rule
def _is_anyone_within(battle: State, ship: Ship, squares: int) -> bool:
    enemies = battle.fleets[1 - ship.side]
    for index in range(enemies.first, enemies.end):
        if battle.ships[index].status == Status.ACTIVE and apart(ship, battle.ships[index]) <= squares:
            return True
    return False


@rule
def _offer_runs(battle: State, ship: Ship, weapon: Weapon, menu: Menu) -> None:
    """Each line that catches an enemy whom a shorter one would not."""
    most = (
        1
        if not weapon.ordnance
        else min(MAX_RUN_SHOTS, weapon.supply.left if battle.options.limited_ammunition else 99)
    )
    width, length = run_size(battle, weapon, most)
    if has_trait(ship, Trait.GROUND) or not (menu.planning or _is_anyone_within(battle, ship, width + length)):
        return
    for direction in range(0, len(DX), 2 if weapon.ordnance else 1):
        before = EMPTY
        for count in range(1, most + 1):
            caught = EMPTY if menu.planning else caught_in_run(battle, ship, weapon, direction, count)
            index, before = _best_of(battle, ship, without(caught, before)), caught
            if menu.planning or index != NONE:
                worth = 0.0 if index == NONE else _worth(battle, ship, weapon, battle.ships[index]) / count
                order = offer(menu, Verb.ATTACK_RUN, worth)
                order.weapon, order.dir, order.count, order.ship = weapon.index, direction, count, index


@rule
def offer_weapon_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    first = menu.count
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        if not _is_ready(battle, ship, weapon, menu, verb) or _repeats_another(battle, ship, weapon, menu, verb):
            continue
        if verb == Verb.ATTACK_RUN:
            _offer_runs(battle, ship, weapon, menu)
        elif verb == Verb.PULL:
            if refuse_pull(battle, ship, weapon) == LEGAL or (menu.planning and not weapon.pulled):
                offer(menu, verb).weapon = index
        elif verb == Verb.RELEASE:
            if weapon.holds != NONE:
                offer(menu, verb).weapon = index
        elif verb == Verb.FOLLOW_UP:
            if refuse_mark(battle, ship, menu.member, weapon, verb, weapon.chase.target) == LEGAL:
                offer(menu, verb).weapon = index
        else:
            _offer_targets(battle, ship, weapon, menu, verb)
    for limited, quota in _QUOTAS:
        if limited == verb:
            keep_best(menu, first, quota)
