"""The motive behind an order, where one compels it or has narrowed the menu that it came from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from vehenv import Battle, Order
from vehenv.battle.story import in_a_list

_NOTABLE_RISK: Final = 0.02


class Motive(NamedTuple):
    reason: str
    """For the GM: a clause."""
    aloud: str = ""
    """For the players: a sentence that follows the order's own."""
    is_enough: bool = True
    """Whether it explains the order alone."""


def _flight(name: str, ship: Mapping[str, Any], ships: Mapping[str, Any], order: Order) -> Motive:
    motives = ship["motives"]
    allies = motives.get("flees_without", [])
    if allies and not any(ships[ally]["status"] in ("active", "waiting") for ally in allies):
        cause = f"it is fleeing, with {in_a_list(allies)} gone"
    elif ship["hp"] <= motives.get("flees_at", 0):
        cause = f"it is fleeing, as it does at {motives['flees_at']} HP or less"
    else:
        cause = "it is fleeing"
    if order.ship and not order.stance:
        return Motive(f"{cause}, and this does not slow it", "It is a parting shot.")
    return Motive(cause, f"The crew of {name} have had enough.") if order.stance else Motive(cause, is_enough=False)


def _spared(battle: Battle, order: Order, crew: Sequence[str | None]) -> str | None:
    """A prize at which the crew could strike a blow that their menu lacks, because it might destroy it."""
    offered = {(each.verb, each.weapon, each.ability, each.ship) for each in (order, *battle.menu())}
    for member in [order.by] if order.by else crew if order.verb == "end_turn" else []:
        for blow, facts in battle.choices(member):
            is_risky = facts.get("target_is_prize") and facts["kill_chance"] > _NOTABLE_RISK
            if is_risky and (blow.verb, blow.weapon, blow.ability, blow.ship) not in offered:
                return blow.ship
    return None


def motive_for(battle: Battle, order: Order, facts: Mapping[str, float]) -> Motive | None:
    name, ships = battle.deciding, battle.view()["ships"]
    ship = ships[name]
    if order.verb == "surrender":
        limit = ship["motives"].get("surrenders_at", 0)
        return Motive(f"it surrenders at {limit} HP or less, and has {ship['hp']}") if ship["hp"] <= limit else None
    if ship["fleeing"]:
        return _flight(name, ship, ships, order)
    if facts["must_capture"] and (prize := _spared(battle, order, [each["name"] for each in ship["crew"]] or [None])):
        aloud = f"It seems to want {prize} in one piece." * (order.verb == "end_turn")
        return Motive(f"it holds back a blow that might destroy {prize}, which it must capture", aloud)
    if order.ship in ship["motives"].get("targets", ()):
        return Motive(f"it is after {order.ship}, and cares for little else", f"It has eyes only for {order.ship}.")
    return None
