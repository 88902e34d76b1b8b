"""Compiling the drivers for one ruleset, and keeping the result on disk."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from filelock import FileLock
from numba.core import event
from platformdirs import user_cache_path

from vehenv.engine.compiler import KernelCompiler, record_type
from vehenv.engine.drivers import DRIVERS, JOURNALLED_DRIVERS
from vehenv.engine.records import cached
from vehenv.engine.state import State

Kernels = SimpleNamespace
"""The functions of `drivers.py` for one ruleset, by name."""


def cache_folder(name: str, state: type[State]) -> Path:
    """Numba misses edits to a callee in another file, so the folder's name covers every source that is compiled."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version} {bool(numba.config.BOUNDSCHECK)}".encode())
    for folder in (Path(__file__).parent, Path(sys.modules[state.__module__].__file__ or "").parent):
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    root = os.environ.get("VEHENV_CACHE") or user_cache_path("vehenv", appauthor=False)
    return Path(root) / f"{name}-{digest.hexdigest()[:16]}"


def _signature(driver: Callable[..., None], state: type[State]) -> tuple[Any, ...]:
    kinds = []
    for name, hint in get_type_hints(driver, include_extras=True).items():
        if get_origin(hint) is Annotated:
            _, dtype, dimensions = get_args(hint)
            kinds.append(numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C"))
        elif get_origin(hint) is Sequence:
            (record,) = get_args(hint)
            kinds.append(numba.types.Array(record_type(state if record is State else record), 1, "C"))
        elif name != "return":
            kinds.append(numba.types.int64)
    return tuple(kinds)


def is_compiled(name: str, state: type[State]) -> bool:
    """Whether `load_kernels` has nothing to compile."""
    return bool(numba.config.DISABLE_JIT) or len(list(cache_folder(name, state).rglob("*.nbi"))) >= len(DRIVERS)


class _Spinner(event.Listener):  # type: ignore[misc]
    """Says that compiling has started, so that loading from the cache stays silent."""

    def __init__(self, name: str, stack: ExitStack) -> None:
        self._message: str | None = f"Compiling the {name} rules. This happens once, and takes about a minute."
        self._stack = stack

    def on_start(self, _: object) -> None:
        if self._message:
            from rich.console import Console

            console = Console(stderr=True)
            if console.is_terminal:
                self._stack.enter_context(console.status(self._message, spinner="line"))
            else:
                console.print(self._message)
            self._message = None

    def on_end(self, _: object) -> None:
        """Compiles nest, so the spinner stops with the stack instead."""


@cached
def load_kernels(name: str, state: type[State]) -> Kernels:
    """Load a ruleset's kernels, compiling them if this is their first use."""
    if numba.config.DISABLE_JIT:
        return Kernels(**{driver.__name__: driver for driver in DRIVERS})
    folder = cache_folder(name, state)
    folder.mkdir(parents=True, exist_ok=True)
    kernels = Kernels()
    with FileLock(folder / "lock"), ExitStack() as stack:
        stack.enter_context(event.install_listener("numba:compile", _Spinner(name, stack)))
        stack.callback(setattr, numba.config, "CACHE_DIR", numba.config.CACHE_DIR)
        numba.config.CACHE_DIR = str(folder)
        for driver in DRIVERS:
            # A name of its own keeps this ruleset's symbols apart from another's in the same process.
            own = FunctionType(driver.__code__, driver.__globals__, f"{name}_{driver.__name__}")
            own.__qualname__ = own.__name__
            vars(own)["journalled"] = driver in JOURNALLED_DRIVERS
            kernel = numba.njit(
                own, cache=True, nogil=True, _nrt=False, error_model="numpy", pipeline_class=KernelCompiler
            )
            kernel.compile(_signature(driver, state))
            kernel.disable_compile()
            setattr(kernels, driver.__name__, kernel)
    return kernels
