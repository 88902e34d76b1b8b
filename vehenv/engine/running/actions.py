"""Turning a learner's action into an order, or into the plans of a turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.layout import Layout, Mode, plan_seat
from vehenv.engine.primitives import overwrite
from vehenv.engine.prompts import decider
from vehenv.engine.running.episodes import Slot
from vehenv.engine.sets import add, first_of, intersection
from vehenv.engine.state import Order, State


@rule
def _submit_turn(
    battle: State, slot: Slot, layout: Layout, choices: Sequence[int], mask: Sequence[int], tally: Any
) -> None:
    battle.planned = True
    for seat in range(min(battle.seat_count, layout.entry_count)):  # a playbook in front of it may have waited
        if not mask[layout.entries[seat].mask_offset + choices[seat]]:
            slot.illegal = True
            slot.skipped = add(slot.skipped, seat)
        elif choices[seat] > 0:
            plan_seat(battle, layout, seat, choices[seat])
            slot.skipped = add(slot.skipped, seat)  # until it is carried out
            _count_use(battle, battle.seats[seat].plan, layout, tally)


@rule
def _count_use(battle: State, order: Order, layout: Layout, tally: Any) -> None:
    """Count an order under the role that allows it, or else its member's first. An empty tally counts nothing."""
    if order.by != NONE and len(tally):
        roles = decider(battle).crew[order.by].roles
        tally[first_of(intersection(roles, layout.verbs[order.verb].roles) or roles), order.verb] += 1


@rule
def take_action(
    battle: State, slot: Slot, layout: Layout, action: Sequence[int], mask: Sequence[int], tally: Any
) -> None:
    """`action` must be within the action space. One that `mask` forbids counts as the menu's first row."""
    if layout.mode == Mode.JOINT:
        _submit_turn(battle, slot, layout, action, mask, tally)
        return
    row = 0
    while row < slot.row_count and slot.ids[row] != action[0]:
        row += 1
    slot.illegal = row == slot.row_count
    overwrite(slot.order, slot.rows[0 if slot.illegal else row])
    _count_use(battle, slot.order, layout, tally)
