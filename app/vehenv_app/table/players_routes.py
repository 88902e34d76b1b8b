"""Routes for the players' screens: what they show, and how to reach them."""

from __future__ import annotations

import segno
from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from vehenv_app.table.guard import PLAYERS_ROUTE, Access
from vehenv_app.table.players_view import PlayersState, players_state
from vehenv_app.table.routing import Body, TheGames

router = APIRouter(tags=["The players"])


class Links(TypedDict):
    players: str
    others: list[str]
    """The same link at this computer's other addresses."""
    qr: str | None
    """A picture of `players`, as a data URL. None if no other device can reach the table."""


class Screen(Body):
    battle: str | None


@router.get(PLAYERS_ROUTE.removeprefix("/api"))
def watch(games: TheGames) -> PlayersState | None:
    """The battle that the GM shows, without hidden ships, enemy numbers or advice."""
    game = games.shown()
    return players_state(game.position.battle, game.position.seating.pictures) if game else None


@router.get("/screen")
def screen(games: TheGames) -> Screen:
    """Which battle the players are shown."""
    game = games.shown()
    return Screen(battle=game.id if game else None)


@router.post("/screen")
def show(body: Screen, games: TheGames) -> Screen:
    """Show them another, or with null none."""
    games.show(body.battle)
    return body


@router.get("/links")
def links(request: Request) -> Links:
    """The link to give the players."""
    access: Access = request.app.state.access
    first, *others = access.players_links(request.url.port or 80)
    qr = segno.make(first).svg_data_uri(light="white") if access.is_shared else None
    return Links(players=first, others=others, qr=qr)
