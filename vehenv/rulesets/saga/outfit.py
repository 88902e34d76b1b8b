"""From a vehicle as it was typed to its record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from vehenv.engine.codes import NONE, bits
from vehenv.engine.records import assign
from vehenv.engine.sets import has
from vehenv.errors import Problem
from vehenv.files.source import Place
from vehenv.rulesets.crew import check_crew, enlist, name_crew
from vehenv.rulesets.homebrew import fill_stats, stock_specs
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.saga.options import Size
from vehenv.rulesets.saga.roles import muster
from vehenv.rulesets.saga.schema import MemberSpec, ShipSpec
from vehenv.rulesets.saga.state import SOLE_ROLES, Role, Ship, State
from vehenv.rulesets.shields import fit_shields
from vehenv.rulesets.weapons import HOMEBREW_RANGE, arm, find_twins, name_weapons

STOCK: Final = Path(__file__).parent / "stock"
_SPECIALIST_TIERS: Final = ("veteran", "elite")  # SAG-07


def _homebrew_crew(weapons: int) -> tuple[MemberSpec, ...]:
    """SAG-66."""
    roles = [["pilot", "commander"], *[["gunner"]] * weapons, ["system_operator", "chief_engineer"]]
    return tuple(MemberSpec.model_validate({"roles": each}) for each in roles)


def _arm(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> tuple[Part, ...]:
    """SAG-64."""
    parts = name_weapons(spec.weapons, [weapon.base or "weapon" for weapon in spec.weapons], place)
    for weapon, typed, part in zip(ship.weapons, spec.weapons, parts, strict=False):
        damage = getattr(battle.options, f"{typed.base}_dice") if typed.base else None
        reach = getattr(battle.options, f"{typed.base}_range") if typed.base else HOMEBREW_RANGE
        arm(weapon, typed, damage, reach, (part.kind, typed.name or part.kind))
        weapon.gunner = NONE
    find_twins(ship.weapons, spec.weapons)
    assign(ship, weapon_count=len(parts), hardpoint_count=len(parts))
    return parts


def _embark(battle: State, ship: Ship, spec: ShipSpec, crew: Sequence[MemberSpec], place: Place) -> tuple[Part, ...]:
    """SAG-03, SAG-07, SAG-66."""
    check_crew(crew, place)
    guns, holders = iter(range(ship.weapon_count)), dict[Role, int]()
    for index, (member, record) in enumerate(zip(crew, ship.crew, strict=False)):
        for role in member.jobs:
            if holders.setdefault(role, index) != index and has(SOLE_ROLES, role):
                where = place.at(index, "roles" if member.roles else "role").holding(role.id)
                raise where.error(f"a vehicle has at most one {role.id.replace('_', ' ')} (SAG-03)")
        enlist(battle, record, index, member, spec.tier, place.at(index))
        is_seasoned = (member.tier or spec.tier) in _SPECIALIST_TIERS
        assign(
            record,
            roles=bits(*member.jobs),
            gun=next(guns, NONE) if Role.GUNNER in member.jobs else NONE,
            mechanic=member.mechanic,
            specialist=is_seasoned if member.specialist is None else member.specialist,
            attacks=member.attacks or (battle.options.extra_attack_count if is_seasoned else 1),
            has_move_action=True,
            aimed_at=NONE,
        )
        if record.gun != NONE:
            ship.weapons[record.gun].gunner = index
    assign(ship, crew_count=len(crew), pilot=holders.get(Role.PILOT, NONE))
    return name_crew(crew, [member.jobs[0] for member in crew], place)


def _warnings(ship: Ship, weapons: Sequence[Part], place: Place) -> Iterator[Problem]:
    aboard = place.at("crew").holding(None)
    if not weapons:
        yield place.problem("the vehicle has no weapon; list one under `weapons`, or give a `base`")
    if ship.pilot == NONE:
        yield aboard.problem("there is no pilot, so someone must take that role before the vehicle can move (SAG-04)")
    for weapon, part in zip(ship.weapons, weapons, strict=False):
        if weapon.gunner == NONE:
            yield aboard.problem(f"nobody runs the {part.name}, so someone must take it before it can fire (SAG-40)")


def outfit(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> Manifest:
    """SAG-66."""
    model = next(each for each in stock_specs(ShipSpec, STOCK) if each.size == min(spec.size, Size.COLOSSAL_CRUISER))
    stats = fill_stats(spec, model, ("hp", "ac", "speed", "strength", "dexterity"))
    velocity = int(battle.options.velocity_per_speed) * stats["speed"]
    assign(
        ship,
        size_class=spec.size,
        max_hp=stats["hp"],
        hp=stats["hp"],
        bare_ac=stats["ac"],
        bare_speed=stats["speed"],
        strength=stats["strength"],
        dexterity=stats["dexterity"],
        max_velocity=velocity if spec.max_velocity is None else spec.max_velocity,
        track=spec.track,
        collision_dice=getattr(battle.options, f"{spec.size.id}_collision_dice"),
        hazard_dice=getattr(battle.options, f"{Size(battle.options.hazard_size).id}_collision_dice"),
        power_from=NONE,
        power_to=NONE,
        evaluator=NONE,
    )
    ship.collision_dice.bonus += stats["strength"]  # SAG-31
    fit_shields(ship.shields, spec.shields, spec.current_shields, place, spec.shields_up)
    weapons = _arm(battle, ship, spec, place.at("weapons"))
    crew = _embark(battle, ship, spec, spec.crew or _homebrew_crew(len(weapons)), place.at("crew"))
    muster(battle, ship)
    return Manifest(spec.size.id, crew, weapons, weapons, tuple(_warnings(ship, weapons, place)))
