"""All the table's battles: starting them, opening them again, and which one the players are shown."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Final
from weakref import WeakValueDictionary

from pydantic import BaseModel, ValidationError

from vehenv import Battle, Encounter, InputError
from vehenv.encounters.encounter import with_all_present
from vehenv.files.folders import NO_FILES, Files
from vehenv.files.saves import Save, read_save
from vehenv.files.source import Place, plain
from vehenv.files.validation import FORMAT, blaming
from vehenv.files.values import parse_whole
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.table.compiling import make_playable
from vehenv_app.table.gallery import Gallery
from vehenv_app.table.game import Game, Position, Seating, SideName
from vehenv_app.table.shelves import new_id
from vehenv_app.table.storage import AgentRef, NoSuchBattle, Storage

_IN_MEMORY: Final = 4


def _turn_order(encounter: Encounter, seed: int, totals: Mapping[str, object]) -> list[str] | None:
    """Highest first. The engine rolls for those that have no total, waves included, and breaks ties."""
    if not totals:
        return None
    battle, rolled = Battle(with_all_present(encounter), seed), dict[str, int]()
    for event in battle.log:
        if event.roll and event.roll.purpose == "initiative" and event.ship:
            rolled.setdefault(event.ship, event.roll.total)
    order: list[str] = battle.view()["turn_order"]
    for name, total in totals.items():
        if name not in order:
            raise Place(name, "initiative").error("no such ship", order)
        with blaming(Place(total, f"initiative.{name}")):
            rolled[name] = parse_whole(total, -100, 200)
    return sorted(order, key=lambda name: -rolled.get(name, -1000))


class _Screen(BaseModel):
    """What the players are shown. A new battle takes its place, unless the GM chose none, or one that goes on."""

    format: int = FORMAT
    battle: str | None = None
    is_chosen: bool = False


class OpenGames:
    def __init__(self, storage: Storage) -> None:
        self.storage, self._lock = storage, threading.Lock()
        self.gallery = Gallery(storage.folder)
        self._open = WeakValueDictionary[str, Game]()  # one that a request still holds is never loaded twice
        self._recent: list[Game] = []
        self._screen_file, self._screen = storage.folder / ".players-screen", _Screen()
        with suppress(OSError, ValidationError):
            self._screen = _Screen.model_validate_json(self._screen_file.read_bytes())

    def _remember(self, game: Game) -> Game:
        self._open[game.id] = game
        self._recent = [game, *(each for each in self._recent if each is not game)][:_IN_MEMORY]
        return game

    def crews(self, encounter: Encounter, files: Files) -> dict[str, AgentRef]:
        return {
            sheet.name: self.storage.adopt(sheet.agent, encounter, files) for sheet in encounter.ships if sheet.agent
        }

    def portable(self, encounter: Encounter, files: Files) -> dict[str, Any]:
        """The encounter as a document that names no other file."""
        document, crews = plain(encounter.document), self.crews(encounter, files)
        for ship in document["players"]["ships"] + document["enemies"]["ships"]:
            ship |= {"agent": crews[ship["name"]]} if ship["name"] in crews else {}
        return dict(document)

    def _add(self, battle: Battle, seating: Seating, is_new: bool) -> Game:
        game = Game(new_id(), self.storage, Position(battle, seating))
        game.keep(game.position)
        with self._lock:
            self._remember(game)
        shown = self.shown()
        is_stale = self._screen.battle and (not shown or shown.position.battle.winner)
        if is_stale or not (self._screen.is_chosen or (shown and not is_new)):
            self._switch(_Screen(battle=game.id))
        return game

    def start(
        self,
        encounter: Encounter,
        seed: int | None = None,
        initiative: Mapping[str, object] | None = None,
        typed: Sequence[SideName] = ("players",),
        files: Files = NO_FILES,
    ) -> Game:
        """Begin an encounter, whose agents are in storage or among `files`."""
        seating = Seating(typed=list(typed), crews=self.crews(encounter, files), pictures=self.gallery.keep(encounter))
        seed = secrets.randbelow(10**9) if seed is None else seed
        make_playable(encounter.ruleset)
        position = Position(Battle(encounter, seed, _turn_order(encounter, seed, initiative or {})), seating)
        seating.opening_due = any(map(position.is_typed, position.battle.log))
        return self._add(position.battle, seating, is_new=True)

    @staticmethod
    def _revive(save: Save, name: str) -> Position:
        make_playable(get_ruleset(Place(save.encounter).at("ruleset")))
        return Position.from_save(save, name)

    def take_up(self, save: Save, name: str, files: Files) -> Game:
        """Go on with a copy of a save from elsewhere. A crew whose file is not at hand gets the default."""
        position = self._revive(save, name)
        encounter = position.battle.encounter
        named = {sheet.name: sheet.agent for sheet in encounter.ships if sheet.agent}
        named |= {ship: Place(ref, "agent") for ship, ref in position.seating.crews.items()}
        position.seating.crews = {}
        for ship, place in named.items():
            with suppress(InputError):
                position.seating.crews[ship] = self.storage.adopt(place, encounter, files)
        position.seating.pictures = self.gallery.at_hand(position.seating.pictures)
        return self._add(position.battle, position.seating, is_new=False)

    def game(self, battle_id: str) -> Game:
        with self._lock:
            if game := self._open.get(battle_id):
                return self._remember(game)
            path = self.storage.path_of(battle_id)
            if not path.exists():
                raise NoSuchBattle("there is no such battle")
            return self._remember(Game(battle_id, self.storage, self._revive(read_save(path), str(path))))

    def _switch(self, screen: _Screen) -> None:
        write_file(self._screen_file, screen.model_dump_json().encode())
        self._screen = screen

    def show(self, battle_id: str | None) -> None:
        """With None, the players' screens go blank."""
        self._switch(_Screen(battle=battle_id and self.game(battle_id).id, is_chosen=True))

    def shown(self) -> Game | None:
        with suppress(InputError):  # it has been erased, or no longer opens
            if self._screen.battle and self.storage.battles.get(self._screen.battle).shelf != "deleted":
                return self.game(self._screen.battle)
        return None
