"""Routes for what comes before a battle: the catalogue, files, the builder, and starting."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Depends, Request
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from vehenv import Encounter, InputError
from vehenv.battle.battle import MAX_SEED
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import build_encounter, stock_encounters
from vehenv.files.folders import NO_FILES, Bundle
from vehenv.files.layout import as_yaml
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.rewriting import as_read
from vehenv.files.saves import MAX_SAVE_BYTES, is_save, parse_save
from vehenv.files.source import Place, within_bounds
from vehenv.files.validation import FORMAT, Findings
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv_app.reports.cards import Card, Scene, cards_of, scene_of
from vehenv_app.table.forms import RulesetForms, forms_of
from vehenv_app.table.game import SideName
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.sightings import telltale_names

router = APIRouter(tags=["Setting up"])


def _games(request: Request) -> OpenGames:
    games: OpenGames = request.app.state.games
    return games


TheGames = Annotated[OpenGames, Depends(_games)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(Body):
    files: dict[str, Base64Bytes] = Field(min_length=1, max_length=64, description="By name, in base 64.")


class Draft(Body):
    encounter: dict[str, Any] = Field(description="As in an encounter file. No path in it is followed.")

    def build(self) -> Encounter:
        return build_encounter(Place(within_bounds(self.encounter)), NO_FILES)


class TypedDraft(Draft):
    typed: dict[str, Base64Bytes] = Field(
        {}, max_length=64, description="As `Opened` gave them. While they still say the same, their comments are kept."
    )

    def as_typed(self, games: OpenGames) -> EditableEncounter | None:
        """None if the draft has been changed since, or if the files name an agent's file."""
        draft = games.portable(self.build(), NO_FILES)
        if self.typed:
            (own, first), *others = self.typed.items()
            # Agents are looked for beside the file.
            name = str(games.storage.networks / PurePosixPath(own.replace("\\", "/")).name)
            files = Bundle(dict([*others, (name, first)]))
            with suppress(InputError):
                editable = EditableEncounter(files.read(name), {}, files)
                if as_read(games.portable(editable.encounter, NO_FILES)) == as_read(draft):
                    return editable
        return None


class Start(Draft):
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    initiative: dict[str, int | str] = Field({}, description="Totals by ship. The engine rolls those left out.")
    typed: list[SideName] = Field(["players"], description="The sides whose dice are typed in.")


def in_base64(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: b64encode(data).decode() for name, data in files.items()}


class Opened(TypedDict):
    """An encounter for the builder, or the id of a saved battle that is now at the table."""

    encounter: dict[str, Any] | None
    battle: str | None
    typed: NotRequired[dict[str, str]]
    """The encounter's own file, then the others that came with it, in base 64."""


class Preview(Scene):
    ships: list[Card]
    warnings: list[str]


class Download(TypedDict):
    name: str
    text: str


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


def _doubts_of_openings(encounter: Encounter, draft: Draft) -> Iterator[str]:
    for doubt in encounter.warnings:
        if found := re.fullmatch(r"(\w+)\.ships\[([0-9]+)\]\.(arrives|hidden)", doubt.key or ""):
            name = Place(draft.encounter).at(found[1], "ships", int(found[2])).get("name")
            yield f"{name or f'Ship {int(found[2]) + 1} of the {found[1]}'}: {doubt.cause}"


@router.post("/check")
def check(draft: Draft, games: TheGames) -> Preview:
    """An encounter as it is understood."""
    encounter = draft.build()
    games.crews(encounter, NO_FILES)
    view = view_of(encounter)
    warnings = [f"{sheet.name}: {each.cause}" for sheet in encounter.ships for each in sheet.manifest.warnings]
    warnings += [*_doubts_of_openings(encounter, draft), *telltale_names(view)]
    return Preview(**scene_of(encounter, view), ships=cards_of(encounter, view), warnings=warnings)


@router.post("/encounter-file")
def encounter_file(draft: TypedDraft, games: TheGames) -> Download:
    """An encounter as a YAML file."""
    typed = draft.as_typed(games)
    text = typed.as_text() if typed else as_yaml({"format": FORMAT} | draft.encounter)
    return Download(name=f"{draft.build().name}.yaml", text=text)


@router.get("/battles")
def battles(games: TheGames) -> list[Saved]:
    """The saved battles, latest first."""
    return [Saved(**each) for each in games.storage.summaries()]  # type: ignore[typeddict-item]


@router.post("/battles", status_code=201)
def start(body: Start, games: TheGames) -> Opened:
    """Begin a battle. A ruleset's first takes a minute or two, to compile."""
    return Opened(encounter=None, battle=games.start(body.build(), body.seed, body.initiative, body.typed).id)
