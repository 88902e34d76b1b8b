"""What a sweep's runs show together. The seed is the unit: its spread includes that of the dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vehenv_training.records import TrainingResult


@dataclass(frozen=True)
class Estimate:
    """A mean over seeds with Student's 95% interval, which one seed cannot give."""

    value: float
    low: float | None
    high: float | None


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
    score: Estimate
    curve: list[tuple[float, Estimate]]
    """The evaluations' score, by steps or ship turns."""


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    difference: Estimate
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


def _with_margin(value: float, variance: float, freedom: float) -> Estimate:
    from scipy import stats

    margin = float(stats.t.ppf(0.975, freedom) * variance**0.5)
    return Estimate(value, value - margin, value + margin)


def over_seeds(scores: ArrayLike) -> Estimate:
    values = np.asarray(scores, np.float64)
    if len(values) < 2:
        return Estimate(float(values[0]), None, None)
    return _with_margin(float(values.mean()), values.var(ddof=1) / len(values), len(values) - 1)


def welch(first: Sequence[float], second: Sequence[float]) -> tuple[Estimate, float]:
    """The difference of two means, and its two-sided p. Scores that never vary say nothing of their spread."""
    from scipy import stats

    gap, counts = float(np.mean(first) - np.mean(second)), np.array([len(first), len(second)])
    if counts.min() < 2 or not np.ptp(first) + np.ptp(second):
        return Estimate(gap, None, None), 1.0
    variances = np.array([np.var(first, ddof=1), np.var(second, ddof=1)]) / counts
    freedom = variances.sum() ** 2 / (variances**2 / (counts - 1)).sum()
    return _with_margin(gap, variances.sum(), freedom), float(
        2 * stats.t.sf(abs(gap) / variances.sum() ** 0.5, freedom)
    )


def holm(chances: Sequence[float]) -> list[bool]:
    """Which of these p-values stand, with a 1 in 20 chance of any that should not."""
    ranked = sorted(chances)
    limit = next((each for rank, each in enumerate(ranked) if each * (len(ranked) - rank) > 0.05), np.inf)
    return [each < limit for each in chances]


def _curve(results: Sequence[TrainingResult], unit: str) -> list[tuple[float, Estimate]]:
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
