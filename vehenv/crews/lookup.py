"""Finding an agent by its name or its file."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from pathlib import Path
from typing import Any, Final

from vehenv.crews.agent import Agent
from vehenv.crews.playbook import Playbook
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.rulesets.ruleset import Ruleset, get_ruleset

AgentSource = Agent | Mapping[str, Any] | str | os.PathLike[str]
AgentFactory = Callable[[str], Agent]
"""Makes an agent for the ruleset of that name."""

RUN_AGENT: Final = "best.safetensors"
"""The agent that a run folder stands for."""
RUN_CONFIG: Final = "config.yaml"
RUN_RESULT: Final = "result.json"
PARTIES: Final = {"rookie": "careless", "drilled": "careful", "ace": "expert"}
"""The agents that stand for a human party, and what a GM calls each."""
_RANDOM: Final = {"name": "random", "notes": "A uniform pick from the menu.", "lines": [{"do": "any"}]}
_LONGEST_CHAIN: Final = 8
_REGISTERED: dict[str, AgentFactory] = {}


def register_agent(name: str, factory: AgentFactory) -> None:
    """Let `name` stand for an agent wherever one is taken. The factory is given the ruleset's name."""
    _REGISTERED[as_id(name)] = factory


@cache
def _entry_points(group: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=group)}


def agent_names(ruleset: str) -> list[str]:
    installed = _entry_points("vehenv.agents")
    return list(dict.fromkeys(["random", *get_ruleset(ruleset).stock_playbooks, *installed, *_REGISTERED]))


def party_agent_name(word: str) -> str:
    """The agent that a GM's word for a party stands for. Any other word comes back as it is."""
    return next((name for name, each in PARTIES.items() if each == as_id(word)), word)


def is_agent_name(value: object, ruleset: str) -> bool:
    """Whether `load_agent` takes a value for a name, and so reads no file."""
    name = as_id(str(value))
    return name in agent_names(ruleset) or name.partition(":")[0] in _entry_points("vehenv.agents")


@cache
def _stock_playbook(ruleset: Ruleset, name: str) -> Playbook:
    return Playbook(Place(_RANDOM) if name == "random" else read(ruleset.stock_playbooks[name]), ruleset)


def next_in_chain(playbook: Place, depth: int) -> Place:
    """The `then` of a playbook that so many others have led to."""
    if depth == _LONGEST_CHAIN:
        raise playbook.at("then").error(f"this leads round in a loop, or through over {_LONGEST_CHAIN} playbooks")
    return playbook.at("then")


def _playbook(place: Place, ruleset: Ruleset, depth: int) -> Playbook:
    then = None if place.get("then") is None else _load(next_in_chain(place, depth), ruleset, depth + 1)
    return Playbook(place, ruleset, then)


@all_errors_at_once()
def _from_file(path: Path, ruleset: Ruleset, depth: int) -> Agent:
    reader = _entry_points("vehenv.agent_files").get(path.suffix.lower().lstrip("."))
    if reader is None:
        return _playbook(read(path), ruleset, depth)
    agent: Agent = reader.load()(path, ruleset.name)
    return agent


def load_agent(source: AgentSource | Place, ruleset: str) -> Agent:
    """An agent from a name, a playbook file or mapping, an agent file or a run folder. A name beats a file."""
    return _load(source if isinstance(source, Place) else Place(source, "agent"), get_ruleset(ruleset), 0)


def _load(place: Place, rules: Ruleset, depth: int) -> Agent:
    if isinstance(place.node, Agent):
        return place.node
    if isinstance(place.node, Mapping):
        return _playbook(place, rules, depth)
    if not isinstance(place.node, str | os.PathLike):
        raise place.error("expected an agent's name or file, or a playbook")
    name = as_id(str(place.node))
    if name == "random" or name in rules.stock_playbooks:
        return _stock_playbook(rules, name)
    if name in _REGISTERED:
        made = _REGISTERED[name](rules.name)
        if not hasattr(made, "choose"):
            raise place.error(f"its factory must return a `vehenv.Agent`, and returned {type(made).__name__}")
        return made
    family, _, argument = name.partition(":")
    if family in _entry_points("vehenv.agents"):
        factory: Callable[..., Agent] = _entry_points("vehenv.agents")[family].load()
        if argument and len(signature(factory).parameters) < 2:
            raise place.error(f"{family} takes nothing after a colon")
        with blaming(place):
            return factory(rules.name, *filter(None, [argument.strip("_")]))
    path = place.folder / str(place.node).replace("\\", "/")
    if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
        raise place.error("no such agent or file", agent_names(rules.name))
    if path.is_dir() and not (path / RUN_AGENT).exists():
        raise place.error(f"this is not a run folder with an agent in it: it has no {RUN_AGENT}")
    return _from_file(path / RUN_AGENT if path.is_dir() else path, rules, depth)
