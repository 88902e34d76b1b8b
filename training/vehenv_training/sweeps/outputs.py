"""A sweep's tables and its chart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from io import BytesIO
from itertools import cycle, product
from typing import Any, Final

from vehenv.files.tables import write_table
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv_training.sources import TRAINING
from vehenv_training.sweeps.plans import word_for
from vehenv_training.sweeps.results import Comparison, Curve, SweepResult, SweptRun, Variant

_COLOURS: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS: Final = "os^Dv<>"
_SCORE: Final = ("score", "low", "high")
_GAP: Final = ("difference", "low", "high", "clear")
_PANELS_ACROSS: Final = 3


def _columns(sets: Sequence[str], figures: Sequence[str]) -> list[str]:
    return [f"{name}_{figure}" for name in sets for figure in figures]


def _figures(figure: Any) -> tuple[Any, ...]:
    """A value and its interval, or blanks."""
    return astuple(figure) if figure else (None,) * len(_SCORE)


def _run_row(run: SweptRun, sweep: SweepResult) -> Iterator[Any]:
    done = run.result
    yield from (run.folder.relative_to(sweep.folder).as_posix(), *map(word_for, run.settings.values()), run.seed)
    yield from _figures(done and done.score)
    yield from (done.battles, done.steps, done.ship_turns, done.steps_per_second) if done else [None] * 4
    yield from (run.error, done and done.scored_on)
    yield from (each for name in sweep.set_names for each in _figures(done and done.sets.get(name)))


def _curve_rows(variant: Variant, held_out: Sequence[str]) -> Iterator[list[Any]]:
    curves = [dict(variant.set_curves.get(name, ())) for name in held_out]
    for at, score in variant.curve:
        others = (each for curve in curves for each in _figures(curve.get(at)))
        yield [variant.name, variant.seeds, at, *astuple(score), TRAINING, *others]


def _comparison_row(pair: Comparison, sets: Sequence[str]) -> Iterator[Any]:
    yield from (pair.first, pair.second, *astuple(pair.difference), pair.clear, pair.scored_on)
    for gap in map(pair.sets.get, sets):
        yield from (*_figures(gap and gap.difference), gap and gap.clear)


def _write_tables(sweep: SweepResult) -> None:
    sets, folder = sweep.set_names, sweep.folder
    held_out, spent = (
        [name for name in sets if name != TRAINING],
        ("steps_taken", "ship_turns_taken", "steps_per_second"),
    )
    write_table(
        folder / "runs.csv",
        (
            "run",
            *sweep.runs[0].settings,
            "seed",
            *_SCORE,
            "battles",
            *spent,
            "error",
            "scored_on",
            *_columns(sets, _SCORE),
        ),
        (list(_run_row(run, sweep)) for run in sweep.runs),
    )
    write_table(
        folder / "curves.csv",
        ("variant", "seeds", sweep.unit, *_SCORE, "scored_on", *_columns(held_out, _SCORE)),
        (row for each in sweep.variants for row in _curve_rows(each, held_out)),
    )
    write_table(
        folder / "comparisons.csv",
        ("first", "second", *_GAP, "scored_on", *_columns(sets, _GAP)),
        (list(_comparison_row(each, sets)) for each in sweep.comparisons),
    )


def _draw(axes: Any, curves: Sequence[Curve | None]) -> None:
    """A variant has the same style in every panel."""
    styles = cycle(product(("-", "--", ":"), zip(_COLOURS, _MARKERS, strict=True)))
    for curve, (dashes, (colour, marker)) in zip(curves, styles, strict=False):
        if curve:
            points, scores = zip(*curve, strict=True)
            axes.plot(points, [each.value for each in scores], dashes, color=colour, marker=marker, ms=4)
            if scores[0].low is not None:
                lows, highs = [max(0, each.low) for each in scores], [min(1, each.high) for each in scores]
                axes.fill_between(points, lows, highs, color=colour, alpha=0.12, linewidth=0)
    axes.grid(alpha=0.3)


def _write_chart(sweep: SweepResult) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    panels: dict[str, list[Curve | None]] = {"on the training set": [each.curve for each in sweep.variants]}
    for name in (each for each in sweep.set_names if each != TRAINING):
        panels[f"held out: {name}"] = [each.set_curves.get(name) for each in sweep.variants]
    across, down = min(len(panels), _PANELS_ACROSS), -(-len(panels) // _PANELS_ACROSS)
    figure = Figure((6 + 2 * across, 2 + 2.6 * down + 0.11 * len(sweep.variants)), layout="constrained")
    for place, (title, curves) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(down, across, place, sharey=next(iter(figure.axes), None))
        _draw(axes, curves)
        axes.set_title(title, fontsize="medium", parse_math=False)
        axes.set(xlabel=sweep.unit.replace("_", " "))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    figure.suptitle("Mean over seeds, with its 95% interval", fontsize="medium")
    figure.supylabel("score against the config's opponents", fontsize="medium")
    labels = [f"{each.name[:90]} ({each.seeds} seed{'s' * (each.seeds > 1)})" for each in sweep.variants]
    columns, lines = 2 if max(map(len, labels)) < 50 else 1, figure.axes[0].get_lines()
    legend = figure.legend(lines, labels, loc="outside lower center", ncols=columns, frameon=False, fontsize="small")
    for text in legend.get_texts():
        text.set_parse_math(False)
    for suffix, key in (("png", "Description"), ("pdf", "Subject")):
        picture = BytesIO()
        figure.savefig(picture, format=suffix, dpi=130, metadata={key: f"vehenv format {FORMAT}"})
        write_file(sweep.folder / f"curves.{suffix}", picture.getvalue())


def write_outputs(sweep: SweepResult) -> None:
    _write_tables(sweep)
    if sweep.variants:
        _write_chart(sweep)
