"""Breadth-first search, pruned by the pattern tables."""

from typing import NamedTuple

from solver.compiled import jit, sweeps
from solver.compiled.jit import (
    Bytes,
    Int8s,
    Int32s,
    Int64s,
    Record,
    int64,
)
from solver.compiled.patterns.index import Tables, open_ways
from solver.compiled.patterns.nodes import BATCH, Nodes, Probes, expand, view_of

_NARROW_TRIES = 2  # at each limit; each is four times as wide as the one before
_NARROWEST = 8
_NARROW_SHARE = 100  # the first one's width is this fraction of the last full sweep's work
_GOLDEN_RATIO = -0x61C8864680B583EB  # 2**64 / φ as a signed word, for Fibonacci hashing
_UP_OR_DOWN = 0b0011


class Space(NamedTuple):
    """A search's memory. The layer at depth d is in half d % 2 of `nodes`."""

    root: Nodes
    nodes: Nodes
    probes: Probes
    slots: Int32s
    histogram: Int32s
    trail: Int32s
    layer_starts: Int64s
    ways: Int8s  # the solution
    largest_layer: Int64s  # so far; one number, in an array so that a kernel can change it
    longest_trail: Int64s  # likewise


@jit.inlined
def _slot(node: Record) -> int:
    # The direct view may leave two cells unnamed, but within a layer parity says which is blank.
    return int64((node["direct"] * _GOLDEN_RATIO) >> 40)


@jit.inlined
def _promise(node: Record) -> int:
    return int64(node["direct_bound"]) + int64(node["mirrored_bound"])


@jit.inlined
def _next_layer(tables: Tables, space: Space, layer: Nodes, slack: int, new: Nodes) -> int:
    """Each distinct child of a layer. A board remembers every way back, so no earlier layer's
    board comes up again, and the hash table needs to hold this layer alone."""
    slots = space.slots
    count = 0
    mask = sweeps.empty_slots(slots, 3 * len(layer) + 1)
    for first in range(0, len(layer), BATCH):
        children = new[count:]
        made = expand(tables, layer[first : first + BATCH], slack, space.probes, children)
        for k in range(made):
            jit.prefetch(slots, _slot(children[k]) & mask)
        for k in range(made):
            child = children[k]
            slot = _slot(child) & mask
            while slots[slot] >= 0 and new[slots[slot]]["direct"] != child["direct"]:
                slot = (slot + 1) & mask
            if slots[slot] >= 0:
                new[slots[slot]]["ways"] &= child["ways"]
            else:
                slots[slot] = count
                new[count] = child
                new[count]["link"] += first << 2
                count += 1
    return count


@jit.inlined
def _keep_best(layer: Nodes, width: int, histogram: Int32s) -> None:
    for score in range(len(histogram)):
        histogram[score] = 0
    for k in range(len(layer)):
        histogram[_promise(layer[k])] += 1
    worst, ties = sweeps.cutoff(histogram, width)
    kept = 0
    for k in range(len(layer)):
        score = _promise(layer[k])
        layer[kept] = layer[k]
        kept += (score < worst) | ((score == worst) & (ties > 0))
        ties -= score == worst


@jit.routine
def _sweep(
    tables: Tables, space: Space, limit: int, width: int, narrow: bool, tally: Int64s, stop: Bytes
) -> tuple[int, int, int]:
    """How a sweep ended, at what depth, and the size of its last layer."""
    half = len(space.nodes) // 2
    outcome = sweeps.EXHAUSTED
    count = 1
    space.nodes[0] = space.root[0]
    for depth in range(limit):
        if jit.is_set(stop):
            return sweeps.STOPPED, depth, count
        layer = space.nodes[depth % 2 * half :][:count]
        new = space.nodes[(depth + 1) % 2 * half :]
        tally[depth] += count
        start = space.layer_starts[depth + 1] = space.layer_starts[depth] + count
        count = _next_layer(tables, space, layer, limit - depth - 1, new)
        space.largest_layer[0] = max(space.largest_layer[0], count)
        if count > width and narrow:
            _keep_best(new[:count], width, space.histogram)
            outcome = sweeps.NARROWED
            count = width
        space.longest_trail[0] = max(space.longest_trail[0], start + count)
        for k in range(count):
            space.trail[start + k] = new[k]["link"]
            if new[k]["direct_bound"] == 0:
                sweeps.trace(space.trail, space.layer_starts, depth + 1, k, space.ways)
                return sweeps.FOUND, depth + 1, count
        if count > width:
            return sweeps.OVERFLOWED, depth + 1, count
        if count == 0:
            break
    return outcome, 0, 0


@jit.kernel
def plant(tables: Tables, space: Space, board: Int8s, blank: int) -> int:
    """Make a board the root of the search, and give its bound."""
    root = space.root[0]
    reflected = space.ways
    for cell in range(tables.grid.cells):
        reflected[tables.mirror[cell]] = tables.mirror[board[cell]]
    root["direct"], root["direct_bound"], root["direct_residues"] = view_of(tables, board)
    root["mirrored"], root["mirrored_bound"], root["mirrored_residues"] = view_of(tables, reflected)
    root["blank"], root["ways"] = blank, open_ways(tables.grid, blank)
    if (
        tables.mirror[1] != 1
        and tables.mirror[blank] == blank
        and root["direct"] == root["mirrored"]
    ):
        root["ways"] &= _UP_OR_DOWN  # it is its own reflection, so sideways moves mirror these
    return int64(max(root["direct_bound"], root["mirrored_bound"]))


sweep = jit.kernel(_sweep)


@jit.inlined
def _total(tally: Int64s) -> int:
    total = 0
    for depth in range(len(tally)):
        total += tally[depth]
    return total


@jit.kernel
def deepen(
    tables: Tables, space: Space, limit: int, widest: int, tally: Int64s, stop: Bytes
) -> tuple[int, int, int]:
    """Raise the limit until a sweep finds the goal, overflows or is stopped: that limit, how it
    ended, and the depth. Every lower limit was searched in full, so even a narrow sweep's find is a
    shortest solution, and narrow sweeps are tried first."""
    effort = 0
    tries = 0
    while True:
        before = _total(tally)
        narrow = tries < _NARROW_TRIES
        first_width = _NARROWEST + effort // _NARROW_SHARE
        width = min(first_width << (2 * tries), widest) if narrow else widest
        outcome, depth, _ = _sweep(tables, space, limit, width, narrow, tally, stop)
        if outcome == sweeps.EXHAUSTED:
            limit = limit + 2
            effort = _total(tally) - before
            tries = 0
        elif outcome == sweeps.NARROWED:
            tries += 1
        else:
            return limit, outcome, depth


@jit.kernel
def retrace(space: Space, depth: int, index: int) -> None:
    """Write the steps to one board of the layer that overflowed."""
    sweeps.trace(space.trail, space.layer_starts, depth, index, space.ways)
