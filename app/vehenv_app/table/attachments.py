"""The files that come with an encounter: ships, parties, agents, maps and pictures."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import count
from pathlib import PurePosixPath

from vehenv.files.folders import Bundle, Files
from vehenv.files.source import Place
from vehenv_app.table.shelves import file_stem


def file_name(typed: str) -> str:
    """The last part of a path, made fit for any disk."""
    path = PurePosixPath(typed.replace("\\", "/"))
    return file_stem(path.stem) + (f".{file_stem(path.suffix)[:16]}" if path.suffix else "")


def unused_name(wanted: str, taken: Collection[str]) -> str:
    path, folded = PurePosixPath(wanted), {name.casefold() for name in taken}
    names = (f"{path.stem} {number}{path.suffix}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


class Attachments(Bundle):
    """`leads` tells apart files whose paths end alike: it has the kept name of each such path, as it is typed."""

    def __init__(self, files: Mapping[str, bytes], leads: Mapping[str, str]) -> None:
        super().__init__(files)
        self._leads = leads

    def find(self, place: Place) -> str | None:
        typed = str(place.node)
        return super().find(place.holding(self._leads.get(typed) or file_name(typed)))


class Gatherer(Files):
    """The disk. It copies each file that is read, for `Attachments` that lead where the disk did."""

    def __init__(self) -> None:
        self._found, self._read = dict[str, str](), dict[str, bytes]()

    def find(self, place: Place) -> str | None:
        if found := super().find(place):
            self._found[str(place.node)] = found
        return found

    def contents(self, name: str, limit: int) -> bytes:
        self._read[name] = super().contents(name, limit)
        return self._read[name]

    def gathered(self, own_name: str) -> tuple[dict[str, bytes], dict[str, str]]:
        """The files, and their leads."""
        kept: dict[str, str] = {}
        for path in self._read:
            kept[path] = unused_name(file_name(path), [own_name, *kept.values()])
        leads = {typed: kept[path] for typed, path in self._found.items() if path in kept}
        files = {kept[path]: data for path, data in self._read.items()}
        return files, {typed: name for typed, name in leads.items() if name != file_name(typed)}
