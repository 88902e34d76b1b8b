"""The GM's encounters. Each is a folder that holds its text, the files that came with it, and what undo needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ValidationError

from vehenv import Encounter, InputError, Problem
from vehenv.encounters.loading import build_encounter
from vehenv.encounters.patching import SIDES
from vehenv.files.folders import Files
from vehenv.files.reading import MAX_BYTES, parse_keys, read_bytes, text_of
from vehenv.files.saves import MAX_SAVE_BYTES, short_hash
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, Format
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.table.attachments import Attachments, file_name
from vehenv_app.table.game import SideName, Stale
from vehenv_app.table.shelves import Kept, new_id
from vehenv_app.table.sketches import Sketch
from vehenv_app.table.storage import Storage

_NOTES: Final = "table.json"
_FILES: Final = "files"
_MOST_UNDOS: Final = 200
_MOST_UNDO_TEXT: Final = 1024 * 1024


class Version(BaseModel, frozen=True):
    """All that one undo brings back."""

    text: str = ""
    initiative: dict[str, str] = {}
    """Totals as they were typed, by berth."""
    typed: list[SideName] = ["players"]
    """The sides that roll real dice."""

    @property
    def revision(self) -> str:
        return short_hash(self.model_dump_json())


class Notes(BaseModel):
    """What the table keeps beside an encounter's text."""

    format: Format = FORMAT
    now: Version = Version()
    earlier: list[Version] = []
    later: list[Version] = []
    """What has been undone."""
    previous: Version | None = None
    """A page that never heard the answer to its last change sends it again, for this version."""
    writer: str | None = None
    """The page that made the last change."""
    leads: dict[str, str] = {}
    sound: str | None = None
    """The last text that had no problems."""
    ruleset: str = ""
    name: str = ""
    has_problems: bool = False
    sketch: Sketch = Sketch()


@lru_cache(maxsize=8)
def _parsed(text: str, file: str) -> Place:
    """Reading YAML is the slowest part of answering a keystroke."""
    return parse_keys(text.encode(errors="replace"), file)


@dataclass
class Entry:
    """One encounter of the library, in memory."""

    id: str
    file: str
    notes: Notes
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.notes.now.text

    def root(self, text: str | None = None) -> Place:
        return _parsed(self.text if text is None else text, self.file)

    @property
    def name(self) -> str:
        return str(self.root().get("name") or Path(self.file).stem)

    @property
    def bundle(self) -> Files:
        return Attachments(self.files | {self.file: self.text.encode(errors="replace")}, self.notes.leads)

    def build(self, text: str | None = None) -> Encounter:
        return build_encounter(self.root(text), self.bundle)

    def version(self, revision: str) -> Version:
        notes = self.notes
        for each in (notes.now, notes.previous, *reversed(notes.earlier), *notes.later):
            if each and each.revision == revision:
                return each
        raise Stale("this encounter has been changed elsewhere since this page last saw it")

    def advance(self, new: Version, continues: bool = False) -> None:
        """With `continues`, it and the last change are undone as one."""
        notes = self.notes
        if new == notes.now:
            return
        refuse_unfit(self, new.text)
        earlier = notes.earlier if continues and notes.earlier else [*notes.earlier, notes.now]
        room = max(1, min(_MOST_UNDOS, _MOST_UNDO_TEXT // (len(new.text) + 1)))
        notes.earlier, notes.later, notes.previous, notes.now = earlier[-room:], [], notes.now, new

    def retype(self, text: str) -> None:
        self.advance(self.notes.now.model_copy(update={"text": text}))

    def step(self, backwards: bool) -> None:
        notes = self.notes
        source, target = (notes.earlier, notes.later) if backwards else (notes.later, notes.earlier)
        if source:
            target.append(notes.now)
            notes.previous, notes.now = notes.now, source.pop()

    def attach(self, files: Mapping[str, bytes]) -> None:
        """Each replaces any of the same name."""
        for typed, data in files.items():
            name = file_name(typed)
            self.files[next((each for each in self.files if each.casefold() == name.casefold()), name)] = data


def refuse_unfit(entry: Entry, text: str) -> None:
    """The builder can show any encounter, however faulty, that has a ruleset and a list of ships on each side."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(f"an encounter holds at most {MAX_BYTES // 1024} KiB")
    root = entry.root(text)
    if not all(isinstance(root.at(side).get("ships"), list) for side in SIDES):
        entry.build(text)
    root.refuse_misspelt("ruleset")
    get_ruleset(root.at("ruleset"))


def new_entry(file: str, data: bytes, files: Mapping[str, bytes] | None = None) -> Entry:
    name = str(Path(file_name(file)).with_suffix(".yaml"))
    entry = Entry(new_id(), name, Notes(now=Version(text=text_of(data, file))))
    refuse_unfit(entry, entry.text)
    entry.attach(files or {})
    return entry


def notes_in(folder: Path) -> Notes:
    """Damaged notes cost only the undos and the initiative. Those of a newer table must not be written over."""
    try:
        return Notes.model_validate_json(read_bytes(folder / _NOTES, MAX_SAVE_BYTES))
    except ValidationError as error:
        if any(each["loc"] == ("format",) for each in error.errors()):
            raise InputError(Problem("this is from a newer vehenv; please upgrade", str(folder))) from None
    except InputError:
        pass
    return Notes(name=folder.name.rpartition(" (")[0], has_problems=True)


def _load(kept: Kept) -> Entry:
    path = next(iter(sorted(kept.path.glob("*.yaml"))), kept.path / "encounter.yaml")
    entry = Entry(kept.id, path.name, notes_in(kept.path))
    entry.files = {each.name: each.read_bytes() for each in sorted((kept.path / _FILES).glob("[!.]*.*"))}
    text = text_of(read_bytes(path, MAX_BYTES), str(path))
    if entry.text:
        entry.retype(text)  # the GM may have edited the file by hand
    else:
        refuse_unfit(entry, text)
        entry.notes.now = Version(text=text)
    return entry


class Library:
    def __init__(self, storage: Storage) -> None:
        self._shelves = storage.encounters

    def get(self, entry_id: str) -> Entry:
        with self._shelves.lock:
            return _load(self._shelves.get(entry_id))

    def _save(self, entry: Entry, before: Entry | None = None) -> None:
        notes = entry.notes
        notes.name, notes.ruleset = entry.name, get_ruleset(entry.root().at("ruleset")).name
        if before == entry:
            return
        folder = self._shelves.place_for(entry.id, notes.name)
        for name, data in entry.files.items():
            if not before or before.files.get(name) != data:
                write_file(folder / _FILES / name, data)
        if not before or before.text != entry.text:
            write_file(folder / entry.file, entry.text.encode(errors="replace"))
        write_file(folder / _NOTES, notes.model_dump_json().encode())

    def add(self, entry: Entry) -> str:
        """Its id, or that of a current encounter which is just the same, so that opening a file twice makes no twin."""
        with self._shelves.lock:
            for kept in (each for each in self._shelves.all() if each.shelf == "current"):
                with suppress(InputError):
                    if notes_in(kept.path).now.text == entry.text and _load(kept).files == entry.files:
                        return kept.id
            self._save(entry)
        return entry.id

    @contextmanager
    def changing(self, entry_id: str) -> Iterator[Entry]:
        """What is done to the entry is saved, unless something is raised."""
        with self._shelves.lock:
            before = self.get(entry_id)
            entry = Entry(before.id, before.file, before.notes.model_copy(deep=True), dict(before.files))
            yield entry
            self._save(entry, before)
