"""Party files, which hold all of a party's ships, and the wear that a ship brings from its file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Final

from pydantic import Field

from vehenv.errors import Problem
from vehenv.files.source import Fields, Gathered, Place, as_id, overlay
from vehenv.files.stat_blocks import items_at
from vehenv.files.validation import Format, Spec, validate
from vehenv.files.values import Many, Misfit, Name, Prose, parse_whole

PARTY: Final = "party"
_WORN_LISTS: Final = ("crew", "abilities", "weapons", "hull", "engine", "utility")


class PartySpec(Spec):
    format: Format | None = None
    name: Name | None = None
    ruleset: Prose | None = None
    notes: Prose | None = None
    party: Annotated[Many[dict[str, Any]], Field(min_length=1)]


def is_party(file: Place) -> bool:
    return file.get(PARTY) is not None


def ships_of(file: Place, ruleset: str) -> dict[str, Place]:
    """A party file's ships, by name."""
    made_for = validate(PartySpec, file).ruleset
    if made_for and as_id(made_for) != ruleset:
        raise file.at("ruleset").error(f"this party cannot join an encounter under the {ruleset} rules")
    ships: dict[str, Place] = {}
    for ship in items_at(file.at(PARTY)):
        name = ship.get("name")
        if not isinstance(name, str) or name in ships:
            raise ship.error("each ship of a party needs a `name` of its own")
        ships[name] = ship
    return ships


def chosen_ship(file: Place, ruleset: str, listing: Place) -> Place:
    """The ship of a party file that the `name` beside `from` picks."""
    ships, name = ships_of(file, ruleset), listing.at("name")
    if name.node is None and len(ships) == 1:
        return next(iter(ships.values()))
    for typed, ship in ships.items():
        if as_id(typed) == as_id(str(name.node)):
            return ship
    if name.node is None:
        raise listing.at("from").error("this party has several ships, so give the `name` of one", ships)
    raise name.error("the party has no such ship", ships)


def _kind(item: Place) -> list[str]:
    typed = (item.get("role") or item.get("roles") or item.get("base")) if isinstance(item.node, Mapping) else item.node
    return [as_id(str(each.node)) for each in items_at(Place(typed))]


def _counterparts(own: Sequence[Place], earlier: Sequence[Place]) -> dict[int, int]:
    """Items are the same if they have the same name, or else, where one has no name, the same role or base."""
    pairs: dict[int, int] = {}
    for by_name in (True, False):
        for index, item in enumerate(own):
            for other, before in enumerate(earlier):
                names = [as_id(str(each.get("name"))) for each in (item, before) if each.get("name")]
                is_same = names[0] == names[1] if len(names) == 2 else not by_name and _kind(item) == _kind(before)
                if is_same and index not in pairs and other not in pairs.values():
                    pairs[index] = other
    return pairs


def _at_most(value: Any, limit: Any) -> Any:
    """A faulty figure stays, for its spec to report."""
    with suppress(Misfit):
        if limit is not None and parse_whole(limit, 0, 10**6) < parse_whole(value, 0, 10**6):
            return limit
    return value


def _wear_of(item: Place, before: Place) -> dict[str, Any]:
    wear = {"current_hp": _at_most(before.get("current_hp"), item.get("hp")), "state": before.get("state")}
    if before.get("uses_left") not in (None, before.get("uses")):
        wear |= {"uses": before.get("uses"), "uses_left": _at_most(before.get("uses_left"), item.get("uses"))}
    return {key: value for key, value in wear.items() if value is not None and item.get(key) is None}


def _worn_lists(own: Place, earlier: Place) -> Iterator[tuple[str, Gathered]]:
    for typed in own.node:
        if (key := as_id(typed)) in _WORN_LISTS:
            items, befores = items_at(own.at(key)), items_at(earlier.at(key))
            for index, other in _counterparts(items, befores).items():
                item = items[index]
                if not isinstance(item.node, Mapping):
                    item = item.holding({"role" if key == "crew" else "base": item.node})
                if wear := _wear_of(item, befores[other]) | dict(_worn_lists(item, befores[other])):
                    items[index] = item.holding(overlay(item.node, wear))
            if any(now.node is not was.node for now, was in zip(items, items_at(own.at(key)), strict=True)):
                yield typed, Gathered(items)


def with_wear(ship: Fields, from_file: Mapping[str, Any], place: Place) -> Fields:
    """A list beside `from` replaces the file's, but its members and modules keep their wounds and spent uses."""
    ship.update(dict(_worn_lists(place.holding(ship), place.holding(from_file))))
    return ship


def wounds_left_behind(ship: Place, from_file: Mapping[str, Any]) -> Iterator[Problem]:
    """Warnings for the file's wounded members for whom a `crew` beside `from` has no place."""
    crew, earlier = items_at(ship.at("crew")), items_at(ship.holding(from_file).at("crew"))
    aboard = _counterparts(crew, earlier).values()
    for index, member in enumerate(earlier):
        if index not in aboard and member.get("current_hp") not in (None, member.get("hp")):
            who = member.get("name") or f"the {' and '.join(_kind(member))}"
            yield (
                ship.at("crew")
                .holding(None)
                .problem(
                    f"{who} has {member.get('current_hp')} HP in the ship's file, but is not in this `crew`, "
                    "so nobody has that wound"
                )
            )
