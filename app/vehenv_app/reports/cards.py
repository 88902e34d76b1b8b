"""Maps, ships and log lines as the page draws them. All of it comes from `Battle.view()` and the ruleset."""

from __future__ import annotations

from collections.abc import Iterable

from typing_extensions import TypedDict

from vehenv import Encounter, Event
from vehenv.battle.drawing import View, marks, terrain_rows
from vehenv.rulesets.crew import title_of
from vehenv.rulesets.ruleset import Ruleset
from vehenv_app.reports.text import figures_of, member_figures, objective_of, weapon_figures


class Effect(TypedDict):
    name: str
    ends: str


class Gauge(TypedDict):
    name: str
    value: int
    most: int


class PartCard(TypedDict):
    """A member, weapon or hardpoint."""

    name: str
    text: str
    state: str | None
    """What is amiss with it."""
    ready: bool
    """A member has an action, or a weapon has yet to fire."""
    range: list[int] | None
    effects: list[Effect]
    notes: str | None


class Token(TypedDict):
    """A ship on the map."""

    name: str
    mark: str
    side: str
    kind: str
    at: list[int]
    heading: str
    status: str


class Card(Token):
    gauges: list[Gauge]
    figures: list[str]
    states: list[str]
    """Conditions that the ship should not be in."""
    effects: list[Effect]
    crew: list[PartCard]
    weapons: list[PartCard]
    hardpoints: list[PartCard]
    notes: str | None


class Scene(TypedDict):
    """`terrain` has a row of signs for each row of squares: . open, ~ cloud, ! hazard, # obstacle."""

    name: str
    ruleset: str
    round: int
    winner: str | None
    active: str | None
    turn_order: list[str]
    terrain: list[str]
    objectives: dict[str, str]


class Line(TypedDict):
    kind: str
    text: str
    rule: str


def _effects(ruleset: Ruleset, part: View) -> list[Effect]:
    ends = ruleset.glossary["effects"]
    return [Effect(name=name.replace("_", " "), ends=ends.get(name, "")) for name in part.get("effects", ())]


def _part(ruleset: Ruleset, part: View, text: str, ready: bool) -> PartCard:
    state = "out" if part.get("hp") == 0 else part.get("state")
    return PartCard(
        name=part["name"],
        text=text,
        state=None if state == "healthy" else state,
        ready=ready and state not in ("out", "destroyed"),
        range=[int(each) for each in part["range"].split("/")] if "range" in part else None,
        effects=_effects(ruleset, part),
        notes=part["notes"],
    )


def token_of(name: str, ship: View, mark: str) -> Token:
    kind = title_of(ship["class"])
    return Token(
        name=name,
        mark=mark,
        side=ship["side"],
        kind=kind,
        at=ship["at"],
        heading=ship["heading"],
        status=ship["status"],
    )


def card_of(ruleset: Ruleset, name: str, ship: View, mark: str) -> Card:
    gauges = [Gauge(name="hull", value=ship["hp"], most=ship["max_hp"])]
    gauges += [
        Gauge(name=key, value=ship[key], most=ship[f"max_{key}"]) for key in ruleset.figures if ship.get(f"max_{key}")
    ]
    keys = [key for key in ruleset.figures if f"max_{key}" not in ship]
    return Card(
        **token_of(name, ship, mark),
        gauges=gauges,
        figures=[f"AC {ship['ac']}", f"speed {ship['speed']}", *figures_of(ship, keys)],
        states=ship.get("states", []),
        effects=_effects(ruleset, ship),
        crew=[_part(ruleset, each, member_figures(each, keys), each["has_action"]) for each in ship["crew"]],
        weapons=[_part(ruleset, each, weapon_figures(each, keys), not each["fired"]) for each in ship["weapons"]],
        hardpoints=[_part(ruleset, each, each["slot"], True) for each in ship.get("hardpoints", ())],
        notes=ship["notes"],
    )


def cards_of(encounter: Encounter, view: View) -> list[Card]:
    return [card_of(encounter.ruleset, name, view["ships"][name], mark) for name, mark in marks(view).items()]


def scene_of(encounter: Encounter, view: View) -> Scene:
    return Scene(
        name=view["name"],
        ruleset=view["ruleset"],
        round=view["round"],
        winner=view["winner"],
        active=None if view["winner"] else view["active"],
        turn_order=view["turn_order"],
        terrain=terrain_rows(encounter, view),
        objectives={side: objective_of(view, side) for side in view["sides"]},
    )


def lines_of(events: Iterable[Event]) -> list[Line]:
    return [Line(kind=event.kind, text=event.text, rule=event.rule) for event in events]
