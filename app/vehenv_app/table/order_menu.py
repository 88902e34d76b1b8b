"""The orders that the GM can give now, as the page lists them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, Final

from typing_extensions import TypedDict

from vehenv import Battle, IllegalOrder, Order
from vehenv.battle.drawing import View
from vehenv.battle.narration import spoken
from vehenv.battle.story import in_a_list
from vehenv.engine.abilities.using import caught_by
from vehenv.engine.prompts import decider
from vehenv.engine.records import as_records
from vehenv.engine.sets import has
from vehenv.engine.state import Aim, State
from vehenv.engine.state import Order as OrderRecord
from vehenv.rulesets.ruleset import Area
from vehenv_app.reports.cards import (
    Supply,
    can_act,
    range_of,
    supply_of,
)
from vehenv_app.reports.text import weapon_figures

_USE: Final = "use"


class Footprint(TypedDict):
    """The `squares` that an order covers, and the ships that it reaches. An ability's are within `radius` of `at`."""

    at: list[int]
    radius: int
    squares: list[list[int]]
    caught: list[str]
    allies: list[str]
    """Those of the user's own side that it does no good."""


class Choice(TypedDict):
    """One order. `label` tells it from the others of its group."""

    order: dict[str, Any]
    label: str
    parts: dict[str, str]
    """The label, by parameter."""
    chance: float | None
    damage: float | None
    healing: float | None
    harm_to_allies: float | None
    footprint: Footprint | None


class Group(TypedDict):
    """A member's orders with one verb, and one weapon or ability. An `area` may also be sent with any `square`."""

    verb: str
    weapon: int | None
    ability: str | None
    label: str
    rule: str
    about: str
    area: bool
    range: list[int] | None
    supply: Supply | None
    choices: list[Choice]


class Unusable(TypedDict):
    """An ability, or a creature's weapon, that cannot be used now."""

    name: str
    why: str
    range: list[int] | None


def as_json(order: Order) -> dict[str, Any]:
    return {"verb": order.verb, **order.parameters}


def _parts(battle: Battle, order: Order) -> dict[str, str]:
    encounter, words = battle.encounter, {}
    own = next(sheet for sheet in encounter.ships if sheet.name == battle.deciding)
    aimed = order.verb in [verb.id for verb in encounter.ruleset.aimed_verbs]
    for key, value in order.parameters.items():
        if key == "hardpoint":
            owner = next(sheet for sheet in encounter.ships if sheet.name == order.ship) if aimed else own
            words[key] = owner.manifest.hardpoints[value].name
        elif key in ("ship", "crew"):
            words[key] = value
        elif key not in ("by", "weapon", "ability"):
            word = value.upper() if key == "dir" else spoken(encounter, own, str(value))
            words[key] = {"source": "from ", "to": "to ", "count": "×"}.get(key, "") + word
    return words


def footprint_of(battle: Battle, order: Order) -> Footprint | None:
    """COM-57: where an order's area falls, if it has one."""
    if order.verb != _USE and not {"square", "dir"} & set(
        battle.encounter.ruleset.terms.verb_ids[order.verb].parameters
    ):
        return None
    (state,), (packed,) = as_records(battle.as_batch().battles, State), as_records(battle.as_record(order), OrderRecord)
    sheets, ship, is_hostile, radius = battle.encounter.ships, decider(state), True, 0
    area = battle.encounter.ruleset.area_of(state, ship, packed)
    if order.verb == _USE and (ability := ship.abilities[packed.ability]).area:
        target, radius = state.ships[packed.ship], int(ability.area)
        around = product(*(range(each - radius, each + radius + 1) for each in (target.x, target.y)))
        area = Area([(x, y) for x, y in around], caught_by(state, ship, ability, target))
        is_hostile = ability.harms or ability.aim == Aim.ENEMY
    if not area:
        return None
    caught = [sheet for index, sheet in enumerate(sheets) if has(area.caught, index)]
    return Footprint(
        at=list(map(int, area.squares[len(area.squares) // 2])),
        radius=radius,
        squares=[[int(x), int(y)] for x, y in area.squares if 0 <= x < state.width and 0 <= y < state.height],
        caught=[sheet.name for sheet in caught],
        allies=[sheet.name for sheet in caught if is_hostile and sheet.side == sheets[ship.index].side],
    )


def _choice(battle: Battle, order: Order, facts: Mapping[str, float]) -> Choice:
    chance, parts = facts.get("chance", 1), _parts(battle, order)
    return Choice(
        order=as_json(order),
        label=", ".join(parts.values()),
        parts=parts,
        chance=None if chance == 1 else chance,
        damage=facts.get("expected_damage") or None,
        healing=facts.get("healing") or None,
        harm_to_allies=facts.get("harm_to_allies") or None,
        footprint=footprint_of(battle, order),
    )


def _usable(ship: View, member: str | None) -> dict[str, View]:
    """What a member can name in a `use`. With no member, a creature's weapons and abilities."""
    weapons = [each | {"text": weapon_figures(each, ())} for each in ship["weapons"] if ship["creature"]]
    abilities = [each for each in ship["abilities"] if each["member"] in (member, None)]
    return {each["name"]: each for each in (*weapons, *abilities)}


def _group(battle: Battle, ship: View, order: Order) -> Group:
    ruleset = battle.encounter.ruleset
    verb, weapon = ruleset.terms.verb_ids[order.verb], order.weapon if isinstance(order.weapon, int) else None
    label, about = verb.id.replace("_", " ").capitalize(), ruleset.glossary["verbs"].get(verb.id, "")
    part: View = {}
    if weapon is not None:
        part = ship["weapons"][weapon]
        label += f": {part['name']}"
    elif verb.id == _USE:
        part = _usable(ship, order.by)[str(order.ability)]
        label, about = part["name"], f"{part['text'][0].upper()}{part['text'][1:]}."
    return Group(
        verb=verb.id,
        weapon=weapon,
        ability=part["name"] if verb.id == _USE else None,
        label=label,
        rule=verb.rule,
        about=about,
        area="square" in verb.parameters,
        range=range_of(part),
        supply=supply_of(part),
        choices=[],
    )


def _groups(battle: Battle, view: View, member: str | None) -> list[Group]:
    """Attacks come first, so that the commonest order has the first key, and then abilities.

    A creature's attacks and reactions are among its ship's own orders.
    """
    groups = dict[tuple[object, ...], Group]()
    for order, facts in battle.choices(member):
        if member or view["prompt"] or order.verb == _USE:
            key = order.verb, order.weapon, order.ability
            if key not in groups:
                groups[key] = _group(battle, view["ships"][battle.deciding], order)
            groups[key]["choices"].append(_choice(battle, order, facts))
    return sorted(
        groups.values(), key=lambda each: (each["verb"] == "pass", each["weapon"] is None, not each["ability"])
    )


def unusable(battle: Battle, view: View, member: str | None, groups: list[Group]) -> Iterator[Unusable]:
    """Each ability that has no order now, with the refusal that it meets at the nearest ship that it could be for."""
    own, offered = view["ships"][battle.deciding], [group["ability"] for group in groups]

    def distance(name: str) -> tuple[bool, int]:
        ship = view["ships"][name]
        return ship["status"] != "active", max(
            abs(here - there) for here, there in zip(own["at"], ship["at"], strict=True)
        )

    foe = min((name for name, ship in view["ships"].items() if ship["side"] != own["side"]), key=distance)
    for name, part in _usable(own, member).items():
        if name not in offered:
            target = foe if part.get("target", "enemy") == "enemy" else battle.deciding
            try:
                battle.as_record(Order(_USE, by=member, ability=name, ship=target))
            except IllegalOrder as refusal:
                yield Unusable(name=name, why=refusal.reason, range=range_of(part))


def _in_mid_turn(battle: Battle, ship: View) -> list[str]:
    """The member who gave the last order, if further attacks or an ability may let them go on."""
    last = [event.member for event in battle.history[-1] if event.order and event.ship == battle.deciding]
    return [
        each["name"]
        for each in ship["crew"]
        if each["attacks_left"] or (each["name"] in last and _usable(ship, each["name"]))
    ]


def up_next(battle: Battle, view: View, wanted: str | None) -> tuple[str | None, list[Group]]:
    """The member who is prompted, or else the one asked for, or else the first who can act. A creature has none."""
    ship = view["ships"][battle.deciding]
    if ship["creature"]:
        return None, _groups(battle, view, None)
    chosen = view["prompt"]["member"] if view["prompt"] else wanted
    if chosen and chosen in [member["name"] for member in ship["crew"]]:
        return chosen, _groups(battle, view, chosen)
    going_on = _in_mid_turn(battle, ship)
    able = [each for each in ship["crew"] if can_act(each) or (each["hp"] and each["has_bonus_action"])]
    for member in sorted(able, key=lambda each: (each["name"] not in going_on, not can_act(each))):
        if groups := _groups(battle, view, member["name"]):
            return member["name"], groups
    return None, []


def hindrances(battle: Battle, view: View, member: str | None) -> list[str]:
    """Why one member has no order; or with none, why those who have an action left cannot use it."""
    crew, reasons = view["ships"][battle.deciding]["crew"], dict[str, list[str]]()
    for name in [member] if member else [each["name"] for each in crew if can_act(each)]:
        if reason := battle.hindrance(name):
            reasons.setdefault(reason, []).append(name)
    return [f"{in_a_list(names)} cannot act: {reason}." for reason, names in reasons.items()]


def ship_orders(orders: list[Order]) -> list[dict[str, Any]]:
    """Of the ship's own orders, those that take a button."""
    return [as_json(order) for order in orders if order.verb not in ("move", "step", "pass", _USE)]
