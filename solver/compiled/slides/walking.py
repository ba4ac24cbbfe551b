"""The kernels that walk from group to group, pruned by the tables.

A *view* is a colouring, or its mirror image. A node is a row of words: for each view, the group's
sequence with its distance above that, and then the places that the blank has stopped at.
"""

from typing import NamedTuple

from solver.compiled import jit, sweeps
from solver.compiled.jit import Bytes, Int32s, Int64Rows, Int64s
from solver.compiled.slides.groups import SEQUENCE_MASK, Tables, bit_at, entry_of, half_of, turned

BATCH = 64  # nodes that are expanded together, so that their entries can be fetched side by side
PER_DEPTH = 5 * BATCH  # the most that can wait at one depth
DISTANCE_SHIFT = 32
TRAIL_WORDS, PLACES_A_WORD = 2, 30  # two bits for each place, with the latest lowest
DEEPEST = TRAIL_WORDS * PLACES_A_WORD - 2
_WORD_MASK = (1 << (2 * PLACES_A_WORD)) - 1
_SLOT_MASK = 4 * BATCH - 1


class Walk(NamedTuple):
    """One thread's search for walks of one length."""

    tables: Tables
    views: Int64s  # the table of each
    steps: int
    slots: Int64s  # the children still in the running, each as (parent << 2) | place
    positions: Int64s  # of their bits
    children: Int64Rows  # by slot
    tally: Int64s
    stop: Bytes


@jit.inlined
def _expand(walk: Walk, parents: Int64Rows, steps_left: int, new: Int64Rows) -> int:
    """Write the children that may be within `steps_left` of the goal, and count them.
    Each view in turn drops some, so most children meet only the first one or two."""
    tables = walk.tables
    slots = walk.slots
    positions = walk.positions
    children = walk.children
    trail = len(walk.views)
    count = 0
    for parent in range(len(parents)):
        came_from = (parents[parent, trail] >> 2) & 3
        for place in range(4):
            slots[count & _SLOT_MASK] = (parent << 2) | place
            count += place != came_from
    for view in range(len(walk.views)):
        half = half_of(walk.views[view], steps_left)
        for k in range(count):
            slot = slots[k] & _SLOT_MASK
            word = parents[slot >> 2, view]
            line = parents[slot >> 2, trail] & 3
            sequence = turned(word & SEQUENCE_MASK, line, slot & 3)
            children[slot, view] = sequence | (word & ~SEQUENCE_MASK)
            positions[k] = half + entry_of(tables.ranks, sequence, slot & 3)
            jit.prefetch(tables.bits, positions[k] >> 3)
        kept = 0
        for k in range(count):
            slot = slots[k] & _SLOT_MASK
            nearer = (children[slot, view] >> DISTANCE_SHIFT) - 1
            distance = nearer + 2 * (bit_at(tables, positions[k]) ^ ((nearer >> 1) & 1))
            sequence = children[slot, view] & SEQUENCE_MASK
            children[slot, view] = sequence | (distance << DISTANCE_SHIFT)
            slots[kept & _SLOT_MASK] = slot
            kept += distance <= steps_left
        count = kept
    for k in range(count):
        slot = slots[k] & _SLOT_MASK
        for view in range(len(walk.views)):
            new[k, view] = children[slot, view]
        latest = parents[slot >> 2, trail]
        earlier = parents[slot >> 2, trail + 1]
        new[k, trail] = ((latest << 2) | (slot & 3)) & _WORD_MASK
        new[k, trail + 1] = (earlier << 2) | (latest >> (2 * PLACES_A_WORD - 2))
    return count


@jit.inlined
def _copy(source: Int64Rows, k: int, target: Int64Rows, to: int) -> None:
    for word in range(source.shape[1]):
        target[to, word] = source[k, word]


@jit.inlined
def _promise(nodes: Int64Rows, k: int) -> int:
    """0 only at the goal."""
    total = 0
    for view in range(nodes.shape[1] - TRAIL_WORDS):
        total += nodes[k, view] >> DISTANCE_SHIFT
    return total


@jit.kernel
def sweep(
    walk: Walk, layer: Int64Rows, new: Int64Rows, histogram: Int32s, width: int, narrow: bool
) -> tuple[int, int, int]:
    """Breadth-first from the first node of `layer`: how that ended, at what depth, and the size of
    the last layer. That is left in `layer`, and if the goal was found it is that alone."""
    outcome = sweeps.EXHAUSTED
    count = 1
    for depth in range(1, walk.steps + 1):
        if jit.is_set(walk.stop):
            return sweeps.STOPPED, depth, 0
        walk.tally[depth - 1] += count
        made = 0
        for first in range(0, count, BATCH):
            parents = layer[first : min(first + BATCH, count)]
            made += _expand(walk, parents, walk.steps - depth, new[made:])
        for score in range(len(histogram)):
            histogram[score] = 0
        for k in range(made):
            histogram[_promise(new, k)] += 1
        worst = len(histogram)
        ties = 0
        count = 0
        if histogram[0]:
            worst = 0
            ties = 1
            outcome = sweeps.FOUND
        elif made > width and narrow:
            worst, ties = sweeps.cutoff(histogram, width)
            outcome = sweeps.NARROWED
        for k in range(made):
            score = _promise(new, k)
            _copy(new, k, layer, count)
            count += (score < worst) | ((score == worst) & (ties > 0))
            ties -= score == worst
        if outcome == sweeps.FOUND or count == 0:
            return outcome, depth, count
        if count > width:
            return sweeps.OVERFLOWED, depth, count
    return outcome, walk.steps, 0


@jit.kernel
def descend(walk: Walk, roots: Int64Rows, top: int, stack: Int64Rows, waiting: Int64s) -> bool:
    """Search below some nodes at depth `top`, in fixed memory. It takes a batch from the deepest
    depth that has a whole one, or else from the shallowest. A goal is left in the first row."""
    for k in range(len(roots)):
        _copy(roots, k, stack, top * PER_DEPTH + k)
    depth = top
    waiting[top] = len(roots)
    while top < walk.steps and not jit.is_set(walk.stop):
        taken = min(waiting[depth], BATCH)
        waiting[depth] -= taken
        walk.tally[depth] += taken
        parents = stack[depth * PER_DEPTH + waiting[depth] :][:taken]
        new = stack[(depth + 1) * PER_DEPTH + waiting[depth + 1] :]
        waiting[depth + 1] += _expand(walk, parents, walk.steps - depth - 1, new)
        if waiting[walk.steps]:
            _copy(new, 0, stack, 0)
            return True
        while top < walk.steps and waiting[top] == 0:
            top += 1
        depth += 1
        while depth > top and waiting[depth] < BATCH:
            depth -= 1
        depth = max(depth, top)
    return False
