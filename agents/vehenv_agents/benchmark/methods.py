"""From the agents that a researcher names to methods. Runs that differ only in their seed are one method."""

from __future__ import annotations

import json
import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from vehenv import Agent, InputError, load_agent
from vehenv.crews.lookup import RUN_AGENT, RUN_CONFIG, RUN_RESULT, AgentSource, is_agent_name
from vehenv.files.reading import read
from vehenv.files.source import plain
from vehenv_agents.agent_file import Network, read_network
from vehenv_agents.benchmark.suites import BENCHMARK, POOL

_INCIDENTAL: Final = ("seed", "name", "notes", "device", "threads", "format")
_UNTRAINED: Final = ("scratch", "drilled")


@dataclass
class Method:
    name: str
    runs: dict[str, Agent] = field(default_factory=dict)
    """By their paths or names."""
    kept_to_pool: bool | None = None
    """Whether it trained on the benchmark's pool alone. None where there is no config to say."""


def _path_of(source: AgentSource, ruleset: str) -> Path | None:
    is_path = isinstance(source, os.PathLike) or (isinstance(source, str) and not is_agent_name(source, ruleset))
    return Path(str(source)) if is_path and os.path.exists(str(source)) else None  # noqa: PTH110 (a long name raises)


def _runs_in(source: AgentSource, ruleset: str) -> Iterator[AgentSource]:
    """A sweep's folder, or one variant's, stands for all its finished runs."""
    folder = _path_of(source, ruleset)
    patterns = (f"*/{RUN_AGENT}", f"*/*/{RUN_AGENT}") if folder and not (folder / RUN_CONFIG).exists() else ()
    found = sorted(each.parent for pattern in patterns if folder for each in folder.glob(pattern))
    for run in found:
        if (run / RUN_RESULT).exists():
            yield run
        else:
            logging.getLogger("vehenv").warning("%s has not finished training, so it is left out.", run)
    if not found:
        yield source


def _origin(path: Path | None, agent: Agent) -> dict[str, Any] | None:
    """All that is known of how an agent was trained: its run's config, or else what its file says."""
    if path is None or not (path.is_dir() or isinstance(agent, Network)):
        return None
    folder = path.parent if path.name == RUN_AGENT else path
    if (folder / RUN_CONFIG).is_file():
        return dict(plain(read(folder / RUN_CONFIG).node))
    card = read_network(path / RUN_AGENT if path.is_dir() else path)[0]
    keys = card.model_dump(include={"policy", "actions", "crew_policy", "observations", "trained_on"})
    return keys | {key: card.training.get(key) for key in ("config", "seed")} | {"name": card.training.get("config")}


def _name_of(path: Path | None, agent: Agent, origin: dict[str, Any] | None) -> str:
    if path and path.name.startswith("seed-") and "=" in path.resolve().parent.name:
        return path.resolve().parent.name
    return str((origin or {}).get("name") or agent.name)


def methods_of(sources: Iterable[AgentSource], ruleset: str) -> list[Method]:
    """Two agents of one config and one seed, such as a run's checkpoints, are not independent, and so stay apart."""
    methods, seeds = dict[tuple[str, int], Method](), Counter[tuple[str, str]]()
    for source in (each for given in sources for each in _runs_in(given, ruleset)):
        agent, path = load_agent(source, ruleset), _path_of(source, ruleset)
        origin, label = _origin(path, agent), str(path or agent.name)
        known = {key: each for key, each in (origin or {}).items() if key not in _INCIDENTAL}
        kind = json.dumps(known, sort_keys=True) if origin else label
        key = kind, seeds[kind, str((origin or {}).get("seed"))]
        seeds[kind, str((origin or {}).get("seed"))] += 1
        method = methods.setdefault(key, Method(_name_of(path, agent, origin)))
        method.runs[label] = agent
        if "encounters" in known:
            method.kept_to_pool = known["encounters"] == [f"{BENCHMARK}/{POOL}"] and known.get("init") in _UNTRAINED
    if not methods:
        raise InputError("name at least one agent")
    names = Counter(method.name for method in methods.values())
    for number, method in enumerate(methods.values(), 1):
        if names[method.name] > 1:
            method.name = f"{number}: {method.name} ({next(iter(method.runs))})"
    return list(methods.values())
