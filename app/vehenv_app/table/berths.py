"""A berth is `SIDE.INDEX.COPY`: an entry in a side's list, and one of the ships that it makes. It outlasts a name."""

from __future__ import annotations

from vehenv import InputError
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.patching import SIDES
from vehenv_app.table.library import Entry


def berths_of(editable: EditableEncounter) -> dict[str, str]:
    """Each ship's name, by berth."""
    return {
        f"{side}.{index}.{copy}": sheet.name
        for side in SIDES
        for index, entry in enumerate(editable.entries_of(side))
        for copy, sheet in enumerate(entry.sheets)
    }


def berths_in(entry: Entry, text: str) -> dict[str, str]:
    """There are none while the text has problems."""
    try:
        return berths_of(EditableEncounter(entry.root(text), {}, entry.bundle))
    except InputError:
        return {}


def rearrange(entry: Entry, text: str) -> None:
    """Take a text whose ships may be listed otherwise. An initiative total follows its ship's name, or else stays."""
    now, before = entry.notes.now, berths_in(entry, entry.text)
    after = {name: berth for berth, name in berths_in(entry, text).items()}
    moved = {after[before[berth]]: total for berth, total in now.initiative.items() if before.get(berth) in after}
    stayed = {berth: total for berth, total in now.initiative.items() if before.get(berth) not in after}
    entry.advance(now.model_copy(update={"text": text, "initiative": stayed | moved}))
