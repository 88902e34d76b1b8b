"""What a sweep's runs show together. The seed is the unit: its spread includes that of the dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from vehenv_agents.statistics import SeedMean, holm, over_seeds, welch
from vehenv_training.records import TrainingResult


@dataclass(frozen=True)
class SweptRun:
    variant: str
    settings: dict[str, Any]
    seed: int
    folder: Path
    status: str
    """`trained`, `kept` from an earlier start, or `failed`."""
    result: TrainingResult | None
    error: str | None = None

    def as_json(self) -> dict[str, Any]:
        own = {key: getattr(self, key) for key in ("variant", "settings", "seed", "status", "error")}
        return own | {"folder": str(self.folder)} | (self.result.as_json() if self.result else {})


@dataclass(frozen=True)
class Variant:
    name: str
    seeds: int
    score: SeedMean
    curve: list[tuple[float, SeedMean]]
    """The evaluations' score, by steps or ship turns."""


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    difference: SeedMean
    """Of their final scores, with Welch's interval."""
    clear: bool
    """Whether it stands at 95% once the number of comparisons is allowed for (Holm)."""


@dataclass(frozen=True)
class SweepResult:
    folder: Path
    runs: list[SweptRun]
    variants: list[Variant]
    """Best first."""
    comparisons: list[Comparison]
    unit: str
    """Of the curves: `steps` or `ship_turns`."""

    def as_json(self) -> dict[str, Any]:
        return {
            "folder": str(self.folder),
            "runs": [run.as_json() for run in self.runs],
            "variants": [
                {"name": each.name, "seeds": each.seeds, "score": asdict(each.score)} for each in self.variants
            ],
            "comparisons": [asdict(each) for each in self.comparisons],
        }


def _curve(results: Sequence[TrainingResult], unit: str) -> list[tuple[float, SeedMean]]:
    """Seeds are evaluated at slightly different points, so each is read off at the first one's."""
    curves = [([getattr(each, unit) for each in run.curve], [each.score for each in run.curve]) for run in results]
    points = curves[0][0]
    scores = np.array([np.interp(points, *curve) for curve in curves])
    return [(point, over_seeds(column)) for point, column in zip(points, scores.T, strict=True)]


def summarise(folder: Path, runs: list[SweptRun], unit: str) -> SweepResult:
    finished: dict[str, list[TrainingResult]] = {}
    for run in runs:
        if run.result:
            finished.setdefault(run.variant, []).append(run.result)
    scores = {name: [each.score.value for each in results] for name, results in finished.items()}
    names = sorted(scores, key=lambda name: -np.mean(scores[name]))
    variants = [
        Variant(name, len(scores[name]), over_seeds(scores[name]), _curve(finished[name], unit)) for name in names
    ]
    tests = {pair: welch(scores[pair[0]], scores[pair[1]]) for pair in combinations(names, 2)}
    standing = holm([chance for _, chance in tests.values()])
    comparisons = [Comparison(*pair, tests[pair][0], clear) for pair, clear in zip(tests, standing, strict=True)]
    return SweepResult(folder, runs, variants, comparisons, unit)
