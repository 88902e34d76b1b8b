"""What a job reserves on a cluster, and whether any node has that much."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from vehenv_training.jobs.local import Job


class Size(NamedTuple):
    """Of a job, or of a node when it is idle."""

    cpus: float
    gpus: float

    def __str__(self) -> str:
        return f"{self.cpus:g} CPU{'s' * (self.cpus != 1)} and {self.gpus:g} GPU{'s' * (self.gpus != 1)}"

    def fits(self, nodes: Collection[Size]) -> bool:
        return any(self.cpus <= node.cpus and self.gpus <= node.gpus for node in nodes)

    def lack(self, nodes: Collection[Size]) -> str:
        return f"it needs {self} on one node, and the nodes have {', or '.join(map(str, sorted(nodes))) or 'gone'}"


def live_sizes(nodes: Iterable[Mapping[str, Any]]) -> set[Size]:
    """From `ray.nodes()`, which lists dead nodes too, and leaves out a resource that a node has none of."""
    return {Size(each["Resources"].get("CPU", 0), each["Resources"].get("GPU", 0)) for each in nodes if each["Alive"]}


def size_of(job: Job, nodes: Collection[Size]) -> Size:
    with_gpu = Size(job.threads, 1)
    wanted = job.device.startswith("cuda") or (job.device == "auto" and with_gpu.fits(nodes))
    return with_gpu if wanted else Size(job.threads, 0)
