"""Compiling the drivers for one ruleset."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from types import FunctionType, SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from filelock import FileLock
from numba.core import event

from vehenv.engine.compiling.caching import cache_folder, is_sealed, keep_in
from vehenv.engine.compiling.lowering import KernelCompiler, record_type
from vehenv.engine.records import Numbers, cached
from vehenv.engine.running.drivers import DRIVERS, JOURNALLED_DRIVERS, SINGLE_DRIVERS
from vehenv.engine.state import State

Kernels = SimpleNamespace
"""The functions of `drivers.py` for one ruleset, by name."""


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


def _uncompiled(driver: Callable[..., None]) -> Callable[..., None]:
    """The driver as Python, reading its plain arrays as compiled code does."""

    def run(*arguments: Any) -> None:
        is_plain = [isinstance(each, np.ndarray) and not each.dtype.names for each in arguments]
        driver(*(each.view(Numbers) if plain else each for each, plain in zip(arguments, is_plain, strict=True)))

    return run


def python_kernels() -> Kernels:
    """They play as the compiled ones do, hundreds of times more slowly, and for any ruleset."""
    return Kernels(**{driver.__name__: _uncompiled(driver) for driver in DRIVERS})


def is_compiled(name: str, state: type[State]) -> bool:
    """Whether `load_kernels` has nothing to compile."""
    return bool(numba.config.DISABLE_JIT) or all(
        is_sealed(cache_folder(name, state) / driver.__name__) for driver in DRIVERS
    )


class _Spinner(event.Listener):  # type: ignore[misc]
    """Says that compiling has started, so that loading from the cache stays silent."""

    def __init__(self, name: str, stack: ExitStack) -> None:
        self._message: str | None = f"Compiling the {name} rules. This happens once, and takes a minute or two."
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
        return python_kernels()
    folder = cache_folder(name, state)
    kernels = Kernels()
    with ExitStack() as stack:
        with suppress(OSError):  # a folder that cannot be written has no writer to wait for
            stack.enter_context(FileLock(folder / "lock"))
        stack.enter_context(event.install_listener("numba:compile", _Spinner(name, stack)))
        for driver in DRIVERS:
            # A name of its own keeps this ruleset's symbols apart from another's in the same process.
            own = FunctionType(driver.__code__, driver.__globals__, f"{name}_{driver.__name__}")
            own.__qualname__ = own.__name__
            vars(own)["journalled"] = driver in JOURNALLED_DRIVERS
            vars(own)["is_hot"] = driver not in SINGLE_DRIVERS
            kernel = numba.njit(own, nogil=True, _nrt=False, error_model="numpy", pipeline_class=KernelCompiler)
            keep_in(folder / driver.__name__, kernel)
            kernel.compile(_signature(driver, state))
            kernel.disable_compile()
            setattr(kernels, driver.__name__, kernel)
    return kernels
