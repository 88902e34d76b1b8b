"""A battle as the players may see it. Only what is listed here leaves the server."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Final

from vehenv import Battle, Encounter, Event
from vehenv.battle.abilities import changes_in_words
from vehenv.battle.drawing import View
from vehenv.battle.story import in_a_list
from vehenv.engine.hooks import is_hidden
from vehenv.engine.records import as_records
from vehenv.engine.state import State
from vehenv.engine.vocabulary import Label
from vehenv_app.reports.cards import (
    Card,
    Effect,
    Line,
    Scene,
    Token,
    ability_effects,
    card_of,
    marks_of,
    scene_of,
    token_of,
)
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.sightings import Mentions, first_sightings
from vehenv_app.table.strokes import Stroke, strokes_of

_LOG_LINES: Final = 100  # a limit in steps would move as an unseen ship acts
_FATES: Final = ("surrenders", "leaves", "escaped", "destroyed", "slain", "disabled", "captured")
_PLAIN_TO_SEE: Final = ("turn", "surprised", "order", "arrives", *_FATES)
_OF_OBJECTIVES: Final = ("objective_met", "objective_failed")
_PARTS: Final = ("crew", "weapons", "hardpoints", "abilities")


class Sighting(Token):
    """An enemy, without its numbers."""

    looks: str
    effects: list[Effect]
    """Those that the party has laid on it."""


class PlayersState(Scene):
    ships: list[Card]
    enemies: list[Sighting]
    prompt: str | None
    log: list[Line]
    strokes: list[Stroke]
    pictures: Pictures


def _harmed(ship: View) -> str:
    return "wounded" if ship["creature"] else "damaged"


def _looks(ship: View) -> str:
    share = ship["hp"] / ship["max_hp"]
    if ship["status"] != "active":
        return str(ship["status"])
    return "unharmed" if share == 1 else _harmed(ship) if share > 0.5 else f"badly {_harmed(ship)}"


def _sighting(encounter: Encounter, view: View, name: str, mark: str) -> Sighting:
    ship = view["ships"][name]
    laid = [each for each in ship["ability_effects"] if view["ships"][each["source"]]["side"] == "players"]
    effects = ability_effects({"ability_effects": laid})
    return Sighting(**token_of(encounter, name, ship, mark), looks=_looks(ship), effects=effects)


def _without_secrets(view: View, ship: View) -> View:
    """Notes and motives are the GM's, even on the party's ships. So are the source and the end of an enemy's effect."""
    parts = {key: [part | {"notes": None} for part in ship.get(key, ())] for key in _PARTS}
    effects = [
        each
        if view["ships"][each["source"]]["side"] == "players"
        else each | {"text": changes_in_words(each["changes"])}
        for each in ship["ability_effects"]
    ]
    return ship | parts | {"notes": None, "motives": {}, "ability_effects": effects}


def _told(event: Event, ship: View) -> str | None:
    """A roll's figures would give away an enemy's bonus or AC, whoever makes it."""
    is_enemy, is_recharge = ship["side"] == "enemies", event.roll and event.rule == Label.RECHARGE.rule
    if event.kind == "ruling" or (is_enemy and (event.unseen or is_recharge)):
        return None
    if event.roll:
        return f"{event.roll.purpose.capitalize()} ({event.ship}): {event.roll.result}." if event.roll.result else None
    if not is_enemy or event.kind in _PLAIN_TO_SEE:
        return event.text
    if event.kind == "move":  # without its purpose, which follows the square
        return event.text[: event.text.index("]", len(event.ship or ""))] + "]."
    if event.kind == "shrugs_off":
        return f"{event.ship} shrugs it off."
    return f"{event.ship} is {_harmed(ship)}." if event.kind == "hull_damage" and event.amount else None


def _lines_backwards(battle: Battle, view: View, met: Mapping[str, int]) -> Iterator[tuple[int, Line]]:
    """With its step, each line that names only ships which the players had met by then."""
    mentions, is_ending_told = Mentions(battle.encounter), _ending(view, met) is not None
    for step, events in reversed(list(enumerate(battle.history))):
        for event in reversed(events):
            if event.ship is None:
                text = event.text if is_ending_told or event.kind not in _OF_OBJECTIVES else None
            else:
                text = _told(event, view["ships"][event.ship])
                named = {event.ship, *mentions.ships_in(text or "")}
                text = text if all(name in met and met[name] <= step for name in named) else None
            if text:
                yield step, Line(kind=event.kind, text=text, rule="")


def _ending(view: View, met: Mapping[str, int]) -> View | None:
    """None if it would tell of the enemies' objectives, or of a ship that the players never met."""
    ending: View | None = view["ending"]
    if not ending or ending["objective"] is None:
        return ending
    own = view["objectives"]["players"]
    meant = [each for each in own if ending["kind"] == "failed" or each["objective"] == ending["objective"]]
    is_known = all(name in met for each in meant for name in each["ships"])
    return ending if ending["side"] == "players" and is_known else None


def _objectives(view: View, met: Mapping[str, int]) -> Iterator[View]:
    """The players' own, as far as they are about ships that the players have met."""
    for objective in view["objectives"]["players"]:
        named = objective["ships"]
        known = [name for name in named if name in met]
        if known == named:
            yield objective
        elif known:
            yield objective | {"ships": known, "text": objective["text"].replace(in_a_list(named), in_a_list(known))}


def _turn_steps(battle: Battle) -> list[tuple[int, str | None]]:
    history = battle.history
    return [(step, event.ship) for step, events in enumerate(history) for event in events if event.kind == "turn"]


def _past_unmet_ships(battle: Battle, met: Mapping[str, int]) -> Battle:
    """The opening, as if the unmet ships that go first had ended their turns. It never looks beyond round 1."""
    ahead = battle.rewound(0)
    while ahead.deciding not in met and not ahead.view()["prompt"]:
        ahead.play("end_turn")
        if ahead.winner or ahead.view()["round"] > 1:
            return battle.rewound(0)
    return ahead


def _as_shown(battle: Battle, view: View, met: Mapping[str, int]) -> Battle:
    """While an unmet ship has the turn the screen stands still, unless something happens that the players can see."""
    turns, is_asked = _turn_steps(battle), view["prompt"] and view["prompt"]["ship"] in met
    if not turns or turns[-1][1] in met or view["winner"] or is_asked:
        return battle
    last_seen = max((place for place, (_, ship) in enumerate(turns) if ship in met), default=-1)
    began = turns[last_seen + 1][0]
    latest = (step for step, line in _lines_backwards(battle, view, met) if line["kind"] not in ("round", "surprised"))
    if next(latest, 0) > began:
        return battle
    return battle.rewound(began - 1) if began else _past_unmet_ships(battle, met)


def players_state(battle: Battle, pictures: Pictures) -> PlayersState:
    view = battle.view()
    met = first_sightings(battle, view)
    if (shown := _as_shown(battle, view, met)) is not battle:
        battle, view = shown, shown.view()
        met = first_sightings(battle, view)
    encounter, (record,), letters = battle.encounter, as_records(battle.as_batch().battles, State), marks_of(view, met)
    ships, enemies = list[Card](), list[Sighting]()
    for (name, ship), held in zip(view["ships"].items(), record.ships, strict=False):
        if ship["side"] == "players":
            ships.append(card_of(encounter, name, _without_secrets(view, ship), letters[name]))
        elif name in met and not is_hidden(record, held):
            enemies.append(_sighting(encounter, view, name, letters[name]))
    seen, prompt, asked = [ship["name"] for ship in (*ships, *enemies)], view["prompt"], None
    active = next((ship for _, ship in reversed(_turn_steps(battle)) if ship in met), None)
    known = {
        "turn_order": [name for name in view["turn_order"] if name in seen],
        "active": active if active in seen else None,
        "objectives": {"players": list(_objectives(view, met))},
        "surprised": [side for side in view["surprised"] if side == "players" or enemies],
        "ending": _ending(view, met),
    }
    if prompt and view["ships"][prompt["ship"]]["side"] == "players":
        asked = Mentions(encounter).without(view["ships"].keys() - met.keys(), prompt["text"])
    log = [line for _, line in islice(_lines_backwards(battle, view, met), _LOG_LINES)][::-1]
    return PlayersState(
        **scene_of(encounter, view | known),
        ships=ships,
        enemies=enemies,
        prompt=asked,
        log=log,
        strokes=strokes_of(battle, seen),
        pictures=Pictures(
            map=pictures.map, tokens={name: each for name, each in pictures.tokens.items() if name in seen}
        ),
    )
