"""A battle as the GM is shown it, with the orders that can be given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final, cast

from typing_extensions import TypedDict

from vehenv import Battle, Event, IllegalOrder, Order, RollNeeded
from vehenv.battle.drawing import View
from vehenv.battle.orders import unpack
from vehenv.battle.rulings import PARTS, allowed, part_record, settings_of, value_of
from vehenv.crews.lookup import agent_names
from vehenv.engine.abilities.using import caught_by
from vehenv.engine.prompts import decider
from vehenv.engine.records import as_records
from vehenv.engine.sets import has
from vehenv.engine.state import Aim, Ship, State, Status
from vehenv.engine.vocabulary import Label
from vehenv_app.reports.cards import (
    Card,
    Line,
    Scene,
    Supply,
    can_act,
    cards_of,
    lines_of,
    range_of,
    scene_of,
    supply_of,
)
from vehenv_app.reports.text import weapon_figures
from vehenv_app.table.game import Party, Position
from vehenv_app.table.sightings import first_sightings
from vehenv_app.table.storage import AgentRef

LOG_STEPS: Final = 60
_USE: Final = "use"
_SUPPLIES: Final = {"shots": "shots", "uses_left": "uses_left", "recharging": "recharge"}


class Footprint(TypedDict):
    """The squares within `radius` of `at`, and the ships there that an ability reaches."""

    at: list[int]
    radius: int
    caught: list[str]
    allies: list[str]
    """Those of the user's own side that it does no good."""


class Choice(TypedDict):
    """One order. `label` tells it from the others of its group."""

    order: dict[str, Any]
    label: str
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


class Prompt(TypedDict):
    text: str
    rule: str


class BattleState(Scene):
    id: str
    revision: int
    """Send it with any change, which is refused if the battle has moved on."""
    steps: int
    redoable: int
    rolled: bool
    """Whether the last step rolled a die."""
    ships: list[Card]
    log: list[Line]
    typed: list[str]
    crews: dict[str, str]
    party: Party
    agents: list[str]
    deciding: str | None
    prompt: Prompt | None
    member: str | None
    groups: list[Group]
    """The orders of `member`, or of a creature."""
    unusable: list[Unusable]
    ship_orders: list[dict[str, Any]]
    reachable: list[list[int]]
    movement_left: int
    downtime: list[str]
    """The ruleset's tasks for when the battle is over."""


class SettingForm(TypedDict):
    part: dict[str, str]
    """Empty for the ship itself."""
    key: str
    value: int | str
    choices: list[str] | None
    low: int | None
    high: int | None


def label_of(ref: AgentRef) -> str:
    return ref if isinstance(ref, str) else f"{ref.get('name') or 'playbook'} (playbook)"


def as_json(order: Order) -> dict[str, Any]:
    return {"verb": order.verb, **order.parameters}


def _label(battle: Battle, order: Order) -> str:
    encounter, words = battle.encounter, []
    aimed = order.verb in [verb.id for verb in encounter.ruleset.aimed_verbs]
    for key, value in order.parameters.items():
        if key == "hardpoint":
            owner = next(sheet for sheet in encounter.ships if sheet.name == (order.ship if aimed else battle.deciding))
            words.append(owner.manifest.hardpoints[value].name)
        elif key in ("ship", "crew"):
            words.append(value)
        elif key not in ("by", "weapon", "ability"):
            words.append(
                {"source": "from ", "to": "to ", "count": "×"}.get(key, "")
                + (value.upper() if key == "dir" else str(value).replace("_", " "))
            )
    return ", ".join(words)


def footprint_of(battle: Battle, order: Order) -> Footprint | None:
    """COM-57: where an order's area falls, if it is a `use` that has one."""
    if order.verb != _USE:
        return None
    (state,), (packed,) = as_records(battle.as_batch().battles, State), unpack(battle.as_record(order))
    sheets, ship, target = battle.encounter.ships, decider(state), state.ships[packed["ship"]]
    ability = ship.abilities[packed["ability"]]
    if not ability.area:
        return None
    reached = caught_by(state, ship, ability, target)
    caught = [sheet for index, sheet in enumerate(sheets) if has(reached, index)]
    is_hostile = ability.harms or ability.aim == Aim.ENEMY
    return Footprint(
        at=[int(target.x), int(target.y)],
        radius=int(ability.area),
        caught=[sheet.name for sheet in caught],
        allies=[sheet.name for sheet in caught if is_hostile and sheet.side == sheets[ship.index].side],
    )


def _choice(battle: Battle, order: Order, facts: Mapping[str, float]) -> Choice:
    chance = facts.get("chance", 1)
    return Choice(
        order=as_json(order),
        label=_label(battle, order),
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


def _unusable(battle: Battle, view: View, member: str | None, groups: list[Group]) -> Iterator[Unusable]:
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


def purpose_of(battle: Battle, needed: RollNeeded) -> str:
    """What a die is for. COM-56: a ship's weapons recharge in turn, and then its abilities."""
    if (needed.purpose, needed.sides, needed.member) == (Label.RECHARGE.text, 6, None):
        ship, events = battle.view()["ships"][needed.ship], cast(list[Event], needed.events)
        rolled = sum(
            bool(each.roll) and each.rule == Label.RECHARGE.rule and each.ship == needed.ship for each in events
        )
        drained = [
            each
            for each in (*ship["weapons"], *ship["abilities"])
            if each["recharging"] and each.get("shots", each.get("uses_left")) != 0
        ]
        for part in drained[rolled:]:
            return f"{part['name']}, which returns on {part['recharge']}{' or more' * (part['recharge'] != 6)}"
    return needed.purpose + (f", aboard {needed.ship}" if needed.member else "")


def _in_mid_turn(battle: Battle, ship: View) -> list[str]:
    """The member who gave the last order, if further attacks or an ability may let them go on."""
    last = [event.member for event in battle.history[-1] if event.order and event.ship == battle.deciding]
    return [
        each["name"]
        for each in ship["crew"]
        if each["attacks_left"] or (each["name"] in last and _usable(ship, each["name"]))
    ]


def _up_next(battle: Battle, view: View, wanted: str | None) -> tuple[str | None, list[Group]]:
    """The member who is prompted, or else the one asked for, or else the first who can act. A creature has none."""
    ship = view["ships"][battle.deciding]
    if ship["creature"]:
        return None, _groups(battle, view, None)
    chosen = view["prompt"]["member"] if view["prompt"] else wanted
    if chosen and chosen in [member["name"] for member in ship["crew"]]:
        return chosen, _groups(battle, view, chosen)
    going_on = _in_mid_turn(battle, ship)
    for member in sorted(filter(can_act, ship["crew"]), key=lambda each: each["name"] not in going_on):
        if groups := _groups(battle, view, member["name"]):
            return member["name"], groups
    return None, []


def state_of(battle_id: str, position: Position, member: str | None = None) -> BattleState:
    battle, seating, view = position.battle, position.seating, position.battle.view()
    history, own = battle.history, [order for order, _ in battle.choices()]
    member, groups = (None, []) if battle.winner else _up_next(battle, view, member)
    is_free = not (battle.winner or view["prompt"]) and (member or view["ships"][battle.deciding]["creature"])
    crews = {name: label_of(position.crew_of(name)) for name in view["ships"]}
    return BattleState(
        **scene_of(battle.encounter, view),
        id=battle_id,
        revision=seating.revision,
        steps=len(history) - 1,
        redoable=battle.redoable,
        rolled=any(event.roll for event in history[-1]),
        ships=cards_of(battle.encounter, view, first_sightings(battle, view)),
        log=lines_of(event for events in history[-LOG_STEPS:] for event in events),
        typed=list(seating.typed),
        crews=crews,
        party=seating.party,
        agents=list(dict.fromkeys([*agent_names(view["ruleset"]), *crews.values(), *map(label_of, seating.bench)])),
        deciding=None if battle.winner else battle.deciding,
        prompt=Prompt(text=view["prompt"]["text"], rule=view["prompt"]["rule"]) if view["prompt"] else None,
        member=member,
        groups=groups,
        unusable=list(_unusable(battle, view, member, groups)) if is_free else [],
        ship_orders=[
            as_json(order) for order in own if order.verb not in ("move", "step", "pass", _USE) and not view["prompt"]
        ],
        reachable=[list(order.square) for order in own if order.square],
        movement_left=view["ships"][view["active"]]["movement_left"],
        downtime=list(battle.encounter.ruleset.downtime),
    )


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
