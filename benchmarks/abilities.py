"""`python -m benchmarks.abilities [RULESET...] [AGENT]`: what abilities gain a side, on generated encounters."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import vehenv
from benchmarks.targets import TARGETS
from vehenv.simulation import BySide, Positions, Side, battle_seeds, simulate
from vehenv_agents.statistics import Estimate

ENCOUNTERS = 100
BATTLES = {"drilled": 300, "ace": 100}
NOISE = 2  # standard errors


def _pairs(ruleset: str) -> Iterator[tuple[vehenv.Encounter, vehenv.Encounter]]:
    """With the players' abilities, and without. A creature keeps its weapons."""
    settings = {"ships": [1, 2, 3], "abilities": 0.7, "creatures": 0.15}
    for index in count():
        encounter = vehenv.generate_encounter(ruleset, index, purpose="abilities", settings=settings)
        document, players = encounter.document, encounter.document["players"]
        if any(ship.get("abilities") for ship in players["ships"]):
            bare = [ship | {"abilities": []} for ship in players["ships"]]
            yield encounter, vehenv.load_encounter(document | {"players": players | {"ships": bare}})


def gains(ruleset: str, name: str) -> Iterator[Estimate]:
    agent, seeds = vehenv.load_agent(name, ruleset), battle_seeds(0, BATTLES[name])
    for pair in islice(_pairs(ruleset), ENCOUNTERS):
        results = (simulate(Positions.of_encounters([each]), BySide(agent, agent), seeds) for each in pair)
        armed, bare = (each.score(Side.PLAYERS) for each in results)
        yield Estimate.of(armed - bare)


def main() -> None:
    print("| Ruleset | Agent | No worse, noise allowed for | Mean gain | Worst |\n|---|---|---|---|---|")
    for name in [each for each in BATTLES if each in sys.argv] or BATTLES:
        for ruleset in [each for each in TARGETS if each in sys.argv] or TARGETS:
            found = list(gains(ruleset, name))
            sound, values = sum(each.rate(NOISE).high >= 0 for each in found), np.array([each.value for each in found])
            mean = Estimate.of(values)
            figures = f"{sound} of {len(found)} | {mean.value:+.3f} ± {NOISE * mean.error:.3f} | {values.min():+.3f}"
            print(f"| {ruleset} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
