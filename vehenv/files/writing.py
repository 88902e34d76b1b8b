"""Writing files so that none is ever left half-written."""

from __future__ import annotations

import os
from pathlib import Path

from vehenv.errors import InputError, Problem


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise InputError(Problem("already exists", str(path), hint="Choose another name, or pass --force."))


def write_file(path: Path, data: bytes) -> None:
    """Write beside `path`, then rename."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(path))) from None
