"""`card`: `ace` on one encounter, as a few if-then lines for each kind of enemy ship."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from vehenv import Agent, Encounter, load_agent, load_encounter
from vehenv.encounters.loading import EncounterSource
from vehenv.engine.state import Side
from vehenv.files.layout import as_typed
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv_agents.arena.rates import Rate
from vehenv_agents.arena.trials import Bout, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.study.distilling import watch
from vehenv_agents.study.results import as_json, effort_of
from vehenv_agents.study.tactics import Kind, Tactic, kinds_of, most_lines, tactics_of
from vehenv_agents.study.tuning import Deck, Tuner, playbook_of

MOST_LINES: Final = 12
_EFFORT: Final = 60_000_000
_BATTLES: Final = 4000
_TEACHERS: Final = ("ace", "drilled")  # in some encounters, `drilled` is the better start


@dataclass(frozen=True)
class CardLine:
    role: str
    condition: str
    """Empty if it always holds."""
    action: str
    text: str


@dataclass(frozen=True)
class Page:
    """The card of one kind of ship."""

    ships: list[str]
    lines: list[CardLine]


@dataclass(frozen=True)
class TacticsCard:
    """Chances are the enemies' against a `drilled` party, all on the same fresh seeds."""

    pages: list[Page]
    lines: int
    """On the fullest page."""
    battles: int
    enemies_win: Rate
    ace_enemies_win: Rate
    drilled_enemies_win: Rate
    playbook: dict[str, Any] = field(repr=False)
    """One for the whole enemy side, as `load_agent` takes it."""
    encounter: Encounter = field(repr=False, compare=False)

    def write_playbook(self, path: str | os.PathLike[str]) -> None:
        write_file(Path(path), as_typed(self.playbook).encode())

    def as_json(self) -> dict[str, Any]:
        return as_json(self)


def _playbook(encounter: Encounter, kinds: Sequence[Kind], deck: Deck) -> dict[str, Any]:
    lines = [
        tactic.line | ({"own": tag} if len(kinds) > 1 else {}) | {"notes": tactic.text}
        for kind, tactics in zip(kinds, deck, strict=True)
        for tag in kind.tags[: None if len(kinds) > 1 else 1]
        for tactic in tactics
    ]
    notes = f"The tactics card for the enemies in {encounter.name}."
    return {"format": FORMAT, "name": "card", "ruleset": encounter.ruleset.name, "notes": notes, "lines": lines}


def card(
    encounter: EncounterSource,
    *,
    effort: float = 1.0,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> TacticsCard:
    """Find the lines that agree most with `ace`, tune them by play, and score them. `effort` scales the tuning."""
    loaded, trials, budget = load_encounter(encounter, options), Trials(seed, progress, threads), effort_of(effort)
    ruleset, kinds = loaded.ruleset, kinds_of(loaded)
    drilled, most = Bout.of(loaded, "drilled", "drilled"), most_lines(kinds, MOST_LINES)
    lessons = [watch(drilled, kinds, load_agent(name, ruleset.name), trials) for name in _TEACHERS]

    @lru_cache(256)
    def agent_of(tactics: tuple[Tactic, ...]) -> Agent:
        return playbook_of([each.line for each in tactics], ruleset)

    def bout_of(deck: Deck) -> Bout:
        return drilled.recrewed(
            {at: agent_of(each) for kind, each in zip(kinds, deck, strict=True) for at in kind.ships}
        )

    tuner = Tuner(lessons, most, bout_of, trials)
    battles, starts = max(200, int(_BATTLES * min(1, 4 * budget))), []
    for name, taught in zip(_TEACHERS, lessons, strict=True):
        distilled = tuple(each.distil(most - 1) for each in taught)
        starts.append(tuner.climb(distilled, int(0.17 * budget * _EFFORT), f"Tuning the lines from {name}"))
    deck = tuner.best_of(starts, battles // 2)
    for stage in ("Tuning the best lines", "Polishing them"):
        deck = tuner.climb(tuner.pruned(deck), int(0.33 * budget * _EFFORT), stage)
    deck = tuner.pruned(deck)

    playbook, groups = _playbook(loaded, kinds, deck), tactics_of(ruleset)["card"]
    bouts = [Bout.of(loaded, "drilled", enemies) for enemies in (playbook, "ace", "drilled")]
    scored = trials.play(bouts, trials.seeds("scoring", battles), "Scoring on fresh seeds")
    own, ace, plain = (each.rate(Side.ENEMIES) for each in scored)
    pages = [
        Page(
            [loaded.ships[index].name for index in kind.ships],
            [CardLine(groups[each.option.group]["role"], each.condition, each.action, each.text) for each in tactics],
        )
        for kind, tactics in zip(kinds, deck, strict=True)
    ]
    return TacticsCard(pages, max(map(len, deck)), battles, own, ace, plain, playbook, loaded)
