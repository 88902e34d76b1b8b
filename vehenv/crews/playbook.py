"""Playbooks: agents written as if-then lines, which the engine runs without Python."""

from __future__ import annotations

from functools import cache, cached_property
from pathlib import Path

from vehenv.crews.agent import Agent, Decisions, refuse_other_rules
from vehenv.crews.checking import ask
from vehenv.crews.scoring import Scoring
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE, bits
from vehenv.engine.deciding.interpreter import ANY_VERB, MAX_CHAINED_LINES
from vehenv.engine.records import Records, stack
from vehenv.engine.running.episodes import FIRST_EXTERNAL
from vehenv.engine.vocabulary import Verb
from vehenv.errors import Problem
from vehenv.files.playbook import bind, compile_playbook, tag_of
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import Ruleset


def sees_whole_menus(agent: Agent | None) -> bool:
    """Whether it observes as a v1 env does, and so spends its own abilities."""
    return getattr(agent, "sees_whole_menus", False)


class Scripted(Agent):
    """An agent whose compiled `lines` are tried first. Where none fits, `fallback` decides, if there is one."""

    lines: Records
    fallback: Agent | None = None
    keeps_abilities = False
    """Whether the lines spend them all, although `fallback` could."""

    @cached_property
    def book(self) -> Records:
        book = bind(self.lines)
        book["then"] = FIRST_EXTERNAL if self.fallback else NONE
        book["then_sees_all"] = sees_whole_menus(self.fallback) and not self.keeps_abilities
        return book

    def choose(self, decisions: Decisions) -> Records:
        orders = decisions.batch.advise(decisions.which, self.book)
        left = orders["verb"] == NONE
        if self.fallback and left.any():
            which, banned = decisions.which[left], decisions.batch.battles["options"]["banned"]
            before = banned[which]
            banned[which] |= bits(Verb.USE) * self.keeps_abilities
            try:
                orders[left] = ask(self.fallback, Decisions(decisions.batch, which))
            finally:
                banned[which] = before
        return orders


@cache
def ability_book(ruleset: Ruleset, then: int) -> Records:
    """The stock lines that spend abilities, handing over to one controller. It must not be changed."""
    book = bind(ruleset.ability_lines)
    book["then"] = then
    return book


class Aided(Scripted):
    """An agent that is no playbook. If it knows only the v0 menus, the stock lines that spend abilities come first."""

    def __init__(self, agent: Agent, ruleset: Ruleset) -> None:
        self.name, self.fallback = agent.name, agent
        if sees_whole_menus(agent):
            self.lines = ruleset.ability_lines[:0]
        elif getattr(agent, "plans_turns", False):  # and so cannot wait
            self.lines = stack([ruleset.ability_lines[ruleset.ability_lines["verb"] == Verb.USE]])
        else:
            self.lines, self.book = ruleset.ability_lines, ability_book(ruleset, FIRST_EXTERNAL)


def as_scripted(agent: Agent, ruleset: Ruleset) -> Scripted:
    return agent if isinstance(agent, Scripted) else Aided(agent, ruleset)


def _with_abilities(own: Records, then: Agent | None, keeps: bool, ruleset: Ruleset) -> list[Records]:
    """The stock lines spend the abilities that a playbook says nothing of. Any creature makes its attacks."""
    stock, says_use = ruleset.ability_lines, own["verb"] == Verb.USE
    if then:
        return [own, as_scripted(then, ruleset).lines, *[stock] * keeps]
    if (says_use & (own["ability_tag"] == 0)).any() or (own["verb"] == ANY_VERB).any():
        return [own, stock[-1:]]
    spends = stock["verb"] == Verb.USE
    return [stock[~spends], own, stock[spends]]


def is_all_lines(agent: Agent) -> bool:
    """Whether it never hands over to a network or to Python, and so is several times as quick."""
    return isinstance(agent, Scripted) and agent.fallback is None


def needs_python(agent: Agent) -> bool:
    """Whether the engine must stop to ask it."""
    last = agent.fallback if isinstance(agent, Scripted) else agent
    return last is not None and not isinstance(last, Scoring)


class Playbook(Scripted):
    """A checked playbook for one ruleset. Get one from `load_agent`, which also finds its `then`."""

    def __init__(self, place: Place, ruleset: Ruleset, then: Agent | None = None) -> None:
        self._spec, own = compile_playbook(place, ruleset.name, ruleset.terms)
        self._place, self.ruleset = place, ruleset
        self.name = self._spec.name or (Path(place.file).stem if place.file and not place.key else "playbook")
        self.notes = self._spec.notes
        self._chain(own, then, self._spec.story)
        if len(self.lines) > MAX_CHAINED_LINES:
            raise place.at("then").error(f"playbooks that follow each other have at most {MAX_CHAINED_LINES} lines")

    def _chain(self, own: Records, then: Agent | None, story: bool = False) -> None:
        self.then = then
        self.fallback = then.fallback if isinstance(then, Scripted) else then
        # A network would not know that a line has the last word on an ability, so the stock lines spend the others.
        keeps = bool(own["ability_tag"].any()) and sees_whole_menus(self.fallback)
        self.keeps_abilities = keeps or (isinstance(then, Scripted) and then.keeps_abilities)
        self.lines = stack([*[self.ruleset.story_lines] * story, *_with_abilities(own, then, keeps, self.ruleset)])

    @property
    def pursues_objectives(self) -> bool:
        """Whether it says `story: yes`."""
        return self._spec.story

    def __repr__(self) -> str:
        return f"<playbook {self.name}>"

    def __len__(self) -> int:
        return len(self._spec.lines)

    def check(self, encounter: Encounter) -> None:
        refuse_other_rules(self, self.ruleset, encounter)
        if self.then:
            self.then.check(encounter)

    def idle_lines(self, encounter: Encounter) -> list[Problem]:
        """Warnings for lines that name a ship, weapon or ability that the encounter lacks: often a slip of the pen."""
        ships = [name for sheet in encounter.ships for name in (sheet.name, *sheet.known_as)]
        parts = [weapon for sheet in encounter.ships for weapon in sheet.manifest.weapons]
        weapons = [name for part in parts for name in (part.kind, part.name, part.name.rstrip("0123456789 "))]
        abilities = [
            name for each in encounter.ships for part in each.manifest.abilities for name in (part.name, part.kind)
        ]
        return [
            self._place.at("lines", index, key).problem("nothing in this encounter has that name", names)
            for index, line in enumerate(self._spec.lines)
            for key, names in (("own", ships), ("target", ships), ("weapon", weapons), ("ability", abilities))
            if getattr(line, key) and tag_of(getattr(line, key)) not in map(tag_of, names)
        ]
