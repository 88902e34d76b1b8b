"""An encounter as the builder shows it: what was typed, what it makes, and what is wrong with it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from vehenv import Encounter, InputError, Problem
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import at_any_scale
from vehenv.encounters.patching import SIDES, standard_form, standard_ship
from vehenv.encounters.roster import Shipyard
from vehenv.files.folders import Files
from vehenv.files.lengths import feet_per_square_at
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.reports.cards import Card, Scene, cards_of, scene_of
from vehenv_app.table.berths import berths_of
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.game import SideName
from vehenv_app.table.library import Entry
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.sightings import telltale_names
from vehenv_app.table.sketches import sketch_of


class Preview(Scene):
    ships: list[Card]
    warnings: list[str]
    pictures: Pictures
    """Only an encounter of the library has any."""


class Flaw(TypedDict):
    text: str
    key: str | None


class Inheritance(TypedDict):
    """What an entry of `ships` or `designs` would be with no keys of its own."""

    keys: dict[str, Any]
    party: list[str]
    """The names in its `from` file, if that holds a party."""


class Sheet(TypedDict):
    """An encounter of the library."""

    id: str
    name: str
    ruleset: str
    revision: str
    document: dict[str, Any]
    """With standard keys, and each bare word written out. Patches lead through this."""
    initiative: dict[str, str]
    """By berth."""
    typed: list[SideName]
    can_undo: bool
    can_redo: bool
    files: list[str]
    problems: list[Flaw]
    preview: Preview | None
    """While there are problems, it has the present map if that is sound, and the last ships that were."""
    berths: list[str]
    """For each ship of the preview, `SIDE.INDEX.COPY`: its entry in a side's list, and which of that entry's it is."""
    inherited: dict[str, Inheritance]
    """By `SIDE.INDEX` or `designs.ID`."""


def _doubts(encounter: Encounter, root: Place) -> Iterator[str]:
    named = {each: sheet.name for sheet in encounter.ships for each in sheet.manifest.warnings}
    for doubt in encounter.warnings:
        if doubt in named:
            yield f"{named[doubt]}: {doubt.cause}"
        elif found := re.match(r"(players|enemies)\.ships\[([0-9]+)\]", doubt.key or "", re.IGNORECASE):
            name = root.at(found[1], "ships", int(found[2])).get("name")
            yield f"{name or f'Ship {int(found[2]) + 1} of the {found[1]}'}: {doubt.cause}"
        else:
            yield f"{doubt.file}: {doubt.cause}" if doubt.file not in (None, root.file) else doubt.cause


def preview_of(encounter: Encounter, root: Place) -> Preview:
    view = view_of(encounter)
    warnings = list(dict.fromkeys([*_doubts(encounter, root), *telltale_names(view)]))
    return Preview(**scene_of(encounter, view), ships=cards_of(encounter, view), warnings=warnings, pictures=Pictures())


def _map_alone(root: Place, files: Files) -> Encounter:
    ruleset = get_ruleset(root.at("ruleset"))
    sides = {side: {"ships": [list(ruleset.stock_ships)[-1]]} for side in SIDES}
    return at_any_scale({"map": root.get("map"), **sides}, ruleset, files=files)


def _inherited(root: Place, files: Files, document: Mapping[str, Any]) -> Iterator[tuple[str, Inheritance]]:
    ruleset, feet_per_square = get_ruleset(root.at("ruleset")), None
    with suppress(InputError):
        feet_per_square = feet_per_square_at(root.at("feet_per_square"))
    shipyard = Shipyard(ruleset, root.at("designs"), files, root.at("options"), feet_per_square)
    ships = {f"{side}.{index}": ship for side in SIDES for index, ship in enumerate(document[side]["ships"])}
    ships |= {f"designs.{name}": document["designs"].get(name) for name in shipyard.designs}
    for key, ship in ships.items():
        source = root.holding(ship)
        inheritance = Inheritance(keys={}, party=[])
        with suppress(InputError):
            inheritance["party"] = shipyard.party_of(source)
            design = key.removeprefix("designs.") if key.startswith("designs.") else None
            inheritance["keys"] = standard_ship(shipyard.inherited_by(source, design), ruleset)
        yield key, inheritance


def _flaw(problem: Problem, entry: Entry) -> Flaw:
    """The form has no lines to count."""
    shown = replace(problem, file=None, line=None) if problem.file == entry.file else problem
    text, key = (each.encode(errors="replace").decode() for each in (str(shown), problem.key or ""))
    return Flaw(text=text, key=key or None)


def _shown(editable: EditableEncounter, games: OpenGames) -> tuple[Preview, list[str]]:
    preview = preview_of(editable.encounter, editable.root)
    preview["pictures"] = games.gallery.keep(editable.encounter)
    return preview, list(berths_of(editable))


def _shown_despite_problems(entry: Entry, games: OpenGames) -> tuple[Preview | None, list[str]]:
    preview, berths = None, list[str]()
    with suppress(InputError):
        if entry.notes.sound:
            preview, berths = _shown(EditableEncounter(entry.root(entry.notes.sound), {}, entry.bundle), games)
    with suppress(InputError):
        area = _map_alone(entry.root(), entry.bundle)
        bare, pictures = preview_of(area, entry.root()), games.gallery.keep(area)
        tokens = preview["pictures"].tokens if preview else {}
        preview = preview or bare
        if not berths:
            preview["ships"], preview["aims"] = [], []
        preview["terrain"], preview["pictures"] = bare["terrain"], Pictures(map=pictures.map, tokens=tokens)
    if preview:
        preview["warnings"] = []
    return preview, berths


def _add_default_crews(inherited: Mapping[str, Inheritance], editable: EditableEncounter) -> None:
    """So that adding a member to a ship that lists none does not put the rest ashore."""
    ships = view_of(editable.encounter)["ships"]
    for side in SIDES:
        for index, entry in enumerate(editable.entries_of(side)):
            ship = ships[entry.sheets[0].name]
            if not (entry.whole.get("crew") or ship["creature"]):
                roles = (each["roles"] for each in ship["crew"])
                inherited[f"{side}.{index}"]["keys"]["crew"] = [{"role": it if it[1:] else it[0]} for it in roles]


def sheet_of(entry: Entry, games: OpenGames) -> Sheet:
    """It also notes in the entry whether it is sound, and how it looks, for the list."""
    notes, root, files, problems = entry.notes, entry.root(), entry.bundle, list[Flaw]()
    document = standard_form(root)
    inherited = dict(_inherited(root, files, document))
    preview: Preview | None
    try:
        editable = EditableEncounter(root, {}, files)
        games.crews(editable.encounter, files)
        preview, berths = _shown(editable, games)
        _add_default_crews(inherited, editable)
        notes.sound, notes.sketch = entry.text, sketch_of(editable.encounter, view_of(editable.encounter))
        notes.sketch.picture = preview["pictures"].map
    except InputError as error:
        problems = [_flaw(each, entry) for each in error.problems]
        preview, berths = _shown_despite_problems(entry, games)
    notes.has_problems = bool(problems)
    return Sheet(
        id=entry.id,
        name=entry.name,
        ruleset=get_ruleset(root.at("ruleset")).name,
        revision=notes.now.revision,
        document=document,
        initiative=notes.now.initiative,
        typed=notes.now.typed,
        can_undo=bool(notes.earlier),
        can_redo=bool(notes.later),
        files=list(entry.files),
        problems=problems,
        preview=preview,
        berths=berths,
        inherited=inherited,
    )
