"""The menu's record, and how rows are put on it."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.records import Float32, Int8, Int16, Int64, Record
from vehenv.engine.state import Order
from vehenv.engine.survey import Spots, Survey, Threats

MENU_ROWS: Final = 32
WHOLE_MENU_ROWS: Final = 48
"""With the verbs and stances that the v0 envs lack."""
MAX_CANDIDATES: Final = 2048
MAX_VERBS: Final = 62


class Menu(Record):
    """One seat's orders, listed verb by verb as they are asked for, and the working space for finding them."""

    seat: Int8  # `NONE` for a reaction, or when only `end_turn` is left
    duty: Int8
    member: Int8
    planning: bool  # list all that might be legal when the seat comes up later this turn, and merge nothing
    has_choice: bool  # if not, only one of `playbook_verbs` keeps the seat from being passed over
    count: Int16
    verbs: Int64  # the set of those that the seat might use, apart from `pass` and `wait`
    playbook_verbs: Int64  # further ones, whose rows are there only while a playbook's line reads them
    listed: Int64  # those whose rows are on the menu, from `starts` up to `ends`
    starts: Annotated[MutableSequence[Int16], MAX_VERBS]
    ends: Annotated[MutableSequence[Int16], MAX_VERBS]
    threats: Threats
    spots: Spots
    survey: Survey
    rows: Annotated[Sequence[Order], MAX_CANDIDATES]
    priority: Annotated[MutableSequence[Float32], MAX_CANDIDATES]


new_menu = scratch_maker(Menu)


@rule
def reset_order(order: Order, verb: int, by: int, seat: int) -> None:
    order.ship = order.weapon = order.hardpoint = order.ability = order.crew = order.mode = NONE
    order.role = order.source = order.to = order.count = NONE
    order.stance = order.dir = order.range = order.x = order.y = NONE
    order.verb, order.by, order.seat = verb, by, seat


@rule
def offer(menu: Menu, verb: int, priority: float = 0.0) -> Order:
    """Add a row, for the caller to give its parameters."""
    assert menu.count < MAX_CANDIDATES
    order = menu.rows[menu.count]
    menu.priority[menu.count] = priority
    menu.count += 1
    reset_order(order, verb, menu.member, menu.seat)
    return order


@rule
def keep_best(menu: Menu, first: int, quota: int) -> None:
    """Cut the rows from `first` on to the `quota` of highest priority. Of equals, the earlier stays."""
    if menu.planning or menu.count - first <= quota:
        return
    for place in range(first, first + quota):
        best = place
        for index in range(place + 1, menu.count):
            if menu.priority[index] > menu.priority[best]:
                best = index
        overwrite(menu.rows[menu.count], menu.rows[best])
        for index in range(best, place, -1):
            overwrite(menu.rows[index], menu.rows[index - 1])
            menu.priority[index] = menu.priority[index - 1]
        overwrite(menu.rows[place], menu.rows[menu.count])
    menu.count = first + quota
