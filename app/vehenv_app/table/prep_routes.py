"""Routes for game prep. Each starts a job, which is then watched or cancelled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

import vehenv_agents
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.folders import NO_FILES
from vehenv.files.layout import as_typed
from vehenv.files.source import Place, plain
from vehenv_agents.arena.workers import Progress
from vehenv_app.reports import pages, prep
from vehenv_app.table.battle_routes import TheGame
from vehenv_app.table.compiling import compile_apart
from vehenv_app.table.jobs import Job, Jobs, Product
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.setup_routes import Body, Download, Draft, TheGames, TypedDraft, in_base64
from vehenv_app.table.storage import NoSuchBattle

router = APIRouter(tags=["Game prep"])
reports = APIRouter(include_in_schema=False)
_REPORT_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


TheJobs = Annotated[Jobs, Depends(_jobs)]


class Seeded(Body):
    seed: int = Field(0, ge=0, lt=2**32)


class Effortful(Seeded):
    effort: float = Field(1, ge=0.01, le=10)


class RateBody(Draft, Seeded):
    battles: int | None = Field(None, ge=1, le=100_000)


class BalanceBody(TypedDraft, Seeded):
    target: float | str = Field(description="The players' chance of winning, or a difficulty word.")
    lock: list[str] = Field([], max_length=32)


class CardBody(Draft, Effortful):
    pass


class CrewBody(TypedDraft, Effortful):
    style: str | None = None
    strength: Literal["rookie", "drilled", "ace"] = "drilled"


def _start(jobs: Jobs, games: OpenGames, draft: Draft, work: Callable[[EditableEncounter, Progress], Product]) -> Job:
    encounter = draft.build()
    games.crews(encounter, NO_FILES)  # refuses any agent that is not built in, inline or on the storage
    typed = draft.as_typed(games) if isinstance(draft, TypedDraft) else None

    def run(progress: Progress) -> Product:
        compile_apart(encounter.ruleset)
        return work(
            typed
            or EditableEncounter(Place(draft.encounter, file=str(games.storage.networks / "draft")), {}, NO_FILES),
            progress,
        )

    return jobs.start(run)


def _rewritten(
    games: OpenGames, draft: TypedDraft, editable: EditableEncounter, lines: Iterable[str], data: dict[str, Any]
) -> Product:
    file = Download(name=f"{editable.encounter.name}.yaml", text=editable.as_text())
    if editable.files is NO_FILES:
        return Product(list(lines), data, None, [file], plain(editable.document.node))
    typed = in_base64(draft.typed | {next(iter(draft.typed)): file["text"].encode()})
    return Product(list(lines), data, None, [file], games.portable(editable.encounter, NO_FILES), typed)


@router.post("/prep/rate", status_code=202)
def rate(body: RateBody, jobs: TheJobs, games: TheGames) -> Job:
    """The odds of an encounter, with a report."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        rating = vehenv_agents.rate(editable.encounter, battles=body.battles, seed=body.seed, progress=progress)
        page = Download(name=f"{rating.encounter.name} odds.html", text=pages.rating_page(rating))
        return Product(list(prep.rating_lines(rating)), rating.as_json(), page)

    return _start(jobs, games, body, work)


@router.post("/prep/balance", status_code=202)
def balance(body: BalanceBody, jobs: TheJobs, games: TheGames) -> Job:
    """Change the enemies to meet a target."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.balance(editable, body.target, lock=body.lock, seed=body.seed, progress=progress)
        return _rewritten(games, body, result.manuscript, prep.balanced_lines(result), result.as_json())

    return _start(jobs, games, body, work)


@router.post("/prep/crew", status_code=202)
def crew(body: CrewBody, jobs: TheJobs, games: TheGames) -> Job:
    """Give each enemy ship a named crew and a playbook."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.crew(editable, **body.model_dump(exclude={"encounter", "typed"}), progress=progress)
        return _rewritten(games, body, result.manuscript, prep.crews_lines(result), result.as_json())

    return _start(jobs, games, body, work)


@router.post("/prep/card", status_code=202)
def card(body: CardBody, jobs: TheJobs, games: TheGames) -> Job:
    """A printable tactics card, and its playbook."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.card(editable.encounter, effort=body.effort, seed=body.seed, progress=progress)
        page = Download(name=f"{result.encounter.name} card.html", text=pages.card_page(result))
        playbook = Download(name=f"{result.encounter.name} card.playbook.yaml", text=as_typed(result.playbook))
        return Product(list(prep.card_lines(result)), result.as_json(), page, [playbook])

    return _start(jobs, games, body, work)


@router.post("/battles/{battle_id}/review", status_code=202)
def review(body: Effortful, jobs: TheJobs, game: TheGame) -> Job:
    """A battle's costliest orders, and luck against skill."""
    position = game.position
    battle, crewing = position.battle, game.crewing(position)

    def work(progress: Progress) -> Product:
        result = vehenv_agents.review(battle, effort=body.effort, seed=body.seed, progress=progress, **crewing)
        page = Download(name=f"{battle.encounter.name} review.html", text=pages.review_page(result))
        return Product(list(prep.review_lines(result, turns=False)), result.as_json(), page)

    return jobs.start(work)


@router.get("/jobs/{job_id}")
def job(job_id: str, jobs: TheJobs) -> Job:
    """How far a job has got, and what it made. Its page, if any, is also at /reports/{job_id}."""
    return jobs.get(job_id)


@router.post("/jobs/{job_id}/cancel")
def cancel(job_id: str, jobs: TheJobs) -> Job:
    """Stop a job. Nothing comes of it."""
    jobs.cancel(jobs.get(job_id))
    return jobs.get(job_id)


@reports.get("/reports/{job_id}")
def report(job_id: str, jobs: TheJobs) -> HTMLResponse:
    """A link cannot carry the GM's token, so the job's id, which only the GM is told, stands for it."""
    product = jobs.get(job_id).product
    if not (product and product.page):
        raise NoSuchBattle("this job has no page")
    return HTMLResponse(product.page["text"], headers={"Content-Security-Policy": _REPORT_POLICY})
