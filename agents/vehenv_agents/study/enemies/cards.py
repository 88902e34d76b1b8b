"""`card`: `ace` on one encounter, as a few if-then lines for each kind of enemy ship."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from vehenv import Encounter, load_agent, load_encounter
from vehenv.encounters.loading import EncounterSource
from vehenv.files.layout import as_typed
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv.simulation import Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.json_data import as_json
from vehenv_agents.playbooks.lessons import watch
from vehenv_agents.playbooks.scripts import playbook_of
from vehenv_agents.playbooks.tuning import Cards, Tuner
from vehenv_agents.playbooks.wording import Kind, in_turn_order, kinds_of, most_lines, tactics_of
from vehenv_agents.statistics import Rate, rate_of
from vehenv_agents.study.effort import effort_of
from vehenv_agents.study.enemies.briefing import story_of

MOST_LINES: Final = 12
_EFFORT: Final = 36_000_000
_STARTS_SHARE: Final = 0.17  # of the effort, for each teacher's lines
_FINISH_SHARE: Final = 0.33  # for each of two passes over the best
_BATTLES: Final = 4000
_CATCH_UPS: Final = 3  # further passes, for a card that trails `drilled`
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
    story: list[str] = field(default_factory=list)
    """When these ships arrive, and the motives that overrule their lines."""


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


def _playbook(encounter: Encounter, kinds: Sequence[Kind], cards: Cards) -> dict[str, Any]:
    lines = [
        line.keys | ({"own": tag} if len(kinds) > 1 else {}) | {"notes": line.text}
        for kind, card_lines in zip(kinds, cards, strict=True)
        for tag in kind.tags[: None if len(kinds) > 1 else 1]
        for line in card_lines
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
    drilled, most = Matchup.of(loaded, "drilled", "drilled"), most_lines(kinds, MOST_LINES)
    lessons = [watch(drilled, kinds, load_agent(name, ruleset.name), trials) for name in _TEACHERS]

    def printed(cards: Cards) -> Cards:
        return tuple(in_turn_order((*kind.errands, *lines)) for kind, lines in zip(kinds, cards, strict=True))

    def matchup_of(cards: Cards) -> Matchup:
        playbooks = [playbook_of([line.keys for line in lines], ruleset) for lines in printed(cards)]
        return drilled.recrewed({at: each for kind, each in zip(kinds, playbooks, strict=True) for at in kind.ships})

    tuner = Tuner(lessons, most, matchup_of, trials)
    battles, starts = max(200, int(_BATTLES * min(1, 4 * budget))), []
    for name, taught in zip(_TEACHERS, lessons, strict=True):
        distilled = tuple(each.distil(most - 1) for each in taught)
        starts.append(tuner.climb(distilled, int(_STARTS_SHARE * budget * _EFFORT), f"Tuning the lines from {name}"))
    cards = tuner.best_of(starts, battles // 2)
    for stage in ("Tuning the best lines", "Polishing them"):
        cards = tuner.climb(tuner.pruned(cards), int(_FINISH_SHARE * budget * _EFFORT), stage)
    for attempt in range(_CATCH_UPS):
        tried = trials.play([matchup_of(cards), drilled], trials.seeds(f"catching up {attempt}", battles))
        own_wins, least = (float(each.wins(Side.ENEMIES).mean()) for each in tried)
        if own_wins >= least:
            break
        cards = tuner.climb(cards, int(_FINISH_SHARE * budget * _EFFORT), "Catching up with drilled")
    cards = printed(tuner.pruned(cards))

    playbook, groups = _playbook(loaded, kinds, cards), tactics_of(ruleset)["card"]
    matchups = [Matchup.of(loaded, "drilled", enemies) for enemies in (playbook, "ace", "drilled")]
    scored = trials.play(matchups, trials.seeds("scoring", battles), "Scoring on fresh seeds")
    own, ace, plain = (rate_of(each.wins(Side.ENEMIES)) for each in scored)
    pages = [
        Page(
            [loaded.ships[index].name for index in kind.ships],
            [
                CardLine(groups[each.option.group]["role"], each.condition, each.action, each.text)
                for each in card_lines
            ],
            list(story_of(loaded, kind.ships)),
        )
        for kind, card_lines in zip(kinds, cards, strict=True)
    ]
    return TacticsCard(pages, max(map(len, cards)), battles, own, ace, plain, playbook, loaded)
