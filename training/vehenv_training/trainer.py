"""One run of training: imitation, then PPO, with evaluations, checkpoints and logs along the way."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import HumanOutputFormat, Logger, configure

from vehenv import Encounter, InputError
from vehenv.engine.layout import Mode
from vehenv.envs.episodes import MODES, SIDES, Episodes, Task
from vehenv.lookup import RUN_AGENT
from vehenv_agents.agent_file import Card, Network, inputs_of, network_of, write_network
from vehenv_agents.arena.matches import battle_seeds, play_pairs
from vehenv_training.config import TrainingConfig
from vehenv_training.imitation import imitate
from vehenv_training.networks import CrewNetwork
from vehenv_training.policy import CrewPolicy
from vehenv_training.vec_env import CrewVecEnv

Progress = Callable[[str, float, str], None]
"""Told the stage, the share of it that is done, and a remark."""

_PAIRS_AT_ONCE = 256
_UNBOUNDED_STEPS = 10**15


def _device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    missing_gpu = device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count()
    if missing_gpu or (device.type == "mps" and not torch.backends.mps.is_available()):
        raise InputError(f"device: {name!r}: torch finds no such device on this machine; use cpu or auto")
    return device


def _widths(agent: Network) -> list[int]:
    names = [name for name in agent.weights if name.startswith("actors.0.") and name.endswith(".bias")]
    if "actors.0.row.bias" in names:
        return [len(agent.weights["actors.0.row.bias"]), len(agent.weights["actors.0.head.1.bias"])]
    return [len(agent.weights[name]) for name in sorted(names, key=lambda name: int(name.split(".")[2]))[:-1]]


class Trainer:
    """Builds everything from a config. The same config gives the same agent, on one machine."""

    def __init__(self, config: TrainingConfig) -> None:
        spec = config.spec
        self.config, self.device = config, _device(spec.device)
        torch.set_num_threads(spec.threads)
        torch.manual_seed(spec.seed)
        episode_seed, self._imitation_seed, self._evaluation_seed = np.random.SeedSequence(spec.seed).spawn(3)
        task = Task(
            config.encounters("training"), config.opponents, SIDES[spec.side], MODES[spec.action_mode], config.reward
        )
        if config.init is not None:
            config.init.check(task.encounters[0])
        self.env = CrewVecEnv(Episodes(task, spec.ppo.n_envs), episode_seed)
        self.spaces = self.env.episodes.spaces

        parent = config.init if isinstance(config.init, Network) else None
        widths = _widths(parent) if parent else spec.ppo.policy_kwargs.net_arch
        self.network = CrewNetwork(self.spaces, widths, spec.crew_policy == "per_role")
        if parent:
            self.network.load_state_dict({name: torch.tensor(each) for name, each in parent.weights.items()})
        self.done = 0.0
        """The share of the budget that is spent."""
        self.model = self._algorithm()

    def _algorithm(self) -> MaskablePPO | PPO:
        spec = self.config.spec
        arguments: dict[str, Any] = {key: value for key, value in spec.ppo if key not in ("n_envs", "verbose")}
        # Schedules follow our budget, which may be in ship turns, and not SB3's count of steps.
        for key in ("learning_rate", "clip_range", "clip_range_vf"):
            if arguments[key] is not None:
                arguments[key] = lambda _, schedule=arguments[key]: schedule(1 - self.done)
        arguments |= {"ent_coef": spec.ppo.ent_coef.start, "policy_kwargs": {"network": self.network}}
        arguments["batch_size"] = min(spec.ppo.batch_size, spec.ppo.n_envs * spec.ppo.n_steps)
        algorithm: Any = MaskablePPO if spec.algorithm == "maskable_ppo" else PPO
        model: MaskablePPO | PPO = algorithm(CrewPolicy, self.env, seed=spec.seed, device=self.device, **arguments)
        return model

    def card(self, **training: Any) -> Card:
        spec = self.config.spec
        return Card(
            ruleset=self.config.ruleset.name,
            policy=spec.network,
            actions=spec.action_mode,
            crew_policy=spec.crew_policy,
            inputs=inputs_of(self.spaces),
            shape=self.spaces.shape,
            trained_on="" if self.spaces.mode == Mode.MENU else self.env.episodes.task.encounters[0].name,
            training={"config": self.config.name, "seed": spec.seed, "steps": self.model.num_timesteps, **training},
        )

    def weights(self) -> dict[str, np.ndarray[Any, Any]]:
        return {name: tensor.detach().cpu().numpy().copy() for name, tensor in self.network.state_dict().items()}

    def imitate(self, logger: Logger, progress: Progress) -> None:
        teacher, spec = self.config.init, self.config.spec
        if teacher is None or isinstance(teacher, Network):
            return

        def report(steps: int, agreement: float) -> None:
            logger.record("imitation/agreement", agreement)
            logger.dump(steps)
            progress(f"Imitating {teacher.name}", steps / spec.imitation_steps, f"agrees {agreement:.0%}")

        random, masked = np.random.default_rng(self._imitation_seed), spec.algorithm == "maskable_ppo"
        imitate(self.network, self.env, teacher, spec.imitation_steps, spec.ppo.gamma, masked, random, report)
        self.env.finished.clear()
        self.env.episodes.tally[:] = self.env.ship_turns = 0

    def evaluate(self, encounters: Sequence[Encounter]) -> list[float]:
        """The greedy agent's score against each opponent, on the same battles every time."""
        agent = network_of(self.config.name, self.card(), self.weights())
        pairs = self.config.spec.evaluation.battles // 2
        seeds, listed = (
            battle_seeds(self._evaluation_seed, pairs),
            [encounters[i % len(encounters)] for i in range(pairs)],
        )
        sides = slice(None) if self.config.spec.side == "either" else SIDES[self.config.spec.side]
        scores = []
        for opponent, _ in self.config.opponents:
            parts = [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, pairs, _PAIRS_AT_ONCE)]
            played = [play_pairs(agent, opponent, listed[part], seeds[part])[0] for part in parts]
            scores.append(float(np.concatenate(played)[:, sides].mean()))
        return scores

    def run(self, folder: Path, progress: Progress) -> float:
        """Train, leaving the best agent in the folder. Returns the steps a second of PPO, without its evaluations."""
        logger = configure(str(folder / "tensorboard"), ["tensorboard"])
        if self.config.spec.ppo.verbose:
            logger.output_formats.append(HumanOutputFormat(sys.stderr))
        try:
            self.model.set_logger(logger)
            self.imitate(logger, progress)
            monitor = _Monitor(self, folder, progress)
            started = time.perf_counter()
            self.model.learn(_UNBOUNDED_STEPS, callback=monitor)
        except _BudgetSpent:
            logger.dump(self.model.num_timesteps)
        finally:
            logger.close()
        return self.model.num_timesteps / (time.perf_counter() - started - monitor.evaluating)


class _BudgetSpent(Exception):
    """Ends `learn` straight after an update, which a callback's return value cannot."""


class _Monitor(BaseCallback):
    def __init__(self, trainer: Trainer, folder: Path, progress: Progress) -> None:
        super().__init__()
        self._trainer, self._folder, self._progress = trainer, folder, progress
        config = trainer.config
        generated = sum(not isinstance(source, Encounter) for source in config.sources)
        self._encounters = config.encounters(
            "selection", max(1, config.spec.evaluation.battles // 2 // max(1, generated))
        )
        names = [agent.name for agent, _ in config.opponents]
        self._names = [name if names.count(name) == 1 else f"{name}_{index}" for index, name in enumerate(names)]
        self._evaluations, self._best, self._remark = 0, -1.0, ""
        self.evaluating, self._started = 0.0, time.perf_counter()

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        trainer, spec = self._trainer, self._trainer.config.spec
        if spec.minutes:
            trainer.done = (time.perf_counter() - self._started) / 60 / spec.minutes
        else:
            trainer.done = (
                self.model.num_timesteps / spec.steps if spec.steps else trainer.env.ship_turns / (spec.ship_turns or 1)
            )
        if not all(parameter.isfinite().all() for parameter in trainer.network.parameters()):
            raise InputError("training has diverged: lower ppo.learning_rate, or the size of the rewards")
        trainer.model.ent_coef = spec.ppo.ent_coef(1 - trainer.done)
        due = int(min(trainer.done, 1) * spec.evaluation.times)
        if due > self._evaluations:
            self._evaluations = due
            self._checkpoint()
        self._progress("Training", trainer.done, f"{self.model.num_timesteps:,} steps{self._remark}")
        if trainer.done >= 1:
            raise _BudgetSpent

    def _checkpoint(self) -> None:
        started, trainer = time.perf_counter(), self._trainer
        scores = trainer.evaluate(self._encounters)
        for name, score in zip(self._names, scores, strict=True):
            self.logger.record(f"eval/score_vs_{name}", score)
        overall = float(np.average(scores, weights=[weight for _, weight in trainer.config.opponents]))
        card, weights = trainer.card(selection_score=overall), trainer.weights()
        write_network(self._folder / "checkpoints" / f"step-{self.model.num_timesteps:012}.safetensors", card, weights)
        if overall >= self._best:
            self._best = overall
            write_network(self._folder / RUN_AGENT, card, weights)
        self._remark = f", score {overall:.2f}"
        self.evaluating += time.perf_counter() - started

    def _on_rollout_end(self) -> None:
        env, ruleset = self._trainer.env, self._trainer.config.ruleset
        self.logger.record("time/ship_turns", env.ship_turns)
        if env.finished:
            self.logger.record("battle/rounds", np.mean([each.rounds for each in env.finished]))
        for index, name in enumerate(self._names):
            if scores := [each.score for each in env.finished if each.opponent == index]:
                self.logger.record(f"score/vs_{name}", np.mean(scores))
        for role, uses in zip(ruleset.terms.roles, env.episodes.tally, strict=True):
            for verb in ruleset.verbs:
                if uses.any() and (uses[verb] or ruleset.terms.role_verbs[role] >> verb & 1):
                    self.logger.record(f"verbs_{role.id}/{verb.id}", uses[verb] / uses.sum())
        env.finished.clear()
        env.episodes.tally[:] = 0
