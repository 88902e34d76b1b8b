"""`python -m benchmarks.make_suites RULESET`: draw the suites that a benchmark lists and that have no file yet."""

from __future__ import annotations

import gzip
import json
import sys
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from vehenv import Encounter, generate_encounter
from vehenv.files.reading import read
from vehenv.files.source import plain
from vehenv.files.validation import FORMAT
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import Positions, Side, battle_seeds, simulate
from vehenv_agents.benchmark.suites import BENCHMARK, suites_of
from vehenv_agents.search.rollouts import usual_crews
from vehenv_training.evening import evened

SIZE = 32
BATTLES = 100
EVEN = (0.3, 0.7)
MOST_DRAWS = 0.2  # a stalemate scores a half too, and is no even fight


def is_even(encounter: Encounter, seed: int) -> bool:
    results = simulate(
        Positions.of_encounters([encounter]), usual_crews(encounter.ruleset), battle_seeds(seed, BATTLES)
    )
    return bool(EVEN[0] <= results.score(Side.PLAYERS).mean() <= EVEN[1] and results.draws.mean() <= MOST_DRAWS)


def drawn(ruleset: str, suite: str, settings: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for index in count():
        encounter = generate_encounter(ruleset, index, purpose=f"{BENCHMARK} {suite}", settings=settings)
        traits = {
            "objectives": encounter.record["goals"]["objective"].any(),
            "house_rules": encounter.document["options"],
        }
        if traits.get(suite, True) and is_even(encounter := evened(encounter, index), index):
            yield encounter.document


def main(name: str) -> None:
    ruleset = get_ruleset(name)
    recipes = plain(read(ruleset.stock / BENCHMARK / "suites.yaml").get("suites"))
    for suite in (each for each in suites_of(ruleset).values() if not each.path.exists()):
        recipe = recipes[suite.name]
        documents = islice(drawn(name, suite.name, recipe["generate"]), int(recipe.get("count", SIZE)))
        named = [each | {"name": f"{suite.id} {number}"} for number, each in enumerate(documents, 1)]
        suite.path.write_bytes(gzip.compress(json.dumps({"format": FORMAT, "encounters": named}).encode(), mtime=0))
        print(f"Wrote {suite.path}.", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
