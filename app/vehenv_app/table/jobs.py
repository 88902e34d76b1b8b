"""Long pieces of game prep, which run beside the table one at a time and can be cancelled."""

from __future__ import annotations

import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from vehenv import InputError, VehenvError
from vehenv_agents.arena.workers import Progress
from vehenv_app.table.routing import Download
from vehenv_app.table.shelves import NoSuchBattle

_KEPT: Final = 12


@dataclass(frozen=True)
class Product:
    lines: list[str]
    data: dict[str, Any]
    page: Download | None = None
    files: list[Download] = field(default_factory=list)
    encounter: dict[str, Any] | None = None
    """The changed encounter, unless it is one of the library's."""
    typed: dict[str, str] | None = None
    """Its files, if it was made from those of the request."""


@dataclass(frozen=True)
class Errand:
    """What a job is for, so that a page which did not start it can show it."""

    task: str
    subject: str
    """The name of the encounter or the battle."""
    entry: str | None = None
    """The encounter's id in the library."""
    revision: str | None = None


@dataclass
class Job:
    errand: Errand
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    stage: str = "Starting"
    share: float = 0.0
    problems: list[str] = field(default_factory=list)
    product: Product | None = None
    is_dismissed: bool = False


class Jobs:
    def __init__(self) -> None:
        self._jobs, self._lock, self._running = dict[str, Job](), threading.Lock(), threading.Lock()

    def _run(self, job: Job, work: Callable[[Progress], Product]) -> None:
        def progress(stage: str, share: float, remark: str) -> None:
            if job.state == "cancelled":
                raise CancelledError
            job.stage, job.share = stage, share

        try:
            with self._running:  # a cancelled job may still be winding down
                progress(job.stage, 0, "")
                product = work(progress)
            progress("Done", 1, "")
            job.product, job.state = product, "done"
        except CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, VehenvError):
                logging.getLogger(__name__).exception("a job failed")
            job.problems, job.state = str(error).splitlines() or ["the job failed"], "failed"

    def start(self, errand: Errand, work: Callable[[Progress], Product]) -> Job:
        with self._lock:
            if any(job.state == "running" for job in self._jobs.values()):
                raise InputError("another job is running; wait for it, or cancel it")
            job = Job(errand)
            self._jobs = dict([*self._jobs.items(), (job.id, job)][-_KEPT:])
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def latest(self) -> Job | None:
        return next(reversed(self._jobs.values()), None)

    def get(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise NoSuchBattle("there is no such job; the table may have been started again")
        return self._jobs[job_id]

    def cancel(self, job: Job | None) -> None:
        if job and job.state == "running":
            job.state = "cancelled"
