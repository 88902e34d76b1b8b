"""The parties that the table keeps, and bringing one into an encounter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from vehenv import InputError
from vehenv.encounters.loading import build_encounter
from vehenv.encounters.parties import PARTY, is_party, ships_of
from vehenv.encounters.patching import SIDES, Patch, Step, patched, standard_form
from vehenv.files.folders import Bundle, Files
from vehenv.files.reading import MAX_BYTES, parse_keys, read_bytes, text_of
from vehenv.files.rewriting import rewritten
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.stat_blocks import items_at
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_app.reports.aftermath import OF_ONE_BATTLE, party_text
from vehenv_app.table.attachments import file_name, unused_name
from vehenv_app.table.berths import berths_in, rearrange
from vehenv_app.table.library import Entry
from vehenv_app.table.shelves import file_stem, new_id
from vehenv_app.table.storage import Storage

_NAMING_KEYS: Final = ("objective", "flees_without", "targets")


class Parties:
    def __init__(self, storage: Storage) -> None:
        self._shelves = storage.parties

    def text(self, party_id: str) -> str:
        with self._shelves.lock:
            path = self._shelves.get(party_id).path
            return text_of(read_bytes(path, MAX_BYTES), str(path))

    def _write(self, party_id: str, text: str) -> None:
        write_file(self._shelves.place_for(party_id, name_of(text)), text.encode(errors="replace"))

    def add(self, text: str) -> str:
        """Its id, or that of a current party which is just the same."""
        with self._shelves.lock:
            for kept in (each for each in self._shelves.all() if each.shelf == "current"):
                with suppress(InputError):
                    if self.text(kept.id) == text:
                        return kept.id
            self._write(party_id := new_id(), text)
        return party_id

    def rename(self, party_id: str, name: str) -> None:
        with self._shelves.lock:
            text = self.text(party_id)
            self._write(party_id, rewritten(text.encode(), plain(overlay(root_of(text).node, {"name": name}))))


def root_of(party: str) -> Place:
    return parse_keys(party.encode(errors="replace"), "the party's file")


def name_of(party: str) -> str:
    return str(root_of(party).get("name") or "The party")


def _loaded(names: list[str], files: Files, rulesets: list[str]) -> tuple[str, list[dict[str, Any]]]:
    """The first ruleset under which the files' ships load, and those ships, needing no other file."""
    errors = []
    for ruleset in map(get_ruleset, rulesets):
        foe = {"name": "(no one)", "base": list(ruleset.stock_ships)[-1]}
        sides = {"players": {"ships": [{"from": name} for name in names]}, "enemies": {"ships": [foe]}}
        for scale in ruleset.scales or (None,):
            try:
                encounter = build_encounter(Place({"ruleset": ruleset.name, "scale": scale, **sides}), files)
                return ruleset.name, encounter.document["players"]["ships"]
            except InputError as error:
                errors.append(error)
    raise min(errors, key=lambda error: len(error.problems))


def party_from(chosen: Mapping[str, bytes], ruleset: str | None = None) -> str:
    """The text of one party file for a party's file, or for some ships' files."""
    files, first = Bundle(chosen), next(iter(chosen))
    root = Place({})
    with suppress(InputError):
        root = files.read(first)
    ruleset = ruleset or (get_ruleset(root.at("ruleset")).name if is_party(root) and root.get("ruleset") else None)
    ruleset, ships = _loaded(list(chosen), files, [ruleset] if ruleset else list(ruleset_names()))
    if len(chosen) == 1 and is_party(root):
        missing = {key: each for key, each in (("name", Path(first).stem), ("ruleset", ruleset)) if not root.get(key)}
        return rewritten(chosen[first], plain(root.node) | missing)
    return party_text(f"{ships[0]['name']}{' and company' * (len(ships) > 1)}", ruleset, ships)


def _renamings(node: Any, path: list[Step], names: Mapping[str, str], is_naming: bool = False) -> Iterator[Patch]:
    if isinstance(node, Mapping | list):
        for step, each in node.items() if isinstance(node, Mapping) else enumerate(node):
            yield from _renamings(each, [*path, step], names, is_naming or step in _NAMING_KEYS)
    elif is_naming and as_id(str(node)) in names:
        yield Patch("set", path, names[as_id(str(node))])


def _is_from_a_party(ship: Mapping[str, Any], entry: Entry) -> bool:
    """A file that is missing is taken to be the party's too."""
    if "from" not in ship:
        return False
    with suppress(InputError):
        found = entry.bundle.find(Place(ship["from"]))
        return found is None or is_party(entry.bundle.read(found))
    return False


def _places(ships: list[dict[str, Any]], called: list[str], party: list[str], entry: Entry) -> dict[int, str | None]:
    """The entries that make way, each with the party's ship that takes its place, if any does."""
    by_id = {as_id(name): name for name in party}
    places = {index: by_id.pop(as_id(name), None) for index, name in enumerate(called)}
    leaving = [index for index, ship in enumerate(ships) if places[index] or _is_from_a_party(ship, entry)]
    newcomers = iter(by_id.values())
    return {index: places[index] or next(newcomers, None) for index in leaving or range(min(len(ships), len(party)))}


def bring_in(party: str, entry: Entry) -> None:
    """The party's ships replace those of the same names, and any earlier party. If there are none, they replace the
    first of the players' ships. Any others stay, as allies."""
    root, document = root_of(party), standard_form(entry.root())
    names, data = list(ships_of(root, get_ruleset(entry.root().at("ruleset")).name)), party.encode(errors="replace")
    file = file_name(f"{file_stem(name_of(party))}.yaml")
    file = file if entry.files.get(file) == data else unused_name(file, [entry.file, *entry.files])
    ships, berths = [each or {} for each in document["players"]["ships"]], berths_in(entry, entry.text)
    called = [str(ship.get("name") or berths.get(f"players.{index}.0", "")) for index, ship in enumerate(ships)]
    places = _places(ships, called, names, entry)
    renamed = {as_id(called[index]): name for index, name in places.items() if name and name != called[index]}
    patches = [patch for side in SIDES for patch in _renamings(document[side], [side], renamed)]
    document = standard_form(entry.root(text := patched(entry.text, patches)))
    ships, path = [each or {} for each in document["players"]["ships"]], ["players", "ships"]
    patches = [
        Patch("insert", [*path, len(ships) + number], {"name": name, "from": file})
        for number, name in enumerate(name for name in names if name not in places.values())
    ]
    for index, name in reversed(places.items()):
        own = {key: each for key, each in ships[index].items() if key in (*OF_ONE_BATTLE, "token")}
        listing = {"name": name, "from": file, **own}
        patches.append(Patch("set", [*path, index], listing) if name else Patch("remove", [*path, index]))
    entry.attach({file: data})
    rearrange(entry, patched(text, patches))


def ships_in(party: str) -> list[str]:
    return [str(each.get("name")) for each in items_at(root_of(party).at(PARTY))]
