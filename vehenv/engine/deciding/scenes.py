"""A whole v1 observation: the situation, the tables, the map round the deciding ship, and a row for each order."""

from __future__ import annotations

from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding import columns
from vehenv.engine.deciding.columns import MAP_RADIUS, MAP_SIDE, OrderColumn, Plane, SceneColumn
from vehenv.engine.deciding.entities import (
    Flags,
    Roster,
    new_roster,
    observe_abilities,
    observe_crew,
    observe_ships,
    open_row,
)
from vehenv.engine.deciding.layout import MenuColumns, Tables
from vehenv.engine.deciding.observations import Floats, clipped, observe_order, observe_situation, offset_of
from vehenv.engine.goals import goal_of
from vehenv.engine.map.grid import DX, DY, border_distance, opposite, terrain_at
from vehenv.engine.offers import Menu
from vehenv.engine.sets import has
from vehenv.engine.state import Border, Objective, Order, Ship, State, Status

_SCENE_WIDTH: Final = len(SceneColumn)
_ORDER_WIDTH: Final = len(OrderColumn)
_PLANE: Final = MAP_SIDE * MAP_SIDE


@rule
def _map_place(battle: State, ship: Ship, x: int, y: int) -> tuple[int, int]:
    """The row and the column of a square, or `NONE` for both if it is out of view."""
    ahead, across = offset_of(battle, ship, x, y)
    return (NONE, NONE) if max(abs(ahead), abs(across)) > MAP_RADIUS else (across + MAP_RADIUS, ahead + MAP_RADIUS)


@rule
def _mark(battle: State, ship: Ship, x: int, y: int, plane: int, tables: Tables, flags: Flags) -> None:
    row, column = _map_place(battle, ship, x, y)
    if row != NONE and tables.map_start != NONE:
        flags[tables.map_start + plane * _PLANE + row * MAP_SIDE + column] = 1


@rule
def _observe_map(battle: State, ship: Ship, tables: Tables, flags: Flags) -> None:
    left, right = max(0, ship.x - MAP_RADIUS), min(battle.width, ship.x + MAP_RADIUS + 1)
    ahead, across = offset_of(battle, ship, ship.x + 1, ship.y)
    eastward = across * MAP_SIDE + ahead
    for y in range(max(0, ship.y - MAP_RADIUS), min(battle.height, ship.y + MAP_RADIUS + 1)):
        row, column = _map_place(battle, ship, left, y)
        first = tables.map_start + row * MAP_SIDE + column
        if battle.open_sky and across == 0:  # a plain fill
            first = min(first, first + (right - left - 1) * eastward)
            for step in range(right - left):
                flags[first + step] = 1
        else:
            for step in range(right - left):
                flags[first + step * eastward + terrain_at(battle, left + step, y) * _PLANE] = 1
    for index in range(battle.ship_count):
        other = battle.ships[index]
        if other.status == Status.ACTIVE:
            plane = Plane.ALLIES if other.side == ship.side else Plane.ENEMIES
            _mark(battle, ship, other.x, other.y, plane, tables, flags)


@rule
def _observe_goals(battle: State, ship: Ship, side: int, tables: Tables, out: Floats, at: int, flags: Flags) -> None:
    """The squares that a side must reach. The first is also described in the three columns from `at`."""
    for number in range(battle.fleets[side].goal_count - 1 if battle.fleets[side].seekers else NONE, NONE, -1):
        goal = goal_of(battle, side, number)
        if goal.objective == Objective.REACH:
            _mark(battle, ship, goal.x, goal.y, Plane.GOAL if side == ship.side else Plane.ENEMY_GOAL, tables, flags)
            ahead, across = offset_of(battle, ship, goal.x, goal.y)
            out[at], out[at + 1] = ahead / columns.FAR_SQUARES, across / columns.FAR_SQUARES
            out[at + 2] = clipped((goal.rounds - goal.streak) / columns.FEW)


@rule
def _observe_surroundings(
    battle: State, ship: Ship, menu: Menu, tables: Tables, out: Floats, at: int, flags: Flags
) -> None:
    """What follows the situation's facts: the `SceneColumn`s, and then one column for each duty."""
    home = battle.fleets[ship.side].home
    across = Border.SOUTH if home == Border.WEST or home == Border.EAST else Border.EAST
    out[at + SceneColumn.EDGE_AHEAD] = border_distance(battle, opposite(home), ship.x, ship.y) / columns.MAP_SQUARES
    out[at + SceneColumn.EDGE_ACROSS] = border_distance(battle, across, ship.x, ship.y) / columns.MAP_SQUARES
    out[at + SceneColumn.EDGE_OPPOSITE] = (
        border_distance(battle, opposite(across), ship.x, ship.y) / columns.MAP_SQUARES
    )
    _observe_goals(battle, ship, ship.side, tables, out, at + SceneColumn.GOAL_AHEAD, flags)
    _observe_goals(battle, ship, 1 - ship.side, tables, out, at + SceneColumn.ENEMY_GOAL_AHEAD, flags)
    if menu.duty != NONE:
        out[at + _SCENE_WIDTH + menu.duty] = 1.0


@rule
def _observe_pointers(
    battle: State, ship: Ship, order: Order, tables: Tables, roster: Roster, out: Floats, at: int
) -> None:
    is_aimed = has(tables.aimed_verbs, order.verb)
    own_part = NONE if is_aimed else order.hardpoint
    out[at + OrderColumn.VERB] = order.verb
    out[at + OrderColumn.STANCE] = order.stance
    out[at + OrderColumn.ACTOR] = order.by
    out[at + OrderColumn.TARGET] = NONE if order.ship == NONE else roster.rows[order.ship]
    out[at + OrderColumn.PART] = own_part if order.weapon == NONE else hooks.hardpoint_of(battle, ship, order.weapon)
    out[at + OrderColumn.TARGET_PART] = order.hardpoint if is_aimed else NONE
    out[at + OrderColumn.CREWMATE] = order.crew
    out[at + OrderColumn.ABILITY] = order.ability
    out[at + OrderColumn.MODE] = order.mode
    out[at + OrderColumn.ROLE] = order.role
    out[at + OrderColumn.SOURCE] = order.source
    out[at + OrderColumn.TO] = order.to
    out[at + OrderColumn.COUNT] = order.count
    out[at + OrderColumn.RANGE] = max(0, order.range) / columns.FAR_SQUARES


@rule
def _observe_destination(battle: State, ship: Ship, order: Order, out: Floats, at: int) -> None:
    """An order with a direction heads for the next square that way."""
    row = column = NONE
    if order.x != NONE or order.dir != NONE:
        x, y = int(order.x), int(order.y)
        if x == NONE:
            x, y = ship.x + DX[order.dir], ship.y + DY[order.dir]
        ahead, across = offset_of(battle, ship, x, y)
        out[at + OrderColumn.AHEAD] = ahead / columns.FAR_SQUARES
        out[at + OrderColumn.ACROSS] = across / columns.FAR_SQUARES
        row, column = _map_place(battle, ship, x, y)
    out[at + OrderColumn.DESTINATION_ROW], out[at + OrderColumn.DESTINATION_COLUMN] = row, column


@rule
def observe_scene(
    battle: State, ship: Ship, menu: Menu, shown: MenuColumns, tables: Tables, out: Floats, flags: Flags
) -> None:
    """Into zeroed `out` and `flags`."""
    roster = new_roster()
    observe_situation(battle, ship, menu, shown, out)
    _observe_surroundings(battle, ship, menu, tables, out, shown.situation_facts, flags)
    observe_ships(battle, ship, tables, roster, out, flags)
    if tables.crew.rows:
        observe_crew(battle, ship, menu, tables.crew, out, flags)
    if tables.abilities.rows:
        observe_abilities(ship, tables.abilities, out, flags)
    if tables.map_start != NONE:
        _observe_map(battle, ship, tables, flags)
    for row in range(menu.count if shown.order_facts else 0):
        order, at = menu.rows[row], open_row(tables.orders, row, flags)
        observe_order(battle, ship, menu, order, shown, out, at + _ORDER_WIDTH)  # which gives a move its square
        _observe_pointers(battle, ship, order, tables, roster, out, at)
        _observe_destination(battle, ship, order, out, at)
