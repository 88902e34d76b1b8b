"""The playbook interpreter: the first line whose verb is on the menu and whose conditions hold gives the order."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

import numpy as np

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, Code, bits
from vehenv.engine.compiler import rule
from vehenv.engine.deciding.menus import (
    ASKED_STANCES,
    fill_menu,
    find_seat_from,
    list_further_verbs,
    list_verb,
    offer_asked,
    unlist_verb,
)
from vehenv.engine.deciding.networks import Network
from vehenv.engine.dice import derive, fraction, pick, whim
from vehenv.engine.facts import MAX_ORDER_FACTS, Detail, FactSheet, describe
from vehenv.engine.offers import MAX_VERBS, MENU_ROWS, Menu
from vehenv.engine.orders import has_role
from vehenv.engine.primitives import scratch_maker
from vehenv.engine.prompts import decider
from vehenv.engine.records import Float32, Int8, Int16, Int32, Int64, Record
from vehenv.engine.sets import EMPTY, has, indices_in, only, without
from vehenv.engine.situation import any_situation_fact
from vehenv.engine.state import SHIP_TAGS, Ability, Order, Ship, State
from vehenv.engine.vocabulary import Verb

LINES_A_WORD: Final = 60
MAX_LINES: Final = 2 * LINES_A_WORD
WORDS: Final = 5
MAX_CHAINED_LINES: Final = WORDS * LINES_A_WORD
"""Of a playbook, those that it hands over to with `then`, and their stock lines for stories."""
MAX_CONDITIONS: Final = 8
ANY_VERB: Final = MAX_VERBS
"""A line's verb that stands for a uniform pick from the whole menu."""
SITUATION: Final = MAX_ORDER_FACTS
"""Lines number the situation's facts from here, after the order's."""
_ALWAYS_POSSIBLE: Final = bits(Verb.PASS, Verb.WAIT, ANY_VERB)
_ROW_DRAW: Final = 128  # the key, under a line's own, that picks the row for `ANY_VERB`


class Comparison(Code):
    """As bits: which of less, equal and greater satisfy a condition."""

    LESS = 1
    EQUAL = 2
    AT_MOST = 3
    GREATER = 4
    UNEQUAL = 5
    AT_LEAST = 6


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
    role: Int8
    source: Int8
    to: Int8
    hardpoint: Int8
    range: Int8
    for_stories: bool  # it is passed over in a battle that has none
    number: Int16  # keys its `odds`
    detail: Detail
    early: Int8
    condition_count: Int8
    rank_by: Int16
    rank_sign: Int8
    weapon_tag: Int32
    ability_tag: Int32
    own_tag: Int32
    target_tag: Int32
    odds: Float32
    conditions: Annotated[Sequence[Condition], MAX_CONDITIONS]


class Book(Record):
    line_count: Int16
    then: Int16  # the controller that decides where no line fits, or `NONE`
    then_sees_all: bool  # it is shown whole menus
    network: Network  # if that controller is `NETWORK`
    story_lines: Annotated[MutableSequence[Int64], WORDS]
    lines_with: Annotated[MutableSequence[Int64], WORDS * (ANY_VERB + 1)]  # sets of lines: by word, then by verb
    lines: Annotated[Sequence[Line], MAX_CHAINED_LINES]


class _Sheets(Record):
    rows: Annotated[Sequence[FactSheet], 2 * MENU_ROWS]  # a menu, and one of its `playbook_verbs`


_new_sheets = scratch_maker(_Sheets)


@rule
def _has_tag(ship: Ship, tag: int) -> bool:
    for index in range(SHIP_TAGS):
        if ship.tags[index] == tag:
            return True
    return False


@rule
def _read(battle: State, ship: Ship, menu: Menu, sheet: FactSheet, fact: int) -> float:
    """A fact, rounded as a line's numbers are, so that `own_hp <= 0.1` holds at exactly a tenth."""
    if fact < SITUATION:
        return sheet.facts[fact]
    return np.float32(any_situation_fact(battle, ship, menu, fact - SITUATION))  # type: ignore[return-value]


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
def _differs(limit: int, value: int) -> bool:
    return limit != NONE and value != limit


@rule
def _is_named(ability: Ability, line: Line) -> bool:
    return line.ability_tag == ability.tags[0] or line.ability_tag == ability.tags[1]


@rule
def _abilities_named(ship: Ship, line: Line) -> int:
    named = EMPTY
    for index in range(ship.ability_count if not line.own_tag or _has_tag(ship, line.own_tag) else 0):
        named |= only(index) if _is_named(ship.abilities[index], line) else EMPTY
    return named


@rule
def _within_limits(battle: State, ship: Ship, line: Line, order: Order, spoken_for: int) -> bool:
    """A `use` line that names no ability passes over those that earlier lines have `spoken_for`."""
    if _differs(line.stance, order.stance) or _differs(line.mode, order.mode) or _differs(line.role, order.role):
        return False
    if _differs(line.source, order.source) or _differs(line.to, order.to):
        return False
    if line.crew != NONE and not has_role(ship.crew[order.crew], line.crew):
        return False
    if line.target_tag and (order.ship == NONE or not _has_tag(battle.ships[order.ship], line.target_tag)):
        return False
    if line.verb == Verb.USE:
        ability = ship.abilities[order.ability]
        is_meant = _is_named(ability, line) if line.ability_tag else not has(spoken_for, order.ability)
        return is_meant and (line.by == NONE or has_role(ship.crew[order.by], line.by))
    if line.weapon_tag or line.hardpoint != NONE:
        return hooks.fits_equipment(battle, ship, order, line.weapon_tag, line.hardpoint)
    return True


@rule
def _best_row(battle: State, ship: Ship, menu: Menu, sheets: _Sheets, line: Line, spoken_for: int) -> int:
    """The row that a line picks among those with its verb, or `NONE`."""
    unseen, is_asked = menu.count, line.stance != NONE and has(ASKED_STANCES, line.stance)
    if is_asked:
        offer_asked(battle, ship, menu, line.stance, line.range)
        first, end = unseen, menu.count
    else:
        list_verb(battle, ship, menu, line.verb)
        first, end = menu.starts[line.verb], menu.ends[line.verb]
    for index in range(unseen, menu.count):
        sheets.rows[index].detail = Detail.NOTHING
    idles = line.verb == Verb.PASS or line.verb == Verb.MOVE  # the first row is `pass`, or `move hold`
    is_only_row = not idles and end == first + 1 and line.verb != Verb.ESCAPE
    best, highest = NONE, 0.0
    for place in range(first - 1 if idles else first, end):
        index = place if place >= first else 0
        order, sheet = menu.rows[index], sheets.rows[index]
        if not _within_limits(battle, ship, line, order, spoken_for):
            continue
        if is_only_row and line.early == line.condition_count:
            return index  # there is nothing to rank or to test
        if sheet.detail < line.detail:
            describe(battle, ship, menu, order, sheet.facts, sheet.detail, line.detail)
            sheet.detail = line.detail
        if _all_hold(battle, ship, menu, sheet, line, line.early, line.condition_count):
            if line.rank_by == NONE:
                return index
            value = sheet.facts[line.rank_by] * line.rank_sign
            if best == NONE or value > highest:
                best, highest = index, value
    if best == NONE and is_asked:
        menu.count = unseen
    return best


@rule
def _applies(battle: State, ship: Ship, menu: Menu, sheet: FactSheet, line: Line) -> bool:
    """All that a line asks which does not depend on the order."""
    is_for_another = line.by != NONE and (menu.member == NONE or not has_role(ship.crew[menu.member], line.by))
    if is_for_another and line.verb != Verb.USE:  # whose rows each have their own member
        return False
    if line.own_tag and not _has_tag(ship, line.own_tag):
        return False
    if line.odds < 1 and fraction(derive(whim(battle), line.number)) >= line.odds:
        return False
    return _all_hold(battle, ship, menu, sheet, line, 0, line.early)


@rule
def _chosen_row(battle: State, ship: Ship, menu: Menu, book: Book) -> int:
    """The row of an open menu that the first line to fit picks, or `NONE`."""
    sheets, is_plain, spoken_for = _new_sheets(), not (battle.has_story or battle.has_powers), EMPTY
    verbs = menu.playbook_verbs | (menu.verbs | _ALWAYS_POSSIBLE if menu.has_choice else EMPTY)
    verbs |= only(ANY_VERB) if has(verbs, Verb.USE) else EMPTY
    for index in range(menu.count):
        sheets.rows[index].detail = Detail.NOTHING
    for word in range((book.line_count + LINES_A_WORD - 1) // LINES_A_WORD):
        lines = EMPTY
        for verb in indices_in(verbs):
            lines |= book.lines_with[word * (ANY_VERB + 1) + verb]
        for place in indices_in(without(lines, book.story_lines[word]) if is_plain else lines):
            line = book.lines[word * LINES_A_WORD + place]
            if line.ability_tag:
                spoken_for |= _abilities_named(ship, line)
            if not _applies(battle, ship, menu, sheets.rows[0], line):
                continue
            if line.verb == ANY_VERB:
                fill_menu(battle, menu)
                if has(verbs, Verb.USE):
                    list_verb(battle, ship, menu, Verb.USE)
                return pick(derive(derive(whim(battle), line.number), _ROW_DRAW), menu.count)
            row = _best_row(battle, ship, menu, sheets, line, spoken_for)
            if row != NONE:
                return row
            if has(menu.playbook_verbs, line.verb):
                unlist_verb(menu, line.verb)
    return NONE


@rule
def consult(battle: State, menu: Menu, book: Book) -> int:
    """The row of the playbook's next order. Where no line fits it does nothing, or with a `then` gives `NONE`."""
    first = battle.seat
    while find_seat_from(battle, menu, first, True):
        row = _chosen_row(battle, decider(battle), menu, book)
        if row != NONE or menu.has_choice or (book.then_sees_all and list_further_verbs(battle, menu)):
            return max(row, 0) if book.then == NONE else row
        first = menu.seat + 1
    return 0
