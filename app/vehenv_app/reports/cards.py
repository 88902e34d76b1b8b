"""Maps, ships and log lines as the page draws them. All of it comes from `Battle.view()` and the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from typing_extensions import TypedDict

from vehenv import Encounter, Event
from vehenv.battle.drawing import View, marks, terrain_rows
from vehenv.battle.story import motives_in_words
from vehenv.files.source import as_id
from vehenv.rulesets.crew import title_of
from vehenv.rulesets.ruleset import Ruleset
from vehenv_app.reports.text import member_figures, objective_of, ship_figures, weapon_figures


class Effect(TypedDict):
    name: str
    ends: str


class Gauge(TypedDict):
    name: str
    value: int
    most: int


class Supply(TypedDict):
    """The shots or uses of something that can run out."""

    left: int | None
    """None if only recharging limits it."""
    most: int | None
    recharge: int | None
    """The least d6 on which it returns."""
    ready: bool
    text: str


class PartCard(TypedDict):
    """A member, weapon or hardpoint."""

    name: str
    text: str
    state: str | None
    """What is amiss with it."""
    ready: bool
    """A member has an action or a further attack, or a weapon has yet to fire."""
    range: list[int] | None
    effects: list[Effect]
    notes: str | None
    attacks_left: int
    """Of those that a member's action has paid for."""
    supply: Supply | None


class AbilityCard(TypedDict):
    name: str
    member: str | None
    """None if any member may use it."""
    text: str
    supply: Supply | None
    save: int | None
    """The DC."""
    banned: bool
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
    creature: bool
    silhouette: str


class Card(Token):
    gauges: list[Gauge]
    figures: list[str]
    states: list[str]
    """Conditions that the ship should not be in."""
    effects: list[Effect]
    crew: list[PartCard]
    weapons: list[PartCard]
    hardpoints: list[PartCard]
    abilities: list[AbilityCard]
    to_act: list[str]
    """The members who can still act this turn, or what a creature can still do."""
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
    sky: str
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


def ability_effects(ship: View) -> list[Effect]:
    return [Effect(name=each["name"], ends=each["text"]) for each in ship["ability_effects"]]


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def supply_of(part: View) -> Supply | None:
    """COM-56, COM-62: that of a weapon or an ability."""
    is_ability = "uses_left" in part
    left, recharge = part.get("uses_left" if is_ability else "shots"), part.get("recharge")
    if left is None and not recharge:
        return None
    if left == 0:
        words = ["spent" if is_ability else "empty"]
    else:
        words = [] if left is None else [f"{left} of {part['uses']} left" if is_ability else _counted(left, "shot")]
        words += ["recharging"] * part["recharging"]
    is_ready = left != 0 and not part["recharging"]
    return Supply(left=left, most=part.get("uses"), recharge=recharge, ready=is_ready, text=", ".join(words) or "ready")


def _ability(ability: View) -> AbilityCard:
    return AbilityCard(
        name=ability["name"],
        member=ability["member"],
        text=ability["text"],
        supply=supply_of(ability),
        save=ability["save"],
        banned=ability["banned"],
        notes=ability["notes"],
    )


def can_act(fighter: View) -> bool:
    """COM-64: whether a member or a creature has its action, or an attack that the action has paid for."""
    return bool(fighter["hp"] and (fighter["has_action"] or fighter["attacks_left"]))


def can_fight(ship: View) -> bool:
    """Whether it has HP and someone to crew it, whatever its status."""
    return bool(ship["hp"] and (ship["creature"] or any(member["hp"] for member in ship["crew"])))


def _to_act(ship: View) -> list[str]:
    if ship["creature"]:
        left = ship["attacks_left"]
        return [_counted(left, "more attack") if left else "its action"] * can_act(ship)
    return [
        each["name"] + f" ({_counted(each['attacks_left'], 'more attack')})" * bool(each["attacks_left"])
        for each in filter(can_act, ship["crew"])
    ]


def range_of(part: View) -> list[int] | None:
    """Normal and long, or one figure if they are the same."""
    return list(dict.fromkeys(map(int, part["range"].split("/")))) if part.get("range") else None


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
        attacks_left=part.get("attacks_left", 0),
        supply=supply_of(part),
    )


def _silhouette(encounter: Encounter, name: str, ship: View) -> str:
    """By the stock ship that it comes of, or else by its class."""
    ruleset, sheet = encounter.ruleset, next(each for each in encounter.ships if each.name == name)
    drawn = {each: each for each in ruleset.stock_creatures} if ship["creature"] else ruleset.looks["silhouettes"]
    kinds = (kind for each in (*sheet.known_as, name, ship["class"]) if (kind := as_id(each)) in drawn)
    return str(drawn.get(next(kinds, None), "creature" if ship["creature"] else "vehicle"))


def token_of(encounter: Encounter, name: str, ship: View, mark: str) -> Token:
    kind = title_of(ship["class"])
    return Token(
        name=name,
        mark=mark,
        side=ship["side"],
        kind=kind,
        at=ship["at"],
        heading=ship["heading"],
        status=ship["status"],
        creature=ship["creature"],
        silhouette=_silhouette(encounter, name, ship),
    )


def card_of(encounter: Encounter, name: str, ship: View, mark: str) -> Card:
    ruleset = encounter.ruleset
    gauges = [Gauge(name="HP" if ship["creature"] else "hull", value=ship["hp"], most=ship["max_hp"])]
    gauges += [
        Gauge(name=key, value=ship[key], most=ship[f"max_{key}"]) for key in ruleset.figures if ship.get(f"max_{key}")
    ]
    keys = [key for key in ruleset.figures if f"max_{key}" not in ship]
    return Card(
        **token_of(encounter, name, ship, mark),
        gauges=gauges,
        figures=[f"AC {ship['ac']}", f"speed {ship['speed']}", *ship_figures(ship | {"states": []}, keys)],
        states=ship.get("states", []),
        effects=_effects(ruleset, ship) + ability_effects(ship),
        crew=[_part(ruleset, each, member_figures(each, keys), can_act(each)) for each in ship["crew"]],
        weapons=[_part(ruleset, each, weapon_figures(each, keys), not each["fired"]) for each in ship["weapons"]],
        hardpoints=[_part(ruleset, each, each["slot"], True) for each in ship.get("hardpoints", ())],
        abilities=[_ability(each) for each in ship["abilities"]],
        to_act=_to_act(ship),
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
    return [card_of(encounter, name, ship, letters[name]) for name, ship in view["ships"].items()]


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


def sky_of(encounter: Encounter, view: View) -> str:
    return str(encounter.ruleset.looks["sky"].get(view["scale"] or "any", "sky"))


def scene_of(encounter: Encounter, view: View) -> Scene:
    return Scene(
        name=view["name"],
        ruleset=view["ruleset"],
        round=view["round"],
        winner=view["winner"],
        active=None if view["winner"] else view["active"],
        turn_order=view["turn_order"],
        terrain=terrain_rows(encounter, view),
        sky=sky_of(encounter, view),
        objectives={side: objective_of(view, side) for side in view["objectives"]},
        aims=list(aims_of(encounter, view)),
        surprised=view["surprised"] if view["round"] <= 1 else [],
        ending=view["ending"] and view["ending"]["text"],
    )


def lines_of(events: Iterable[Event]) -> list[Line]:
    return [Line(kind=event.kind, text=event.text, rule=event.rule) for event in events]
