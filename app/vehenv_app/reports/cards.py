"""Maps, ships and log lines as the page draws them. All of it comes from `Battle.view()` and the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from typing_extensions import TypedDict

from vehenv import Encounter, Event
from vehenv.battle.drawing import View, marks, terrain_rows
from vehenv.battle.story import motives_in_words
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
    arrives: int | None
    """The round in which it enters, while it is waiting."""
    unseen: bool
    """The other side has never seen it."""
    motives: list[str]
    fleeing: bool


class Aim(TypedDict):
    """One of a side's objectives."""

    side: str
    text: str
    progress: str
    """`open`, `met` or `impossible`."""
    so_far: str | None
    """How far it has come, if it takes several rounds or ships."""
    square: list[int] | None
    within: int
    """How near to `square` is near enough."""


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
    aims: list[Aim]
    surprised: list[str]
    """The sides that are surprised, until round 1 is over."""
    ending: str | None
    """What ended the battle."""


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
        arrives=ship["arrives"],
        unseen=ship["unseen"],
        motives=motives_in_words(ship["motives"]),
        fleeing=ship["fleeing"],
    )


def marks_of(view: View, met: Mapping[str, int]) -> dict[str, str]:
    """The enemies are lettered in the order in which the players `met` them, so that a gap gives none away."""

    def rank(name: str) -> tuple[bool, int]:
        ship = view["ships"][name]
        if ship["side"] == "players":
            return False, 0
        is_unmet = ship["unseen"] or name not in met
        return is_unmet, (ship["arrives"] or 0) if is_unmet else met[name]

    return marks({"ships": {name: view["ships"][name] for name in sorted(view["ships"], key=rank)}})


def cards_of(encounter: Encounter, view: View, met: Mapping[str, int] | None = None) -> list[Card]:
    """`met` is from `first_sightings`, once the battle has begun."""
    letters = marks_of(view, dict.fromkeys(view["ships"], 0) if met is None else met)
    return [card_of(encounter.ruleset, name, ship, letters[name]) for name, ship in view["ships"].items()]


def _so_far(view: View, objective: View, typed: View) -> str | None:
    if objective["progress"] != "open" or not view["round"]:
        return None
    if "reach" in typed:
        return f"held {objective['rounds_held']} of {typed['rounds']}" if typed["rounds"] > 1 else None
    if rounds := typed.get("survive") or typed.get("rounds"):
        return f"round {view['round']} of {rounds}"
    left = sum(view["ships"][name]["status"] in ("active", "waiting") for name in objective["ships"])
    return f"{left} of {len(objective['ships'])} to go" if len(objective["ships"]) > 1 else None


def aims_of(encounter: Encounter, view: View) -> Iterator[Aim]:
    for side, objectives in view["objectives"].items():
        for objective in objectives:
            typed = objective["objective"] if isinstance(objective["objective"], dict) else {}
            yield Aim(
                side=side,
                text=objective_of(view | {"objectives": {side: [objective]}}, side),
                progress=objective["progress"],
                so_far=_so_far(view, objective, typed),
                square=typed.get("reach"),
                within=int(encounter.record["options"]["reach_range"][0]),
            )


def scene_of(encounter: Encounter, view: View) -> Scene:
    return Scene(
        name=view["name"],
        ruleset=view["ruleset"],
        round=view["round"],
        winner=view["winner"],
        active=None if view["winner"] else view["active"],
        turn_order=view["turn_order"],
        terrain=terrain_rows(encounter, view),
        objectives={side: objective_of(view, side) for side in view["objectives"]},
        aims=list(aims_of(encounter, view)),
        surprised=view["surprised"] if view["round"] <= 1 else [],
        ending=view["ending"] and view["ending"]["text"],
    )


def lines_of(events: Iterable[Event]) -> list[Line]:
    return [Line(kind=event.kind, text=event.text, rule=event.rule) for event in events]
