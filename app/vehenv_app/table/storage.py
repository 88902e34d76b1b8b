"""The folder in which the table keeps its battles, the agents that they use, and its links' tokens."""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from platformdirs import user_data_path

from vehenv import Agent, Battle, Encounter, InputError, load_agent
from vehenv.crews.lookup import RUN_AGENT, is_agent_name, next_in_chain
from vehenv.files.folders import Files
from vehenv.files.saves import MAX_SAVE_BYTES
from vehenv.files.source import Place, overlay, plain
from vehenv.files.writing import write_file

AgentRef = str | dict[str, Any]
"""An agent that needs no path: a name, a playbook, or the name of a network in storage."""

_BATTLE_ID: Final = re.compile("[0-9a-f]{12}")
_NETWORK: Final = re.compile(r"[\w-]+-[0-9a-f]{8}\.safetensors", re.ASCII)


class NoSuchBattle(InputError):
    """Storage holds no battle of that id."""


def summary_of(battle: Battle) -> dict[str, Any]:
    """What a save holds for the list of battles."""
    view = battle.view()
    return {key: view[key] for key in ("name", "ruleset", "round", "winner")}


class Storage:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_data_path("vehenv", appauthor=False) / "battles").absolute()
        self.networks = self.folder / "agents"

    def path_of(self, battle_id: str) -> Path:
        if not _BATTLE_ID.fullmatch(battle_id):
            raise NoSuchBattle("there is no such battle")
        return self.folder / f"{battle_id}.json"

    def write_battle(self, battle_id: str, battle: Battle, save: bytes) -> None:
        write_file(self.path_of(battle_id), save)

    def id_of(self, path: Path) -> str | None:
        """The id of a save that is in storage already."""
        return path.stem if _BATTLE_ID.fullmatch(path.stem) and path.resolve().parent == self.folder.resolve() else None

    def summaries(self) -> list[dict[str, Any]]:
        """Of each battle, latest first. A save's first line holds all but its steps."""
        found = []
        for path in (each for each in self.folder.glob("*.json") if _BATTLE_ID.fullmatch(each.stem)):
            summary = {"name": f"{path.name} (damaged)", "ruleset": "", "round": 0, "winner": None}
            try:
                with path.open("rb") as file:
                    summary = json.loads(file.readline(MAX_SAVE_BYTES) + b"]}")["table"]["summary"]
            except (ValueError, LookupError, TypeError):
                pass  # opening it will say what is wrong
            found.append(summary | {"id": path.stem, "saved": path.stat().st_mtime})
        return sorted(found, key=lambda each: each["saved"], reverse=True)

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
