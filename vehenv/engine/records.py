"""Fixed-size NumPy records, declared as annotated classes so that mypy checks the rules that read them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from vehenv.engine.codes import Code

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
Float64 = Annotated[float, np.float64]
# Fields that name ships say so, since reinforcements renumber them.
ShipIndex = Annotated[int, np.int8, "ship"]
ShipSet = Annotated[int, np.int32, "ships, as bits"]

Records = NDArray[np.void]
"""An array of records, as Python code holds it."""


class Record:
    """Base of record declarations. These classes describe memory and are never instantiated.

    A field is a bool, a sized number, a `Code`, another record, or `Annotated[Sequence[field], length]`.
    """


R = TypeVar("R", bound=Record)
F = TypeVar("F", bound=Callable[..., Any])


def cached(function: F) -> F:
    """`functools.cache`, keeping the function's own signature, which mypy needs to accept classes as arguments."""
    return cast(F, cache(function))


@cached
def dtype_of(declaration: type[Record]) -> np.dtype[np.void]:
    """The dtype of a declaration, whose fields Python can read as attributes."""
    return np.dtype((np.record, _struct(declaration)))


def _struct(declaration: type[Record]) -> np.dtype[np.void]:
    """Arrays come last, shortest first, so that the scalars share cache lines."""
    hints = get_type_hints(declaration, include_extras=True)
    for name in hints:
        if hasattr(np.record, name):
            raise TypeError(f"{declaration.__name__}.{name} is hidden by the NumPy attribute of that name")
    fields = [(name, _field_dtype(hint)) for name, hint in hints.items()]
    fields.sort(key=lambda field: field[1].itemsize if field[1].shape else 0)
    return np.dtype(fields, align=True)


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)[:2]
        if isinstance(detail, int):
            return np.dtype((_field_dtype(get_args(inner)[0]), (detail,)))
        return cast("np.dtype[Any]", np.dtype(detail))
    if hint is bool:
        return np.dtype(np.bool_)
    return np.dtype(np.int8) if issubclass(hint, Code) else _struct(hint)


def blanks(declaration: type[Record], count: int) -> Records:
    """An array of zeroed records."""
    return np.zeros(count, dtype_of(declaration))


def blank(declaration: type[R]) -> R:
    """One zeroed record."""
    return cast(R, blanks(declaration, 1)[0])


def as_records(array: Records, declaration: type[R]) -> Sequence[R]:
    """The same array, typed for reading fields by name."""
    return cast(Sequence[R], array)


def as_bytes(array: Records) -> NDArray[np.uint8]:
    """A view with one row of bytes per record. NumPy copies records field by field, and bytes far faster."""
    return array.view(np.uint8).reshape(*array.shape, array.itemsize)


def from_bytes(data: NDArray[np.uint8], dtype: np.dtype[np.void]) -> Records:
    """The inverse of `as_bytes`."""
    return data.view(dtype)[..., 0]


def copy_of(array: Records) -> Records:
    """A copy that includes the padding, so that equal records have equal bytes."""
    return from_bytes(as_bytes(array).copy(), array.dtype)


def assign(record: Record, **fields: object) -> None:
    """Set several fields from Python."""
    for name, value in fields.items():
        cast(Any, record)[name] = value
