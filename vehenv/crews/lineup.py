"""Playing a batch of battles with a mix of playbooks and networks, which the engine runs, and agents in Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Batch, Battles, Indices, Masks, Observations
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.checking import ask
from vehenv.crews.playbook import ability_book, as_scripted
from vehenv.crews.scoring import CompiledNetwork, Scoring, aligned
from vehenv.engine.deciding.layout import Layout
from vehenv.engine.records import Records, blanks, stack
from vehenv.engine.running.episodes import FIRST_EXTERNAL, LEARNER, NETWORK, EpisodeSettings
from vehenv.engine.running.sharing import ALONE, new_counters
from vehenv.rulesets.ruleset import Ruleset

Check = Callable[[], object]
"""Called every so often during long work, which it stops by raising."""


class Learner(NamedTuple):
    """The learner's settings and layout, and the arrays in which it is shown each battle."""

    settings: Records
    layout: Records
    observations: Observations
    masks: Masks


class Submission(NamedTuple):
    """A learner's actions, with the masks that it was shown, and the encounters that new episodes are drawn from."""

    pool: Battles
    actions: NDArray[np.int64]
    masks: Masks
    tally: NDArray[np.int64]


NO_TALLY: Final = np.empty((0, 0), np.int64)
NO_LEARNER: Final = Learner(
    blanks(EpisodeSettings, 1), blanks(Layout, 1), np.empty((0, 0), np.float32), np.empty((0, 0), np.int8)
)


@cache
def _no_submission(ruleset: Ruleset) -> Submission:
    return Submission(blanks(ruleset.state, 0), np.empty((0, 0), np.int64), NO_LEARNER.masks, NO_TALLY)


@cache
def _helpers(count: int, process: int) -> ThreadPoolExecutor:
    """A forked process needs threads of its own."""
    return ThreadPoolExecutor(count, "vehenv")


class Lineup:
    """`controllers[i]` is the number by which a ship's record names `agents[i]`. Only the engine uses `threads`."""

    def __init__(self, agents: Sequence[Agent], ruleset: Ruleset, threads: int = 1) -> None:
        self._external: dict[int, Agent] = {}
        self._threads = threads
        self.controllers = list(range(len(agents)))
        scripts = [as_scripted(agent, ruleset) for agent in agents]
        self._books = stack([*(script.book for script in scripts), ability_book(ruleset, LEARNER)])
        starts: dict[CompiledNetwork, int] = {}
        for index, script in enumerate(scripts):
            if isinstance(script.fallback, Scoring):
                network = script.fallback.network
                self._books["then"][index], self._books["network"][index] = NETWORK, network.record[0]
                start = starts.setdefault(network, sum(len(each.weights) for each in starts))
                self._books["network"]["start"][index] = start
            elif script.fallback:
                self._books["then"][index] = self._enlist(script if script.keeps_abilities else script.fallback)
        self._weights = aligned([network.weights for network in starts])

    def _enlist(self, agent: Agent) -> int:
        """Playbooks that hand over to one agent share its controller, and so its batches."""
        known = (controller for controller, each in self._external.items() if each is agent)
        controller = next(known, FIRST_EXTERNAL - len(self._external))
        self._external[controller] = agent
        return controller

    def _play(self, batch: Batch, which: Indices, learner: Learner, submission: Submission) -> None:
        kernel = batch.ruleset.kernels.advance
        arguments = (batch.battles, batch.slots, which, self._books, self._weights, *learner, *submission)
        if self._threads == 1:
            kernel(*arguments, ALONE, 0)
            return
        counters, helpers = new_counters(self._threads), _helpers(self._threads - 1, os.getpid())
        helping = [helpers.submit(kernel, *arguments, counters, thread) for thread in range(1, self._threads)]
        try:
            kernel(*arguments, counters, 0)
        finally:
            for each in helping:
                if not each.cancel():  # one that has yet to start has nothing left to do
                    each.result()

    def advance(
        self,
        batch: Batch,
        which: Indices,
        learner: Learner = NO_LEARNER,
        submission: Submission | None = None,
        check: Check | None = None,
    ) -> None:
        """Play each battle until it ends, or the learner must decide. `check` is called before agents are asked."""
        self._play(batch, which, learner, submission or _no_submission(batch.ruleset))
        while self._external:
            waiting = batch.slots["waiting_for"][which]
            which, waiting = which[waiting <= FIRST_EXTERNAL], waiting[waiting <= FIRST_EXTERNAL]
            if not len(which):
                return
            if check:
                check()
            for controller in np.unique(waiting).tolist():
                asked = which[waiting == controller]
                batch.slots["order"][asked] = ask(self._external[controller], Decisions(batch, asked))
            self._play(batch, which, learner, _no_submission(batch.ruleset))
