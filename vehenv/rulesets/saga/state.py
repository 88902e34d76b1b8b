"""The record of a saga battle."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine import state as common
from vehenv.engine.codes import Code, bits
from vehenv.engine.options import Dice
from vehenv.engine.records import Int8, Int16, Int32, ShipIndex, ShipSet
from vehenv.engine.shields import Shields
from vehenv.rulesets.saga.options import Options, Size

CRIPPLED: Final = 5  # SAG-59
HELPLESS: Final = 6


class Scale(Code):
    """SAG-25."""

    SPACE = 0
    CHARACTER = 1


class Role(Code):
    """SAG-01."""

    PILOT = 0
    COPILOT = 1
    COMMANDER = 2
    SYSTEM_OPERATOR = 3
    CHIEF_ENGINEER = 4
    OTHER_CREW = 5
    GUNNER = 6
    PASSENGER = 7


SOLE_ROLES: Final = bits(Role.PILOT, Role.COPILOT, Role.COMMANDER, Role.SYSTEM_OPERATOR, Role.CHIEF_ENGINEER)
"""SAG-03: a vehicle has at most one of each."""
FIRST_GUN: Final = int(Role.GUNNER)
"""SAG-04: a post is what `take_role` takes: one of the roles before this, or else a gun, counting from here."""
POSTS: Final = FIRST_GUN + common.MAX_WEAPONS
POST_NAMES: Final = (*(role.id for role in Role if role < FIRST_GUN), *(f"gun_{n}" for n in range(common.MAX_WEAPONS)))


class Power(Code):
    """SAG-54."""

    ENGINES = 0
    SHIELDS = 1
    GUNS = 2


POWERS: Final = len(Power)


class Pace(Code):
    NORMAL = 0
    ALL_OUT = 1
    MAX_VELOCITY = 2


class Trigger(Code):
    RAMMED = 0  # SAG-34
    HAZARD = 1  # SAG-35
    COORDINATED = 2  # SAG-46
    HURTLING = 3  # SAG-24


class Weapon(common.Weapon):
    gunner: Int8


class Member(common.Member):
    gun: Int8
    mechanic: bool
    specialist: bool
    has_move_action: bool
    took_role: bool  # this turn
    assisted: bool
    aimed_at: ShipIndex


class Ship(common.Ship):
    size_class: Size
    strength: Int8
    dexterity: Int8
    bare_ac: Int16
    bare_speed: Int16
    max_velocity: Int16
    track: Int8
    shields: Shields
    collision_dice: Dice
    hazard_dice: Dice
    understaffed: bool  # a post that is worth filling is empty
    stationary: bool
    last_pace: Pace
    power_from: Int8
    power_to: Int8
    # Until the ship's next turn
    pace: Pace
    course: Int8
    speed_bonus: Int16
    defensive: bool
    helped: bool
    # This turn
    dashes: Int8
    stopping: bool
    must_step: bool
    halted: bool
    inside: bool  # another vehicle's square
    free_x: Int8  # the last free square that it left
    free_y: Int8
    attackers: Int32  # a set of members
    # Until spent
    read_by: ShipSet  # ships that have analyzed it
    weak_points: ShipSet  # ships that it has evaluated
    evaluator: Int8  # the member who has evaluated it, or an index past its crew if an ally has
    # SAG-04: by post, the set of members who have used it
    users: Annotated[MutableSequence[Int32], POSTS]  # since the ship's last turn ended
    users_in_turn: Annotated[MutableSequence[Int32], POSTS]
    users_last_turn: Annotated[MutableSequence[Int32], POSTS]
    weapons: Annotated[Sequence[Weapon], common.MAX_WEAPONS]
    crew: Annotated[Sequence[Member], common.MAX_CREW]


class State(common.State):
    # The collision that is being settled
    ram_failed: bool
    avoided: bool
    options: Options
    ships: Annotated[Sequence[Ship], common.MAX_SHIPS]
