"""Tables for a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and re.match(r"\s*[=+\-@]", value) and not re.fullmatch(r"[+-][\d.]+(e[+-]?\d+)?", value):
        return f"'{value}"
    return round(value, 5) if isinstance(value, float) else value


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """As CSV, with the format's version in the last column."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow([*map(_cell, columns), "format"])
    writer.writerows([*map(_cell, row), FORMAT] for row in rows)
    write_file(path, text.getvalue().encode())
