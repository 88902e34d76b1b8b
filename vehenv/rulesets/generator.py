"""What encounter generators share: their settings, mirrored terrain, and two fleets facing each other.

`match` draws its battles through here, so a change to what a seed gives would move every published score.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Any, Final, Self

from pydantic import model_validator

from vehenv.engine.state import MAX_MAP, MAX_SHIPS
from vehenv.files.encounter import TIERS, TierName
from vehenv.files.validation import Spec
from vehenv.files.values import Many, Misfit, Name, Switch, numbers, one_of, parse_choice, real, whole

# By kind of sky: each terrain's sign, its patches per 1,000 squares, and the size of a patch.
SKIES: Final[dict[str, tuple[tuple[str, int, int], ...]]] = {
    "open": (),
    "clouds": (("~", 10, 14),),
    "rocks": (("#", 14, 6),),
    "storm": (("~", 5, 12), ("!", 9, 5), ("#", 5, 5)),
    "reefs": (("#", 16, 16), ("!", 6, 8)),
}
USUAL_SKIES: Final = ("open", "clouds", "rocks", "storm")
OBJECTIVES: Final = ("destroy", "escape", "survive")
STORIES: Final = ("none", "hunt", "protect", "capture", "reach", "waves", "ambush", "motives", "crippled")


class GeneratorSettings(Spec):
    """Each list is drawn from evenly; repeat an entry to favour it. The defaults are `match`'s."""

    ships: Many[Annotated[int, whole(1, MAX_SHIPS // 2)]] = (1, 2, 3, 4)
    hulls: Many[Name] = ()
    """Stock ship ids; all of them if empty."""
    tiers: Many[TierName] = TIERS
    terrain: Many[Annotated[str, one_of(list(SKIES), "terrain")]] = USUAL_SKIES
    objectives: Many[Annotated[str, one_of(OBJECTIVES, "objective")]] = OBJECTIVES
    mirrored: Switch = True
    uneven: Switch = False
    """The enemies draw their own number of ships, and their own ships."""
    scattered: Switch = False
    """The enemies start anywhere from west to east, and so sometimes behind the players."""
    width: Annotated[tuple[int, int], numbers(2, 12, MAX_MAP, "[least, most]")] = (26, 40)
    height: Annotated[tuple[int, int], numbers(2, 12, MAX_MAP, "[least, most]")] = (16, 28)
    gap: Annotated[tuple[int, int], numbers(2, 1, MAX_MAP, "[least, most]")] = (10, 20)
    """Squares between the fleets, as far as the map allows."""
    homebrew: Annotated[float, real(0, 1)] = 0.0
    """The share of ships whose HP, AC and speed are changed."""
    house_rules: Annotated[int, whole(0, 20)] = 0
    """How many options get another value."""
    stories: Many[Annotated[str, one_of(STORIES, "story")]] = ()
    """Two are drawn for each encounter, each for either side."""
    abilities: Annotated[float, real(0, 1)] = 0.0
    """The share of ships that get from one to four random abilities."""
    creatures: Annotated[float, real(0, 1)] = 0.0
    """The share of ships that are replaced by a creature of about their strength."""

    @model_validator(mode="after")
    def _spans_run_upwards(self) -> Self:
        for key in ("width", "height", "gap"):
            if getattr(self, key)[0] > getattr(self, key)[1]:
                raise Misfit("expected [least, most]", at=(key,))
        return self

    def hulls_among(self, stock: Sequence[str]) -> list[str]:
        return [parse_choice(hull, {name: name for name in stock}, "hull") for hull in self.hulls] or list(stock)


def mirrored_rows(random: Random, sky: str, width: int, height: int, clear: list[tuple[int, int]]) -> list[str]:
    """A map that is the same from east and west. The middle row, and the squares in `clear`, stay open."""
    squares = [["."] * width for _ in range(height)]
    for sign, density, size in SKIES[sky]:
        for _ in range(width * height * density // 2000):
            x, y = random.randrange(width // 2), random.randrange(height)
            for _ in range(size):
                if sign != "#" or y != height // 2:
                    squares[y][x] = squares[y][width - 1 - x] = sign
                x = min(max(x + random.randint(-1, 1), 0), width - 1)
                y = min(max(y + random.randint(-1, 1), 0), height - 1)
    for x, y in clear:
        for row in range(min(y, height // 2), max(y, height // 2) + 1):  # a way out, however the rocks fell
            squares[row][x] = squares[row][width - 1 - x] = "."
    return ["".join(row) for row in squares]


def face_off(
    random: Random,
    settings: GeneratorSettings,
    fleet: Callable[[int], list[dict[str, Any]]],
    rounds_to_survive: Sequence[tuple[int, int]],
) -> dict[str, Any]:
    """Two fleets face each other from the west and the east. If one has an objective of its own, it is the players'.

    `fleet` gives that many ships. `rounds_to_survive` is by their number, from 1; the last entry serves for any more.
    """
    size, sky, objective = map(random.choice, (settings.ships, settings.terrain, settings.objectives))
    assert isinstance(size, int) and isinstance(sky, str)
    width, height = random.randint(*settings.width), random.randint(*settings.height)
    players = fleet(size)
    alike = settings.mirrored and not settings.uneven
    enemies = players if alike else fleet(random.choice(settings.ships) if settings.uneven else size)
    front = max(2, (width - 1 - random.randint(*settings.gap)) // 2)
    lanes = random.sample(range(height // 2 - 5, height // 2 + 6), max(size, len(enemies)))
    west = [(front - random.randint(0, 2), y) for y in lanes]
    east = [(width - 1 - x, y) for x, y in west]
    if settings.scattered:
        east = [(random.choice([each for each in range(width) if each != x]), y) for x, y in west]
    rows = mirrored_rows(random, sky, width, height, west + east)
    encounter: dict[str, Any] = {"map": {"rows": rows} if sky != "open" else {"size": [width, height]}}
    for side, colour, ships, starts in (("players", "Blue", players, west), ("enemies", "Red", enemies, east)):
        encounter[side] = {
            "ships": [
                ship | {"name": f"{colour} {number}", "at": list(start)}
                for number, (ship, start) in enumerate(zip(ships, starts, strict=False), 1)
            ]
        }
    if objective == "escape":
        encounter["players"] |= {"objective": {"escape": "Blue 1"}, "home_edge": "east"}
    elif objective == "survive":
        encounter["players"]["objective"] = {"survive": random.randint(*rounds_to_survive[:size][-1])}
    return encounter
