"""One dense layer of a network that the engine runs."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Final

from vehenv.engine.compiler import rule
from vehenv.engine.compiling.vectors import LANES, product_maker
from vehenv.engine.records import Int16, Int64, Record

_WIDE: Final = 8 * LANES
_MEDIUM: Final = 4 * LANES


class Layer(Record):
    """Where its biases start among an actor's weights. A row for each input follows them."""

    start: Int64
    inputs: Int16
    width: Int16  # padded to whole vectors


_wide_product = product_maker(_WIDE)
_medium_product = product_maker(_MEDIUM)
_narrow_product = product_maker(LANES)


@rule
def clear(values: MutableSequence[float], start: int, count: int) -> None:
    for index in range(start, start + count):
        values[index] = 0.0


@rule
def add_products(
    layer: Layer,
    weights: Sequence[float],
    actor: int,
    inputs: Sequence[float],
    first: int,
    is_rectified: bool,
    base: Sequence[float],
    base_at: int,
    sums: MutableSequence[float],
    to: int,
) -> None:
    """Add a layer's products to `base`, which is its biases or else another layer's sums."""
    done, width, count = 0, layer.width, layer.inputs
    rows = actor + layer.start + width
    while done < width:
        place, start, at = to + done, base_at + done, rows + done
        if width - done >= _WIDE:
            _wide_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += _WIDE
        elif width - done >= _MEDIUM:
            _medium_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += _MEDIUM
        else:
            _narrow_product(sums, place, base, start, weights, at, width, inputs, first, count, is_rectified)
            done += LANES
