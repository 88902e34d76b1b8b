"""The odds of a battle as it stands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import get_args

import numpy as np

from vehenv import Battle
from vehenv.battle.batch import Knower
from vehenv.crews.lookup import AgentSource
from vehenv.files.source import Place
from vehenv.simulation import Side
from vehenv_agents.statistics import Rate, rate_of
from vehenv_agents.study.battles.outlook import ASSUMES, Crews, Outlook


@dataclass(frozen=True)
class Odds:
    players: Rate
    enemies: Rate
    draw: Rate
    rollouts: int
    assumes: str = ASSUMES


def odds_under(outlook: Outlook, battle: Battle, rollouts: int | None, known_to: Knower) -> Odds:
    if battle.winner:
        certain = (Rate(*[float(battle.winner == outcome)] * 3) for outcome in ("players", "enemies", "draw"))
        return Odds(next(certain), next(certain), next(certain), 0, outlook.assumes)
    count = rollouts or outlook.rollouts(battle)
    origins, numbers = np.zeros(count, np.int64), np.arange(count)
    scores = outlook.play([battle], origins, None, numbers, side=Side.PLAYERS, draw=0.5, known_to=known_to)
    return Odds(rate_of(scores == 1), rate_of(scores == 0), rate_of(scores == 0.5), count, outlook.assumes)


def odds(
    battle: Battle,
    rollouts: int | None = None,
    *,
    known_to: Knower = "decider",
    players: AgentSource | None = None,
    enemies: AgentSource | None = None,
    crews: Crews | None = None,
) -> Odds:
    """Each outcome's chance, as far as the side that must decide can know, or else `players`, `enemies` or the `gm`.

    A side knows nothing of the other's waves, and takes a hidden ship to be where it was last seen. Nobody sees a die.
    Each side plays on as its agent, or as a `careless`, `careful` or `expert` party; by default as `drilled`.
    `crews` gives single ships other agents.
    """
    if known_to not in get_args(Knower):
        raise Place(known_to, "known_to").error("no such point of view", get_args(Knower))
    return odds_under(Outlook.of(battle, players, enemies, crews), battle, rollouts, known_to)
