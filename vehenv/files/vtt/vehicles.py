"""A Foundry dnd5e vehicle, restated as a typed ship."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from vehenv.engine.state import MAX_WEAPONS
from vehenv.errors import Problem
from vehenv.files.source import Fields, Place, located_at
from vehenv.files.values import Misfit
from vehenv.files.vtt.loose import dig, each_of, feet, number, words
from vehenv.files.vtt.weapons import Gun, gun_of

FEET_PER_SQUARE: Final = 10
"""For an encounter that has no scale. It gives the game's ships about the speeds of our stock ones."""
_FEET_A_ROUND: Final = {"mph": 10, "mi": 10, "kph": 6, "km": 6}  # for each unit an hour, as the game rounds it
_GAITS: Final = ("walk", "swim", "climb", "burrow")
_PRINTED_SPEED: Final = re.compile(r"Speed\W{0,9}(\d{1,4}(?:\.\d)?)( 1/2| ?½)? ?mph")
_UNUSED: Final = {
    "its mishap threshold": ("attributes.hp.mt",),
    "its actions a turn": ("attributes.actions.max", "attributes.actions.value"),
    "its immunities and resistances": tuple(f"traits.{each}.value" for each in ("di", "dr", "dv", "ci")),
    "its cargo": ("attributes.capacity.cargo.value", "attributes.capacity.cargo"),
}


class Remark(NamedTuple):
    """What was left out or assumed."""

    key: str
    """The key that settles the matter, if the GM types it beside `from`."""
    problem: Problem


def _hourly_speed(system: Any) -> tuple[float, str]:
    movement, travel = dig(system, "attributes.movement"), dig(system, "attributes.travel")
    if speed := max(number(travel, f"speeds.{each}") for each in ("air", "water", "land")):
        return speed, words(travel, "units") or "mph"
    if speed := max(number(movement, each) for each in ("fly", *_GAITS)):
        return speed, words(movement, "units")
    # The system's own ships have it only in their description.
    found = _PRINTED_SPEED.search(
        " ".join(re.sub("<[^<>]*>", " ", str(dig(system, "details.biography.value"))).split())
    )
    return (float(found[1]) + 0.5 * bool(found[2]) if found else 0), "mph"


class _Vehicle:
    def __init__(self, actor: Any, terms: Mapping[str, Any]) -> None:
        self._actor, self._terms, self._system = actor, terms, dig(actor, "system", "data")
        self._items = each_of(actor, "items")
        self.keys: dict[str, Any] = {"name": words(actor, "name") or None, "feet_per_square": FEET_PER_SQUARE}
        self.keys |= terms.get("always", {}) | terms.get("sizes", {}).get(words(self._system, "traits.size"), {})
        self.remarks = [*self._figures(), *self._speed(), *self._weapons(), *self._left_out()]

    def _figures(self) -> Iterator[tuple[str, str]]:
        hp, current, threshold = (int(number(self._system, f"attributes.hp.{key}")) for key in ("max", "value", "dt"))
        ac = int(number(self._system, "attributes.ac.flat") or number(self._system, "attributes.ac.value"))
        self.keys |= {"hp": hp or None, "current_hp": current if 0 < current < hp else None, "ac": ac or None}
        for key in (each for each in ("hp", "ac") if self.keys[each] is None):
            yield key, f"it has no {key.upper()}, so it gets the ruleset's usual figure; give `{key}`"
        if threshold and "no_threshold" in self._terms:
            yield "damage_threshold", f"its damage threshold of {threshold} is left out: {self._terms['no_threshold']}"
        elif threshold:
            self.keys["damage_threshold"] = threshold
        for ability in self._terms.get("abilities", ()):
            if score := int(number(self._system, f"abilities.{ability[:3]}.value")):
                self.keys[ability] = f"score {score}"

    def _speed(self) -> Iterator[tuple[str, str]]:
        """A speed in combat is often only on the oars or the sails."""
        movement = dig(self._system, "attributes.movement")
        parts = [feet(dig(item, "system.speed", "data.speed"), "value") for item in self._items]
        speed = feet(movement, "fly") or max(feet(movement, gait) for gait in _GAITS) or max(parts, default=0)
        if not speed:
            hourly, units = _hourly_speed(self._system)
            if speed := round(hourly * _FEET_A_ROUND.get(units, 0)):
                yield "speed", f"it has no speed for combat, so its travel speed counts as {speed} ft.; or give `speed`"
            else:
                yield "speed", "it has no speed that is a plain number, so it gets the ruleset's usual; give `speed`"
        self.keys["speed"] = f"{speed} ft." if speed else None

    def _weapons(self) -> Iterator[tuple[str, str]]:
        guns: list[Gun] = []
        for item in (each for each in self._items if words(each, "type") == "weapon"):
            try:
                guns.append(gun_of(item, dig(self._system, "abilities")))
            except Misfit as misfit:
                yield "weapons", f"the {words(item, 'name') or 'weapon'} is left out: {misfit}"
        room = most = int(self._terms.get("most_weapons", MAX_WEAPONS))
        is_crowded = sum(gun.quantity for gun in guns) > most
        for gun in sorted(guns, key=lambda each: -each.dice.mean) if is_crowded else guns:
            count = min(gun.quantity, room)
            room -= count
            if count < gun.quantity:
                cause = f"these rules allow {most} weapons, and the hardest-hitting are kept"
                yield "weapons", f"{gun.quantity - count} x {gun.name} left out: {cause}"
            if count:
                typed = {"name": gun.name, "damage": str(gun.dice), "count": count, **gun.keys}
                self.keys.setdefault("weapons", []).append(typed)
                yield from (("weapons", f"the {gun.name}: {doubt}") for doubt in gun.doubts)

    def _left_out(self) -> Iterator[tuple[str, str]]:
        yield "crew", "Foundry's crews have no roles, so it gets the ruleset's usual crew; give `crew` or `tier`"
        unused = [
            what
            for what, paths in _UNUSED.items()
            if any(number(self._system, path) or isinstance(dig(self._system, path), list) for path in paths)
        ]
        if any(number(item, "system.hp.max", "data.hp.max") for item in self._items):
            unused.append("the AC and HP of its parts")
        others = [item for item in self._items if words(item, "type") != "weapon"] + each_of(self._actor, "effects")
        unused += dict.fromkeys(filter(None, (words(each, "name", "label") for each in others)))
        if unused:
            yield "", f"left out: {', '.join(unused)}"


def ship_of(actor: Place, terms: Mapping[str, Any]) -> tuple[Place, list[Remark]]:
    """`terms` are a ruleset's `imports`."""
    if (kind := words(actor.node, "type")) != "vehicle":
        raise Place(None, file=actor.file).error(
            f"only a vehicle can be a ship, and this Foundry file's type is {kind!r}"
        )
    if dig(actor.node, "system.attributes.hp", "data.attributes.hp") is None:
        raise Place(None, file=actor.file).error("only vehicles of Foundry's dnd5e system can be read")
    vehicle, file = _Vehicle(actor.node, terms), Place(None, file=actor.file)
    if vehicle.keys["speed"] or "weapons" in vehicle.keys:
        cause = f"the encounter has no `feet_per_square`, so a square counts as {FEET_PER_SQUARE} ft. for this ship"
        vehicle.remarks.append(("feet_per_square", cause))
    typed = {key: value for key, value in vehicle.keys.items() if value is not None}
    remarks = [Remark(key, file.problem(cause)) for key, cause in dict.fromkeys(vehicle.remarks)]
    return file.holding(Fields(located_at(typed, file))), remarks
