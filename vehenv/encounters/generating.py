"""Seeded encounters, for matches and for training."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any, Final

from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import load_encounter
from vehenv.encounters.powers import add_powers
from vehenv.encounters.stories import add_story
from vehenv.errors import InputError
from vehenv.files.option_variants import variants_of
from vehenv.files.options import described_options, results_before_mends
from vehenv.files.source import Place
from vehenv.files.validation import blaming, validate
from vehenv.rulesets.generator import GeneratorSettings
from vehenv.rulesets.ruleset import Ruleset, get_ruleset

_STORY_OPTIONS: Final = ("capture_hull_percent", "capture_range", "reach_range", "prize_risk_percent")
"""Drawing these too would change the encounter that a seed gives."""


def _house_rules(random: Random, ruleset: Ruleset, count: int) -> dict[str, Any]:
    """Each is at most twice, and at least half, the rule as written."""
    fixed = {"banned", *_STORY_OPTIONS, *results_before_mends(ruleset.options)}
    names = [name for name in described_options(ruleset.options) if name not in fixed]
    variants = {name: variants_of(ruleset.options, name, {}) for name in random.sample(names, min(count, len(names)))}
    return {name: random.choice(values) for name, values in variants.items() if values}


def _homebrewed(random: Random, encounter: Encounter, share: float) -> dict[str, Any]:
    document = encounter.document
    ships = [*document["players"]["ships"], *document["enemies"]["ships"]]
    for ship, sheet, record in zip(ships, encounter.ships, encounter.record["ships"][0], strict=False):
        if not sheet.manifest.group and random.random() < share:
            ship["hp"] = max(1, round(int(record["max_hp"]) * 2 ** random.uniform(-1, 1)))
            ship["current_hp"] = max(1, round(ship["hp"] * min(1, random.uniform(0.5, 2))))
            ship["ac"] = max(1, int(record["ac"]) + random.randint(-2, 2))
            ship["speed"] = max(1, int(record["speed"]) + random.randint(-1, 1))
    return document


def generated_name(index: int, seed: int, purpose: str = "match") -> str:
    return f"{purpose} encounter {seed}/{index}"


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
    random = Random(f"{purpose} {seed} {index}")
    with blaming(Place(None, "hulls")):
        document = rules.generate(random, settings)
    if settings.stories:
        add_story(
            Random(f"story {purpose} {seed} {index}"), document, settings.stories, rules.refuse_hiding is not None
        )
    document |= {"ruleset": rules.name, "name": generated_name(index, seed, purpose)}
    encounter = load_encounter(document, options)
    if settings.house_rules:
        with suppress(InputError):  # rules that outlaw these very ships are left out
            encounter = load_encounter(
                document | {"options": _house_rules(random, rules, settings.house_rules)}, options
            )
    if settings.homebrew:
        encounter = load_encounter(_homebrewed(random, encounter, settings.homebrew))
    if settings.abilities or settings.creatures:
        dealer = Random(f"powers {purpose} {seed} {index}")
        encounter = load_encounter(add_powers(dealer, encounter, settings.abilities, settings.creatures))
    return encounter
