"""The playbook interpreter: the first line whose verb is on the menu and whose conditions hold gives the order."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.dice import derive, fraction, pick, whim
from vehenv.engine.facts import MAX_ORDER_FACTS, describe, situation
from vehenv.engine.menus import can_wait, fill_menu, has_choice, offer_verb, seat_verbs, set_idle
from vehenv.engine.offers import Menu, reset_order
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.records import Float32, Int8, Int16, Int32, Record
from vehenv.engine.state import SHIP_TAGS, Order, Ship, State
from vehenv.engine.vocabulary import Verb

MAX_LINES: Final = 128
MAX_CONDITIONS: Final = 8
ANY_VERB: Final = 62
"""A line's verb that stands for a uniform pick from the whole menu."""
SITUATION: Final = MAX_ORDER_FACTS
"""Lines number the situation's facts from here, after the order's."""


class Comparison(Code):
    """As bits: which of less, equal and greater satisfy a condition."""

    LESS = 1
    EQUAL = 2
    AT_MOST = 3
    GREATER = 4
    UNEQUAL = 5
    AT_LEAST = 6


class Detail(Code):
    """How much a line needs to know about each order."""

    NOTHING = 0
    TARGET = 1
    EVERYTHING = 2


class Condition(Record):
    fact: Int16
    comparison: Comparison
    other_fact: Int16  # `NONE` to compare with `number`
    number: Float32


class Line(Record):
    """Limits that are not set are `NONE`, or 0 for tags. The first `early` conditions are about the situation alone."""

    verb: Int8
    by: Int8
    crew: Int8
    stance: Int8
    mode: Int8
    hardpoint: Int8
    detail: Detail
    early: Int8
    condition_count: Int8
    rank_by: Int16
    rank_sign: Int8
    weapon_tag: Int32
    own_tag: Int32
    target_tag: Int32
    odds: Float32
    conditions: Annotated[Sequence[Condition], MAX_CONDITIONS]


class Book(Record):
    line_count: Int16
    verbs: Annotated[MutableSequence[Int8], MAX_LINES]  # each line's, packed for skipping quickly
    lines: Annotated[Sequence[Line], MAX_LINES]


class FactSheet(Record):
    facts: Annotated[MutableSequence[Float32], MAX_ORDER_FACTS]


new_fact_sheet = scratch_maker(FactSheet)


@rule
def _has_tag(ship: Ship, tag: int) -> bool:
    for index in range(SHIP_TAGS):
        if ship.tags[index] == tag:
            return True
    return False


@rule
def _read(battle: State, ship: Ship, menu: Menu, sheet: FactSheet, fact: int) -> float:
    """A fact, rounded as a line's numbers are, so that `own_hp <= 0.1` holds at exactly a tenth."""
    if fact >= SITUATION:
        sheet.facts[SITUATION - 1] = situation(battle, ship, menu, fact - SITUATION)
    return sheet.facts[min(fact, SITUATION - 1)]


@rule
def _all_hold(battle: State, ship: Ship, menu: Menu, sheet: FactSheet, line: Line, first: int, end: int) -> bool:
    for index in range(first, end):
        condition = line.conditions[index]
        left, right = _read(battle, ship, menu, sheet, condition.fact), condition.number
        if condition.other_fact != NONE:
            right = _read(battle, ship, menu, sheet, condition.other_fact)
        found = Comparison.LESS if left < right else Comparison.GREATER if left > right else Comparison.EQUAL
        if not condition.comparison & found:
            return False
    return True


@rule
def _within_limits(battle: State, ship: Ship, line: Line, order: Order) -> bool:
    if (line.stance != NONE and order.stance != line.stance) or (line.mode != NONE and order.mode != line.mode):
        return False
    if line.crew != NONE and ship.crew[order.crew].role != line.crew:
        return False
    if line.target_tag and (order.ship == NONE or not _has_tag(battle.ships[order.ship], line.target_tag)):
        return False
    if line.weapon_tag or line.hardpoint != NONE:
        return hooks.fits_equipment(battle, ship, order, line.weapon_tag, line.hardpoint)
    return True


@rule
def _list_rows(battle: State, ship: Ship, menu: Menu, line: Line, key: int) -> None:
    """Make the menu hold just the rows with the line's verb."""
    menu.count = 0
    if line.verb == ANY_VERB:
        fill_menu(battle, menu)
        overwrite(menu.rows[0], menu.rows[pick(derive(key, MAX_LINES), menu.count)])
        menu.count = 1
    elif line.verb == Verb.WAIT:
        waits = can_wait(battle, menu) and has_choice(battle, ship, menu)
        reset_order(menu.rows[0], Verb.WAIT, menu.member, menu.seat)
        menu.count = 1 if waits else 0
    else:
        if line.verb == Verb.PASS or line.verb == Verb.MOVE:
            set_idle(menu.rows[0], menu)
            menu.count = 1
        if line.verb != Verb.PASS:
            offer_verb(battle, ship, menu, line.verb)


@rule
def _best_row(battle: State, ship: Ship, menu: Menu, sheet: FactSheet, line: Line) -> int:
    best, highest = NONE, 0.0
    for index in range(menu.count):
        order = menu.rows[index]
        if not _within_limits(battle, ship, line, order):
            continue
        if line.detail == Detail.NOTHING:
            return index
        describe(battle, ship, menu, order, sheet.facts, line.detail == Detail.EVERYTHING)
        if _all_hold(battle, ship, menu, sheet, line, line.early, line.condition_count):
            if line.rank_by == NONE:
                return index
            value = sheet.facts[line.rank_by] * line.rank_sign
            if best == NONE or value > highest:
                best, highest = index, value
    return best


@rule
def consult(battle: State, ship: Ship, menu: Menu, book: Book, order: Order) -> None:
    """Set `order` to the playbook's choice for the seat that the menu points at."""
    verbs = seat_verbs(battle, ship, menu) | 1 << Verb.PASS | 1 << Verb.WAIT | 1 << ANY_VERB
    sheet = new_fact_sheet()
    for index in range(book.line_count):
        if not (verbs >> int(book.verbs[index])) & 1:
            continue
        line = book.lines[index]
        if line.by != NONE and (menu.member == NONE or ship.crew[menu.member].role != line.by):
            continue
        if line.own_tag and not _has_tag(ship, line.own_tag):
            continue
        key = derive(whim(battle), index) if line.odds < 1 or line.verb == ANY_VERB else 0
        if fraction(key) >= line.odds or not _all_hold(battle, ship, menu, sheet, line, 0, line.early):
            continue
        _list_rows(battle, ship, menu, line, key)
        row = _best_row(battle, ship, menu, sheet, line)
        if row != NONE:
            overwrite(order, menu.rows[row])
            return
    set_idle(order, menu)
