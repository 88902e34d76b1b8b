"""An encounter as the GM typed it, with changes to the enemies that keep the file's comments and order."""

from __future__ import annotations

import copy
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml.comments import CommentedBase, CommentedMap

from vehenv.encounters.encounter import Encounter, ShipSheet
from vehenv.encounters.loading import EncounterSource, build_encounter, open_encounter
from vehenv.encounters.roster import Shipyard
from vehenv.files.folders import DISK, Files
from vehenv.files.layout import dumped, is_short, laid_out, round_trip
from vehenv.files.source import MAX_BYTES, Located, Place, as_id, overlay, plain
from vehenv.files.writing import write_file

Edits = Mapping[int, Sequence[Mapping[str, Any]]]
"""By place in the enemies' list: the keys to change, once for each ship that is to stand there. None drops a key."""


class Entry(NamedTuple):
    """One item of the enemies' list: its own keys, the same with all that it inherits, and the ships that it makes."""

    own: Place
    whole: Place
    sheets: tuple[ShipSheet, ...]


def _key(node: Mapping[str, Any], wanted: str) -> str:
    return next((key for key in node if as_id(str(key)) == as_id(wanted)), wanted)


def _own(holder: Any, key: str | int) -> Any:
    """A value that an alias may share becomes one that can be changed alone."""
    key = _key(holder, key) if isinstance(key, str) else key
    if isinstance(holder[key], CommentedBase) and holder[key].anchor.value:
        holder[key] = copy.deepcopy(holder[key])
        holder[key].yaml_set_anchor(None)
    return holder[key]


def _put(node: CommentedMap, wanted: str, value: Any) -> None:
    """Comments that trail a mapping belong to what comes next, so a new key goes above them."""
    key = _key(node, wanted)
    if value is None and key in node and key not in node.ca.items:
        del node[key]
    elif key in node:
        node[key] = laid_out(value)
    elif value is not None:
        is_trailed = re.search(r"\n *(#.*)?\n$", dumped(node))
        node.insert(len(node) - 1 if is_trailed else len(node), key, laid_out(value))
    if not is_short(value):
        node.fa.set_block_style()


def _in_place(ship: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Changed keys stay where they were typed."""
    return {as_id(key): plain(value) for key, value in (*ship.items(), *changes.items())}


def _changed(ship: Place, changes: Mapping[str, Any]) -> Mapping[str, Any]:
    return overlay(ship.node if isinstance(ship.node, Mapping) else {"base": ship.node}, changes)


@dataclass(frozen=True, eq=False)
class Manuscript:
    root: Place
    options: Mapping[str, Any]
    files: Files = DISK
    edits: Edits = field(default_factory=dict)

    @classmethod
    def open(cls, source: EncounterSource | Manuscript, options: Mapping[str, Any] | None = None) -> Manuscript:
        return source if isinstance(source, Manuscript) else cls(open_encounter(source), options or {})

    def edited(self, edits: Edits) -> Manuscript:
        return replace(self, edits=edits)

    @cached_property
    def document(self) -> Place:
        """With the edits made. Its paths lead where the original's do."""
        if not self.edits:
            return self.root
        listed, ships = self.root.at("enemies", "ships"), list[Any]()
        for index, ship in enumerate(listed.node):
            ships += [_changed(listed.at(index), each) if each else ship for each in self.edits.get(index, [{}])]
        return self.root.holding(
            overlay(self.root.node, {"enemies": overlay(self.root.get("enemies"), {"ships": ships})})
        )

    @cached_property
    def encounter(self) -> Encounter:
        return build_encounter(self.document, self.files, self.options)

    @cached_property
    def entries(self) -> list[Entry]:
        sheets, entries = [sheet for sheet in self.encounter.ships if sheet.side == "enemies"], []
        shipyard, listed = Shipyard(self.encounter.ruleset, self.root.at("designs"), self.files), self.document
        for index in range(len(listed.at("enemies", "ships").node)):
            own = listed.at("enemies", "ships", index)
            listing = shipyard.resolve(own)
            entries.append(Entry(own, listing.place, tuple(sheets[: listing.spec.count])))
            del sheets[: listing.spec.count]
        return entries

    def _edit(self, tree: CommentedMap) -> None:
        ships = _own(_own(tree, "enemies"), "ships")
        for index, copies in sorted(self.edits.items(), reverse=True):
            typed = _changed(self.root.at("enemies", "ships", index), {})
            for changes in reversed(copies[1:]):
                ships.insert(index + 1, laid_out({k: v for k, v in _in_place(typed, changes).items() if v}))
            if not copies:
                del ships[index]
                continue
            if not isinstance(ships[index], Mapping):
                ships[index] = laid_out(plain(typed))
            for key, value in copies[0].items():
                _put(_own(ships, index), key, plain(value))
            if not is_short(list(copies[0].values())):
                for holder in (tree, _own(tree, "enemies"), ships):
                    holder.fa.set_block_style()

    def _paths(self, node: Any) -> Iterator[tuple[Any, Any]]:
        for key, value in node.items() if isinstance(node, Mapping) else enumerate(node):
            if isinstance(value, Mapping | list):
                yield from self._paths(value)
            elif as_id(str(key)) in ("from", "agent") and value and self.files.find(self.root.holding(value)):
                yield node, key

    def as_text(self, folder: Path | None = None) -> str:
        """As YAML, for a file in `folder`. House rules that were given apart are written into it."""
        typed = (
            self.files.contents(self.root.node.file, MAX_BYTES)
            if isinstance(self.root.node, Located) and self.root.node.file
            else None
        )
        is_json = (self.root.file or "").casefold().endswith(".json")
        tree = round_trip().load(typed) if typed and not is_json else laid_out(plain(self.root.node))
        tree.fa.set_block_style()
        self._edit(tree)
        if self.options:
            _put(tree, "options", plain(overlay(self.root.get("options") or {}, self.options)))
        if folder and folder.resolve() != self.root.folder.resolve():
            for node, key in {(id(node), key): (node, key) for node, key in self._paths(tree)}.values():
                target = os.path.realpath(self.root.folder / node[key].replace("\\", "/"))
                node[key] = Path(os.path.relpath(target, folder.resolve())).as_posix()
        return dumped(tree)

    def write(self, path: str | os.PathLike[str]) -> None:
        """As JSON, if the name ends so. It replaces any file that is there."""
        text = self.as_text(Path(path).parent)
        if Path(path).suffix.casefold() == ".json":
            text = json.dumps(round_trip().load(text), indent=2, ensure_ascii=False) + "\n"
        write_file(Path(path), text.encode())
