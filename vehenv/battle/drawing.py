"""A battle's map and ships, as text and as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv.encounters.encounter import Encounter
from vehenv.engine.state import MAX_MAP, Terrain
from vehenv.files.encounter import TERRAIN_SIGNS

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

View = dict[str, Any]

_TO_REACH: Final = "*"
_SQUARE: Final = 16
_PANEL: Final = 256
_ROW: Final = 32
_INK: Final = (32, 36, 44)
_PAPER: Final = (250, 250, 247)
_TERRAIN: Final = {
    Terrain.OPEN: (214, 233, 248),
    Terrain.CLOUD: (255, 255, 255),
    Terrain.HAZARD: (246, 196, 83),
    Terrain.OBSTACLE: (92, 84, 76),
}
_SIDES: Final = {"players": (0, 90, 181), "enemies": (200, 50, 32)}


def _terrain(encounter: Encounter, view: View) -> NDArray[np.int8]:
    width, height = view["map"]
    return np.asarray(encounter.record["terrain"][0]).reshape(MAX_MAP, MAX_MAP)[:height, :width]


def marks(view: View) -> dict[str, str]:
    """A letter for each ship: capitals for the players, small letters for the enemies."""
    letters = {"players": iter(ascii_uppercase), "enemies": iter(ascii_lowercase)}
    return {name: next(letters[ship["side"]]) for name, ship in view["ships"].items()}


def _headline(view: View) -> str:
    return f"Round {view['round']}: " + (f"winner: {view['winner']}" if view["winner"] else f"{view['active']}'s turn")


def _status(ship: View) -> str:
    if ship["status"] == "waiting":
        return f"arrives in round {ship['arrives']}"
    if ship["status"] != "active":
        return str(ship["status"])
    return f"{ship['hp']}/{ship['max_hp']} HP" + (", fleeing" if ship["fleeing"] else "")


def _squares_to_reach(view: View) -> list[tuple[str, View]]:
    """Each side's `reach` objectives."""
    objectives = [(side, each) for side, own in view["objectives"].items() for each in own]
    return [(side, each) for side, each in objectives if "reach" in each["objective"]]


def terrain_rows(encounter: Encounter, view: View) -> list[str]:
    signs = list(TERRAIN_SIGNS)
    return ["".join(signs[terrain] for terrain in row) for row in _terrain(encounter, view).tolist()]


def map_rows(encounter: Encounter, view: View) -> list[str]:
    rows = list(map(list, terrain_rows(encounter, view)))
    for _, objective in _squares_to_reach(view):
        x, y = objective["objective"]["reach"]
        rows[y][x] = _TO_REACH
    for name, mark in marks(view).items():
        if view["ships"][name]["status"] == "active":
            x, y = view["ships"][name]["at"]
            rows[y][x] = mark
    return ["".join(row) for row in rows]


def as_text(encounter: Encounter, view: View) -> str:
    lines = [_headline(view), *map_rows(encounter, view)]
    for name, mark in marks(view).items():
        ship = view["ships"][name]
        harm = [f"{part['name']} {part['state']}" for part in ship.get("hardpoints", ()) if part["state"] != "healthy"]
        lines.append(", ".join([f"{mark} {name}: {_status(ship)}", f"AC {ship['ac']}", *harm]))
    lines += [f"{_TO_REACH} {side}: {objective['text']}" for side, objective in _squares_to_reach(view)]
    return "\n".join(lines) + "\n"


def _draw_mark(draw: ImageDraw, left: int, top: int, mark: str, ship: View) -> None:
    """Players are round and enemies square, so that colour is not the only sign. A waiting ship is hollow."""
    side = ship["side"]
    fill, ink = (_PAPER, _SIDES[side]) if ship["status"] == "waiting" else (_SIDES[side], _PAPER)
    shape = draw.ellipse if side == "players" else draw.rectangle
    shape((left, top, left + _SQUARE - 1, top + _SQUARE - 1), fill=fill, outline=_SIDES[side])
    draw.text((left + _SQUARE / 2, top + _SQUARE / 2), mark, fill=ink, anchor="mm", font_size=12)


def picture_size(encounters: Sequence[Encounter]) -> tuple[int, int]:
    """A width and a height that hold any of them. Each is a multiple of 16, as video encoders like."""
    width, height = (max(int(each.record[key][0]) for each in encounters) * _SQUARE for key in ("width", "height"))
    return width + _PANEL, max(height, _ROW * (max(len(each.ships) for each in encounters) + 1))


def as_picture(encounter: Encounter, view: View, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """RGB rows. Given a `size`, the picture is padded to it, and first shrunk if it must be."""
    from PIL import Image, ImageDraw

    ground = np.array(list(_TERRAIN.values()), np.uint8)[_terrain(encounter, view)]
    ground = ground.repeat(_SQUARE, axis=0).repeat(_SQUARE, axis=1)
    ground[::_SQUARE] = ground[::_SQUARE] * 0.93
    ground[:, ::_SQUARE] = ground[:, ::_SQUARE] * 0.93
    width = ground.shape[1]
    image = Image.new("RGB", picture_size([encounter]), _PAPER)
    image.paste(Image.fromarray(ground))
    draw = ImageDraw.Draw(image)
    draw.text((width + 8, 8), _headline(view), fill=_INK, font_size=13)
    for side, objective in _squares_to_reach(view):
        x, y = (each * _SQUARE for each in objective["objective"]["reach"])
        middle = _SQUARE // 2
        corners = [(x + middle, y), (x + _SQUARE, y + middle), (x + middle, y + _SQUARE), (x, y + middle)]
        draw.polygon(corners, outline=_SIDES[side], width=2)
    for row, (name, mark) in enumerate(marks(view).items(), 1):
        ship, left, top = view["ships"][name], width + 8, row * _ROW
        if ship["status"] == "active":
            _draw_mark(draw, ship["at"][0] * _SQUARE, ship["at"][1] * _SQUARE, mark, ship)
        _draw_mark(draw, left, top + 2, mark, ship)
        draw.text((left + 22, top), f"{name[:22]}: {_status(ship)}", fill=_INK, font_size=12)
        bar = _PANEL - 40
        draw.rectangle((left + 22, top + 17, left + 22 + bar, top + 21), fill=(215, 215, 212))
        if ship["hp"]:
            end = left + 22 + bar * ship["hp"] // ship["max_hp"]
            draw.rectangle((left + 22, top + 17, end, top + 21), fill=_SIDES[ship["side"]])
    frame = Image.new("RGB", size or image.size, _PAPER)
    image.thumbnail(frame.size)
    frame.paste(image)
    return np.array(frame)
