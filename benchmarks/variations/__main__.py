"""`python -m benchmarks.variations RULESET`."""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np

from vehenv import generate_encounter, load_agent
from vehenv.files.reading import read
from vehenv.files.source import plain
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs, summarise

PAIRS = 2000


def main(ruleset: str) -> None:
    lines = plain(read(get_ruleset(ruleset).stock_playbooks["drilled"]).get("lines"))
    drilled, seeds = load_agent("drilled", ruleset), battle_seeds(1, PAIRS)
    encounters = [generate_encounter(ruleset, index, purpose="variations") for index in range(PAIRS)]
    print("| Variation | Score against `drilled` |\n|---|---|")
    for name, change in plain(read(Path(__file__).with_name(f"{ruleset}.yaml")).node).items():
        place = lines.index(change["line"])
        new = change["instead"] if "instead" in change else [*change["before"], change["line"]]
        variant = load_agent({"lines": lines[:place] + new + lines[place + 1 :]}, ruleset)
        played = [
            play_pairs(variant, drilled, encounters[at : at + 250], seeds[at : at + 250]) for at in range(0, PAIRS, 250)
        ]
        score = summarise(variant, drilled, *map(np.concatenate, zip(*played, strict=True))).score
        print(f"| {name} | {score.value:.3f} ({score.low:.3f} to {score.high:.3f}) |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
