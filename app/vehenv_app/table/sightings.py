"""What the players know of the enemy: which ships they have met, and when."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vehenv import Battle, Encounter
from vehenv.battle.drawing import View


def first_sightings(battle: Battle, view: View) -> dict[str, int]:
    """The step at which the players first knew of each ship. One that they have never seen is left out."""
    ships, history = view["ships"], battle.history
    late = {event.ship for events in history for event in events if event.kind == "arrives"}
    late |= {name for name, unseen in zip(ships, battle.encounter.record["ships"]["unseen"][0], strict=False) if unseen}
    met = {name: 0 for name, ship in ships.items() if ship["side"] == "players" or name not in late}
    for step, events in enumerate(history):
        for name in {event.ship for event in events if event.ship and not event.unseen} - met.keys():
            # A wave that the GM calls off is no longer unseen, though it never came.
            is_ruling = events[0].kind == "ruling" and events[0].ship == name
            if not is_ruling or battle.rewound(step).view()["ships"][name]["status"] == "active":
                met[name] = step
    return met


class Mentions:
    """Finds ships' names in a sentence. The longest name wins, so that Gull is not found in Gull Queen."""

    def __init__(self, encounter: Encounter) -> None:
        self._ships = {sheet.name for sheet in encounter.ships}
        manifests = [sheet.manifest for sheet in encounter.ships]
        parts = {part.name for each in manifests for part in (*each.crew, *each.weapons, *each.abilities)}
        names = "|".join(map(re.escape, sorted(self._ships | parts, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def ships_in(self, text: str) -> set[str]:
        return self._ships.intersection(self._pattern.findall(text))

    def without(self, ships: set[str], text: str) -> str:
        return self._pattern.sub(lambda found: "an unseen ship" if found[0] in ships else found[0], text)


def telltale_names(view: View) -> Iterator[str]:
    """Warnings for an encounter in which the players see Gull 2 but not Gull 1, or Gull 1 alone."""
    seen, unseen = dict[str, list[int]](), dict[str, list[int]]()
    for name, ship in view["ships"].items():
        if ship["side"] == "enemies" and (found := re.fullmatch(r"(.+) ([0-9]+)", name)):
            (unseen if ship["unseen"] else seen).setdefault(found[1], []).append(int(found[2]))
    for stem, numbers in seen.items():
        if stem in unseen and (len(numbers) == 1 or min(unseen[stem]) < max(numbers)):
            yield f"{stem} {max(numbers)}: its number tells the players that there is another; give it its own name"
