"""`python -m benchmarks.aces [generated] [encounters] [exploiter] [recipe] [RULESET...]`: how strong each `ace` is."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.targets import ROOT, TARGETS
from vehenv import load_encounter
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents import Rate, balance, match
from vehenv_training import load_config, train

SEED = 1226  # of no training run, and of no choice among agents
BATTLES = 4000
NEED_LOOKAHEAD = ("airship",)  # PPO alone is too weak a recipe there
Row = tuple[str, Rate]


def _score(first: str | Path, second: str | Path, ruleset: str) -> Rate:
    return match(first, second, ruleset=ruleset, battles=BATTLES, seed=SEED, threads=1).score


def generated(ruleset: str) -> Iterator[Row]:
    yield "against drilled (>= 0.60)", _score("ace", "drilled", ruleset)
    yield (
        "against PPO alone (> 0.52)",
        _score("ace", ROOT / f"configs/training/ace-1/ppo-aces/{ruleset}.safetensors", ruleset),
    )


def encounters(ruleset: str) -> Iterator[Row]:
    """Each is first balanced with `drilled` on both sides."""
    examples = [
        each for each in sorted(ROOT.glob("configs/encounters/*")) if load_encounter(each).ruleset.name == ruleset
    ]
    for source in (*get_ruleset(ruleset).stock_encounters, *map(str, examples)):
        even = balance(source, 0.5, "drilled", "drilled", seed=SEED, threads=1).encounter
        score = match("ace", "drilled", encounter=even, battles=1000, seed=SEED, threads=1).score
        yield f"on {Path(source).stem} (not below 0.50)", score


def _exploit(victim: str, ruleset: str) -> Rate:
    settings = {"ruleset": ruleset, "init": victim, "opponents": victim, "lookahead": ruleset in NEED_LOOKAHEAD}
    config = load_config(ROOT / "configs/training/exploiter.yaml", settings)
    with tempfile.TemporaryDirectory() as folder:
        return _score(train(config, folder).agent, victim, ruleset)


def exploiter(ruleset: str) -> Iterator[Row]:
    yield "a fresh exploiter against ace (<= 0.57)", _exploit("ace", ruleset)


def recipe(ruleset: str) -> Iterator[Row]:
    yield "the same recipe against drilled (>= 0.55)", _exploit("drilled", ruleset)


def main() -> None:
    groups = {group.__name__: group for group in (generated, encounters, exploiter, recipe)}
    if unknown := set(sys.argv[1:]) - {*groups, *TARGETS}:
        sys.exit(f"no such group or ruleset: {', '.join(unknown)}")
    for ruleset in [name for name in TARGETS if name in sys.argv] or TARGETS:
        for name in [name for name in groups if name in sys.argv] or groups:
            for what, score in groups[name](ruleset):
                print(f"| {ruleset} | {what} | {score} |", flush=True)


if __name__ == "__main__":
    main()
