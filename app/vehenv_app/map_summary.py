"""What `vehenv check` says of a picture, a Universal VTT map or a Foundry scene."""

from __future__ import annotations

from vehenv import Problem
from vehenv.encounters.maps import map_of, oversize, source_at
from vehenv.encounters.scene_starts import counted
from vehenv.files.folders import DISK
from vehenv.files.pictures import Picture
from vehenv.files.source import Place


def _pixels(picture: Picture) -> str:
    """Loading reads only a picture's header, so this is where a damaged one is found before game night."""
    picture.as_webp(1)
    width, height = picture.measure()
    return f"{width} by {height} pixels"


def summarise_map(file: str) -> tuple[str, tuple[Problem, ...]]:
    """The text, and the warnings."""
    source = source_at(Place(file), DISK)
    if isinstance(source, Picture):
        uses = "An encounter takes it as `map: {from: FILE, grid: PIXELS}`, or as a ship's `token`."
        return f"{file}: a picture of {_pixels(source)}. {uses}", ()
    (width, height), features = source.size, source.features
    lines = [
        f"{file}: {source.kind.value} of {width} by {height} squares{f', each {source.scale}' * bool(source.scale)}.",
        f"Walls: {len(features.walls):,}. Doors: {len(features.doors):,}.",
    ]
    if cause := oversize(source.size):
        return "\n".join(lines), tuple(Problem(each, file) for each in (cause, *source.doubts))
    ground = map_of(Place(file), DISK)
    if ground.picture:
        lines.append(f"Picture: {_pixels(ground.picture)}.")
    if ground.tokens:
        placed = (f"{name} at {list(square)}" if square else f"{name} off the map" for name, square in ground.tokens)
        lines.append(f"Tokens: {', '.join(counted(placed, most=100))}.")
    lines += [f"    {row}" for row in ground.area.rows]  # indented, to be pasted under `rows: |`
    return "\n".join(lines), tuple(Problem(each.cause, file) for each in ground.warnings)
