"""The 4×4 as its tables see it.

A slide along a row changes neither the order in which the tiles are read nor the blank's row. So
the four boards that such slides join are one *group*: a sequence of 15 tiles, and the blank's
*line*. Slides along a column make groups in the same way, read down the columns. Each board is in
one group of each kind, and a solution is a walk from group to group, with one group for each slide.

The walk alternates between the two kinds, so a step changes the distance to a given group by
exactly 1, and a table needs only one bit for it. In a table the tiles have just four colours.
"""

import math
from typing import NamedTuple

from solver.compiled import jit
from solver.compiled.jit import Bytes, Int32s, Int64s, UInt16s, int64

SEQUENCES = 15_765_750  # of four tiles in each of three colours, and three in the fourth
LOW_TILES = 7  # a sequence's rank is looked up in two parts, and this is the length of one
HALF_BYTES = math.ceil(4 * SEQUENCES / 64) * 8  # a table has a half for each kind of group
SEQUENCE_MASK = (1 << 30) - 1


class Ranks(NamedTuple):
    firsts: Int32s  # by a sequence's high part: the rank of the first that begins so
    places: UInt16s  # by its low part: its place among those with the same colours


class Tables(NamedTuple):
    ranks: Ranks
    bits: Bytes  # for each entry, bit 1 of its distance. Its half of the table gives bit 0.
    goals: Int64s  # for each table, the sequence that it measures the distance to


@jit.inlined
def entry_of(ranks: Ranks, sequence: int, line: int) -> int:
    high, low = (sequence >> (2 * LOW_TILES)) & 0xFFFF, sequence & ((1 << (2 * LOW_TILES)) - 1)
    return (((int64(ranks.firsts[high]) + int64(ranks.places[low])) << 2) | line) & SEQUENCE_MASK


@jit.inlined
def turned(sequence: int, line: int, place: int) -> int:
    """Put the blank at that place in its line, and read the board the other way.
    The blank's line in that sequence is `place`."""
    before = sequence & ((1 << (8 * line + 2 * place)) - 1)
    board = before | ((sequence ^ before) << 2)
    swap = (board ^ (board >> 6)) & 0x00CC00CC  # transpose each 2×2 block
    board ^= swap ^ (swap << 6)
    swap = (board ^ (board >> 12)) & 0x0000F0F0  # and then the blocks
    board ^= swap ^ (swap << 12)
    before = board & ((1 << (8 * place + 2 * line)) - 1)
    return before | ((board ^ before) >> 2)


@jit.inlined
def half_of(table: int, distance: int) -> int:
    """The first bit of the half that holds the groups at distances of that parity."""
    return (2 * table + (distance & 1)) * 8 * HALF_BYTES


@jit.inlined
def bit_at(tables: Tables, position: int) -> int:
    return (int64(tables.bits[(position >> 3) & SEQUENCE_MASK]) >> (position & 7)) & 1


@jit.kernel
def distance(tables: Tables, table: int, sequence: int, line: int, parity: int) -> int:
    """By walking down the table to its goal."""
    entry = entry_of(tables.ranks, sequence, line)
    residue = 2 * bit_at(tables, half_of(table, parity) + entry) + parity
    steps = 0
    while residue or line or sequence != tables.goals[table]:
        residue = (residue - 1) & 3
        for place in range(4):
            nearer = turned(sequence, line, place)
            entry = entry_of(tables.ranks, nearer, place)
            if bit_at(tables, half_of(table, residue) + entry) == residue >> 1:
                sequence = nearer
                line = place
                break
        steps += 1
    return steps


@jit.kernel
def spread(ranks: Ranks, sequences: Int32s, layer: Int64s, reached: Int64s) -> None:
    """Mark every neighbour of a layer's groups. Both have a bit for each entry of a half."""
    for word in range(len(layer)):
        bits = layer[word]
        while bits:
            entry = 64 * word + jit.lowest_bit(bits)
            bits &= bits - 1
            sequence = int64(sequences[(entry >> 2) & SEQUENCE_MASK])
            for place in range(4):
                other = entry_of(ranks, turned(sequence, entry & 3, place), place)
                reached[other >> 6] |= 1 << (other & 63)


@jit.kernel
def gather(ranks: Ranks, sequences: Int32s, layer: Int64s, seen: Int64s, reached: Int64s) -> None:
    """What `spread` gives, by asking each unseen group, which is quicker once they are few."""
    for word in range(len(seen)):
        bits = ~seen[word]
        found = 0
        while bits:
            bit = jit.lowest_bit(bits)
            bits &= bits - 1
            sequence = int64(sequences[(16 * word + (bit >> 2)) & SEQUENCE_MASK])
            touches = 0
            for place in range(4):
                other = entry_of(ranks, turned(sequence, bit & 3, place), place)
                touches |= layer[other >> 6] >> (other & 63)
            found |= (touches & 1) << bit
        reached[word] = found


@jit.kernel
def keep_new(reached: Int64s, seen: Int64s) -> int:
    """Leave in `reached` only what was not seen, note that as seen, and count it."""
    count = 0
    for word in range(len(seen)):
        reached[word] &= ~seen[word]
        seen[word] |= reached[word]
        count += jit.popcount(reached[word])
    return count
