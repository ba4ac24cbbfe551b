"""Fills a pattern's table by breadth-first search from the goal, with a bit set for each class."""

from typing import NamedTuple

from solver.compiled import jit
from solver.compiled.jit import (
    Bytes,
    Int64Rows,
    Int64s,
    UInt16s,
    int64,
)
from solver.compiled.patterns.index import (
    LOW_16,
    Grid,
    Rotations,
    beside,
    class_of,
    jump,
    open_ways,
    rotation,
)
from solver.compiled.sweeps import WAY_MASK


class Build(NamedTuple):
    """A move changes how many of the pattern's tiles stand on dark cells, so a layer and the next
    never share a class, and one `frontier` holds both."""

    classes: Int64s
    masks: Int64s  # by class
    regions: Int64s  # by class
    rotated: UInt16s  # see `tabulate`
    table: Int64Rows
    seen: Int64Rows
    frontier: Int64Rows
    live: Bytes  # by class: whether its part of the frontier holds anything
    goal_mask: int
    grid: Grid


@jit.inlined
def _flood(region: int, free: int, width: int, leftmost: int) -> int:
    while True:
        sideways = ((region << 1) & ~leftmost) | ((region & ~leftmost) >> 1)  # without wrapping
        grown = (region | sideways | (region << width) | (region >> width)) & free
        if grown == region:
            return region
        region = grown


@jit.kernel
def list_classes(grid: Grid, tiles: int, classes: Int64s, masks: Int64s, regions: Int64s) -> int:
    """Number the classes of patterns with that many tiles, and count them."""
    count = 0
    all_cells = (1 << grid.cells) - 1
    leftmost = all_cells // ((1 << grid.width) - 1)  # the first bit of each row
    for mask in range(all_cells + 1):
        if jit.popcount(mask) != tiles:
            continue
        first = count
        entry = count << 48
        free = mask ^ all_cells
        while free:
            region = _flood(free & -free, free, grid.width, leftmost)
            for cell in range(grid.cells):
                entry |= (((region >> cell) & 1) * (count - first)) << (3 * cell)
            masks[count] = mask
            regions[count] = region
            free ^= region
            count += 1
        classes[mask] = entry
    return count


@jit.kernel
def tabulate(rotations: Rotations, rotated: UInt16s) -> None:
    """Every order after every rotation. A build goes through orders in turn, so this is faster."""
    orders = len(rotated) // 64
    for at in range(len(rotated)):
        rotated[at] = at % orders + jump(rotations, at // orders, at % orders)


@jit.inlined
def _pull(build: Build, source: int, target: int, which: int) -> None:
    """Add one class's frontier to another's, as a rotation reorders it."""
    old, new = build.frontier[source], build.frontier[target]
    if (which >> 3) == (which & 7):  # `rotation`'s i and j: the tile passes no other
        for word in range(len(new)):
            new[word] |= old[word]
        return
    rotated = build.rotated[which * 64 * len(new) :]
    for word in range(len(new)):
        orders = old[word]
        while orders:
            order = int64(rotated[(64 * word + jit.lowest_bit(orders)) & LOW_16])
            new[order >> 6] |= 1 << (order & 63)
            orders &= orders - 1


@jit.kernel
def grow(build: Build, depth: int, first: int, last: int) -> int:
    """Find the entries at `depth` in a range of classes, and count them."""
    found = 0
    for target in range(first, last):
        mask = build.masks[target]
        new = build.frontier[target]
        reached = False
        if (jit.popcount((mask ^ build.goal_mask) & build.grid.dark) + depth) & 1:
            continue
        for move in range(4 * build.grid.cells):
            blank = move >> 2
            way = move & WAY_MASK
            if not ((build.regions[target] >> blank) & (open_ways(build.grid, blank) >> way) & 1):
                continue
            cell = beside(build.grid, blank, way)
            if not ((mask >> cell) & 1):
                continue
            before = mask ^ (1 << cell) ^ (1 << blank)
            source = class_of(build.classes, before, cell)
            if build.live[source]:
                _pull(build, source, target, rotation(before, blank, cell))
                reached = True
        fresh = 0
        seen = build.seen[target]
        table = build.table[target]
        mark = -((depth >> 1) & 1)
        for word in range(len(new) if reached else 0):
            new[word] &= ~seen[word]  # this also clears the layer of two depths ago
            seen[word] |= new[word]
            table[word] |= new[word] & mark
            fresh += jit.popcount(new[word])
        build.live[target] = fresh > 0
        found += fresh
    return found


@jit.kernel
def transpose(by_class: Int64Rows, by_order: Int64Rows, block: Int64s) -> None:
    """Flip a matrix of bits, 64×64 at a time, by swapping ever smaller quarters of the block."""
    for row in range(by_order.shape[1]):
        for column in range(by_class.shape[1]):
            for k in range(64):
                block[k] = by_class[64 * row + k, column]
            span = 32
            low_halves = 0xFFFFFFFF
            while span:
                for pair in range(32):
                    k = pair + (pair & -span)
                    differing = ((block[k] >> span) ^ block[k + span]) & low_halves
                    block[k] ^= differing << span
                    block[k + span] ^= differing
                span >>= 1
                low_halves ^= low_halves << span
            for k in range(64):
                by_order[64 * column + k, row] = block[k]
