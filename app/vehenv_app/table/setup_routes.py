"""Routes for what comes before a battle: the catalogue, the library, and encounters that a request holds whole."""

from __future__ import annotations

from typing import Any, NotRequired

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from vehenv import InputError
from vehenv.battle.battle import MAX_SEED
from vehenv.encounters.loading import build_encounter, stock_encounters
from vehenv.files.folders import NO_FILES, Bundle
from vehenv.files.layout import as_yaml
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.saves import MAX_SAVE_BYTES, is_save, parse_save
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, Findings
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_app.table import builder_routes, library_routes
from vehenv_app.table.drafts import Draft, TypedDraft
from vehenv_app.table.forms import RulesetForms, forms_of
from vehenv_app.table.game import SideName
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.previews import Preview, preview_of
from vehenv_app.table.routing import Download, TheGames, Upload, in_base64

router = APIRouter(tags=["Setting up"])
router.include_router(library_routes.router)
router.include_router(builder_routes.router)


class Start(Draft):
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    initiative: dict[str, int | str] = Field({}, description="Totals by ship. The engine rolls those left out.")
    typed: list[SideName] = Field(["players"], description="The sides whose dice are typed in.")


class Opened(TypedDict):
    """An encounter that names no file, or the id of a saved battle that is now at the table."""

    encounter: dict[str, Any] | None
    battle: str | None
    typed: NotRequired[dict[str, str]]
    """The encounter's own file, then the others that came with it, in base 64."""


class Saved(TypedDict):
    id: str
    name: str
    ruleset: str
    round: int
    winner: str | None
    saved: float
    """Seconds since 1970."""


@router.get("/rulesets")
def rulesets() -> list[RulesetForms]:
    """Each ruleset's stock content, and the forms that build its ships."""
    return [forms_of(get_ruleset(name)) for name in ruleset_names()]


@router.get("/encounters/{ruleset}/{name}")
def stock_encounter(ruleset: str, name: str, games: TheGames) -> Opened:
    """A stock encounter, with each ship written out."""
    stock = stock_encounters()
    if f"{ruleset}/{name}" not in stock:
        raise Place(f"{ruleset}/{name}").error("no such stock encounter", stock)
    path = stock[f"{ruleset}/{name}"]
    encounter = games.portable(build_encounter(read(path), NO_FILES), NO_FILES)
    return Opened(encounter=encounter, battle=None, typed=in_base64({path.name: path.read_bytes()}))


@router.get("/draft")
def first_draft(request: Request) -> Opened:
    """The encounter that `vehenv table` was started with, if any."""
    return Opened(encounter=request.app.state.draft, battle=None, typed=in_base64(request.app.state.typed))


@router.post("/files")
def open_files(upload: Upload, games: TheGames) -> Opened:
    """Open one encounter or save, with any ship, playbook and agent files that it names. Paths lead only among them."""
    return _opened(upload, games)


@all_errors_at_once()
def _opened(upload: Upload, games: OpenGames) -> Opened:
    files, findings, roots = Bundle(upload.files), Findings(), list[Place]()
    for name, data in upload.files.items():
        if name.casefold().endswith(".safetensors"):
            continue
        if is_save(data):
            return Opened(
                encounter=None,
                battle=games.take_up(parse_save(files.contents(name, MAX_SAVE_BYTES), name), name, files).id,
            )
        with findings.collecting():
            roots.append(files.read(name))
    findings.raise_any()
    encounters = [root for root in roots if root.get("players") or root.get("enemies")] or roots[
        : len(upload.files) == 1
    ]
    if len(encounters) != 1:
        raise InputError("choose one encounter or saved battle, together with the files that it names")
    typed = {str(root.file): upload.files[str(root.file)] for root in (*encounters, *roots)}
    return Opened(
        encounter=games.portable(build_encounter(encounters[0], files), files), battle=None, typed=in_base64(typed)
    )


@router.post("/check")
def check(draft: Draft, games: TheGames) -> Preview:
    """An encounter as it is understood."""
    encounter = draft.build()
    games.crews(encounter, NO_FILES)
    return preview_of(encounter, Place(draft.encounter))


@router.post("/encounter-file")
def encounter_file(draft: TypedDraft, games: TheGames) -> Download:
    """An encounter as a YAML file."""
    typed = draft.as_typed(games)
    text = typed.as_text() if typed else as_yaml({"format": FORMAT} | draft.encounter)
    return Download(name=f"{draft.build().name}.yaml", text=text)


@router.get("/battles")
def battles(games: TheGames) -> list[Saved]:
    """The saved battles that have not been deleted, latest first."""
    return [
        Saved(id=kept.id, name=each.name, ruleset=each.ruleset, round=each.round, winner=each.winner, saved=kept.saved)
        for kept, each in games.storage.summaries()
        if kept.shelf != "deleted"
    ]


@router.post("/battles", status_code=201)
def start(body: Start, games: TheGames) -> Opened:
    """Begin a battle."""
    return Opened(encounter=None, battle=games.start(body.build(), body.seed, body.initiative, body.typed).id)
