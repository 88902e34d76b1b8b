"""Encounters as a search for a verb's niche changes them: fleets, a map, aims and an opponent, each drawn apart."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Final

from vehenv import Encounter
from vehenv.encounters.stories import add_story
from vehenv.files.encounter import TIERS
from vehenv.rulesets.generator import SKIES, STORIES, GeneratorSettings
from vehenv.rulesets.ruleset import Ruleset
from vehenv.simulation import Side
from vehenv_training.stress.testbeds import Scene

_MOST_SHIPS: Final = 4
_DRAWS: Final = 60
_SHELTERED: Final = 0.25  # of maps, on which our first ship starts in a cloud
_ANY_MAP: Final = {
    "ships": _MOST_SHIPS,
    "terrain": ["open", "open", *SKIES],
    "objectives": "destroy",
    "height": [12, 24],
}
_GAPS: Final = ((1, 4), (4, 12), (10, 20), (20, 30), (30, 56))
_AIMS: Final = (
    *("fight", "fight", "fight", "break through", "break through", "flee", "survive", "survive"),
    *("blockade", "chase", "hurry"),
)
_STORIES: Final = tuple(each for each in STORIES if each != "none")


@dataclass(frozen=True)
class Sketch:
    """Ours are the players. Ships and the layout are JSON, so that it hashes."""

    scale: str | None
    fleets: tuple[tuple[str, ...], tuple[str, ...]]
    layout: str
    """The map, and the squares in which each side starts."""
    aim: str
    rounds: int
    story: tuple[str, int] | None = None
    """Its kind, and the seed of its details."""
    opponent: str = "drilled"

    def title(self, loaded: Encounter) -> str:
        fleets = (
            Counter(each.known_as[0].replace("_", " ") for each in loaded.ships if each.side == side.id)
            for side in Side
        )
        ours, theirs = (
            " and ".join(hull + f" x{count}" * (count > 1) for hull, count in each.items()) for each in fleets
        )
        aims = {
            "break through": ", to escape past them",
            "flee": ", to escape from them",
            "survive": f", to survive {self.rounds} rounds",
            "blockade": ", to stop an escape",
            "chase": ", to catch one that flees",
            "hurry": f", to win within {self.rounds} rounds",
        }
        story = f", in a story ({self.story[0]})" if self.story else ""
        return f"{ours} against {theirs}{aims.get(self.aim, '')}{story}"

    def scene(self, ruleset: Ruleset, name: str = "sketch") -> Scene:
        area, *starts = json.loads(self.layout)
        players, enemies = (
            {
                "ships": [
                    json.loads(ship) | {"name": f"{colour} {place + 1}", "at": at[place]}
                    for place, ship in enumerate(fleet)
                ]
            }
            for colour, fleet, at in zip(("Blue", "Red"), self.fleets, starts, strict=True)
        )
        aims: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
            "break through": (players, {"objective": {"escape": "Blue 1"}, "home_edge": "east"}),
            "flee": (players, {"objective": {"escape": "Blue 1"}, "home_edge": "west"}),
            "survive": (players, {"objective": {"survive": self.rounds}}),
            "blockade": (enemies, {"objective": {"escape": "Red 1"}, "home_edge": "west"}),
            "chase": (enemies, {"objective": {"escape": "Red 1"}, "home_edge": "east"}),
            "hurry": (enemies, {"objective": {"survive": self.rounds}}),
        }
        side, keys = aims.get(self.aim, (players, {}))
        side |= keys
        document = {"name": name[:80], "ruleset": ruleset.name, "scale": self.scale, "map": area}
        document |= {"players": players, "enemies": enemies}
        if self.story:
            add_story(Random(self.story[1]), document, [self.story[0], "none"], ruleset.refuse_hiding is not None)
        return Scene(name, json.dumps({key: each for key, each in document.items() if each is not None}))


def _clouded(area: dict[str, Any], at: list[int]) -> dict[str, Any]:
    """With a cloud round one square."""
    rows = area.get("rows") or ["." * area["size"][0]] * area["size"][1]
    is_near = [[max(abs(x - at[0]), abs(y - at[1])) <= 2 for x in range(len(row))] for y, row in enumerate(rows)]
    pairs = (zip(row, near, strict=True) for row, near in zip(rows, is_near, strict=True))
    return {"rows": ["".join("~" if near else sign for sign, near in row) for row in pairs]}


class Sketchbook:
    """Its ships and maps come from the ruleset's own generator."""

    def __init__(self, ruleset: Ruleset, seed: int) -> None:
        self._random, self._layouts = Random(seed), list[str]()
        self._opponents = list(ruleset.stock_playbooks)
        self._ships = defaultdict[str | None, list[str]](list)
        for _ in range(_DRAWS):
            gap = self._random.choice(_GAPS)
            widths = [min(60, 16 + gap[1]), min(64, 44 + gap[1])]
            settings = GeneratorSettings.model_validate(_ANY_MAP | {"gap": gap, "width": widths})
            drawn = ruleset.generate(self._random, settings)
            fleets = [drawn[side]["ships"] for side in ("players", "enemies")]
            if all("at" in ship for fleet in fleets for ship in fleet):
                starts = [[ship["at"] for ship in fleet] for fleet in fleets]
                area = _clouded(drawn["map"], starts[0][0]) if self._random.random() < _SHELTERED else drawn["map"]
                self._layouts.append(json.dumps([area, *starts]))
            for ship in fleets[0]:
                keys = {key: each for key, each in ship.items() if key not in ("name", "at", "wing")}
                self._ships[drawn.get("scale")].append(json.dumps(keys))

    def _fleet(self, scale: str | None) -> tuple[str, ...]:
        return (self._random.choice(self._ships[scale]),) * self._random.choice((1, 1, 1, 2, 3))

    def _story(self) -> tuple[str, int]:
        return self._random.choice(_STORIES), self._random.randrange(1000)

    def drawn(self) -> Sketch:
        random = self._random
        (scale,) = random.choices(list(self._ships), [len(each) for each in self._ships.values()])
        ours = self._fleet(scale)
        return Sketch(
            scale,
            (ours, ours if random.random() < 1 / 3 else self._fleet(scale)),
            random.choice(self._layouts),
            random.choice(_AIMS),
            random.randint(3, 10),
            self._story() if random.random() < 0.2 else None,
            "drilled" if random.random() < 0.7 else random.choice(self._opponents),
        )

    def _refitted(self, fleet: tuple[str, ...], scale: str | None) -> tuple[str, ...]:
        """Larger, smaller, or with another ship or tier. A lopsided fight hides what any order is worth."""
        random = self._random
        other, tier = random.choice(self._ships[scale]), {"tier": random.choice(TIERS)}
        changed = (
            (*fleet, fleet[-1]),
            (*fleet, other),
            fleet[:-1],
            (other, *fleet[1:]),
            self._fleet(scale),
            tuple(json.dumps(json.loads(ship) | tier) for ship in fleet),
        )
        return random.choice([each for each in changed if 0 < len(each) <= _MOST_SHIPS])

    def varied(self, sketch: Sketch) -> Sketch:
        random, (ours, theirs) = self._random, sketch.fleets
        changes: tuple[dict[str, Any], ...] = (
            {"fleets": (self._refitted(ours, sketch.scale), theirs)},
            *({"fleets": (ours, self._refitted(theirs, sketch.scale))} for _ in range(2)),
            *({"layout": random.choice(self._layouts)} for _ in range(2)),
            {"aim": random.choice(_AIMS), "rounds": random.randint(2, 12)},
            {"rounds": random.randint(2, 12), "story": None if sketch.story else self._story()},
            {"opponent": "drilled" if sketch.opponent != "drilled" else random.choice(self._opponents)},
        )
        return replace(sketch, **random.choice(changes))
