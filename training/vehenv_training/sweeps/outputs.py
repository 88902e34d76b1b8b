"""A sweep's tables and its chart."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from io import BytesIO, StringIO
from itertools import cycle, product
from pathlib import Path
from typing import Any, Final

from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv_training.sweeps.plans import word_for
from vehenv_training.sweeps.results import SweepResult

_COLOURS: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS: Final = "os^Dv<>"


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and re.match(r"\s*[=+\-@]", value) and not re.fullmatch(r"[+-][\d.]+(e[+-]?\d+)?", value):
        return f"'{value}"
    return round(value, 5) if isinstance(value, float) else value


def _write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    text = StringIO()
    csv.writer(text).writerows([[*map(_cell, columns), "format"], *([*map(_cell, row), FORMAT] for row in rows)])
    write_file(path, text.getvalue().encode())


def _write_tables(sweep: SweepResult) -> None:
    keys, rows = list(sweep.runs[0].settings), []
    for run in sweep.runs:
        done = run.result
        figures = (
            (*astuple(done.score), done.battles, done.steps, done.ship_turns, done.steps_per_second)
            if done
            else [None] * 7
        )
        settings = [word_for(run.settings[key]) for key in keys]
        rows.append([run.folder.relative_to(sweep.folder).as_posix(), *settings, run.seed, *figures, run.error])
    figure_names = ("score", "low", "high", "battles", "steps_taken", "ship_turns_taken", "steps_per_second")
    _write_table(sweep.folder / "runs.csv", ("run", *keys, "seed", *figure_names, "error"), rows)
    _write_table(
        sweep.folder / "curves.csv",
        ("variant", "seeds", sweep.unit, "score", "low", "high"),
        ((each.name, each.seeds, at, *astuple(score)) for each in sweep.variants for at, score in each.curve),
    )
    _write_table(
        sweep.folder / "comparisons.csv",
        ("first", "second", "difference", "low", "high", "clear"),
        ((each.first, each.second, *astuple(each.difference), each.clear) for each in sweep.comparisons),
    )


def _write_chart(sweep: SweepResult) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    figure = Figure((8, 4.6 + 0.11 * len(sweep.variants)), layout="constrained")
    axes, lines = figure.subplots(), []
    styles = cycle(product(("-", "--", ":"), zip(_COLOURS, _MARKERS, strict=True)))
    for variant, (dashes, (colour, marker)) in zip(sweep.variants, styles, strict=False):
        points, scores = zip(*variant.curve, strict=True)
        lines += axes.plot(points, [each.value for each in scores], dashes, color=colour, marker=marker, markersize=4)
        if variant.seeds > 1:
            lows, highs = [max(0, each.low) for each in scores], [min(1, each.high) for each in scores]
            axes.fill_between(points, lows, highs, color=colour, alpha=0.12, linewidth=0)
    axes.set(xlabel=sweep.unit.replace("_", " "), ylabel="score against the config's opponents")
    axes.set_title("Mean over seeds, with its 95% interval", fontsize="medium")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(alpha=0.3)
    labels = [f"{each.name[:90]} ({each.seeds} seed{'s' * (each.seeds > 1)})" for each in sweep.variants]
    columns = 2 if max(map(len, labels)) < 50 else 1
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
