"""What an agent would do next, why, and how its alternatives compare."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final, Literal

import numpy as np

from vehenv import Agent, Battle, Order, propose
from vehenv.battle.batch import Indices, Orders, menu_spaces, stack
from vehenv.battle.narration import put_in_words
from vehenv.crews.lookup import AgentSource
from vehenv.simulation import Scores
from vehenv_agents.search.candidates import race_candidates
from vehenv_agents.statistics import Rate, mean_of, rate_of
from vehenv_agents.study.battles.motives import motive_for
from vehenv_agents.study.battles.outlook import ASSUMES, GLANCES_A_ROLLOUT, Crews, Outlook
from vehenv_agents.study.battles.reasons import reason_for

_ALTERNATIVES: Final = 3
_ALOUD: Final = {
    "wait": "{own} bides its time.",
    "pass": "{own} holds its course.",
    "end_turn": "{own} holds its course.",
    "surrender": "{own} falls silent, and signals its surrender.",
}
_CRITICS_ERROR: Final = 0.01  # more glances do not shrink it, so a smaller gain is no verdict
_FRESH: Final = 1 << 24  # the odds come from other dice than those that chose the alternatives


@dataclass(frozen=True)
class Proposal:
    """`aloud` is for the players' ears, and holds no numbers."""

    ship: str
    order: Order
    text: str
    reason: str
    aloud: str


@dataclass(frozen=True)
class Alternative:
    order: Order
    text: str
    wins: Rate
    verdict: Literal["better", "worse", "too close to tell"]
    gain: Rate
    """Over the proposal. They meet the same dice, so this is far surer than either one's `wins`."""


@dataclass(frozen=True)
class Advice:
    """Chances of winning are the deciding side's."""

    proposal: Proposal
    wins: Rate
    alternatives: tuple[Alternative, ...]
    rollouts: int
    """For each order."""
    assumes: str = ASSUMES


def _is_idle(battle: Battle, order: Order) -> bool:
    stays = order.verb == "move" and battle.facts(order)["steps"] == 0
    return order.seat is not None and (order.verb == "pass" or stays)


def next_order(agent: Agent, battle: Battle) -> tuple[Order, Battle]:
    """The agent's next order that does anything, and the battle once the seats before it have passed.

    The order is legal in the battle as it stands, since an order from a later seat passes the earlier ones.
    """
    ahead = battle.copy()
    while _is_idle(ahead, order := propose(agent, ahead)):
        ahead.play(order)
    aimless = replace(order, square=None)
    return next((each for each in ahead.menu() if order.stance and replace(each, square=None) == aimless), order), ahead


def describe(battle: Battle, order: Order, wording: str | None = None) -> str:
    """An area is told by the ship that it is meant for."""
    own = next(sheet for sheet in battle.encounter.ships if sheet.name == battle.deciding)
    return put_in_words(battle.encounter, own, replace(order, square=None) if order.ship else order, wording)


def _aloud(battle: Battle, order: Order) -> str:
    wording = _ALOUD.get(order.verb) or battle.encounter.ruleset.glossary["aloud"].get(order.verb)
    text = describe(battle, order, wording)
    return text if wording or order.by is None else f"Aboard {battle.deciding}, {text}"


def _is_rival(other: Order, order: Order) -> bool:
    """Whether it is another way for the same member to do harm."""
    return (other.weapon is not None or other.ability is not None) and other.by == order.by


def _proposal(ahead: Battle, order: Order) -> Proposal:
    others = [ahead.facts(each) for each in ahead.menu() if each != order and _is_rival(each, order)]
    rival = max(others, key=lambda facts: facts["expected_damage"], default=None)
    facts = ahead.facts(order)
    motive = motive_for(ahead, order, facts)
    reason = reason_for(ahead.encounter.ruleset, order, facts, rival, motive)
    aloud = f"{_aloud(ahead, order)} {motive.aloud if motive else ''}".rstrip()
    return Proposal(ahead.deciding, order, describe(ahead, order), reason, aloud)


def proposal(agent: Agent, battle: Battle) -> Proposal:
    """The agent's next order, explained. It takes no rollouts."""
    order, ahead = next_order(agent, battle)
    return _proposal(ahead, order)


def _distinct_rows(ahead: Battle, order: Order) -> Orders:
    """The menu with `order` first, and with one row for each square that a move could end in."""
    batch, offered = ahead.as_batch(), ahead.menu()
    menu = [each for each in offered if each.verb != "use"]
    batch.observe(batch.everyone, menu_spaces(batch.ruleset))
    orders = batch.slots["rows"][0, : len(menu)]
    unseated = [each for each in dict.fromkeys([order, *offered]) if each not in menu]
    menu, orders = [*menu, *unseated], stack([orders, *map(ahead.as_record, unseated)])
    rows: dict[object, int] = {}
    for row in [menu.index(order), *range(len(menu))]:
        rows.setdefault(menu[row].square if menu[row].verb == "move" else menu[row], row)
    return orders[list(rows.values())]


def advise(
    agent: Agent,
    battle: Battle,
    rollouts: int | None = None,
    *,
    check: Callable[[], object] | None = None,
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    crews: Crews | None = None,
) -> Advice:
    """The agent's next order and the best others of its seat, each with its odds. The crews are as for `odds`.

    Some of the rollouts choose the alternatives and others measure them. `check` is called every few rollouts, and
    whatever it raises stops the search.
    """
    outlook, (order, ahead) = Outlook.of(battle, players, enemies, crews), next_order(agent, battle)
    budget, rows = rollouts or outlook.rollouts(battle), _distinct_rows(ahead, order)

    def trial(decisions: Indices, candidates: Indices, numbers: Indices, glances: bool = True) -> Scores:
        return outlook.play([ahead], decisions, rows[candidates], numbers, glances=glances, check=check)

    # With a critic, half of the budget goes on the proposal's own odds, and the rest on glances that compare orders.
    trials, finalists = budget // 2 * GLANCES_A_ROLLOUT if outlook.critic else budget, np.arange(len(rows))
    if len(rows) > _ALTERNATIVES + 1:
        standings = race_candidates(trial, np.ones((1, len(rows)), bool), trials // 2, heats=2)
        finalists = np.append(0, 1 + standings.ranking()[:_ALTERNATIVES])
    each = max(2, trials // (2 if len(finalists) < len(rows) else 1) // max(2, len(finalists)))
    candidates = finalists.repeat(each)
    wins = trial(np.zeros_like(candidates), candidates, _FRESH + np.arange(len(candidates)) % each).reshape(-1, each)
    gains, (own, *others) = list(map(mean_of, wins[1:] - wins[0])), map(rate_of, wins)
    if outlook.critic:
        first = np.zeros(max(2, budget // 2), np.int64)
        own = rate_of(trial(first, first, 2 * _FRESH + np.arange(len(first)), glances=False))
        others = [_shifted(own, gain) for gain in gains]
    alternatives = [
        Alternative(named, describe(ahead, named), odds, _verdict(gain, _CRITICS_ERROR if outlook.critic else 0), gain)
        for named, odds, gain in zip(ahead.name_orders(rows[finalists[1:]]), others, gains, strict=True)
    ]
    alternatives.sort(key=lambda alternative: -alternative.wins.value)
    return Advice(_proposal(ahead, order), own, tuple(alternatives), each, outlook.assumes)


def _shifted(odds: Rate, gain: Rate) -> Rate:
    margin = gain.high - gain.value
    offsets = 0, -np.hypot(odds.value - odds.low, margin), np.hypot(odds.high - odds.value, margin)
    return Rate(*np.clip(odds.value + gain.value + np.array(offsets), 0, 1).tolist())


def _verdict(gain: Rate, least: float) -> Literal["better", "worse", "too close to tell"]:
    return "better" if gain.low > least else "worse" if gain.high < -least else "too close to tell"
