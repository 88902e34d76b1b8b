"""The batched episodes as an SB3 `VecEnv`, which resets in the same step and gives all masks as one array."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from vehenv.battle.batch import Indices
from vehenv.envs.episodes import Episodes
from vehenv_training.scenes import packed


@dataclass(frozen=True)
class Finished:
    """One episode, for the logs."""

    opponent: int
    score: float
    rounds: int


class CrewVecEnv(VecEnv):
    def __init__(self, episodes: Episodes, seed: np.random.SeedSequence) -> None:
        self.episodes = episodes
        self.finished: list[Finished] = []
        self.ship_turns = 0
        count = len(episodes.slots)
        self.deal_from(seed)
        self._returns, self._lengths = np.zeros(count), np.zeros(count, np.int64)
        self._turns = np.zeros(count, np.int64)
        self._actions = np.zeros((count, 1), np.int64)
        super().__init__(count, episodes.spaces.observation_space(), episodes.spaces.action_space())

    def deal_from(self, seed: np.random.SeedSequence) -> None:
        for index, child in enumerate(seed.spawn(len(self.episodes.slots))):
            self.episodes.seed(index, child)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """SB3 would seed env `i` with `seed + i`, which makes runs with neighbouring seeds share their battles."""
        return [None] * self.num_envs

    def _restart(self, which: Indices, in_place: bool = False) -> None:
        self._returns[which] = self._lengths[which] = self._turns[which] = 0
        self.episodes.reset(which, in_place=in_place)

    def _observations(self) -> VecEnvObs:
        observations: VecEnvObs = packed(self.episodes.spaces, self.episodes.observations, self.action_masks())
        return observations

    def reset(self) -> VecEnvObs:
        self._restart(self.episodes.batch.everyone)
        return self._observations()

    def step_async(self, actions: np.ndarray[Any, Any]) -> None:
        self._actions = np.array(actions, np.int64, order="C").reshape(self.num_envs, -1)

    def _count_turns(self) -> None:
        battles = self.episodes.batch.battles
        turns = battles["round_number"].astype(np.int64) << 8 | battles["turn"]
        self.ship_turns += int(((turns != self._turns) & (battles["prompt_count"] == 0)).sum())
        self._turns = np.where(battles["prompt_count"] == 0, turns, self._turns)

    def step_wait(self) -> VecEnvStepReturn:
        episodes, slots = self.episodes, self.episodes.slots
        self._count_turns()
        episodes.step(self._actions)
        rewards, done = slots["reward"].astype(np.float32), episodes.ended()
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        ended = np.flatnonzero(done)
        if len(ended):
            for index, last in zip(ended, episodes.observations[ended], strict=True):
                slot, rounds = slots[index], int(episodes.batch.battles["round_number"][index])
                self.finished.append(Finished(int(slot["opponent"]), (int(slot["outcome"]) + 1) / 2, rounds))
                infos[index] = {
                    "terminal_observation": last,
                    "TimeLimit.truncated": bool(slot["truncated"]),
                    "episode": {"r": float(self._returns[index]), "l": int(self._lengths[index])},
                }
            self._restart(ended, in_place=True)
        return self._observations(), rewards, done, infos

    def pair_up(self) -> None:
        """Make each odd env a copy of the one before it. The observations that were last given change with them."""
        seconds = self.episodes.batch.everyone[1::2]
        self.episodes.duplicate(seconds - 1, seconds)
        for counts in (self._returns, self._lengths, self._turns):
            counts[seconds] = counts[seconds - 1]

    def action_masks(self) -> np.ndarray[Any, Any]:
        return self.episodes.masks.astype(bool)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> Any:
        return getattr(self, method_name)(*args, **kwargs)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [None if attr_name == "render_mode" else getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        """There is nothing to release."""
