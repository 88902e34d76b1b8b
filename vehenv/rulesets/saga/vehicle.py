"""What a vehicle's condition, pace and power add up to."""

from __future__ import annotations

from vehenv.engine.attacks import rate_weapon, start_rating
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.state import Skill
from vehenv.engine.supplies import is_empty
from vehenv.rulesets.saga.state import CRIPPLED, HELPLESS, Pace, Power, Ship, State, Weapon


@rule
def track_penalty(battle: State, ship: Ship) -> int:
    """SAG-59, SAG-61: it lasts until the vehicle is disabled."""
    return battle.options.track_penalties[ship.track - 1] if ship.track < HELPLESS and ship.hp > 0 else 0


@rule
def power_of(ship: Ship, station: int) -> int:
    """SAG-54: 1 if a station is strengthened, and -1 if it is weakened."""
    return 1 if ship.power_to == station else -1 if ship.power_from == station else 0


@rule
def is_manned(ship: Ship, weapon: Weapon) -> bool:
    """SAG-40."""
    return weapon.gunner != NONE and ship.crew[weapon.gunner].hp > 0


@rule
def has_pilot(ship: Ship) -> bool:
    return ship.pilot != NONE and ship.crew[ship.pilot].hp > 0


@rule
def movement_at(battle: State, ship: Ship, pace: int) -> int:
    """SAG-09, SAG-11, SAG-18, SAG-23: the squares of a whole turn."""
    dashed = ship.dashes * ship.speed
    if pace == Pace.MAX_VELOCITY:
        return ship.max_velocity + dashed
    return ship.speed * (battle.options.all_out_multiplier if pace == Pace.ALL_OUT else 1) + dashed


@rule
def _rate_weapons(battle: State, ship: Ship) -> None:
    start_rating(ship)
    manned = skill = 0
    for index in range(ship.weapon_count):
        weapon = ship.weapons[index]
        if is_manned(ship, weapon) and not is_empty(weapon.supply):
            gunner = ship.crew[weapon.gunner]
            rate_weapon(ship, weapon, float(weapon.mean_damage) * (1 if gunner.index == ship.pilot else gunner.attacks))
            manned, skill = manned + 1, skill + gunner.skills[Skill.ATTACK]
    ship.to_hit = skill // max(manned, 1) + track_penalty(battle, ship)
    ship.least_range = 1  # so that a stance leads out of a rammed vehicle's square


@rule
def refit(battle: State, ship: Ship) -> None:
    """COM-12, SAG-15, SAG-21, SAG-54, SAG-59. Call it after every change."""
    options = battle.options
    flat_footed = max(0, ship.dexterity) if ship.pace != Pace.NORMAL else 0
    ship.ac = ship.bare_ac + ship.ac_effect + track_penalty(battle, ship) - flat_footed
    speed = (
        ship.bare_speed + ship.speed_effect + ship.speed_bonus + power_of(ship, Power.ENGINES) * options.reroute_speed
    )
    ship.speed = max(0, speed * options.crippled_speed_percent // 100 if ship.track >= CRIPPLED else speed)
    stopped = ship.halted or ship.stopping
    ship.extra_movement = (0 if stopped else movement_at(battle, ship, ship.pace)) - ship.speed
    ship.shields.boost = power_of(ship, Power.SHIELDS) * options.reroute_shields
    if not ship.creature:
        _rate_weapons(battle, ship)
