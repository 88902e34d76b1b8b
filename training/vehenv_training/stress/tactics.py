"""Playbooks as the search handles them: tuples of lines, each line its keys as JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from vehenv.battle.batch import stack
from vehenv.crews.playbook import Playbook
from vehenv.engine.records import Records
from vehenv.files.playbook import bind
from vehenv.files.reading import read
from vehenv.files.source import Place
from vehenv.files.values import listed, spelled_out
from vehenv.rulesets.ruleset import Ruleset

Line = str
Tactic = tuple[Line, ...]


def line_of(keys: Mapping[str, Any]) -> Line:
    """Empty keys are left out, and equal lines are spelled alike."""
    kept = {key: value for key, value in keys.items() if value and key != "notes"}
    return json.dumps(dict(sorted(kept.items(), key=lambda item: (item[0] != "do", item[0]))))


def keys_of(line: Line) -> dict[str, Any]:
    return dict(json.loads(line))


@lru_cache(maxsize=8192)
def verb_of(line: Line) -> str:
    return str(keys_of(line)["do"])


@cache
def drilled(ruleset: Ruleset) -> Tactic:
    """Varied play by a careful player, from which every search starts."""
    lines = spelled_out(read(ruleset.stock_playbooks["drilled"]).get("lines"), "do")
    return tuple(line_of(keys | {"if": listed(keys.get("if") or [])}) for keys in lines)


def novel(tactic: Tactic, ruleset: Ruleset) -> Tactic:
    """The lines that `drilled` lacks."""
    return tuple(line for line in tactic if line not in drilled(ruleset))


def as_playbook(tactic: Tactic, ruleset: Ruleset, name: str) -> dict[str, Any]:
    return {"name": name, "ruleset": ruleset.name, "lines": [keys_of(line) for line in tactic] or [{"do": "pass"}]}


@dataclass(frozen=True)
class Ban:
    """What one side may not use: some verbs, or the members with a role."""

    verbs: tuple[str, ...] = ()
    role: str | None = None

    def __call__(self, tactic: Tactic) -> Tactic:
        idle = (line_of({"do": "pass", "by": self.role}),) if self.role else ()
        barred = (*self.verbs, "any") if self.verbs else ()
        return tuple(dict.fromkeys(line for line in idle + tactic if verb_of(line) not in barred))


@lru_cache(maxsize=8192)
def _compiled(line: Line, ruleset: Ruleset) -> Records:
    return stack([Playbook(Place({"lines": [keys_of(line)]}), ruleset).book["lines"][0, :1]])


class Bound(Playbook):
    """A tactic, ready to play. Each line is checked only once, since a search tries thousands that differ by one."""

    def __init__(self, tactic: Tactic, ruleset: Ruleset) -> None:
        self.name, self.ruleset = "tactic", ruleset
        self.book = bind(stack([_compiled(line, ruleset) for line in tactic or [line_of({"do": "pass"})]]))


@lru_cache(maxsize=256)
def bound(tactic: Tactic, ruleset: Ruleset) -> Playbook:
    return Bound(tactic, ruleset)
