"""A crew's habit, and what the players gain by punishing it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from vehenv.simulation import Scores, Side
from vehenv_agents.arena.trials import Matchup
from vehenv_agents.playbooks.scripts import Keys, over
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.statistics import Rate, mean_of, z_for
from vehenv_agents.study.enemies.characters import HOW_OFTEN
from vehenv_agents.study.enemies.fitting import Cast, Fitting

_LEAST_GAIN: Final = 0.01
_WANTED: Final = 0.07  # in an even fight; well above 0.03, since what is chosen was partly lucky
_MOST_COST: Final = 0.05  # against a party that has not noticed

Counter = Mapping[str, Any]
"""Its `lines`, and what it `says`."""


@dataclass(frozen=True)
class Weakness:
    text: str
    gain: Rate
    """In the players' chance of winning, over their own agent on the same fresh seeds."""
    battles: int
    lines: list[Keys]
    """Put above that agent, they play the counter-tactic."""
    gain_without_habit: Rate | None = None
    """What the same lines gain against the crew without its habit."""


class _Trial(NamedTuple):
    cast: Cast
    counter: Counter
    gain: float
    """No more than twice the part that is due to the habit."""
    cost: float


def _lines(matchup: Matchup, counter: Counter, ship: int) -> list[Keys]:
    return [line | {"target": matchup.encounter.ships[ship].name} for line in counter["lines"]]


def _countered(matchup: Matchup, counter: Counter, ship: int) -> Matchup:
    encounter, lines = matchup.encounter, _lines(matchup, counter, ship)
    party = (index for index, sheet in enumerate(encounter.ships) if sheet.side == "players")
    return matchup.recrewed({index: over(matchup.crews[index], lines, encounter.ruleset) for index in party})


def _clash(words: Mapping[str, Any], style: str | None, habit: str) -> bool:
    """A crew that seeks close quarters does not also dread them."""
    return bool(style and words["styles"][style].get("closes") and words["habits"][habit].get("dreads_closing"))


def choose_habit(fitting: Fitting, ship: int, habits: Sequence[str]) -> Counter | None:
    """The first habit that is worth punishing and costs little unpunished, as mild as will do; or else the best."""
    words, start = tactics_of(fitting.encounter.ruleset), fitting.cast
    plain = fitting.matchup(start)
    before = {share: fitting.wins(plain, share) for share in (0.1, 0.4)}
    wanted = _WANTED * max(0.25, min(1, 2.5 * before[0.4]))  # the party cannot gain more than it loses

    def trial(cast: Cast, counter: Counter, share: float) -> _Trial:
        matchup = fitting.matchup(cast)
        unpunished, punished = (fitting.wins(each, share) for each in (matchup, _countered(matchup, counter, ship)))
        anyway = before[share] - fitting.wins(_countered(plain, counter, ship), share)
        gain = unpunished - punished
        return _Trial(cast, counter, min(gain, 2 * (gain - anyway)), before[share] - unpunished)

    def merit(each: _Trial) -> float:
        return min(each.gain, wanted) - max(0, each.cost - _MOST_COST) / 2

    tried: list[_Trial] = []
    for habit in (each for each in habits if not _clash(words, start.characters[ship].style, each)):
        cast = start.with_character(ship, habit=habit)
        first = max((trial(cast, each, 0.1) for each in words["habits"][habit]["counters"]), key=lambda each: each.gain)
        for odds in HOW_OFTEN if first.gain > wanted / 4 else ():
            tried.insert(0, trial(cast.with_character(ship, habit_odds=odds), first.counter, 0.4))
            if tried[0].gain < 1.5 * wanted:
                break
        if any(merit(each) >= wanted for each in tried):
            break
    best = max(tried, key=merit, default=None)
    if best is None or merit(best) < _LEAST_GAIN:
        return None
    fitting.cast = best.cast
    return best.counter


def weakness_of(fitting: Fitting, ship: int, counter: Counter) -> Weakness | None:
    """It is claimed only if the counter gains again on fresh seeds, allowing for the number of ships."""
    seeds = fitting.trials.seeds("confirming weaknesses", fitting.battles)

    def gains(cast: Cast, battles: int) -> Scores:
        matchup = fitting.matchup(cast)
        plain, punished = fitting.trials.play([matchup, _countered(matchup, counter, ship)], seeds[:battles])
        return punished.wins(Side.PLAYERS) - plain.wins(Side.PLAYERS)

    gain = gains(fitting.cast, len(seeds))
    if mean_of(gain, z_for(len(fitting.ships))).low <= 0 or gain.mean() < _LEAST_GAIN:
        return None
    anyway = mean_of(gains(fitting.cast.with_character(ship, habit=None), len(seeds) // 3))
    return Weakness(counter["says"], mean_of(gain), len(seeds), _lines(fitting.plain, counter, ship), anyway)
