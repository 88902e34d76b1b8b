"""What a run keeps of its progress and its result."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from vehenv.files.validation import FORMAT
from vehenv_agents import Rate


@dataclass(frozen=True)
class Evaluation:
    steps: int
    ship_turns: int
    score: float
    """Of the greedy agent on the training set, weighted over the config's opponents."""
    sets: dict[str, float] = field(default_factory=dict)
    """The same on each held-out set."""

    @property
    def checkpoint(self) -> str:
        return f"step-{self.steps:012}"


@dataclass
class Member:
    """A league's member, with what it has lately scored against the learner in training."""

    name: str
    points: float = 0.0
    battles: float = 0.0


@dataclass
class LeagueRecord:
    members: list[Member] = field(default_factory=list)
    results: list[tuple[str, str, float, int]] = field(default_factory=list)
    """Two names, the first one's score, and the battles."""
    exploiters: int = 0
    exploiter_steps: int = 0
    exploiter_seconds: float = 0.0


@dataclass
class Standing:
    """All but the tensors that a run needs to go on."""

    format: int = FORMAT
    steps: int = 0
    ship_turns: int = 0
    seconds: float = 0.0
    updates: int = 0
    evaluated: int = 0
    """The number of the latest evaluation; a short run may skip some."""
    curve: list[Evaluation] = field(default_factory=list)
    league: LeagueRecord = field(default_factory=LeagueRecord)


@dataclass(frozen=True)
class TrainingResult:
    agent: Path
    steps: int
    """PPO's, across resumes and in whole rollouts. Those of imitation and of exploiters are not counted."""
    ship_turns: int
    steps_per_second: float
    score: Rate
    """Of the best agent against `drilled`, on battles that were used neither to train nor to select it."""
    battles: int
    curve: tuple[Evaluation, ...] = ()
    scored_on: str = ""
    """Where `score` comes from: the config's one encounter, or else `match's generator`."""
    sets: dict[str, Rate] = field(default_factory=dict)
    """The same score on the `training` set and on each held-out set, if there is more than one to tell apart."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"agent": str(self.agent)}
