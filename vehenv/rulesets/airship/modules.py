"""What a ship's modules add up to."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.attacks import rate_weapon, start_rating
from vehenv.engine.compiler import implements, rule
from vehenv.engine.state import Skill
from vehenv.engine.supplies import is_empty
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.options import DamagedWeapon
from vehenv.rulesets.airship.state import Condition, Hardpoint, Module, Role, Ship, Slot, State
from vehenv.rulesets.airship.vocabulary import Refusal


@rule
def weapon_of(ship: Ship, weapon: int) -> Hardpoint:
    """COM-35: weapons are counted on their own."""
    assert weapon >= 0
    return ship.hardpoints[ship.weapons[weapon]]


@implements(hooks.weapon_of, State)
def weapon_in(battle: State, ship: Ship, index: int) -> Hardpoint:
    return weapon_of(ship, index)


@rule
def refuse_weapon_state(battle: State, weapon: Hardpoint) -> int:
    """AIR-39."""
    if weapon.state == Condition.DESTROYED:
        return Refusal.WEAPON_DESTROYED
    if weapon.state == Condition.DAMAGED and battle.options.damaged_weapon == DamagedWeapon.UNUSABLE:
        return Refusal.WEAPON_UNUSABLE
    return LEGAL


@rule
def weapon_power(battle: State, weapon: Hardpoint, state: int) -> float:
    """A weapon's mean damage in a given state, counting disadvantage as half."""
    if state == Condition.HEALTHY:
        return weapon.mean_damage
    unusable = state == Condition.DESTROYED or battle.options.damaged_weapon == DamagedWeapon.UNUSABLE
    return 0.0 if unusable else weapon.mean_damage / 2


@rule
def _rate_weapons(battle: State, ship: Ship) -> None:
    start_rating(ship)
    working = 0
    for index in range(ship.weapon_count):
        weapon = weapon_of(ship, index)
        if refuse_weapon_state(battle, weapon) == LEGAL and not is_empty(weapon.supply):
            rate_weapon(ship, weapon, weapon_power(battle, weapon, weapon.state))
            working += 1
    gunners = skill = further = 0
    for index in range(ship.crew_count):
        if ship.crew[index].role == Role.GUNNER and ship.crew[index].hp > 0:
            gunners, skill = gunners + 1, skill + ship.crew[index].skills[Skill.ATTACK]
            further += ship.crew[index].attacks - 1
    ship.firepower = float(ship.firepower) * (min(working, gunners) + further) / max(working, 1)
    ship.gunners, ship.has_extra_attacks = gunners, further > 0
    ship.to_hit = skill // max(gunners, 1) + ship.sensors


@implements(hooks.refit, State)
def refit(battle: State, ship: Ship) -> None:
    """AIR-08, AIR-33, AIR-41: module effects stack, and changes apply at once. Call it after every change."""
    options = battle.options
    ship.ac = ship.bare_ac + ship.ac_effect
    speed = ship.bare_speed + ship.speed_effect + (options.redline_bonus if ship.redlined else 0)
    ship.plating = ship.shielding = ship.fins = ship.propulsion = ship.sensors = ship.support = 0
    ship.engines_out = not ship.creature
    for index in range(ship.hardpoint_count):
        hardpoint = ship.hardpoints[index]
        module, state = hardpoint.module, hardpoint.state
        if hardpoint.slot == Slot.ENGINE and state != Condition.DESTROYED:
            ship.engines_out = False
        if module == Module.ARMOR:
            ship.ac += options.armor_effect[state]
        elif module == Module.PLATING:
            ship.plating += options.plating_effect[state]
        elif module == Module.SHIELDING:
            ship.shielding += options.shielding_effect[state]
        elif module == Module.THRUSTERS:
            speed += options.thrusters_effect[state]
        elif module == Module.FINS:
            ship.fins += options.fins_effect[state]
        elif module == Module.PROPULSION:
            speed += options.propulsion_effect[state]
            ship.propulsion += options.propulsion_redline_effect[state]
        elif module == Module.SENSORS:
            ship.sensors += options.sensors_effect[state]
        elif module == Module.SUPPORT_SYSTEM:
            ship.support += options.support_system_effect[state]
    ship.speed = max(0, speed * options.engines_out_speed_percent // 100 if ship.engines_out else speed)
    if not ship.creature:
        _rate_weapons(battle, ship)


@rule
def shielding_left(ship: Ship) -> int:
    return max(0, ship.shielding - ship.absorbed)


@rule
def own_cover(battle: State, ship: Ship) -> int:
    """AIR-32."""
    return battle.options.take_cover_bonus if ship.in_cover else 0
