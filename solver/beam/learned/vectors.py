"""Arithmetic on a network's whole hidden layer at once, in the processor's vector registers.

numba leaves loops this short unvectorised, since it cannot tell that the arrays do not overlap.
"""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

UNITS = 128  # the first half add to the score, and the second half take from it
Int16s = Annotated[NDArray[np.int16], types.int16[::1]]
_WORD = ir.IntType(32)


def row_pointer(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    """Code for the address of one row of a flat array, as a vector of UNITS numbers."""
    data = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(context.get_data_type(kind.dtype), UNITS)
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])


def _moved(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    sums, source, rows, *indexes = values

    def load(array: Any, row: Any) -> Any:
        return builder.load(row_pointer(context, builder, signature.args[0], array, row), align=2)

    tile_to, tile_from, blank_to, blank_from = (load(rows, index) for index in indexes[:4])
    change = builder.add(builder.sub(tile_to, tile_from), builder.sub(blank_to, blank_from))
    return builder.add(load(sums, source), change)


def _halves(builder: Any, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    picks = (ir.VectorType(_WORD, half)(list(range(at, at + half))) for at in (0, half))
    return [builder.shuffle_vector(vector, vector, pick) for pick in picks]


def _store_moved(
    _: Any, sums: Any, source: Any, rows: Any, a: Any, b: Any, c: Any, d: Any, target: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer = row_pointer(context, builder, sums, values[0], values[-1])
        builder.store(_moved(context, builder, signature, values), pointer, align=2)

    return types.void(sums, types.int64, rows, *[types.int64] * 5), generate


def _output_moved(_: Any, sums: Any, source: Any, rows: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        units = _moved(context, builder, signature, values)
        zeros = units.type(None)
        active = builder.select(builder.icmp_signed(">", units, zeros), units, zeros)
        total = builder.add(*_halves(builder, builder.sub(*_halves(builder, active))))
        total = builder.add(*_halves(builder, total))  # eight units' worth still fits 16 bits
        total = builder.sext(total, ir.VectorType(_WORD, total.type.count))
        while total.type.count > 1:
            total = builder.add(*_halves(builder, total))
        return builder.sext(builder.extract_element(total, _WORD(0)), ir.IntType(64))

    return types.int64(sums, types.int64, rows, *[types.int64] * 4), generate


# Both start from sums[source] + rows[a] - rows[b] + rows[c] - rows[d], which is one move.
# The first stores that in sums[target]. The second gives the hidden layer's part of the score.
store_moved: Callable[[Int16s, int, Int16s, int, int, int, int, int], None] = intrinsic(
    _store_moved
)
output_moved: Callable[[Int16s, int, Int16s, int, int, int, int], int] = intrinsic(_output_moved)
