"""Sharing a batch between threads. Each starts on its own part, which is in its cache, and then helps the others."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv.engine.compiler import rule
from vehenv.engine.primitives import take_ticket

_BLOCK: Final = 8  # battles that are taken at once
_STRIDE: Final = 16  # between counters, so that no two share a cache line
ALONE: Final = np.empty(0, np.int64)


def new_counters(threads: int) -> NDArray[np.int64]:
    """For one call by each thread: how much of each part has been taken."""
    return np.zeros(threads * _STRIDE, np.int64)


@rule
def next_block(counters: MutableSequence[int], thread: int, count: int, done: int) -> tuple[int, int]:
    """The first and the end of the next places to work on, among `count`. A thread that is `ALONE` takes the rest."""
    threads = len(counters) // _STRIDE
    for turn in range(threads):
        part = (thread + turn) % threads
        first = part * count // threads + take_ticket(counters, part * _STRIDE, _BLOCK)
        end = min(first + _BLOCK, (part + 1) * count // threads)
        if first < end:
            return first, end
    return count if threads else done, count
