"""The folder in which the table keeps its battles, encounters and parties, their agents, and its links' tokens."""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from platformdirs import user_data_path
from pydantic import BaseModel

from vehenv import Agent, Battle, Encounter, load_agent
from vehenv.crews.lookup import RUN_AGENT, is_agent_name, next_in_chain
from vehenv.files.folders import Files
from vehenv.files.saves import MAX_SAVE_BYTES
from vehenv.files.source import Place, overlay, plain
from vehenv.files.writing import write_file
from vehenv_app.table.shelves import Kept, NoSuchBattle, Shelves
from vehenv_app.table.sketches import Sketch, sketch_of, sketch_of_document

__all__ = ["AgentRef", "NoSuchBattle", "Storage", "Summary", "summary_of"]

AgentRef = str | dict[str, Any]
"""An agent that needs no path: a name, a playbook, or the name of a network in storage."""

_NETWORK: Final = re.compile(r"[\w-]+-[0-9a-f]{8}\.safetensors", re.ASCII)


class Summary(BaseModel):
    """What a save holds for the list of battles."""

    name: str
    ruleset: str = ""
    round: int = 0
    winner: str | None = None
    sketch: Sketch = Sketch()


def summary_of(battle: Battle) -> dict[str, Any]:
    view = battle.view()
    standing = {key: view[key] for key in ("name", "ruleset", "round", "winner")}
    return standing | {"sketch": sketch_of(battle.encounter, view).model_dump()}


def _summary_in(save: Path) -> Summary:
    """A save's first line holds all but its steps."""
    try:
        with save.open("rb") as file:
            head = json.loads(file.readline(MAX_SAVE_BYTES) + b"]}")
        summary = Summary.model_validate(head["table"]["summary"])
        if not summary.sketch.ships:
            summary.sketch = sketch_of_document(head["encounter"])
        summary.sketch.picture = Place(head["table"]).at("pictures").get("map")
        return summary
    except (OSError, ValueError, LookupError, TypeError):
        return Summary(name=f"{save.name} (damaged)")  # opening it will say what is wrong


class Storage:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_data_path("vehenv", appauthor=False) / "battles").absolute()
        self.networks = self.folder / "agents"
        self.battles = Shelves("battle", self.folder, ".json")
        self.encounters = Shelves("encounter", self.folder / "encounters")
        self.parties = Shelves("party", self.folder / "parties")

    def path_of(self, battle_id: str) -> Path:
        return self.battles.get(battle_id).path

    def write_battle(self, battle_id: str, battle: Battle, save: bytes) -> None:
        with self.battles.lock:
            write_file(self.battles.place_for(battle_id, battle.encounter.name), save)

    def id_of(self, path: Path) -> str | None:
        """The id of a save that is in storage already."""
        return next((each.id for each in self.battles.all() if each.path.resolve() == path.resolve()), None)

    def summaries(self) -> list[tuple[Kept, Summary]]:
        """Of each battle, latest first."""
        with self.battles.lock:
            return [(each, _summary_in(each.path)) for each in self.battles.all()]

    def token(self, role: str) -> str:
        """It is kept, so that a link outlasts the server."""
        path = self.folder / f".{role}-token"
        if not path.exists():
            write_file(path, secrets.token_urlsafe(24).encode(), private=True)
        return path.read_text("ascii")

    def agent(self, ref: AgentRef, ruleset: str) -> Agent:
        if isinstance(ref, Mapping):
            then = Place(ref).get("then")
            return load_agent(ref if then is None else overlay(ref, {"then": self.agent(then, ruleset)}), ruleset)
        if is_agent_name(ref, ruleset):
            return load_agent(ref, ruleset)
        if not self._holds(ref):
            raise Place(ref, "agent").error("no such agent")
        return load_agent(self.networks / ref, ruleset)

    def _holds(self, name: object) -> bool:
        return bool(_NETWORK.fullmatch(str(name))) and (self.networks / str(name)).exists()

    def _keep_network(self, name: str, data: bytes) -> str:
        path = Path(name)
        stem = re.sub(r"[^\w-]", "_", (path.name == RUN_AGENT and path.parent.name) or path.stem, flags=re.ASCII)[:40]
        kept = f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.safetensors"
        write_file(self.networks / kept, data)
        return kept

    def adopt(self, place: Place, encounter: Encounter, files: Files, depth: int = 0) -> AgentRef:
        """An agent as an encounter names it, checked, and made to need none of `files`."""
        ruleset = encounter.ruleset.name
        ref: AgentRef = plain(place.node)
        if not (isinstance(ref, Mapping) or is_agent_name(ref, ruleset) or self._holds(ref)):
            is_file = Path(str(ref)).suffix.casefold() in (".yaml", ".yml", ".json", ".safetensors")
            name = (None if is_file else files.find(place.holding(f"{ref}/{RUN_AGENT}"))) or files.find(place)
            if name is None:
                raise place.error(
                    "no such agent or file; choose its file together with the encounter's", files.beside(place)
                )
            if name.casefold().endswith(".safetensors"):
                ref = self._keep_network(name, files.contents(name, MAX_SAVE_BYTES))
            else:
                place = files.read(name)
                ref = ({} if place.get("name") else {"name": Path(name).stem}) | plain(place.node)
        if isinstance(ref, Mapping) and place.get("then") is not None:
            then = self.adopt(next_in_chain(place, depth), encounter, files, depth + 1)
            ref = plain(overlay(ref, {"then": then}))
            place = place.holding(overlay(place.node, {"then": self.agent(then, ruleset)}))
        (load_agent(place, ruleset) if isinstance(ref, Mapping) else self.agent(ref, ruleset)).check(encounter)
        return ref
