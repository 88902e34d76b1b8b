"""What all the table's routes share."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from vehenv_app.table.open_games import OpenGames


def _games(request: Request) -> OpenGames:
    games: OpenGames = request.app.state.games
    return games


TheGames = Annotated[OpenGames, Depends(_games)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(Body):
    files: dict[str, Base64Bytes] = Field(min_length=1, max_length=64, description="By name, in base 64.")


class Download(TypedDict):
    name: str
    text: str


def in_base64(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: b64encode(data).decode() for name, data in files.items()}
