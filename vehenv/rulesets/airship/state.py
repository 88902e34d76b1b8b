"""The record of an airship battle."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine import state as common
from vehenv.engine.codes import Code
from vehenv.engine.records import Int8, Int16, Int32, ShipIndex
from vehenv.rulesets.airship.options import Options

MAX_HARDPOINTS: Final = 10  # AIR-01: a Sky Fortress
MAX_WEAPONS: Final = 4


class Role(Code):
    CAPTAIN = 0
    PILOT = 1
    GUNNER = 2
    ENGINEER = 3


class Slot(Code):
    HULL = 0
    ENGINE = 1
    UTILITY = 2


class Module(Code):
    EMPTY = 0
    ARMOR = 1
    PLATING = 2
    SHIELDING = 3
    THRUSTERS = 4
    FINS = 5
    PROPULSION = 6
    SENSORS = 7
    BOARDING_TOOLS = 8
    SUPPORT_SYSTEM = 9
    WEAPON = 10


class Mount(Code):
    LIGHT = 0
    STANDARD = 1
    HEAVY = 2
    SIEGE = 3


class Condition(Code):
    """AIR-03."""

    HEALTHY = 0
    DAMAGED = 1
    DESTROYED = 2


class RallyMode(Code):
    HP = 0
    MORALE = 1


class Trigger(Code):
    CRITICAL_HIT = 0  # AIR-38
    CHECK_COMING = 1  # AIR-17
    CHECK_FAILED = 2  # AIR-27


class Hardpoint(common.Weapon):
    slot: Slot
    module: Module
    state: Int8
    braced: bool
    mount: Mount


class Member(common.Member):
    role: Role
    commanded: bool
    boosted: bool
    shaken: bool
    command_skill: Int8
    temporary_hp: Int32


class Ship(common.Ship):
    small: bool  # AIR-35: a skiff or a frigate
    captain: Int8
    bare_ac: Int16
    bare_speed: Int16
    # AIR-41: the modules' totals, as `refit` last found them
    plating: Int16
    shielding: Int16
    fins: Int16
    propulsion: Int16
    sensors: Int16
    support: Int16
    engines_out: bool
    has_extra_attacks: bool
    gunners: Int8  # who are conscious
    # Until the ship's next turn
    absorbed: Int16
    in_cover: bool
    redlined: bool
    rallied: bool
    orders_pending: bool
    # Until spent
    evading: bool
    on_attack_run: bool
    suppressed: bool
    locked_on: ShipIndex
    hull_morale_tested: bool
    weapons: Annotated[MutableSequence[Int8], MAX_WEAPONS]  # indices of hardpoints
    hardpoints: Annotated[Sequence[Hardpoint], MAX_HARDPOINTS]
    crew: Annotated[Sequence[Member], common.MAX_CREW]


class State(common.State):
    options: Options
    ships: Annotated[Sequence[Ship], common.MAX_SHIPS]
