"""The playbook format: if-then lines, checked against a ruleset's verbs and facts."""

from __future__ import annotations

import operator
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Final, NamedTuple, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from vehenv.engine.codes import NONE, Code, FactCode, VerbCode
from vehenv.engine.deciding.interpreter import (
    ANY_VERB,
    LINES_A_WORD,
    MAX_CONDITIONS,
    MAX_LINES,
    SITUATION,
    Book,
    Comparison,
    Line,
)
from vehenv.engine.facts import Detail, Fact, detail_for
from vehenv.engine.records import Records, as_bytes, as_records, assign, blanks
from vehenv.engine.sets import has, only
from vehenv.engine.state import MAX_MAP, Direction, Duty, Stance
from vehenv.engine.vocabulary import Verb
from vehenv.files.source import Place, as_id
from vehenv.files.validation import Format, Spec, validate
from vehenv.files.values import (
    Many,
    Misfit,
    Name,
    Prose,
    Switch,
    parse_choice,
    parse_number,
    real,
    short_for,
    symbols,
    whole,
)


@dataclass(frozen=True)
class Terms:
    """The words that one ruleset's orders and playbooks may use."""

    verbs: Sequence[VerbCode]
    order_facts: Sequence[FactCode]
    situation_facts: Sequence[FactCode]
    roles: Sequence[Code]
    role_verbs: Sequence[int]
    """By role: the set of verbs that it may use unprompted."""
    role_aliases: Mapping[str, Code] = field(default_factory=dict)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The values of each of the parameters `mode`, `role`, `source` and `to` that a verb has."""
    counts: Mapping[VerbCode, range] = field(default_factory=dict)
    """The values of `count`, for each verb that has one."""
    hardpoint_kinds: Sequence[Code] = ()
    stances: Sequence[Stance] = tuple(stance for stance in Stance if stance != Stance.ENGAGE)
    duties: Sequence[Duty] = tuple(Duty)[: Duty.BONUS]
    estimates: Sequence[FactCode] = ()
    """Those of the ruleset's own facts that forecast or weigh something, which `facts=False` leaves out."""

    @cached_property
    def verb_ids(self) -> dict[str, VerbCode]:
        return {verb.id: verb for verb in self.verbs}

    @cached_property
    def role_ids(self) -> dict[str, int]:
        return {role.id: int(role) for role in self.roles} | dict(self.role_aliases)

    def words_for(self, parameter: str) -> Sequence[str]:
        """The values of a parameter that is one of some words, in the engine's order."""
        codes: dict[str, Iterable[Code]] = {"dir": Direction, "stance": Stance, "hardpoint": self.hardpoint_kinds}
        return [code.id for code in codes[parameter]] if parameter in codes else self.choices.get(parameter, ())

    def meanings_of(self, parameter: str) -> dict[str, int]:
        """Those words that the ruleset has, by their index, and a role's other names too."""
        if parameter == "stance":
            return {stance.id: int(stance) for stance in self.stances}
        words = {word: index for index, word in enumerate(self.words_for(parameter))}
        aliases = self.role_aliases.items() if parameter == "role" else ()
        return words | {alias: words[role.id] for alias, role in aliases if role.id in words}

    def owners(self, verb: int) -> list[Code]:
        """The roles that may use a verb unprompted."""
        return [role for role in self.roles if has(self.role_verbs[role], verb)]

    @cached_property
    def facts(self) -> dict[str, int]:
        return {fact.id: int(fact) for fact in self.order_facts} | {
            fact.id: SITUATION + fact for fact in self.situation_facts
        }


def tag_of(name: str) -> int:
    """How compiled code, which has no strings, knows a name. Never 0."""
    return zlib.crc32(as_id(name).encode()) >> 1 or 1


_SIGNS: Final = {
    "<": Comparison.LESS,
    "<=": Comparison.AT_MOST,
    "≤": Comparison.AT_MOST,
    "=": Comparison.EQUAL,
    "==": Comparison.EQUAL,
    "!=": Comparison.UNEQUAL,
    "≠": Comparison.UNEQUAL,
    ">=": Comparison.AT_LEAST,
    "≥": Comparison.AT_LEAST,
    ">": Comparison.GREATER,
}
_COMPARE: Final = {
    Comparison.LESS: operator.lt,
    Comparison.AT_MOST: operator.le,
    Comparison.EQUAL: operator.eq,
    Comparison.UNEQUAL: operator.ne,
    Comparison.AT_LEAST: operator.ge,
    Comparison.GREATER: operator.gt,
}
_FRACTIONS: Final = ("chance", "kill_chance", "own_hp", "target_hp", "side_hp", "enemy_hp")


class Test(NamedTuple):
    fact: int
    comparison: Comparison
    other_fact: int
    number: float

    @property
    def order_facts(self) -> list[int]:
        return [fact for fact in (self.fact, self.other_fact) if NONE < fact < SITUATION]

    def holds(self, facts: Any) -> Any:
        """`facts` are by number: values, or arrays of them."""
        left, right = facts[self.fact], self.number if self.other_fact == NONE else facts[self.other_fact]
        return _COMPARE[self.comparison](left, right)


def _parse_fact(name: object, terms: Terms) -> int:
    try:
        return parse_choice(name, terms.facts, "fact")
    except Misfit as misfit:
        raise Misfit(str(misfit), misfit.choices, typed=str(name)) from None


def _parse_test(value: object, info: ValidationInfo) -> Test:
    """`own_hp < 0.25`, `own_hp < target_hp`, `must_escape` or `not must_escape`."""
    terms = _terms(info)
    form = "a condition, such as own_hp < 0.25"
    parts = [part.strip() for part in re.split(r"([<>=!≤≥≠]+)", symbols(value, form))]
    if len(parts) == 1:
        negated = parts[0].startswith("not ")
        fact = _parse_fact(parts[0].removeprefix("not "), terms)
        return Test(fact, Comparison.EQUAL if negated else Comparison.UNEQUAL, NONE, 0)
    if len(parts) != 3 or parts[1] not in _SIGNS or not parts[2] or re.search(" (and|or) ", parts[2]):
        raise Misfit(f"expected {form}, with one of < <= == != >= >; list several as [a < 1, b > 2]")
    fact, comparison = _parse_fact(parts[0], terms), _SIGNS[parts[1]]
    if parts[2][0].isalpha():
        return Test(fact, comparison, _parse_fact(parts[2], terms), 0)
    number = float(parse_number(parts[2]))
    if as_id(parts[0]) in _FRACTIONS and number > 1:
        raise Misfit(f"{parts[0]} runs from 0 to 1, so write a fraction such as 0.25, or 25%")
    if abs(number) > 1e9:
        raise Misfit("that number is too large")
    return Test(fact, comparison, NONE, number)


def _terms(info: ValidationInfo) -> Terms:
    assert isinstance(info.context, Terms)
    return info.context


def _parse_verb(value: object, info: ValidationInfo) -> int:
    verbs = {name: int(verb) for name, verb in _terms(info).verb_ids.items() if verb not in (Verb.STEP, Verb.END_TURN)}
    return parse_choice(value, verbs | {"any": ANY_VERB}, "verb")


def _parse_ranking(value: object, info: ValidationInfo) -> int:
    fact = _parse_fact(value, _terms(info))
    if fact >= SITUATION:
        raise Misfit("this fact is the same for every order, so it cannot rank them")
    return fact


def _parse_role(value: object, info: ValidationInfo) -> int:
    return parse_choice(value, _terms(info).role_ids, "role")


def _word(parameter: str, what: str) -> PlainValidator:
    def parse(value: object, info: ValidationInfo) -> int:
        return parse_choice(value, _terms(info).meanings_of(parameter), what)

    return PlainValidator(parse)


class LineSpec(Spec):
    do: Annotated[int, PlainValidator(_parse_verb)]
    tests: Many[Annotated[Test, PlainValidator(_parse_test)]] = Field((), alias="if")
    most: Annotated[int, PlainValidator(_parse_ranking)] = NONE
    least: Annotated[int, PlainValidator(_parse_ranking)] = NONE
    by: Annotated[int, PlainValidator(_parse_role)] = NONE
    crew: Annotated[int, PlainValidator(_parse_role)] = NONE
    mode: Annotated[int, _word("mode", "mode")] = NONE
    role: Annotated[int, _word("role", "role to take")] = NONE
    source: Annotated[int, _word("source", "source")] = NONE
    to: Annotated[int, _word("to", "destination")] = NONE
    hardpoint: Annotated[int, _word("hardpoint", "kind of hardpoint")] = NONE
    stance: Annotated[int, _word("stance", "stance")] = NONE
    range: Annotated[int, whole(1, MAX_MAP)] = NONE
    weapon: Name | None = None
    ability: Name | None = None
    own: Name | None = None
    target: Name | None = None
    odds: Annotated[float, real(0, 1)] = 1.0
    notes: Prose | None = None

    @model_validator(mode="after")
    def _limits_suit_the_verb(self, info: ValidationInfo) -> Self:
        if self.most != NONE and self.least != NONE:
            raise Misfit("a line takes `most` or `least`, not both", at=("least",))
        if self.range != NONE and self.stance != Stance.KEEP:
            raise Misfit("`range` is the distance to hold, so it needs `stance: keep`", at=("range",))
        if len(self.tests) > MAX_CONDITIONS:
            raise Misfit(f"a line has at most {MAX_CONDITIONS} conditions", at=("if",))
        if self.do == ANY_VERB and (
            self.target or max(self.most, self.least) != NONE or any(each.order_facts for each in self.tests)
        ):
            raise Misfit("`any` picks blindly, so it can test only facts of the situation", at=("do",))
        verb = None if self.do == ANY_VERB else _terms(info).verbs[self.do]
        parameters = ("stance",) if self.do in (Verb.MOVE, Verb.ESCAPE) else verb.parameters if verb else ()
        owners = _terms(info).owners(self.do)
        if self.by != NONE and owners and self.by not in owners:
            raise Misfit(f"this is an order for the {' or the '.join(role.id for role in owners)}", at=("by",))
        for key in sorted(
            self.model_fields_set & {"crew", "mode", "role", "source", "to", "hardpoint", "stance", "weapon", "ability"}
        ):
            if key not in parameters:
                raise Misfit(f"{verb.id if verb else 'any'} has no {key}", at=(key,))
        return self


class PlaybookSpec(Spec):
    format: Format | None = None
    name: Name | None = None
    ruleset: Prose | None = None
    notes: Prose | None = None
    story: Switch = False
    """Whether the stock lines that pursue objectives come first."""
    lines: Many[Annotated[LineSpec, BeforeValidator(short_for("do"))]]
    then: Any = None
    """The agent that decides where no line fits."""


def _fill_line(line: Line, spec: LineSpec) -> None:
    tests = sorted(spec.tests, key=lambda test: bool(test.order_facts))
    rank_by = spec.most if spec.least == NONE else spec.least
    if rank_by == NONE and spec.stance == Stance.KEEP:
        rank_by = Fact.DISTANCE
    needed = [fact for test in tests for fact in test.order_facts] + ([] if rank_by == NONE else [rank_by])
    assign(
        line,
        verb=Verb.ESCAPE if spec.stance == Stance.ESCAPE else spec.do,
        by=spec.by,
        crew=spec.crew,
        stance=spec.stance,
        mode=spec.mode,
        role=spec.role,
        source=spec.source,
        to=spec.to,
        hardpoint=spec.hardpoint,
        range=spec.range,
        detail=max(map(detail_for, needed), default=Detail.NOTHING),
        early=sum(not test.order_facts for test in tests),
        condition_count=len(tests),
        rank_by=rank_by,
        rank_sign=-1 if spec.most == NONE else 1,
        weapon_tag=tag_of(spec.weapon) if spec.weapon else 0,
        ability_tag=tag_of(spec.ability) if spec.ability else 0,
        own_tag=tag_of(spec.own) if spec.own else 0,
        target_tag=tag_of(spec.target) if spec.target else 0,
        odds=spec.odds,
    )
    for condition, test in zip(line.conditions, tests, strict=False):
        assign(condition, **test._asdict())


def compile_playbook(place: Place, ruleset: str, terms: Terms) -> tuple[PlaybookSpec, Records]:
    """Check a playbook, and compile its own lines."""
    place.refuse_misspelt("lines")
    if not isinstance(place.node, Mapping) or place.get("lines") is None:
        raise place.error("this is not a playbook: it has no `lines`")
    typed: Any = place.get("ruleset")
    if typed is not None and as_id(str(typed)) != ruleset:
        raise place.at("ruleset").error(f"this playbook is for another ruleset, and the battle is {ruleset}")
    spec = validate(PlaybookSpec, place, terms)
    if len(spec.lines) > MAX_LINES:
        raise place.at("lines").error(f"a playbook has at most {MAX_LINES} lines")
    lines = blanks(Line, len(spec.lines))
    for line, typed in zip(as_records(lines, Line), spec.lines, strict=True):
        _fill_line(line, typed)
    return spec, lines


def bind(lines: Records) -> Records:
    """Compiled lines, as an array of one `Book`."""
    books = blanks(Book, 1)
    books["line_count"], books["then"] = len(lines), NONE
    as_bytes(books["lines"][0])[: len(lines)] = as_bytes(lines)
    books["lines"]["number"][0, : len(lines)] = (~lines["for_stories"]).cumsum() - 1
    for index, (verb, for_stories) in enumerate(lines[["verb", "for_stories"]].tolist()):
        word, place = divmod(index, LINES_A_WORD)
        books["story_lines"][0, word] |= only(place) * for_stories
        books["lines_with"][0, word * (ANY_VERB + 1) + verb] |= only(place)
    return books
