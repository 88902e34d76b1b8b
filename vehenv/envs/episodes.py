"""A batch of episodes between a learner and its opponents. The single, vector, SB3 and PettingZoo envs wrap this."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vehenv.battle import drawing
from vehenv.battle.batch import Batch, Battles, Indices, Masks, Observations
from vehenv.battle.spaces import AnySpaces
from vehenv.battle.view import view_of
from vehenv.crews.agent import Agent
from vehenv.crews.lineup import NO_TALLY, Learner, Lineup, Submission
from vehenv.crews.lookup import load_agent
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.records import as_bytes, as_records, assign, blanks, stack
from vehenv.engine.running.episodes import LEARNER, MAX_OPPONENTS, EpisodeSettings
from vehenv.envs.rewards import RewardWeights, rewards_from, set_weights
from vehenv.envs.tasks import Task, refuse_misfit
from vehenv.envs.transitions import Witness
from vehenv.errors import IllegalOrder, InputError

Rows = tuple[Observations, Masks]
"""The floats and the flags that the engine writes."""


class Episodes:
    """Each `reset` or `step` leaves new arrays in `rows`, and rewards and flags in `slots`."""

    def __init__(
        self,
        task: Task,
        count: int,
        strict: bool = False,
        threads: int = 1,
        tallies: bool = False,
        spaces: AnySpaces | None = None,
    ) -> None:
        """`spaces` may show less than the task's own do."""
        ruleset = task.encounters[0].ruleset
        if len(task.opponents) > MAX_OPPONENTS:
            raise InputError(f"at most {MAX_OPPONENTS} opponents")
        for agent, _ in task.opponents:
            for encounter in task.encounters:
                agent.check(encounter)
        self.task, self.strict, self._threads = task, strict, threads
        self.spaces = spaces or task.spaces()
        self.batch = Batch(ruleset, blanks(ruleset.state, count))
        self.slots = self.batch.slots
        self.tally = np.zeros((len(ruleset.terms.roles), len(ruleset.verbs)), np.int64) if tallies else NO_TALLY
        """How often the learner has used each verb, by role."""
        self.rows: Rows = self.spaces.empty_rows(count)
        self.witness = None if isinstance(task.reward, RewardWeights) else Witness(count, self.spaces)
        self._pool = stack([encounter.record for encounter in task.encounters])
        self._names = np.array([encounter.name for encounter in task.encounters], object)
        self._guests: dict[int, Encounter] = {}  # by slot, while its `encounter` is `NONE`
        self._checked = deque(task.encounters, len(task.encounters) + count)
        self._offsets = np.cumsum((0, *self.spaces.choices[:-1]))
        self._no_actions = np.zeros((count, len(self.spaces.choices)), np.int64)
        self._settings = blanks(EpisodeSettings, 1)
        (settings,) = as_records(self._settings, EpisodeSettings)
        assign(
            settings, has_learner=True, joint=task.mode == Mode.JOINT, is_v1=task.mode == Mode.ENTITY, side=task.side
        )
        set_weights(settings, task.reward)
        self.set_opponents(task.opponents)

    def set_opponents(self, opponents: Sequence[tuple[Agent, float]]) -> None:
        """For episodes yet to start. Those under way know their opponent by its place, so only add, or reweigh."""
        self.task = replace(self.task, opponents=opponents)
        ruleset = self.batch.ruleset
        self._lineup = Lineup(
            [*(agent for agent, _ in opponents), load_agent("drilled", ruleset.name)], ruleset, self._threads
        )
        (settings,) = as_records(self._settings, EpisodeSettings)
        *controllers, settings.reflex = self._lineup.controllers
        odds = np.cumsum([weight for _, weight in opponents] or [1])
        settings.opponent_count = len(odds)
        settings.opponents[: len(odds)] = controllers or [LEARNER]
        settings.cumulative_odds[: len(odds)] = odds / odds[-1]

    @property
    def observations(self) -> Any:
        return self.spaces.present(*self.rows)[0]

    @property
    def masks(self) -> Masks:
        return self.rows[1][:, : len(self.spaces.action_names)]

    def observation(self, index: int) -> Any:
        return self.spaces.present(self.rows[0][index], self.rows[1][index])[0]

    def seed(self, index: int, seed: int | np.random.SeedSequence | None) -> None:
        """Start one slot on the series of battles that a seed stands for, or on a new one."""
        sequence = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
        self.slots["stream"][index] = int(sequence.generate_state(1, np.uint64)[0]) >> 1
        self.slots["episodes_started"][index] = 0

    def check(self, encounter: Encounter) -> None:
        """Raise unless the spaces and the opponents can take it. A search checks the same few again and again."""
        if encounter not in self._checked:
            refuse_misfit(self.spaces, encounter)
            for agent, _ in self.task.opponents:
                agent.check(encounter)
            self._checked.append(encounter)

    def admit(self, source: EncounterSource) -> Encounter:
        """One of the task's encounters by its name, or any other that passes `check`."""
        for encounter in self.task.encounters:
            if isinstance(source, str) and source == encounter.name:
                return encounter
        encounter = load_encounter(source, self.task.options)
        self.check(encounter)
        return encounter

    def host(self, which: Indices, encounters: Sequence[Encounter]) -> None:
        """Note that some slots hold battles that were not drawn from the task's encounters."""
        self.slots["encounter"][which] = NONE
        self._guests.update(zip(which.tolist(), encounters, strict=True))

    def encounter(self, index: int | np.integer[Any]) -> Encounter:
        place = self.slots["encounter"][index]
        return self._guests[int(index)] if place == NONE else self.task.encounters[place]

    def encounter_names(self) -> NDArray[np.object_]:
        places = self.slots["encounter"]
        names: NDArray[np.object_] = self._names[places]
        for index in np.flatnonzero(places == NONE).tolist() if self._guests else ():
            names[index] = self._guests[index].name
        return names

    def reset(self, which: Indices, encounters: Sequence[Encounter] = (), in_place: bool = False) -> None:
        """On encounters that have been admitted, one for each, or else on the task's. `in_place` reuses `rows`."""
        self.slots["restart"][which] = True
        rows = self.rows if in_place else self.spaces.empty_rows(len(self.slots))
        if not in_place and len(which) < len(self.slots):
            rows[0][:], rows[1][:] = self.rows
        if not encounters:
            self._advance(which, rows, self._submission(self._no_actions, self._pool))
            return
        for place, encounter in enumerate(encounters):
            self._submit(which[place : place + 1], self._submission(self._no_actions, encounter.record))
        self.host(which, encounters)
        self._advance(which, rows)

    def step(self, actions: NDArray[np.int64]) -> None:
        """One row for each episode, within the action space. An episode that had ended starts again instead."""
        if self.strict:
            self._refuse_illegal(actions)
        everyone, rows = self.batch.everyone, self.spaces.empty_rows(len(actions))
        if self.witness is None:
            self._advance(everyone, rows, self._submission(actions, self._pool))
            return
        before, restarting = self.slots["standing"].copy(), self.ended()
        self._submit(everyone, self._submission(actions, self._pool))
        with self.witness.watching(self.batch, ~restarting):
            self._advance(everyone, rows)
        if not isinstance(self.task.reward, RewardWeights):
            transitions = self.witness.transitions(before, self.slots, everyone)
            self.slots["reward"] = np.where(restarting, 0.0, rewards_from(self.task.reward, transitions))

    def _submission(self, actions: NDArray[np.int64], pool: Battles) -> Submission:
        return Submission(pool, actions, self.rows[1], self.tally)

    def _submit(self, which: Indices, submission: Submission) -> None:
        batch = self.batch
        batch.ruleset.kernels.submit(batch.battles, batch.slots, which, self._settings, self.spaces.layout, *submission)

    def _advance(self, which: Indices, rows: Rows, submission: Submission | None = None) -> None:
        self._lineup.advance(self.batch, which, Learner(self._settings, self.spaces.layout, *rows), submission)
        self.rows = rows

    def _refuse_illegal(self, actions: NDArray[np.int64]) -> None:
        ids = actions + self._offsets
        illegal = (np.take_along_axis(self.masks, ids, axis=1) == 0) & ~self.ended()[:, None]
        if illegal.any():
            raise IllegalOrder(repr(self.spaces.action_names[ids[illegal][0]]), "COM-36", "the mask does not allow it")

    def duplicate(self, sources: Indices, places: Indices) -> None:
        """Put copies of some episodes, with their dice and their `rows`, in the places of others."""
        for array in (as_bytes(self.batch.battles), as_bytes(self.slots), *self.rows):
            array[places] = array[sources]

    def ended(self) -> NDArray[np.bool_]:
        return np.asarray(self.slots["terminated"] | self.slots["truncated"])

    def view(self, index: int) -> dict[str, Any]:
        return view_of(self.encounter(index), self.batch.battles[index : index + 1])

    def render(self, index: int, mode: str) -> Any:
        if mode == "ansi":
            return drawing.as_text(self.encounter(index), self.view(index))
        return drawing.as_picture(self.encounter(index), self.view(index), drawing.picture_size(self.task.encounters))
