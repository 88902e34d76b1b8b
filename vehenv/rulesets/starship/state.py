"""The record of a starship battle."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine import state as common
from vehenv.engine.codes import Code
from vehenv.engine.options import Dice
from vehenv.engine.records import Int8, Int16, Int32, Record, ShipIndex, ShipSet
from vehenv.engine.shields import Shields
from vehenv.rulesets.starship.options import Options

MAX_WING: Final = 4  # STR-93
MAX_RUN_SHOTS: Final = 3  # STR-79
MAX_TASK_ROUNDS: Final = 30


class Scale(Code):
    """STR-09."""

    SPACE = 0
    PERSONAL = 1


class Size(Code):
    """STR-02."""

    MEDIUM = 0
    LARGE = 1
    HUGE = 2
    GARGANTUAN = 3
    COLOSSAL = 4
    MASSIVE = 5
    BEHEMOTH = 6
    LEVIATHAN = 7
    DREADNAUGHT = 8
    TITAN = 9  # only as typed: it has its own numbers, and ranks as a Behemoth

    @property
    def rank(self) -> Size:
        """What it is compared with other sizes as."""
        return Size.BEHEMOTH if self == Size.TITAN else self


class Role(Code):
    """STR-119."""

    OPERATOR = 0
    GUNNER = 1
    SYSTEM_OPERATOR = 2
    DROID = 3
    PASSENGER = 4


STAFFED_ROLES: Final = (Role.OPERATOR, Role.GUNNER, Role.SYSTEM_OPERATOR)
"""STR-122: those that a member can take."""


class Cover(Code):
    """STR-23: of the occupants."""

    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2
    FULL = 3


class Trait(Code):
    """STR-120."""

    GROUND = 0
    AIRCRAFT = 1
    OPEN = 2
    STEALTH = 3
    SPOTTER = 4
    ION_VULNERABLE = 5
    ION_RESISTANT = 6


class Condition(Code):
    NORMAL = 0
    REELING = 1
    STUNNED = 2


class DamageType(Code):
    ENERGY = 0
    ION = 1
    BLAST = 2


class Haste(Code):
    """STR-97."""

    NORMAL = 0
    RUSHED = 1


class Trigger(Code):
    MISSILE_HIT = 0  # STR-57
    RAMMED = 1  # STR-76
    RAM_LANDED = 2  # STR-74
    ENEMIES_MEET = 3  # STR-81
    CHALLENGED = 4  # STR-82
    PINNED = 5  # STR-89
    OPENING = 6  # STR-89
    LEAVING = 7  # STR-89: nobody answers it; it waits for the opportunity attacks
    MARGIN = 8  # STR-102


class Lock(Record):
    """STR-53 to STR-55. There is none while `target` is `NONE`."""

    target: ShipIndex
    member: Int8
    full: bool


class Weapon(common.Weapon):
    damage_type: DamageType
    usable: bool  # at this scale
    tractor: bool
    autofire: bool
    ordnance: bool
    direct: bool  # `fire` is open to it, given a lock if it is ordnance
    bursts: bool  # `fire_area` is
    clumsy: bool  # note A
    ponderous: bool  # note B
    area: Int16  # squares across
    area_feet: Int16
    least_range: Int16
    holds: ShipIndex
    pulled: bool  # this turn
    lock: Lock  # this turn's
    next_lock: Lock
    chase: Lock  # a missile that may follow up this turn
    next_chase: Lock


class Member(common.Member):
    tumble: Int8  # STR-25: the better of Athletics and Acrobatics
    aided: bool
    gone: bool  # STR-118
    took_role: bool  # this turn
    station_roles: Int16  # the set that the battle began with at the member's station
    # STR-97
    task: Int8  # a verb
    haste: Int8
    rounds_left: Int8
    worked: bool  # this turn
    shield_gain: Int16


class Ship(common.Ship):
    size_class: Size
    size_modifier: Int8
    traits: Int8  # a set
    cover: Cover
    operator: Int8
    strength: Int8
    dexterity: Int8
    maneuver: Int8
    intelligence: Int8
    agility: Int8
    senses: Int8
    grapple: Int16
    hit_dice: Int16
    hardness: Int16
    threshold: Int16
    bare_ac: Int16
    bare_speed: Int16
    firers: Int8
    has_system_operator: bool
    has_ordnance: bool
    collision_dice: Dice
    shields: Shields
    shields_ruined: bool
    condition: Int8
    brief_stun: bool  # STR-99
    ion_damage: Int32
    rigged: Int32  # STR-106: HP that the battle's end takes back
    # Out of control
    slipping: bool  # it has just lost control, and has yet to crash or start falling
    stalled: bool  # something has stopped its drift
    grounded: bool
    skid_rounds: Int16
    fallen: Int32
    fall_round: Int16  # in which it began to fall
    air: Int8  # STR-21: turns left; 0 unless it is venting
    breathing: bool  # this turn counts against that
    # Until the ship's next turn
    speed_percent: Int16
    dodging: bool
    braced: bool
    exposed: bool
    scanned: bool
    # This turn
    dashed: bool
    halted: bool
    maneuvers: Int32  # STR-115: the set of verbs that have been tried
    rollers: Int32  # the set of members who have made a skill or attack roll
    jolted: Int32  # STR-67: the set of members who are hindered until the turn ends
    jolted_while_moving: Int32
    # Among other ships. A moment is what `turns.moment` gives.
    hidden: bool
    further_attacks: Int8  # COM-64: its firers', beyond one each
    hide_total: Int16
    holders: Int8
    evasion_moment: Int16  # STR-58
    evasion_total: Int16
    evasion_hits: Int8
    in_dogfight: bool
    edge_in_dogfight: Int8  # 1 for this round's winners, and -1 for its losers
    forced_by: ShipSet  # STR-83
    left_moment: Int16
    formation: Int8  # how many fly in it, or 0
    followed: Int16  # squares, in the leader's turn
    wing_attacked: bool  # it has made the wing's attack
    silenced_round: Int16  # STR-95
    # By place in the crew as it was typed, the member who has that place's seats. Taking the controls swaps two.
    stations: Annotated[MutableSequence[Int8], common.MAX_CREW]
    weapons: Annotated[Sequence[Weapon], common.MAX_WEAPONS]
    crew: Annotated[Sequence[Member], common.MAX_CREW]


class Shot(Record):
    """A direct attack that has been rolled."""

    ship: Int8
    member: Int8
    weapon: Int8
    target: Int8
    result: Int8
    total: Int16
    extra_dice: Int8
    chases: bool  # STR-55: if it misses


class Ram(Record):
    total: Int16
    failed: bool
    avoided: bool
    from_x: Int8
    from_y: Int8


class State(common.State):
    shaken_up: bool  # a ship has moved or been harmed in a way that `aftermath` must look at
    has_tractored: bool  # so steps must be checked for broken holds
    hidden_ships: ShipSet
    arrivals: ShipSet  # STR-81: the ships that the last step moved
    margins: Int8  # STR-102: those to allocate
    shot: Shot
    ram: Ram
    options: Options
    ships: Annotated[Sequence[Ship], common.MAX_SHIPS]
    sightings: Annotated[Sequence[Ship], common.MAX_SHIPS]  # COM-33: each hidden ship as it was last seen
