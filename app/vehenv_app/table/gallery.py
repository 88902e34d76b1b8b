"""The pictures of maps and tokens that the table has been given. Each is kept as WebP, under a name that hashes it."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import Final

from pydantic import BaseModel

from vehenv import Encounter
from vehenv.files.pictures import Picture
from vehenv.files.writing import write_file

_MAP_PIXELS: Final = 4096
TOKEN_PIXELS: Final = 256
_NAME: Final = re.compile(r"[0-9a-f]{32}\.webp")


class Pictures(BaseModel):
    """Each is served at /pictures/NAME."""

    map: str | None = None
    tokens: dict[str, str] = {}
    """By ship."""


class Gallery:
    def __init__(self, table_folder: Path) -> None:
        self._folder = table_folder / "pictures"

    def path_of(self, name: str) -> Path | None:
        return self._folder / name if _NAME.fullmatch(name) and (self._folder / name).exists() else None

    def _keep(self, picture: Picture, pixels: int) -> str:
        name = f"{hashlib.sha256(picture.data + repr((picture.box, pixels)).encode()).hexdigest()[:32]}.webp"
        if not self.path_of(name):
            write_file(self._folder / name, picture.as_webp(pixels))
        return name

    def keep(self, encounter: Encounter) -> Pictures:
        return Pictures(
            map=self._keep(encounter.picture, _MAP_PIXELS) if encounter.picture else None,
            tokens={sheet.name: self._keep(sheet.token, TOKEN_PIXELS) for sheet in encounter.ships if sheet.token},
        )

    def at_hand(self, pictures: Pictures) -> Pictures:
        """A save from another table names pictures that did not come with it."""
        tokens = {ship: name for ship, name in pictures.tokens.items() if self.path_of(name)}
        return Pictures(map=pictures.map if self.path_of(pictures.map or "") else None, tokens=tokens)
