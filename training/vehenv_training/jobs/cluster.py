"""Jobs on a Ray cluster that shares no disk with us: a job's folder and plugins go out, and the folder comes back."""

from __future__ import annotations

import logging
import os
import re
import tempfile
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from time import monotonic
from typing import Any, Final

from vehenv import InputError, Problem
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_number
from vehenv.files.writing import write_file
from vehenv_training.jobs.local import Job, Outcome, run_here
from vehenv_training.jobs.sizes import Size, live_sizes, size_of

_RETRIES: Final = 3  # when a worker or its machine dies
_WAIT_VARIABLE: Final = "VEHENV_NODE_WAIT"
_WAIT_MINUTES: Final = 15  # for a node that an autoscaler may be starting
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


def _work(release: str, module: str, threads: int, files: Files, plugins: Files) -> tuple[str | None, Files]:
    import ray

    if (here := version("vehenv")) != release:
        return f"its node has vehenv {here}, and needs {release}", {}
    # Ray shows every GPU of its node to a task that has reserved none, and `auto` would then take another job's.
    visible = {"CUDA_VISIBLE_DEVICES": ",".join(map(str, ray.get_gpu_ids()))}
    with tempfile.TemporaryDirectory() as scratch:
        folder, code = Path(scratch, "job"), Path(scratch, "plugins")
        _unpack(files, folder)
        _unpack(plugins, code)
        job = Job(module, folder, [code / name for name in plugins], threads)
        return run_here(job, variables=visible), _pack(folder)


@contextmanager
def _joined(address: str) -> Iterator[Any]:
    """Ray takes some addresses as an order to start a cluster, which we never do."""
    place = Place(address, "address")
    if not re.fullmatch(r"auto|(ray://)?[^\s/]+:\d+", address):
        raise place.error("expected HOST:PORT, ray://HOST:PORT or auto")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError:
        raise InputError('--address needs Ray: in vehenv\'s folder, run pip install ".[cluster]"') from None
    if ray.is_initialized():
        raise place.error("this program has joined a Ray cluster already; call ray.shutdown() first")
    with ExitStack() as leaving:
        leaving.callback(ray.shutdown)
        try:
            ray.init(address=address, log_to_driver=False, logging_level="ERROR")
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise place.error(f"cannot join a Ray cluster here: {' '.join(str(error).split())}") from None
        try:
            yield ray
        except (ConnectionError, ray.exceptions.RayError) as error:
            raise place.error(f"lost the Ray cluster: {_last_line(error)}") from None


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]


def _minutes_to_wait() -> float:
    place = Place(os.environ.get(_WAIT_VARIABLE) or _WAIT_MINUTES, _WAIT_VARIABLE)
    with blaming(place):
        if (minutes := parse_number(place.node)) < 0:
            raise Misfit("expected a number of minutes, 0 or more")
    return float(minutes)


class _Queue:
    """The jobs that have not ended. Those that fit no node are handed over too, since that makes a cluster grow."""

    def __init__(self, ray: Any, jobs: Sequence[Job], workers: int) -> None:
        self._ray, self._task, self._workers = ray, ray.remote(_work), workers
        self.waiting, self.handed = list(jobs), dict[Any, tuple[Job, Size]]()

    def hand_over(self, nodes: Collection[Size]) -> None:
        """Jobs that can start go first, so that the others do not hold their places."""
        self.waiting.sort(key=lambda job: not size_of(job, nodes).fits(nodes))
        while self.waiting and len(self.handed) < self._workers:
            job = self.waiting.pop(0)
            size = size_of(job, nodes)
            plugins = {f"{number}/{path.name}": path.read_bytes() for number, path in enumerate(job.plugins)}
            task = self._task.options(num_cpus=size.cpus, num_gpus=size.gpus, max_retries=_RETRIES)
            self.handed[task.remote(version("vehenv"), job.module, job.threads, _pack(job.folder), plugins)] = job, size

    def ended(self) -> Iterator[Outcome]:
        """Waits a second for one."""
        for reference in self._ray.wait(list(self.handed), timeout=1)[0]:
            job, _ = self.handed.pop(reference)
            try:
                failure, files = self._ray.get(reference)
            except self._ray.exceptions.RayTaskError as error:
                failure, files = f"{_last_line(error)} (does every node have vehenv {version('vehenv')}?)", {}
            except self._ray.exceptions.RayError as error:
                failure, files = _last_line(error), {}
            _unpack(files, job.folder)
            yield job, failure

    def give_up(self, nodes: Collection[Size]) -> Iterator[Outcome]:
        """On every job of a size that was asked for in vain. One that can do without its GPU waits again."""
        in_vain, jobs = {size for _, size in self.handed.values()}, [job for job, _ in self.handed.values()]
        for reference in self.handed:
            self._ray.cancel(reference)
        jobs, self.waiting, self.handed = jobs + self.waiting, [], {}
        for job in jobs:
            if (size := size_of(job, nodes)) in in_vain:
                yield job, size.lack(nodes)
            else:
                self.waiting.append(job)


def run_on_ray(jobs: Sequence[Job], address: str, workers: int | None) -> Generator[Outcome, None, None]:
    """Every node needs vehenv installed. By default all jobs are handed over at once.

    Ray lets a job that fits no node wait for ever, and has no public way to say whether the cluster can grow. So
    such jobs fail once there has been nothing else to do for a while.
    """
    minutes = _minutes_to_wait()
    with _joined(address) as ray:
        queue, deadline = _Queue(ray, jobs, workers or len(jobs)), None
        while queue.waiting or queue.handed:
            nodes = live_sizes(ray.nodes())
            queue.hand_over(nodes)
            sizes = [size for _, size in queue.handed.values()]
            if any(size.fits(nodes) for size in sizes):
                deadline = None
            elif deadline is None:
                deadline = monotonic() + 60 * minutes
                logging.getLogger("vehenv").warning(
                    "A job cannot start: %s. Waiting up to %g minutes for the cluster to grow; %s sets how long.",
                    sizes[0].lack(nodes),
                    minutes,
                    _WAIT_VARIABLE,
                )
            elif monotonic() >= deadline:
                deadline = None
                yield from queue.give_up(nodes)
                continue
            yield from queue.ended()
