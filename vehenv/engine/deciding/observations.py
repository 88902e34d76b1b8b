"""The v0 envs' observations, from the deciding ship's point of view, and the parts that v1 shares with them."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import for_each, rule
from vehenv.engine.compiling.vectors import copy_scaled
from vehenv.engine.deciding import columns
from vehenv.engine.deciding.columns import LIMIT, Bearing, MemberColumn, ShipColumn, WeaponColumn
from vehenv.engine.deciding.layout import MAX_SITUATION_FACTS, Layout, MenuColumns
from vehenv.engine.estimates import known_runner
from vehenv.engine.facts import Detail, describe, new_fact_sheet
from vehenv.engine.map.grid import NO_LINE, apart, border_distance, cover_between
from vehenv.engine.map.movement import movement_left
from vehenv.engine.offers import Menu
from vehenv.engine.prompts import top_prompt
from vehenv.engine.sets import has, indices_in
from vehenv.engine.situation import rounds_left, situation
from vehenv.engine.state import Border, Member, Order, Ship, Stance, State, Status, Weapon, Winner

Floats = MutableSequence[float]

_STANCES: Final = sum(stance.in_v0 for stance in Stance)
_PER_ROUND: Final = 1 / columns.ROUNDS


@rule
def clipped(value: float) -> float:
    value = LIMIT if value > LIMIT else value  # quicker than min, which must look for NaN
    return -LIMIT if value < -LIMIT else value


@rule
def _observe_fact(battle: State, ship: Ship, menu: Menu, shown: MenuColumns, out: Floats, fact: int) -> None:
    column = shown.situation_columns[fact]
    if column != NONE:
        out[column] = clipped(situation(battle, ship, menu, fact) * shown.situation_factors[fact])


_observe_facts = for_each(range(MAX_SITUATION_FACTS), _observe_fact)


@rule
def observe_situation(battle: State, ship: Ship, menu: Menu, shown: MenuColumns, out: Floats) -> None:
    """Its facts, at the start of `out`."""
    _observe_facts(battle, ship, menu, shown, out)


@rule
def observe_order(
    battle: State, ship: Ship, menu: Menu, order: Order, shown: MenuColumns, out: Floats, at: int
) -> None:
    """Its facts."""
    facts = new_fact_sheet().facts
    describe(battle, ship, menu, order, facts, Detail.NOTHING, shown.detail)
    for index in range(shown.run_count):
        run = shown.runs[index]
        copy_scaled(out, at, facts, shown.order_factors, run.first, run.count, LIMIT)
        at += run.count


ROW_COLUMNS: Final = ("verb", "variant")
"""Ahead of a v0 row's facts, each 1 more than an index and 0 for none: the verb, and the stance or else the mode."""
ROW_WIDTH: Final = len(ROW_COLUMNS)


@rule
def observe_menu(battle: State, ship: Ship, menu: Menu, shown: MenuColumns, out: Floats) -> None:
    """The situation's facts, then each row's. Rows past the menu's end are left as they are."""
    observe_situation(battle, ship, menu, shown, out)
    at = shown.situation_facts
    for row in range(menu.count if shown.order_facts else 0):
        order = menu.rows[row]
        stance = Stance.ESCAPE if order.stance == Stance.REACH else order.stance  # no other `move` has that stance
        out[at] = shown.verb_numbers[order.verb]
        out[at + 1] = stance + 1 if order.mode == NONE else _STANCES + order.mode + 1
        observe_order(battle, ship, menu, order, shown, out, at + ROW_WIDTH)
        at += ROW_WIDTH + shown.order_facts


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
def _observe_battle(battle: State, ship: Ship, menu: Menu, layout: Layout, out: Floats) -> int:
    own, enemy = battle.fleets[ship.side], battle.fleets[1 - ship.side]
    if menu.duty != NONE:
        out[menu.duty] = 1.0
    at = layout.duties
    out[at] = menu.seat != NONE and battle.seats[menu.seat].waited
    out[at + 1] = clipped(battle.round_number * _PER_ROUND)
    out[at + 2] = clipped(rounds_left(battle) * _PER_ROUND)
    out[at + 3] = battle.winner != Winner.UNDECIDED
    out[at + 4] = clipped(movement_left(ship) / columns.NEAR_SQUARES)
    out[at + 5] = border_distance(battle, own.home, ship.x, ship.y) / columns.MAP_SQUARES
    out[at + 6] = own.runner != NONE
    out[at + 7] = own.survive_rounds > 0
    out[at + 8] = known_runner(battle, enemy) != NONE
    out[at + 9] = enemy.survive_rounds > 0
    return at + _BATTLE_WIDTH


_SHIP_WIDTH: Final = sum(column.in_v0 for column in ShipColumn)
_MEMBER_WIDTH: Final = sum(column.in_v0 for column in MemberColumn)
BEARING_WIDTH: Final = len(Bearing)


@rule
def observe_ship(battle: State, ship: Ship, out: Floats, at: int) -> None:
    """The columns that v0 has."""
    out[at + ShipColumn.ACTIVE] = ship.status == Status.ACTIVE
    out[at + ShipColumn.HP] = ship.hp / ship.max_hp
    out[at + ShipColumn.HP_LEFT] = clipped(ship.hp / columns.HULL)
    out[at + ShipColumn.AC] = clipped(ship.ac / columns.AC)
    out[at + ShipColumn.SPEED] = clipped(ship.speed / columns.NEAR_SQUARES)
    out[at + ShipColumn.RANGE] = clipped(ship.close_range / columns.NEAR_SQUARES)
    out[at + ShipColumn.FIREPOWER] = clipped(float(ship.firepower) / columns.FIREPOWER)
    out[at + ShipColumn.IS_RUNNER] = has(battle.fleets[ship.side].runners, ship)
    out[at + ShipColumn.IS_PROMPTED] = battle.prompt_count > 0 and top_prompt(battle).target == ship.index


@rule
def observe_member(member: Member, menu: Menu, out: Floats, at: int) -> None:
    """The columns that v0 has."""
    out[at + MemberColumn.HP] = member.hp / member.max_hp
    out[at + MemberColumn.HAS_ACTION] = member.has_action
    out[at + MemberColumn.HAS_REACTION] = member.has_reaction
    out[at + MemberColumn.IS_DECIDING] = menu.member == member.index


@rule
def offset_of(battle: State, ship: Ship, x: int, y: int) -> tuple[int, int]:
    """Squares from the ship to (x, y): ahead, which is away from its home edge, and across, which is south or east."""
    home = battle.fleets[ship.side].home
    dx, dy = x - ship.x, y - ship.y
    ahead, across = (dx, dy) if home == Border.WEST or home == Border.EAST else (dy, dx)
    return ahead if home == Border.WEST or home == Border.NORTH else -ahead, across


@rule
def observe_bearing(battle: State, ship: Ship, other: Ship, out: Floats, at: int) -> None:
    ahead, across = offset_of(battle, ship, other.x, other.y)
    cover = cover_between(battle, ship.x, ship.y, other.x, other.y)
    out[at + Bearing.AHEAD] = ahead / columns.FAR_SQUARES
    out[at + Bearing.ACROSS] = across / columns.FAR_SQUARES
    out[at + Bearing.DISTANCE] = apart(ship, other) / columns.FAR_SQUARES
    out[at + Bearing.IN_SIGHT] = cover != NO_LINE
    out[at + Bearing.COVER] = clipped(max(cover, 0) / columns.COVER)


@rule
def observe_weapon(weapon: Weapon, out: Floats, at: int) -> None:
    """For a ruleset's `observe_hardpoint`."""
    out[at + WeaponColumn.IS_WEAPON] = 1.0
    out[at + WeaponColumn.TO_HIT] = clipped(weapon.to_hit / columns.BONUS)
    out[at + WeaponColumn.NORMAL_RANGE] = clipped(weapon.range.normal / columns.NEAR_SQUARES)
    out[at + WeaponColumn.LONG_RANGE] = clipped(weapon.range.long / columns.NEAR_SQUARES)
    out[at + WeaponColumn.PIERCING] = clipped(weapon.piercing / columns.DAMAGE)
    out[at + WeaponColumn.IS_LIMITED] = weapon.supply.limited
    out[at + WeaponColumn.SHOTS_LEFT] = clipped(weapon.supply.left / columns.FEW)
    out[at + WeaponColumn.IS_RECHARGING] = weapon.supply.drained


@rule
def observe_roles(member: Member, out: Floats, at: int) -> None:
    """A column for each role, from `at`."""
    for role in indices_in(member.roles):
        out[at + role] = 1.0


@rule
def observe_state(battle: State, ship: Ship, menu: Menu, layout: Layout, out: Floats) -> None:
    """The battle, the deciding member's roles, own ship, its crew, its allies, then the enemies, into zeroed `out`."""
    start = _observe_battle(battle, ship, menu, layout, out)
    if menu.member != NONE:
        observe_roles(ship.crew[menu.member], out, start)
    start += layout.roles
    observe_ship(battle, ship, out, start)
    at = hooks.observe_ship(battle, ship, layout.hardpoints, out, start + _SHIP_WIDTH)
    width = BEARING_WIDTH + at - start
    for index in range(ship.crew_count):
        observe_member(ship.crew[index], menu, out, at + index * _MEMBER_WIDTH)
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
            observe_bearing(battle, ship, other, out, at)
            observe_ship(battle, other, out, at + BEARING_WIDTH)
            hooks.observe_ship(battle, other, layout.hardpoints, out, at + BEARING_WIDTH + _SHIP_WIDTH)
