"""From a vehicle's weapons as they were typed to their records."""

from __future__ import annotations

from typing import Any

from vehenv.engine.codes import NONE
from vehenv.engine.records import assign
from vehenv.engine.rolls import mean_damage
from vehenv.files.source import Place
from vehenv.files.values import DiceSpec, RangeSpec
from vehenv.rulesets.ruleset import Part
from vehenv.rulesets.starship.loading.schema import MAKES, Make, ShipSpec, WeaponSpec
from vehenv.rulesets.starship.options import AreaWeaponModes
from vehenv.rulesets.starship.state import Scale, Ship, Size, State, Weapon
from vehenv.rulesets.weapons import HOMEBREW_RANGE, arm, find_twins, name_weapons


def _column(battle: State, spec: WeaponSpec, name: str, missing: object = None) -> Any:
    """STR-34: one cell of a stock weapon's row, which the options hold."""
    return getattr(battle.options, f"{spec.kind}_{name}", missing)


def _reach(battle: State, spec: WeaponSpec) -> object:
    """STR-09, STR-34: None for a weapon that is unusable at this scale."""
    if spec.base is None:
        return HOMEBREW_RANGE
    if battle.scale == Scale.SPACE:
        return _column(battle, spec, "range")
    return RangeSpec(*(int(feet) // int(battle.options.feet_per_square) for feet in _column(battle, spec, "feet")))


def _set_area(battle: State, weapon: Weapon, spec: WeaponSpec, make: Make) -> None:
    """STR-09, STR-35, STR-36, STR-47."""
    options, in_space, square = battle.options, battle.scale == Scale.SPACE, int(battle.options.feet_per_square)
    feet, squares = map(int, _column(battle, spec, "area", (0, 0)))
    if spec.area is not None:
        feet, squares = min(spec.area * square, 30_000), spec.area
    elif not in_space:
        squares = -(-feet // square)
    least = options.note_b_minimum if "B" in make.notes else options.note_a_minimum if "A" in make.notes else (0, 0)
    is_exempt = not squares or weapon.ordnance or make.autofire or spec.kind == "grenade_launcher"
    modes = AreaWeaponModes.BOTH if is_exempt else options.area_weapon_modes
    assign(
        weapon,
        area=squares,
        area_feet=feet,
        least_range=least[1] if in_space else int(least[0]) // square,
        direct=modes != AreaWeaponModes.AREA_ONLY and not make.tractor,
        bursts=modes != AreaWeaponModes.DIRECT_ONLY and squares > 0 and not (make.autofire or make.tractor),
    )


def _mount(battle: State, ship: Ship, weapon: Weapon, spec: WeaponSpec, name: str) -> None:
    """STR-34, STR-39, STR-42, STR-121."""
    make, reach = MAKES.get(spec.kind, Make()), _reach(battle, spec)
    make = make if spec.autofire is None else make._replace(autofire=spec.autofire)
    dice = _column(battle, spec, "dice", DiceSpec(0, 1, 1, 0))
    arm(weapon, spec, dice, reach or RangeSpec(0, 0), (spec.kind, name), ship.intelligence)
    if spec.linking and weapon.damage.count:
        weapon.damage.count += battle.options.linked_dice[spec.linking - 1]
    assign(
        weapon,
        mean_damage=mean_damage(weapon.damage, 0, 0),
        damage_type=make.damage_type if spec.type is None else spec.type,
        usable=weapon.range.long > 0,
        tractor=make.tractor,
        autofire=make.autofire,
        ordnance=(make.ordnance or spec.shots is not None) and not make.tractor,
        clumsy="A" in make.notes,
        ponderous="B" in make.notes,
        holds=NONE,
    )
    weapon.supply.limited = weapon.ordnance and battle.options.limited_ammunition
    weapon.supply.left = battle.options.ordnance_shots if spec.shots is None else spec.shots
    for lock in (weapon.lock, weapon.next_lock, weapon.chase, weapon.next_chase):
        lock.target = NONE
    _set_area(battle, weapon, spec, make)


def mount_weapons(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> tuple[Part, ...]:
    """STR-37."""
    named = name_weapons(spec.weapons, [typed.title for typed in spec.weapons], place)
    for index, (weapon, typed) in enumerate(zip(ship.weapons, spec.weapons, strict=False)):
        if "C" in MAKES.get(typed.kind, Make()).notes and spec.size < Size.MASSIVE:
            cause = f"too big for a {spec.size.id.title()} hull: it mounts only on Massive or larger (STR-37)"
            raise place.at(index).holding(typed.kind).error(cause)
        _mount(battle, ship, weapon, typed, typed.name or typed.title)
        if typed.autofire and (weapon.ordnance or weapon.tractor):
            raise place.at(index, "autofire").error("only a gun has Autofire, not ordnance or a tractor beam (STR-48)")
    find_twins(ship.weapons, spec.weapons)
    has_ordnance = any(weapon.ordnance for weapon in ship.weapons[: len(named)])
    assign(ship, weapon_count=len(named), hardpoint_count=len(named), has_ordnance=has_ordnance)
    return tuple(Part(part.name, typed.kind, part.notes) for part, typed in zip(named, spec.weapons, strict=True))
