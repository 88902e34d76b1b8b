"""Routes for game prep. Each starts a job, which is then watched or cancelled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

import vehenv_agents
from vehenv.encounters.manuscript import Manuscript
from vehenv.files.folders import NO_FILES
from vehenv.files.layout import as_typed
from vehenv.files.source import Place, plain
from vehenv_agents.arena.workers import Progress
from vehenv_app.reports import pages, prep
from vehenv_app.table.battle_routes import TheGame
from vehenv_app.table.jobs import Job, Jobs, Product
from vehenv_app.table.room import Room, compile_apart
from vehenv_app.table.setup_routes import Body, Download, Draft, TheRoom, TypedDraft, in_base64
from vehenv_app.table.shelf import NoSuchBattle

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


def _start(jobs: Jobs, room: Room, draft: Draft, work: Callable[[Manuscript, Progress], Product]) -> Job:
    encounter = draft.build()
    room.crews(encounter, NO_FILES)  # refuses any agent that is not built in, inline or on the shelf
    typed = draft.as_typed(room) if isinstance(draft, TypedDraft) else None

    def run(progress: Progress) -> Product:
        compile_apart(encounter.ruleset)
        return work(
            typed or Manuscript(Place(draft.encounter, file=str(room.shelf.networks / "draft")), {}, NO_FILES), progress
        )

    return jobs.start(run)


def _rewritten(
    room: Room, draft: TypedDraft, manuscript: Manuscript, lines: Iterable[str], data: dict[str, Any]
) -> Product:
    file = Download(name=f"{manuscript.encounter.name}.yaml", text=manuscript.as_text())
    if manuscript.files is NO_FILES:
        return Product(list(lines), data, None, [file], plain(manuscript.document.node))
    typed = in_base64(draft.typed | {next(iter(draft.typed)): file["text"].encode()})
    return Product(list(lines), data, None, [file], room.portable(manuscript.encounter, NO_FILES), typed)


@router.post("/prep/rate", status_code=202)
def rate(body: RateBody, jobs: TheJobs, room: TheRoom) -> Job:
    """The odds of an encounter, with a report."""

    def work(manuscript: Manuscript, progress: Progress) -> Product:
        rating = vehenv_agents.rate(manuscript.encounter, battles=body.battles, seed=body.seed, progress=progress)
        page = Download(name=f"{rating.encounter.name} odds.html", text=pages.rating_page(rating))
        return Product(list(prep.rating_lines(rating)), rating.as_json(), page)

    return _start(jobs, room, body, work)


@router.post("/prep/balance", status_code=202)
def balance(body: BalanceBody, jobs: TheJobs, room: TheRoom) -> Job:
    """Change the enemies to meet a target."""

    def work(manuscript: Manuscript, progress: Progress) -> Product:
        result = vehenv_agents.balance(manuscript, body.target, lock=body.lock, seed=body.seed, progress=progress)
        return _rewritten(room, body, result.manuscript, prep.balanced_lines(result), result.as_json())

    return _start(jobs, room, body, work)


@router.post("/prep/crew", status_code=202)
def crew(body: CrewBody, jobs: TheJobs, room: TheRoom) -> Job:
    """Give each enemy ship a named crew and a playbook."""

    def work(manuscript: Manuscript, progress: Progress) -> Product:
        result = vehenv_agents.crew(manuscript, **body.model_dump(exclude={"encounter", "typed"}), progress=progress)
        return _rewritten(room, body, result.manuscript, prep.crews_lines(result), result.as_json())

    return _start(jobs, room, body, work)


@router.post("/prep/card", status_code=202)
def card(body: CardBody, jobs: TheJobs, room: TheRoom) -> Job:
    """A printable tactics card, and its playbook."""

    def work(manuscript: Manuscript, progress: Progress) -> Product:
        result = vehenv_agents.card(manuscript.encounter, effort=body.effort, seed=body.seed, progress=progress)
        page = Download(name=f"{result.encounter.name} card.html", text=pages.card_page(result))
        playbook = Download(name=f"{result.encounter.name} card.playbook.yaml", text=as_typed(result.playbook))
        return Product(list(prep.card_lines(result)), result.as_json(), page, [playbook])

    return _start(jobs, room, body, work)


@router.post("/battles/{battle_id}/review", status_code=202)
def review(body: Effortful, jobs: TheJobs, game: TheGame) -> Job:
    """A battle's costliest orders, and luck against skill."""
    battle = game.position.battle

    def work(progress: Progress) -> Product:
        result = vehenv_agents.review(battle, effort=body.effort, seed=body.seed, progress=progress)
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
