"""Running jobs in processes of their own, here or on a Ray cluster. A job is a folder and a module that works on it."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from vehenv import InputError
from vehenv_training.jobs.cluster import run_on_ray
from vehenv_training.jobs.local import Job, Outcome, Processes, run_locally


def run_jobs(
    jobs: Sequence[Job], address: str | None, workers: int | None, kept: Processes | None = None
) -> Generator[Outcome, None, None]:
    """Each job as it ends: here, or on the Ray cluster at `address`. Closing the iterator stops the rest."""
    if workers is not None and workers < 1:
        raise InputError("at least one worker is needed")
    return run_on_ray(jobs, address, workers) if jobs and address else run_locally(jobs, workers, kept)
