"""Resolving `base`, `from` and `count` into the list of a side's ships."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from vehenv.encounters.parties import chosen_ship, is_party, ships_of, with_wear, wounds_left_behind
from vehenv.errors import InputError, Problem
from vehenv.files.creature import CreatureSpec, is_creature
from vehenv.files.encounter import ShipSpec
from vehenv.files.folders import Files
from vehenv.files.lengths import MapScale, feet_per_square_at
from vehenv.files.options import STOCK_CHANGES
from vehenv.files.pictures import Picture
from vehenv.files.reading import MAX_EXPORT_BYTES
from vehenv.files.source import MAX_DEPTH, Fields, Place, as_id, located_at, overlay
from vehenv.files.stat_blocks import restated, set_aside
from vehenv.files.validation import blaming, validate
from vehenv.files.values import as_text
from vehenv.files.vtt.exports import Export, read_any
from vehenv.files.vtt.vehicles import Remark, ship_of
from vehenv.rulesets.ruleset import Ruleset

_OF_ONE_SHIP: Final = (
    *("name", "base", "from", "token", "count", "at", "agent"),
    *("arrives", "hidden", "flees_without", "targets"),
)


@dataclass(frozen=True)
class Listing:
    """One entry of `ships` or `designs`, with all that it inherits."""

    spec: ShipSpec
    place: Place
    bases: tuple[str, ...]
    warnings: tuple[Problem, ...]
    token: Picture | None = None


class _Merged(NamedTuple):
    fields: Fields
    bases: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    """On what was read from a file."""


def _keys(place: Place) -> list[str]:
    return list(place.node) if isinstance(place.node, Mapping) else []


def spec_of(ruleset: Ruleset, fields: Mapping[str, Any]) -> type[ShipSpec]:
    """The keys that a ship may have, given those that were typed."""
    return CreatureSpec if is_creature(fields) else ruleset.ship_spec


class Shipyard:
    """The designs and stock ships that one encounter's ships may be based on."""

    def __init__(
        self, ruleset: Ruleset, designs: Place, files: Files, house_rules: Place, feet_per_square: int | None
    ) -> None:
        self._ruleset, self._files, self._feet_per_square = ruleset, files, feet_per_square
        changes = house_rules.at(STOCK_CHANGES)
        self._stock_ships = {**ruleset.stock_ships, **ruleset.stock_creatures}
        self.designs = {as_id(str(name)): designs.at(name) for name in _keys(designs)}
        self.changes = {as_id(str(name)): changes.at(name) for name in _keys(changes)}

    def check_change(self, name: str) -> None:
        """COM-38: a house rule's change to a stock ship, whether or not that ship is in the encounter."""
        place = self.changes[name]
        if name not in self._stock_ships:
            raise InputError(place.problem("no such stock ship", self._stock_ships, name))
        if not isinstance(place.node, Mapping):
            raise place.error("expected the keys to change, such as {hp: 200}")
        for key in (each for each in place.node if as_id(str(each)) in _OF_ONE_SHIP):
            raise place.at(key).error("this key belongs to one ship in an encounter, and not to a stock ship")
        self._listing(place.holding(self._stock(name, place)), ())

    def _stock(self, name: str, place: Place) -> Fields:
        typed, changes = place.holding(located_at(self._stock_ships[name], place)), self.changes.get(name)
        stock = Fields(restated(spec_of(self._ruleset, typed.node), typed))
        if changes is None or not isinstance(changes.node, Mapping):
            return stock
        emptied = {self._ruleset.ship_spec.standard_key(key) for key, value in changes.node.items() if value is None}
        return self._over({key: value for key, value in stock.items() if as_id(key) not in emptied}, changes)

    def _over(self, inherited: Mapping[str, Any], own: Place) -> Fields:
        spec = spec_of(self._ruleset, overlay(inherited, own.node))
        return spec.inheriting(inherited, own.holding(restated(spec, own)))

    def _listing(self, merged: Place, bases: tuple[str, ...]) -> Listing:
        """COM-44: a ship that is typed in feet keeps the scale, for an encounter that has none."""
        declaration = spec_of(self._ruleset, merged.node)
        place, unused = set_aside(declaration, merged)
        scale = MapScale(self._feet_per_square or feet_per_square_at(place.at("feet_per_square")))
        spec = validate(declaration, place, scale)
        if scale.was_used:
            place = place.holding(overlay(place.node, {"feet_per_square": scale.feet_per_square}))
        token = None if spec.token is None else self._files.picture(place.at("token"))
        return Listing(spec, place, bases, (*unused, *spec.doubts(place, scale)), token)

    def resolve(self, place: Place, design: str | None = None) -> Listing:
        fields, bases, remarks = self._merged(place, (design,) if design else ())
        listing = self._listing(place.holding(fields), bases)
        told = [each.problem for each in remarks if not (each.key == "feet_per_square" and self._feet_per_square)]
        return replace(listing, warnings=(*told, *listing.warnings)) if told else listing

    def party_of(self, place: Place) -> list[str]:
        """The names in a ship's `from` file, if that holds a party."""
        if place.get("from") is None:
            return []
        name = self._files.require(place.at("from"))
        kind, file = read_any(self._files.contents(name, MAX_EXPORT_BYTES), name)
        return list(ships_of(file, self._ruleset.name)) if not kind and is_party(file) else []

    def resolve_all(self, place: Place) -> list[Listing]:
        """An entry that names a party's file, and none of its ships, stands for them all. `at` is the first one's."""
        names = [] if place.get("name") else self.party_of(place)
        own = [{"name": name, "at": None if index else place.get("at")} for index, name in enumerate(names)]
        return [self.resolve(place.holding(overlay(place.node, keys))) for keys in own] or [self.resolve(place)]

    def inherited_by(self, place: Place, design: str | None = None) -> Fields:
        """What a ship has from its `base` and `from` alone."""
        own = {key: place.get(key) for key in ("from", "base", *["name"] * bool(self.party_of(place)))}
        return self._merged(place.holding(own), (design,) if design else ()).fields

    def _merged(self, place: Place, trail: tuple[str, ...]) -> _Merged:
        """A key beside `base` or `from` replaces the one that is inherited."""
        if isinstance(place.node, str):
            place = place.holding({"base": place.node})
        if not isinstance(place.node, Mapping):
            raise place.error("expected a ship, such as {name: Raider, base: ...}")
        inherited, bases, remarks = _Merged(Fields())
        if place.get("from") is not None:
            inherited, bases, remarks = self._from_file(place.at("from"), place, trail)
        from_file = inherited
        if place.get("base") is not None:
            base = self._from_base(place.at("base"), trail)
            inherited, bases, remarks = overlay(inherited, base.fields), base.bases, remarks + base.remarks
        if remarks:
            typed = set(map(self._ruleset.ship_spec.standard_key, place.node))
            remarks = tuple(each for each in remarks if each.key not in typed)
        fields = self._over(inherited, place)
        if from_file:
            fields = with_wear(fields, from_file, place)
            remarks += tuple(Remark("", each) for each in wounds_left_behind(place.holding(fields), from_file))
        return _Merged(fields, bases, remarks)

    def _from_file(self, place: Place, listing: Place, trail: tuple[str, ...]) -> _Merged:
        name = self._files.require(place)
        if name in trail or len(trail) > MAX_DEPTH:
            raise place.error("this file is read from itself, in a loop")
        kind, ship = read_any(self._files.contents(name, MAX_EXPORT_BYTES), name)
        if kind == Export.ACTOR:
            vehicle, remarks = ship_of(ship, self._ruleset.imports)
            return _Merged(self._over({}, vehicle), (), tuple(remarks))
        if kind:
            mend = "a ship's `token`, or the encounter's `map`" if kind == Export.PICTURE else "the encounter's `map`"
            raise place.error(f"this is {kind.value}, and not a ship; give it as {mend}")
        if ship.get("players") is not None or ship.get("lines") is not None:
            raise place.error("this file must hold one ship, not an encounter or a playbook")
        return self._merged(chosen_ship(ship, self._ruleset.name, listing) if is_party(ship) else ship, (*trail, name))

    def _from_base(self, place: Place, trail: tuple[str, ...]) -> _Merged:
        with blaming(place):
            name = as_id(as_text(place.node, "a stock ship or a design"))
        # A design may take the name of the stock ship that it is based on.
        if name in self.designs and name not in trail:
            design = self._merged(self.designs[name], (*trail, name))
            return design._replace(bases=(name, *design.bases))
        if name in self._stock_ships:
            return _Merged(self._stock(name, place), (name,))
        if name in trail:
            raise place.error("this design is based on itself, in a loop")
        choices = [*self.designs, *self._stock_ships]
        raise InputError(place.unknown("stock ship", str(place.node), choices, "no such stock ship or design"))
