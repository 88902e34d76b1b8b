"""Jobs as processes on this machine. One that crashes takes no other with it."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Final, NamedTuple

from vehenv import VehenvError, load_plugin

LOG: Final = "log.txt"
_STAYS: Final = "VEHENV_JOB_STAYS"
_DONE: Final = ".done"


class Job(NamedTuple):
    module: str
    """Run as `python -m MODULE FOLDER PLUGIN...`; it should call `serve`."""
    folder: Path
    plugins: Sequence[Path]
    threads: int = 1
    device: str = "cpu"
    """As in a training config. A cluster reserves a GPU by it."""


Outcome = tuple[Job, str | None]
"""A job that has ended, and why, if it failed."""


def serve(work: Callable[[Path], object]) -> None:
    """A job's own side. It ends if whoever started it is killed, since that closes its standard input.

    A process that is to stay reads the folders of further jobs from there.
    """
    pipe, folders = os.fdopen(os.dup(0), "rb", buffering=0), SimpleQueue[Path]()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading a library can hang while standard input is read

    def watch() -> None:
        for line in pipe:
            folders.put(Path(os.fsdecode(line.rstrip(b"\n"))))
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    folder, plugins = Path(sys.argv[1]), sys.argv[2:]
    try:
        for plugin in plugins:
            load_plugin(plugin)
        work(folder)
        while _STAYS in os.environ:
            sys.stdout.flush()
            (folder / _DONE).touch()
            with ((folder := folders.get()) / LOG).open("ab") as log:
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
            work(folder)
    except VehenvError as error:
        sys.exit(str(error).replace("\n", "; "))


class Processes:
    """Those that wait for another job of the same module, since starting one takes longer than a short job does."""

    def __init__(self) -> None:
        self.idle: list[subprocess.Popen[bytes]] = []

    def given(self, job: Job) -> subprocess.Popen[bytes] | None:
        with suppress(IndexError, OSError):
            process = self.idle.pop()
            assert process.stdin is not None
            process.stdin.write(os.fsencode(job.folder) + b"\n")
            return process
        return None

    def close(self) -> None:
        while self.idle:
            self.idle.pop().communicate()


def run_here(
    job: Job,
    stop: threading.Event | None = None,
    variables: Mapping[str, str] | None = None,
    kept: Processes | None = None,
) -> str | None:
    """Its output is added to the folder's log, whose last line is the reason for a failure."""
    command = [sys.executable, "-P", "-m", job.module, str(job.folder), *map(str, job.plugins)]
    limits = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), str(job.threads))
    environment = {**os.environ, **limits, "PYTHONIOENCODING": "utf-8", **(variables or {})}
    environment |= {_STAYS: "yes"} if kept else {}
    (done := job.folder / _DONE).unlink(missing_ok=True)
    with (job.folder / LOG).open("a+", encoding="utf-8", errors="replace") as log:
        start = log.tell()
        process = (kept and kept.given(job)) or subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment
        )
        try:
            while process.returncode is None and not (done.exists() or (stop and stop.is_set())):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
        finally:
            if kept and done.exists():
                kept.idle.append(process)
            else:
                process.communicate()
        done.unlink(missing_ok=True)
        log.seek(start)
        last = log.read().strip().rpartition("\n")[2]
    if not process.returncode:
        return None
    return last if process.returncode == 1 and last else f"its process ended with status {process.returncode}"


def run_locally(
    jobs: Sequence[Job], workers: int | None, kept: Processes | None = None
) -> Generator[Outcome, None, None]:
    """By default, as many at once as there are cores for. Closing the iterator stops them."""
    threads, stop = max((job.threads for job in jobs), default=1), threading.Event()
    pool = ThreadPoolExecutor(workers or max(1, (os.cpu_count() or 1) // threads))
    try:
        futures = {pool.submit(run_here, job, stop, None, kept): job for job in jobs}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
