"""Ladders and sweeps, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from vehenv_agents import Ladder

if TYPE_CHECKING:
    from vehenv_agents.statistics import SeedMean
    from vehenv_training.sweeps.results import SweepResult

_MOST_LINES = 20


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
    margin = max((rate.high - rate.low) / 2 for row in ladder.table.values() for rate in row.values())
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
        rows = [[each.name, str(each.seeds), _estimate(each.score)] for each in sweep.variants]
        yield from ("", *_columns([["Variant", "Seeds", "Score against drilled (95% over seeds)"], *rows]), "")
    clear = [each for each in sweep.comparisons if each.clear]
    if sweep.comparisons:
        yield f"{len(clear)} of {len(sweep.comparisons)} differences stand clear of the noise."
    for each in clear[:_MOST_LINES]:
        yield f"  {each.first}  over  {each.second}: {_estimate(each.difference, '+')}"
    yield f"In {sweep.folder}: runs.csv, comparisons.csv, curves.csv" + ", curves.png, curves.pdf" * bool(
        sweep.variants
    )
