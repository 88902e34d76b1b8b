"""What a sweep's runs show together. The seed is the unit: its spread includes that of the dice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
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


Curve = list[tuple[float, SeedMean]]


@dataclass(frozen=True)
class Variant:
    name: str
    seeds: int
    score: SeedMean
    curve: Curve
    """The evaluations' score on the training set, by steps or ship turns."""
    scored_on: str = ""
    """Where `score` comes from."""
    sets: dict[str, SeedMean] = field(default_factory=dict)
    """The final score on each set."""
    set_curves: dict[str, Curve] = field(default_factory=dict)
    """For each held-out set."""


@dataclass(frozen=True)
class Gap:
    difference: SeedMean
    """Of two variants' final scores, with Welch's interval."""
    clear: bool
    """Whether it stands at 95% once the number of comparisons is allowed for (Holm)."""


@dataclass(frozen=True)
class Comparison:
    """`difference` and `clear` are as in a `Gap`, for the scores that were `scored_on` this."""

    first: str
    second: str
    difference: SeedMean
    clear: bool
    scored_on: str = ""
    sets: dict[str, Gap] = field(default_factory=dict)
    """For each set that both have."""


@dataclass(frozen=True)
class SweepResult:
    folder: Path
    runs: list[SweptRun]
    variants: list[Variant]
    """Best first."""
    comparisons: list[Comparison]
    unit: str
    """Of the curves: `steps` or `ship_turns`."""

    @property
    def set_names(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.variants for name in each.sets))

    def as_json(self) -> dict[str, Any]:
        return {
            "folder": str(self.folder),
            "runs": [run.as_json() for run in self.runs],
            "variants": [
                {key: value for key, value in asdict(each).items() if key not in ("curve", "set_curves")}
                for each in self.variants
            ],
            "comparisons": [asdict(each) for each in self.comparisons],
        }


def _curve(results: Sequence[TrainingResult], unit: str, held_out: str | None = None) -> Curve:
    """Seeds are evaluated at slightly different points, so each is read off at the first one's."""
    curves = [
        (
            [getattr(each, unit) for each in run.curve],
            [each.sets[held_out] if held_out else each.score for each in run.curve],
        )
        for run in results
    ]
    points = curves[0][0]
    scores = np.array([np.interp(points, *curve) for curve in curves])
    return [(point, over_seeds(column)) for point, column in zip(points, scores.T, strict=True)]


def _scores(results: Sequence[TrainingResult]) -> dict[str | None, list[float]]:
    """By set, with the final score under None."""
    sets = [name for name in results[0].sets if all(name in each.sets for each in results)]
    by_set: dict[str | None, list[float]] = {name: [each.sets[name].value for each in results] for name in sets}
    return {None: [each.score.value for each in results]} | by_set


def _variant(name: str, results: Sequence[TrainingResult], unit: str) -> Variant:
    means = {key: over_seeds(scores) for key, scores in _scores(results).items()}
    sets = {key: each for key, each in means.items() if key}
    curves = {key: _curve(results, unit, key) for key in results[0].curve[0].sets}
    return Variant(name, len(results), means[None], _curve(results, unit), results[0].scored_on, sets, curves)


def _comparisons(variants: Sequence[Variant], finished: Mapping[str, Sequence[TrainingResult]]) -> list[Comparison]:
    """The correction is for the number of pairs, and is made for each set apart."""
    scores, pairs = {name: _scores(results) for name, results in finished.items()}, list(combinations(variants, 2))
    gaps: list[dict[str | None, Gap]] = [{} for _ in pairs]
    for key in dict.fromkeys(key for each in scores.values() for key in each):
        tests = {
            place: welch(scores[one.name][key], scores[other.name][key])
            for place, (one, other) in enumerate(pairs)
            if key in scores[one.name] and key in scores[other.name]
        }
        for place, clear in zip(tests, holm([chance for _, chance in tests.values()]), strict=True):
            gaps[place][key] = Gap(tests[place][0], clear)
    return [
        Comparison(
            one.name,
            other.name,
            own[None].difference,
            own[None].clear,
            " against ".join(dict.fromkeys((one.scored_on, other.scored_on))),
            {key: each for key, each in own.items() if key},
        )
        for (one, other), own in zip(pairs, gaps, strict=True)
    ]


def summarise(folder: Path, runs: list[SweptRun], unit: str) -> SweepResult:
    finished: dict[str, list[TrainingResult]] = {}
    for run in runs:
        if run.result:
            finished.setdefault(run.variant, []).append(run.result)
    variants = sorted(
        (_variant(name, each, unit) for name, each in finished.items()), key=lambda each: -each.score.value
    )
    return SweepResult(folder, runs, variants, _comparisons(variants, finished), unit)
