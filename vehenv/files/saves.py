"""Saved battles: the encounter, the seed and every order, from which the battle is played again."""

from __future__ import annotations

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vehenv.engine.journal import MAX_TAPE
from vehenv.errors import InputError, Problem
from vehenv.files.reading import read_bytes
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, blaming, parse_format

MAX_SAVE_BYTES: Final = 32 * 1024 * 1024
MAX_BRACKETS: Final = 250_000
"""An order takes two to four. Counting them bounds the memory that a save needs before any is spent."""
KIND: Final = "vehenv battle"

TypedDice = list[int | list[int] | None]


class Favour(BaseModel):
    """The GM's bonus, advantage or disadvantage for one of an order's rolls, counted from 0. An edge is for a d20."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    roll: Annotated[int, Field(ge=0, lt=MAX_TAPE)] = 0
    bonus: Annotated[int, Field(ge=-1000, le=1000)] = 0
    edge: Literal["advantage", "disadvantage"] | None = None


class SavedStep(BaseModel):
    """An order, one of a GM's rulings, a downtime task, or a change of dice. `dice` is there if they were typed in."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    order: dict[str, Any] | None = None
    ruling: dict[str, Any] | None = None
    overrule: dict[str, Any] | None = None
    reinforce: dict[str, Any] | None = None
    downtime: dict[str, Any] | None = None
    reseed: dict[str, Any] | None = None
    dice: TypedDice | None = None
    favours: list[Favour] | None = None


class Digest(BaseModel):
    """Hashes of what was played, which shows damage to the file, and of what came of it, which shows drift."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    inputs: str
    outcome: str


class Save(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["vehenv battle"] = KIND
    format: int = FORMAT
    digest: Digest | None = None
    """From format 2. A save that is edited by hand must leave it out."""
    encounter: dict[str, Any]
    seed: Annotated[int, Field(ge=0)]
    initiative: list[str] | None = None
    dice: TypedDice | None = None
    undone: Annotated[int, Field(ge=0)] | None = None
    """How many of the last steps have been taken back, and can be redone."""
    table: dict[str, Any] | None = None
    """What the GM's table keeps beside the battle."""
    steps: list[SavedStep]

    def hash_of_inputs(self) -> str:
        played = self.model_dump(exclude={"digest", "table"}, exclude_none=True)
        return short_hash(json.dumps(played, ensure_ascii=False))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _within_brackets(text: bytes, name: str | None) -> bytes:
    if text.count(b"{") + text.count(b"[") > MAX_BRACKETS:
        cause = f"a save holds at most {MAX_BRACKETS:,} lists and mappings, which is over 50,000 orders"
        raise InputError(Problem(cause, name))
    return text


def dump_save(save: Save) -> bytes:
    """One step a line, so that the file can be read and compared."""
    data, encode = save.model_dump(exclude_none=True), json.JSONEncoder(ensure_ascii=False).encode
    steps = ",\n".join(map(encode, data.pop("steps")))
    return _within_brackets(f'{encode(data)[:-1]}, "steps": [\n{steps}\n]}}\n'.encode(errors="replace"), None)


def is_save(data: bytes) -> bool:
    return bool(re.search(rf'"kind"\s*:\s*"{KIND}"'.encode(), data))


def looks_like_save(path: Path) -> bool:
    return is_save(read_bytes(path, MAX_SAVE_BYTES))


def parse_save(text: bytes, name: str) -> Save:
    _within_brackets(text, name)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "this is not a saved battle, or it is cut short or damaged"
        raise InputError(Problem(cause, name, getattr(error, "lineno", None))) from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError(Problem("this is not a saved battle", name))
    root = Place(data, file=name)
    with blaming(root.at("format")):
        parse_format(data.get("format"))
    try:
        return Save.model_validate(data)
    except ValidationError as error:
        detail = error.errors()[0]
        raise root.at(*detail["loc"]).error(f"the save is damaged: {detail['msg']}") from None


def read_save(path: Path) -> Save:
    return parse_save(read_bytes(path, MAX_SAVE_BYTES), str(path))
