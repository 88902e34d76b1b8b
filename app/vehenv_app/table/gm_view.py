"""A battle as the GM is shown it, with the orders that can be given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from typing_extensions import TypedDict

from vehenv import Battle, Order
from vehenv.battle.drawing import View
from vehenv.battle.rulings import PARTS, allowed, settings_of, value_of
from vehenv.crews.lookup import agent_names
from vehenv.engine.records import as_records
from vehenv.engine.state import Ship, State, Status
from vehenv_app.reports.cards import Card, Line, Scene, cards_of, lines_of, scene_of
from vehenv_app.table.game import Position
from vehenv_app.table.sightings import first_sightings
from vehenv_app.table.storage import AgentRef

LOG_STEPS: Final = 60


class Choice(TypedDict):
    """One order. `label` tells it from the others of its group."""

    order: dict[str, Any]
    label: str
    chance: float | None
    damage: float | None


class Group(TypedDict):
    """A member's orders with one verb and weapon. An `area` may also be sent with any `square`."""

    verb: str
    weapon: int | None
    label: str
    rule: str
    about: str
    area: bool
    choices: list[Choice]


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
    agents: list[str]
    deciding: str | None
    prompt: Prompt | None
    member: str | None
    groups: list[Group]
    """The orders of `member`."""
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
        elif key not in ("by", "weapon"):
            words.append(
                {"source": "from ", "to": "to ", "count": "×"}.get(key, "")
                + (value.upper() if key == "dir" else str(value).replace("_", " "))
            )
    return ", ".join(words)


def _choice(battle: Battle, order: Order, facts: Mapping[str, float]) -> Choice:
    chance, damage = facts["chance"], facts["expected_damage"]
    return Choice(
        order=as_json(order), label=_label(battle, order), chance=None if chance == 1 else chance, damage=damage or None
    )


def _groups(battle: Battle, ship: View, member: str) -> list[Group]:
    """Attacks come first, so that the commonest order has the first key."""
    ruleset, groups = battle.encounter.ruleset, dict[tuple[str, object], Group]()
    verbs = {verb.id: verb for verb in ruleset.verbs}
    for order, facts in battle.choices(member):
        verb, weapon = verbs[order.verb], order.weapon if isinstance(order.weapon, int) else None
        if (verb.id, weapon) not in groups:
            label = verb.id.replace("_", " ").capitalize() + (
                "" if weapon is None else f": {ship['weapons'][weapon]['name']}"
            )
            about, area = ruleset.glossary["verbs"].get(verb.id, ""), "square" in verb.parameters
            groups[verb.id, weapon] = Group(
                verb=verb.id, weapon=weapon, label=label, rule=verb.rule, about=about, area=area, choices=[]
            )
        groups[verb.id, weapon]["choices"].append(_choice(battle, order, facts))
    return sorted(groups.values(), key=lambda group: (group["verb"] == "pass", group["weapon"] is None))


def _up_next(battle: Battle, view: View, wanted: str | None) -> tuple[str | None, list[Group]]:
    """The member who is prompted, or else the one asked for, or else the first who has an action to use."""
    ship = view["ships"][battle.deciding]
    chosen = view["prompt"]["member"] if view["prompt"] else wanted
    if chosen and chosen in [member["name"] for member in ship["crew"]]:
        return chosen, _groups(battle, ship, chosen)
    for member in ship["crew"]:
        if member["has_action"] and (groups := _groups(battle, ship, member["name"])):
            return member["name"], groups
    return None, []


def state_of(battle_id: str, position: Position, member: str | None = None) -> BattleState:
    battle, seating, view = position.battle, position.seating, position.battle.view()
    history, own = battle.history, [order for order, _ in battle.choices()]
    member, groups = (None, []) if battle.winner else _up_next(battle, view, member)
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
        agents=list(dict.fromkeys([*agent_names(view["ruleset"]), *crews.values(), *map(label_of, seating.bench)])),
        deciding=None if battle.winner else battle.deciding,
        prompt=Prompt(text=view["prompt"]["text"], rule=view["prompt"]["rule"]) if view["prompt"] else None,
        member=member,
        groups=groups,
        ship_orders=[as_json(order) for order in own if order.verb not in ("move", "step")],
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


def settings_form(battle: Battle, index: int) -> Iterator[SettingForm]:
    """All that can be set on one ship, with what it is now."""
    (state,) = as_records(battle.as_batch().battles, State)
    ship, manifest = state.ships[index], battle.encounter.ships[index].manifest
    keys = {plural: key for key, plural in PARTS.items()}
    for setting in settings_of(battle.encounter.ruleset):
        parts: list[tuple[dict[str, str], object]] = [({}, ship)]
        if setting.of:
            named = zip(getattr(manifest, setting.of), getattr(ship, setting.of), strict=False)
            parts = [({keys[setting.of]: part.name}, record) for part, record in named]
        for part, record in parts:
            values = allowed(setting, record)
            values = values if part else _as_things_stand(setting.key, values, ship, int(state.round_number))
            if not values:
                continue
            low, high, choices = (values[0], values[-1], None) if isinstance(values, range) else (None, None, values)
            yield SettingForm(
                part=part, key=setting.key, value=value_of(setting, record), choices=choices, low=low, high=high
            )
