"""Small files in the shapes that other programs export."""

import base64
import io
import json
import struct
import zlib

from PIL import Image

from vehenv.encounters.loading import build_encounter
from vehenv.files.folders import Bundle
from vehenv.files.source import Place


def picture(width, height, kind="PNG", colour="navy", **keywords):
    Image.new("RGB", (width, height), colour).save(out := io.BytesIO(), kind, **keywords)
    return out.getvalue()


def claiming_to_be(width, height):
    """A tiny PNG whose header gives another size."""
    data, header = picture(1, 1), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def ring(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def universal(width, height, walls=(), doors=(), origin=(0, 0), **keys):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    resolution = {"map_origin": points([origin])[0], "map_size": {"x": width, "y": height}, "pixels_per_grid": 10}
    return {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": list(map(points, walls)),
        "portals": [{"bounds": points(door), "closed": False, "freestanding": False} for door in doors],
        "image": base64.b64encode(picture(int(10 * width), int(10 * height), "WEBP")).decode(),
    } | keys


def scene(width=1000, height=800, **keys):
    """At 100 pixels a square, its padding of a quarter is 3 squares across and 2 down."""
    grid = {"size": 100, "type": 1, "distance": 5, "units": "ft"}
    return {"name": "Docks", "width": width, "height": height, "padding": 0.25, "grid": grid, "walls": []} | keys


def encoded(files):
    return {name: each if isinstance(each, bytes) else json.dumps(each).encode() for name, each in files.items()}


def load(area=None, files=(), players=("scout_skiff",), enemies=("scout_skiff",), **keys):
    sides = {"players": {"ships": list(players)}, "enemies": {"ships": list(enemies)}}
    return build_encounter(Place({"ruleset": "airship", "map": area, **sides, **keys}), Bundle(encoded(dict(files))))
