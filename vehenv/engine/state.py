"""The record of a battle, as far as all rulesets share it. A ruleset extends `State`, `Ship` and `Member`."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import Code
from vehenv.engine.options import Dice, Options, Range
from vehenv.engine.records import Float32, Int8, Int16, Int32, Int64, Record, ShipIndex, ShipSet

# COM-34
MAX_MAP: Final = 64
MAX_SHIPS: Final = 16
MAX_CREW: Final = 16
MAX_WEAPONS: Final = 12
MAX_ABILITIES: Final = 32  # a ship's, with its crew's
MAX_EFFECTS: Final = 8
MAX_ATTACKS: Final = 8
MAX_DICE: Final = 200
MAX_ROUNDS: Final = 1000
MAX_GOALS: Final = 6  # a side's objectives

TURN_SEATS: Final = 3 * MAX_CREW + 4  # the ship moves twice, and has two seats for abilities
MAX_SEATS: Final = 2 * TURN_SEATS  # each may wait once
MAX_PROMPTS: Final = MAX_SHIPS + 4  # one trigger can reach every ship
SHIP_TAGS: Final = 4


class Side(Code):
    PLAYERS = 0
    ENEMIES = 1


class Winner(Code):
    PLAYERS = 0
    ENEMIES = 1
    DRAW = 2
    UNDECIDED = 3


class Status(Code):
    ACTIVE = 0
    DISABLED = 1
    DESTROYED = 2
    ESCAPED = 3
    SURRENDERED = 4
    CAPTURED = 5
    WAITING = 6  # COM-50: it has yet to arrive


class Terrain(Code):
    OPEN = 0
    CLOUD = 1
    HAZARD = 2
    OBSTACLE = 3


class Direction(Code):
    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7


class Border(Code):
    """A map edge, numbered like the direction that leads off it."""

    NORTH = 0
    EAST = 2
    SOUTH = 4
    WEST = 6


class Objective(Code):
    DESTROY = 0
    ESCAPE = 1
    SURVIVE = 2
    PROTECT = 3
    CAPTURE = 4
    REACH = 5


class Ending(Code):
    """COM-29: what ended a battle."""

    NOT_YET = 0
    MET = 1  # an objective
    FAILED = 2  # all of a side's objectives have become impossible
    BEATEN = 3  # a side has no ship left
    TIMED_OUT = 4


class Stance(Code, last_in_v0="ENGAGE"):
    HOLD = 0
    CLOSE = 1
    STANDOFF = 2
    CONTACT = 3
    COVER = 4
    WITHDRAW = 5
    ESCAPE = 6
    ENGAGE = 7  # into the target's square, where ships can share one
    KEEP = 8  # a `range` from the target
    REACH = 9  # the square of an objective
    SKIRT = 10  # just beyond the reach of the target's next turn
    BLOCK = 11  # into the target's way
    BREAK_SIGHT = 12
    PEEK = 13  # out to a shot at the target, with the movement to come back


class Skill(Code):
    """COM-43."""

    ATTACK = 0
    PILOT = 1
    MECHANICS = 2
    USE_COMPUTER = 3
    PERSUASION = 4
    INTIMIDATION = 5
    PERCEPTION = 6
    INSIGHT = 7
    ATHLETICS = 8
    ACROBATICS = 9
    SAVE = 10
    CHARISMA = 11
    MORALE = 12
    INITIATIVE = 13


class Duty(Code, last_in_v0="BONUS"):
    """What a seat is for."""

    SUPPORT = 0
    HELM = 1
    FIRST_MOVE = 2
    GUNS = 3
    LAST_MOVE = 4
    REACTION = 5
    BONUS = 6
    ABILITIES = 7  # the whole crew's


class Cost(Code):
    """COM-56."""

    ACTION = 0
    BONUS_ACTION = 1
    FREE = 2
    ATTACK = 3  # COM-65: one of a creature's


class Aim(Code):
    """COM-57: whom an ability is used on."""

    ENEMY = 0
    ALLY = 1
    OWN = 2


class Affects(Code):
    """COM-59."""

    HULL = 0
    CREW = 1
    USER = 2


class Order(Record):
    """COM-35. Unused parameters are `NONE`. `seat` is set on orders from a menu, and moves the turn past that seat.

    On a menu, an order that takes a `square` or a `dir` may also name the `ship` that it is meant for.
    """

    verb: Int8
    by: Int8
    ship: Int8
    weapon: Int8
    hardpoint: Int8
    ability: Int8
    crew: Int8
    mode: Int8
    role: Int8
    source: Int8
    to: Int8
    count: Int8
    stance: Int8
    dir: Int8
    range: Int8
    x: Int8
    y: Int8
    seat: Int8


class Member(Record):
    index: Int8
    roles: Int16  # a set
    duty: Duty
    has_action: bool
    has_bonus_action: bool
    has_reaction: bool
    ability: Int8
    skill: Int8  # COM-18: ability + proficiency, for checks that name no skill
    level: Int8
    attacks: Int8
    attacks_left: Int8  # of those that this turn's action has paid for
    spare_actions: Int8  # COM-61: granted this turn, and due once the one in hand is spent
    surged: bool  # an action has been granted this turn
    rolls: Int16  # this round; keys the next one
    hp: Int16
    max_hp: Int16
    skills: Annotated[MutableSequence[Int8], len(Skill)]


class Supply(Record):
    """COM-56, COM-62: what limits the uses of an ability or a weapon."""

    limited: bool
    drained: bool  # until it recharges
    recharge: Int8  # the least d6 on which it does, or 0
    left: Int16
    most: Int16  # of an ability's uses


class Changes(Record):
    """COM-60. The edges are those of the ship's own attacks, and of attacks against it."""

    attack: Int8
    edge: Int8
    ac: Int8
    speed: Int8
    edge_against: Int8
    damage: Int16


class Ability(Record):
    """COM-56 to COM-61. A `save` or a `check` of 0 is none."""

    member: Int8  # whose it is, or `NONE` for the ship's
    cost: Cost
    aim: Aim
    affects: Affects
    banned: bool
    used: bool  # this turn
    rolls_attack: bool
    harms: bool
    heals: bool
    grants_action: bool
    attack: Int8
    save: Int8
    check: Int8
    area: Int8
    rounds: Int16
    piercing: Int16
    supply: Supply
    range: Range
    changes: Changes
    dice: Dice  # of damage or healing
    tags: Annotated[MutableSequence[Int32], 2]  # hashes of its name and its stock id


class Effect(Record):
    """COM-60: what an ability has left on a ship."""

    source: ShipIndex
    ability: Int8
    member: Int8  # whose attacks it changes, or `NONE` for everyone's
    ends: Int16  # the round in which it does, as its source's turn starts; 0 if it lasts for one attack
    changes: Changes


class Weapon(Record):
    index: Int8
    used: bool  # this turn
    user: Int8  # the member who last fired it
    supply: Supply
    piercing: Int16
    twin: Int8  # the first of the ship's that was built just like this one
    ignores_skill: bool  # COM-46: its `to_hit` stands in for the gunner's
    to_hit: Int16
    range: Range
    damage: Dice
    mean_damage: Float32
    tags: Annotated[MutableSequence[Int32], 2]  # hashes of the names that a playbook may call it


class Ship(Record):
    index: ShipIndex
    side: Int8
    status: Status
    x: Int8
    y: Int8
    heading: Int8
    crew_count: Int8
    weapon_count: Int8
    hardpoint_count: Int8
    pilot: Int8
    group: ShipIndex  # the first of the ships that share its initiative, which is usually itself
    controller: Int16  # a playbook's index, or a negative number for Python; see `episodes.py`
    rolls: Int16  # as a member's, for rolls that belong to the ship
    moved: Int16
    moved_last_turn: Int16
    extra_movement: Int16  # this turn's, beyond its speed
    hp: Int32
    max_hp: Int32
    # The ruleset keeps these current, so that the engine can move and aim without knowing why they change.
    ac: Int16
    speed: Int16
    least_range: Int16  # nearer than this, some weapon cannot fire
    close_range: Int16  # within this, every working weapon is at normal range
    normal_range: Int16  # beyond this, none is
    long_range: Int16
    to_hit: Int16  # its gunners' mean bonus
    firepower: Float32  # mean damage a turn, if every weapon that has a gunner hits
    # Its part in a story
    initiative: Int16  # its total
    arrives: Int16  # the round that a waiting ship enters in; 0 for one that a search must not know of
    unseen: bool  # the other side has never seen it
    starts_hidden: bool
    fleeing: bool
    yielding: bool  # its turn started at or below `surrenders_at`
    announced: bool  # the log has named its `targets`
    never_flees: bool
    flees_at: Int32  # HP
    surrenders_at: Int32
    flees_without: ShipSet
    targets: ShipSet
    # Its abilities, and what others' have done to it
    creature: bool  # COM-65: its one member stands for the beast, and its weapons are abilities
    ability_count: Int8
    effect_count: Int8
    ac_effect: Int16  # the ruleset adds these two into `ac` and `speed`
    speed_effect: Int16
    ability_range: Int16  # that of an ability which is worth closing for, or 0
    least_hit: Int16  # COM-63: its damage threshold
    tags: Annotated[MutableSequence[Int32], SHIP_TAGS]  # hashes of the names that a playbook may call it
    crew: Annotated[Sequence[Member], MAX_CREW]
    effects: Annotated[Sequence[Effect], MAX_EFFECTS]
    abilities: Annotated[Sequence[Ability], MAX_ABILITIES]


class Goal(Record):
    """COM-30, COM-47 to COM-49: one objective. With no `ships`, it is about any or all."""

    objective: Objective
    x: Int8
    y: Int8
    rounds: Int16
    streak: Int16  # rounds in a row that have ended at the square
    ships: ShipSet


class Fleet(Record):
    """A side: its ships are `first` up to but not including `end`."""

    first: Int8
    end: Int8
    home: Border
    surprised: bool
    goal_count: Int8
    # What the objectives that are still open come to, as `objectives.brief` last found them
    runner: ShipIndex  # the first of `runners` that is active
    survive_rounds: Int16  # the round in which the side wins by lasting, or 0
    runners: ShipSet  # own ships that must escape
    seekers: ShipSet  # own ships that must reach a square
    wards: ShipSet  # own ships that must be protected
    marks: ShipSet  # enemies that must be destroyed or captured
    prizes: ShipSet  # those of them that must be captured


class Seat(Record):
    duty: Int8
    member: Int8
    waited: bool
    plan: Order


class Prompt(Record):
    """COM-23: a pending trigger. It is offered to the members of `ship`, from `member` to `last_member`."""

    kind: Int8
    ship: Int8
    member: Int8
    last_member: Int8
    target: Int8
    hardpoint: Int8
    compulsory: bool  # COM-36: `pass` is no answer
    answered: bool  # a reaction has settled it, so that what would follow does not


class State(Record):
    seed: Int64
    journal: Int64  # address of the `Journal` while one is attached, else 0
    round_number: Int16  # 0 until the battle begins
    round_limit: Int16
    winner: Winner
    timed_out: bool
    ending: Ending
    ending_goal: Int8  # the index in `goals` of the objective that ended it, or else of the side's first
    has_story: bool  # it has objectives, openings or motives, which other battles need not spend time on
    has_powers: bool  # the same for abilities and creatures
    unjudged: bool  # a ship has left the battle since the last test for a winner
    turn_over: bool
    scale: Int8  # an index into the ruleset's scales
    ship_count: Int8
    turn: Int8  # position in `turn_order`
    active: ShipIndex
    turn_order_given: bool
    seat: Int8  # seats before this one are done
    seat_count: Int8
    planned: bool  # the seats hold plans, and the turn plays itself
    prompt_count: Int8
    orders_this_turn: Int16
    width: Int8
    height: Int8
    open_sky: bool  # no terrain at all
    options: Options
    fleets: Annotated[Sequence[Fleet], 2]
    goals: Annotated[Sequence[Goal], 2 * MAX_GOALS]  # by side, then as they are listed
    turn_order: Annotated[MutableSequence[Int8], MAX_SHIPS]
    prompts: Annotated[Sequence[Prompt], MAX_PROMPTS]
    seats: Annotated[Sequence[Seat], MAX_SEATS]
    terrain: Annotated[MutableSequence[Int8], MAX_MAP * MAX_MAP]
    ships: Annotated[Sequence[Ship], MAX_SHIPS]
