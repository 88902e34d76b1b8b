"""Writing files so that none is ever left half-written."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Final
from uuid import uuid4

from vehenv.errors import InputError, Problem

_PAUSES: Final = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)  # seconds


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise InputError(Problem("already exists", str(path), hint="Choose another name, or pass --force."))


def refuse_unwritable(path: Path) -> None:
    folder = next(each for each in path.absolute().parents if os.path.exists(each))  # noqa: PTH110 (a long name raises)
    if os.path.isdir(path) or not folder.is_dir() or not os.access(folder, os.W_OK):  # noqa: PTH112
        raise InputError(Problem("cannot be written: it is a folder, or its folder is closed to you", str(path)))


def _rename(source: Path, target: Path) -> None:
    """Windows refuses for as long as another program, such as a virus scanner or a backup, is reading the target."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def write_file(path: Path, data: bytes, private: bool = False) -> None:
    """Write beside `path`, wait for the disk, then rename."""
    partial = path.parent / f".{path.name}.{uuid4().hex}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.touch(0o600 if private else 0o666)
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _rename(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(path))) from None
