"""`python -m benchmarks.yardstick HALF RULESET AGENT... [--battles N]`: agents on encounters such as GMs write.

The halves are the folders of encounters/. Choose among agents on `choosing`, and look at `unseen` only to report.
An agent crews each side of each encounter against `drilled`. Its gain is over what `drilled` scores in its place.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vehenv import Encounter, load_agent, load_encounter
from vehenv.simulation import BySide, Positions, Scores, Side, battle_seeds, simulate
from vehenv_agents.statistics import Estimate

FOLDER = Path(__file__).parent / "encounters"
TEMPERAMENTS = ("reckless", "cautious", "raider")
SEED = 17
BELOW_DRILLED, BELOW_TEMPERAMENT = 0.03, 0.05


class Baselines(NamedTuple):
    drilled: Scores
    """By encounter, side and battle."""
    best_temperament: Scores
    """By encounter and side."""


def encounters_of(half: str, ruleset: str) -> list[Encounter]:
    return [load_encounter(path) for path in sorted(FOLDER.glob(f"{half}/{ruleset}/*.yaml"))]


def scores_of(name: str, encounters: Sequence[Encounter], battles: int) -> Scores:
    """By encounter, side and battle."""
    agent, drilled = (load_agent(each, encounters[0].ruleset.name) for each in (name, "drilled"))
    seeds, starts = battle_seeds(SEED, battles), [Positions.of_encounters([each]) for each in encounters]
    return np.array(
        [[simulate(start, BySide(agent, drilled, side), seeds).score(side) for side in Side] for start in starts]
    )


def baselines(encounters: Sequence[Encounter], battles: int) -> Baselines:
    others = [scores_of(name, encounters, battles).mean(axis=2) for name in TEMPERAMENTS]
    return Baselines(scores_of("drilled", encounters, battles), np.max(others, axis=0))


def summary(scores: Scores, against: Baselines) -> str:
    """The interval allows for the dice, and not for the choice of encounters."""
    gains = scores - against.drilled
    mean, by_side = Estimate.of(gains.mean(axis=(0, 1))), gains.mean(axis=2)
    below = (by_side < -BELOW_DRILLED).sum(), (scores.mean(axis=2) < against.best_temperament - BELOW_TEMPERAMENT).sum()
    return f"{mean.value:+.3f} ± {mean.rate().high - mean.value:.3f} | {below[0]} and {below[1]} of {by_side.size}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("half", choices=("choosing", "unseen"))
    parser.add_argument("ruleset")
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--battles", type=int, default=1000)
    given = parser.parse_args()
    encounters = encounters_of(given.half, given.ruleset)
    against = baselines(encounters, given.battles)
    print("| Agent | Mean gain | Sides below `drilled`, and below a temperament | By side |\n|---|---|---|---|")
    for name in given.agents:
        scores = scores_of(name, encounters, given.battles)
        each = " ".join(f"{gain:+.2f}" for gain in (scores - against.drilled).mean(axis=2).ravel())
        print(f"| {name} | {summary(scores, against)} | {each} |", flush=True)


if __name__ == "__main__":
    main()
