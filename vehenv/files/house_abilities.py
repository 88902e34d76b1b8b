"""COM-38: the abilities that house rules give, and their numbers as options, such as `vent_steam_check`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from vehenv.files.abilities import Amount, HouseAbilitySpec, effect_in_full, stock_abilities
from vehenv.files.lengths import MapScale
from vehenv.files.option_variants import scaled_dice, scaled_number
from vehenv.files.options import HOUSE_ABILITIES
from vehenv.files.source import Gathered, Place, as_id, located_at, overlay
from vehenv.files.stat_blocks import items_at, restated
from vehenv.files.validation import blaming, validate
from vehenv.files.values import RangeSpec

_OWN_NUMBERS: Final = (
    "uses",
    "recharge",
    "range",
    "area",
    "attack",
    "save",
    "check",
    "damage",
    "heal",
    "piercing",
    "rounds",
)
_EFFECT: Final = "effect_"
_EFFECT_NUMBERS: Final = ("attack", "damage", "ac", "speed")
_FEW_USES: Final = (3, 2, 1)
_BOUND: Final = 1000  # the ability's own checks refuse what is past its limits


def keys_at(typed: Place) -> Place:
    """An entry of the list, as a mapping."""
    return typed.holding(restated(HouseAbilitySpec, typed) if isinstance(typed.node, Mapping) else {"base": typed.node})


def _with_changes(ability: Place, house_rules: Place) -> tuple[Place, set[str]]:
    """The ability with the options that belong to it, and their names."""
    stem = as_id(str(ability.get("name") or ability.get("base")))
    keys = [
        key
        for key in (*_OWN_NUMBERS, *(_EFFECT + each for each in _EFFECT_NUMBERS))
        if house_rules.get(f"{stem}_{key}") is not None
    ]
    changes: dict[str, Any] = {}
    for key in keys:
        option = house_rules.at(f"{stem}_{key}")
        if key.startswith(_EFFECT):
            stock = stock_abilities().get(as_id(str(ability.get("base"))), {})
            with blaming(ability.at("effect")):
                effect = effect_in_full(changes.get("effect") or ability.get("effect") or stock.get("effect", {}))
            changes["effect"] = overlay(effect, located_at({key.removeprefix(_EFFECT): option.node}, option))
        else:
            changes |= located_at({key: option.node}, option)
    return ability.holding(overlay(ability.node, changes)), {f"{stem}_{key}" for key in keys}


def with_numbers_folded(house_rules: Place) -> Mapping[str, Any]:
    """The same house rules, with each option of an ability moved into that ability."""
    abilities = [_with_changes(keys_at(each), house_rules) for each in items_at(house_rules.at(HOUSE_ABILITIES))]
    folded = {name for _, names in abilities for name in names}
    rules: Mapping[str, Any] = house_rules.node
    if not folded:
        return rules
    others = {key: value for key, value in rules.items() if as_id(str(key)) not in folded}
    return overlay(others, {HOUSE_ABILITIES: Gathered(place for place, _ in abilities)})


def house_abilities(house_rules: Mapping[str, Any], feet_per_square: int | None) -> dict[str, HouseAbilitySpec]:
    """By id, for house rules that have been checked."""
    typed = items_at(Place(house_rules).at(HOUSE_ABILITIES))
    specs = (validate(HouseAbilitySpec, keys_at(each), MapScale(feet_per_square)) for each in typed)
    return {as_id(str(spec.name)): spec for spec in specs}


def _scaled(value: object, factor: float) -> object:
    if isinstance(value, Amount):
        return str(value._replace(dice=scaled_dice(value.dice, factor)))
    if isinstance(value, RangeSpec):
        return "/".join(str(scaled_number(each, factor, 1, _BOUND)) for each in value)
    assert isinstance(value, int)
    return scaled_number(value, factor, -_BOUND, _BOUND)


def number_variants(ability: str, spec: HouseAbilitySpec, factors: Sequence[float]) -> Iterator[tuple[str, list[Any]]]:
    """Each option of an ability, with its value scaled by each of `factors`. One with no limit may get `uses`."""
    numbers = {key: getattr(spec, key) for key in _OWN_NUMBERS}
    numbers |= {_EFFECT + key: getattr(spec.effect, key, 0) for key in _EFFECT_NUMBERS}
    for key, value in numbers.items():
        if value and not isinstance(value, str):
            yield f"{ability}_{key}", list(dict.fromkeys(_scaled(value, factor) for factor in factors))
    if spec.uses is None:
        yield f"{ability}_uses", list(_FEW_USES)
