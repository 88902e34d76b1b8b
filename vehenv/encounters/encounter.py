"""A loaded encounter."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from vehenv.engine.records import Records, copy_of
from vehenv.engine.state import Objective, Status
from vehenv.errors import Problem
from vehenv.files.pictures import Picture
from vehenv.files.source import Place
from vehenv.rulesets.ruleset import Manifest, Ruleset


@dataclass(frozen=True)
class ShipSheet:
    """What a ship's record cannot hold."""

    name: str
    side: str
    known_as: tuple[str, ...]
    """Its name before `count` numbered it, its bases and its class."""
    notes: str | None
    manifest: Manifest
    agent: Place | None
    """The ship's own `agent`, or else its side's, as it was typed."""
    token: Picture | None = None


@dataclass(frozen=True, eq=False)
class Encounter:
    """A checked encounter, ready to be played any number of times. Make one with `load_encounter`."""

    name: str
    ruleset: Ruleset
    ships: tuple[ShipSheet, ...] = field(repr=False)
    """The players' ships, then the enemies'."""
    warnings: tuple[Problem, ...] = field(repr=False)
    document: dict[str, Any] = field(repr=False)
    """The encounter as JSON data that refers to no design, stock ship or ship file."""
    record: Records = field(repr=False)
    """The battle before initiative, as an array of one."""
    feet_per_square: int | None = field(default=None, repr=False)
    """Its own scale, or else its ruleset's, if either has one."""
    picture: Picture | None = field(default=None, repr=False)
    """What lies under the map's squares. Like a ship's token, it is no part of `document`, and so of no save."""


def with_pictures_of(original: Encounter, rebuilt: Encounter) -> Encounter:
    """For one that was built from another's `document`, which has none."""
    tokens = {sheet.name: sheet.token for sheet in original.ships}
    ships = tuple(replace(sheet, token=tokens.get(sheet.name, sheet.token)) for sheet in rebuilt.ships)
    return replace(rebuilt, ships=ships, picture=original.picture)


def objective_kinds(encounter: Encounter) -> set[str]:
    """Those that either side has, such as `capture`."""
    return {Objective(each).id for each in encounter.record["goals"]["objective"][0].tolist()}


def with_all_present(encounter: Encounter) -> Encounter:
    """With its waves on the map from the start, so that they roll initiative."""
    record = copy_of(encounter.record)
    statuses = record["ships"]["status"]
    statuses[statuses == Status.WAITING] = Status.ACTIVE
    return replace(encounter, record=record)
