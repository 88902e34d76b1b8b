"""What happens between a run's rollouts: logs, evaluations, checkpoints, and the league's business."""

from __future__ import annotations

import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np
from stable_baselines3.common.logger import Logger

from vehenv import Agent, Encounter
from vehenv.crews.lookup import RUN_AGENT
from vehenv.files.writing import write_file
from vehenv_agents.agent_file import write_network
from vehenv_agents.arena.workers import Progress
from vehenv_training.league import League
from vehenv_training.logs import log_episodes, logging_to
from vehenv_training.records import Evaluation, Standing
from vehenv_training.resuming import restore_progress, save_progress
from vehenv_training.trainer import Trainer

_SAVE_EVERY: Final = 20.0  # seconds


class Supervisor:
    """Takes up a run folder where its last checkpoint left it, or from the start if it has none."""

    def __init__(self, trainer: Trainer, folder: Path, progress: Progress) -> None:
        config = trainer.config
        self._trainer, self._folder, self._progress = trainer, folder, progress
        self._checkpoints, self._file = folder / "checkpoints", folder / "resume.safetensors"
        self._resumed, self._saved = self._file.exists(), -np.inf
        # A league needs a first member, so it evaluates at the start too.
        fresh = Standing(evaluated=-1 if config.spec.league else 0)
        self.standing = restore_progress(self._file, trainer) if self._resumed else fresh
        self._encounters = config.sample("selection", config.spec.evaluation.battles)
        self._league = config.spec.league and League(
            config.spec.league, self.standing.league, trainer, self._checkpoints, self._encounters
        )

    def _forget_the_unsaved(self) -> None:
        kept = {each.checkpoint for each in self.standing.curve} | {each.name for each in self.standing.league.members}
        for pattern in ("step-*.safetensors", "exploiter-*.safetensors"):
            for path in [each for each in self._checkpoints.glob(pattern) if each.stem not in kept]:
                path.unlink()
        if not self._resumed:
            shutil.rmtree(self._folder / "tensorboard", ignore_errors=True)

    def run(self) -> None:
        """Train to the end of the budget, leaving the best agent in the folder."""
        trainer, logs = self._trainer, self._folder / "tensorboard"
        teacher, verbose = trainer.config.init, trainer.config.spec.ppo.verbose
        self._forget_the_unsaved()
        self._keep_the_best()
        if not (self._resumed or teacher is None or trainer.config.parent):
            with logging_to(logs / "imitation", verbose) as logger:
                trainer.imitate(teacher, logger, self._progress)
        with logging_to(logs, verbose, self.standing.steps if self._resumed else None) as logger:
            trainer.learn(logger, lambda: self._between(logger))

    def _between(self, logger: Logger) -> None:
        trainer, standing, league = self._trainer, self.standing, self._league
        steps = trainer.model.num_timesteps
        if league:
            league.note(trainer.env.finished)
        if steps > standing.steps:
            log_episodes(logger, trainer)
        due = int(min(trainer.done, 1) * trainer.config.spec.evaluation.times)
        if due > standing.evaluated:
            standing.evaluated = due
            self._evaluate(logger)
            self._save(logger)
            self._keep_the_best()
        while league and league.exploiter_is_due(standing.evaluated):
            logger.record("league/exploiter_score", league.add_exploiter(standing.curve[-1].checkpoint, self._progress))
            self._save(logger)
        if time.perf_counter() - self._saved > _SAVE_EVERY:
            self._save(logger)
        logger.dump(steps)
        if league:
            league.rotate()
        remark = f", score {standing.curve[-1].score:.2f}" if standing.curve else ""
        self._progress("Training", trainer.done, f"{steps:,} steps{remark}")

    def _save(self, logger: Logger) -> None:
        logger.dump(self._trainer.model.num_timesteps)
        save_progress(self._file, self._trainer, self.standing)
        self._saved = time.perf_counter()

    def _scores(self, agent: Agent, encounters: Sequence[Encounter], chart: str, logger: Logger) -> dict[str, float]:
        config, scores = self._trainer.config, dict[str, float]()
        for name, (opponent, _) in zip(config.opponent_names, config.opponents, strict=True):
            scores[name] = self._trainer.score(agent, opponent, encounters, config.spec.evaluation.battles)
            logger.record(f"{chart}/score_vs_{name}", scores[name])
        return scores

    def _weighted(self, scores: dict[str, float]) -> float:
        weights = [weight for _, weight in self._trainer.config.opponents]
        return float(np.average(list(scores.values()), weights=weights))

    def _evaluate(self, logger: Logger) -> None:
        """The held-out sets are only watched: they have no say in which checkpoint is best."""
        trainer, config = self._trainer, self._trainer.config
        agent = trainer.agent(config.name)
        scores = self._scores(agent, self._encounters, "eval", logger)
        overall = self._weighted(scores)
        sets = {
            name: self._weighted(self._scores(agent, encounters, f"eval_{name}", logger))
            for name, encounters in config.held_out_encounters.items()
        }
        evaluation = Evaluation(trainer.model.num_timesteps, trainer.env.ship_turns, overall, sets)
        path = self._checkpoints / f"{evaluation.checkpoint}.safetensors"
        write_network(path, trainer.card(selection_score=overall), trainer.weights())
        self.standing.curve.append(evaluation)
        if self._league:
            self._league.add_version(evaluation.checkpoint, scores)
            ratings = self._league.ratings()
            logger.record("league/rating", ratings[evaluation.checkpoint])
            for name, rating in ratings.items():
                logger.record(f"league_ratings/{name}", rating)

    def _keep_the_best(self) -> None:
        """By score, or in a league by rating; of equals, the later."""
        if self.standing.curve:
            ratings = self._league.ratings() if self._league else {}
            best = max(reversed(self.standing.curve), key=lambda each: ratings.get(each.checkpoint, each.score))
            write_file(self._folder / RUN_AGENT, (self._checkpoints / f"{best.checkpoint}.safetensors").read_bytes())
