"""A network that learns: by imitation, then by PPO until its budget is spent."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from vehenv import Agent, Encounter, InputError
from vehenv.battle.entity_spaces import estimates_of, outline_spaces
from vehenv.battle.spaces import MODES, Spaces
from vehenv.envs.episodes import Episodes
from vehenv.envs.rewards import RewardWeights
from vehenv.envs.tasks import SIDES, Task
from vehenv.simulation import battle_seeds
from vehenv_agents.agent_file import Card, Network, inputs_of, network_of
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.arena.workers import Progress
from vehenv_agents.members import MembersAgent, Roster, posts_in
from vehenv_training.buffers import LeanBuffer, SceneBuffer
from vehenv_training.config import TrainingConfig
from vehenv_training.imitation import imitate
from vehenv_training.inheriting import inherited
from vehenv_training.joint import HARM_BONUS, JointPPO, Pairing
from vehenv_training.lookahead import LookaheadPPO, Prober
from vehenv_training.networks import ActorCritic, CrewNetwork, EntityNetwork
from vehenv_training.policy import CrewPolicy
from vehenv_training.policy_registry import POLICIES
from vehenv_training.q_learning import GreedyPolicy, QLearning
from vehenv_training.sources import spread
from vehenv_training.vec_env import CrewVecEnv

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

    def __init__(self, config: TrainingConfig, pool: Sequence[Encounter] | None = None) -> None:
        spec = config.spec
        self.config, self.device = config, _device(spec.device)
        torch.set_num_threads(spec.threads)
        torch.manual_seed(spec.seed)
        episode_seed, self._imitation_seed, self._evaluation_seed = np.random.SeedSequence(spec.seed).spawn(3)
        outline = outline_spaces(config.ruleset) if spec.action_mode == "whole_menu" else None
        task = Task(
            pool or config.encounters("training"),
            config.opponents,
            SIDES[spec.side],
            outline.mode if outline else MODES[spec.action_mode],
            config.reward,
        )
        for teacher in (config.init, config.anchor):
            if teacher is not None:
                teacher.check(task.encounters[0])
        episodes = Episodes(task, spec.ppo.n_envs, threads=spec.threads, tallies=True, spaces=outline)
        self.env = CrewVecEnv(episodes, episode_seed)

        parent, arguments = config.parent, spec.ppo.policy_kwargs
        model = parent or config.forebear
        widths = _widths(model) if model and model.policy not in POLICIES else arguments.net_arch
        self.network: ActorCritic
        if outline:
            posts = parent.roster.posts if isinstance(parent, MembersAgent) else posts_in(task.encounters)
            roster = Roster(outline, posts, spec.observations == "station")
            self.network = EntityNetwork(
                outline, widths, arguments.blind, roster if spec.crew_policy == "per_member" else None
            )
        else:
            assert isinstance(episodes.spaces, Spaces)
            self.network = CrewNetwork(episodes.spaces, spec.network, widths, spec.crew_policy == "per_role")
        self.spaces = self.network.spaces
        if parent:
            self.network.load(parent.weights)
        elif config.forebear:
            self.network.load(inherited(config.forebear, self.weights()))
        if isinstance(self.network, EntityNetwork) and not spec.facts:
            self.network.leave_out(estimates_of(config.ruleset))
        self.seconds = 0.0
        """Spent on PPO's rollouts and updates."""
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
        algorithm: Any = MaskablePPO
        policy = GreedyPolicy if spec.algorithm == "q_learning" else CrewPolicy
        if spec.algorithm != "maskable_ppo":
            algorithm = QLearning if spec.algorithm == "q_learning" else PPO
        elif spec.lookahead:
            algorithm = partial(LookaheadPPO, lookahead=spec.lookahead)
        elif spec.action_mode == "joint":
            hull = self.config.reward.hull if isinstance(self.config.reward, RewardWeights) else 0
            algorithm = partial(JointPPO, harm_bonus=lambda: HARM_BONUS * hull * max(0, 1 - self.done))
        if algorithm is not PPO:
            arguments["rollout_buffer_class"] = LeanBuffer if isinstance(self.spaces, Spaces) else SceneBuffer
        model: MaskablePPO | PPO = algorithm(policy, self.env, seed=spec.seed, device=self.device, **arguments)
        return model

    def card(self, **training: Any) -> Card:
        spec, shape = self.config.spec, self.spaces.shape if isinstance(self.spaces, Spaces) else None
        roster = self.network.roster if isinstance(self.network, EntityNetwork) else None
        return Card(
            ruleset=self.config.ruleset.name,
            policy=spec.network,
            actions=spec.action_mode,
            crew_policy=spec.crew_policy,
            posts=list(roster.posts) if roster else [],
            observations=spec.observations,
            inputs=inputs_of(self.spaces, spec.network),
            shape=shape,
            trained_on="" if shape is None else self.env.episodes.task.encounters[0].name,
            training={"config": self.config.name, "seed": spec.seed, "steps": self.model.num_timesteps, **training},
        )

    def weights(self) -> dict[str, np.ndarray[Any, Any]]:
        return {name: tensor.detach().cpu().numpy().copy() for name, tensor in self.network.state_dict().items()}

    def agent(self, name: str) -> Network:
        """A copy of the network as it stands, which plays greedily."""
        return network_of(name, self.card(), self.weights())

    def imitate(self, teacher: Agent, logger: Logger, progress: Progress) -> None:
        spec = self.config.spec

        def report(steps: int, agreement: float) -> None:
            logger.record("imitation/agreement", agreement)
            logger.dump(steps)
            progress(f"Imitating {teacher.name}", steps / spec.imitation_steps, f"agrees {agreement:.0%}")

        inherits = self.config.forebear is not None
        random, masked = np.random.default_rng(self._imitation_seed), spec.algorithm != "ppo"
        imitate(self.network, self.env, teacher, spec.imitation_steps, spec.ppo.gamma, masked, inherits, random, report)
        self.env.finished.clear()
        self.env.episodes.tally[:] = self.env.ship_turns = 0

    def score(self, agent: Agent, opponent: Agent, encounters: Sequence[Encounter], battles: int) -> float:
        """On the learner's side or sides, and on the same dice every time."""
        pairs, side = battles // 2, self.config.spec.side
        seeds = battle_seeds(self._evaluation_seed, pairs)
        scores, _ = play_pairs(agent, opponent, spread(encounters, pairs), seeds)
        return float(scores[:, slice(None) if side == "either" else SIDES[side]].mean())

    def learn(self, logger: Logger, between: Callable[[], None]) -> None:
        """Spend what is left of the budget. `between` is called before each rollout, and after the last update."""
        self.model.set_logger(logger)
        callbacks: list[BaseCallback] = [_Budget(self, between)]
        if isinstance(self.model, JointPPO):
            callbacks.append(Pairing(self.env))
        if lookahead := self.config.spec.lookahead:
            callbacks.append(
                Prober(
                    lookahead,
                    self.env.episodes,
                    partial(self.agent, "learner"),
                    self.config.spec.seed,
                    self.config.spec.threads,
                    self.config.anchor,
                )
            )
        with suppress(_BudgetSpent):
            self.model.learn(_UNBOUNDED_STEPS, callback=callbacks, reset_num_timesteps=False)


class _BudgetSpent(Exception):
    """Ends `learn` straight after an update, which a callback's return value cannot."""


class _Budget(BaseCallback):
    def __init__(self, trainer: Trainer, between: Callable[[], None]) -> None:
        super().__init__()
        self._trainer, self._between = trainer, between
        self._since: float | None = None

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        trainer, spec = self._trainer, self._trainer.config.spec
        if self._since is not None:
            trainer.seconds += time.perf_counter() - self._since
        spent = {
            "steps": self.model.num_timesteps,
            "ship_turns": trainer.env.ship_turns,
            "minutes": trainer.seconds / 60,
        }
        key, budget = spec.budget
        trainer.done = spent[key] / budget
        if not all(parameter.isfinite().all() for parameter in trainer.network.parameters()):
            raise InputError("training has diverged: lower ppo.learning_rate, or the size of the rewards")
        trainer.model.ent_coef = spec.ppo.ent_coef(1 - trainer.done)
        if isinstance(trainer.model, QLearning):
            trainer.model.policy.epsilon = spec.exploration(1 - trainer.done)
        self._between()
        if trainer.done >= 1:
            raise _BudgetSpent
        self._since = time.perf_counter()
