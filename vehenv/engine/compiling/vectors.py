"""The sums that observations and networks do most, in the processor's vector instructions."""

from __future__ import annotations

from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from vehenv.engine.compiling.lowering import native

LANES: Final = 8
"""Floats in a vector. Wider ones make some processors lower their clock for all the rules around them."""
SLACK: Final = 64
"""Inputs are tested so many at a time, so their array must go on for that long after the last."""

_WORD: Final = ir.IntType(64)
_LANE: Final = ir.IntType(32)
_VECTOR: Final = ir.VectorType(ir.FloatType(), LANES)
_SPAN: Final = ir.VectorType(ir.FloatType(), SLACK)


def _arguments(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> list[Any]:
    """With a pointer to its first item for each array."""
    return [
        context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


def _load(builder: Any, floats: Any, at: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(floats, [at]), kind.as_pointer()), align=4)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, LANES)(None))


def _telling(builder: Any, inputs: Any, at: Any, left: Any, is_rectified: Any) -> Any:
    """The set of the next inputs that are not zero. Most are, so skipping them saves over half of the work."""
    span = _load(builder, inputs, at, _SPAN)
    above, other = (builder.bitcast(builder.fcmp_ordered(test, span, _SPAN(None)), _WORD) for test in (">", "!="))
    within = builder.sub(builder.shl(_WORD(1), left), _WORD(1))
    within = builder.select(builder.icmp_signed("<", left, _WORD(SLACK)), within, _WORD(-1))
    return builder.and_(builder.select(is_rectified, above, other), within)


def _emitter(width: int) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        sums, to, base, base_at, weights, at, stride, inputs, first, count, is_rectified = _arguments(
            context, builder, signature, values
        )
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        multiply_add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
        totals = {
            lane: cgutils.alloca_once_value(builder, _load(builder, base, builder.add(base_at, _WORD(lane)), _VECTOR))
            for lane in range(0, width, LANES)
        }
        with cgutils.for_range_slice(builder, _WORD(0), count, _WORD(SLACK)) as (done, _):
            telling = _telling(builder, inputs, builder.add(first, done), builder.sub(count, done), is_rectified)
            pending = cgutils.alloca_once_value(builder, telling)
            with cgutils.for_range(builder, builder.ctpop(telling)):
                rest = builder.load(pending)
                index = builder.add(done, builder.cttz(rest, cgutils.true_bit))
                builder.store(builder.and_(rest, builder.sub(rest, _WORD(1))), pending)
                factor = _spread(builder, builder.load(builder.gep(inputs, [builder.add(first, index)])))
                row = builder.gep(weights, [builder.add(at, builder.mul(index, stride))])
                for lane, total in totals.items():
                    terms = [factor, _load(builder, row, _WORD(lane), _VECTOR), builder.load(total)]
                    builder.store(builder.call(multiply_add, terms), total)
        for lane, total in totals.items():
            place = builder.gep(sums, [builder.add(to, _WORD(lane))])
            builder.store(builder.load(total), builder.bitcast(place, _VECTOR.as_pointer()), align=4)
        return context.get_dummy_value()

    return emit


def product_maker(width: int) -> Callable[..., None]:
    """A function that works out so many sums at once, a multiple of `LANES`, and keeps them in registers meanwhile."""

    def product(
        sums: MutableSequence[float],
        to: int,
        base: Sequence[float],
        base_at: int,
        weights: Sequence[float],
        at: int,
        stride: int,
        inputs: Sequence[float],
        first: int,
        count: int,
        is_rectified: bool,
    ) -> None:
        """Each sum is its base, plus each input times its weight. An input's weights start `stride` after the last's.

        Inputs that are rectified count as 0 where they are below it.
        """
        factors = np.asarray(inputs[first : first + count])
        matrix = np.asarray(weights)[at + stride * np.arange(count)[:, None] + np.arange(width)]
        sums[to : to + width] = (
            base[base_at : base_at + width] + (factors.clip(0) if is_rectified else factors) @ matrix
        )

    native(product, lambda *_: types.none, _emitter(width))
    return product


def rectified_dot(weights: Sequence[float], at: int, inputs: Sequence[float], first: int, count: int) -> float:
    """The sum of each weight times its input, where that is above 0. `count` is a multiple of `LANES`."""
    return float(np.dot(weights[at : at + count], np.maximum(inputs[first : first + count], 0)))


def _emit_rectified_dot(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    weights, at, inputs, first, count = _arguments(context, builder, signature, values)
    total, zero = cgutils.alloca_once_value(builder, _VECTOR(None)), _VECTOR(None)
    with cgutils.for_range_slice(builder, _WORD(0), count, _WORD(LANES)) as (done, _):
        given = _load(builder, inputs, builder.add(first, done), _VECTOR)
        given = builder.select(builder.fcmp_ordered(">", given, zero), given, zero)
        products = builder.fmul(given, _load(builder, weights, builder.add(at, done), _VECTOR))
        builder.store(builder.fadd(builder.load(total), products), total)
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
    add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{LANES}f32")
    return builder.call(add_up, [ir.FloatType()(0), builder.load(total)], fastmath=["reassoc"])


def copy_scaled(
    out: MutableSequence[float],
    at: int,
    values: Sequence[float],
    factors: Sequence[float],
    first: int,
    count: int,
    limit: float,
) -> None:
    """Write so many values from `first` on, each times its factor and clipped. It reads up to `LANES` further."""
    run = slice(first, first + count)
    out[at : at + count] = np.clip(np.multiply(values[run], factors[run]), -limit, limit)


def _emit_copy_scaled(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    out, at, source, factors, first, count, limit = _arguments(context, builder, signature, values)
    high = _spread(builder, builder.fptrunc(limit, ir.FloatType()))
    lanes, mask = ir.VectorType(_LANE, LANES), ir.VectorType(ir.IntType(1), LANES)
    kind = ir.FunctionType(ir.VoidType(), [_VECTOR, _VECTOR.as_pointer(), _LANE, mask])
    store = cgutils.get_or_insert_function(builder.module, kind, f"llvm.masked.store.v{LANES}f32.p0")
    with cgutils.for_range_slice(builder, _WORD(0), count, _WORD(LANES)) as (done, _):
        start = builder.add(first, done)
        scaled = builder.fmul(_load(builder, source, start, _VECTOR), _load(builder, factors, start, _VECTOR))
        for test, bound in (("<", high), (">", builder.fneg(high))):
            scaled = builder.select(builder.fcmp_ordered(test, scaled, bound), scaled, bound)
        left = _spread(builder, builder.trunc(builder.sub(count, done), _LANE))
        place = builder.bitcast(builder.gep(out, [builder.add(at, done)]), _VECTOR.as_pointer())
        builder.call(store, [scaled, place, _LANE(4), builder.icmp_signed("<", lanes(list(range(LANES))), left)])
    return context.get_dummy_value()


native(rectified_dot, lambda *_: types.float32, _emit_rectified_dot)
native(copy_scaled, lambda *_: types.none, _emit_copy_scaled)
