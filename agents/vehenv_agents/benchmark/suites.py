"""A benchmark's training pool and test suites. They are files, so no change to a generator can move them."""

from __future__ import annotations

import gzip
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Final

from vehenv import Encounter, InputError, load_encounter
from vehenv.files.reading import read
from vehenv.files.source import Place, as_id, plain
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.rulesets.ruleset import Ruleset, get_ruleset

BENCHMARK: Final = "benchmark-1"
POOL: Final = "train"
FAMILIAR: Final = "familiar"
"""The test suite that is of the pool's own kind. It shows the gap to the others, and is in no aggregate."""


@dataclass(frozen=True)
class Suite:
    name: str
    about: str
    met_by: tuple[str, ...]
    """The shipped agents that trained on encounters of this kind, though never on these."""
    path: Path

    @property
    def id(self) -> str:
        return f"{BENCHMARK}/{self.name}"

    @cached_property
    def encounters(self) -> list[Encounter]:
        return list(map(load_encounter, json.loads(gzip.decompress(self.path.read_bytes()))["encounters"]))


@cache
def suites_of(ruleset: Ruleset) -> dict[str, Suite]:
    """With the pool first. Empty if the ruleset has no benchmark."""
    folder = ruleset.stock / BENCHMARK
    listed = plain(read(folder / "suites.yaml").get("suites")) if folder.exists() else {}
    return {
        name: Suite(name, keys["about"], tuple(keys["met_by"]), folder / f"{name}.json.gz")
        for name, keys in listed.items()
    }


def held_out_suites(ruleset: Ruleset) -> list[Suite]:
    if not suites_of(ruleset):
        raise InputError(f"{ruleset.name} has no benchmark")
    return [suite for suite in suites_of(ruleset).values() if suite.name != POOL]


def load_suite(ruleset: str, name: str) -> list[Encounter]:
    """The encounters of the benchmark's `train` pool, or of one of its test suites."""
    suites = suites_of(get_ruleset(ruleset))
    with blaming(Place(name, "suite")):
        return list(parse_choice(name, suites | {as_id(each.id): each for each in suites.values()}, "suite").encounters)
