"""The airship keys of an encounter file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Final, NamedTuple, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from vehenv.files import encounter as common
from vehenv.files.options import described_options
from vehenv.files.source import Fields, Gathered, Place, Respelled, as_id, overlay
from vehenv.files.stat_blocks import items_at
from vehenv.files.values import Many, Misfit, one_of, short_for
from vehenv.rulesets.airship.options import Options
from vehenv.rulesets.airship.state import Condition, Module, Mount, Role, Slot


class HullClass(NamedTuple):
    """What the options do not hold of a class."""

    crew: tuple[int, int]
    heaviest: Mount  # AIR-36
    small: bool = False  # AIR-35


DEFAULT_CLASS: Final = "escort_frigate"  # AIR-46
CLASSES: Final = {  # AIR-01
    "scout_skiff": HullClass((4, 5), Mount.STANDARD, small=True),
    "escort_frigate": HullClass((5, 6), Mount.HEAVY, small=True),
    "war_brigantine": HullClass((6, 7), Mount.HEAVY),
    "battlecruiser": HullClass((7, 8), Mount.SIEGE),
    "dreadnought": HullClass((8, 9), Mount.SIEGE),
    "sky_fortress": HullClass((9, 16), Mount.SIEGE),
}


def class_figure(options: Options, hull_class: str, name: str) -> int:
    """AIR-01: a class's `hp`, `ac`, `speed`, or number of slots, such as `hull_slots`."""
    return int(getattr(options, f"class_{name}")[list(CLASSES).index(hull_class)])


SLOT_MODULES: Final = {  # AIR-02
    Slot.HULL: (Module.ARMOR, Module.PLATING, Module.SHIELDING),
    Slot.ENGINE: (Module.THRUSTERS, Module.FINS, Module.PROPULSION),
    Slot.UTILITY: (Module.WEAPON, Module.SENSORS, Module.BOARDING_TOOLS, Module.SUPPORT_SYSTEM),
}


class Fitting(NamedTuple):
    module: Module
    mount: Mount = Mount.STANDARD


FITTINGS: Final = {  # AIR-46
    **{module.id: Fitting(module) for module in Module if module != Module.WEAPON},
    **{mount.id + suffix: Fitting(Module.WEAPON, mount) for suffix in ("", "_mount") for mount in Mount},
}


class ModuleSpec(common.WeaponSpec):
    """A module, a mount or a homebrew weapon."""

    base: Annotated[Fitting, one_of(FITTINGS, "module or mount")] | None = None
    state: Annotated[Condition, one_of({state.id: state for state in Condition}, "state")] = Condition.HEALTHY

    @property
    def fitting(self) -> Fitting:
        return self.base or Fitting(Module.WEAPON)

    @model_validator(mode="after")
    def _only_weapons_have_damage(self) -> Self:
        if self.fitting.module != Module.WEAPON:
            for key in sorted(
                self.model_fields_set & {"damage", "range", "attack", "to_hit", "shots", "recharge", "piercing"}
            ):
                raise Misfit(f"only a weapon has this, and {self.fitting.module.id} is not one", at=(key,))
        return self


RoleName = Annotated[Role, one_of({role.id: role for role in Role}, "role")]


class MemberSpec(common.MemberSpec):
    role: Many[RoleName] = ()
    roles: Many[RoleName] = ()

    @property
    def job(self) -> Role:
        return (self.role + self.roles)[0]

    @model_validator(mode="after")
    def _has_one_role(self) -> Self:
        if len(self.role + self.roles) != 1:
            cause = "each member has one role: captain, pilot, gunner or engineer (AIR-10)"
            raise Misfit(cause, at=("roles" if self.roles else "role",))
        return self


Modules = Many[Annotated[ModuleSpec, BeforeValidator(short_for("base"))]]


def _is_equipment(item: Place) -> bool:
    """Whether it is a module that is neither a weapon nor an empty slot."""
    fitting = FITTINGS.get(as_id(str(item.get("base") if isinstance(item.node, Mapping) else item.node)))
    return fitting is not None and fitting.module not in (Module.WEAPON, Module.EMPTY)


def _class_with_room(modules: int) -> str:
    """AIR-46: the default class, or else the next that has enough utility slots."""
    slots = cast(Sequence[int], described_options(Options)["class_utility_slots"].default)
    room = dict(zip(CLASSES, slots, strict=True))
    fitting = [name for name in room if room[name] >= modules]
    return DEFAULT_CLASS if DEFAULT_CLASS in fitting else next(iter(fitting), list(CLASSES)[-1])


class ShipSpec(common.ShipSpec):
    FOLDED: ClassVar = {"weapons": "utility"}
    UNUSED: ClassVar = {**common.ShipSpec.UNUSED, "size": "`class` says what kind of ship it is"}

    hull_class: Annotated[str, one_of(list(CLASSES), "class")] = Field(DEFAULT_CLASS, alias="class")
    hull: Modules = ()
    engine: Modules = ()
    utility: Modules = ()
    crew: Many[Annotated[MemberSpec, BeforeValidator(short_for("role"))]] = ()

    @classmethod
    def inheriting(cls, inherited: Mapping[str, Any], own: Place) -> Fields:
        """AIR-46: `weapons` go into `utility`, in place of the weapons that the ship inherits."""
        merged = own.holding(super().inheriting(inherited, own))
        if own.get("weapons") is None:
            return Fields(merged.node)
        typed = next(key for key in own.node if as_id(str(key)) == "weapons")
        kept = [each for each in items_at(merged.at("utility")) if own.get("utility") or _is_equipment(each)]
        utility = Gathered([*items_at(own.at("weapons")), *kept])
        hull = {} if merged.get("class") else {"class": _class_with_room(len(utility))}
        others = {key: value for key, value in merged.node.items() if key != typed}
        return overlay(others, {**hull, Respelled.of("utility", typed): utility})
