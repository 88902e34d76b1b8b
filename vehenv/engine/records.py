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
ShipSet = Annotated[int, np.int32, "ships"]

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


_PYTHON_TYPES: dict[type, type] = {
    np.bool_: bool,
    **dict.fromkeys((np.int8, np.int16, np.int32, np.int64), int),
    **dict.fromkeys((np.float32, np.float64), float),
}


class Numbers(np.ndarray[Any, Any]):
    """An array whose single items are Python's numbers, for the same reason as `_Fields`."""

    def __getitem__(self, key: Any) -> Any:
        value = super().__getitem__(key)
        return plain(value) if (plain := _PYTHON_TYPES.get(type(value))) else value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What NumPy works out from it is plain."""
        return np.asarray(array)[()] if return_scalar else np.asarray(array)


class _Fields(np.void):  # type: ignore[misc]
    """A record whose fields Python reads and writes as attributes, with the results that compiled code gets.

    Compiled code works in 64 bits whatever a field's width. NumPy's scalars would stay narrow, and so overflow or round
    early. A field is therefore read as a Python number, and cut to its width only when it is stored.
    """

    def __setattr__(self, name: str, value: Any) -> None:
        try:
            self[name] = value
        except OverflowError:
            self[name] = np.int64(value).astype(self.dtype[name])


def _reader(name: str) -> property:
    """`_Fields` has one for each name that any record uses, which is several times as quick as `__getattr__`."""

    def read(record: _Fields) -> Any:
        try:
            value = record[name]
        except (IndexError, KeyError, ValueError):
            raise AttributeError(name) from None
        if plain := _PYTHON_TYPES.get(type(value)):
            return plain(value)
        return value if value.dtype.names else value.view(Numbers)

    return property(read)


def _with_attributes(field: np.dtype[Any]) -> np.dtype[Any]:
    """Each record in it gets `_Fields` as its type. That loses its alignment, so the offsets are given."""
    if field.subdtype:
        return np.dtype((_with_attributes(field.base), field.shape))
    if field.fields is None:
        return field
    names, (formats, offsets) = list(field.fields), zip(*field.fields.values(), strict=True)
    layout = {"names": names, "formats": list(map(_with_attributes, formats)), "offsets": offsets}
    return np.dtype((_Fields, np.dtype(cast(Any, layout | {"itemsize": field.itemsize}), align=True)))


@cached
def dtype_of(declaration: type[Record]) -> np.dtype[np.void]:
    """The dtype of a declaration, whose fields Python can read as attributes."""
    return _with_attributes(_struct(declaration))


@cached
def _struct(declaration: type[Record]) -> np.dtype[np.void]:
    """Arrays come last, shortest first, so that the scalars share cache lines."""
    hints = get_type_hints(declaration, include_extras=True)
    for name in hints:
        if hasattr(np.void, name):
            raise TypeError(f"{declaration.__name__}.{name} is hidden by the NumPy attribute of that name")
        setattr(_Fields, name, _reader(name))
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


def stack(records: Sequence[Records]) -> Records:
    """Join arrays of records. `np.concatenate` would repack their fields."""
    return from_bytes(np.concatenate([as_bytes(each) for each in records]), records[0].dtype)
