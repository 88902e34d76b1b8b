"""A GM setting things directly: hull, position, status, and whatever the ruleset offers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, Final

from vehenv.battle.narration import Event
from vehenv.battle.orders import Translator
from vehenv.encounters.encounter import Encounter
from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.harm import conscious_crew, wound
from vehenv.engine.map.grid import blocker_at, is_on_map, terrain_at
from vehenv.engine.state import MAX_MAP, MAX_ROUNDS, Ability, Direction, Ship, State, Status, Terrain
from vehenv.files.abilities import MAX_USES
from vehenv.files.encounter import MAX_HP
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_numbers, parse_switch, parse_whole
from vehenv.rulesets.ruleset import Ruleset, Setting

PARTS: Final = {"member": "crew", "weapon": "weapons", "hardpoint": "hardpoints", "ability": "abilities"}
_FAREWELLS: Final = {Status.SURRENDERED: ("surrenders", "surrenders"), Status.ESCAPED: ("leaves", "leaves the battle")}


def _set_status(battle: State, ship: Ship, status: int) -> None:
    """A waiting ship that is given another status is there at once, and in plain sight."""
    if status == Status.WAITING and ship.status != Status.WAITING:
        raise Misfit("only a ship that has yet to arrive can be waiting")
    if ship.status == Status.WAITING != status:
        ship.unseen = False
    ship.status = Status(status)


def _set_arrival(battle: State, ship: Ship, round_number: int) -> None:
    if ship.status != Status.WAITING or round_number <= battle.round_number:
        raise Misfit("this is for a ship that has yet to arrive, and a round that has yet to start")
    ship.arrives = round_number


def _set_fleeing(battle: State, ship: Ship, fleeing: int) -> None:
    """A crew that is rallied loses its reasons to flee."""
    ship.fleeing, battle.has_story = bool(fleeing), True
    ship.flees_at = ship.flees_without = 0


def _set_uses(battle: State, ship: Ship, ability: Ability, uses: int) -> None:
    ability.supply.limited, ability.supply.left = True, uses


_COMMON: Final = (
    Setting("hp", "hp", range(MAX_HP + 1), most="max_hp"),
    Setting("status", "status", [status.id for status in Status], apply=_set_status),
    Setting("arrives", "arrives", range(MAX_ROUNDS + 1), apply=_set_arrival),
    Setting("fleeing", "fleeing", apply=_set_fleeing),
    Setting("heading", "heading", [direction.id for direction in Direction]),
    Setting("hp", "hp", range(10_001), of="crew", most="max_hp"),
    Setting("has_action", "has_action", of="crew"),
    Setting("has_reaction", "has_reaction", of="crew"),
    Setting("shots", "supply.left", range(MAX_USES + 1), of="weapons"),
    Setting("recharging", "supply.drained", of="weapons"),
    Setting("uses_left", "supply.left", range(MAX_USES + 1), of="abilities", apply=_set_uses),
    Setting("recharging", "supply.drained", of="abilities"),
)


def settings_of(ruleset: Ruleset) -> tuple[Setting, ...]:
    """All that can be set, apart from a ship's square."""
    return (*_COMMON, *ruleset.settings)


def _holder(record: Any, path: str) -> tuple[Any, str]:
    *steps, last = path.split(".")
    return reduce(getattr, steps, record), last


def part_record(battle: State, ship: Ship, of: str | None, index: int) -> Any:
    """That of a ship, or of one of its parts. A creature's weapons are its first abilities."""
    if of == "weapons":
        return ship.abilities[index] if ship.creature else hooks.weapon_of(battle, ship, index)
    return getattr(ship, of)[index] if of else ship


def value_of(setting: Setting, record: object) -> int | str:
    value = setting.read(record) if setting.read else int(getattr(*_holder(record, setting.field)))
    return value if isinstance(setting.values, range) else setting.values[value]


def allowed(setting: Setting, record: object) -> range | list[str]:
    if not isinstance(setting.values, range):
        return list(setting.values)
    return (
        range(setting.values.start, int(getattr(*_holder(record, setting.most))) + 1)
        if setting.most
        else setting.values
    )


class Ruling:
    """Changes to one ship, or to one of its parts. It is checked as it is made, and carried out by `apply`."""

    def __init__(self, encounter: Encounter, battle: State, ship: int, changes: Mapping[str, Any]) -> None:
        self._ruleset, self._index, self._sheet = encounter.ruleset, ship, encounter.ships[ship]
        parts = [key for key in PARTS if key in changes]
        if len(parts) > 1 and parts != ["member", "ability"]:
            raise Place(None, parts[1]).error("a ruling is about one member, weapon, hardpoint or ability")
        self._of, self._part, self.saved = None, NONE, dict[str, Any](ship=self._sheet.name)
        translator, is_creature = Translator(encounter, battle, ship), bool(battle.ships[ship].creature)
        for key in parts:
            kind = "abilities" if is_creature and key == "weapon" else PARTS[key]
            with blaming(Place(changes[key], key)):
                if is_creature and key == "member":
                    raise Misfit("a creature has no crew (COM-65)")
                typed, owner = changes[key], self._part
                self._part = (
                    translator.abilities(typed, owner)[0] if kind == "abilities" else translator.part(kind, typed)
                )
            self._of, self.saved[key] = PARTS[key], getattr(self._sheet.manifest, kind)[self._part].name
        self._values = dict(self._parse(battle, {key: value for key, value in changes.items() if key not in PARTS}))
        if not self._values:
            raise Place(None, "overrule").error("say what to set", self._settings)

    @property
    def _settings(self) -> dict[str, Setting]:
        return {setting.key: setting for setting in settings_of(self._ruleset) if setting.of == self._of}

    def _record(self, battle: State) -> Any:
        return part_record(battle, battle.ships[self._index], self._of, self._part)

    def _parse(self, battle: State, changes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, typed in changes.items():
            if key == "at" and not self._of:
                with blaming(Place(typed, key)):
                    self.saved[key] = list(parse_numbers(typed, 2, 0, MAX_MAP - 1, "[x, y]"))
                yield key, self.saved[key]
                continue
            if key not in self._settings:
                raise Place(key, "overrule").error("no such setting", [*self._settings, *["at"] * (not self._of)])
            values = allowed(self._settings[key], self._record(battle))
            with blaming(Place(typed, key)):
                if isinstance(values, range):
                    value = parse_whole(typed, values[0], values[-1])
                elif values == ["no", "yes"]:
                    value = int(parse_switch(typed))
                else:
                    value = parse_choice(typed, {word: index for index, word in enumerate(values)}, key)
            self.saved[key] = value if isinstance(values, range) else values[value]
            yield key, value

    def events(self, note: str) -> list[Event]:
        name = self._sheet.name
        subject = next((f"{self.saved[key]} of {name}" for key in reversed(PARTS) if key in self.saved), name)
        changes = ", ".join(f"{key.replace('_', ' ')} {self.saved[key]}" for key in self._values)
        events = [Event("ruling", "GM", f"The GM sets {subject}: {changes}{f' ({note})' if note else ''}.", name)]
        if self._values.get("status") in _FAREWELLS:
            kind, words = _FAREWELLS[self._values["status"]]
            events.append(Event(kind, "GM", f"{name} {words}.", name))
        return events

    def _check_room(self, battle: State, ship: Ship) -> None:
        place = Place([int(ship.x), int(ship.y)], "at")
        if not is_on_map(battle, ship.x, ship.y):
            raise place.error(f"off the map, which runs from [0, 0] to [{battle.width - 1}, {battle.height - 1}]")
        if terrain_at(battle, ship.x, ship.y) == Terrain.OBSTACLE:
            raise place.error("that square is an obstacle (COM-11)")
        if ship.status == Status.ACTIVE and blocker_at(battle, ship, ship.x, ship.y) != NONE:
            raise place.error("another ship is in that square (COM-11)")

    def _set(self, battle: State, ship: Ship, setting: Setting, value: int) -> None:
        """Dropping to 0 HP has all that follows from it in the rules."""
        record = self._record(battle)
        if setting.apply:
            setting.apply(battle, ship, *[record] * bool(self._of), value)
        elif setting.key == "hp" and value == 0 < record.hp and self._of:
            wound(battle, ship, record, int(record.hp))
        elif setting.key == "hp" and value == 0 < record.hp and ship.status == Status.ACTIVE:
            hooks.damage_hull(battle, ship, int(ship.hp))
        else:
            setattr(*_holder(record, setting.field), value)

    def apply(self, battle: State) -> None:
        ship, values = battle.ships[self._index], dict(self._values)
        was_active, square = ship.status == Status.ACTIVE, values.pop("at", None)
        if square:
            ship.x, ship.y = square
            self._check_room(battle, ship)
        for key in sorted(values, key=lambda key: key == "hp"):
            with blaming(Place(self.saved[key], key)):
                self._set(battle, ship, self._settings[key], values[key])
        if ship.status == Status.ACTIVE and not (ship.hp and conscious_crew(ship)):
            raise Place("active", "status").error("an active ship needs some HP and a conscious member; set them first")
        if ship.status == Status.ACTIVE and not was_active:
            self._check_room(battle, ship)
        battle.unjudged = True
        self._ruleset.settle(battle, ship, square is not None)
