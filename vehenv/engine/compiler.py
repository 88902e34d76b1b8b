"""The marks that put a function into the compiled engine: `@rule`, `@hook` and `@implements`.

A rule stays an ordinary function, which Python can call on the same records. Compiled code reaches a native version.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Signature, signature
from typing import Any, ParamSpec, TypeVar, cast

from vehenv.engine.compiling.lowering import compile_calls, compile_unrolled, record_type
from vehenv.engine.records import F, Record, dtype_of

P = ParamSpec("P")
T = TypeVar("T")


def rule(function: F) -> F:
    """Mark a function as part of the compiled engine. It may not allocate, recurse or use strings."""
    compile_calls(function, lambda _: function)
    return function


def inlined(function: F) -> F:
    """Have a rule copied into each caller, where its constant arguments cut away the branches that they rule out."""
    vars(function)["is_inlined"] = True
    return function


def for_each(items: Sequence[int], step: Callable[..., None]) -> Callable[..., None]:
    """A loop that passes `step` its own arguments and then each item. Compiled, each item is a constant."""

    def loop(*arguments: Any) -> None:
        for item in items:
            step(*arguments, item)

    vars(loop)["__signature__"] = Signature(list(signature(step).parameters.values())[:-1])
    compile_unrolled(loop, inlined(step), items)
    return loop


_HOOKS: dict[Callable[..., Any], dict[Any, Callable[..., Any]]] = {}


def hook(default: Callable[P, T]) -> Callable[P, T]:
    """Declare a function that a ruleset may replace. The type of its first argument, the battle, picks the ruleset."""
    bodies: dict[Any, Callable[..., Any]] = {}

    @wraps(default)
    def dispatch(*args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, bodies.get(cast(Any, args[0]).dtype, default)(*args, **kwargs))

    _HOOKS[dispatch] = bodies
    compile_calls(dispatch, lambda kinds: bodies.get(kinds[0], default))
    return dispatch


def implements(declared: Callable[..., Any], state: type[Record]) -> Callable[[F], F]:
    """Mark a rule as the body of a hook for battles of the given record."""

    def register(function: F) -> F:
        dtype = dtype_of(state)
        _HOOKS[declared][dtype] = _HOOKS[declared][record_type(state)] = function
        return rule(function)

    return register
