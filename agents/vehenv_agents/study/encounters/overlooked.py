"""Orders that house rules have made strong, and that `drilled`, which was written for the stock rules, overlooks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from vehenv import Encounter, InputError, load_agent, load_encounter
from vehenv.crews.playbook import needs_python
from vehenv.files.house_abilities import house_abilities
from vehenv.files.options import described_options
from vehenv.files.source import as_id
from vehenv.simulation import Scores, Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.playbooks.scripts import Keys, over
from vehenv_agents.statistics import Estimate, Rate, rate_of

_MOST_ORDERS: Final = 12
_SCREEN: Final = 96  # battles
_CONFIRMING: Final = 600
_WORTH_SAYING: Final = 0.05  # of score
_WAYS: Final[tuple[Keys, ...]] = ({"most": "expected_damage"}, {"if": "own_hp <= 0.6", "most": "expected_damage"})


@dataclass(frozen=True)
class Overlooked:
    """Scores are that side's, on the same dice."""

    order: str
    side: str
    line: Keys
    """The playbook's line that gives it."""
    score: Rate
    """As `drilled` plays."""
    score_with: Rate
    """With that line first."""


def _changed_orders(encounter: Encounter) -> Iterator[tuple[str, Keys]]:
    """The verbs that a house rule belongs to, by its name or its rule, and the abilities that house rules add."""
    ruleset, typed = encounter.ruleset, encounter.document["options"]
    described = described_options(ruleset.options)
    names = [name for name in map(as_id, typed) if name in described]
    for verb in ruleset.own_verbs:
        if any(name.startswith(f"{verb.id}_") or described[name].rule == verb.rule for name in names):
            yield verb.id, {"do": verb.id}
    for ability in house_abilities(typed, encounter.feet_per_square):
        yield ability, {"do": "use", "ability": ability}


def _drilled_by(matchup: Matchup, side: Side, *lines: Keys) -> Matchup:
    ruleset = matchup.encounter.ruleset
    agent = over(load_agent("drilled", ruleset.name), lines, ruleset)
    return matchup.recrewed({at: agent for at, ship in enumerate(matchup.encounter.ships) if ship.side == side.id})


def _scores(trials: Trials, matchup: Matchup, side: Side, lines: list[Keys], battles: int) -> list[Scores]:
    """With none of the lines, and then with each."""
    matchups = [_drilled_by(matchup, side), *(_drilled_by(matchup, side, line) for line in lines)]
    played = trials.play(matchups, trials.seeds(f"overlooked {battles}", battles), "Trying the house rules' orders")
    return [each.score(side) for each in played]


def _is_new(trials: Trials, matchup: Matchup, side: Side, line: Keys, gain: float) -> bool:
    with suppress(InputError):  # the ships may need their house rules
        stock = Matchup(load_encounter(matchup.encounter.document | {"options": {}}), matchup.crews)
        usual, keen = _scores(trials, stock, side, [line], _CONFIRMING)
        return bool(gain - (keen - usual).mean() >= _WORTH_SAYING)
    return True


def overlooked(trials: Trials, matchup: Matchup) -> list[Overlooked]:
    """For each side that `drilled` crews, and for the party in any case: the order that would gain it most, if any."""
    drilled = load_agent("drilled", matchup.encounter.ruleset.name)
    sides = [each for each in Side if each == Side.PLAYERS or matchup.agents(each.id) == "drilled"]
    matchup = matchup.recrewed({at: drilled for at, each in enumerate(matchup.crews) if needs_python(each)})  # too slow
    orders = list(_changed_orders(matchup.encounter))[:_MOST_ORDERS]
    tries, found = [(name, keys | way) for name, keys in orders for way in _WAYS], []
    for side in sides if tries else ():
        usual, *others = _scores(trials, matchup, side, [line for _, line in tries], _SCREEN)
        best = max(range(len(tries)), key=lambda place: others[place].mean())
        if others[best].mean() > usual.mean():
            name, line = tries[best]
            usual, keen = _scores(trials, matchup, side, [line], _CONFIRMING)
            gain = Estimate.of(keen - usual)
            if (
                gain.value >= _WORTH_SAYING
                and gain.rate(3).low > 0
                and _is_new(trials, matchup, side, line, gain.value)
            ):
                found.append(Overlooked(name, side.id, line, rate_of(usual), rate_of(keen)))
    return found
