"""Kernels: functions that run as machine code. Importing this needs no numba.

Kernels allocate nothing and count no references: callers pass in all the space they need.
Integers are signed throughout, because numba turns a mixed sum into a float.
An index is often masked though it is already in range. That shows the compiler that it is not
negative, and so removes numba's test for an index that counts from the end.
"""

import ctypes
import struct
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T", bound=tuple[Any, ...])


class Array(NamedTuple):
    """The type of a contiguous array, in an annotation that both mypy and the compiler read."""

    dtype: Any
    dimensions: int = 1


Bytes = Annotated[NDArray[np.uint8], Array(np.uint8)]
Int8s = Annotated[NDArray[np.int8], Array(np.int8)]
Int16s = Annotated[NDArray[np.int16], Array(np.int16)]
UInt16s = Annotated[NDArray[np.uint16], Array(np.uint16)]
Int32s = Annotated[NDArray[np.int32], Array(np.int32)]
Int64s = Annotated[NDArray[np.int64], Array(np.int64)]
Int64Rows = Annotated[NDArray[np.int64], Array(np.int64, 2)]
Records = NDArray[Any]
Record = Any

int64 = cast(Callable[[Any], int], np.int64)

KERNELS: list["Kernel"] = []
ROUTINES: list[tuple[Callable[..., Any], bool]] = []  # each with whether it is inlined
INSTRUCTIONS: list[Callable[..., Any]] = []


def record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


@cache
def parts_of(owner: Any) -> list[Any]:
    """The types of a kernel's arguments, or of a named tuple's fields."""
    hints = get_type_hints(owner, include_extras=True)
    hints.pop("return", None)
    return [getattr(hint, "__metadata__", [hint])[0] for hint in hints.values()]


def _write_words(part_types: list[Any], values: Iterable[Any], words: list[int]) -> None:
    """A number is one word, and an array is its address and then its shape."""
    for part_type, value in zip(part_types, values, strict=True):
        if isinstance(part_type, Array):
            if (value.dtype, value.ndim) != part_type or not value.flags.c_contiguous:
                raise TypeError(f"A kernel wants a contiguous {part_type}, not {value!r}")
            words += value.ctypes.data, *value.shape
        elif part_type is float:
            words += struct.unpack("q", struct.pack("d", value))
        elif part_type in (int, bool):
            words.append(int(value))
        elif known := getattr(value, "known_words", None):
            words += known
        else:
            _write_words(parts_of(part_type), value, words)


def passed_often(parts: T) -> T:
    """The same named tuple, with its words written once, which saves a tenth of an easy solve."""
    part_type = type(parts)
    words = list[int]()
    _write_words(parts_of(part_type), parts, words)
    return cast(T, type(part_type.__name__, (part_type,), {"known_words": words})(*parts))


class Kernel:
    """For Python to call, without the GIL, once `compiling` has given it its code."""

    _CODE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)  # its words, and its results

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"
        self.returns = function.__annotations__["return"]

    def link(self, address: int) -> None:
        self._code = self._CODE(address)

    def __call__(self, *arguments: Any) -> Any:
        words: list[int] = []
        _write_words(parts_of(self.function), arguments, words)
        several = len(get_args(self.returns))
        result = ((ctypes.c_double if self.returns is float else ctypes.c_int64) * (several or 1))()
        self._code(struct.pack(f"{len(words)}q", *words), result)
        return tuple(result) if several else self.returns and self.returns(result[0])


def kernel(function: F) -> F:
    KERNELS.append(Kernel(function))
    return cast(F, KERNELS[-1])


def routine(function: F) -> F:
    """A function for kernels to call."""
    ROUTINES.append((function, False))
    return function


def inlined(function: F) -> F:
    """A routine for a hot loop."""
    ROUTINES.append((function, True))
    return function


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A routine written in LLVM's instructions. `emit` gets LLVM's builder, then each array as a
    pointer to its data, and each number as a word. It gives a word, or nothing."""
    INSTRUCTIONS.append(emit)
    return emit


@instruction
def popcount(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction
def lowest_bit(builder: Any, bits: Any) -> Any:
    from llvmlite import ir

    never_zero = ir.IntType(1)(1)
    return builder.cttz(bits, never_zero)


@instruction
def is_set(builder: Any, flag: Any) -> Any:
    """An atomic load, which the optimiser may not hoist out of a loop."""
    from llvmlite import ir

    return builder.zext(builder.load_atomic(flag, "monotonic", 1), ir.IntType(64))


@instruction
def prefetch(builder: Any, data: Any, index: Any) -> None:
    from llvmlite import ir

    pointer = ir.IntType(8).as_pointer()
    word = ir.IntType(32)
    part_type = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], part_type)
    address = builder.bitcast(builder.gep(data, [index]), pointer)
    for_reading = word(0)
    every_cache = word(3)
    data_cache = word(1)
    builder.call(function, [address, for_reading, every_cache, data_cache])
