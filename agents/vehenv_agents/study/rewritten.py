"""What `balance` and `crew` both give back."""

from __future__ import annotations

import os
from typing import Any

from vehenv import Encounter
from vehenv.encounters.editing import EditableEncounter
from vehenv_agents.json_data import as_json


class Rewritten:
    """A result that is the GM's encounter, changed."""

    manuscript: EditableEncounter

    @property
    def encounter(self) -> Encounter:
        return self.manuscript.encounter

    def write(self, path: str | os.PathLike[str]) -> None:
        """The GM's file with the changes made, keeping its comments and order."""
        self.manuscript.write(path)

    def as_json(self) -> dict[str, Any]:
        return as_json(self)
