"""Jobs on a Ray cluster that shares no disk with us: a job's folder and plugins go out, and the folder comes back."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from vehenv import InputError, Problem
from vehenv.files.writing import write_file
from vehenv_training.jobs.local import Job, Outcome, run_here

_RETRIES: Final = 3  # when a worker or its machine dies
Files = Mapping[str, bytes]


def _pack(folder: Path) -> Files:
    """Oldest first, so that a copy that is cut short is one that the job itself could have left."""
    paths = [each for each in folder.rglob("*") if each.is_file() and not each.name.startswith(".")]
    paths.sort(key=lambda each: each.stat().st_mtime_ns)
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in paths}


def _unpack(files: Files, folder: Path) -> None:
    for name, data in files.items():
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise InputError(Problem("a worker sent a file from outside the job's folder", value=name))
        write_file(folder / name, data)


def _work(module: str, threads: int, files: Files, plugins: Files) -> tuple[str | None, Files]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, code = Path(scratch, "job"), Path(scratch, "plugins")
        _unpack(files, folder)
        _unpack(plugins, code)
        return run_here(Job(module, folder, [code / name for name in plugins], threads)), _pack(folder)


def _join(address: str) -> Any:
    """Ray takes some addresses as an order to start a cluster, which we never do."""
    if not re.fullmatch(r"auto|(ray://)?[^\s/]+:\d+", address):
        raise InputError(Problem("expected HOST:PORT, ray://HOST:PORT or auto", key="address", value=address))
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError:
        raise InputError('--address needs Ray: in vehenv\'s folder, run pip install ".[cluster]"') from None
    try:
        ray.init(address=address, log_to_driver=False, logging_level="ERROR")
    except ConnectionError as error:
        raise InputError(Problem(f"cannot join a Ray cluster here: {error}", key="address", value=address)) from None
    return ray


def run_on_ray(jobs: Sequence[Job], address: str, workers: int | None) -> Generator[Outcome, None, None]:
    """Every node needs vehenv installed. By default all jobs are handed over at once."""
    ray, waiting, running = _join(address), list(jobs), dict[Any, Job]()
    try:
        task = ray.remote(_work)
        while waiting or running:
            while waiting and len(running) < (workers or len(jobs)):
                job = waiting.pop(0)
                plugins = {f"{number}/{path.name}": path.read_bytes() for number, path in enumerate(job.plugins)}
                sized = task.options(num_cpus=job.threads, num_gpus=job.gpus, max_retries=_RETRIES)
                running[sized.remote(job.module, job.threads, _pack(job.folder), plugins)] = job
            for ended in ray.wait(list(running), timeout=1)[0]:
                job = running.pop(ended)
                try:
                    failure, files = ray.get(ended)
                except ray.exceptions.RayError as error:
                    failure, files = str(error).strip().rpartition("\n")[2], {}
                _unpack(files, job.folder)
                yield job, failure
    finally:
        ray.shutdown()
