"""`balance`: change the enemies as little as will give the players the odds that the GM wants."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from vehenv import Agent, Encounter, InputError, load_agent
from vehenv.crews.fights import DEFAULT_AGENTS
from vehenv.crews.lookup import AgentSource, is_agent_name
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_number, parse_whole
from vehenv.simulation import Results, Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.search.admiral import Admiral
from vehenv_agents.study.encounters.adjustments import HP_BOUNDS, KNOBS, Change, Plan
from vehenv_agents.study.encounters.difficulty import GRADES
from vehenv_agents.study.encounters.rating import Verdict, judged
from vehenv_agents.study.rewritten import Rewritten

TOLERANCE: Final = 0.03
_GLANCE: Final = 128  # battles
_LOOKS: Final = (192, 256, 768, 3072)
_FIRST_LOOKS: Final = 2
_EXPLORING: Final = 8_000_000  # effort; twice as much until some plan is near enough
_EXPLORING_AGAIN: Final = 1_500_000  # the same, for each further way
_MISS_COST: Final = 100
MOST_WAYS: Final = 3
_USUAL_LENGTH: Final = 1.1  # a fight may grow or shrink by this factor for nothing
_LENGTH_COST, _ASKED_LENGTH_COST = 8, 60  # by the log of the factor beyond
_LENGTH_BY_HP: Final = 0.6  # the power of the enemies' HP as which a fight grows, until that is measured
_MOST_ROUNDS: Final = 1000


@dataclass(frozen=True)
class Way(Verdict):
    """One set of changes, and how the party fares with it."""

    reached: bool
    changes: list[Change]
    manuscript: EditableEncounter = field(repr=False, compare=False)


@dataclass(frozen=True)
class Balanced(Verdict, Rewritten):
    """The figures are from fresh seeds. If the target was not `reached`, this is the nearest that was found."""

    target: float
    """The players' chance of winning; for a word, with a draw as half."""
    reached: bool
    changes: list[Change]
    before: Verdict
    manuscript: EditableEncounter = field(repr=False, compare=False)
    ways: list[Way] = field(default_factory=list)
    """The best first. Each makes other kinds of change, and if there are several, all have reached the target."""
    way: int = 1
    """The one of them that this is, from 1."""
    rounds_asked: tuple[int, int] | None = None
    unwritten: list[str] = field(default_factory=list)
    """Sides whose agent was an object, which a file cannot name."""

    def choose(self, way: int) -> Balanced:
        """The same result, as another of its `ways`."""
        if not 1 <= way <= len(self.ways):
            raise Place(way, "way").error(f"only {len(self.ways)} {'ways were' if self.ways[1:] else 'way was'} found")
        return replace(self, **vars(self.ways[way - 1]), way=way)


class _Length(NamedTuple):
    """The mean number of rounds that is wanted."""

    least: float
    most: float
    is_asked: bool = True

    def excess(self, rounds: float) -> float:
        """The log of the factor by which a fight is too long; below 0 if it is too short."""
        return math.log(rounds / min(max(rounds, self.least), self.most))

    def demerit(self, rounds: float) -> float:
        return abs(self.excess(rounds)) * (_ASKED_LENGTH_COST if self.is_asked else _LENGTH_COST)

    def allows(self, rounds: float) -> bool:
        return not self.is_asked or self.least <= round(rounds, 1) <= self.most


def _parse_rounds(value: object) -> tuple[int, int]:
    """`3-6`, `3 to 6`, a pair, or one number."""
    typed = list(value) if isinstance(value, list | tuple) else re.split(r"(?<=\d)\s*(?:-|\u2013|to)", str(value))
    try:
        bounds = [parse_whole(each, 1, _MOST_ROUNDS) for each in typed]
    except Misfit:
        bounds = []
    if not 0 < len(bounds) <= 2 or bounds[0] > bounds[-1]:
        raise Misfit("expected the least and the most rounds that a battle should last on average, such as 3-6")
    return bounds[0], bounds[-1]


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
    rounds: float


@dataclass
class _Candidate:
    """A plan's steps, and what is known of how its HP moves the odds."""

    steps: Plan
    target: _Target
    length: _Length
    looks: list[_Look]
    lead: float

    @property
    def _slope(self) -> float:
        """Of the chance's logit. Looks far from the target count for little, since the curve bends."""
        x, chances, battles, _ = np.array(self.looks).T
        y = np.array([_logit(each) for each in chances])
        weights = battles / (1 + (y - _logit(self.target.chance)) ** 2)
        x = x - np.average(x, weights=weights)
        return float((weights * x * y).sum() / (weights * x * x).sum()) if np.ptp(x) > 0.01 else -4.0

    def _forecast(self, log_hp: float) -> float:
        last = self.looks[-1]
        way = _logit(last.chance) + min(self._slope, 0) * (log_hp - last.log_hp)
        return 1.004 / (1 + math.exp(-way)) - 0.002

    def rounds(self, log_hp: float) -> float:
        nearest = min(reversed(self.looks), key=lambda look: abs(look.log_hp - log_hp))
        return nearest.rounds * math.exp(_LENGTH_BY_HP * (log_hp - nearest.log_hp))

    def _miss(self, plan: Plan) -> float:
        doubt = 0.2 / math.sqrt(self.looks[-1].battles) if len(self.looks) <= len(_LOOKS) else 0
        miss = abs(self._forecast(math.log(plan.hp)) - self.target.chance)
        return max(0, miss - self.target.slack - doubt)

    def _demerit(self, plan: Plan) -> float:
        return plan.cost + _MISS_COST * self._miss(plan) + self.length.demerit(self.rounds(math.log(plan.hp)))

    @property
    def is_near(self) -> bool:
        plan = self.plan
        return not self._miss(plan) and self.length.allows(self.rounds(math.log(plan.hp)))

    @property
    def directions(self) -> list[bool]:
        """Whether to step to stronger enemies. With fewer HP to make up for that, they give a shorter fight."""
        excess = self.length.excess(self.rounds(math.log(self.plan.hp))) if self.length.is_asked else 0
        return sorted({self.looks[0].chance > self.target.chance, *[excess > 0] * bool(excess)})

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
        gap = abs(way) + is_lopsided * 4 * (1 + math.copysign(1, way) * self.lead)
        rounds = self.rounds(min(max(way / 4, math.log(HP_BOUNDS[0])), math.log(HP_BOUNDS[1])))
        return self.steps.cost + 1.2 * gap + self.length.demerit(rounds) / 2


@dataclass
class _Search:
    """Best first over the steps. A promising plan is finished by its HP, and only a leader is measured closely."""

    trials: Trials
    target: _Target
    length: _Length
    players: AgentSource | None
    enemies: AgentSource | None
    untried: list[Plan] = field(default_factory=list)
    frontier: list[_Candidate] = field(default_factory=list)
    found: list[_Candidate] = field(default_factory=list)
    known: set[str] = field(default_factory=set)

    def matchup(self, plan: Plan) -> Matchup:
        return Matchup.of(plan.editable.encounter, self.players, self.enemies)

    def _glance(self, plans: Sequence[Plan]) -> list[_Candidate]:
        played = self.trials.play([self.matchup(plan) for plan in plans], self.trials.seeds("glancing", _GLANCE))
        return [
            _Candidate(
                plan,
                self.target,
                self.length,
                [_Look(0, self.target.measure(each), _GLANCE, float(each.rounds.mean()))],
                float(each.hull_lead(Side.PLAYERS).mean()),
            )
            for plan, each in zip(plans, played, strict=True)
        ]

    def _look(self, candidate: _Candidate) -> None:
        plan = candidate.aimed if len(candidate.looks) <= _FIRST_LOOKS else candidate.plan
        matchup, battles = self.matchup(plan), _LOOKS[len(candidate.looks) - 1]
        (results,) = self.trials.play([matchup], self.trials.seeds("looking", matchup.affordable(2 * battles, battles)))
        rounds = float(results.rounds.mean())
        candidate.looks.append(_Look(math.log(plan.hp), self.target.measure(results), len(results), rounds))

    def offer(self, plans: Iterable[Plan]) -> None:
        new = {each.identity: each for each in plans if each.identity not in self.known}
        self.known |= set(new)
        self.untried += new.values()

    def _expand(self, chosen: _Candidate) -> None:
        self.frontier = [each for each in self.frontier if each is not chosen]
        for _ in range(_FIRST_LOOKS):
            self._look(chosen)
        self.found.append(chosen)
        self.offer(plan for stronger in chosen.directions for plan in chosen.steps.neighbours(stronger))

    def best(self, barred: set[str], stage: str) -> Plan | None:
        """Of the plans that turn no `barred` knob. With any barred, it is brisker, and takes only what is near."""
        budget, looks = (_EXPLORING_AGAIN, len(_LOOKS) - 1) if barred else (_EXPLORING, len(_LOOKS))
        start = self.trials.effort
        while True:
            spent = (self.trials.effort - start) / budget
            self.trials.report(stage, min(1, spent / 3))
            found = [each for each in self.found if not each.steps.knobs & barred]
            leader = min(found, key=lambda each: each.demerit, default=None)
            ceiling, is_near = (leader.demerit, leader.is_near) if leader else (math.inf, False)
            hopeful = []
            if spent <= (1 if is_near else 2):
                due = [each for each in self.untried if each.cost < ceiling and not each.knobs & barred]
                self.untried = [each for each in self.untried if each not in due]
                self.frontier += self._glance([each for each in due if each.is_sound])
                hopeful = [
                    each for each in self.frontier if each.steps.cost < ceiling and not each.steps.knobs & barred
                ]
                hopeful = [each for each in hopeful if not is_near or each.promise < ceiling + 1]
            if hopeful:
                self._expand(min(hopeful, key=lambda each: each.promise - 0.7 * each.steps.cost))
            elif leader is None or (barred and not is_near):
                return None
            elif len(leader.looks) > looks or spent > 4:
                return leader.plan
            else:
                self._look(leader)


def _written(agent: AgentSource, ruleset: str) -> Path | str | Mapping[str, Any] | None:
    """As a file can name it, if one can."""
    if isinstance(agent, Agent):
        is_stock = is_agent_name(agent.name, ruleset) and load_agent(agent.name, ruleset) is agent
        return agent.name if is_stock else None
    if isinstance(agent, Mapping):
        return agent
    return str(agent) if is_agent_name(agent, ruleset) else Path(agent).resolve()


def _with_agents(editable: EditableEncounter, given: Mapping[str, AgentSource | None]) -> EditableEncounter:
    """Naming the agents that were assumed: those that were given, and the default wherever the file has none."""
    encounter = editable.encounter
    for side, agent in given.items():
        if agent is not None and (written := _written(agent, encounter.ruleset.name)) is not None:
            editable = editable.crewed_by(side, written)
        elif agent is None and any(sheet.side == side and sheet.agent is None for sheet in encounter.ships):
            editable = editable.with_keys(side, {"agent": DEFAULT_AGENTS[side]})
    return editable


def balance(
    encounter: EncounterSource | EditableEncounter,
    target: float | str,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    *,
    lock: Collection[str] = (),
    rounds: str | int | Sequence[int] | None = None,
    ways: int = MOST_WAYS,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Balanced:
    """`target` is the players' chance of winning, or a difficulty word.

    `lock` names what must stay as it is: one of `KNOBS`, or any enemy ship. `rounds`, such as "3-6", bounds a battle's
    mean length; without it, changes that keep the length are preferred. Up to so many `ways` are offered.
    """
    original, trials = EditableEncounter.open(encounter, options), Trials(seed, progress, threads)
    with blaming(Place(target, "target")):
        goal = _parse_target(target)
    with blaming(Place(rounds, "rounds")):
        asked = None if rounds is None else _parse_rounds(rounds)
    with blaming(Place(ways, "ways")):
        most_ways = parse_whole(ways, 1, MOST_WAYS)
    start, given = Plan(original, _parse_locks(lock, original.encounter), {}), {"players": players, "enemies": enemies}
    if any(isinstance(agent, Admiral) for agent in Matchup.of(original.encounter, players, enemies).crews):
        raise InputError("admiral is too slow for the tens of thousands of battles that balancing takes; use ace")

    def played(plan: Plan, purpose: str, compiled: int, stage: str) -> Verdict:
        matchup = Matchup.of(plan.editable.encounter, players, enemies)
        return judged(trials, matchup, trials.seeds(purpose, matchup.affordable(compiled, compiled * 2 // 5)), stage)

    def confirmed(plan: Plan, battles: int) -> Way:
        after = played(plan, "confirming", battles, "Confirming on fresh seeds")
        is_even = abs(after.players_win.value - goal.chance) <= TOLERANCE
        reached = (after.difficulty == goal.word if goal.word else is_even) and length.allows(_mean_rounds(after))
        return Way(
            **vars(after), reached=reached, changes=plan.changes(), manuscript=_with_agents(plan.editable, given)
        )

    before = played(start, "before", 2500, "Rating it as it is")
    length = _Length(_mean_rounds(before) / _USUAL_LENGTH, _mean_rounds(before) * _USUAL_LENGTH, is_asked=False)
    if asked:
        length = _Length(*asked) if asked[0] < asked[1] else _Length(asked[0] - 0.5, asked[0] + 0.5)
    search = _Search(trials, goal, length, players, enemies)
    search.offer([start])
    plan = search.best(set(), "Trying changes") or start
    found, barred = [confirmed(plan, 10_000)], plan.knobs
    for _ in range(most_ways - 1 if found[0].changes else 0):
        if not (other := search.best(barred, "Looking for another way")):
            break
        barred |= other.knobs
        found += [way for way in [confirmed(other, 5000)] if way.reached and way.changes]
    found = [way for way in found if way.reached] or found
    ruleset = original.encounter.ruleset.name
    return Balanced(
        **vars(found[0]),
        target=goal.chance,
        before=before,
        ways=found,
        rounds_asked=asked,
        unwritten=[side for side, agent in given.items() if agent is not None and _written(agent, ruleset) is None],
    )


def _mean_rounds(verdict: Verdict) -> float:
    assert verdict.cost is not None
    return verdict.cost.rounds.value
