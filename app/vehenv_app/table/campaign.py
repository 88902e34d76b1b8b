"""The parties that the table keeps, and bringing one into an encounter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from vehenv import Encounter, InputError
from vehenv.encounters.loading import at_any_scale
from vehenv.encounters.parties import PARTY, is_party, ships_of
from vehenv.encounters.patching import SIDES, Patch, Step, patched, standard_form
from vehenv.files.folders import Bundle, Files
from vehenv.files.reading import MAX_BYTES, parse_keys, read_bytes, text_of
from vehenv.files.rewriting import rewritten
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.stat_blocks import items_at
from vehenv.files.vtt.exports import read_any
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_app.reports.aftermath import OF_ONE_BATTLE, party_after, party_name, party_text
from vehenv_app.table.attachments import unused_name
from vehenv_app.table.berths import berths_in, rearrange
from vehenv_app.table.gallery import TOKEN_PIXELS, Gallery
from vehenv_app.table.game import Game
from vehenv_app.table.library import Entry
from vehenv_app.table.shelves import file_stem, new_id
from vehenv_app.table.storage import Storage

_FILE: Final = "party.yaml"
_NAMING_KEYS: Final = ("objective", "flees_without", "targets")


@dataclass(frozen=True)
class Party:
    text: str
    tokens: Mapping[str, bytes] = field(default_factory=dict)
    """Pictures in WebP, by ship."""


def _token_file(ship: str) -> str:
    return f"{file_stem(ship)}.webp"


class Parties:
    """Each is a folder that holds its file, and its ships' pictures under their names."""

    def __init__(self, storage: Storage) -> None:
        self._shelves = storage.parties

    def get(self, party_id: str) -> Party:
        with self._shelves.lock:
            path = self._shelves.get(party_id).path / _FILE
            text = text_of(read_bytes(path, MAX_BYTES), str(path))
            pictures = {ship: path.with_name(_token_file(ship)) for ship in ships_in(text)}
            return Party(text, {ship: each.read_bytes() for ship, each in pictures.items() if each.exists()})

    def _write(self, party_id: str, party: Party) -> None:
        folder = self._shelves.place_for(party_id, name_of(party.text))
        for ship, picture in party.tokens.items():
            write_file(folder / _token_file(ship), picture)
        write_file(folder / _FILE, party.text.encode(errors="replace"))

    def add(self, party: Party) -> str:
        """Its id, or that of a current party with just the same text."""
        party_id = new_id()
        with self._shelves.lock:
            for kept in (each for each in self._shelves.all() if each.shelf == "current"):
                with suppress(InputError):
                    party_id = kept.id if self.get(kept.id).text == party.text else party_id
            self._write(party_id, party)
        return party_id

    def rename(self, party_id: str, name: str) -> None:
        with self._shelves.lock:
            text = self.get(party_id).text
            self._write(party_id, Party(rewritten(text.encode(), plain(overlay(root_of(text).node, {"name": name})))))


def root_of(party: str) -> Place:
    return parse_keys(party.encode(errors="replace"), "the party's file")


def name_of(party: str) -> str:
    return str(root_of(party).get("name") or "The party")


def _loaded(names: list[str], files: Files, rulesets: list[str]) -> Encounter:
    """With the files' ships as its players, under the first ruleset that they suit."""
    errors = []
    for ruleset in map(get_ruleset, rulesets):
        foe = {"name": "(no one)", "base": list(ruleset.stock_ships)[-1]}
        sides = {"players": {"ships": [{"from": name} for name in names]}, "enemies": {"ships": [foe]}}
        try:
            return at_any_scale(sides, ruleset, files=files)
        except InputError as error:
            errors.append(error)
    raise min(errors, key=lambda error: len(error.problems))


def party_from(names: list[str], chosen: Mapping[str, bytes], ruleset: str | None = None) -> Party:
    """One party that needs no other file, from the `names` of a party's file or some ships' files among `chosen`."""
    files, first = Bundle(chosen), names[0]
    _, root = read_any(chosen[first], first)
    ruleset = ruleset or (get_ruleset(root.at("ruleset")).name if is_party(root) and root.get("ruleset") else None)
    encounter = _loaded(names, files, [ruleset] if ruleset else list(ruleset_names()))
    ships, ruleset = encounter.document["players"]["ships"], encounter.ruleset.name
    name = str((is_party(root) and root.get("name")) or party_name([ship["name"] for ship in ships]))
    names_files = any(ship.get(key) for ship in items_at(root.at(PARTY)) for key in ("from", "token", "agent"))
    if names[1:] or names_files or not is_party(root):
        tokens = {sheet.name: sheet.token.as_webp(TOKEN_PIXELS) for sheet in encounter.ships if sheet.token}
        return Party(party_text(name, ruleset, ships), tokens)
    missing = {key: each for key, each in (("name", name), ("ruleset", ruleset)) if not root.get(key)}
    return Party(rewritten(chosen[first], plain(root.node) | missing))


def party_of_game(game: Game, gallery: Gallery) -> Party:
    position = game.position
    own = {sheet.name for sheet in position.battle.encounter.ships if sheet.side == "players"}
    paths = {ship: gallery.path_of(name) for ship, name in position.seating.pictures.tokens.items() if ship in own}
    return Party(party_after(position.battle)[1], {ship: path.read_bytes() for ship, path in paths.items() if path})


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


def _attached(entry: Entry, name: str, data: bytes) -> str:
    """It takes no other file's place, so that undo finds the earlier party as it was."""
    name = name if entry.files.get(name) == data else unused_name(name, [entry.file, *entry.files])
    entry.files[name] = data
    return name


def bring_in(party: Party, entry: Entry) -> None:
    """The party's ships replace those of the same names, and any earlier party.

    If there are none, they replace the first of the players' ships. Any others stay, as allies.
    """
    names = list(ships_of(root_of(party.text), get_ruleset(entry.root().at("ruleset")).name))
    document, berths = standard_form(entry.root()), berths_in(entry, entry.text)
    ships = [each or {} for each in document["players"]["ships"]]
    called = [str(ship.get("name") or berths.get(f"players.{index}.0", "")) for index, ship in enumerate(ships)]
    places = _places(ships, called, names, entry)
    renamed = {as_id(called[index]): name for index, name in places.items() if name and name != called[index]}
    text = patched(entry.text, [patch for side in SIDES for patch in _renamings(document[side], [side], renamed)])
    ships = [each or {} for each in standard_form(entry.root(text))["players"]["ships"]]
    file = _attached(entry, f"{file_stem(name_of(party.text))}.yaml", party.text.encode(errors="replace"))

    def listing(name: str, before: Mapping[str, Any]) -> dict[str, Any]:
        kept = {key: each for key, each in before.items() if key in (*OF_ONE_BATTLE, "token")}
        token = name in party.tokens and _attached(entry, _token_file(name), party.tokens[name])
        return {"name": name, "from": file, **kept} | ({"token": token} if token else {})

    path, newcomers = ("players", "ships"), [name for name in names if name not in places.values()]
    patches = [Patch("insert", [*path, index], listing(name, {})) for index, name in enumerate(newcomers, len(ships))]
    for index, name in reversed(places.items()):
        patches.append(
            Patch("set", [*path, index], listing(name, ships[index])) if name else Patch("remove", [*path, index])
        )
    rearrange(entry, patched(text, patches))


def ships_in(party: str) -> list[str]:
    return [str(each.get("name")) for each in items_at(root_of(party).at(PARTY))]
