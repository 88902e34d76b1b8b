"""The Gymnasium env for one battle at a time."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vehenv.crews.lookup import AgentSource
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.sets import indices_in
from vehenv.engine.state import Winner
from vehenv.envs.episodes import Episodes
from vehenv.envs.naming import Named
from vehenv.envs.rewards import RewardSource
from vehenv.envs.snapshots import Snapshot, restore_snapshot, take_snapshot
from vehenv.envs.tasks import RENDER_MODES, EncounterSources, Task, checked_options, checked_render_mode
from vehenv.envs.teachers import Teachers
from vehenv.errors import InputError


class BattleEnv(gymnasium.Env[Any, Any], Named):
    """The learner crews one side, and `opponent` the other. See docs/environments.md."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        ruleset: str,
        encounter: EncounterSources | None = None,
        opponent: AgentSource = "drilled",
        side: str = "enemies",
        actions: str = "seat",
        options: Mapping[str, Any] | None = None,
        reward: RewardSource = None,
        strict: bool = False,
        render_mode: str | None = None,
        version: int = 0,
        facts: bool | None = None,
        max_ships: int | None = None,
    ) -> None:
        task = Task.from_arguments(
            ruleset, encounter, opponent, side, actions, options, reward, version, facts, max_ships
        )
        self._episodes, self._teachers = Episodes(task, 1, strict), Teachers()
        self._joint = task.mode == Mode.JOINT
        self._choices = self._episodes.spaces.choices
        self._actions = np.zeros((1, len(self._choices)), np.int64)
        self._started = self._ended = False
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._episodes.spaces.observation_space()
        self.action_space = self._episodes.spaces.action_space()

    @cached_property
    def _flags(self) -> tuple[NDArray[Any], ...]:
        """Views into the slot, which are far quicker to read than its fields."""
        return tuple(self._episodes.slots[name] for name in ("reward", "terminated", "truncated", "illegal"))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_flags"}

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        mask: Any = self._episodes.masks[0].copy()
        if self._joint:
            mask = tuple(mask[start:end] for start, end in pairwise(accumulate(self._choices, initial=0)))
        return self._episodes.observation(0), {"action_mask": mask, "encounter": self._encounter_name}

    def _begin(self) -> tuple[Any, dict[str, Any]]:
        self._started, self._ended = True, bool(self._episodes.ended()[0])
        self._encounter_name = self._episodes.encounter(0).name
        return self._observe()

    def _require_reset(self) -> None:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() first")

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """`options={"encounter": ...}` names the encounter of this one episode."""
        source = checked_options(options, ["encounter"]).get("encounter")
        encounters = [] if source is None else [self._episodes.admit(source)]
        super().reset(seed=seed)
        if seed is not None or not self._started:
            self._episodes.seed(0, seed)
        self._episodes.reset(self._episodes.batch.everyone, encounters)
        return self._begin()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._require_reset()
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
        observation, info = self._begin() if self._ended else self._observe()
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
        self._require_reset()
        return self._episodes.view(0)

    def ask(self, agent: AgentSource) -> Any:
        """The action that an agent would take now. The env is unchanged."""
        self._require_reset()
        (action,) = self._teachers.actions(agent, self._episodes)
        return action if self._joint else int(action[0])

    def snapshot(self) -> Snapshot:
        """This moment as the learner's side knows it, without the dice to come."""
        self._require_reset()
        return take_snapshot(self._episodes, self._episodes.batch.everyone)

    def restore(self, snapshot: Snapshot, *, seed: int | None = None) -> tuple[Any, dict[str, Any]]:
        """Go on from a snapshot, on new dice, and return what `reset` does. The same `seed` gives the same dice."""
        restore_snapshot(self._episodes, snapshot, self.np_random if seed is None else np.random.default_rng(seed))
        if not self._started:
            self._episodes.seed(0, seed)
        return self._begin()

    def render(self) -> Any:
        return self._episodes.render(0, self.render_mode) if self.render_mode and self._started else None
