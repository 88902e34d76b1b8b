"""Looking over an agent's shoulder, to learn which orders it likes."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from vehenv import Agent, Decisions
from vehenv.battle.batch import Batch, Battles, Indices, Orders, menu_spaces, stack
from vehenv.crews.checking import ask
from vehenv.crews.playbook import Playbook, Scripted, sees_whole_menus
from vehenv_agents.scorer import ScorerAgent


@dataclass(eq=False)
class Watched(Agent):
    """Keeps a random sample, of at `most` so many, of the battles in which the teacher had to decide."""

    name: str
    teacher: Agent
    random: np.random.Generator
    most: int
    kept: list[Battles] = field(default_factory=list)
    seen: int = 0

    @property
    def sees_whole_menus(self) -> bool:
        return sees_whole_menus(self.teacher)

    def choose(self, decisions: Decisions) -> Orders:
        for index in decisions.which:
            self.seen += 1
            place = len(self.kept) if self.seen <= self.most else int(self.random.integers(self.seen))
            if place < self.most:
                self.kept[place : place + 1] = [stack([decisions.batch.battles[index : index + 1]])]
        return self.teacher.choose(decisions)


class Demonstration:
    """Some moments of battles, and what a teacher thinks of each order on their menus."""

    def __init__(self, teacher: Agent, moments: Batch) -> None:
        self.moments, everyone = moments, moments.everyone
        spaces = teacher.spaces if isinstance(teacher, ScorerAgent) else menu_spaces(moments.ruleset)
        observations, self.offered = Decisions(moments, everyone).observe(spaces)
        self.facts = {fact: observations[:, column] * fact.scale for column, fact in enumerate(spaces.situation_facts)}
        """Of the situation, by moment."""
        self.verbs = moments.slots["rows"]["verb"][:, : self.offered.shape[1]].copy()
        given = moments.rows_of(everyone, ask(teacher, Decisions(moments, everyone)))
        self.liking = np.eye(self.offered.shape[1], dtype=np.float32)[given]
        """By moment and row: 1 for the teacher's own order. A network's near favourite is nearly half as good."""
        if isinstance(teacher, ScorerAgent):
            logits = teacher.logits(observations, self.offered)
            near = np.exp(logits - logits.max(axis=1, keepdims=True))
            if isinstance(teacher, Scripted):  # the network has no say where a line in front of it fits
                has_lines = moments.battles["has_story"] | moments.battles["has_powers"]
                overruled = has_lines & (moments.advise(everyone, teacher.book)["verb"] >= 0)
                near[overruled] = self.liking[overruled]
            self.liking = (self.liking + near) / 2

    def rows_chosen(self, playbook: Playbook, which: Indices) -> Indices:
        """A playbook's row in each of these moments: 0, which does nothing, if none of its lines fits."""
        return self.moments.rows_of(which, self.moments.advise(which, playbook.book))
