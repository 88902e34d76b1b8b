"""Looking over an agent's shoulder."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from vehenv import Agent, Decisions
from vehenv.battle.batch import stack
from vehenv.engine.records import Records


@dataclass(eq=False)
class Watched(Agent):
    """Keeps a random sample, of at `most` so many, of the battles in which the teacher had to decide."""

    name: str
    teacher: Agent
    random: np.random.Generator
    most: int
    kept: list[Records] = field(default_factory=list)
    seen: int = 0

    def choose(self, decisions: Decisions) -> Records:
        for index in decisions.which:
            self.seen += 1
            place = len(self.kept) if self.seen <= self.most else int(self.random.integers(self.seen))
            if place < self.most:
                self.kept[place : place + 1] = [stack([decisions.batch.battles[index : index + 1]])]
        return self.teacher.choose(decisions)
