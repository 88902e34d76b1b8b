"""Playbooks as searches handle them. A script is a tuple of lines, and a line is its keys as JSON, so both hash."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final, cast

from vehenv import Agent, rulesets
from vehenv.crews.playbook import Playbook
from vehenv.engine.deciding.interpreter import MAX_LINES
from vehenv.engine.records import Records, stack
from vehenv.files.playbook import compile_playbook
from vehenv.files.reading import read
from vehenv.files.source import Place, plain
from vehenv.files.values import listed, spelled_out
from vehenv.rulesets.ruleset import Ruleset

MOST_LINES: Final = MAX_LINES

Keys = dict[str, Any]
"""A line as a playbook's file has it."""
Line = str
Script = tuple[Line, ...]


def line_of(keys: Mapping[str, Any]) -> Line:
    """Empty keys are left out, and equal lines are spelled alike."""
    kept = {key: value for key, value in keys.items() if value and key != "notes"}
    return json.dumps(dict(sorted(kept.items(), key=lambda item: (item[0] != "do", item[0]))))


def keys_of(line: Line) -> Keys:
    return dict(json.loads(line))


@lru_cache(maxsize=8192)
def verb_of(line: Line) -> str:
    """An ability that the line names counts as its verb."""
    keys = keys_of(line)
    return str(keys.get("ability", keys["do"]))


def stock_lines(ruleset: Ruleset, playbook: str) -> list[Keys]:
    """As they are typed. They are `drilled`'s, if the ruleset has no such playbook."""
    return list(plain(read(ruleset.stock_playbooks.get(playbook) or ruleset.stock_playbooks["drilled"]).get("lines")))


def script_of(lines: Iterable[Keys | str]) -> Script:
    return tuple(line_of(keys | {"if": listed(keys.get("if") or [])}) for keys in spelled_out(list(lines), "do"))


@cache
def story_script(ruleset: Ruleset) -> Script:
    """What `story: yes` stands for. A script has no such switch, so that a search can ban or change these lines too."""
    paths = (folder / "story.yaml" for folder in (ruleset.stock, Path(rulesets.__file__).parent))
    return script_of(line for path in paths if path.exists() for line in plain(read(path).get("lines")))


@cache
def drilled(ruleset: Ruleset, story: bool = False) -> Script:
    """Varied play by a careful player, for battles with a `story` or without."""
    pursues = story and Playbook(read(ruleset.stock_playbooks["drilled"]), ruleset).pursues_objectives
    return tuple(dict.fromkeys(story_script(ruleset) * pursues + script_of(stock_lines(ruleset, "drilled"))))


def novel(script: Script, ruleset: Ruleset) -> Script:
    """The lines that `drilled` lacks."""
    return tuple(line for line in script if line not in drilled(ruleset, story=True))


def as_playbook(script: Script, ruleset: Ruleset, name: str) -> dict[str, Any]:
    return {"name": name, "ruleset": ruleset.name, "lines": [keys_of(line) for line in script] or [{"do": "pass"}]}


@dataclass(frozen=True)
class Ban:
    """What one side may not use: some verbs or abilities, or the members with a role."""

    verbs: tuple[str, ...] = ()
    role: str | None = None
    abilities: tuple[str, ...] = ()

    def __call__(self, script: Script) -> Script:
        idle = (line_of({"do": "pass", "by": self.role}),) if self.role else ()
        never = tuple(line_of({"do": "use", "ability": each, "odds": "0"}) for each in self.abilities)
        barred = (*self.verbs, *self.abilities, "any") if self.verbs or self.abilities else ()
        return tuple(dict.fromkeys((*never, *(line for line in idle + script if verb_of(line) not in barred))))


@lru_cache(maxsize=8192)
def _compiled_line(line: Line, ruleset: Ruleset) -> Records:
    return compile_playbook(Place({"lines": [keys_of(line)]}), ruleset.name, ruleset.terms)[1]


class _Compiled(Playbook):
    """Each line is checked only once, since a search tries thousands of playbooks that differ by one."""

    def __init__(self, script: Script, ruleset: Ruleset, then: Agent | None) -> None:
        self.name, self.ruleset, self._length = "playbook", ruleset, len(script)
        self._chain(stack([_compiled_line(line, ruleset) for line in script or [line_of({"do": "pass"})]]), then)

    def __len__(self) -> int:
        return self._length


@lru_cache(maxsize=512)
def compiled(script: Script, ruleset: Ruleset, then: Agent | None = None) -> Playbook:
    """A script, ready to play."""
    return _Compiled(script, ruleset, then)


def playbook_of(lines: Iterable[Keys], ruleset: Ruleset) -> Playbook:
    return compiled(script_of(lines), ruleset)


def over(agent: Agent, lines: Iterable[Keys], ruleset: Ruleset) -> Agent:
    """These lines, and `then` that agent."""
    script = script_of(lines)
    return compiled(script, ruleset, cast(Hashable, agent)) if script else agent
