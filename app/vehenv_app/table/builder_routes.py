"""Routes for one encounter of the library. Each change is saved before it is answered, even if it leaves problems."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from vehenv.battle.battle import MAX_SEED
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.patching import Patch, patched
from vehenv.files.reading import MAX_BYTES
from vehenv.files.rewriting import rewritten
from vehenv.files.source import MAX_DEPTH, as_id, plain, within_bounds
from vehenv_app.table.berths import berths_of, rearrange
from vehenv_app.table.game import SideName
from vehenv_app.table.library import Library, Version
from vehenv_app.table.opening import Landing, take_files
from vehenv_app.table.previews import Sheet, sheet_of
from vehenv_app.table.routing import Body, Download, TheGames, Upload, in_base64
from vehenv_app.table.shelves import NoSuchBattle

router = APIRouter(prefix="/library/encounters/{entry_id}", tags=["The builder"])
_Short = Annotated[str, Field(max_length=64)]


class PatchBody(Body):
    op: Literal["set", "remove", "insert"]
    path: list[int | str] = Field(min_length=1, max_length=MAX_DEPTH, description="Through the sheet's `document`.")
    value: Any = None


class Edit(Body):
    revision: str = Field(description="Of the sheet that the patches were made for.")
    patches: list[PatchBody] = Field([], max_length=256)
    initiative: dict[_Short, _Short] | None = Field(None, max_length=64, description="All the totals, by berth.")
    typed: list[SideName] | None = Field(None, max_length=2)
    continues: bool = Field(False, description="Undo it together with the last edit, as the rest of a word.")
    writer: str | None = Field(None, max_length=64, description="Any name that tells this page from others.")


class Edited(TypedDict):
    sheet: Sheet
    overtook: bool
    """Another page had changed the encounter meanwhile. One undo brings back that page's version."""


class Attaching(Upload):
    finds_party: bool = Field(False, description="Bring in any party among them that the encounter does not name.")


class Rewrite(Body):
    revision: str = Field(description="Of the sheet that the text was made from.")
    text: str = Field(max_length=MAX_BYTES)


class Launch(Body):
    seed: int | None = Field(None, ge=0, le=MAX_SEED)


@router.get("")
def sheet(entry_id: str, games: TheGames) -> Sheet:
    """The encounter, as it is typed and as it is understood."""
    with Library(games.storage).changing(entry_id) as entry:
        return sheet_of(entry, games)


@router.post("/edits")
def edit(entry_id: str, body: Edit, games: TheGames) -> Edited:
    """Change only the lines that the patches lead to. An edit that is sent twice has the effect of one."""
    patches = [Patch(each.op, each.path, within_bounds(each.value)) for each in body.patches]
    with Library(games.storage).changing(entry_id) as entry:
        base, notes = entry.version(body.revision), entry.notes
        new = Version(
            text=patched(base.text, patches),
            initiative=base.initiative if body.initiative is None else body.initiative,
            typed=base.typed if body.typed is None else body.typed,
        )
        is_own = notes.writer == body.writer
        overtook = notes.now not in (base, new) and not is_own
        entry.advance(new, body.continues and is_own)
        notes.writer = body.writer
        return Edited(sheet=sheet_of(entry, games), overtook=overtook)


@router.post("/undo")
def undo(entry_id: str, games: TheGames) -> Sheet:
    """Take back the last change, if there is one."""
    with Library(games.storage).changing(entry_id) as entry:
        entry.step(backwards=True)
        return sheet_of(entry, games)


@router.post("/redo")
def redo(entry_id: str, games: TheGames) -> Sheet:
    """Bring back what was last undone."""
    with Library(games.storage).changing(entry_id) as entry:
        entry.step(backwards=False)
        return sheet_of(entry, games)


@router.post("/files")
def attach(entry_id: str, body: Attaching, games: TheGames) -> Sheet:
    """Keep files with the encounter, for its paths to lead to. Each replaces any of the same name."""
    with Library(games.storage).changing(entry_id) as entry:
        if body.finds_party:
            take_files(entry, body.files, games)
        else:
            entry.attach(body.files)
        return sheet_of(entry, games)


@router.get("/files")
def attached(entry_id: str, name: str, games: TheGames) -> dict[str, str]:
    """One of those files, under its name, in base 64."""
    files = Library(games.storage).get(entry_id).files
    if name not in files:
        raise NoSuchBattle("there is no such file")
    return in_base64({name: files[name]})


@router.post("/enemies")
def adopt(entry_id: str, body: Rewrite, games: TheGames) -> Sheet:
    """Take the text that Balance or Crews made. If the encounter has been changed since, take only its enemies."""
    with Library(games.storage).changing(entry_id) as entry:
        text = body.text
        if body.revision != entry.notes.now.revision:
            enemies, now = plain(entry.root(text).get("enemies")), plain(entry.root().node)
            wanted = {key: enemies if as_id(key) == "enemies" else each for key, each in now.items()}
            text = rewritten(entry.text.encode(errors="replace"), wanted)
        rearrange(entry, text)
        return sheet_of(entry, games)


@router.get("/file")
def file(entry_id: str, games: TheGames) -> Download:
    """The encounter's own text."""
    entry = Library(games.storage).get(entry_id)
    return Download(name=f"{entry.name}.yaml", text=entry.text)


@router.post("/start", status_code=201)
def start(entry_id: str, body: Launch, games: TheGames) -> Landing:
    """Begin a battle, with the encounter's initiative totals and choice of real dice."""
    entry = Library(games.storage).get(entry_id)
    editable, now = EditableEncounter(entry.root(), {}, entry.bundle), entry.notes.now
    totals = {name: now.initiative[berth] for berth, name in berths_of(editable).items() if berth in now.initiative}
    return Landing(kind="battles", id=games.start(editable.encounter, body.seed, totals, now.typed, entry.bundle).id)
