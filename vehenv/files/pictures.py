"""A GM's pictures: a map's, or a ship's token."""

from __future__ import annotations

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Picture:
    """An image file's bytes, and the part of it that is shown, if that is not the whole."""

    data: bytes = field(repr=False)
    box: Box | None = None

    def as_webp(self, longest: int) -> bytes:
        """Drawn anew, so that nothing but its pixels is ever passed on."""
        image = Image.open(BytesIO(self.data)).convert("RGBA")
        if self.box:
            image = image.crop(self.box)
        image.thumbnail((longest, longest))
        image.save(out := BytesIO(), "WEBP", quality=85)
        return out.getvalue()
