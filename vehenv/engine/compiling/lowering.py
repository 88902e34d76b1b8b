"""How typed Python becomes machine code, by extending Numba's compiler.

Numba would optimise and assemble every function again inside each of its callers, and once more for every width of
integer passed to it. Here integer arguments are widened to int64, rules are kept as unoptimised LLVM modules, and only
a whole kernel is optimised, which makes the first compile several times shorter.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core import codegen, compiler
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numba.np import arrayobj

from vehenv.engine.codes import Code, CodeType
from vehenv.engine.records import Record, cached, dtype_of

JOURNALLED: Final = "vehenv_journalled"
"""A constant in each kernel: whether it can have a journal attached. If not, all recording is compiled away."""


class _CodeClass(types.IntEnumClass):  # type: ignore[misc]
    member_type = types.int64


register_model(_CodeClass)(models.OpaqueModel)
typeof_impl.register(CodeType)(lambda codes, _: _CodeClass(codes, types.int64))
typeof_impl.register(Code)(lambda *_: types.int64)


class _RuleLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One rule's LLVM module, left for the kernels that use it to link and optimise."""

    def finalize(self) -> None:
        self._finalized = True


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A kernel, with a private copy of every rule that it reaches."""

    journalled = False
    is_hot = True

    def finalize(self) -> None:
        flag = f"@{JOURNALLED} = constant i8 {int(self.journalled)}"
        self._final_module.link_in(llvm.parse_assembly(flag))
        libraries = list(_reached(self, set()))
        self._linking_libraries = [library for library in libraries if not isinstance(library, _RuleLibrary)]
        rules = [library._final_module for library in libraries if isinstance(library, _RuleLibrary)]
        for module in rules:
            self._final_module.link_in(module, preserve=True)
        for module in rules:
            for function in module.functions:
                if not function.is_declaration:
                    self._final_module.get_function(function.name).linkage = "internal"
        self._final_module.get_global_variable(JOURNALLED).linkage = "internal"
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Our loops run a handful of times, so vectorising or unrolling them costs more than it saves.

        A kernel that works on one battle is quick beside the Python that calls it, so it gets only the quick passes.
        """
        tuning = llvm.create_pipeline_tuning_options(speed_level=3 if self.is_hot else 1)
        tuning.loop_vectorization = tuning.loop_interleaving = tuning.loop_unrolling = False
        passes = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes.getModulePassManager().run(self._final_module, passes)


def _reached(library: Any, seen: set[Any]) -> Iterator[Any]:
    for linked in library._linking_libraries:
        if linked not in seen:
            seen.add(linked)
            yield linked
            if isinstance(linked, _RuleLibrary):
                yield from _reached(linked, seen)


@contextmanager
def _our_way() -> Iterator[None]:
    """Leave out Numba's test of every index for a negative one. No rule counts from the end, and `NONE` is a fault.

    Numba also spells out a record's type in full at every use, for messages that it seldom shows.
    """
    usual = arrayobj.fix_integer_index, types.Record.__repr__
    arrayobj.fix_integer_index = lambda context, builder, kind, index, _: context.cast(builder, index, kind, types.intp)
    types.Record.__repr__ = lambda record: f"Record({', '.join(record.fields)})"
    try:
        yield
    finally:
        arrayobj.fix_integer_index, types.Record.__repr__ = usual


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    """Numba's pipeline, for a function that Python calls."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        self.state.library.journalled = getattr(function, "journalled", False)
        self.state.library.is_hot = getattr(function, "is_hot", True)
        with _our_way():
            return super().compile_extra(function)


@cached
def _compile_rule(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.forceinline = getattr(function, "is_inlined", False)
    flags.error_model = "numpy"
    target = cpu_target.target_context
    library = _RuleLibrary(target.codegen(), function.__qualname__)
    with _our_way():
        return compiler.compile_extra(cpu_target.typing_context, target, function, arguments, None, flags, {}, library)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind


def native(function: Callable[..., Any], result: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Make `function` callable from compiled code.

    `result` maps the argument types to the return type; `emit(context, builder, signature, values)` writes the IR.
    """
    parameters = inspect.signature(function)

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, args: Sequence[Any], kws: dict[str, Any]) -> Any:
            bound = parameters.bind(*args, **kws)
            bound.apply_defaults()
            kinds = [_widened(kind if isinstance(kind, types.Type) else numba.typeof(kind)) for kind in bound.args]
            return result(*kinds)(*kinds).replace(pysig=parameters)

    infer_global(function, types.Function(Template))
    lower_builtin(function, types.VarArg(types.Any))(emit)


def compile_calls(function: Callable[..., Any], body: Callable[[tuple[Any, ...]], Callable[..., Any]]) -> None:
    """Make calls to `function` from compiled code run the rule that `body` picks for the arguments' types."""

    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        compiled = _compile_rule(body(signature.args), signature.args)
        context.add_linking_libs([compiled.library])
        # Reading the result unchecked would hide a failed assert or bounds check, so the status is passed up.
        return context.call_internal(builder, compiled.fndesc, signature, values)

    native(function, lambda *kinds: _compile_rule(body(kinds), kinds).signature.return_type, emit)


def compile_unrolled(function: Callable[..., None], step: Callable[..., None], items: Sequence[int]) -> None:
    """Make a call to `function` from compiled code one call to `step` for each item, which is its last argument."""

    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        compiled = _compile_rule(step, (*signature.args, types.int64))
        context.add_linking_libs([compiled.library])
        for item in items:
            constant = context.get_constant(types.int64, item)
            context.call_internal(builder, compiled.fndesc, compiled.signature, [*values, constant])
        return context.get_dummy_value()

    native(function, lambda *_: types.none, emit)


@cached
def record_type(declaration: type[Record]) -> Any:
    """Numba's type for a record."""
    return numba.from_dtype(dtype_of(declaration))
