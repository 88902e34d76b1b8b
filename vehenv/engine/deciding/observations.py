"""Observations, from the deciding ship's point of view. Each list of names matches the function below it."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.layout import Layout
from vehenv.engine.estimates import known_runner
from vehenv.engine.facts import Detail, describe, new_fact_sheet
from vehenv.engine.map.grid import NO_LINE, apart, border_distance, cover_between
from vehenv.engine.map.movement import movement_left
from vehenv.engine.offers import Menu
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import has, indices_in
from vehenv.engine.situation import rounds_left, situation
from vehenv.engine.state import Border, Member, Ship, Stance, State, Status, Winner

LIMIT: Final = 10.0
"""Scaled numbers are clipped to this, either way."""
_STANCES: Final = sum(stance.in_v0 for stance in Stance)
# What each kind of number is scaled by, to bring it near 1.
_PER_ROUND: Final = 1 / 15
_NEAR_SQUARES: Final = 8  # speeds and ranges
_FAR_SQUARES: Final = 16  # between ships
_MAP_SQUARES: Final = 32
_HP_SCALE: Final = 512
_AC_SCALE: Final = 16
_COVER_SCALE: Final = 4
_FIREPOWER_SCALE: Final = 128


@rule
def clipped(value: float) -> float:
    value = LIMIT if value > LIMIT else value  # quicker than min, which must look for NaN
    return -LIMIT if value < -LIMIT else value


ROW_COLUMNS: Final = ("verb", "variant")
"""Ahead of a row's facts, each 1 more than an index and 0 for none: the verb, and the stance or else the mode."""
_ROW_WIDTH: Final = len(ROW_COLUMNS)


@rule
def observe_menu(battle: State, ship: Ship, menu: Menu, layout: Layout, out: MutableSequence[float]) -> None:
    """The situation's facts, then each row's. `out` must be zeroed."""
    for column in range(layout.situation_facts):
        value = situation(battle, ship, menu, layout.situation_columns[column])
        out[column] = clipped(value * layout.situation_factors[column])
    at = layout.situation_facts
    facts = new_fact_sheet().facts
    for row in range(menu.count if layout.order_facts else 0):
        order = menu.rows[row]
        describe(battle, ship, menu, order, facts, Detail.NOTHING, Detail.EVERYTHING)
        out[at] = layout.verbs[order.verb].number
        stance = Stance.ESCAPE if order.stance == Stance.REACH else order.stance  # no other `move` has that stance
        out[at + 1] = stance + 1 if order.mode == NONE else _STANCES + order.mode + 1
        for column in range(layout.order_facts):
            out[at + _ROW_WIDTH + column] = clipped(facts[layout.order_columns[column]] * layout.order_factors[column])
        at += _ROW_WIDTH + layout.order_facts


BATTLE_COLUMNS: Final = (
    "seat.waited",
    "round",
    "rounds_left",
    "over",
    "movement_left",
    "home_distance",
    "objective.escape",
    "objective.survive",
    "enemy_objective.escape",
    "enemy_objective.survive",
)
"""After a column for each of the ruleset's duties."""
_BATTLE_WIDTH: Final = len(BATTLE_COLUMNS)


@rule
def _observe_battle(battle: State, ship: Ship, menu: Menu, layout: Layout, out: MutableSequence[float]) -> int:
    own, enemy = battle.fleets[ship.side], battle.fleets[1 - ship.side]
    if menu.duty != NONE:
        out[menu.duty] = 1.0
    at = layout.duties
    out[at] = menu.seat != NONE and battle.seats[menu.seat].waited
    out[at + 1] = clipped(battle.round_number * _PER_ROUND)
    out[at + 2] = clipped(rounds_left(battle) * _PER_ROUND)
    out[at + 3] = battle.winner != Winner.UNDECIDED
    out[at + 4] = clipped(movement_left(ship) / _NEAR_SQUARES)
    out[at + 5] = border_distance(battle, own.home, ship.x, ship.y) / _MAP_SQUARES
    out[at + 6] = own.runner != NONE
    out[at + 7] = own.survive_rounds > 0
    out[at + 8] = known_runner(battle, enemy) != NONE
    out[at + 9] = enemy.survive_rounds > 0
    return at + _BATTLE_WIDTH


SHIP_COLUMNS: Final = ("active", "hp", "hp_left", "ac", "speed", "range", "firepower", "is_runner", "is_prompted")
BEARING_COLUMNS: Final = ("ahead", "across", "distance", "in_sight", "cover")
MEMBER_COLUMNS: Final = ("hp", "has_action", "has_reaction", "is_deciding")
_SHIP_WIDTH: Final = len(SHIP_COLUMNS)
_BEARING_WIDTH: Final = len(BEARING_COLUMNS)
_MEMBER_WIDTH: Final = len(MEMBER_COLUMNS)


@rule
def _observe_ship(battle: State, ship: Ship, layout: Layout, out: MutableSequence[float], at: int) -> int:
    out[at] = ship.status == Status.ACTIVE
    out[at + 1] = ship.hp / ship.max_hp
    out[at + 2] = clipped(ship.hp / _HP_SCALE)
    out[at + 3] = clipped(ship.ac / _AC_SCALE)
    out[at + 4] = clipped(ship.speed / _NEAR_SQUARES)
    out[at + 5] = clipped(ship.close_range / _NEAR_SQUARES)
    out[at + 6] = clipped(float(ship.firepower) / _FIREPOWER_SCALE)
    out[at + 7] = has(battle.fleets[ship.side].runners, ship)
    out[at + 8] = battle.prompt_count > 0 and top_prompt(battle).target == ship.index
    return hooks.observe_ship(battle, ship, layout.hardpoints, out, at + _SHIP_WIDTH)


@rule
def _observe_bearing(battle: State, ship: Ship, other: Ship, out: MutableSequence[float], at: int) -> None:
    home = battle.fleets[ship.side].home
    dx, dy = other.x - ship.x, other.y - ship.y
    ahead, across = (dx, dy) if home == Border.WEST or home == Border.EAST else (dy, dx)
    out[at] = (ahead if home == Border.WEST or home == Border.NORTH else -ahead) / _FAR_SQUARES
    out[at + 1] = across / _FAR_SQUARES
    out[at + 2] = apart(ship, other) / _FAR_SQUARES
    cover = cover_between(battle, ship.x, ship.y, other.x, other.y)
    out[at + 3] = cover != NO_LINE
    out[at + 4] = clipped(max(cover, 0) / _COVER_SCALE)


@rule
def observe_roles(member: Member, out: MutableSequence[float], at: int) -> None:
    """A column for each role, from `at`."""
    for role in indices_in(member.roles):
        out[at + role] = 1.0


@rule
def observe_state(battle: State, ship: Ship, menu: Menu, layout: Layout, out: MutableSequence[float]) -> None:
    """The battle, the deciding member's roles, own ship, its crew, its allies, then the enemies, into zeroed `out`."""
    start = _observe_battle(battle, ship, menu, layout, out)
    if menu.member != NONE:
        observe_roles(ship.crew[menu.member], out, start)
    start += layout.roles
    at = _observe_ship(battle, ship, layout, out, start)
    width = _BEARING_WIDTH + at - start
    for index in range(ship.crew_count):
        member, column = ship.crew[index], at + index * _MEMBER_WIDTH
        out[column] = member.hp / member.max_hp
        out[column + 1] = member.has_action
        out[column + 2] = member.has_reaction
        out[column + 3] = menu.member == index
    allies_at = hooks.observe_crew(battle, ship, layout.crew, out, at + layout.crew * _MEMBER_WIDTH)
    enemies_at = allies_at + width * (layout.ships - 1)
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if index == ship.index:
            continue
        if other.side == ship.side:
            at, allies_at = allies_at, allies_at + width
        else:
            at, enemies_at = enemies_at, enemies_at + width
        if other.status == Status.ACTIVE:
            _observe_bearing(battle, ship, other, out, at)
            _observe_ship(battle, other, layout, out, at + _BEARING_WIDTH)
