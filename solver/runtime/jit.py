"""Decorators and machine instructions for the kernels.

Kernels allocate nothing and count no references: callers pass in all the space they need.
Integers are signed throughout, because numba turns a mixed sum into a float.
An index is often masked though it is already in range. That shows the compiler that it is not
negative, and so removes numba's test for an index that counts from the end.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

# Annotations that both mypy and `kernel` can read.
Bytes = Annotated[NDArray[np.uint8], types.uint8[::1]]
Int8s = Annotated[NDArray[np.int8], types.int8[::1]]
UInt16s = Annotated[NDArray[np.uint16], types.uint16[::1]]
Int32s = Annotated[NDArray[np.int32], types.int32[::1]]
Int64s = Annotated[NDArray[np.int64], types.int64[::1]]
Int64Rows = Annotated[NDArray[np.int64], types.int64[:, ::1]]
Records = NDArray[Any]
Record = Any

int64 = cast(Callable[[Any], int], np.int64)

_KERNELS: list[tuple[Any, tuple[object, ...]]] = []  # each with its arguments' types
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


def array_of(dtype: np.dtype[np.void]) -> object:
    return numba.from_dtype(dtype)[::1]


def kernel(function: F) -> F:
    """For Python to call, without the GIL, once `compile_kernels` has compiled it."""
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    _KERNELS.append((dispatcher, signature))
    return cast(F, dispatcher)


def compile_kernels(modules: Sequence[str], folder: str | None) -> None:
    """Compile those modules' kernels, or load them from `folder` if numba left them there."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder or numba.config.CACHE_DIR
    try:
        for dispatcher, signature in list(_KERNELS):
            if dispatcher.__module__ in modules and not dispatcher.signatures:
                if folder:
                    dispatcher.enable_caching()
                dispatcher.compile(signature)
                dispatcher.disable_compile()
    finally:
        numba.config.CACHE_DIR = theirs


def routine(function: F) -> F:
    """A function for kernels to call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """A routine for a hot loop."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def _numba_type(hint: Any) -> object:
    if hint in (int, bool):
        return numba.typeof(hint())
    if hasattr(hint, "__metadata__"):
        return hint.__metadata__[0]
    fields = get_type_hints(hint, include_extras=True).values()
    return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)


def _instruction(signature: Any, emit: Callable[..., Any]) -> tuple[Any, Callable[..., Any]]:
    """What numba wants of an intrinsic. `emit` gets each array as a pointer to its data."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return emit(builder, *operands)

    return signature, generate


def _popcount(_: Any, bits: Any) -> Any:
    return _instruction(types.int64(types.int64), lambda builder, bits: builder.ctpop(bits))


def _lowest_bit(_: Any, bits: Any) -> Any:
    never_zero = ir.IntType(1)(1)
    return _instruction(
        types.int64(types.int64), lambda builder, bits: builder.cttz(bits, never_zero)
    )


def _is_set(_: Any, flag: Any) -> Any:
    # An atomic load, which the optimiser may not hoist out of a loop.
    return _instruction(
        types.uint8(flag), lambda builder, data: builder.load_atomic(data, "monotonic", 1)
    )


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(builder: Any, data: Any, index: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        address = builder.bitcast(builder.gep(data, [index]), pointer)
        for_reading, every_level, data_cache = word(0), word(3), word(1)
        builder.call(function, [address, for_reading, every_level, data_cache])

    return _instruction(types.void(array, types.int64), emit)


popcount: Callable[[int], int] = intrinsic(_popcount)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
is_set: Callable[[Bytes], int] = intrinsic(_is_set)
prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_prefetch)
