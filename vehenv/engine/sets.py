"""Small sets: of verbs, roles, ships, members. A set is one integer, so it fits in a record, and only this module
knows its bits.

An item is a code or an index from 0 to 62, or a ship, member or weapon, which stands for its index; never `NONE`.
`codes.bits` makes a constant set, `a | b` is the union, and an empty set is false. No function changes its argument.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Final, Protocol

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from vehenv.engine.compiler import rule
from vehenv.engine.compiling.lowering import native

EMPTY: Final = 0


class _Indexed(Protocol):
    index: int


Item = int | _Indexed


@rule
def only(item: Item) -> int:
    """The set of one item."""
    return 1 << _index_of(item)


@rule
def span(first: int, end: int) -> int:
    """The set of the indices from `first` up to but not including `end`."""
    return only(end) - only(first)


@rule
def has(items: int, item: Item) -> bool:
    return (int(items) >> _index_of(item)) & 1 == 1


@rule
def add(items: int, item: Item) -> int:
    return int(items) | only(item)


@rule
def remove(items: int, item: Item) -> int:
    return without(items, only(item))


@rule
def without(items: int, others: int) -> int:
    return int(items) & ~int(others)


@rule
def intersection(items: int, others: int) -> int:
    return int(items) & int(others)


@rule
def overlaps(items: int, others: int) -> bool:
    return intersection(items, others) != EMPTY


def count_of(items: int) -> int:
    return int(items).bit_count()


def first_of(items: int) -> int:
    """The lowest index in a set that is not empty."""
    return (int(items) & -int(items)).bit_length() - 1


def indices_in(items: int) -> Iterator[int]:
    """From the lowest up, for a `for` loop."""
    while items:
        yield first_of(items)
        items = remove(items, first_of(items))


def _index_of(item: Item) -> int:
    return int(getattr(item, "index", item))  # type: ignore[arg-type]


# The last four, as machine code.


class _Cursor(types.SimpleIteratorType):  # type: ignore[misc]
    """Points at the items that a loop has yet to visit."""


register_model(_Cursor)(models.OpaqueModel)
_CURSOR: Final = _Cursor("set_cursor", types.int64)


def _emit_cursor(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, values[0]), cgutils.voidptr_t)


def _emit_next(context: Any, builder: Any, signature: Any, values: Sequence[Any], result: Any) -> None:
    cursor = builder.bitcast(values[0], cgutils.intp_t.as_pointer())
    left = builder.load(cursor)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), cursor)


def _emit_index(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    kind, value = signature.args[0], values[0]
    if isinstance(kind, types.Record):
        kind, value = kind.typeof("index"), context.get_getattr(kind, "index")(context, builder, kind, value, "index")
    return context.cast(builder, value, kind, types.int64)


native(count_of, lambda _: types.int64, lambda _, builder, __, values: builder.ctpop(values[0]))
native(first_of, lambda _: types.int64, lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit))
native(indices_in, lambda _: _CURSOR, _emit_cursor)
lower_builtin("iternext", _Cursor)(iternext_impl(RefType.UNTRACKED)(_emit_next))
native(_index_of, lambda _: types.int64, _emit_index)
