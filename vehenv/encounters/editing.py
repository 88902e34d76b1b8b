"""An encounter as the GM typed it, with changes that keep the file's comments and order."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from vehenv.encounters.encounter import Encounter, ShipSheet
from vehenv.encounters.loading import EncounterSource, build_encounter, open_encounter
from vehenv.encounters.roster import Shipyard, spec_of
from vehenv.files.encounter import ShipSpec
from vehenv.files.folders import DISK, Files
from vehenv.files.layout import as_json_text, as_typed
from vehenv.files.reading import MAX_BYTES
from vehenv.files.rewriting import Regrouped, rewritten
from vehenv.files.source import Place, as_id, plain
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset

Edits = Mapping[int, Sequence[Mapping[str, Any]]]
"""By place in the enemies' list: the keys to change, once for each ship that is to stand there. None drops a key."""


class Entry(NamedTuple):
    """One item of a side's list: its own keys, the same with all that it inherits, and the ships that it makes."""

    own: Place
    whole: Place
    sheets: tuple[ShipSheet, ...]


def _changed(node: Any, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A changed key keeps its place and its spelling."""
    typed = node if isinstance(node, Mapping) else {"base": node}
    spellings, dropped = {as_id(key): key for key in typed}, [key for key in changes if changes[key] is None]
    merged = {**typed, **{spellings.get(as_id(key), key): value for key, value in changes.items()}}
    return {key: value for key, value in merged.items() if as_id(key) not in dropped}


def _changed_ship(spec: type[ShipSpec], ship: Any, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A change goes under the label that was typed. A list that it takes in, such as `weapons`, is dropped."""
    labels = {spec.standard_key(key): as_id(key) for key in (ship if isinstance(ship, Mapping) else ())}
    folded = {labels[key]: None for key, into in spec.FOLDED.items() if key in labels and into in changes}
    return _changed(ship, folded | {labels.get(key, key): value for key, value in changes.items()})


@dataclass(frozen=True, eq=False)
class EditableEncounter:
    root: Place
    options: Mapping[str, Any]
    files: Files = DISK
    edits: Edits = field(default_factory=dict)
    sides: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By side: its own keys to change, such as `objective` or a motive."""
    agents: Mapping[str, Any] = field(default_factory=dict)
    """By side: an agent that replaces the side's, and any that its ships have."""

    @classmethod
    def open(
        cls, source: EncounterSource | EditableEncounter, options: Mapping[str, Any] | None = None
    ) -> EditableEncounter:
        return source if isinstance(source, EditableEncounter) else cls(open_encounter(source), options or {})

    def edited(self, edits: Edits) -> EditableEncounter:
        return replace(self, edits=edits)

    def with_keys(self, side: str, keys: Mapping[str, Any]) -> EditableEncounter:
        """With changes to a side's own keys, over any that were made before."""
        return replace(self, sides={**self.sides, side: {**self.sides.get(side, {}), **keys}}) if keys else self

    def crewed_by(self, side: str, agent: str | os.PathLike[str] | Mapping[str, Any]) -> EditableEncounter:
        """`agent` is a name, a playbook, or an absolute path."""
        if isinstance(agent, os.PathLike):
            agent = Path(os.path.relpath(agent, self.root.folder.resolve())).as_posix()
        return replace(self, agents={**self.agents, side: agent})

    def _side(self, side: str) -> Any:
        edits = self.edits if side == "enemies" else {}
        keys = dict(self.sides.get(side, {}))
        if side in self.agents:
            keys["agent"] = self.agents[side]
            for index, entry in enumerate(self._entries(self.root, side)):
                if entry.whole.get("agent") is not None:
                    edits = {**edits, index: [{**each, "agent": keys["agent"]} for each in edits.get(index, [{}])]}
        if edits:
            ruleset = get_ruleset(self.root.at("ruleset"))
            specs = [spec_of(ruleset, entry.whole.node) for entry in self._entries(self.root, side)]
            groups = [
                [_changed_ship(specs[index], ship, each) if each else ship for each in edits.get(index, [{}])]
                for index, ship in enumerate(self.root.at(side, "ships").node)
            ]
            keys["ships"] = Regrouped(groups)
        return _changed(self.root.get(side), keys) if keys else self.root.get(side)

    @cached_property
    def document(self) -> Place:
        """With the edits made. Its paths lead where the original's do."""
        if not (self.edits or self.sides or self.agents):
            return self.root
        return self.root.holding(_changed(self.root.node, {side: self._side(side) for side in ("players", "enemies")}))

    @cached_property
    def _unedited(self) -> Encounter:
        return build_encounter(self.root, self.files, self.options)

    @cached_property
    def encounter(self) -> Encounter:
        if self.document is self.root:
            return self._unedited
        return build_encounter(self.document, self.files, self.options)

    def _entries(self, listed: Place, side: str) -> list[Entry]:
        """Of the original or the edited document."""
        encounter = self._unedited if listed is self.root else self.encounter
        sheets, entries = [sheet for sheet in encounter.ships if sheet.side == side], []
        house_rules, feet_per_square = Place(encounter.document).at("options"), encounter.feet_per_square
        shipyard = Shipyard(encounter.ruleset, self.root.at("designs"), self.files, house_rules, feet_per_square)
        for index in range(len(listed.at(side, "ships").node)):
            own = listed.at(side, "ships", index)
            listing = shipyard.resolve(own)
            entries.append(Entry(own, listing.place, tuple(sheets[: listing.spec.count])))
            del sheets[: listing.spec.count]
        return entries

    @cached_property
    def entries(self) -> list[Entry]:
        """The enemies'."""
        return self._entries(self.document, "enemies")

    def _moved(self, node: Any, folder: Path, key: str = "") -> Any:
        """With each path made to lead from `folder`."""
        if isinstance(node, Mapping):
            return {name: self._moved(value, folder, as_id(name)) for name, value in node.items()}
        if isinstance(node, list):
            groups = node.groups if isinstance(node, Regrouped) else [[each] for each in node]
            return Regrouped([[self._moved(each, folder) for each in group] for group in groups])
        is_path = key in ("from", "agent", "then", "map", "picture", "token")
        found = is_path and node and self.files.find(self.root.holding(node))
        return Path(os.path.relpath(os.path.realpath(found), folder.resolve())).as_posix() if found else node

    def _data(self, folder: Path | None) -> Mapping[str, Any]:
        """House rules that were given apart are written in, since the figures depend on them."""
        data = self.document.node
        if self.options:
            data = _changed(data, {"options": _changed(self.root.get("options") or {}, self.options)})
        return dict(self._moved(data, folder) if folder and folder.resolve() != self.root.folder.resolve() else data)

    def as_text(self, folder: Path | None = None) -> str:
        """As YAML, for a file in `folder`."""
        file = getattr(self.root.node, "file", None)
        return (
            rewritten(self.files.contents(file, MAX_BYTES), self._data(folder))
            if file
            else as_typed(self._data(folder))
        )

    def write(self, path: str | os.PathLike[str]) -> None:
        """As JSON, if the name ends so. It replaces any file that is there."""
        file = Path(path)
        if file.suffix.casefold() == ".json":
            text = as_json_text(plain(self._data(file.parent)), indent=2) + "\n"
        else:
            text = self.as_text(file.parent)
        write_file(file, text.encode())
