"""Saved battles: the encounter, the seed and every order, from which the battle is played again."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vehenv.errors import InputError, Problem
from vehenv.files.source import Place, read_bytes
from vehenv.files.validation import FORMAT, blaming, parse_format
from vehenv.files.writing import write_file

MAX_SAVE_BYTES: Final = 32 * 1024 * 1024
KIND: Final = "vehenv battle"

TypedDice = list[int | list[int]]


class SavedStep(BaseModel):
    """An order, a GM's ruling or a downtime task. `dice` is there if they were typed in."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    order: dict[str, Any] | None = None
    ruling: dict[str, Any] | None = None
    downtime: dict[str, Any] | None = None
    dice: TypedDice | None = None


class Save(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["vehenv battle"] = KIND
    format: int = FORMAT
    encounter: dict[str, Any]
    seed: Annotated[int, Field(ge=0)]
    initiative: list[str] | None = None
    dice: TypedDice | None = None
    steps: list[SavedStep]


def write_save(path: Path, save: Save) -> None:
    """One step a line, so that the file can be read and compared."""
    data = save.model_dump(exclude_none=True)
    steps = ",\n".join(json.dumps(step, ensure_ascii=False) for step in data.pop("steps"))
    write_file(path, f'{json.dumps(data, ensure_ascii=False)[:-1]}, "steps": [\n{steps}\n]}}\n'.encode())


def looks_like_save(path: Path) -> bool:
    return bool(re.search(rf'"kind"\s*:\s*"{KIND}"'.encode(), read_bytes(path, MAX_SAVE_BYTES)))


def read_save(path: Path) -> Save:
    try:
        data = json.loads(read_bytes(path, MAX_SAVE_BYTES))
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = "this is not a saved battle, or it is cut short or damaged"
        raise InputError(Problem(cause, str(path), getattr(error, "lineno", None))) from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError(Problem("this is not a saved battle", str(path)))
    root = Place(data, file=str(path))
    with blaming(root.at("format")):
        parse_format(data.get("format"))
    try:
        return Save.model_validate(data)
    except ValidationError as error:
        detail = error.errors()[0]
        raise root.at(*detail["loc"]).error(f"the save is damaged: {detail['msg']}") from None
