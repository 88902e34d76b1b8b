"""A league: the learner's past versions, and exploiters of them, as opponents beside the config's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.logger import Logger

from vehenv import Agent, Encounter
from vehenv_agents.agent_file import load_network, write_network
from vehenv_agents.arena.elo import fit_ratings
from vehenv_agents.arena.workers import Progress
from vehenv_training.records import LeagueRecord, Member
from vehenv_training.schema import LeagueSpec
from vehenv_training.trainer import Trainer
from vehenv_training.vec_env import Finished

_MEMORY: Final = 1000  # battles, over which a member's record fades
_PRIOR: Final = 20  # drawn battles, with which every record starts


def odds_of(members: Sequence[Member], focus: float) -> NDArray[np.float64]:
    """The chance that each is drawn next, which goes by its score against the learner to the power `focus`."""
    weights = np.array([(each.points + _PRIOR / 2) / (each.battles + _PRIOR) for each in members]) ** focus
    return np.asarray(weights / weights.sum())


class League:
    """One member at a time is dealt into new episodes, so that its network decides for many battles in each pass."""

    def __init__(
        self, spec: LeagueSpec, record: LeagueRecord, trainer: Trainer, folder: Path, encounters: Sequence[Encounter]
    ) -> None:
        self._spec, self._record, self._trainer, self._folder = spec, record, trainer, folder
        self._encounters, self._rollouts = encounters, 0
        self._agents: list[Agent] = [self._load(member.name) for member in record.members]

    def _load(self, name: str) -> Agent:
        return load_network(self._folder / f"{name}.safetensors", self._trainer.config.ruleset.name)

    def _admit(self, name: str, rivals: Sequence[int]) -> list[float]:
        """Add a saved agent, once it has played these members."""
        agent, record, battles = self._load(name), self._record, self._spec.battles
        scores = [self._trainer.score(agent, self._agents[each], self._encounters, battles) for each in rivals]
        record.results += [
            (name, record.members[each].name, score, battles) for each, score in zip(rivals, scores, strict=True)
        ]
        record.members.append(Member(name))
        self._agents.append(agent)
        return scores

    def add_version(self, name: str, scores: dict[str, float]) -> None:
        """`scores` are its evaluation's, against the config's opponents."""
        battles = self._trainer.config.spec.evaluation.battles
        self._record.results += [(name, f"opponent-{rival}", score, battles) for rival, score in scores.items()]
        self._admit(name, range(len(self._agents)))

    def exploiter_is_due(self, evaluated: int) -> bool:
        due = evaluated * (self._spec.exploiters + 1) // self._trainer.config.spec.evaluation.times
        return self._trainer.done < 1 and self._record.exploiters < min(due, self._spec.exploiters)

    def add_exploiter(self, version: str, progress: Progress) -> float:
        """Train a copy of a version against that version alone. Returns what it then scores against it."""
        config, record = self._trainer.config, self._record
        place = [member.name for member in record.members].index(version)
        target, name, (key, budget) = self._agents[place], f"exploiter-{record.exploiters + 1}", config.spec.budget
        budget *= self._spec.exploiter_share
        seed = int(np.random.SeedSequence((config.spec.seed, record.exploiters, 2)).generate_state(1)[0])
        spec = config.spec.model_copy(update={key: budget if key == "minutes" else ceil(budget), "seed": seed})
        spec = spec.model_copy(update={"lookahead": None})  # its rollouts are against a playbook, not the target
        pool = self._trainer.env.episodes.task.encounters
        exploiter = Trainer(replace(config, spec=spec, opponents=((target, 1.0),), init=target), pool)
        exploiter.learn(Logger(None, []), lambda: progress(f"Training {name}", exploiter.done, ""))
        write_network(self._folder / f"{name}.safetensors", exploiter.card(exploits=version), exploiter.weights())
        record.exploiters += 1
        record.exploiter_steps += exploiter.model.num_timesteps
        record.exploiter_seconds += exploiter.seconds
        return self._admit(name, [place])[0]

    def note(self, finished: Sequence[Finished]) -> None:
        first = len(self._trainer.config.opponents)
        for episode in (each for each in finished if each.opponent >= first):
            member = self._record.members[episode.opponent - first]
            member.points = member.points * (1 - 1 / _MEMORY) + 1 - episode.score
            member.battles = member.battles * (1 - 1 / _MEMORY) + 1

    def rotate(self) -> None:
        """Called before each rollout."""
        trainer, spec = self._trainer, self._spec
        if self._rollouts % spec.rotation == 0:
            random = np.random.default_rng((trainer.config.spec.seed, trainer.model.num_timesteps, 3))
            drawn = random.choice(len(self._agents), p=odds_of(self._record.members, spec.focus))
            weight = sum(each for _, each in trainer.config.opponents) * spec.share / (1 - spec.share)
            members = [(agent, weight * (place == drawn)) for place, agent in enumerate(self._agents)]
            trainer.env.episodes.set_opponents([*trainer.config.opponents, *members])
        self._rollouts += 1

    def ratings(self) -> dict[str, float]:
        """From every match so far, in Elo points above the config's first opponent."""
        results = self._record.results
        names = list(dict.fromkeys(name for first, second, _, _ in results for name in (second, first)))
        points, battles = np.zeros((2, len(names), len(names)))
        for first, second, score, count in results:
            pair = names.index(first), names.index(second)
            points[pair], points[pair[::-1]] = score * count, (1 - score) * count
            battles[pair] = battles[pair[::-1]] = count
        ratings = fit_ratings(points, battles)
        return dict(zip(names, (ratings - ratings[0]).tolist(), strict=True))
