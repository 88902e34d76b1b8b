"""Things of one kind on the disk, each under a name that a person can read, with an id that outlasts the name."""

from __future__ import annotations

import re
import secrets
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal, get_args

from vehenv import InputError, Problem

Shelf = Literal["current", "archived", "deleted"]
"""The last two are subfolders of those names."""

_LONGEST_STEM: Final = 120  # bytes, which leaves room in 255 for an id, a suffix and `write_file`'s own name
_NOT_IN_NAMES: Final = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_WINDOWS_DEVICE: Final = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)


class NoSuchBattle(InputError):
    """The table holds no battle, or other thing, of that id."""


@dataclass(frozen=True)
class Kept:
    id: str
    shelf: Shelf
    path: Path
    saved: float
    """Seconds since 1970."""


def new_id() -> str:
    return secrets.token_hex(6)


def file_stem(name: str) -> str:
    """As much of a name as every system allows in a file's."""
    stem = _NOT_IN_NAMES.sub("_", name).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(" .")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) or not stem else stem


def home_of(path: Path) -> Path:
    """The folder whose shelves hold a file."""
    return path.parent.parent if path.parent.name in get_args(Shelf)[1:] else path.parent


class Shelves:
    """Each thing is a file `NAME (ID)SUFFIX`, or with no suffix a folder. The first tables wrote `IDSUFFIX`."""

    def __init__(self, kind: str, folder: Path, suffix: str = "") -> None:
        self._kind, self._folder, self._suffix = kind, folder, suffix
        self._pattern = re.compile(rf"(?:[^.].* \(([0-9a-f]{{12}})\)|([0-9a-f]{{12}})){re.escape(suffix)}")
        self.lock = threading.RLock()
        """Held from finding a path until its use is over, since renaming and archiving move it."""

    def _folder_of(self, shelf: Shelf) -> Path:
        return self._folder if shelf == "current" else self._folder / shelf

    def all(self, only: str | None = None) -> list[Kept]:
        """Latest first."""
        with self.lock:
            found = [
                Kept(named[1] or named[2], shelf, path, path.stat().st_mtime)
                for shelf in get_args(Shelf)
                for path in self._folder_of(shelf).glob("*")
                if (named := self._pattern.fullmatch(path.name)) and only in (None, named[1] or named[2])
            ]
        return sorted(found, key=lambda each: each.saved, reverse=True)

    def get(self, wanted: str) -> Kept:
        for kept in self.all(wanted):
            return kept
        raise NoSuchBattle(f"there is no such {self._kind}")

    def place_for(self, wanted: str, name: str) -> Path:
        """Where to write it. If it is there under another name, it is renamed first."""
        kept = next(iter(self.all(wanted)), None)
        path = (kept.path.parent if kept else self._folder) / f"{file_stem(name)} ({wanted}){self._suffix}"
        if kept and kept.path != path:
            with suppress(OSError):  # Windows refuses while another program has it open, and the old name will do
                return kept.path.rename(path)
            return kept.path
        return path

    def move(self, wanted: str, shelf: Shelf) -> None:
        with self.lock:
            path = self.get(wanted).path
            try:
                self._folder_of(shelf).mkdir(exist_ok=True)
                path.rename(self._folder_of(shelf) / path.name)
            except OSError as error:
                raise InputError(Problem(f"cannot be moved: {error.strerror}", str(path))) from None

    def erase(self, wanted: str) -> None:
        """For good, and so only from the shelf of what is deleted."""
        with self.lock:
            kept = self.get(wanted)
            if kept.shelf != "deleted":
                raise InputError(f"delete this {self._kind} before you erase it")
            try:
                shutil.rmtree(kept.path) if kept.path.is_dir() else kept.path.unlink()
            except OSError as error:
                raise InputError(Problem(f"cannot be erased: {error.strerror}", str(kept.path))) from None
