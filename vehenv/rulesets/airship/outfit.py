"""From a ship as it was typed to its record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from vehenv.engine.codes import NONE
from vehenv.engine.records import assign
from vehenv.engine.sets import only
from vehenv.engine.state import Duty, Skill
from vehenv.errors import InputError, Problem
from vehenv.files.source import Place
from vehenv.rulesets.airship.modules import refit
from vehenv.rulesets.airship.schema import CLASSES, SLOT_MODULES, MemberSpec, ModuleSpec, ShipSpec, class_figure
from vehenv.rulesets.airship.state import Condition, Hardpoint, Module, Mount, Role, Ship, Slot, State
from vehenv.rulesets.crew import check_crew, distinct_names, enlist, name_crew, title_of
from vehenv.rulesets.ruleset import Manifest, Part
from vehenv.rulesets.weapons import HOMEBREW_RANGE, arm

_DUTIES: Final = {
    Role.CAPTAIN: Duty.SUPPORT,
    Role.ENGINEER: Duty.SUPPORT,
    Role.PILOT: Duty.HELM,
    Role.GUNNER: Duty.GUNS,
}
_EMPTY: Final = ModuleSpec.model_validate({"base": "empty"})
_STOCK_MEMBERS: Final = {role: MemberSpec.model_validate({"role": role.id}) for role in Role}


def _slots(battle: State, spec: ShipSpec) -> dict[Slot, int]:
    return {slot: class_figure(battle.options, spec.hull_class, f"{slot.id}_slots") for slot in Slot}


def _load_out_problems(battle: State, spec: ShipSpec, place: Place) -> Iterator[Problem]:
    """AIR-02, AIR-36, AIR-46."""
    hull, title = CLASSES[spec.hull_class], title_of(spec.hull_class)
    for slot, room in _slots(battle, spec).items():
        modules: tuple[ModuleSpec, ...] = getattr(spec, slot.id)
        if len(modules) > room:
            cause = f"{len(modules)} modules, but the {title} has room for {room} (AIR-01)"
            yield place.at(slot.id).problem(cause)
        for index, (module, mount) in enumerate(each.fitting for each in modules):
            if module != Module.EMPTY and module not in SLOT_MODULES[slot]:
                proper = next(other for other in Slot if module in SLOT_MODULES[other])
                yield place.at(slot.id, index).problem(f"this belongs under `{proper.id}` (AIR-02)")
            elif module == Module.WEAPON and battle.options.mount_limits and mount > hull.heaviest:
                cause = f"the {title} carries nothing above a {hull.heaviest.id} mount (AIR-36)"
                yield place.at(slot.id, index).problem(cause)


def _arm(battle: State, hardpoint: Hardpoint, spec: ModuleSpec, sensors: int) -> None:
    """AIR-35."""
    mount = spec.fitting.mount
    reach = getattr(battle.options, f"{mount.id}_range") if spec.base else HOMEBREW_RANGE
    arm(
        hardpoint,
        spec,
        getattr(battle.options, f"{mount.id}_dice"),
        reach,
        (mount.id, spec.name or f"{mount.id}_mount"),
        sensors,
    )
    hardpoint.mount = mount


def _default_name(slot: Slot, spec: ModuleSpec) -> str:
    module, mount = spec.fitting
    if module == Module.WEAPON:
        return f"{mount.id} mount" if spec.base else "weapon"
    return f"empty {slot.id} slot" if module == Module.EMPTY else module.id.replace("_", " ")


def _fit_hardpoints(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> tuple[list[Part], list[Part]]:
    """AIR-03: every slot is a hardpoint, the empty ones too. Their states are set later."""
    fitted = [
        (slot, module, place.at(slot.id, index) if module.name else place)
        for slot, count in _slots(battle, spec).items()
        for index, module in enumerate((getattr(spec, slot.id) + (_EMPTY,) * count)[:count])
    ]
    builds = [(slot, {**vars(each), "notes": None, "state": None}) for slot, each, _ in fitted]
    given = [module.name for _, module, _ in fitted]
    defaults = [module.name or _default_name(slot, module) for slot, module, _ in fitted]
    # Two guns of one make share a name as readily as two stock ones do.
    given = [name if given.count(name) == 1 else None for name in given]
    names = distinct_names(given, defaults, [where for _, _, where in fitted])
    hardpoints, weapons = [], list[Part]()
    sensors = sum(each.fitting.module == Module.SENSORS for each in spec.utility)
    sensors *= int(battle.options.sensors_effect[Condition.HEALTHY])
    for index, ((slot, module, _), name, hardpoint) in enumerate(zip(fitted, names, ship.hardpoints, strict=False)):
        assign(hardpoint, index=index, slot=slot, module=module.fitting.module, twin=builds.index(builds[index]))
        is_weapon = module.fitting.module == Module.WEAPON
        hardpoints.append(Part(name, (module.fitting.mount if is_weapon else module.fitting.module).id, module.notes))
        if is_weapon:
            _arm(battle, hardpoint, module, sensors)
            ship.weapons[len(weapons)] = index
            weapons.append(hardpoints[-1])
    assign(ship, hardpoint_count=len(hardpoints), weapon_count=len(weapons))
    return hardpoints, weapons


def _stock_crew(spec: ShipSpec, weapons: int) -> tuple[MemberSpec, ...]:
    """AIR-11."""
    engineers = max(1, CLASSES[spec.hull_class].crew[0] - 2 - weapons)
    roles = [Role.CAPTAIN, Role.PILOT, *[Role.GUNNER] * weapons, *[Role.ENGINEER] * engineers]
    return tuple(_STOCK_MEMBERS[role] for role in roles)


def _embark(battle: State, ship: Ship, spec: ShipSpec, crew: tuple[MemberSpec, ...], place: Place) -> list[Part]:
    check_crew(crew, place)
    roles, places = [member.job for member in crew], [place.at(index) for index in range(len(crew))]
    for index, (member, record) in enumerate(zip(crew, ship.crew, strict=False)):
        if roles[index] in (Role.CAPTAIN, Role.PILOT) and roles.index(roles[index]) < index:
            raise places[index].at("role").error(f"a ship has at most one {roles[index].id} (AIR-11)")
        skill = enlist(battle, record, index, member, spec.tier, places[index])
        given = [member.skills[each] for each in (Skill.PERSUASION, Skill.INTIMIDATION) if each in member.skills]
        assign(record, role=roles[index], roles=only(roles[index]), duty=_DUTIES[roles[index]])
        record.command_skill = max(given, default=skill)
    captain, pilot = (roles.index(role) if role in roles else NONE for role in (Role.CAPTAIN, Role.PILOT))
    assign(ship, crew_count=len(crew), captain=captain, pilot=pilot)
    return list(name_crew(crew, roles, place))


def _warnings(battle: State, spec: ShipSpec, crew: list[Part], armed: bool, place: Place) -> Iterator[Problem]:
    """AIR-11, AIR-36."""
    sieges = [index for index, each in enumerate(spec.utility) if each.fitting.mount == Mount.SIEGE]
    if battle.options.mount_limits and len(sieges) > (usual_sieges := int(battle.options.siege_limit)):
        cause = f"a ship usually carries at most {usual_sieges} siege mount, and this one has {len(sieges)} (AIR-36)"
        yield place.at("utility", sieges[usual_sieges]).problem(cause)
    least, most = CLASSES[spec.hull_class].crew
    aboard = place.at("crew").holding(None)
    if not least <= len(crew) <= most:
        usual = f"the {title_of(spec.hull_class)} usually has {least} to {most}"
        yield aboard.problem(f"a crew of {len(crew)}, where {usual} (AIR-11)")
    if not armed:
        yield place.problem("the ship has no weapon; list one under `weapons`, or give a `base`")
    if all(member.kind != Role.PILOT.id for member in crew):
        yield aboard.problem("there is no pilot, so the ship cannot move (AIR-07)")


def outfit(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> Manifest:
    if problems := list(_load_out_problems(battle, spec, place)):
        raise InputError(*problems)
    hp, ac, speed = (class_figure(battle.options, spec.hull_class, name) for name in ("hp", "ac", "speed"))
    hardpoints, weapons = _fit_hardpoints(battle, ship, spec, place)
    crew = _embark(battle, ship, spec, spec.crew or _stock_crew(spec, len(weapons)), place.at("crew"))
    assign(
        ship, max_hp=spec.hp or hp, small=CLASSES[spec.hull_class].small, locked_on=NONE, bare_ac=ac, bare_speed=speed
    )
    # A typed AC or Speed is the undamaged ship's final figure, so the modules' share comes off it.
    if spec.ac is not None or spec.speed is not None:
        assign(ship, bare_speed=1000)  # clear of the floor at 0
        refit(battle, ship)
        ship.bare_ac += 0 if spec.ac is None else spec.ac - ship.ac
        ship.bare_speed = speed if spec.speed is None else spec.speed - (ship.speed - 1000)
    first = 0
    for slot, count in _slots(battle, spec).items():
        for index, module in enumerate(getattr(spec, slot.id), first):
            if module.state:
                ship.hardpoints[index].state = module.state
        first += count
    refit(battle, ship)
    warnings = tuple(_warnings(battle, spec, crew, bool(weapons), place))
    return Manifest(spec.hull_class, tuple(crew), tuple(weapons), tuple(hardpoints), warnings)
