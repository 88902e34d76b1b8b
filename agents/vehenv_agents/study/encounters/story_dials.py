"""The numbers of a story that `balance` may turn, and the ships without which the story would break."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final

from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter, Entry
from vehenv.files.source import Place, as_id, plain
from vehenv.files.story import parse_hull_share
from vehenv.files.values import listed

_THRESHOLDS: Final = ("flees_at", "surrenders_at")
_THRESHOLD_STEP: Final = 10
_PERCENTS: Final = range(5, 91)


@dataclass(frozen=True)
class Dial:
    """One number. `owner` is a place in the enemies' list, or a side."""

    knob: str
    owner: int | str
    key: str
    start: int
    step: int
    """That which makes the enemies stronger."""
    allowed: range
    cost: float
    objective: int | None = None
    """Its place in the side's list, if the number is an objective's."""

    def typed(self, value: int) -> int | str:
        return f"{value}%" if self.key in _THRESHOLDS else value


def _thresholds(owner: int | str, place: Place) -> Iterator[Dial]:
    for key in _THRESHOLDS:
        if place.get(key) is not None and (percent := round(100 * parse_hull_share(plain(place.get(key))))):
            yield Dial("thresholds", owner, key, percent, -_THRESHOLD_STEP, _PERCENTS, 0.6)


def _objectives(original: EditableEncounter, view: Mapping[str, Any], side: str) -> Iterator[Dial]:
    """Only rounds that were typed. To have to last longer is always harder."""
    typed: Any = listed(plain(original.root.at(side).get("objective")) or [])
    for number, (own, read) in enumerate(zip(typed, view["objectives"][side], strict=False)):
        for key in {"survive", "rounds"} & set(map(as_id, own)) if isinstance(own, Mapping) else ():
            rounds = read["objective"][key]
            allowed = range(max(1, rounds - 2), rounds + 3)
            yield Dial("objectives", side, key, rounds, 1 if side == "players" else -1, allowed, 1.2, number)


def dials_of(original: EditableEncounter) -> list[Dial]:
    """A wave stays a wave, and a motive is never added or taken away."""
    view = view_of(original.encounter)
    dials = [*_thresholds("enemies", original.root.at("enemies"))]
    for index, entry in enumerate(original.entries):
        dials += _thresholds(index, entry.whole)
        if arrives := view["ships"][entry.sheets[0].name]["arrives"]:
            dials.append(Dial("waves", index, "arrives", arrives, -1, range(2, arrives + 3), 0.7))
    return dials + [dial for side in view["sides"] for dial in _objectives(original, view, side)]


def side_keys(original: EditableEncounter, side: str, turned: Mapping[Dial, int]) -> dict[str, Any]:
    """The changes to a side's own keys."""
    keys: dict[str, Any] = {}
    typed = plain(original.root.at(side).get("objective"))
    objectives = list(typed) if isinstance(typed, list) else [typed]
    for dial, value in ((dial, value) for dial, value in turned.items() if dial.owner == side):
        if dial.objective is None:
            keys[dial.key] = dial.typed(value)
        else:
            was = objectives[dial.objective]
            objectives[dial.objective] = {key: value if as_id(key) == dial.key else was[key] for key in was}
            keys["objective"] = objectives if isinstance(typed, list) else objectives[0]
    return keys


def counts_allowed(original: EditableEncounter) -> list[range]:
    """For each of the enemies' entries, the counts that leave the story whole.

    A lone ship that the story names stays alone, and the last ship of a part that is played is never removed. A ship
    with no name is numbered among its like, so if the story names one, none of them may come or go.
    """
    view = view_of(original.encounter)
    named = {name for side in view["objectives"].values() for each in side for name in each["ships"]}
    for ship in view["ships"].values():
        named |= {name for key in ("targets", "flees_without") for name in ship["motives"].get(key, ())}

    def is_named(entry: Entry) -> bool:
        return any(sheet.name in named for sheet in entry.sheets)

    def allowed(entry: Entry) -> range:
        count, is_nameless = len(entry.sheets), not entry.whole.get("name")
        if (is_named(entry) and count == 1) or (is_nameless and numbers_matter):
            return range(count, count + 1)
        ship = view["ships"][entry.sheets[0].name]
        has_part = ship["arrives"] or ship["unseen"] or any(entry.whole.get(key) for key in ship["motives"])
        return range(1 if is_named(entry) or has_part else 0, 100)

    numbers_matter = any(is_named(entry) and not entry.whole.get("name") for entry in original.entries)
    return list(map(allowed, original.entries))
