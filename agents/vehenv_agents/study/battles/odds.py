"""The odds of a battle as it stands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np

from vehenv import Battle
from vehenv.simulation import Positions
from vehenv_agents.search.rollouts import POLICY, last_round, roll_out
from vehenv_agents.statistics import Rate, rate_of

ASSUMES: Final = f"both sides play as `{POLICY}` from here on"
_WORK: Final = 1_000_000
_ROLLOUTS: Final = (800, 5000)
_USUAL_ROUNDS: Final = 8


@dataclass(frozen=True)
class Odds:
    players: Rate
    enemies: Rate
    draw: Rate
    rollouts: int
    assumes: str = ASSUMES


def rollouts_for(battle: Battle) -> int:
    """A budget that takes about a second. A rollout's cost grows with ships, their crews and its length."""
    view = battle.view()
    ships = [ship for ship in view["ships"].values() if ship["status"] == "active"]
    budget = np.clip(_WORK // max(1, len(ships) * sum(len(ship["crew"]) for ship in ships)), *_ROLLOUTS)
    rounds_ahead = last_round(Positions.of_battles([battle])) - view["round"]
    return int(budget * _USUAL_ROUNDS / max(_USUAL_ROUNDS, rounds_ahead))


def odds(battle: Battle, rollouts: int | None = None) -> Odds:
    """Each outcome's chance, as far as the side that must decide can know: it sees no hidden ship and no future die."""
    if battle.winner:
        certain = (Rate(*[float(battle.winner == outcome)] * 3) for outcome in ("players", "enemies", "draw"))
        return Odds(next(certain), next(certain), next(certain), 0)
    count = rollouts or rollouts_for(battle)
    scores = roll_out(Positions.of_battles([battle]), np.zeros(count, np.int64), None, np.arange(count))
    if battle.view()["ships"][battle.deciding]["side"] == "enemies":
        scores = 1 - scores
    return Odds(rate_of(scores == 1), rate_of(scores == 0), rate_of(scores == 0.5), count)
