"""The native vector env, which steps all its battles in one call to the engine."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from vehenv.battle.batch import Indices
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.encounter import Encounter
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.state import Winner
from vehenv.envs.episodes import Episodes
from vehenv.envs.naming import Named
from vehenv.envs.snapshots import Snapshot, restore_snapshot, take_snapshot
from vehenv.envs.tasks import RENDER_MODES, Task, checked_options, checked_render_mode
from vehenv.envs.teachers import Teachers
from vehenv.errors import InputError
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_whole

MAX_THREADS: Final = 256
_WINNERS: Final = np.array([winner.id for winner in Winner], object)
_FOR_EACH_ENV: Final = ("action_masks", "ask", "render", "snapshot")
"""The methods whose result has an item for each env."""
Info = dict[str, Any]


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise Place(mode, "autoreset_mode").error("no such mode", [each.value for each in AutoresetMode]) from None


def _only(values: NDArray[Any], present: NDArray[np.bool_]) -> NDArray[Any]:
    """With what Gymnasium puts in the place of an env that has no value."""
    kept = np.empty_like(values) if values.dtype == object else np.zeros_like(values)
    kept[present] = values[present]
    return kept


class BattleVectorEnv(VectorEnv[Any, NDArray[np.int64], Any], Named):
    """`num_envs` of `BattleEnv`, whose keyword arguments it takes. Env `i` plays as a single one seeded `seed + i`."""

    metadata = {  # noqa: RUF012 (Gymnasium's own form)
        "render_modes": list(RENDER_MODES),
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        ruleset: str,
        num_envs: int = 1,
        strict: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        **arguments: Any,
    ) -> None:
        if arguments.pop("max_episode_steps", None):
            raise InputError(
                "set the encounter's `round_limit`, or pass vectorization_mode='sync' for a limit in steps"
            )
        if num_envs < 1:
            raise InputError("num_envs must be at least 1")
        with blaming(Place(threads, "threads")):
            threads = parse_whole(threads, 1, MAX_THREADS)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._episodes = Episodes(Task.from_arguments(ruleset, **arguments), num_envs, strict, threads)
        self._teachers = Teachers()
        self._choices = np.array(self._episodes.spaces.choices, np.uint64)
        self._started = False
        self._seeds: list[int | None] = [None] * num_envs
        self._ended = np.zeros(num_envs, np.bool_)
        self._everyone = np.ones(num_envs, np.bool_)
        self.num_envs = num_envs
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = self._episodes.spaces.observation_space()
        self.single_action_space = self._episodes.spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _require_reset(self) -> None:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() first")

    def _info(self) -> Info:
        return {
            "action_mask": self._episodes.masks.copy(),
            "_action_mask": self._everyone.copy(),
            "encounter": self._episodes.encounter_names(),
            "_encounter": self._everyone.copy(),
        }

    def _admit(self, source: Any, which: Indices) -> list[Encounter]:
        """An encounter for each env that is reset, from one for all or a list with one for each env."""
        if not isinstance(source, list | tuple):
            return [] if source is None else [self._episodes.admit(source)] * len(which)
        if len(source) != self.num_envs:
            raise InputError(f"{len(source)} encounters for {self.num_envs} envs")
        distinct = {id(each): each for each in (source[index] for index in which)}
        admitted = {key: self._episodes.admit(each) for key, each in distinct.items()}
        return [admitted[id(source[index])] for index in which]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """The options are `reset_mask`, to reset only some envs, and `encounter`, for the episodes that now start."""
        given = checked_options(options, ["encounter", "reset_mask"])
        which = self._episodes.batch.everyone
        if self._started and "reset_mask" in given:
            if np.shape(given["reset_mask"]) != (self.num_envs,):
                raise InputError(f"`reset_mask` needs a bool for each of {self.num_envs} envs")
            which = which[np.asarray(given["reset_mask"], bool)]
        source = given.get("encounter")
        encounters = self._admit(source.tolist() if isinstance(source, np.ndarray) else source, which)
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        elif seed is not None:
            seeds = seed
        if len(seeds) != self.num_envs:
            raise InputError(f"{len(seeds)} seeds for {self.num_envs} envs")
        for index in which.tolist():
            if seeds[index] is not None or not self._started:
                self._episodes.seed(index, seeds[index])
                self._seeds[index] = seeds[index]
        self._started = True
        self._episodes.reset(which, encounters)
        self._ended[which] = False
        return self._episodes.observations, self._info()

    def _checked(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        rows = np.asarray(actions)
        if rows.shape != self.action_space.shape or rows.dtype.kind not in "iu":
            raise InputError(f"expected whole numbers in the shape {self.action_space.shape}")
        rows = np.array(rows, np.int64, order="C").reshape(self.num_envs, -1)
        if (rows.view(np.uint64) >= self._choices).any():  # negative numbers wrap to large ones
            raise InputError(f"an action is outside {self.single_action_space}")
        return rows

    def _step_info(self, stepped: NDArray[np.bool_]) -> Info:
        slots, battles = self._episodes.slots, self._episodes.batch.battles
        info = self._info() | {"illegal": slots["illegal"].copy(), "_illegal": stepped}
        if self._episodes.task.mode == Mode.JOINT:
            skipped = slots["skipped"][:, None] >> np.arange(len(self._choices)) & 1
            info |= {"skipped": skipped.astype(bool), "_skipped": stepped}
        (ended,) = self._ended.nonzero()
        if len(ended):
            winners, rounds = np.empty(self.num_envs, object), np.zeros(self.num_envs, np.int64)
            winners[ended], rounds[ended] = _WINNERS[battles["winner"][ended]], battles["round_number"][ended]
            info |= {"winner": winners, "_winner": self._ended.copy(), "rounds": rounds, "_rounds": self._ended.copy()}
        return info

    def _restart_ended(self, last: Info) -> Info:
        """Start new episodes at once, and put the ends of the old ones in the info, as Gymnasium's own envs do."""
        ended, self._ended = self._ended, np.zeros_like(self._ended)
        finals = np.empty(self.num_envs, object)
        for index in np.flatnonzero(ended).tolist():
            finals[index] = copy.deepcopy(self._episodes.observation(index))
        self._episodes.reset(np.flatnonzero(ended), in_place=True)
        ongoing = {
            key: _only(last[key], ~ended) for key in ("illegal", "_illegal", "skipped", "_skipped") if key in last
        }
        final_info = {key: _only(values, ended) for key, values in last.items()}
        return (
            self._info()
            | ongoing
            | {"final_obs": finals, "_final_obs": ended, "final_info": final_info, "_final_info": ended.copy()}
        )

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        self._require_reset()
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded("an episode has ended; call reset(options={'reset_mask': ...}) first")
        slots, stepped = self._episodes.slots, ~self._ended
        self._episodes.step(self._checked(actions))
        rewards, terminated, truncated = slots["reward"].copy(), slots["terminated"].copy(), slots["truncated"].copy()
        self._ended = terminated | truncated
        info = self._step_info(stepped)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            info = self._restart_ended(info)
        return self._episodes.observations, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, one flat row for each env."""
        return self._episodes.masks.astype(np.bool_)

    def view(self, index: int) -> dict[str, Any]:
        """One env's battle, as `Battle.view()` gives it."""
        self._require_reset()
        return self._episodes.view(range(self.num_envs)[index])

    def ask(self, agent: AgentSource) -> NDArray[np.int64]:
        """The actions that an agent would take now. The envs are unchanged."""
        self._require_reset()
        return self._teachers.actions(agent, self._episodes).reshape(self.action_space.shape or ())

    def snapshot(self) -> Snapshot:
        """Each env's moment as its learner's side knows it, without the dice to come."""
        self._require_reset()
        return take_snapshot(self._episodes, self._episodes.batch.everyone)

    def restore(self, snapshot: Snapshot, *, seed: int | None = None) -> tuple[Any, Info]:
        """Go on from a snapshot of one episode, or of one for each env. Every env gets new dice of its own."""
        restore_snapshot(self._episodes, snapshot, self.np_random if seed is None else np.random.default_rng(seed))
        for index in range(0 if self._started else self.num_envs):
            self._episodes.seed(index, None if seed is None else seed + index)
        self._started, self._ended = True, self._episodes.ended()
        return self._episodes.observations, self._info()

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each env, what a single one's method of that name would return, or its attribute."""
        if name == "np_random_seed":
            return tuple(self._seeds)
        if name == "view":
            return tuple(map(self.view, range(self.num_envs)))
        if name in _FOR_EACH_ENV:
            results = getattr(self, name)(*args, **kwargs)
            return tuple(None if results is None else results[index] for index in range(self.num_envs))
        value = getattr(self, f"single_{name}" if name in ("observation_space", "action_space") else name)
        if callable(value):
            raise InputError(f"{name} works on all the envs at once, so call it on the vector env itself")
        return (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def render(self) -> Any:
        if not (self.render_mode and self._started):
            return None
        return tuple(self._episodes.render(index, self.render_mode) for index in range(self.num_envs))
