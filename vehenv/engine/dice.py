"""COM-09: keyed dice. A roll is a hash of (seed, round, ship, member, that member's rolls so far this round).

Two lines of play from one seed therefore meet the same luck. With a tape attached, typed rolls replace the hash.
"""

from __future__ import annotations

from typing import Final

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import (
    MAX_TAPE,
    Edge,
    Entry,
    Journal,
    TapeFault,
    edge_if,
    is_recording,
    journal_at,
    modifier,
    new_entry,
)
from vehenv.engine.primitives import wrapped_product
from vehenv.engine.state import Ship, State
from vehenv.engine.vocabulary import Event, Label

D20: Final = 20
_WHIMS: Final = 1 << 60  # keeps agents' random choices apart from the dice
# SplitMix64's multipliers and step, cut to 63 bits.
_FIRST_MIXER: Final = 0x3F58476D1CE4E5B9
_SECOND_MIXER: Final = 0x14D049BB133111EB
_KEY_STEP: Final = 0x1E3779B97F4A7C15
# A draw is the top bits of a key.
_DRAW_BITS: Final = 32
_SPARE_BITS: Final = 63 - _DRAW_BITS


@rule
def scramble(value: int) -> int:
    """A bijection of 63-bit numbers, in which every input bit affects every output bit."""
    value = wrapped_product(value ^ (value >> 30), _FIRST_MIXER)
    value = wrapped_product(value ^ (value >> 27), _SECOND_MIXER)
    return value ^ (value >> 31)


@rule
def derive(key: int, index: int) -> int:
    """The `index`-th key under `key`."""
    return scramble(int(key) ^ wrapped_product(index + 1, _KEY_STEP))


@rule
def pick(key: int, count: int) -> int:
    """A uniform number from 0 to `count` - 1."""
    return ((key >> _SPARE_BITS) * int(count)) >> _DRAW_BITS


@rule
def fraction(key: int) -> float:
    """A uniform number from 0 to just under 1."""
    return (key >> _SPARE_BITS) / (1 << _DRAW_BITS)


@rule
def whim(battle: State) -> int:
    """A key for an agent's random choice, which differs for every decision and says nothing about any die."""
    moment = (battle.round_number << 24) | (battle.turn << 16) | battle.orders_this_turn
    return derive(scramble(battle.seed), _WHIMS | moment)


@rule
def _next_key(battle: State, ship: Ship, member: int) -> int:
    if member == NONE:
        count = ship.rolls
        ship.rolls += 1
    else:
        count = ship.crew[member].rolls
        ship.crew[member].rolls += 1
    roller = (battle.round_number << 32) | (ship.index << 24) | (int(member + 1) << 16)
    return derive(scramble(battle.seed), roller | count)


@rule
def _read_tape(journal: Journal, entry: Entry) -> None:
    """Replace the entry's roll with the next typed one. After a fault, play goes on and Python drops the copy."""
    if journal.fault != TapeFault.SOUND:
        return
    if journal.tape_used == journal.tape_length:
        journal.fault, journal.faulty_entry = TapeFault.RAN_OUT, journal.length - 1
        return
    typed = journal.tape[journal.tape_used]
    journal.tape_used += 1
    if typed.by_engine:
        return
    keeps_one = entry.edge != Edge.NEITHER
    total, other = typed.total, 0
    if typed.faces and keeps_one:
        total = typed.highest if entry.edge == Edge.ADVANTAGE else typed.lowest
        other = typed.total - total
    faces_fit = typed.faces == (2 if keeps_one else entry.count) and typed.lowest >= 1 and typed.highest <= entry.sides
    if (faces_fit or not typed.faces) and entry.count <= total <= entry.count * entry.sides:
        entry.amount, entry.detail = total, other
    else:
        journal.fault, journal.faulty_entry = TapeFault.IMPOSSIBLE, journal.length - 1


@rule
def _has_favours(battle: State) -> bool:
    return is_recording(battle) and journal_at(battle.journal).rolls < MAX_TAPE


@rule
def favour(battle: State) -> int:
    """The bonus that the GM has given the next roll."""
    if not _has_favours(battle):
        return 0
    journal = journal_at(battle.journal)
    return modifier(battle, Label.FAVOUR, journal.tape[journal.rolls].bonus)


@rule
def throw(
    battle: State, ship: Ship, member: int, label: int, count: int, sides: int, edge: int = 0, multiplier: int = 1
) -> int:
    """COM-01, COM-06: the sum of the dice times `multiplier`, or the kept die of a roll with an edge."""
    if count == 0:
        return 0
    if _has_favours(battle) and count == 1 and sides == D20:
        journal = journal_at(battle.journal)
        given = journal.tape[journal.rolls].edge
        edge |= edge_if(battle, given != Edge.NEITHER, Label.FAVOUR, given)
    key = _next_key(battle, ship, member)
    total = int(count)
    for die in range(count):
        total += pick(derive(key, die), sides)
    other = 0
    if edge == Edge.ADVANTAGE or edge == Edge.DISADVANTAGE:
        other = 1 + pick(derive(key, 1), sides)
        if (other > total) == (edge == Edge.ADVANTAGE):
            total, other = other, total
    if is_recording(battle):
        journal = journal_at(battle.journal)
        entry = new_entry(journal, Event.ROLL, ship.index, member, total, other)
        entry.label, entry.count, entry.sides, entry.multiplier = label, count, sides, multiplier
        entry.edge = Edge.NEITHER
        if other:
            entry.edge = Edge.ADVANTAGE if edge == Edge.ADVANTAGE else Edge.DISADVANTAGE
        journal.rolls += 1
        if journal.typed:
            _read_tape(journal, entry)
        total = entry.amount
    return total * int(multiplier)


@rule
def roll(
    battle: State, ship: Ship, member: int, label: int, count: int, sides: int, edge: int = 0, multiplier: int = 1
) -> int:
    """`throw`, with any bonus from the GM."""
    bonus = favour(battle) if count else 0
    return throw(battle, ship, member, label, count, sides, edge, multiplier) + bonus
