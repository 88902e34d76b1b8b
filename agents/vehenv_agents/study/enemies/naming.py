"""Names for the enemies' crews."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.reading import read
from vehenv.files.source import as_id, plain
from vehenv.files.values import spelled_out


def _names(random: Random, taken: set[str]) -> Iterator[str]:
    """No given name comes twice until all have been used, so that a GM can tell them apart."""
    words = plain(read(Path(__file__).with_name("names.yaml")).node)
    while True:
        for given in random.sample(words["given"], len(words["given"])):
            name = f"{given} {random.choice(words['start'])}{random.choice(words['end'])}"
            if as_id(name) not in taken:
                taken.add(as_id(name))
                yield name


def named_ships(editable: EditableEncounter, random: Random) -> dict[int, list[dict[str, Any]]]:
    """Edits that list each enemy ship on its own, where it stood, with a name for every member who has none."""
    ships, edits = view_of(editable.encounter)["ships"], dict[int, list[dict[str, Any]]]()
    names = _names(random, {as_id(member["name"]) for ship in ships.values() for member in ship["crew"]})
    for index, entry in enumerate(editable.entries):
        for sheet in entry.sheets:
            ship, changes = ships[sheet.name], dict[str, Any]()
            if len(entry.sheets) > 1:
                changes = {"name": sheet.name, "count": None if entry.own.get("count") else 1}
                changes["known_as"] = list(sheet.known_as[:1]) if entry.whole.get("name") else None
            typed = spelled_out(plain(entry.whole.get("crew")), "role")
            crew = typed or [{"roles": member["roles"]} for member in ship["crew"]]
            changes["at"] = ship["at"]
            if not ship["creature"]:
                changes["crew"] = [{"name": ""} | each | {"name": each.get("name") or next(names)} for each in crew]
            edits.setdefault(index, []).append(changes)
    return edits
