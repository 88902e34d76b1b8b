"""The weapons among a Foundry dnd5e vehicle's items."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from vehenv.files.values import DiceSpec, Misfit, parse_dice
from vehenv.files.vtt.loose import dig, each_of, feet, is_set, number, words

_REACH: Final = 5  # feet


class Gun(NamedTuple):
    name: str
    dice: DiceSpec
    quantity: int
    keys: dict[str, Any]
    """A typed weapon's others."""
    doubts: list[str]


def _formula(part: Any) -> str:
    if isinstance(part, list):  # the older [formula, type]
        return words({"formula": next(iter(part), None)}, "formula")
    if is_set(part, "custom.enabled") or not number(part, "denomination"):
        return words(part, "custom.formula") or words(part, "bonus")
    dice = f"{number(part, 'number') or 1:g}d{number(part, 'denomination'):g}"
    return f"{dice} + {words(part, 'bonus') or 0}"


def _formulas(system: Any, activity: Any) -> Iterator[str]:
    if words(activity, "damage.includeBase").casefold() != "false":
        yield from map(_formula, [dig(system, "damage.base"), *each_of(system, "damage.parts")])
    yield from map(_formula, each_of(activity, "damage.parts"))


def _dice(formula: str, modifier: int) -> DiceSpec:
    """Foundry notes a type of damage in square brackets."""
    text = re.sub(r"\[[^]]*]", "", formula).replace("@mod", str(modifier))
    try:
        return parse_dice(re.sub(r"\+ *([+-])", r"\1", text))
    except Misfit:
        raise Misfit(f"its damage, {formula}, is not plain dice" if formula else "it does no damage") from None


def gun_of(item: Any, abilities: Any) -> Gun:
    """Raises a `Misfit` that says why, if it has to be left out."""
    system = dig(item, "system", "data")
    activities = sorted(each_of(system, "activities"), key=lambda each: words(each, "type") != "attack")
    activity = next(iter(activities), system)
    score = number(abilities, f"{words(activity, 'attack.ability', 'ability')}.value")
    modifier = int(score - 10) // 2 if score else 0
    dice = _dice(" + ".join(filter(None, _formulas(system, None if activity is system else activity))), modifier)

    lengths, doubts = dig(system, "range"), []
    normal = feet(lengths, "value") or feet(lengths, "reach") or _REACH
    keys: dict[str, Any] = {"range": f"{normal}/{max(normal, feet(lengths, 'long'))} ft."}
    if number(lengths, "value") and not feet(lengths, "value"):
        del keys["range"]
        doubts.append("its range is not in feet or metres, so it has the usual one")
    bonus = int(number(activity, "attack.bonus", "attackBonus"))
    if is_set(activity, "attack.flat"):
        keys["attack"] = f"{bonus:+}"
    elif bonus:
        keys["attack"] = f"{bonus + modifier:+}"
        doubts.append(f"its bonus to hit is not marked as flat, and is taken as {keys['attack']} in all")
    elif re.search(r"[^\d\s+.-]", words(activity, "attack.bonus", "attackBonus")):
        doubts.append("its bonus to hit is a formula, so the gunner's own is used")
    if words(activity, "type", "actionType") == "save" or dig(system, "save.ability"):
        doubts.append("its saving throw is left out, and it rolls to hit")
    quantity = 1 if dig(system, "quantity") is None else int(number(system, "quantity"))
    if quantity < 1:
        raise Misfit("its quantity is 0")
    return Gun(words(item, "name") or "weapon", dice, quantity, keys, doubts)
