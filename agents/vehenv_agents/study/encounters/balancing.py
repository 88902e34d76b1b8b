"""`balance`: change the enemies as little as will give the players the odds that the GM wants."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

import numpy as np

from vehenv import Encounter, InputError
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_number
from vehenv.simulation import Results, Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.search.admiral import Admiral
from vehenv_agents.study.encounters.adjustments import HP_BOUNDS, KNOBS, Change, Plan
from vehenv_agents.study.encounters.difficulty import GRADES
from vehenv_agents.study.encounters.rating import Verdict, endings_of, verdict_of
from vehenv_agents.study.rewritten import Rewritten

TOLERANCE: Final = 0.03
_GLANCE: Final = 128  # battles
_LOOKS: Final = (192, 256, 768, 3072)
_FIRST_LOOKS: Final = 2
_EXPLORING: Final = 11_000_000  # effort; twice as much until some plan is near enough
_MISS_COST: Final = 100


@dataclass(frozen=True)
class Balanced(Verdict, Rewritten):
    """The figures are from fresh seeds. If the target was not `reached`, this is the nearest that was found."""

    target: float
    """The players' chance of winning; for a word, with a draw as half."""
    reached: bool
    changes: list[Change]
    before: Verdict
    manuscript: EditableEncounter = field(repr=False, compare=False)


class _Target(NamedTuple):
    chance: float
    word: str | None = None

    def measure(self, results: Results) -> float:
        return float((results.score if self.word else results.wins)(Side.PLAYERS).mean())

    @property
    def slack(self) -> float:
        """How near is near enough: nearer at the ends, where the grades are narrow."""
        return max(0.003, 0.032 * math.sqrt(self.chance * (1 - self.chance)))


def _parse_target(value: object) -> _Target:
    if str(value).strip()[:1].isalpha():
        word = parse_choice(value, {word: word for word in GRADES}, "difficulty")
        return _Target(1 - GRADES[word].middle, word)
    if not 0 < (chance := float(parse_number(value))) < 1:
        raise Misfit("expected the players' chance of winning, between 0 and 1, such as 0.7 or 70%", GRADES)
    return _Target(chance)


def _parse_locks(typed: Collection[str], encounter: Encounter) -> set[str]:
    names = [name for sheet in encounter.ships if sheet.side == "enemies" for name in (sheet.name, *sheet.known_as)]
    known = {as_id(each): as_id(each) for each in (*names, *KNOBS)} | {"load_out": "loadout"}
    locks = set()
    for each in [typed] if isinstance(typed, str) else typed:
        for word in [each] if as_id(each) in known else each.split(","):
            with blaming(Place(word, "lock")):
                locks.add(parse_choice(word, known, "enemy ship or thing to lock"))
    return locks


def _logit(chance: float) -> float:
    return math.log((chance + 0.002) / (1.002 - chance))


class _Look(NamedTuple):
    """The players' chance, with the enemies' HP multiplied by e to the `log_hp`."""

    log_hp: float
    chance: float
    battles: int


@dataclass
class _Candidate:
    """A plan's steps, and what is known of how its HP moves the odds."""

    steps: Plan
    target: _Target
    looks: list[_Look]
    lead: float

    @property
    def _slope(self) -> float:
        """Of the chance's logit. Looks far from the target count for little, since the curve bends."""
        x, chances, battles = np.array(self.looks).T
        y = np.array([_logit(each) for each in chances])
        weights = battles / (1 + (y - _logit(self.target.chance)) ** 2)
        x = x - np.average(x, weights=weights)
        return float((weights * x * y).sum() / (weights * x * x).sum()) if np.ptp(x) > 0.01 else -4.0

    def _forecast(self, log_hp: float) -> float:
        last = self.looks[-1]
        way = _logit(last.chance) + min(self._slope, 0) * (log_hp - last.log_hp)
        return 1.004 / (1 + math.exp(-way)) - 0.002

    def _demerit(self, plan: Plan) -> float:
        doubt = 0.2 / math.sqrt(self.looks[-1].battles) if len(self.looks) <= len(_LOOKS) else 0
        miss = abs(self._forecast(math.log(plan.hp)) - self.target.chance)
        return plan.cost + _MISS_COST * max(0, miss - self.target.slack - doubt)

    @property
    def aimed(self) -> Plan:
        """With the HP that should meet the target, as far as the bounds allow."""
        last = self.looks[-1]
        log_hp = last.log_hp + (_logit(self.target.chance) - _logit(last.chance)) / min(self._slope, -0.3)
        plan = replace(self.steps, hp=math.exp(min(max(log_hp, math.log(HP_BOUNDS[0])), math.log(HP_BOUNDS[1]))))
        return plan if plan.settings != self.steps.settings else self.steps

    @property
    def plan(self) -> Plan:
        """HP are left alone if that is near enough, or if they make no odds."""
        return min(self.steps, self.aimed, key=self._demerit)

    @property
    def demerit(self) -> float:
        return self._demerit(self.plan)

    @property
    def promise(self) -> float:
        """A hopeful guess at its cost once it is finished. Where one side always wins, hull still shows the way."""
        chance = self.looks[0].chance
        way = _logit(chance) - _logit(self.target.chance)
        is_lopsided = not 0.02 < chance < 0.98 and abs(way) > 1
        return self.steps.cost + 1.2 * (abs(way) + is_lopsided * 4 * (1 + math.copysign(1, way) * self.lead))


@dataclass
class _Search:
    """Best first over the steps. A promising plan is finished by its HP, and only a leader is measured closely."""

    trials: Trials
    target: _Target
    players: AgentSource | None
    enemies: AgentSource | None

    def matchup(self, plan: Plan) -> Matchup:
        return Matchup.of(plan.editable.encounter, self.players, self.enemies)

    def _glance(self, plans: Sequence[Plan]) -> list[_Candidate]:
        played = self.trials.play([self.matchup(plan) for plan in plans], self.trials.seeds("glancing", _GLANCE))
        return [
            _Candidate(
                plan,
                self.target,
                [_Look(0, self.target.measure(each), _GLANCE)],
                float(each.hull_lead(Side.PLAYERS).mean()),
            )
            for plan, each in zip(plans, played, strict=True)
        ]

    def _look(self, candidate: _Candidate) -> None:
        plan = candidate.aimed if len(candidate.looks) <= _FIRST_LOOKS else candidate.plan
        matchup, battles = self.matchup(plan), _LOOKS[len(candidate.looks) - 1]
        (results,) = self.trials.play([matchup], self.trials.seeds("looking", matchup.affordable(2 * battles, battles)))
        candidate.looks.append(_Look(math.log(plan.hp), self.target.measure(results), len(results)))

    def best(self, start: Plan) -> Plan:
        frontier, found, known = self._glance([start]), list[_Candidate](), {str(start.settings)}
        while True:
            self.trials.report("Trying changes", self.trials.effort / (3 * _EXPLORING))
            leader = min(found, key=lambda each: each.demerit, default=None)
            is_near = leader is not None and leader.demerit == leader.plan.cost
            hopeful = [each for each in frontier if leader is None or not is_near or each.promise < leader.demerit + 1]
            hopeful = [each for each in hopeful if leader is None or each.steps.cost < leader.demerit]
            if leader and (not hopeful or self.trials.effort > _EXPLORING * (1 if is_near else 2)):
                if len(leader.looks) > len(_LOOKS) or self.trials.effort > 4 * _EXPLORING:
                    return leader.plan
                self._look(leader)
                continue
            chosen = min(hopeful, key=lambda each: each.promise - 0.7 * each.steps.cost)
            frontier = [each for each in frontier if each is not chosen]
            for _ in range(_FIRST_LOOKS):
                self._look(chosen)
            found.append(chosen)
            ceiling = min(each.demerit for each in found)
            steps = chosen.steps.neighbours(stronger=chosen.looks[0].chance > self.target.chance)
            new = {
                str(each.settings): each for each in steps if each.cost < ceiling and str(each.settings) not in known
            }
            known |= set(new)
            frontier += self._glance(list(new.values()))


def balance(
    encounter: EncounterSource | EditableEncounter,
    target: float | str,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    *,
    lock: Collection[str] = (),
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Balanced:
    """`target` is the players' chance of winning, or a difficulty word.

    `lock` names what must stay as it is: `count`, `tier`, `loadout`, `hp`, or any enemy ship.
    """
    original, trials = EditableEncounter.open(encounter, options), Trials(seed, progress, threads)
    with blaming(Place(target, "target")):
        goal = _parse_target(target)
    start, search = Plan(original, _parse_locks(lock, original.encounter), {}), _Search(trials, goal, players, enemies)
    if any(isinstance(agent, Admiral) for agent in search.matchup(start).crews):
        raise InputError("admiral is too slow for the tens of thousands of battles that balancing takes; use ace")

    def played(plan: Plan, purpose: str, compiled: int, stage: str) -> Results:
        matchup = search.matchup(plan)
        return trials.play([matchup], trials.seeds(purpose, matchup.affordable(compiled, compiled * 2 // 5)), stage)[0]

    before = played(start, "before", 2500, "Rating it as it is")
    plan = search.best(start)
    after = played(plan, "confirming", 10_000, "Confirming on fresh seeds")
    verdict = verdict_of(search.matchup(plan), endings_of(after))
    reached = verdict.difficulty == goal.word if goal.word else abs(goal.measure(after) - goal.chance) <= TOLERANCE
    return Balanced(
        **vars(verdict),
        target=goal.chance,
        reached=reached,
        changes=plan.changes(),
        before=verdict_of(search.matchup(start), endings_of(before)),
        manuscript=plan.editable,
    )
