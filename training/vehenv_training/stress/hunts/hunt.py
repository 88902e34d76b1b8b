"""What every hunt starts from, and what it brings back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final

from vehenv import Agent
from vehenv.battle.batch import Indices
from vehenv_agents.arena.trials import Trials
from vehenv_agents.playbooks.repertoire import Repertoire
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import CONFIRMING, Claim, Verdict, confirm
from vehenv_training.stress.evolving import Evolved
from vehenv_training.stress.plans import Plan
from vehenv_training.stress.searching import Search
from vehenv_training.stress.testbeds import Testbed

SURE: Final = 3.5
"""Standard errors. It is about what a finding needs, once a whole run's claims are allowed for."""
_SECOND_LOOK: Final = 4  # times the battles


@dataclass(frozen=True)
class Lore:
    """What the search for tactics has learned."""

    repertoire: Repertoire
    evolved: Evolved
    gain: Estimate
    """The champion's, over `drilled`."""


@dataclass(frozen=True)
class Worth:
    """Of a verb or a role, in score. `cost` is a ban's, and `forced` what using it at every chance gains."""

    name: str
    is_role: bool = False
    cost: Estimate | None = None
    forced: Estimate | None = None
    remark: str = ""


@dataclass(frozen=True)
class BestBuild:
    hull: str
    build: dict[str, list[str]]
    against_stock: Estimate


@dataclass(frozen=True)
class Learned:
    """A network's best response to the champion."""

    gain: Estimate
    distilled_gain: Estimate
    costs: dict[str, Estimate]
    """Of keeping each verb from it, with no time to adapt."""


@dataclass(frozen=True)
class LeftOut:
    options: dict[str, Any]
    reason: str


@dataclass(frozen=True)
class FixSet:
    """The fixes that were suggested, as far as they go together."""

    options: dict[str, Any]
    left_out: list[LeftOut]
    unmended: list[str]
    """In words, each finding that its own fix removes, and all the fixes together do not."""
    faults: list[str]
    """Any stall or lockout that they still bring."""


@dataclass
class HuntResult:
    lore: Lore | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    worth: list[Worth] = field(default_factory=list)
    builds: list[BestBuild] = field(default_factory=list)
    learned: Learned | None = None
    tried: int = 0
    """Playbooks and builds."""
    niches: list[Verdict] = field(default_factory=list)
    """Each is confirmed already."""
    lost_niches: list[str] = field(default_factory=list)
    """The verbs whose niche under the stock rules is clearly none under these."""
    fix_set: FixSet | None = None


class Hunt:
    """One job's state. Its `name` gives it dice of its own."""

    def __init__(self, plan: Plan, lore: Lore, name: str) -> None:
        self.plan, self.lore, self.result = plan, lore, HuntResult()
        self.champion, self._name, self._trials = lore.evolved.champion, name, Trials(plan.seed)
        hints = (line for lines in lore.evolved.elites for line in lines)
        self.search = Search(lore.repertoire, hints, plan.depth, self._trials.seeds(f"searching {name}", 4))
        self._confirmed = 0

    @cached_property
    def testbed(self) -> Testbed:
        return Testbed(self.plan.scenes, self.plan.rules)

    def fresh(self, battles: float) -> Indices:
        """Dice that nothing has met before."""
        self._confirmed += 1
        return self._trials.seeds(
            f"confirming {self._name} {self._confirmed}", max(8, round(battles * self.plan.depth))
        )

    def confirm(self, claim: Claim, ours: Agent | None = None, battles: float = 1) -> Verdict:
        """`battles` is a share of the usual number.

        One that is past its bar, but not surely, is judged again on more dice, and counts as two claims.
        """
        testbed, verdicts = Testbed(claim.scenes, self.plan.rules), self.result.verdicts
        verdict = confirm(claim, testbed, self.fresh(CONFIRMING * battles), ours)
        if verdict.form.passes(verdict.effect) and not verdict.form.passes(verdict.effect, SURE + 0.5):
            verdicts.append(replace(verdict, effect=Estimate(0, 1, 0)))
            verdict = confirm(claim, testbed, self.fresh(CONFIRMING * battles * _SECOND_LOOK), ours)
        verdicts.append(verdict)
        return verdict
