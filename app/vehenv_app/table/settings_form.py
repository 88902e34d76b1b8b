"""What the GM can overrule on one ship, as a form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from typing_extensions import TypedDict

from vehenv import Battle
from vehenv.battle.drawing import View
from vehenv.battle.rulings import PARTS, allowed, part_record, settings_of, value_of
from vehenv.engine.records import as_records
from vehenv.engine.state import Ship, State, Status

_SUPPLIES: Final = {"shots": "shots", "uses_left": "uses_left", "recharging": "recharge"}


class SettingForm(TypedDict):
    part: dict[str, str]
    """Empty for the ship itself."""
    key: str
    value: int | str
    choices: list[str] | None
    low: int | None
    high: int | None


def _as_things_stand(key: str, values: range | list[str], ship: Ship, round_number: int) -> range | list[str]:
    """The values that a ship's own setting can take now, which may be none."""
    is_waiting = ship.status == Status.WAITING
    if key == "arrives":
        return values[round_number + 1 :] if is_waiting else []
    if key == "fleeing":
        return values if ship.status == Status.ACTIVE else []
    if key == "status" and not is_waiting:
        return [status.id for status in Status if status != Status.WAITING]
    return values


def _parts(state: State, ship: Ship, seen: View, of: str | None) -> Iterator[tuple[dict[str, str], View, object]]:
    """The ship, or its parts of one kind: how a ruling names each, its view and its record."""
    if of is None:
        yield {}, seen, ship
        return
    key = next(key for key, plural in PARTS.items() if plural == of)
    first = len(seen["weapons"]) if seen["creature"] and of == "abilities" else 0
    for index, part in enumerate(seen.get(of, ()), first):
        owner = {"member": part["member"]} if part.get("member") else {}
        yield owner | {key: part["name"]}, part, part_record(state, ship, of, index)


def _has_no_limit(key: str, part: View) -> bool:
    return key in _SUPPLIES and part[_SUPPLIES[key]] is None


def settings_form(battle: Battle, index: int) -> Iterator[SettingForm]:
    """All that can be set on one ship, with what it is now."""
    (state,) = as_records(battle.as_batch().battles, State)
    ship, seen = state.ships[index], battle.view()["ships"][battle.encounter.ships[index].name]
    for setting in settings_of(battle.encounter.ruleset):
        for part, figures, record in _parts(state, ship, seen, setting.of):
            values = allowed(setting, record)
            values = values if part else _as_things_stand(setting.key, values, ship, int(state.round_number))
            if not values or _has_no_limit(setting.key, figures) or (ship.creature and values == range(1)):
                continue
            low, high, choices = (values[0], values[-1], None) if isinstance(values, range) else (None, None, values)
            yield SettingForm(
                part=part, key=setting.key, value=value_of(setting, record), choices=choices, low=low, high=high
            )
