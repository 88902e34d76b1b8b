"""Ladders, sweeps and scores on a benchmark, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from vehenv_agents import BenchmarkResult, Ladder, Rate

if TYPE_CHECKING:
    from vehenv_agents.benchmark.evaluating import Improvement
    from vehenv_agents.statistics import SeedMean
    from vehenv_training.sweeps.results import SweepResult

_MOST_LINES = 20
_FEW_SEEDS = 3


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def cycle_lines(ladder: Ladder) -> list[str]:
    if not ladder.cycles:
        return ["No cycle stands clear of the noise."]
    found = [f"Cycle: {' beats '.join([*cycle, cycle[0]])}." for cycle in ladder.cycles[:_MOST_LINES]]
    return [*found, "No single rating describes the agents in a cycle; read the table."]


def ladder_method(ladder: Ladder) -> str:
    return (
        f"Each two agents played the same {ladder.battles:,} battles, with sides swapped; a draw is half. "
        "Ratings are Elo points from the mean of these agents, with 95% intervals."
    )


def ladder_lines(ladder: Ladder) -> Iterator[str]:
    names = list(ladder.ratings)
    rows = [["", "Agent", "Rating", "", *(f"v {place}" for place in range(1, len(names) + 1))]]
    for place, (name, rating) in enumerate(ladder.ratings.items(), 1):
        scores = [f"{ladder.table[name][other].value:.2f}" if other != name else "-" for other in names]
        rows.append([str(place), name, f"{rating.value:+5.0f}", f"({rating.low:+.0f} to {rating.high:+.0f})", *scores])
    yield from _columns(rows)
    rates = [rate for row in ladder.table.values() for rate in row.values()]
    margin = max(max(rate.high - rate.value, rate.value - rate.low) for rate in rates)
    yield from ("", ladder_method(ladder), f"Scores are within {margin:.3f}.", *cycle_lines(ladder))


def _estimate(figure: SeedMean, sign: str = "") -> str:
    interval = "no interval" if figure.low is None else f"{figure.low:{sign}.3f} to {figure.high:{sign}.3f}"
    return f"{figure.value:{sign}.3f} ({interval})"


def sweep_lines(sweep: SweepResult) -> Iterator[str]:
    yield (
        "Runs: "
        + ", ".join(f"{count} {status}" for status, count in Counter(run.status for run in sweep.runs).items())
        + "."
    )
    if sweep.variants:
        sets = sweep.set_names
        rows = [
            [each.name, str(each.seeds), _estimate(each.score), each.scored_on]
            + [f"{each.sets[name].value:.3f}" if name in each.sets else "-" for name in sets]
            for each in sweep.variants
        ]
        heads = ["Variant", "Seeds", "Score against drilled (95% over seeds)", "Scored on", *sets]
        yield from ("", *_columns([heads, *rows]), "")
    clear = [each for each in sweep.comparisons if each.clear]
    if sweep.comparisons:
        yield f"{len(clear)} of {len(sweep.comparisons)} differences stand clear of the noise."
    for each in clear[:_MOST_LINES]:
        yield f"  {each.first}  over  {each.second}: {_estimate(each.difference, '+')}, on {each.scored_on}"
    gaps = [(pair, name, gap) for pair in sweep.comparisons for name, gap in pair.sets.items() if gap.clear]
    for pair, name, gap in gaps[:_MOST_LINES]:
        yield f"  {pair.first}  less  {pair.second}: {_estimate(gap.difference, '+')}, on {name}"
    yield f"In {sweep.folder}: runs.csv, comparisons.csv, curves.csv" + ", curves.png, curves.pdf" * bool(
        sweep.variants
    )


def interval(rate: Rate) -> str:
    return f"{rate.value:.3f} ({rate.low:.3f} to {rate.high:.3f})"


def benchmark_method(result: BenchmarkResult) -> str:
    battles = max(each.battles for each in result.suites.values())
    return (
        f"Each run played {battles:,} battles of each suite against drilled, with sides swapped; a draw is half. "
        "The interquartile mean and the chances leave out the familiar suite. The 95% intervals come from resampling "
        "the runs and the encounters within each suite."
    )


def benchmark_cautions(result: BenchmarkResult) -> Iterator[str]:
    for method in result.methods:
        if met := [name for name, each in method.suites.items() if method.name in each.met_by]:
            kinds = "every suite's kind" if len(met) == len(method.suites) else f"the kinds in {', '.join(met)}"
            yield f"{method.name} trained on encounters of {kinds}, so these do not test how well it generalises."
        if method.kept_to_pool is False:
            yield f"{method.name} did not train on {result.benchmark}/train alone, so a suite may not be unseen."
        if method.kept_to_pool is not None and len(method.runs) < _FEW_SEEDS:
            yield f"{method.name} has fewer than {_FEW_SEEDS} seeds, so its intervals miss how much training varies."


def _between_neighbours(result: BenchmarkResult) -> list[Improvement]:
    """Of each method and the next best."""
    by_pair = {frozenset((each.first, each.second)): each for each in result.improvements}
    ranked = [each.name for each in sorted(result.methods, key=lambda each: -each.iqm.value)]
    return [by_pair[frozenset(pair)] for pair in pairwise(ranked)]


def benchmark_lines(result: BenchmarkResult) -> Iterator[str]:
    yield from (f"{result.ruleset}, {result.benchmark}: scores against drilled", "")
    rows = [["Method", "Runs", "Interquartile mean", *result.suites]]
    rows += [
        [
            each.name,
            str(len(each.runs)),
            interval(each.iqm),
            *(f"{one.score.value:.3f}" for one in each.suites.values()),
        ]
        for each in result.methods
    ]
    yield from (*_columns(rows), "")
    if result.improvements:
        yield "The chance that a run of one outscores a run of the other on a suite:"
        shown = result.improvements if len(result.improvements) <= _MOST_LINES else _between_neighbours(result)
        yield from _columns([[f"  {each.first}", f"over {each.second}", interval(each.probability)] for each in shown])
        yield from ["  --report and --json have the rest."] * (len(shown) < len(result.improvements))
        yield ""
    yield from (benchmark_method(result), *benchmark_cautions(result))
