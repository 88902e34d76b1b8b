"""The Gymnasium env for one battle at a time."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Observations
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.loading import EncounterSource
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.sets import indices_in
from vehenv.engine.state import Winner
from vehenv.envs.episodes import RENDER_MODES, Episodes, Task, checked_render_mode
from vehenv.envs.rewards import RewardSource
from vehenv.errors import InputError


class BattleEnv(gymnasium.Env[Observations, Any]):
    """The learner crews one side, and `opponent` the other. See docs/environments.md."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        ruleset: str,
        encounter: EncounterSource | Sequence[EncounterSource] | None = None,
        opponent: AgentSource = "drilled",
        side: str = "enemies",
        actions: str = "seat",
        options: Mapping[str, Any] | None = None,
        reward: RewardSource = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        task = Task.from_arguments(ruleset, encounter, opponent, side, actions, options, reward)
        self._episodes = Episodes(task, 1, strict)
        self._joint = task.mode == Mode.JOINT
        self._choices = self._episodes.spaces.choices
        self._actions = np.zeros((1, len(self._choices)), np.int64)
        self._started = self._ended = False
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._episodes.observation_space()
        self.action_space = self._episodes.action_space()
        self.observation_names = self._episodes.spaces.observation_names
        self.action_names = self._episodes.spaces.action_names

    @cached_property
    def _flags(self) -> tuple[NDArray[Any], ...]:
        """Views into the slot, which are far quicker to read than its fields."""
        return tuple(self._episodes.slots[name] for name in ("reward", "terminated", "truncated", "illegal"))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_flags"}

    def _observe(self) -> tuple[Observations, dict[str, Any]]:
        observation = self._episodes.observations[0]
        mask = self._episodes.masks[0].copy()
        if self._joint:
            parts = tuple(mask[start:end] for start, end in pairwise(accumulate(self._choices, initial=0)))
            return observation, {"action_mask": parts}
        return observation, {"action_mask": mask}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._started:
            self._episodes.seed(0, seed)
        self._started, self._ended = True, False
        self._episodes.reset(self._episodes.batch.everyone)
        return self._observe()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if self._ended:
            gymnasium.logger.warn("step() after the episode has ended starts the next one; call reset() instead")
        if self._joint:
            inside = np.shape(action) == (len(self._choices),) and all(map(operator.lt, action, self._choices))
            inside = inside and min(action) >= 0 and np.asarray(action).dtype.kind in "iu"
        else:
            inside = 0 <= operator.index(action) < self._choices[0]
        if not inside:
            raise InputError(f"action {action!r} is outside {self.action_space}")
        self._actions[0] = action
        self._episodes.step(self._actions)
        observation, info = self._observe()
        reward, terminated, truncated, illegal = self._flags
        info["illegal"] = illegal.item()
        if self._joint:
            skipped = int(self._episodes.slots["skipped"][0])
            info["skipped"] = list(indices_in(skipped))
        self._ended = terminated.item() or truncated.item()
        if self._ended:
            battles = self._episodes.batch.battles
            info |= {"winner": Winner(battles["winner"][0]).id, "rounds": int(battles["round_number"][0])}
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, flat, as `MaskablePPO` takes them."""
        mask: NDArray[np.bool_] = self._episodes.masks[0].astype(np.bool_)
        return mask

    def view(self) -> dict[str, Any]:
        """The battle as `Battle.view()` gives it."""
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._episodes.view(0)

    def render(self) -> Any:
        return self._episodes.render(0, self.render_mode) if self.render_mode and self._started else None
