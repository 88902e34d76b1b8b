"""Telling an export from a typed file, and reading it under its own limits."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from enum import Enum
from pathlib import Path, PurePath
from typing import Any, Final, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from vehenv.errors import InputError, Problem
from vehenv.files.pictures import is_picture
from vehenv.files.reading import MAX_BYTES, MAX_EXPORT_BYTES, parse_keys, read, read_bytes, within_limit
from vehenv.files.source import Place

MAX_MARKS: Final = 1_000_000
"""Commas and opening brackets. Counting them bounds the time and memory that parsing needs, before any is spent."""

_OWN_ENDINGS: Final = (".dd2vtt", ".df2vtt", ".uvtt", ".db")


class Export(Enum):
    PICTURE = "a picture"
    UNIVERSAL_VTT = "a Universal VTT map"
    SCENE = "a Foundry scene"
    ACTOR = "a Foundry actor"


def kind_of(node: object) -> Export | None:
    """By keys that no typed file has."""
    keys = node.keys() if isinstance(node, Mapping) else set()
    if "line_of_sight" in keys or "resolution" in keys:
        return Export.UNIVERSAL_VTT
    if keys >= {"width", "height"} and keys & {"walls", "tokens", "padding", "background"}:
        return Export.SCENE
    return Export.ACTOR if "type" in keys and keys & {"system", "data"} else None


def _only_entry(data: bytes, name: str) -> Any:
    """Of an old compendium, which has a line for each change to an entry."""
    lines = [json.loads(line) for line in data.splitlines() if line.strip()]
    entries = {str(Place(line).get("_id")): line for line in lines}
    kept = [each for each in entries.values() if kind_of(each)]
    if len(kept) > 1:
        cause = f"this compendium has {len(kept)} entries; in Foundry, right-click the one you want, and Export Data"
        raise InputError(Problem(cause, name))
    return next(iter(kept), None)


def _as_json(data: bytes, name: str) -> Any:
    """None for what may be a typed file, whose own reader says what is wrong with it."""
    if not data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_MARKS:
        raise InputError(Problem(f"more than the limit of {MAX_MARKS:,} values", name))
    try:
        return _only_entry(data, name) if name.casefold().endswith(".db") else json.loads(data)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        is_export = name.casefold().endswith(_OWN_ENDINGS) or PurePath(name).name.startswith("fvtt-")
        if len(data) <= MAX_BYTES and not is_export:
            return None
        cause = f"this is a damaged export, or else a typed file larger than the limit of {MAX_BYTES // 1024} KiB"
        cause = "this file is cut short or damaged; export it again" if is_export else cause
        raise InputError(Problem(cause, name, getattr(error, "lineno", None))) from None


def read_any(data: bytes, name: str) -> tuple[Export | None, Place]:
    """What kind of export a file is, or None if it is a typed one, and its keys."""
    if is_picture(data):
        return Export.PICTURE, Place(None, file=name)
    if data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<svg", b"<?xml")):
        raise InputError(Problem("SVG and XML are not read; save a picture as PNG, JPEG, WebP or GIF", name))
    node = _as_json(data, name)
    root = Place(node, file=name) if kind_of(node) else parse_keys(within_limit(data, name, MAX_BYTES), name)
    return kind_of(root.node), root


def mistaken(kind: Export, wanted: str, name: str) -> InputError:
    """For an export that was given in place of a typed file. `wanted` is such as `an encounter`."""
    key = "a ship's `from`" if kind == Export.ACTOR else "`map`"
    return InputError(Problem(f"this is {kind.value}, and not {wanted}; an encounter names it as {key}", name))


def read_typed(path: Path, wanted: str) -> Place:
    """`read`, for a file that an export could be mistaken for."""
    name = str(path)
    if os.path.isfile(path) and path.stat().st_size > MAX_EXPORT_BYTES:  # noqa: PTH113 (`Path` raises if too long)
        return read(path)  # which refuses it by a typed file's limit
    kind, root = read_any(read_bytes(path, MAX_EXPORT_BYTES), name)
    if kind:
        raise mistaken(kind, wanted, name)
    return root


class Foreign(BaseModel):
    """The part of another program's data that we use."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


F = TypeVar("F", bound=Foreign)


def validate_export(model: type[F], root: Place, kind: Export) -> F:
    try:
        return model.model_validate(root.node)
    except ValidationError as error:
        detail = error.errors()[0]
        fault = "is missing" if detail["type"] == "missing" else "cannot be used"
        place = root.at(*detail["loc"]).holding(None)
        raise place.error(f"this part of {kind.value} {fault}; export it again") from None
