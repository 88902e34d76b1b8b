"""A starship vehicle as plain data."""

from __future__ import annotations

from itertools import product
from typing import Any, Final

from vehenv.engine.codes import NONE
from vehenv.engine.map.grid import DX, DY
from vehenv.engine.orders import has_role
from vehenv.engine.state import Order
from vehenv.rulesets.ruleset import Area, Manifest, Part
from vehenv.rulesets.shields import view_shields
from vehenv.rulesets.starship.flying.wings import attack_bonus_of_wing
from vehenv.rulesets.starship.state import Condition, Cover, DamageType, Haste, Member, Role, Ship, State, Trait, Weapon
from vehenv.rulesets.starship.vehicles.checks import condition_bonus
from vehenv.rulesets.starship.vehicles.stats import has_trait, is_aboard
from vehenv.rulesets.starship.vocabulary import Verb
from vehenv.rulesets.starship.weapons.areas import caught_in_area, caught_in_run, run_size, square_for
from vehenv.rulesets.weapons import attack_skills, dice_of, in_force, view_weapon

FIGURES: Final = (
    *("shields", "hardness", "threshold", "collision", "senses", "grapple", "traits", "wing"),
    *("type", "area", "minimum_range", "autofire"),
)


def _member(member: Member) -> dict[str, Any]:
    task = None
    if member.task != NONE:
        task = {
            "verb": next(verb.id for verb in Verb if verb == member.task),
            "mode": Haste(member.haste).id,
            "turns_left": int(member.rounds_left),
        }
    return {"task": task, "effects": in_force(aid=member.aided, abandoned=member.gone)}


def _weapon(battle: State, weapon: Weapon, part: Part, skills: dict[str, int], ship_bonus: int) -> dict[str, Any]:
    locks = [lock for lock in (weapon.lock, weapon.next_lock) if lock.target != NONE]
    return view_weapon(weapon, part, None if weapon.tractor else skills, ship_bonus) | {
        "type": None if weapon.tractor else DamageType(weapon.damage_type).id,
        "area": int(weapon.area),
        "minimum_range": int(weapon.least_range),
        "autofire": bool(weapon.autofire),
        "effects": in_force(
            partial_lock=any(not lock.full for lock in locks),
            full_lock=any(lock.full for lock in locks),
            follow_up=weapon.chase.target != NONE or weapon.next_chase.target != NONE,
            holding=weapon.holds != NONE,
        ),
    }


def view_ship(battle: State, ship: Ship, manifest: Manifest) -> dict[str, Any]:
    figures = ("threshold", "hardness", "hit_dice", "strength", "dexterity", "intelligence", "senses", "grapple")
    aboard = filter(is_aboard, ship.crew[: ship.crew_count])
    firers = [each for each in aboard if has_role(each, Role.OPERATOR) or has_role(each, Role.GUNNER)]
    skills = attack_skills(firers, manifest.crew)
    ship_bonus = ship.intelligence + condition_bonus(battle, ship) + attack_bonus_of_wing(battle, ship)
    return {
        **view_shields(ship.shields),
        **{key: int(getattr(ship, key)) for key in (*figures, "maneuver", "ion_damage", "formation")},
        "size": manifest.hull,
        "cover": Cover(ship.cover).id,
        "condition": Condition(ship.condition).id,
        "states": [
            *[Condition(ship.condition).id] * bool(ship.condition),
            *["shields down"] * bool(ship.shields.maximum and not ship.shields.raised),
        ],
        "collision": str(dice_of(ship.collision_dice)),
        "traits": [trait.id for trait in Trait if has_trait(ship, trait)],
        "wing": manifest.group,
        "hidden": bool(ship.hidden),
        "jury_rigged": int(ship.rigged),
        "air": int(ship.air) or None,
        "effects": in_force(
            dodge=ship.dodging,
            brace=ship.braced,
            exposed=ship.exposed,
            hidden=ship.hidden,
            held=ship.holders,
            dogfight=ship.in_dogfight,
            upper_hand=ship.edge_in_dogfight > 0,
            outflown=ship.edge_in_dogfight < 0 or ship.forced_by,
            formation=ship.formation,
            shields_destroyed=ship.shields_ruined,
            falling=ship.fallen and not ship.grounded,
            venting=ship.air,
        ),
        "crew": [_member(member) for member in ship.crew[: ship.crew_count]],
        "weapons": [
            _weapon(battle, weapon, part, skills, ship_bonus)
            for weapon, part in zip(ship.weapons, manifest.weapons, strict=False)
        ],
    }


def area_of(battle: State, ship: Ship, order: Order) -> Area | None:
    """STR-43, STR-77."""
    if order.verb in (Verb.FIRE_AREA, Verb.AUTOFIRE_AREA):
        weapon, (x, y) = ship.weapons[order.weapon], square_for(battle, ship, order)
        squares = list(product(range(x, x + weapon.area), range(y, y + weapon.area)))
        return Area(squares, caught_in_area(battle, ship, weapon, x, y))
    if order.verb == Verb.ATTACK_RUN:
        weapon, dx, dy = ship.weapons[order.weapon], DX[order.dir], DY[order.dir]
        width, length = run_size(battle, weapon, order.count)
        squares = [
            (ship.x + along * dx + aside * bool(dy), ship.y + along * dy + aside * (not dy))
            for along, aside in product(range(1, length + 1), range(width))
        ]
        return Area(squares, caught_in_run(battle, ship, weapon, order.dir, order.count))
    return None
