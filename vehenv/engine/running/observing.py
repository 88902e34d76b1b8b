"""The observation and the mask that an agent in Python gets for a decision."""

from __future__ import annotations

from collections.abc import MutableSequence

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.layout import Layout, Mode, id_within_verb
from vehenv.engine.deciding.menus import fill_menu, open_menu
from vehenv.engine.deciding.observations import observe_menu, observe_state
from vehenv.engine.deciding.scenes import observe_scene
from vehenv.engine.deciding.whole_menus import fill_whole_menu
from vehenv.engine.offers import Menu
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import decider
from vehenv.engine.running.episodes import FINISHED, Slot
from vehenv.engine.state import Ship, State, Winner


@rule
def _mask_turn(battle: State, ship: Ship, menu: Menu, layout: Layout, mask: MutableSequence[int]) -> None:
    menu.planning = True
    for seat in range(layout.entry_count):
        entry = layout.entries[seat]
        mask[entry.mask_offset] = 1
        if seat < battle.seat_count and battle.winner == Winner.UNDECIDED:
            open_menu(battle, menu, seat, battle.seats[seat].duty, battle.seats[seat].member)
            fill_menu(battle, menu)
            for row in range(1, menu.count):
                order = menu.rows[row]
                mask[entry.mask_offset + entry.starts[order.verb] + id_within_verb(battle, ship, layout, order)] = 1
    open_menu(battle, menu, NONE, NONE, NONE)


@rule
def _mask_seat(battle: State, ship: Ship, menu: Menu, slot: Slot, layout: Layout, mask: MutableSequence[int]) -> None:
    slot.row_count = menu.count
    for row in range(menu.count):
        order = menu.rows[row]
        overwrite(slot.rows[row], order)
        action = row
        if layout.mode == Mode.SEAT:
            action = layout.verbs[order.verb].first + id_within_verb(battle, ship, layout, order)
        slot.ids[row] = action
        mask[action] = 1


@rule
def viewer(battle: State, slot: Slot) -> Ship:
    """The deciding ship, or at the end of an episode one of the learner's."""
    ship = decider(battle)
    if slot.waiting_for == FINISHED and ship.side != slot.side:
        return battle.ships[battle.fleets[slot.side].first]
    return ship


@rule
def write_observation(
    battle: State, slot: Slot, menu: Menu, layout: Layout, out: MutableSequence[float], mask: MutableSequence[int]
) -> None:
    """Write the observation and mask for an open menu, and keep its rows in the slot. In v1, flags follow the mask."""
    for column in range(len(out)):
        out[column] = 0.0
    for column in range(len(mask)):
        mask[column] = 0
    ship = viewer(battle, slot)
    if layout.mode == Mode.JOINT:
        _mask_turn(battle, ship, menu, layout, mask)
    elif layout.mode == Mode.ENTITY and layout.columns.order_facts:
        fill_whole_menu(battle, menu)
    else:
        fill_menu(battle, menu)
    if layout.mode == Mode.MENU:
        observe_menu(battle, ship, menu, layout.columns, out)
    elif layout.mode == Mode.ENTITY:
        observe_scene(battle, ship, menu, layout.columns, layout.tables, out, mask)
    else:
        observe_state(battle, ship, menu, layout, out)
    if layout.mode != Mode.JOINT:
        _mask_seat(battle, ship, menu, slot, layout, mask)
