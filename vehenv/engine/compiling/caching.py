"""Keeping compiled kernels on disk. A cache that is damaged or cannot be written costs time, and nothing else."""

from __future__ import annotations

import hashlib
import logging
import os
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final

import numba
from numba.core import caching
from platformdirs import user_cache_path

from vehenv.engine.records import Record

_SEAL: Final = "seal"


def _digest(files: Iterable[Path], start: str = "") -> str:
    digest = hashlib.sha256(start.encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def cache_folder(name: str, state: type[Record]) -> Path:
    """Numba misses edits to a callee in another file, so the folder's name covers every source that is compiled.

    Those are the engine's, and all in or below the folder that declares the ruleset's state.
    """
    folders = (Path(sys.modules[record.__module__].__file__ or "").parent for record in (Record, state))
    sources = [source for folder in folders for source in sorted(folder.rglob("*.py"))]
    digest = _digest(sources, f"{numba.__version__} {sys.version} {bool(numba.config.BOUNDSCHECK)}")
    return Path(os.environ.get("VEHENV_CACHE") or user_cache_path("vehenv", appauthor=False), f"{name}-{digest[:16]}")


def _seal_of(folder: Path) -> bytes:
    return _digest(sorted(folder.glob("*.nb?"))).encode()


def is_sealed(folder: Path) -> bool:
    """Whether a kernel's files are as they were written. Numba would run damaged machine code."""
    try:
        return (folder / _SEAL).read_bytes() == _seal_of(folder)
    except OSError:
        return False


@cache
def _warn_once(reason: str | None, folder: Path) -> None:
    logging.getLogger("vehenv").warning(
        "The compiled rules cannot be kept in %s (%s), so the next run compiles them again. "
        "Set VEHENV_CACHE to a folder that you can write to.",
        folder,
        reason,
    )


def keep_in(folder: Path, kernel: Any) -> None:
    """Numba's own cache needs a folder that it can write even to read from it, and is tied to the source's path."""

    class Locator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
        def get_cache_path(self) -> str:
            return str(folder)

        @classmethod
        def from_function(cls, function: Any, file: str) -> Any:
            return cls(function, file)

    class Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Files

        def load_overload(self, signature: Any, context: Any) -> Any:
            context.refresh()
            return super().load_overload(signature, context) if is_sealed(folder) else None

        def save_overload(self, signature: Any, result: Any) -> None:
            try:
                if folder.exists() and not is_sealed(folder):
                    shutil.rmtree(folder)
                super().save_overload(signature, result)
                (folder / _SEAL).write_bytes(_seal_of(folder))
            except OSError as error:
                _warn_once(error.strerror, folder.parents[1])

    kernel._cache = Cache(kernel.py_func)
