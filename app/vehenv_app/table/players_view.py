"""A battle as the players may see it. Only what is listed here leaves the server."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from vehenv import Battle, Event
from vehenv.battle.drawing import View, marks
from vehenv.engine.hooks import is_hidden
from vehenv.engine.records import as_records
from vehenv.engine.state import State
from vehenv_app.reports.cards import Card, Line, Scene, Token, card_of, scene_of, token_of

_LOG_STEPS: Final = 30
_PLAIN_TO_SEE: Final = ("turn", "order", "move", "arrives", "surrenders", "leaves", "escaped", "destroyed", "disabled")


class Sighting(Token):
    """An enemy, without its numbers."""

    looks: str


class PlayersState(Scene):
    ships: list[Card]
    enemies: list[Sighting]
    prompt: str | None
    log: list[Line]


def _looks(ship: View) -> str:
    share = ship["hp"] / ship["max_hp"]
    if ship["status"] != "active":
        return str(ship["status"])
    return "unharmed" if share == 1 else "damaged" if share > 0.5 else "badly damaged"


def _without_notes(ship: View) -> View:
    """Notes are the GM's, even on the party's ships."""
    parts = {key: [part | {"notes": None} for part in ship.get(key, ())] for key in ("crew", "weapons", "hardpoints")}
    return ship | parts | {"notes": None}


def _told(event: Event, is_enemy: bool) -> str | None:
    """A roll's figures would give away an enemy's bonus or AC, whoever makes it."""
    if event.kind == "ruling" or (is_enemy and event.unseen):
        return None
    if event.roll:
        return f"{event.roll.purpose.capitalize()} ({event.ship}): {event.roll.result}." if event.roll.result else None
    if not is_enemy or event.kind in _PLAIN_TO_SEE:
        return event.text
    return f"{event.ship} is damaged." if event.kind == "hull_damage" and event.amount else None


def _log(history: Sequence[Sequence[Event]], view: View) -> Iterator[Line]:
    for event in (event for events in history[-_LOG_STEPS:] for event in events):
        if text := _told(event, event.ship is not None and view["ships"][event.ship]["side"] == "enemies"):
            yield Line(kind=event.kind, text=text, rule="")


def players_state(battle: Battle) -> PlayersState:
    view, encounter, (record,) = battle.view(), battle.encounter, as_records(battle.as_batch().battles, State)
    ships, enemies = list[Card](), list[Sighting]()
    for (name, mark), ship, held in zip(marks(view).items(), view["ships"].values(), record.ships, strict=False):
        if ship["side"] == "players":
            ships.append(card_of(encounter.ruleset, name, _without_notes(ship), mark))
        elif not is_hidden(record, held):
            enemies.append(Sighting(**token_of(name, ship, mark), looks=_looks(ship)))
    seen, scene, prompt = [ship["name"] for ship in (*ships, *enemies)], scene_of(encounter, view), view["prompt"]
    scene["turn_order"] = [name for name in scene["turn_order"] if name in seen]
    scene["active"] = scene["active"] if scene["active"] in seen else None
    scene["objectives"] = {"players": scene["objectives"]["players"]}
    asked = prompt["text"] if prompt and view["ships"][prompt["ship"]]["side"] == "players" else None
    return PlayersState(**scene, ships=ships, enemies=enemies, prompt=asked, log=list(_log(battle.history, view)))
