"""The odds of a battle as it stands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, get_args

import numpy as np

from vehenv import Battle
from vehenv.battle.batch import Knower
from vehenv.files.source import Place
from vehenv.simulation import Positions
from vehenv_agents.search.rollouts import POLICY, last_round, roll_out, usual_crews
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
    ships = [ship for ship in view["ships"].values() if ship["status"] == "active" and not ship["unseen"]]
    budget = np.clip(_WORK // max(1, len(ships) * sum(len(ship["crew"]) for ship in ships)), *_ROLLOUTS)
    rounds_ahead = last_round(Positions.of_battles([battle]), usual_crews(battle.encounter.ruleset)) - view["round"]
    return int(budget * _USUAL_ROUNDS / max(_USUAL_ROUNDS, rounds_ahead))


def odds(battle: Battle, rollouts: int | None = None, *, known_to: Knower = "decider") -> Odds:
    """Each outcome's chance, as far as the side that must decide can know, or else `players`, `enemies` or the `gm`.

    A side knows nothing of the other's waves, and takes a hidden ship to be where it was last seen. Nobody sees a die.
    """
    if known_to not in get_args(Knower):
        raise Place(known_to, "known_to").error("no such point of view", get_args(Knower))
    if battle.winner:
        certain = (Rate(*[float(battle.winner == outcome)] * 3) for outcome in ("players", "enemies", "draw"))
        return Odds(next(certain), next(certain), next(certain), 0)
    count = rollouts or rollouts_for(battle)
    position, origins = Positions.of_battles([battle]), np.zeros(count, np.int64)
    scores = roll_out(position, origins, None, np.arange(count), known_to=known_to)
    if battle.view()["ships"][battle.deciding]["side"] == "enemies":
        scores = 1 - scores
    return Odds(rate_of(scores == 1), rate_of(scores == 0), rate_of(scores == 0.5), count)
