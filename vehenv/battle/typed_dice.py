"""Running the engine with a journal attached, and with typed-in dice if there are any."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, cast

import numpy as np
from pydantic import TypeAdapter, ValidationError

from vehenv.battle.narration import Event, Narrator
from vehenv.encounters.encounter import Encounter
from vehenv.engine.journal import MAX_TAPE, Edge, Entry, Journal, TapeFault
from vehenv.engine.records import Records, as_records, assign, blanks, dtype_of
from vehenv.errors import InputError, Problem, RollNeeded
from vehenv.files.saves import Favour, TypedDice

Dice = Sequence[int | Sequence[int] | None]
Favours = Sequence[Favour | Mapping[str, Any]]
Teller = Callable[[Sequence[Entry]], Iterable[Event]]
_LARGEST: Final = 10**6  # above any possible roll, and small enough to sum


_FAVOURS: Final = TypeAdapter(list[Favour])


_Row = namedtuple("_Row", dtype_of(Entry).names or ())  # type: ignore[misc]


def _entries(journal: Journal, count: int) -> list[Entry]:
    """As tuples, whose fields Python reads many times faster than a record's."""
    return cast(list[Entry], list(map(_Row._make, np.asarray(journal.entries)[:count].tolist())))


def _face(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or abs(int(value)) > _LARGEST:
        raise InputError(Problem("a roll is a whole number, or a list of the faces", key="dice", value=str(value)))
    return int(value)


def _roll(value: object) -> int | list[int] | None:
    if isinstance(value, list | tuple) and 0 < len(value) <= 2000:
        return list(map(_face, value))
    return None if value is None else _face(value)


def checked(dice: Dice | None) -> TypedDice | None:
    """The dice as plain lists of numbers."""
    if dice is None:
        return None
    if not isinstance(dice, list | tuple | np.ndarray) or len(dice) > MAX_TAPE:
        raise InputError(Problem(f"expected a list with one entry for each roll, up to {MAX_TAPE}", key="dice"))
    return [_roll(roll) for roll in dice]


def checked_favours(favours: Favours | None) -> list[Favour] | None:
    try:
        return _FAVOURS.validate_python(favours) if favours else None
    except ValidationError as error:
        raise InputError(Problem(error.errors()[0]["msg"], key="favours", value=str(favours))) from None


def _explain(encounter: Encounter, journal: Journal, dice: TypedDice, tell: Teller) -> Exception:
    entry = journal.entries[journal.faulty_entry]
    ship, member = Narrator(encounter).who(entry)
    count, sides, purpose = int(entry.count), int(entry.sides), encounter.ruleset.labels[entry.label].text
    needed = RollNeeded(count, sides, purpose, ship or "", member, Edge(entry.edge).id if entry.edge else None)
    if journal.fault == TapeFault.RAN_OUT:
        needed.events = list(tell(_entries(journal, journal.faulty_entry)))
        return needed
    faces = 2 if entry.edge else count
    cause = f"impossible: {needed}, so give {count} to {count * sides}, or a list of {faces} faces from 1 to {sides}"
    return InputError(Problem(cause, key=f"dice[{journal.tape_used - 1}]", value=str(dice[journal.tape_used - 1])))


def _wind(journal: Journal, dice: TypedDice | None, favours: Sequence[Favour]) -> None:
    assign(journal, typed=dice is not None, tape_length=len(dice or ()))
    for index, roll in enumerate(dice or ()):
        if isinstance(roll, list):
            assign(journal.tape[index], total=sum(roll), faces=len(roll), highest=max(roll), lowest=min(roll))
        else:
            assign(journal.tape[index], total=roll or 0, by_engine=roll is None)
    for favour in favours:
        assign(journal.tape[favour.roll], bonus=favour.bonus, edge=Edge[(favour.edge or "neither").upper()])


def narrate(
    encounter: Encounter,
    battles: Records,
    kernel: Callable[[Records], object],
    dice: TypedDice | None,
    favours: Sequence[Favour] | None = None,
    tell: Teller | None = None,
) -> list[Event]:
    """Run a kernel on one battle and return its events. If the dice do not fit, it raises, and the battle is spoilt."""
    journals, tell = blanks(Journal, 1), tell or Narrator(encounter).tell
    (journal,) = as_records(journals, Journal)
    _wind(journal, dice, favours or ())
    battles["journal"] = journals.ctypes.data
    try:
        kernel(battles)
    finally:
        battles["journal"] = 0
    if dice is not None:
        if journal.fault != TapeFault.SOUND:
            raise _explain(encounter, journal, dice, tell)
        if journal.tape_used < len(dice):
            cause = f"too many rolls: {len(dice)} were given, and {journal.tape_used} needed"
            raise InputError(Problem(cause, key="dice", value=str(dice)))
    return list(tell(_entries(journal, journal.length)))
