"""Seeded encounters, for matches and for training."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import load_encounter
from vehenv.files.source import Place
from vehenv.files.validation import blaming, validate
from vehenv.rulesets.generator import GeneratorSettings
from vehenv.rulesets.ruleset import get_ruleset


def generate_encounter(
    ruleset: str,
    index: int,
    *,
    seed: int = 0,
    purpose: str = "match",
    settings: Mapping[str, Any] | GeneratorSettings | None = None,
    options: Mapping[str, Any] | None = None,
) -> Encounter:
    """The `index`-th encounter of a seed. Each `purpose` has its own series, so training never meets `match`'s."""
    if not isinstance(settings, GeneratorSettings):
        settings = validate(GeneratorSettings, Place(settings or {}, "settings"))
    rules = get_ruleset(ruleset)
    with blaming(Place(None, "hulls")):
        document = rules.generate(Random(f"{purpose} {seed} {index}"), settings)
    return load_encounter(document | {"ruleset": rules.name, "name": f"{purpose} encounter {seed}/{index}"}, options)
