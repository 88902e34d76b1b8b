"""Routes for the library as a whole: listing it, taking things in, tidying it, and carrying a party on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from vehenv import InputError, load_encounter
from vehenv.battle.view import view_of
from vehenv.encounters.loading import stock_encounters
from vehenv.encounters.patching import Patch, patched
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import parse_name
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.reports.aftermath import party_after
from vehenv_app.table.campaign import Parties, Party, bring_in, name_of, party_of_game, root_of, ships_in
from vehenv_app.table.drafts import TypedDraft
from vehenv_app.table.game import Game, Position
from vehenv_app.table.library import Library, notes_in
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.opening import Kind, Landing, blank_entry, entry_of_draft, open_chosen, shelve, stock_entry
from vehenv_app.table.previews import sheet_of
from vehenv_app.table.routing import Body, Download, TheGames, Upload
from vehenv_app.table.shelves import Kept, Shelf, Shelves
from vehenv_app.table.sketches import Dot, Sketch, sketch_of
from vehenv_app.table.storage import Storage

router = APIRouter(tags=["The library"])


class Row(TypedDict):
    kind: Kind
    id: str
    shelf: Shelf
    saved: float
    """Seconds since 1970."""
    name: str
    ruleset: str
    state: str
    sketch: Sketch


class StockRow(TypedDict):
    id: str
    name: str
    ruleset: str
    notes: str
    sketch: Sketch


class Naming(Body):
    name: str


class Shelving(Body):
    shelf: Shelf


class Beginning(Body):
    source: Annotated[str, Field(description="A ruleset for a new encounter, or a stock id such as `airship/duel`.")]


class Destination(Body):
    encounter: str | None = Field(None, description="One in the library. Without it, a new one is made.")


def _shelves(storage: Storage, kind: Kind) -> Shelves:
    return {"battles": storage.battles, "encounters": storage.encounters, "parties": storage.parties}[kind]


def _row(kind: Kind, kept: Kept, name: str, ruleset: str, state: str, sketch: Sketch) -> Row:
    return Row(
        kind=kind,
        id=kept.id,
        shelf=kept.shelf,
        saved=kept.saved,
        name=name,
        ruleset=ruleset,
        state=state,
        sketch=sketch,
    )


def _battle_rows(storage: Storage) -> Iterator[Row]:
    for kept, battle in storage.summaries():
        ending = "A draw" if battle.winner == "draw" else battle.winner and f"The {battle.winner} won"
        state = ending or (f"Round {battle.round}" if battle.ruleset else "Cannot be read")
        yield _row("battles", kept, battle.name, battle.ruleset, state, battle.sketch)


def _encounter_row(kept: Kept, storage: Storage) -> Row:
    notes = notes_in(kept.path)
    state = "Needs mending" if notes.has_problems else "Ready"
    return _row("encounters", kept, notes.name, notes.ruleset, state, notes.sketch)


def _party_row(kept: Kept, storage: Storage) -> Row:
    text = Parties(storage).get(kept.id).text
    ships = [Dot(name=name, side="players") for name in ships_in(text)]
    state = f"{len(ships)} ship{'s' * (len(ships) != 1)}"
    return _row("parties", kept, name_of(text), as_id(str(root_of(text).get("ruleset"))), state, Sketch(ships=ships))


def _rows(kind: Kind, row_of: Callable[[Kept, Storage], Row], storage: Storage) -> list[Row]:
    """One that cannot be read is listed all the same. Opening it says what is wrong."""
    shelves, rows = _shelves(storage, kind), list[Row]()
    with shelves.lock:
        for kept in shelves.all():
            try:
                rows.append(row_of(kept, storage))
            except InputError:
                rows.append(_row(kind, kept, kept.path.name, "", "Cannot be read", Sketch()))
    return rows


@router.get("/library")
def everything(games: TheGames) -> list[Row]:
    """The battles, encounters and parties on every shelf, each kind with the latest first."""
    storage = games.storage
    return [
        *_battle_rows(storage),
        *_rows("encounters", _encounter_row, storage),
        *_rows("parties", _party_row, storage),
    ]


@cache
def _stock_row(stock_id: str) -> StockRow:
    encounter = load_encounter(stock_encounters()[stock_id])
    notes, sketch = str(encounter.document.get("notes") or ""), sketch_of(encounter, view_of(encounter))
    return StockRow(id=stock_id, name=encounter.name, ruleset=encounter.ruleset.name, notes=notes, sketch=sketch)


@router.get("/library/stock")
def stock() -> list[StockRow]:
    """The encounters that come with the rulesets."""
    return list(map(_stock_row, stock_encounters()))


@router.post("/library/files")
def take_in(upload: Upload, games: TheGames) -> Landing:
    """Keep an encounter with the files that go with it, or a party, or a saved battle. An encounter may be faulty."""
    return open_chosen(upload.files, games)


@router.post("/library/encounters", status_code=201)
def begin(body: Beginning, games: TheGames) -> Landing:
    """Keep a new encounter, or a copy of a stock one."""
    is_stock = "/" in body.source
    return shelve(stock_entry(body.source) if is_stock else blank_entry(get_ruleset(body.source)), games)


@router.post("/library/drafts", status_code=201)
def keep_draft(draft: TypedDraft, games: TheGames) -> Landing:
    """Keep an encounter that is given as data. It may be faulty."""
    return shelve(entry_of_draft(draft, games), games)


def _rename_battle(game: Game, name: str) -> None:
    """The name is part of the encounter, from which the battle is played again."""
    with game.changing(game.position.seating.revision) as draft:
        save = draft.battle.to_save()
        save = save.model_copy(update={"encounter": save.encounter | {"name": name}, "digest": None})
        seating = draft.seating.model_copy(update={"revision": draft.seating.revision + 1})
        game.keep(Position(Position.from_save(save, name).battle, seating))


@router.post("/library/{kind}/{item_id}/name")
def rename(kind: Kind, item_id: str, body: Naming, games: TheGames) -> Landing:
    """Rename it, and its file."""
    with blaming(Place(body.name, "name")):
        name = parse_name(body.name)
    if kind == "battles":
        _rename_battle(games.game(item_id), name)
    elif kind == "parties":
        Parties(games.storage).rename(item_id, name)
    else:
        with Library(games.storage).changing(item_id) as entry:
            entry.retype(patched(entry.text, [Patch("set", ["name"], name)]))
    return Landing(kind=kind, id=item_id)


@router.post("/library/{kind}/{item_id}/shelf")
def move(kind: Kind, item_id: str, body: Shelving, games: TheGames) -> Landing:
    """Archive it, delete it, or bring it back."""
    _shelves(games.storage, kind).move(item_id, body.shelf)
    return Landing(kind=kind, id=item_id)


@router.post("/library/{kind}/{item_id}/erase")
def erase(kind: Kind, item_id: str, games: TheGames) -> Landing:
    """Remove for good something that has been deleted."""
    _shelves(games.storage, kind).erase(item_id)
    return Landing(kind=kind, id=item_id)


@router.get("/library/parties/{party_id}/file")
def party_file(party_id: str, games: TheGames) -> Download:
    """A party, for an encounter's `from`."""
    text = Parties(games.storage).get(party_id).text
    return Download(name=f"{name_of(text)}.yaml", text=text)


def _send(party: Party, destination: Destination, games: OpenGames, last: Mapping[str, Any] | None = None) -> Landing:
    if destination.encounter is None:
        entry = blank_entry(get_ruleset(root_of(party.text).at("ruleset")), last)
        bring_in(party, entry)
        return shelve(entry, games)
    with Library(games.storage).changing(destination.encounter) as entry:
        bring_in(party, entry)
        sheet_of(entry, games)
    return Landing(kind="encounters", id=entry.id)


@router.post("/library/parties/{party_id}/send")
def send_party(party_id: str, body: Destination, games: TheGames) -> Landing:
    """Bring a party into an encounter."""
    return _send(Parties(games.storage).get(party_id), body, games)


@router.get("/battles/{battle_id}/party-file")
def party_of_battle(battle_id: str, games: TheGames) -> Download:
    """One file for all the players' ships that can fight on, with their damage."""
    name, text = party_after(games.game(battle_id).position.battle)
    return Download(name=f"{name}.yaml", text=text)


@router.post("/battles/{battle_id}/carry")
def carry(battle_id: str, body: Destination, games: TheGames) -> Landing:
    """Keep the party as this battle has left it, and bring it into an encounter."""
    party = party_of_game(games.game(battle_id), games.gallery)
    Parties(games.storage).add(party)
    return _send(party, body, games, games.game(battle_id).position.battle.encounter.document)
