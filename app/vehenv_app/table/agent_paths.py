"""Game prep looks for agents on the disk. This lets it work on an encounter whose files are only in the library."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from vehenv import Encounter, InputError
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.folders import Files
from vehenv.files.layout import as_typed
from vehenv.files.source import Place, as_id
from vehenv.files.vtt.exports import read_any
from vehenv_app.table.library import Entry
from vehenv_app.table.storage import Storage


class _AgentsInStorage(Files):
    """Each file reads as if it lay among the stored networks, and named only agents that need no other path."""

    def __init__(self, files: Files, storage: Storage, encounter: Encounter) -> None:
        self._files, self._storage, self._encounter = files, storage, encounter
        self._adopted = dict[str, bytes]()

    def find(self, place: Place) -> str | None:
        found = self._files.find(place)
        return found and str(self._storage.networks / found)

    def beside(self, place: Place) -> Iterable[str]:
        return self._files.beside(place)

    def contents(self, name: str, limit: int) -> bytes:
        data = self._files.contents(Path(name).name, limit)
        if name not in self._adopted:
            kind, root = read_any(data, name)
            self._adopt_agents(None if kind else root.node)
            self._adopted[name] = data if kind else as_typed(root.node).encode(errors="replace")
        return self._adopted[name]

    def _adopt_agents(self, node: Any) -> None:
        for key, value in node.items() if isinstance(node, dict) else enumerate(node if isinstance(node, list) else ()):
            if as_id(str(key)) != "agent" or value is None:
                self._adopt_agents(value)
                continue
            try:
                node[key] = self._storage.adopt(Place(value, "agent"), self._encounter, self._files)
            except InputError:
                node[key] = None  # no ship has it, or it would have been refused already


def for_prep(entry: Entry, storage: Storage) -> EditableEncounter:
    files = _AgentsInStorage(entry.bundle, storage, entry.build())
    return EditableEncounter(files.read(str(storage.networks / entry.file)), {}, files)
