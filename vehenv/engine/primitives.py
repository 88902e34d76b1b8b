"""The few operations that need one body for Python and another for machine code."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, Final, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from vehenv.engine.compiling.lowering import JOURNALLED, native, record_type
from vehenv.engine.records import R, Record, blank, dtype_of

LOW_63_BITS: Final = 2**63 - 1
_WORD: Final = ir.IntType(64)
CACHE_LINE: Final = 64
_RECORD_ALIGNMENT: Final = 8  # that of the widest field
_COUNTING: Final = threading.Lock()
# The arguments of `llvm.prefetch`.
_FOR_READING: Final = 0
_INTO_EVERY_CACHE: Final = 3
_AS_DATA: Final = 1


def scratch_maker(declaration: type[R]) -> Callable[[], R]:
    """A function that gives an *uninitialised* record on its caller's stack. The caller must not return it."""

    def make() -> R:
        return blank(declaration)

    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        with builder.goto_entry_block():
            pointer = builder.alloca(context.get_data_type(signature.return_type))
        pointer.align = _RECORD_ALIGNMENT
        return pointer

    native(make, lambda: record_type(declaration), emit)
    return make


def address_reader(declaration: type[R]) -> Callable[[int], R]:
    """A function that gives the record at a memory address."""

    def read(address: int) -> R:
        dtype = dtype_of(declaration)
        return cast(R, np.frombuffer(memoryview((ctypes.c_char * dtype.itemsize).from_address(int(address))), dtype)[0])

    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    native(read, lambda _: record_type(declaration), emit)
    return read


def overwrite(target: Record, source: Record) -> None:
    """Copy one record over another of the same type."""
    data = cast(Any, source).tobytes()
    cast(Any, target).setfield(data, f"V{len(data)}")


def _emit_copy(builder: Any, values: Sequence[Any], start: Any, size: Any) -> None:
    target, source = (cgutils.pointer_add(builder, each, start) for each in values[:2])
    cgutils.raw_memmove(builder, target, source, size, 1)


def _emit_overwrite(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    _emit_copy(builder, values, _WORD(0), _WORD(signature.args[0].size))
    return context.get_dummy_value()


def overwrite_battle(target: Record, source: Record, ships: int, abilities: int) -> None:
    """`overwrite`, which may leave out all but so many ships in each array of them, and so many abilities of each."""
    overwrite(target, source)


def _emit_overwrite_battle(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    battle = signature.args[0]
    fleet = battle.fields["ships"].type
    ships, abilities = (context.cast(builder, values[at], signature.args[at], types.int64) for at in (2, 3))
    inner, stride = fleet.dtype.fields["abilities"], fleet.strides[0]
    head = builder.add(_WORD(inner.offset), builder.mul(abilities, _WORD(inner.type.strides[0])))
    tail, done = inner.offset + inner.type.shape[0] * inner.type.strides[0], 0
    for start in sorted(field.offset for field in battle.fields.values() if field.type == fleet):
        _emit_copy(builder, values, _WORD(done), _WORD(start - done))
        with cgutils.for_range(builder, ships) as loop:
            ship = builder.add(_WORD(start), builder.mul(loop.index, _WORD(stride)))
            _emit_copy(builder, values, ship, head)
            _emit_copy(builder, values, builder.add(ship, _WORD(tail)), _WORD(stride - tail))
        done = start + fleet.shape[0] * stride
    _emit_copy(builder, values, _WORD(done), _WORD(battle.size - done))
    return context.get_dummy_value()


def prefetch(record: Record, size: int) -> None:
    """Have the processor start to fetch a record's first `size` bytes, which will soon be read."""


def _emit_prefetch(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    word, number = ir.IntType(32), values[1].type
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    hints = [word(hint) for hint in (_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA)]
    with cgutils.for_range_slice(builder, number(0), values[1], number(CACHE_LINE)) as (offset, _):
        builder.call(fetch, [cgutils.pointer_add(builder, values[0], offset, cgutils.voidptr_t), *hints])
    return context.get_dummy_value()


def take_ticket(counters: MutableSequence[int], index: int, count: int) -> int:
    """Add to a counter and return what it was, in one step that no other thread can split."""
    with _COUNTING:
        counters[index] += count
        return counters[index] - count


def _emit_take_ticket(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    counters = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.atomic_rmw("add", builder.gep(counters, [values[1]]), values[2], "monotonic")


def wrapped_product(a: int, b: int) -> int:
    """The low 63 bits of a product: the one overflow that hashing needs, the same compiled and not."""
    return int(a) * int(b) & LOW_63_BITS


def _emit_product(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    return builder.and_(builder.mul(*values), ir.Constant(ir.IntType(64), LOW_63_BITS))


def double(value: int, times: int) -> int:
    return int(value) << int(times)


def halve(value: int, times: int) -> int:
    """COM-02: rounding down."""
    return int(value) >> int(times)


def _shifter(instruction: str) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        return getattr(builder, instruction)(
            values[0], context.cast(builder, values[1], signature.args[1], types.int64)
        )

    return emit


def can_journal() -> bool:
    """False in the kernels that never have a journal attached."""
    return True


def _emit_can_journal(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    flag = builder.module.globals.get(JOURNALLED) or ir.GlobalVariable(builder.module, ir.IntType(8), JOURNALLED)
    return builder.trunc(builder.load(flag), ir.IntType(1))


native(can_journal, lambda: types.boolean, _emit_can_journal)
native(double, lambda *_: types.int64, _shifter("shl"))
native(halve, lambda *_: types.int64, _shifter("ashr"))
native(take_ticket, lambda *_: types.int64, _emit_take_ticket)
native(prefetch, lambda *_: types.none, _emit_prefetch)
native(overwrite, lambda *_: types.none, _emit_overwrite)
native(overwrite_battle, lambda *_: types.none, _emit_overwrite_battle)
native(wrapped_product, lambda *_: types.int64, _emit_product)
