"""Running the engine with a journal attached, and with typed-in dice if there are any."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from vehenv.encounters.encounter import Encounter
from vehenv.engine.journal import MAX_TAPE, Edge, Entry, Journal, TapeFault
from vehenv.engine.records import Records, as_records, assign, blanks
from vehenv.errors import InputError, Problem, RollNeeded
from vehenv.files.saves import TypedDice
from vehenv.narration import Narrator

Dice = Sequence[int | Sequence[int]]
_LARGEST: Final = 10**6  # above any possible roll, and small enough to sum


def _face(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or abs(int(value)) > _LARGEST:
        raise InputError(Problem("a roll is a whole number, or a list of the faces", key="dice", value=str(value)))
    return int(value)


def checked(dice: Dice | None) -> TypedDice | None:
    """The dice as plain lists of numbers."""
    if dice is None:
        return None
    if not isinstance(dice, list | tuple | np.ndarray) or len(dice) > MAX_TAPE:
        raise InputError(Problem(f"expected a list with one entry for each roll, up to {MAX_TAPE}", key="dice"))
    return [
        list(map(_face, roll)) if isinstance(roll, list | tuple) and 0 < len(roll) <= 2000 else _face(roll)
        for roll in dice
    ]


def _explain(encounter: Encounter, journal: Journal, dice: TypedDice) -> Exception:
    entry = journal.entries[journal.faulty_entry]
    ship, member = Narrator(encounter).who(entry)
    count, sides, purpose = int(entry.count), int(entry.sides), encounter.ruleset.labels[entry.label].text
    needed = RollNeeded(count, sides, purpose, ship or "", member, Edge(entry.edge).id if entry.edge else None)
    if journal.fault == TapeFault.RAN_OUT:
        return needed
    faces = 2 if entry.edge else count
    cause = f"impossible: {needed}, so give {count} to {count * sides}, or a list of {faces} faces from 1 to {sides}"
    return InputError(Problem(cause, key=f"dice[{journal.tape_used - 1}]", value=str(dice[journal.tape_used - 1])))


def record_entries(
    encounter: Encounter, battles: Records, kernel: Callable[[Records], object], dice: TypedDice | None
) -> Sequence[Entry]:
    """Run a kernel on one battle and return its events. If the dice do not fit, it raises, and the battle is spoilt."""
    journals = blanks(Journal, 1)
    (journal,) = as_records(journals, Journal)
    if dice is not None:
        assign(journal, typed=True, tape_length=len(dice))
        for typed, roll in zip(journal.tape, dice, strict=False):
            if isinstance(roll, list):
                assign(typed, total=sum(roll), faces=len(roll), highest=max(roll), lowest=min(roll))
            else:
                assign(typed, total=roll)
    battles["journal"] = journals.ctypes.data
    try:
        kernel(battles)
    finally:
        battles["journal"] = 0
    if dice is not None:
        if journal.fault != TapeFault.SOUND:
            raise _explain(encounter, journal, dice)
        if journal.tape_used < len(dice):
            cause = f"too many rolls: {len(dice)} were given, and {journal.tape_used} needed"
            raise InputError(Problem(cause, key="dice", value=str(dice)))
    return list(journal.entries[: journal.length])
