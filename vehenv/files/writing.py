"""Writing files so that none is ever left half-written."""

from __future__ import annotations

import os
from io import StringIO
from pathlib import Path
from uuid import uuid4

from ruamel.yaml import YAML

from vehenv.errors import InputError, Problem


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise InputError(Problem("already exists", str(path), hint="Choose another name, or pass --force."))


def refuse_unwritable(path: Path) -> None:
    folder = next(each for each in path.absolute().parents if os.path.exists(each))  # noqa: PTH110 (a long name raises)
    if os.path.isdir(path) or not folder.is_dir() or not os.access(folder, os.W_OK):  # noqa: PTH112
        raise InputError(Problem("cannot be written: it is a folder, or its folder is closed to you", str(path)))


def write_file(path: Path, data: bytes, private: bool = False) -> None:
    """Write beside `path`, wait for the disk, then rename."""
    partial = path.parent / f".{path.name}.{uuid4().hex}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.touch(0o600 if private else 0o666)
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(path))) from None


def as_yaml(data: object) -> str:
    """Plain data as a person would lay it out."""
    yaml, text = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style, yaml.sort_base_mapping_type_on_output, yaml.width = None, False, 120  # type: ignore[assignment]
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(data, text)
    return text.getvalue()
