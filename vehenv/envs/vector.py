"""The native vector env, which steps all its battles in one call to the engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from vehenv.battle.batch import Observations
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.state import Winner
from vehenv.envs.episodes import RENDER_MODES, Episodes, Task, checked_render_mode
from vehenv.errors import InputError

_WINNERS = np.array([winner.id for winner in Winner], object)


class BattleVectorEnv(VectorEnv[Observations, NDArray[np.int64], Any]):
    """`num_envs` of `BattleEnv`, whose keyword arguments it takes. Env `i` plays as a single one seeded `seed + i`."""

    metadata = {  # noqa: RUF012 (Gymnasium's own form)
        "render_modes": list(RENDER_MODES),
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self, ruleset: str, num_envs: int = 1, strict: bool = False, render_mode: str | None = None, **arguments: Any
    ) -> None:
        if arguments.pop("max_episode_steps", None):
            raise InputError(
                "set the encounter's `round_limit`, or pass vectorization_mode='sync' for a limit in steps"
            )
        if num_envs < 1:
            raise InputError("num_envs must be at least 1")
        self._episodes = Episodes(Task.from_arguments(ruleset, **arguments), num_envs, strict)
        self._choices = np.array(self._episodes.spaces.choices, np.uint64)
        self._started = False
        self._ended = np.zeros(num_envs, np.bool_)
        self._everyone = np.ones(num_envs, np.bool_)
        self.num_envs = num_envs
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = self._episodes.observation_space()
        self.single_action_space = self._episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_names = self._episodes.spaces.observation_names
        self.action_names = self._episodes.spaces.action_names

    def _observe(self) -> tuple[Observations, dict[str, Any]]:
        info = {"action_mask": self._episodes.masks.copy(), "_action_mask": self._everyone.copy()}
        return self._episodes.observations, info

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`options={"reset_mask": mask}` resets only some envs."""
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        elif seed is not None:
            seeds = seed
        if len(seeds) != self.num_envs:
            raise InputError(f"{len(seeds)} seeds for {self.num_envs} envs")
        which = self._episodes.batch.everyone
        if self._started and options and "reset_mask" in options:
            which = which[np.asarray(options["reset_mask"], bool)]
        for index in which.tolist():
            if seeds[index] is not None or not self._started:
                self._episodes.seed(index, seeds[index])
        self._started = True
        self._episodes.reset(which)
        self._ended[which] = False
        return self._observe()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observations, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        rows = np.asarray(actions)
        if rows.shape != self.action_space.shape or rows.dtype.kind not in "iu":
            raise InputError(f"expected whole numbers in the shape {self.action_space.shape}")
        rows = np.array(rows, np.int64, order="C").reshape(self.num_envs, -1)
        if (rows.view(np.uint64) >= self._choices).any():  # negative numbers wrap to large ones
            raise InputError(f"an action is outside {self.single_action_space}")
        episodes = self._episodes
        stepped = ~self._ended
        episodes.step(rows)
        observations, info = self._observe()
        slots, battles = episodes.slots, episodes.batch.battles
        terminated, truncated = slots["terminated"].copy(), slots["truncated"].copy()
        self._ended = terminated | truncated
        info |= {"illegal": slots["illegal"].copy(), "_illegal": stepped}
        if episodes.task.mode == Mode.JOINT:
            skipped = slots["skipped"][:, None] >> np.arange(len(self._choices)) & 1
            info |= {"skipped": skipped.astype(bool), "_skipped": stepped}
        (ended,) = self._ended.nonzero()
        if len(ended):
            winners, rounds = np.empty(self.num_envs, object), np.zeros(self.num_envs, np.int64)
            winners[ended], rounds[ended] = _WINNERS[battles["winner"][ended]], battles["round_number"][ended]
            info |= {"winner": winners, "_winner": self._ended.copy(), "rounds": rounds, "_rounds": self._ended.copy()}
        return observations, slots["reward"].copy(), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, one flat row for each env."""
        return self._episodes.masks.astype(np.bool_)

    def view(self, index: int) -> dict[str, Any]:
        """One env's battle, as `Battle.view()` gives it."""
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._episodes.view(range(self.num_envs)[index])

    def render(self) -> Any:
        if not (self.render_mode and self._started):
            return None
        return tuple(self._episodes.render(index, self.render_mode) for index in range(self.num_envs))
