"""A batch of episodes between a learner and its opponents. The single, vector and SB3 envs all wrap this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Final

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vehenv.battle import drawing
from vehenv.battle.batch import Batch, Indices, Masks, Observations
from vehenv.battle.spaces import MODES, Spaces, shape_of
from vehenv.battle.view import view_of
from vehenv.crews.agent import Agent
from vehenv.crews.lineup import Learner, Lineup
from vehenv.crews.lookup import AgentSource, load_agent
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import as_records, assign, blanks, stack
from vehenv.engine.running.episodes import LEARNER, MAX_OPPONENTS, EpisodeSettings
from vehenv.engine.state import Side
from vehenv.envs.rewards import RewardFunction, RewardSource, RewardWeights, load_reward, rewards_from, set_weights
from vehenv.errors import IllegalOrder, InputError
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.ruleset import get_ruleset

SIDES: Final = {side.id: int(side) for side in Side} | {"either": NONE}
RENDER_MODES: Final = ("ansi", "rgb_array")


@dataclass(frozen=True)
class Task:
    """What the learner is set to do."""

    MOST_OPPONENTS: ClassVar[int] = MAX_OPPONENTS

    encounters: Sequence[Encounter]
    opponents: Sequence[tuple[Agent, float]]
    """With none, the learner crews both sides."""
    side: int
    mode: Mode
    reward: RewardWeights | RewardFunction

    @classmethod
    def from_arguments(
        cls,
        ruleset: str,
        encounter: EncounterSource | Sequence[EncounterSource] | None = None,
        opponent: AgentSource = "drilled",
        side: str = "enemies",
        actions: str = "seat",
        options: Mapping[str, Any] | None = None,
        reward: RewardSource = None,
    ) -> Task:
        """From an env's keyword arguments."""
        name = get_ruleset(ruleset).name
        sources: Any = encounter if isinstance(encounter, list | tuple) else [encounter or f"{name}/duel"]
        encounters = [load_encounter(source, options) for source in sources]
        if not encounters or any(each.ruleset.name != name for each in encounters):
            raise InputError(f"this env plays {name} encounters, and needs at least one")
        with blaming(Place(side, "side")):
            learner = parse_choice(side, SIDES, "side")
        with blaming(Place(actions, "actions")):
            mode = parse_choice(actions, MODES, "action mode")
        return cls(
            encounters, [(load_agent(Place(opponent, "opponent"), name), 1.0)], learner, mode, load_reward(reward)
        )


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Place(mode, "render_mode").error("no such render mode", RENDER_MODES)
    return mode


class Episodes:
    """Each `reset` or `step` leaves new arrays in `observations` and `masks`, and rewards and flags in `slots`."""

    def __init__(self, task: Task, count: int, strict: bool = False) -> None:
        ruleset = task.encounters[0].ruleset
        if len(task.opponents) > MAX_OPPONENTS:
            raise InputError(f"at most {MAX_OPPONENTS} opponents")
        for agent, _ in task.opponents:
            for encounter in task.encounters:
                agent.check(encounter)
        self.task, self.strict = task, strict
        self.spaces = Spaces(ruleset, task.mode, None if task.mode == Mode.MENU else shape_of(task.encounters))
        self.batch = Batch(ruleset, blanks(ruleset.state, count))
        self.slots = self.batch.slots
        self.tally = np.zeros((len(ruleset.terms.roles), len(ruleset.verbs)), np.int64)
        """How often the learner has used each verb, by role."""
        self.observations: Observations = np.zeros((count, len(self.spaces.observation_names)), np.float32)
        self.masks: Masks = np.zeros((count, len(self.spaces.action_names)), np.int8)
        self._pool = stack([encounter.record for encounter in task.encounters])
        self._offsets = np.cumsum((0, *self.spaces.choices[:-1]))
        self._no_actions = np.zeros((count, len(self.spaces.choices)), np.int64)
        self._settings = blanks(EpisodeSettings, 1)
        (settings,) = as_records(self._settings, EpisodeSettings)
        assign(settings, has_learner=True, joint=task.mode == Mode.JOINT, side=task.side)
        set_weights(settings, task.reward)
        self.set_opponents(task.opponents)

    def set_opponents(self, opponents: Sequence[tuple[Agent, float]]) -> None:
        """For episodes yet to start. Those under way know their opponent by its place, so only add, or reweigh."""
        self.task = replace(self.task, opponents=opponents)
        ruleset = self.batch.ruleset
        self._lineup = Lineup([*(agent for agent, _ in opponents), load_agent("drilled", ruleset.name)], ruleset)
        (settings,) = as_records(self._settings, EpisodeSettings)
        *controllers, settings.reflex = self._lineup.controllers
        odds = np.cumsum([weight for _, weight in opponents] or [1])
        settings.opponent_count = len(odds)
        settings.opponents[: len(odds)] = controllers or [LEARNER]
        settings.cumulative_odds[: len(odds)] = odds / odds[-1]

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Box(*self.spaces.bounds(), dtype=np.float32)

    def action_space(self) -> gymnasium.Space[Any]:
        choices = self.spaces.choices
        joint = self.task.mode == Mode.JOINT
        return gymnasium.spaces.MultiDiscrete(list(choices)) if joint else gymnasium.spaces.Discrete(choices[0])

    def seed(self, index: int, seed: int | np.random.SeedSequence | None) -> None:
        """Start one slot on the series of battles that a seed stands for, or on a new one."""
        sequence = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
        self.slots["stream"][index] = int(sequence.generate_state(1, np.uint64)[0]) >> 1
        self.slots["episodes_started"][index] = 0

    def reset(self, which: Indices) -> None:
        self.slots["restart"][which] = True
        self._advance(which, self._no_actions, self.observations.copy(), self.masks.copy())

    def step(self, actions: NDArray[np.int64]) -> None:
        """One row for each episode, within the action space. An episode that had ended starts again instead."""
        if self.strict:
            self._refuse_illegal(actions)
        reward, blank = self.task.reward, (np.empty_like(self.observations), np.empty_like(self.masks))
        if isinstance(reward, RewardWeights):
            self._advance(self.batch.everyone, actions, *blank)
            return
        before, restarting = self.slots["standing"].copy(), self.ended()
        self._advance(self.batch.everyone, actions, *blank)
        self.slots["reward"] = np.where(restarting, 0.0, rewards_from(reward, before, self.slots))

    def _submit(self, which: Indices, actions: NDArray[np.int64]) -> None:
        batch, settings = self.batch, self._settings
        batch.ruleset.kernels.submit(
            batch.battles, batch.slots, which, self._pool, settings, self.spaces.layout, actions, self.masks, self.tally
        )

    def _advance(self, which: Indices, actions: NDArray[np.int64], observations: Observations, masks: Masks) -> None:
        self._submit(which, actions)
        self._lineup.advance(self.batch, which, Learner(self._settings, self.spaces.layout, observations, masks))
        self.observations, self.masks = observations, masks

    def _refuse_illegal(self, actions: NDArray[np.int64]) -> None:
        ids = actions + self._offsets
        illegal = (np.take_along_axis(self.masks, ids, axis=1) == 0) & ~self.ended()[:, None]
        if illegal.any():
            raise IllegalOrder(repr(self.spaces.action_names[ids[illegal][0]]), "COM-36", "the mask does not allow it")

    def ended(self) -> NDArray[np.bool_]:
        return np.asarray(self.slots["terminated"] | self.slots["truncated"])

    def view(self, index: int) -> dict[str, Any]:
        return view_of(self.task.encounters[self.slots["encounter"][index]], self.batch.battles[index : index + 1])

    def render(self, index: int, mode: str) -> Any:
        draw = drawing.as_text if mode == "ansi" else drawing.as_picture
        return draw(self.task.encounters[self.slots["encounter"][index]], self.view(index))
