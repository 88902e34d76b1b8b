"""Events and the tape of typed-in dice. Both live outside the battle's record, and training attaches neither."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Final

from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.primitives import address_reader, can_journal
from vehenv.engine.records import Int8, Int16, Int32, Record
from vehenv.engine.state import State
from vehenv.engine.vocabulary import Event

# The longest orders make whole crews save, on every ship of an area or in every hazard of a move.
MAX_ENTRIES: Final = 32_768
MAX_TAPE: Final = 1024


class Edge(Code):
    """COM-06. Edges from several causes are joined with `|`, and both together cancel."""

    NEITHER = 0
    ADVANTAGE = 1
    DISADVANTAGE = 2
    BOTH = 3


class Result(Code):
    FAILURE = 0
    SUCCESS = 1
    MISS = 2
    HIT = 3
    CRITICAL = 4


class TapeFault(Code):
    SOUND = 0
    RAN_OUT = 1
    IMPOSSIBLE = 2


class Entry(Record):
    """One event. A roll also fills in its dice; `amount` is then the kept d20 or the sum."""

    event: Int8
    ship: Int8
    member: Int8
    hardpoint: Int8
    label: Int8
    edge: Edge
    count: Int16
    sides: Int16
    multiplier: Int16
    amount: Int32
    detail: Int32  # HP left, the other d20, a result, or a square


class TypedRoll(Record):
    """A roll from the table: its total, or with `faces` above 0 a summary of the faces that were listed."""

    by_engine: bool  # it is left to the engine after all
    bonus: Int16  # the GM's favours, which count whoever rolls
    edge: Edge
    total: Int32
    faces: Int32
    highest: Int32
    lowest: Int32


class Journal(Record):
    length: Int32
    typed: bool
    tape_length: Int16
    tape_used: Int16
    rolls: Int32
    fault: TapeFault
    faulty_entry: Int32  # the roll that the tape could not supply
    tape: Annotated[Sequence[TypedRoll], MAX_TAPE]
    entries: Annotated[Sequence[Entry], MAX_ENTRIES]


journal_at = address_reader(Journal)


@rule
def is_recording(battle: State) -> bool:
    return can_journal() and battle.journal != 0


@rule
def hush(battle: State) -> int:
    """Stop recording, to work out a roll's modifiers without making it. Put the result back in `battle.journal`."""
    address = battle.journal
    battle.journal = 0
    return address


@rule
def new_entry(journal: Journal, event: int, ship: int, member: int, amount: int, detail: int) -> Entry:
    assert journal.length < MAX_ENTRIES
    entry = journal.entries[journal.length]
    journal.length += 1
    entry.event, entry.ship, entry.member, entry.amount, entry.detail = event, ship, member, amount, detail
    entry.hardpoint = entry.label = NONE
    return entry


@rule
def note(
    battle: State, event: int, ship: int, member: int = NONE, amount: int = 0, detail: int = 0, hardpoint: int = NONE
) -> None:
    """Record an event, if anyone is listening."""
    if is_recording(battle):
        new_entry(journal_at(battle.journal), event, ship, member, amount, detail).hardpoint = hardpoint


@rule
def modifier(battle: State, label: int, amount: int) -> int:
    """Return `amount`, and record it as a modifier of the next roll."""
    if is_recording(battle) and amount:
        new_entry(journal_at(battle.journal), Event.MODIFIER, NONE, NONE, amount, 0).label = label
    return amount


@rule
def edge_if(battle: State, applies: bool, label: int, edge: int) -> int:
    """Return `edge` if it applies, and record it as a reason for the next roll's advantage or disadvantage."""
    if is_recording(battle) and applies:
        new_entry(journal_at(battle.journal), Event.EDGE, NONE, NONE, edge, 0).label = label
    return edge if applies else Edge.NEITHER
