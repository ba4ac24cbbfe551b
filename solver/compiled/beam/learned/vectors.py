"""Arithmetic on a network's whole hidden layer at once, in the processor's vector registers.

numba leaves loops this short unvectorised, since it cannot tell that the arrays do not overlap.
"""

from typing import Any

from llvmlite import ir

from solver.compiled import jit

UNITS = 128  # the first half add to the score, and the second half take from it
_WORD = ir.IntType(32)


def row_pointer(builder: Any, data: Any, row: Any) -> Any:
    """Code for the address of one row of a flat array, as a vector of UNITS numbers."""
    vector = ir.VectorType(data.type.pointee, UNITS)
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])


def _moved(builder: Any, sums: Any, source: Any, rows: Any, *indexes: Any) -> Any:
    """sums[source] + rows[a] - rows[b] + rows[c] - rows[d], which is one move."""

    def load(data: Any, row: Any) -> Any:
        return builder.load(row_pointer(builder, data, row), align=2)

    tile_to, tile_from, blank_to, blank_from = (load(rows, index) for index in indexes)
    change = builder.add(builder.sub(tile_to, tile_from), builder.sub(blank_to, blank_from))
    return builder.add(load(sums, source), change)


def _halves(builder: Any, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    picks = (ir.VectorType(_WORD, half)(list(range(at, at + half))) for at in (0, half))
    return [builder.shuffle_vector(vector, vector, pick) for pick in picks]


@jit.instruction
def store_moved(builder: Any, sums: Any, *operands: Any) -> None:
    """The operands are a move's, and then the row of `sums` that gets its result."""
    *move, target = operands
    builder.store(_moved(builder, sums, *move), row_pointer(builder, sums, target), align=2)


@jit.instruction
def output_moved(builder: Any, *move: Any) -> Any:
    """The hidden layer's part of the score after a move."""
    units = _moved(builder, *move)
    zeros = units.type(None)
    active = builder.select(builder.icmp_signed(">", units, zeros), units, zeros)
    total = builder.add(*_halves(builder, builder.sub(*_halves(builder, active))))
    total = builder.add(*_halves(builder, total))  # eight units' worth still fits 16 bits
    total = builder.sext(total, ir.VectorType(_WORD, total.type.count))
    while total.type.count > 1:
        total = builder.add(*_halves(builder, total))
    return builder.sext(builder.extract_element(total, _WORD(0)), ir.IntType(64))
