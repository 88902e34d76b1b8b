"""A battle as the GM is shown it."""

from __future__ import annotations

from itertools import takewhile
from typing import Any, Final, cast

from typing_extensions import TypedDict

from vehenv import Battle, Event, RollNeeded
from vehenv.crews.lookup import agent_names
from vehenv.engine.vocabulary import Label
from vehenv_app.reports.cards import (
    Card,
    Line,
    Scene,
    cards_of,
    lines_of,
    scene_of,
)
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.game import Party, Position
from vehenv_app.table.order_menu import Group, Unusable, hindrances, ship_orders, unusable, up_next
from vehenv_app.table.sightings import first_sightings
from vehenv_app.table.spans import has_ended_a_turn
from vehenv_app.table.storage import AgentRef
from vehenv_app.table.strokes import Recap, Stroke, recap_of, strokes_of

LOG_STEPS: Final = 60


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
    hindrances: list[str]
    """If there are no `groups`, why."""
    strokes: list[Stroke]
    recap: Recap | None
    """Of a turn that `turn` has just played."""
    undo_steps: int
    """How many steps make up the last thing that the GM did, which may be a whole turn."""
    redo_steps: int
    opening_due: bool
    """The opening needs dice that are typed in; see `opening`."""
    pictures: Pictures


def label_of(ref: AgentRef) -> str:
    return ref if isinstance(ref, str) else f"{ref.get('name') or 'playbook'} (playbook)"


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


def state_of(battle_id: str, position: Position, member: str | None = None) -> BattleState:
    battle, seating, view = position.battle, position.seating, position.battle.view()
    history, own = battle.history, [order for order, _ in battle.choices()]
    member, groups = (None, []) if battle.winner else up_next(battle, view, member)
    is_free = not (battle.winner or view["prompt"]) and (member or view["ships"][battle.deciding]["creature"])
    span, events = position.last_span, [event for events in history[-LOG_STEPS:] for event in events]
    crews = {name: label_of(position.crew_of(name)) for name in view["ships"]}
    return BattleState(
        **scene_of(battle.encounter, view),
        id=battle_id,
        revision=seating.revision,
        steps=len(history) - 1,
        redoable=battle.redoable,
        rolled=any(event.roll for event in history[-1]),
        ships=cards_of(battle.encounter, view, first_sightings(battle, view)),
        log=lines_of(takewhile(lambda event: not (seating.opening_due and position.is_typed(event)), events)),
        typed=list(seating.typed),
        crews=crews,
        party=seating.party,
        agents=list(dict.fromkeys([*agent_names(view["ruleset"]), *crews.values(), *map(label_of, seating.bench)])),
        deciding=None if battle.winner else battle.deciding,
        prompt=Prompt(text=view["prompt"]["text"], rule=view["prompt"]["rule"]) if view["prompt"] else None,
        member=member,
        groups=groups,
        unusable=list(unusable(battle, view, member, groups)) if is_free else [],
        ship_orders=[] if view["prompt"] else ship_orders(own),
        reachable=[list(order.square) for order in own if order.square],
        movement_left=view["ships"][view["active"]]["movement_left"],
        downtime=list(battle.encounter.ruleset.downtime),
        hindrances=[] if groups or battle.winner else hindrances(battle, view, member),
        strokes=strokes_of(battle),
        recap=recap_of(battle, span.ship, span.start) if span.ship and has_ended_a_turn(battle) else None,
        undo_steps=span.end - span.start,
        redo_steps=position.next_span.end - span.end,
        opening_due=seating.opening_due,
        pictures=seating.pictures,
    )
