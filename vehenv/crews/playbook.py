"""Playbooks: agents written as if-then lines, which the engine runs without Python."""

from __future__ import annotations

from pathlib import Path

from vehenv.crews.agent import Agent, Decisions, refuse_other_rules
from vehenv.encounters.encounter import Encounter
from vehenv.engine.records import Records
from vehenv.errors import Problem
from vehenv.files.playbook import compile_playbook, tag_of
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import Ruleset


class Playbook(Agent):
    """A checked playbook for one ruleset. Get one from `load_agent`."""

    def __init__(self, place: Place, ruleset: Ruleset) -> None:
        self._spec, self.book = compile_playbook(place, ruleset.name, ruleset.terms)
        self._place, self.ruleset = place, ruleset
        self.name = self._spec.name or (Path(place.file).stem if place.file and not place.key else "playbook")
        self.notes = self._spec.notes

    def __repr__(self) -> str:
        return f"<playbook {self.name}>"

    def __len__(self) -> int:
        return len(self._spec.lines)

    def choose(self, decisions: Decisions) -> Records:
        return decisions.batch.advise(decisions.which, self.book)

    def check(self, encounter: Encounter) -> None:
        refuse_other_rules(self, self.ruleset, encounter)

    def idle_lines(self, encounter: Encounter) -> list[Problem]:
        """Warnings for lines that name a ship or weapon that the encounter lacks, which is often a slip of the pen."""
        ships = [name for sheet in encounter.ships for name in (sheet.name, *sheet.known_as)]
        parts = [weapon for sheet in encounter.ships for weapon in sheet.manifest.weapons]
        weapons = [name for part in parts for name in (part.kind, part.name, part.name.rstrip("0123456789 "))]
        return [
            self._place.at("lines", index, key).problem("nothing in this encounter has that name", names)
            for index, line in enumerate(self._spec.lines)
            for key, names in (("own", ships), ("target", ships), ("weapon", weapons))
            if getattr(line, key) and tag_of(getattr(line, key)) not in map(tag_of, names)
        ]
