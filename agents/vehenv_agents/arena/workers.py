"""Spreading work over the cores, with progress, in a way that can be stopped."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Final, TypeVar

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[str, float, str], None]
"""Told the stage, the share of it that is done, and a remark. Whatever it raises stops the work."""

_HEARTBEAT: Final = 0.2


class Workers:
    def __init__(self, progress: Progress | None = None, threads: int | None = None) -> None:
        self._progress, self._threads = progress, threads or min(os.cpu_count() or 1, 8)
        self._latest: tuple[str, float, str] | None = None
        self._stopped = threading.Event()

    def report(self, stage: str, share: float, remark: str = "") -> None:
        self._latest = stage, min(share, 1.0), remark
        if self._progress:
            self._progress(*self._latest)

    def check(self) -> None:
        """Long pieces of work call this, and so end with the rest."""
        if self._stopped.is_set():
            raise CancelledError

    def map(self, work: Callable[[T], R], items: Sequence[T], stage: str | None = None) -> list[R]:
        """Without a `stage` of its own, it repeats the latest report while it waits."""
        pool, results = ThreadPoolExecutor(self._threads), list[R]()
        try:
            for future in [pool.submit(work, item) for item in items]:
                while True:
                    if stage:
                        self.report(stage, len(results) / len(items))
                    elif self._latest:
                        self.report(*self._latest)
                    if wait([future], _HEARTBEAT).done:
                        break
                results.append(future.result())
        except BaseException:
            self._stopped.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
        if stage:
            self.report(stage, 1)
        return results
