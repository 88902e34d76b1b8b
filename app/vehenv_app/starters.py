"""What `vehenv new` writes."""

from __future__ import annotations

from pathlib import Path

from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.files.writing import refuse_existing, write_file
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names


def write_starter(kind: str, path: Path, ruleset: str | None = None, replace: bool = False) -> None:
    """Copy one of a ruleset's commented starter files. The default ruleset is the first in the alphabet."""
    starters = {each.stem: each for each in sorted(get_ruleset(ruleset or ruleset_names()[0]).stock.glob("starters/*"))}
    with blaming(Place(kind, "KIND")):
        starter = parse_choice(kind, starters | {"training": starters["config"]}, "kind of file")
    if path.suffix.lower() == ".json":
        raise Place(str(path), "FILE").error("a starter is YAML, for its comments, so name it .yaml")
    if not replace:
        refuse_existing(path)
    write_file(path, starter.read_bytes())
