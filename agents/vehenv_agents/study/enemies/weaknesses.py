"""What the players can do that gains against one enemy ship."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from vehenv.simulation import Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.scripts import Keys, playbook_of, stock_lines
from vehenv_agents.playbooks.tuning import challenge
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.statistics import Rate, mean_of, z_for

_LEAST_GAIN: Final = 0.01


@dataclass(frozen=True)
class Weakness:
    text: str
    gain: Rate
    """In the players' chance of winning, over `drilled` on the same fresh seeds."""
    battles: int
    lines: list[Keys]
    """Put above `drilled`'s, they play the counter-tactic."""


def weaknesses_of(matchup: Matchup, ships: Sequence[int], trials: Trials, battles: int) -> list[Weakness | None]:
    """Each ship's best counter is claimed only if it gains again on fresh seeds, allowing for the ships' number."""
    encounter, ruleset = matchup.encounter, matchup.encounter.ruleset
    counters, drilled = tactics_of(ruleset)["counters"], stock_lines(ruleset, "drilled")
    party = [index for index, sheet in enumerate(encounter.ships) if sheet.side == "players"]

    def lines_of(counter: dict[str, Any], ship: int) -> list[Keys]:
        return [line | {"target": encounter.ships[ship].name} for line in counter["lines"]]

    def countered(lines: list[Keys]) -> Matchup:
        return matchup.recrewed(dict.fromkeys(party, playbook_of(lines + drilled, ruleset)))

    found: list[Weakness | None] = []
    seeds = trials.seeds("confirming weaknesses", battles)
    (plain,) = trials.play([matchup], seeds)
    for number, ship in enumerate(ships):
        trials.report("Looking for weaknesses", number / len(ships))
        matchups = [countered(lines_of(counter, ship)) for counter in counters]
        raced = challenge(matchup, matchups, Side.PLAYERS, trials, f"weakness {ship}", (battles // 20, battles // 5))
        found.append(None)
        for best in raced.ranked[:1]:
            (outcomes,) = trials.play([matchups[best]], seeds)
            difference = outcomes.wins(Side.PLAYERS) - plain.wins(Side.PLAYERS)
            if mean_of(difference, z_for(len(ships))).low > 0 and difference.mean() >= _LEAST_GAIN:
                found[-1] = Weakness(
                    counters[best]["says"], mean_of(difference), battles, lines_of(counters[best], ship)
                )
    return found
