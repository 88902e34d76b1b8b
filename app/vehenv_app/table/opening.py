"""Taking things into the library: files from the command line or the page, and new encounters."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal

from typing_extensions import TypedDict

from vehenv import InputError
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import build_encounter, open_encounter, stock_encounters
from vehenv.encounters.parties import is_party
from vehenv.files.folders import DISK, Bundle
from vehenv.files.layout import as_typed
from vehenv.files.reading import MAX_BYTES, all_errors_at_once
from vehenv.files.saves import MAX_SAVE_BYTES, is_save, looks_like_save, parse_save, read_save
from vehenv.files.source import Place, as_id, within_bounds
from vehenv.files.validation import FORMAT, Findings
from vehenv.files.vtt.exports import Export, read_any
from vehenv.rulesets.ruleset import Ruleset
from vehenv_app.table.attachments import Gatherer
from vehenv_app.table.campaign import Parties, bring_in, party_from
from vehenv_app.table.drafts import TypedDraft
from vehenv_app.table.library import Entry, Library, new_entry
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.previews import sheet_of

Kind = Literal["battles", "encounters", "parties"]

_TYPED_SUFFIXES: Final = (".yaml", ".yml", ".json", ".txt", "")
_SHIP_KEYS: Final = {"base", "class", "crew", "hp", "hit_points", "creature", "weapons", "system", "data"}


class Landing(TypedDict):
    """Where something now is in the library."""

    kind: Kind
    id: str


def shelve(entry: Entry, games: OpenGames) -> Landing:
    sheet_of(entry, games)
    return Landing(kind="encounters", id=Library(games.storage).add(entry))


def blank_entry(ruleset: Ruleset, like: Mapping[str, Any] | None = None) -> Entry:
    """It takes the scale and the house rules of any encounter that it is to be `like`."""
    rules = {key: like[key] for key in ("scale", "feet_per_square", "options") if like and like.get(key)}
    base = list(ruleset.stock_ships)[:2][-1]
    sides = {
        side: {"ships": [{"name": name, "base": base}]}
        for side, name in (("players", "Wayfarer"), ("enemies", "Raider"))
    }
    head = as_typed(
        {"format": FORMAT, "name": "New encounter", "ruleset": ruleset.name, **rules, "map": {"size": [32, 24]}}
    )
    lists = (f"\n{side}:\n  ships:\n    {as_typed(keys['ships'])}" for side, keys in sides.items())
    return new_entry("encounter.yaml", (head + "".join(lists)).encode())


def stock_entry(stock_id: str) -> Entry:
    stock = stock_encounters()
    if stock_id not in stock:
        raise Place(stock_id).error("no such stock encounter", stock)
    return new_entry(stock[stock_id].name, f"format: {FORMAT}\n".encode() + stock[stock_id].read_bytes())


def entry_of_draft(draft: TypedDraft, games: OpenGames) -> Entry:
    """The files that it was opened from are used if they still say the same."""
    with suppress(InputError):
        if draft.as_typed(games):
            (own, data), *others = draft.typed.items()
            return new_entry(own, data, dict(others))
    document = {"format": FORMAT} | within_bounds(draft.encounter)
    if isinstance(rows := Place(document).at("map").get("rows"), list):
        document["map"] = {"rows": "".join(f"{row}\n" for row in rows)}
    return new_entry("encounter.yaml", as_typed(document).encode(errors="replace"))


def _read_all(chosen: Mapping[str, bytes]) -> tuple[dict[str, Place], Findings]:
    """The typed files and Foundry's vehicles, and what is wrong with any that cannot be read."""
    roots, findings = dict[str, Place](), Findings()
    for name, data in chosen.items():
        if Path(name).suffix.casefold() in _TYPED_SUFFIXES:
            with findings.collecting():
                kind, root = read_any(data, name)
                roots |= {name: root} if kind in (None, Export.ACTOR) else {}
    return roots, findings


def _unnamed_ships(roots: Mapping[str, Place], *texts: str) -> list[str]:
    """The files of parties and ships that no other file names."""
    said = " ".join([*texts, *(repr(root.node) for root in roots.values())]).casefold()
    return [
        name
        for name, root in roots.items()
        if (is_party(root) or _SHIP_KEYS & set(map(as_id, root.node)))
        and not re.search(rf"(?<![\w-]){re.escape(name.casefold())}", said)
    ]


def take_files(entry: Entry, chosen: Mapping[str, bytes], games: OpenGames) -> None:
    """Attach them. A party among them that the encounter does not name is kept, and brought in."""
    ships = _unnamed_ships(_read_all(chosen)[0], entry.text)
    entry.attach({name: data for name, data in chosen.items() if name not in ships})
    if ships:
        party = party_from(ships, entry.files | dict(chosen), as_id(entry.root().get("ruleset")))
        bring_in(party, entry)
        Parties(games.storage).add(party)


def open_chosen(chosen: Mapping[str, bytes], games: OpenGames) -> Landing:
    """A save, an encounter with the files that go with it, or a party."""
    files = Bundle(chosen)
    for name in (name for name, data in chosen.items() if Path(name).suffix != ".safetensors" and is_save(data)):
        save = parse_save(files.contents(name, MAX_SAVE_BYTES), name)
        return Landing(kind="battles", id=games.take_up(save, name, files).id)
    roots, findings = _read_all(chosen)
    encounters = [name for name, root in roots.items() if root.get("players") or root.get("enemies")]
    if len(encounters) == 1:
        entry = new_entry(encounters[0], chosen[encounters[0]])
        take_files(entry, {name: data for name, data in chosen.items() if name != encounters[0]}, games)
        return shelve(entry, games)
    findings.raise_any()
    if not encounters and (ships := _unnamed_ships(roots)):
        return Landing(kind="parties", id=Parties(games.storage).add(party_from(ships, chosen)))
    raise InputError(
        "choose one encounter together with the files that it names, or a party, or a saved battle. "
        "To use a map or a picture, open an encounter first, and choose the file under Map"
    )


@all_errors_at_once()
def _from_disk(source: str, options: Mapping[str, Any], games: OpenGames) -> tuple[Entry, dict[str, Any]]:
    root, disk = open_encounter(source), Gatherer()
    portable = games.portable(build_encounter(root, disk, options), disk)
    file = Path(str(root.file))
    data = EditableEncounter(root, options).as_text().encode() if options else DISK.contents(str(file), MAX_BYTES)
    entry = new_entry(file.name, data)
    entry.files, entry.notes.leads = disk.gathered(entry.file)
    return entry, portable


def first_page(
    source: str | None, options: Mapping[str, Any] | None, games: OpenGames
) -> tuple[str, dict[str, Any] | None, dict[str, bytes]]:
    """The end of the GM's link; and for an encounter, what `GET draft` answers. The GM's file is only read."""
    if not source:
        return "", None, {}
    if os.path.isfile(source) and looks_like_save(Path(source)):  # noqa: PTH113 (`Path` raises if too long)
        kept = games.storage.id_of(Path(source))
        game = games.game(kept) if kept else games.take_up(read_save(Path(source)), source, DISK)
        return f"#battle/{game.id}", None, {}
    entry, portable = _from_disk(source, options or {}, games)
    return f"#build/{shelve(entry, games)['id']}", portable, {entry.file: entry.text.encode(errors="replace")}
