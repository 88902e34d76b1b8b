"""Playing a batch of battles with a mix of playbooks, which the engine runs, and agents that run in Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np

from vehenv.battle.batch import Batch, Indices, Masks, Observations
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.checking import ask
from vehenv.crews.playbook import ability_book, as_scripted
from vehenv.engine.deciding.layout import Layout
from vehenv.engine.records import Records, blanks, stack
from vehenv.engine.running.episodes import FIRST_EXTERNAL, LEARNER, EpisodeSettings
from vehenv.rulesets.ruleset import Ruleset

Check = Callable[[], object]
"""Called every so often during long work, which it stops by raising."""


class Learner(NamedTuple):
    """The learner's settings and layout, and the arrays in which it is shown each battle."""

    settings: Records
    layout: Records
    observations: Observations
    masks: Masks


_NO_LEARNER: Final = Learner(
    blanks(EpisodeSettings, 1), blanks(Layout, 1), np.empty((0, 0), np.float32), np.empty((0, 0), np.int8)
)


class Lineup:
    """`controllers[i]` is the number by which a ship's record names `agents[i]`."""

    def __init__(self, agents: Sequence[Agent], ruleset: Ruleset) -> None:
        self._external: dict[int, Agent] = {}
        self.controllers = list(range(len(agents)))
        scripts = [as_scripted(agent, ruleset) for agent in agents]
        self._books = stack([*(script.book for script in scripts), ability_book(ruleset, LEARNER)])
        for index, script in enumerate(scripts):
            if script.fallback:
                self._books["then"][index] = self._enlist(script.fallback)

    def _enlist(self, agent: Agent) -> int:
        """Playbooks that hand over to one network share its controller, and so its forward passes."""
        known = (controller for controller, each in self._external.items() if each is agent)
        controller = next(known, FIRST_EXTERNAL - len(self._external))
        self._external[controller] = agent
        return controller

    def advance(self, batch: Batch, which: Indices, learner: Learner = _NO_LEARNER, check: Check | None = None) -> None:
        """Play each battle until it ends, or the learner must decide. `check` is called before agents are asked."""
        kernel = batch.ruleset.kernels.advance
        kernel(batch.battles, batch.slots, which, self._books, *learner)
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
            kernel(batch.battles, batch.slots, which, self._books, *learner)
