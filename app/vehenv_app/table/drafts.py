"""Encounters that a request holds whole, in place of naming one in the library."""

from __future__ import annotations

from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from pydantic import Base64Bytes, Field

from vehenv import Encounter, InputError
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import build_encounter
from vehenv.files.folders import NO_FILES, Bundle
from vehenv.files.rewriting import as_read
from vehenv.files.source import Place, within_bounds
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.routing import Body


class Draft(Body):
    encounter: dict[str, Any] = Field(description="As in an encounter file. No path in it is followed.")

    def build(self) -> Encounter:
        return build_encounter(Place(within_bounds(self.encounter)), NO_FILES)


class TypedDraft(Draft):
    typed: dict[str, Base64Bytes] = Field(
        {}, max_length=64, description="As `Opened` gave them. While they still say the same, their comments are kept."
    )

    def as_typed(self, games: OpenGames) -> EditableEncounter | None:
        """None if the draft has been changed since, or if the files name an agent's file."""
        draft = games.portable(self.build(), NO_FILES)
        if self.typed:
            (own, first), *others = self.typed.items()
            # Agents are looked for beside the file.
            name = str(games.storage.networks / PurePosixPath(own.replace("\\", "/")).name)
            files = Bundle(dict([*others, (name, first)]))
            with suppress(InputError):
                editable = EditableEncounter(files.read(name), {}, files)
                if as_read(games.portable(editable.encounter, NO_FILES)) == as_read(draft):
                    return editable
        return None
