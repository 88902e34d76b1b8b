"""A GM's pictures: a map's, or a ship's token."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from typing import Final

from PIL import ExifTags, Image, ImageOps

from vehenv.errors import InputError, Problem

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

MAX_PIXELS: Final = 89_000_000
"""Just under the number at which Pillow suspects a bomb. It allows 64 by 64 squares of 140 pixels."""

_FORMATS: Final = ("PNG", "JPEG", "WEBP", "GIF")
_SIGNATURE: Final = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a", re.DOTALL)
_UPRIGHT, _ON_ITS_SIDE = 1, (5, 6, 7, 8)  # EXIF orientations
_TOO_LARGE: Final = f"a picture has at most {MAX_PIXELS // 10**6} million pixels; export it at a smaller size"


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


@contextmanager
def _opened(data: bytes, name: str | None) -> Iterator[Image.Image]:
    """Only the header has been read."""
    if not is_picture(data):
        raise InputError(Problem("this is not a PNG, JPEG, WebP or GIF picture; save it as one of those", name))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError:
        raise InputError(Problem(_TOO_LARGE, name)) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(Problem("this picture is cut short or damaged", name)) from None


def _orientation(image: Image.Image) -> object:
    """A photo may be stored on its side. `getexif` would decode a PNG to look for that."""
    return image.getexif().get(ExifTags.Base.Orientation, _UPRIGHT) if "exif" in image.info else _UPRIGHT


@dataclass(frozen=True)
class Picture:
    """An image file's bytes, and the part of it that is shown, if that is not the whole."""

    data: bytes = field(repr=False)
    box: Box | None = None
    """It may reach past the picture's edges."""
    name: str | None = field(default=None, compare=False)
    """Its file, for errors."""

    def measure(self) -> tuple[int, int]:
        """The whole picture's width and height, as a viewer shows it. This checks the header, and decodes nothing."""
        with _opened(self.data, self.name) as image:
            return (image.height, image.width) if _orientation(image) in _ON_ITS_SIDE else image.size

    def as_webp(self, longest: int) -> bytes:
        """Drawn anew, so that nothing but its pixels is ever passed on."""
        with _opened(self.data, self.name) as stored:
            image = (stored if _orientation(stored) == _UPRIGHT else ImageOps.exif_transpose(stored)).convert("RGBA")
        left, top, right, bottom = self.box or (0, 0, *image.size)
        scale = min(1, longest / max(right - left, bottom - top))

        def scaled(width: float, height: float) -> tuple[int, int]:
            return max(1, round(width * scale)), max(1, round(height * scale))

        canvas = Image.new("RGBA", scaled(right - left, bottom - top))
        x, y, end_x, end_y = max(left, 0), max(top, 0), min(right, image.width), min(bottom, image.height)
        if x < end_x and y < end_y:
            part = image.resize(scaled(end_x - x, end_y - y), box=(x, y, end_x, end_y), reducing_gap=2)
            canvas.paste(part, (round((x - left) * scale), round((y - top) * scale)))
        canvas.save(out := BytesIO(), "WEBP", quality=85)
        return out.getvalue()
