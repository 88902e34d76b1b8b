"""As much of Ray 2.61 as jobs use, in this process and on a clock of its own."""

import os
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch


class RayError(Exception):
    pass


class RayTaskError(RayError):
    pass


@dataclass
class Node:
    cpus: int
    gpus: tuple[str, ...] = ()
    """As CUDA_VISIBLE_DEVICES listed them for `ray start`."""
    up_from: float = 0
    up_until: float = float("inf")


@dataclass(eq=False)
class Task:
    call: object
    cpus: float
    gpus: float


class Ray:
    """A task that fits no node waits without a word."""

    exceptions = SimpleNamespace(RayError=RayError, RayTaskError=RayTaskError)

    def __init__(self, *nodes, refusal=None, seconds_busy=0):
        self._nodes, self._refusal, self._seconds_busy = nodes, refusal, seconds_busy
        self.now, self.joined, self.tasks, self.pending, self._reserved = 0, False, [], [], []

    def is_initialized(self):
        return self.joined

    def init(self, address, **_):
        if self._refusal:
            raise self._refusal
        self.joined = True

    def shutdown(self):
        self.joined = False

    def _is_up(self, node):
        return node.up_from <= self.now < node.up_until

    def nodes(self):
        listed = []
        for node in (each for each in self._nodes if each.up_from <= self.now):
            resources = {"CPU": float(node.cpus), "GPU": float(len(node.gpus)), "memory": 1e9}
            listed.append({"Alive": self._is_up(node), "Resources": {k: v for k, v in resources.items() if v}})
        return listed

    def remote(self, function):
        def options(num_cpus, num_gpus, max_retries):
            def submit(*arguments):
                self.tasks.append(task := Task(lambda: function(*arguments), num_cpus, num_gpus))
                self.pending.append(task)
                return task

            return SimpleNamespace(remote=submit)

        return SimpleNamespace(options=options)

    def _node_for(self, task):
        fitting = (each for each in self._nodes if task.cpus <= each.cpus and task.gpus <= len(each.gpus))
        return next(filter(self._is_up, fitting), None)

    def wait(self, tasks, timeout):
        ready = [each for each in tasks if self.now >= self._seconds_busy and self._node_for(each)][:1]
        self.now += 0 if ready else timeout
        assert self.now < 10_000, "it would wait for ever"
        return ready, [each for each in tasks if each not in ready]

    def cancel(self, task):
        self.pending.remove(task)

    def get(self, task):
        """A task that has reserved no GPU is left with its node's CUDA_VISIBLE_DEVICES."""
        self.pending.remove(task)
        node = self._node_for(task)
        self._reserved = list(node.gpus[-1:]) if task.gpus else []
        with patch.dict(os.environ, CUDA_VISIBLE_DEVICES=",".join(self._reserved or node.gpus)):
            return task.call()

    def get_gpu_ids(self):
        return self._reserved
