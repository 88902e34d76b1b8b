"""Where the paths that a file names lead: to the disk, or only to the files that came with it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Final

from vehenv.files.pictures import Picture
from vehenv.files.reading import MAX_BYTES, MAX_EXPORT_BYTES, parse_keys, read_bytes, within_limit
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import as_text


class Files:
    """The disk. A path is relative to the file that names it."""

    def find(self, place: Place) -> str | None:
        """The one name of the file or folder that a typed path leads to, if there is any."""
        path = place.folder / str(place.node).replace("\\", "/")
        return os.path.normpath(path) if os.path.exists(path) else None  # noqa: PTH110 (`Path` raises if too long)

    def require(self, place: Place) -> str:
        """`find`, for a file that must be there."""
        with blaming(place):
            typed = as_text(place.node, "a file's path")
        if (name := self.find(place)) is None:
            raise place.error(f"no such file as {place.folder / typed}", self.beside(place))
        return name

    def beside(self, place: Place) -> Iterable[str]:
        """Names to suggest for one that is not found."""
        return (each.name for each in place.folder.glob("*.*"))

    def contents(self, name: str, limit: int) -> bytes:
        return read_bytes(Path(name), limit)

    def read(self, name: str) -> Place:
        return parse_keys(self.contents(name, MAX_BYTES), name)

    def picture(self, place: Place) -> Picture:
        """The one that a typed path leads to, with its header checked."""
        name = self.require(place)
        picture = Picture(self.contents(name, MAX_EXPORT_BYTES), name=name)
        picture.measure()
        return picture


class Bundle(Files):
    """Files that were handed over together. They come without folders, so a path leads by its last part alone."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = dict(files)

    def find(self, place: Place) -> str | None:
        wanted = PurePosixPath(str(place.node).replace("\\", "/")).name.casefold()
        return next((name for name in self._files if name.casefold() == wanted), None)

    def beside(self, place: Place) -> Iterable[str]:
        return self._files

    def contents(self, name: str, limit: int) -> bytes:
        return within_limit(self._files[name], name, limit)


DISK: Final = Files()
NO_FILES: Final = Bundle({})
