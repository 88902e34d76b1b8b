"""From an encounter's `map`, and the files that it names, to plain squares and the picture under them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Final, NamedTuple

from vehenv.encounters.deployment import Square
from vehenv.encounters.walls import Obstacles, obstacles_of
from vehenv.engine.state import MAX_MAP
from vehenv.errors import InputError, Problem
from vehenv.files.encounter import DEFAULT_MAP_SIZE, MapSpec
from vehenv.files.folders import Files
from vehenv.files.pictures import Box, Picture, is_picture
from vehenv.files.reading import MAX_EXPORT_BYTES
from vehenv.files.source import Place
from vehenv.files.validation import validate
from vehenv.files.vtt.exports import Export, read_any
from vehenv.files.vtt.loose import printable
from vehenv.files.vtt.plans import Features, Line, Plan, Point, nearest_whole
from vehenv.files.vtt.scenes import scene_plan
from vehenv.files.vtt.universal import universal_plan

_TO_THE_TOP_LEFT: Final = 1e-6  # the middle of a token of 2 by 2 is a corner


@dataclass(frozen=True)
class BattleMap:
    area: MapSpec
    """With only `size` or `rows`."""
    picture: Picture | None = None
    tokens: tuple[tuple[str, Square | None], ...] = ()
    """A scene's, by name. One that is off the map has no square."""
    warnings: tuple[Problem, ...] = ()
    is_imported: bool = False


class _Window(NamedTuple):
    """The part of a source that is played on, in the source's squares."""

    x: int
    y: int
    width: int
    height: int
    coarsen: int

    @property
    def extent(self) -> Point:
        return self.width / self.coarsen, self.height / self.coarsen

    @property
    def size(self) -> tuple[int, int]:
        """In the map's squares."""
        return math.ceil(self.extent[0]), math.ceil(self.extent[1])

    def moved(self, point: Point) -> Point:
        return (point[0] - self.x) / self.coarsen, (point[1] - self.y) / self.coarsen

    def lines(self, lines: tuple[Line, ...]) -> list[Line]:
        return [(self.moved(start), self.moved(end)) for start, end in lines]

    def square_at(self, point: Point) -> Square | None:
        x, y = (math.floor(each - _TO_THE_TOP_LEFT) for each in self.moved(point))
        return (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None


@lru_cache(maxsize=2)  # the builder loads the same file again at each keystroke
def _source(data: bytes, name: str) -> Plan | Picture:
    kind, root = read_any(data, name)
    if kind == Export.PICTURE:
        return Picture(data, name=name)
    if kind not in (Export.UNIVERSAL_VTT, Export.SCENE):
        cause = "a map is a PNG, JPEG, WebP or GIF picture, a Universal VTT file or a Foundry scene"
        raise InputError(Problem(f"{cause}, and this is {kind.value if kind else 'none of those'}", name))
    return scene_plan(root) if kind == Export.SCENE else universal_plan(root)


def source_at(place: Place, files: Files) -> Plan | Picture:
    name = files.require(place)
    return _source(files.contents(name, MAX_EXPORT_BYTES), name)


def _own_picture(plan: Plan, place: Place, files: Files, warnings: list[Problem]) -> Picture | None:
    """A path in an export leads into another program's folders, so it is looked for only beside the export."""
    file = files.require(place)
    if not isinstance(plan.image, str):
        return Picture(plan.image, name=file) if plan.image else None
    wanted = PurePosixPath(plan.image.replace("\\", "/")).name
    found = files.find(Place(wanted, file=file)) if PurePosixPath(wanted).suffix else None
    if found and is_picture(data := files.contents(found, MAX_EXPORT_BYTES)):
        return Picture(data, name=found)
    warnings.append(
        place.problem(f"its picture, {printable(wanted)}, is not in the file; put it beside it, or give `picture`")
    )
    return None


def _plan_of_picture(spec: MapSpec, pixels: Point, place: Place, warnings: list[Problem]) -> Plan:
    """`pixels` are those right of and below the offset."""
    is_cut = spec.crop or spec.coarsen > 1
    typed = spec.size or (spec.extent if spec.rows and not (spec.grid or is_cut) else None)
    if typed and not (spec.grid and is_cut):
        return Plan(Export.PICTURE, typed, ((0, 0), typed))
    grid = spec.grid or max(pixels) / max(DEFAULT_MAP_SIZE)
    size = nearest_whole(pixels[0] / grid), nearest_whole(pixels[1] / grid)
    if spec.grid and not min(size):
        raise place.at("grid").error(
            f"these are pixels to a square, and the picture has {pixels[0]:g} by {pixels[1]:g}"
        )
    size = max(1, size[0]), max(1, size[1])
    if not spec.grid:
        mend = "give `grid`, the pixels to a square, or `size`"
        warnings.append(
            place.problem(f"a picture has no grid, so it is taken as {size[0]} by {size[1]} squares; {mend}")
        )
    return Plan(Export.PICTURE, size, ((0, 0), size))


def oversize(size: tuple[int, int], coarsen: int = 1) -> str | None:
    """If a map is too large, what the GM can do about it."""
    if max(size) <= MAX_MAP * coarsen:
        return None
    factor, part = math.ceil(max(size) / MAX_MAP), [0, 0, *(min(each, MAX_MAP) for each in size)]
    return (
        f"the map is {size[0]} by {size[1]} squares, and a battle has at most {MAX_MAP} by {MAX_MAP} (COM-34); under "
        f"`map`, keep a part with `crop: {part}` (x, y, width, height), or join squares with `coarsen: {factor}`"
    )


def _window(spec: MapSpec, whole: tuple[int, int], place: Place) -> _Window:
    x, y, width, height = spec.crop or (0, 0, *whole)
    if x + width > whole[0] or y + height > whole[1]:
        raise place.at("crop").error(f"this reaches past the map, which is {whole[0]} by {whole[1]} squares")
    size = (window := _Window(x, y, width, height, spec.coarsen)).size
    if cause := oversize((width, height), spec.coarsen):
        raise place.error(cause)
    made = f"the file makes a map of {size[0]} by {size[1]} squares"
    if spec.size not in (None, whole, size):
        raise place.at("size").error(f"{made}, so leave `size` out; `crop` keeps a part of it")
    if spec.rows and spec.extent != size:
        raise place.at("rows").holding(None).error(f"{made}, but the rows make {spec.extent[0]} by {spec.extent[1]}")
    return window


def _box(spec: MapSpec, plan: Plan, pixels: Point, window: _Window) -> Box:
    """Without a `grid`, the picture is stretched."""
    (start, covered), corner = plan.covered, (window.x, window.y)

    def edges(axis: int) -> Point:
        grid = spec.grid or pixels[axis] / covered[axis]
        first = spec.offset[axis] + (corner[axis] - (0 if spec.grid else start[axis])) * grid
        return first, first + window.size[axis] * window.coarsen * grid

    (left, right), (top, bottom) = edges(0), edges(1)
    return left, top, right, bottom


@lru_cache(maxsize=8)
def _obstacles(features: Features, window: _Window) -> Obstacles:
    occupied = filter(None, (window.square_at(token.middle) for token in features.tokens))
    return obstacles_of(window.lines(features.walls), window.lines(features.doors), occupied, window.extent)


def _walled(features: Features, window: _Window, place: Place, warnings: list[Problem]) -> tuple[str, ...]:
    """The rows, if there is any obstacle."""
    (width, height), (blocked, gaps) = window.size, _obstacles(features, window)
    if features.closed_doors:
        cause = f"no rule opens a door, so its closed doors ({features.closed_doors}) are left open"
        warnings.append(place.problem(f"{cause}; to shut one, paint it in `rows`"))
    if gaps:
        cause = f"walls are left out beside {len(gaps)} squares, such as {list(gaps[0])}"
        warnings.append(place.problem(f"{cause}, where an obstacle would have closed a way; paint them in `rows`"))
    return tuple("".join(".#"[(x, y) in blocked] for x in range(width)) for y in range(height)) if blocked else ()


def map_of(place: Place, files: Files) -> BattleMap:
    """From the value of `map`."""
    spec = MapSpec() if place.node is None else validate(MapSpec, place)
    if spec.source is None and spec.picture is None:
        return BattleMap(spec)
    origin, warnings = place.at("from"), list[Problem]()
    source = None if spec.source is None else source_at(origin, files)
    plan, picture = (source, None) if isinstance(source, Plan) else (None, source)
    if spec.picture is not None:
        picture = files.picture(place.at("picture"))
    elif plan:
        picture = _own_picture(plan, origin, files, warnings)
    whole = picture.measure() if picture else (math.inf, math.inf)
    pixels = whole[0] - spec.offset[0], whole[1] - spec.offset[1]
    if min(pixels) < 1:
        raise place.at("offset").error(f"this is past the picture, which has {whole[0]} by {whole[1]} pixels")
    plan = plan or _plan_of_picture(spec, pixels, place, warnings)
    window, features = _window(spec, plan.size, place), plan.features
    warnings += map(origin.problem, plan.doubts)
    rows = spec.rows or (_walled(features, window, origin, warnings) if features.walls else ())
    return BattleMap(
        MapSpec.model_validate({"rows": rows} if rows else {"size": window.size}),
        picture and replace(picture, box=_box(spec, plan, pixels, window)),
        tuple((token.name, window.square_at(token.middle)) for token in features.tokens),
        tuple(warnings),
        is_imported=True,
    )
