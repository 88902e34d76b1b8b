"""`python -m benchmarks.aces [generated] [outranged] [exploiter] [hunted] [RULESET...]`: each `ace`'s strength."""

from __future__ import annotations

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.targets import ROOT, TARGETS
from benchmarks.yardstick import FOLDER, scores_of
from vehenv import Agent, generate_encounter, load_agent, load_encounter
from vehenv.battle.batch import Indices
from vehenv.rulesets.generator import STORIES
from vehenv.simulation import Scores, Side, battle_seeds
from vehenv_agents import Rate, match
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.playbooks.scripts import Script, compiled
from vehenv_agents.statistics import rate_of
from vehenv_training import load_config, train
from vehenv_training.stress.measures import shaped_score
from vehenv_training.stress.searching import Search
from vehenv_training.stress.surveying import survey
from vehenv_training.stress.testbeds import Scene, Testbed

SEED = 1226  # of no training run, and of no choice among agents
BATTLES = 4000
HUNTING_GROUNDS, HUNTING_STEPS = 60, 8
KINDS: dict[str, dict[str, object]] = {"stories": {"stories": STORIES[1:]}, "abilities": {"abilities": 0.7}}
Row = tuple[str, Rate]


def _score(first: str | Path | Agent, second: str | Path, ruleset: str) -> Rate:
    return match(first, second, ruleset=ruleset, battles=BATTLES, seed=SEED, threads=1).score


def generated(ruleset: str) -> Iterator[Row]:
    yield "against drilled", _score("ace", "drilled", ruleset)
    yield "against ace-1 (>= 0.55)", _score("ace", "ace-1", ruleset)
    ace, drilled, seeds = load_agent("ace", ruleset), load_agent("drilled", ruleset), battle_seeds(SEED, BATTLES // 4)
    for kind, settings in KINDS.items():
        encounters = [generate_encounter(ruleset, index, seed=SEED, settings=settings) for index in range(len(seeds))]
        scores, _ = play_pairs(ace, drilled, encounters, seeds)
        yield f"against drilled, with {kind} (>= 0.60)", rate_of(np.mean(scores, axis=1))


def outranged(ruleset: str) -> Iterator[Row]:
    encounter = load_encounter(FOLDER / "outranged.yaml")
    if encounter.ruleset.name == ruleset:
        yield "as the party in outranged (>= 0.65)", rate_of(scores_of("ace", [encounter], 1000)[0, Side.PLAYERS])


def exploiter(ruleset: str) -> Iterator[Row]:
    config = load_config(ROOT / "configs/training/exploiter.yaml", {"ruleset": ruleset})
    with tempfile.TemporaryDirectory() as folder:
        yield "a fresh exploiter against ace (<= 0.52)", _score(train(config, folder).agent, "ace", ruleset)


def hunted(ruleset: str) -> Iterator[Row]:
    """`stress`'s search, from `drilled`, on other encounters of the kind that then score it."""
    documents = [generate_encounter(ruleset, index, purpose="hunting").document for index in range(HUNTING_GROUNDS)]
    testbed = Testbed([Scene(each["name"], json.dumps(each), side) for each in documents for side in (0, 1)], {})
    ace, seeds = load_agent("ace", ruleset), battle_seeds(SEED + 1, 64)
    search = Search(survey(testbed.only(range(16)), seeds), (), 1, seeds)

    def trial(script: Script, dice: Indices) -> Scores:
        return -shaped_score(testbed.play(ace, script, dice))

    best = search.climb(testbed.drilled, trial, testbed, HUNTING_STEPS, ideas=search.repertoire.simplest)
    found = compiled(best, testbed.ruleset)
    yield f"the best of {search.tried} playbooks against ace (<= 0.48)", _score(found, "ace", ruleset)


def main() -> None:
    groups = {group.__name__: group for group in (generated, outranged, exploiter, hunted)}
    if unknown := set(sys.argv[1:]) - {*groups, *TARGETS}:
        sys.exit(f"no such group or ruleset: {', '.join(unknown)}")
    for ruleset in [name for name in TARGETS if name in sys.argv] or TARGETS:
        for name in [name for name in groups if name in sys.argv] or groups:
            for what, score in groups[name](ruleset):
                print(f"| {ruleset} | {what} | {score} |", flush=True)


if __name__ == "__main__":
    main()
