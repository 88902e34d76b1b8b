"""The tables of a v1 observation: ships, and the deciding ship's crew, hardpoints and abilities.

Each function writes into zeroed `out`, and marks the rows that it fills in `flags`.
"""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.attacks import sign_of
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding import columns
from vehenv.engine.deciding.columns import AbilityColumn, MemberColumn, ShipColumn
from vehenv.engine.deciding.layers import clear
from vehenv.engine.deciding.layout import Table, Tables
from vehenv.engine.deciding.observations import (
    BEARING_WIDTH,
    Floats,
    clipped,
    observe_bearing,
    observe_member,
    observe_ship,
)
from vehenv.engine.estimates import crew_health
from vehenv.engine.harm import conscious_crew
from vehenv.engine.map.grid import border_distance, cover_of, terrain_at
from vehenv.engine.offers import Menu
from vehenv.engine.openings import is_surprised
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.records import Float32, Int8, Record
from vehenv.engine.rolls import mean_of
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_SHIPS, Ability, Affects, Aim, Cost, Ship, Skill, State, Status
from vehenv.engine.supplies import RECHARGE_DIE, is_ready

MAX_OWN_COLUMNS: Final = 2048
"""Of those that a ruleset writes in one call: for a ship and its hardpoints, or for a crew."""

Flags = MutableSequence[int]


class Roster(Record):
    rows: Annotated[MutableSequence[Int8], MAX_SHIPS]  # by ship: its row, or `NONE` if the deciding side knows of none


class _OwnColumns(Record):
    values: Annotated[MutableSequence[Float32], MAX_OWN_COLUMNS]


new_roster = scratch_maker(Roster)
_new_own_columns = scratch_maker(_OwnColumns)


@rule
def open_row(table: Table, row: int, flags: Flags) -> int:
    """Mark a row as present, and say where it starts."""
    flags[table.mask + row] = 1
    return table.start + row * table.width


@rule
def _copy_own(table: Table, values: Floats, first: int, out: Floats, at: int) -> None:
    """The ruleset's hooks write in v0's order, so each row takes its columns from there."""
    start, count = at + table.width - table.own, table.own
    for column in range(count):
        out[start + column] = values[first + column]


@rule
def _turns_before(battle: State, ship: Ship) -> int:
    """Only active ships count, so that one which is yet to be seen leaves no gap."""
    turns = 0
    for step in range(battle.ship_count):
        other = battle.ships[battle.turn_order[(battle.turn + step) % battle.ship_count]]
        if other.index == ship.index:
            break
        turns += 1 if other.status == Status.ACTIVE else 0
    return turns


@rule
def _observe_build(battle: State, ship: Ship, out: Floats, at: int) -> None:
    out[at + ShipColumn.IS_CREATURE] = ship.creature
    out[at + ShipColumn.NORMAL_RANGE] = clipped(ship.normal_range / columns.NEAR_SQUARES)
    out[at + ShipColumn.LONG_RANGE] = clipped(ship.long_range / columns.NEAR_SQUARES)
    out[at + ShipColumn.LEAST_RANGE] = clipped(ship.least_range / columns.NEAR_SQUARES)
    out[at + ShipColumn.TO_HIT] = clipped(ship.to_hit / columns.BONUS)
    out[at + ShipColumn.DAMAGE_THRESHOLD] = clipped(ship.least_hit / columns.DAMAGE)
    out[at + ShipColumn.CREW] = crew_health(ship)
    out[at + ShipColumn.CONSCIOUS] = conscious_crew(ship) / columns.BONUS
    out[at + ShipColumn.EQUIPMENT] = hooks.hardpoint_health(battle, ship)
    ready = 0
    for index in range(ship.ability_count):
        ready += 1 if is_ready(ship.abilities[index].supply) and not ship.abilities[index].banned else 0
    out[at + ShipColumn.ABILITIES_READY] = ready / columns.FEW
    attack = damage = 0
    for index in range(ship.effect_count):
        changes = ship.effects[index].changes
        attack, damage = attack + changes.attack, damage + changes.damage
        out[at + ShipColumn.EFFECT_EDGE] += sign_of(changes.edge)
        out[at + ShipColumn.EFFECT_EDGE_AGAINST] += sign_of(changes.edge_against)
    out[at + ShipColumn.EFFECT_ATTACK] = clipped(attack / columns.BONUS)
    out[at + ShipColumn.EFFECT_DAMAGE] = clipped(damage / columns.DAMAGE)


@rule
def _observe_part_in_battle(battle: State, own: Ship, ship: Ship, out: Floats, at: int) -> None:
    fleet, opposed = battle.fleets[ship.side], battle.fleets[1 - ship.side]
    out[at + ShipColumn.IS_OWN] = ship.index == own.index
    out[at + ShipColumn.IS_ENEMY] = ship.side != own.side
    out[at + ShipColumn.HAS_ESCAPED] = ship.status == Status.ESCAPED
    if ship.status == Status.WAITING:
        out[at + ShipColumn.ARRIVES_IN] = clipped(max(1, ship.arrives - battle.round_number) / columns.FEW)
    elif ship.status == Status.ACTIVE:
        out[at + ShipColumn.ACTS_IN] = _turns_before(battle, ship) / columns.BONUS
    out[at + ShipColumn.IS_SURPRISED] = is_surprised(battle, ship)
    out[at + ShipColumn.TERRAIN_COVER] = clipped(cover_of(battle, terrain_at(battle, ship.x, ship.y)) / columns.COVER)
    out[at + ShipColumn.HOME_DISTANCE] = border_distance(battle, fleet.home, ship.x, ship.y) / columns.MAP_SQUARES
    out[at + ShipColumn.IS_FLEEING] = ship.fleeing
    out[at + ShipColumn.IS_SEEKER] = has(fleet.seekers, ship)
    out[at + ShipColumn.IS_WARD] = has(fleet.wards, ship)
    out[at + ShipColumn.IS_MARK] = has(opposed.marks, ship)
    out[at + ShipColumn.IS_PRIZE] = has(opposed.prizes, ship)
    out[at + ShipColumn.IS_HUNTED] = has(own.targets, ship)


@rule
def _observe_ship(battle: State, own: Ship, ship: Ship, tables: Tables, out: Floats, at: int, flags: Flags) -> None:
    """Its row, and if it is the deciding ship its hardpoints' rows too."""
    ships, parts, values = tables.ships, tables.hardpoints, _new_own_columns().values
    if ship.index != own.index:
        observe_bearing(battle, own, ship, out, at)
    observe_ship(battle, ship, out, at + BEARING_WIDTH)
    _observe_build(battle, ship, out, at + BEARING_WIDTH)
    _observe_part_in_battle(battle, own, ship, out, at + BEARING_WIDTH)
    clear(values, 0, ships.own + parts.own * ship.hardpoint_count)
    hooks.observe_ship(battle, ship, ship.hardpoint_count, values, 0)
    _copy_own(ships, values, 0, out, at)
    for index in range(min(ship.hardpoint_count, parts.rows) if ship.index == own.index else 0):
        start = open_row(parts, index, flags)
        hooks.observe_hardpoint(battle, ship, index, out, start)
        _copy_own(parts, values, ships.own + index * parts.own, out, start)


@rule
def observe_ships(battle: State, own: Ship, tables: Tables, roster: Roster, out: Floats, flags: Flags) -> None:
    """The deciding ship, its allies, and then the enemies. One that has never been seen takes up no row."""
    roster.rows[own.index], count = 0, 1
    for is_enemy in range(2):
        side = 1 - own.side if is_enemy else own.side
        for index in range(battle.fleets[side].first, battle.fleets[side].end):
            if index != own.index:
                is_known = not is_enemy or battle.ships[index].status != Status.WAITING
                roster.rows[index] = count if is_known else NONE
                count += 1 if is_known else 0
    for index in range(battle.ship_count):
        if roster.rows[index] != NONE:
            at = open_row(tables.ships, roster.rows[index], flags)
            _observe_ship(battle, own, battle.ships[index], tables, out, at, flags)


@rule
def observe_crew(battle: State, ship: Ship, menu: Menu, table: Table, out: Floats, flags: Flags) -> None:
    values = _new_own_columns().values
    clear(values, 0, table.own * ship.crew_count)
    hooks.observe_crew(battle, ship, ship.crew_count, values, 0)
    for index in range(ship.crew_count):
        member, at = ship.crew[index], open_row(table, index, flags)
        observe_member(member, menu, out, at)
        out[at + MemberColumn.BONUS_ACTION_LEFT] = member.has_bonus_action
        out[at + MemberColumn.HP_LEFT] = clipped(member.hp / columns.DAMAGE)
        out[at + MemberColumn.ATTACK_SKILL] = clipped(member.skills[Skill.ATTACK] / columns.BONUS)
        out[at + MemberColumn.PILOT_SKILL] = clipped(member.skills[Skill.PILOT] / columns.BONUS)
        out[at + MemberColumn.MECHANICS_SKILL] = clipped(member.skills[Skill.MECHANICS] / columns.BONUS)
        out[at + MemberColumn.ATTACKS] = member.attacks / columns.FEW
        out[at + MemberColumn.ATTACKS_LEFT] = member.attacks_left / columns.FEW
        _copy_own(table, values, index * table.own, out, at)


@rule
def _observe_ability(ability: Ability, out: Floats, at: int) -> None:
    supply, changes, mean = ability.supply, ability.changes, clipped(mean_of(ability.dice) / columns.DAMAGE)
    out[at + AbilityColumn.IS_READY] = is_ready(supply) and not ability.banned
    out[at + AbilityColumn.IS_LIMITED] = supply.limited
    out[at + AbilityColumn.USES_LEFT] = clipped(supply.left / columns.FEW)
    out[at + AbilityColumn.RECHARGE] = (RECHARGE_DIE + 1 - supply.recharge) / RECHARGE_DIE if supply.recharge else 0.0
    out[at + AbilityColumn.COSTS_ACTION] = ability.cost == Cost.ACTION
    out[at + AbilityColumn.COSTS_BONUS_ACTION] = ability.cost == Cost.BONUS_ACTION
    out[at + AbilityColumn.COSTS_ATTACK] = ability.cost == Cost.ATTACK
    out[at + AbilityColumn.AT_ENEMY] = ability.aim == Aim.ENEMY
    out[at + AbilityColumn.AT_ALLY] = ability.aim == Aim.ALLY
    out[at + AbilityColumn.AFFECTS_HULL] = ability.affects == Affects.HULL
    out[at + AbilityColumn.NORMAL_RANGE] = clipped(ability.range.normal / columns.NEAR_SQUARES)
    out[at + AbilityColumn.LONG_RANGE] = clipped(ability.range.long / columns.NEAR_SQUARES)
    out[at + AbilityColumn.AREA] = clipped(ability.area / columns.FEW)
    out[at + AbilityColumn.ROLLS_ATTACK] = ability.rolls_attack
    out[at + AbilityColumn.ATTACK] = clipped(ability.attack / columns.BONUS)
    out[at + AbilityColumn.SAVE] = ability.save / columns.AC
    out[at + AbilityColumn.CHECK] = ability.check / columns.AC
    out[at + AbilityColumn.DAMAGE] = mean if ability.harms else 0.0
    out[at + AbilityColumn.HEALING] = mean if ability.heals else 0.0
    out[at + AbilityColumn.GRANTS_ACTION] = ability.grants_action
    out[at + AbilityColumn.ROUNDS] = clipped(ability.rounds / columns.FEW)
    out[at + AbilityColumn.EFFECT_ATTACK] = clipped(changes.attack / columns.BONUS)
    out[at + AbilityColumn.EFFECT_DAMAGE] = clipped(changes.damage / columns.DAMAGE)
    out[at + AbilityColumn.EFFECT_EDGE] = sign_of(changes.edge)
    out[at + AbilityColumn.EFFECT_EDGE_AGAINST] = sign_of(changes.edge_against)
    out[at + AbilityColumn.EFFECT_AC] = clipped(changes.ac / columns.COVER)
    out[at + AbilityColumn.EFFECT_SPEED] = clipped(changes.speed / columns.NEAR_SQUARES)


@rule
def observe_abilities(ship: Ship, table: Table, out: Floats, flags: Flags) -> None:
    for index in range(ship.ability_count):
        _observe_ability(ship.abilities[index], out, open_row(table, index, flags))
