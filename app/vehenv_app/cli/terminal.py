"""Printing. Results go to standard output, and all else to standard error."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    """Print text. Control characters in it, which may be a user's, cannot steer the terminal."""
    print(_CONTROLS.sub(" ", text))


def warn(text: str) -> None:
    print(_CONTROLS.sub(" ", text), file=sys.stderr)


def say_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data, indent=2))


def write_page(path: Path | None, page: str) -> None:
    from vehenv.files.writing import write_file

    if path:
        write_file(path, page.encode())


def tell(as_json: bool, data: Mapping[str, Any], lines: Iterable[str], seed: int | None, **files: Path | None) -> None:
    """A command's result, as JSON or in words, with the files that it wrote."""
    written = {key: str(path) for key, path in files.items() if path}
    if as_json:
        say_json({**data, **written, "seed": seed or 0})
    else:
        say("\n".join([*lines, *(f"Wrote {path}." for path in written.values())]))


@contextmanager
def resumable(how: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn(f"Stopped. {how}")
        raise


@contextmanager
def output_aside() -> Iterator[None]:
    """Send whatever is printed to standard error, even by compiled libraries."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, str], None]]:
    """Yields a function of a stage, its share done and a remark. Off a terminal, it prints a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        TextColumn("{task.fields[remark]}", markup=False),
    )
    bar = Progress(*columns, console=console, redirect_stdout=False)
    tasks: dict[str, Any] = {}

    def report(stage: str, done: float, remark: str) -> None:
        done = min(done, 1.0)
        if not console.is_terminal:
            if tasks.get(stage) != int(done * 10):
                tasks[stage] = int(done * 10)
                warn(f"{stage}: {done:.0%} {remark}".rstrip())
            return
        if stage not in tasks:
            for task in tasks.values():
                bar.update(task, completed=1)
            bar.start()
            tasks[stage] = bar.add_task(stage, total=1, remark="")
        bar.update(tasks[stage], completed=done, remark=remark)

    try:
        yield report
    finally:
        if console.is_terminal and tasks:
            bar.stop()
