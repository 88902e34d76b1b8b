"""What `vehenv table FILE` opens first."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vehenv import load_encounter
from vehenv.encounters.loading import open_encounter
from vehenv.files.folders import DISK
from vehenv.files.saves import looks_like_save, read_save
from vehenv_app.table.open_games import OpenGames


def first_page(
    source: str | None, options: Mapping[str, Any] | None, games: OpenGames
) -> tuple[str, dict[str, Any] | None, dict[str, bytes]]:
    """The end of the GM's link; and for an encounter, what `GET draft` answers."""
    if not source:
        return "", None, {}
    if os.path.isfile(source) and looks_like_save(Path(source)):  # noqa: PTH113 (`Path` raises if too long)
        kept = games.storage.id_of(Path(source))
        game = games.game(kept) if kept else games.take_up(read_save(Path(source)), source, DISK)
        return f"#battle/{game.id}", None, {}
    draft, file = games.portable(load_encounter(source, options), DISK), Path(str(open_encounter(source).file))
    return "#draft", draft, {file.name: file.read_bytes()}
