"""From a vehicle as it was typed to its record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from vehenv.engine.codes import NONE, bits
from vehenv.engine.records import assign
from vehenv.engine.state import Skill
from vehenv.errors import Problem
from vehenv.files.source import Place, as_id
from vehenv.rulesets.crew import check_crew, enlist, name_crew
from vehenv.rulesets.homebrew import fill_stats, stock_specs
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.shields import fit_shields
from vehenv.rulesets.starship.loading.armoury import mount_weapons
from vehenv.rulesets.starship.loading.schema import MemberSpec, ShipSpec
from vehenv.rulesets.starship.options import MassiveRow
from vehenv.rulesets.starship.state import Cover, Role, Scale, Ship, Size, State, Trait
from vehenv.rulesets.starship.vehicles.stats import agility_bonus, muster

STOCK: Final = Path(__file__).parents[1] / "stock"
_SHIFTED_ROWS: Final = {Size.MASSIVE: Size.BEHEMOTH, Size.BEHEMOTH: Size.TITAN}
_COPIED: Final = ("hit_dice", "agility", "hardness", "strength", "dexterity", "intelligence", "senses")


def _homebrew_crew(spec: ShipSpec) -> tuple[MemberSpec, ...]:
    """STR-120."""
    roles = ["operator", *["gunner"] * (len(spec.weapons) - 1), *["system_operator"] * (spec.size >= Size.COLOSSAL)]
    return tuple(MemberSpec.model_validate({"role": role}) for role in roles)


def _check_kind(battle: State, spec: ShipSpec, place: Place) -> None:
    """STR-09, STR-93, STR-120."""
    kinds = [trait for trait in (Trait.GROUND, Trait.AIRCRAFT) if trait in spec.traits]
    if len(kinds) > 1:
        raise place.at("traits").holding(None).error("a vehicle is `ground` or `aircraft`, not both (STR-120)")
    if kinds and battle.scale == Scale.SPACE:
        what = "a ground vehicle" if kinds == [Trait.GROUND] else "an aircraft"
        cause = f"{what} cannot fight in space; give the encounter `scale: personal` (STR-09)"
        raise place.at("traits").holding(None).error(cause)
    if spec.wing and (Trait.GROUND in kinds or spec.size > Size.GARGANTUAN):
        raise place.at("wing").error("only aircraft and spacecraft of Gargantuan size or less fly in a wing (STR-93)")


def _embark(battle: State, ship: Ship, spec: ShipSpec, crew: Sequence[MemberSpec], place: Place) -> tuple[Part, ...]:
    """STR-01, STR-25, STR-119."""
    check_crew(crew, place)
    operators = [index for index, member in enumerate(crew) if Role.OPERATOR in member.jobs]
    if len(operators) != 1:
        hint = "" if operators else "; list one even for a vehicle that operates itself"
        raise place.holding(None).error(f"a vehicle has exactly one operator, or pilot (STR-119){hint}")
    for index, (member, record) in enumerate(zip(crew, ship.crew, strict=False)):
        skill = enlist(battle, record, index, member, spec.tier, place.at(index))
        given = [member.skills[each] for each in (Skill.ATHLETICS, Skill.ACROBATICS) if each in member.skills]
        assign(record, roles=bits(*member.jobs), tumble=max(given, default=skill), task=NONE)
        record.station_roles, ship.stations[index] = record.roles, index
    assign(ship, crew_count=len(crew), operator=operators[0], pilot=operators[0])
    return name_crew(crew, [member.jobs[0] for member in crew], place)


def _size_row(battle: State, size: Size) -> tuple[int, int, object]:
    """STR-02: the size modifier, the threshold bonus and the collision dice."""
    options = battle.options
    row = _SHIFTED_ROWS.get(size, size) if options.massive_row == MassiveRow.SHIFT else size
    modifier = options.titan_size_modifier if size == Size.TITAN else options.size_modifiers[size]
    bonus = options.titan_threshold_bonus if row == Size.TITAN else options.threshold_bonuses[row]
    return int(modifier), int(bonus), getattr(options, f"{row.id}_collision_dice")


def _warnings(ship: Ship, weapons: Sequence[Part], place: Place) -> Iterator[Problem]:
    if not weapons:
        yield place.problem("the vehicle has no weapon; list one under `weapons`, or give a `base`")
    for index, (weapon, part) in enumerate(zip(ship.weapons, weapons, strict=False)):
        if not weapon.usable:
            yield place.at("weapons", index).holding(None).problem(f"the {part.name} is unusable in space (STR-34)")


def feet_per_square(battle: State) -> int | None:
    """STR-09: a square of space has no width."""
    return None if battle.scale == Scale.SPACE else int(battle.options.feet_per_square)


def outfit(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> Manifest:
    """STR-04, STR-05, STR-120."""
    _check_kind(battle, spec, place)
    model = min(stock_specs(ShipSpec, STOCK), key=lambda stock: abs(stock.size - spec.size.rank))
    stats, options = fill_stats(spec, model, ("hp", "speed", "armor", *_COPIED)), battle.options
    size_modifier, threshold_bonus, collision = _size_row(battle, spec.size)
    usual_cover = Cover.NONE if Trait.OPEN in spec.traits else Cover.FULL
    assign(ship, **{key: stats[key] for key in _COPIED})
    assign(
        ship,
        size_class=spec.size.rank,
        size_modifier=size_modifier,
        traits=bits(*spec.traits),
        cover=usual_cover if spec.cover is None else spec.cover,
        maneuver=stats["dexterity"] if spec.maneuver is None else spec.maneuver,
        max_hp=stats["hp"],
        hp=stats["hp"],
        bare_speed=stats["speed"],
        speed_percent=100,
        grapple=stats["strength"] + size_modifier if spec.grapple is None else spec.grapple,
        threshold=int(options.base_threshold) + stats["strength"] + threshold_bonus,
        collision_dice=collision,
        condition=spec.condition,
    )
    ship.threshold = spec.damage_threshold or ship.threshold
    fit_shields(ship.shields, spec.shields, spec.current_shields, place, spec.shields_up)
    weapons = mount_weapons(battle, ship, spec, place.at("weapons"))
    crew = _embark(battle, ship, spec, spec.crew or _homebrew_crew(spec), place.at("crew"))
    worked_out = int(options.base_ac) - size_modifier + stats["armor"]
    ship.bare_ac = worked_out if spec.ac is None else spec.ac - int(agility_bonus(ship))
    muster(battle, ship)
    warnings = tuple(_warnings(ship, weapons, place))
    if spec.damage_threshold:
        cause = "in these rules this replaces the threshold from which a hit leaves the vehicle Reeling (STR-05)"
        warnings += (place.at("damage_threshold").problem(f"{cause}; smaller hits still do damage"),)
    return Manifest(spec.size.id, crew, weapons, weapons, warnings, as_id(spec.wing) if spec.wing else None)
