"""Routes for game prep. Each starts a job, which is then watched or cancelled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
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
from vehenv_app.table.agent_paths import for_prep
from vehenv_app.table.battle_routes import TheGame
from vehenv_app.table.compiling import compile_apart
from vehenv_app.table.drafts import TypedDraft
from vehenv_app.table.jobs import Errand, Job, Jobs, Product
from vehenv_app.table.library import Entry, Library
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.routing import Body, Download, TheGames, in_base64
from vehenv_app.table.shelves import NoSuchBattle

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


class Subject(TypedDraft):
    encounter: dict[str, Any] = Field({}, description="As in an encounter file. No path in it is followed.")
    entry: str | None = Field(None, description="The id of an encounter in the library, in place of `encounter`.")


class RateBody(Subject, Seeded):
    battles: int | None = Field(None, ge=1, le=100_000)


class BalanceBody(Subject, Seeded):
    target: float | str = Field(description="The players' chance of winning, or a difficulty word.")
    lock: list[str] = Field([], max_length=32)


class CardBody(Subject, Effortful):
    pass


class CrewBody(Subject, Effortful):
    style: str | None = None
    strength: Literal["rookie", "drilled", "ace"] | None = Field(
        "drilled", description="With null, the encounter stays as hard as it is."
    )


class _Commission:
    """The encounter that a job works on, as it was when the job was asked for."""

    def __init__(self, task: str, subject: Subject, games: OpenGames) -> None:
        self._subject, self._games = subject, games
        self._entry: Entry | None = None if subject.entry is None else Library(games.storage).get(subject.entry)
        encounter = self._entry.build() if self._entry else subject.build()
        # This refuses any agent that is not built in, inline, in storage or among the encounter's files.
        games.crews(encounter, self._entry.bundle if self._entry else NO_FILES)
        self._ruleset, revision = encounter.ruleset, self._entry.notes.now.revision if self._entry else None
        self._errand = Errand(task, encounter.name, subject.entry, revision)

    def _editable(self) -> EditableEncounter:
        if self._entry:
            return for_prep(self._entry, self._games.storage)
        root = Place(self._subject.encounter, file=str(self._games.storage.networks / "draft"))
        return self._subject.as_typed(self._games) or EditableEncounter(root, {}, NO_FILES)

    def start(self, jobs: Jobs, work: Callable[[EditableEncounter, Progress], Product]) -> Job:
        def run(progress: Progress) -> Product:
            if not self._ruleset.is_compiled:
                progress("Compiling the rules, which takes a minute or two, once", 0, "")
                compile_apart(self._ruleset)
            return work(self._editable(), progress)

        return jobs.start(self._errand, run)

    def rewritten(self, editable: EditableEncounter, lines: Iterable[str], data: dict[str, Any]) -> Product:
        name, given = f"{self._errand.subject}.yaml", self._subject.typed
        if self._entry:
            text = replace(editable, root=self._entry.root(), files=self._entry.bundle).as_text()
            return Product(list(lines), data, None, [Download(name=name, text=text)])
        file = Download(name=name, text=editable.as_text())
        if editable.files is NO_FILES:
            return Product(list(lines), data, None, [file], plain(editable.document.node))
        typed = in_base64(given | {next(iter(given)): file["text"].encode()})
        return Product(list(lines), data, None, [file], self._games.portable(editable.encounter, NO_FILES), typed)


@router.post("/prep/rate", status_code=202)
def rate(body: RateBody, jobs: TheJobs, games: TheGames) -> Job:
    """The odds of an encounter, with a report."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        rating = vehenv_agents.rate(editable.encounter, battles=body.battles, seed=body.seed, progress=progress)
        page = Download(name=f"{rating.encounter.name} odds.html", text=pages.rating_page(rating))
        return Product(list(prep.rating_lines(rating)), rating.as_json(), page)

    return _Commission("Rate", body, games).start(jobs, work)


@router.post("/prep/balance", status_code=202)
def balance(body: BalanceBody, jobs: TheJobs, games: TheGames) -> Job:
    """Change the enemies to meet a target."""
    commission = _Commission("Balance", body, games)

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.balance(editable, body.target, lock=body.lock, seed=body.seed, progress=progress)
        return commission.rewritten(result.manuscript, prep.balanced_lines(result), result.as_json())

    return commission.start(jobs, work)


@router.post("/prep/crew", status_code=202)
def crew(body: CrewBody, jobs: TheJobs, games: TheGames) -> Job:
    """Give each enemy ship a named crew and a playbook."""
    commission = _Commission("Crews", body, games)

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.crew(editable, **body.model_dump(exclude=set(Subject.model_fields)), progress=progress)
        return commission.rewritten(result.manuscript, prep.crews_lines(result), result.as_json())

    return commission.start(jobs, work)


@router.post("/prep/card", status_code=202)
def card(body: CardBody, jobs: TheJobs, games: TheGames) -> Job:
    """A printable tactics card, and its playbook."""

    def work(editable: EditableEncounter, progress: Progress) -> Product:
        result = vehenv_agents.card(editable.encounter, effort=body.effort, seed=body.seed, progress=progress)
        page = Download(name=f"{result.encounter.name} card.html", text=pages.card_page(result))
        playbook = Download(name=f"{result.encounter.name} card.playbook.yaml", text=as_typed(result.playbook))
        return Product(list(prep.card_lines(result)), result.as_json(), page, [playbook])

    return _Commission("Tactics card", body, games).start(jobs, work)


@router.post("/battles/{battle_id}/review", status_code=202)
def review(body: Effortful, jobs: TheJobs, game: TheGame) -> Job:
    """A battle's costliest orders, and luck against skill."""
    position = game.position
    battle, crewing = position.battle, game.crewing(position)

    def work(progress: Progress) -> Product:
        result = vehenv_agents.review(battle, effort=body.effort, seed=body.seed, progress=progress, **crewing)
        page = Download(name=f"{battle.encounter.name} review.html", text=pages.review_page(result))
        return Product(list(prep.review_lines(result, turns=False)), result.as_json(), page)

    return jobs.start(Errand("Review", battle.encounter.name), work)


@router.get("/jobs")
def latest(jobs: TheJobs) -> Job | None:
    """The latest job, until it is cancelled or dismissed."""
    found = jobs.latest()
    return None if not found or found.is_dismissed or found.state == "cancelled" else found


@router.post("/jobs/{job_id}/dismiss")
def dismiss(job_id: str, jobs: TheJobs) -> Job:
    """Leave a finished job out of `GET jobs`."""
    found = jobs.get(job_id)
    found.is_dismissed = found.state != "running"
    return found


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
