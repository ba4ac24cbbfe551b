"""What the layered searches share: how a sweep ends, how it narrows, and how it finds its way back.

A *sweep* is one breadth-first pass that drops each board whose depth plus bound passes a limit.
A *way* is a step of the blank: 0 up, 1 down, 2 left, 3 right, so that `way ^ 1` takes it back.
A *link* is `(parent << 2) | way`, where `parent` counts from the start of the layer before.
The *trail* holds every layer's links, one layer after another.
"""

from itertools import accumulate

from solver.board import Size
from solver.compiled import jit
from solver.compiled.jit import Int8s, Int32s, Int64s, Records
from solver.tiles.paths import BlankPath

WAY_MASK = 0b11  # a link's way

FOUND = 0
EXHAUSTED = 1  # every board within the limit was examined: the distance is greater
NARROWED = 2  # boards were dropped, so failure proves nothing
OVERFLOWED = 3  # a layer outgrew its width, and the sweep was not allowed to narrow
STOPPED = 4


def steps_of(size: Size) -> tuple[int, ...]:
    """What each way adds to the blank's cell."""
    return -size.width, size.width, -1, 1


def path_of(ways: Int8s, size: Size, blank: int) -> BlankPath:
    steps = steps_of(size)
    return tuple(accumulate([steps[way] for way in ways.tolist()], initial=blank))


@jit.routine
def cutoff(histogram: Int32s, width: int) -> tuple[int, int]:
    """The worst score among the best `width` boards, and how many with that score fit."""
    for score in range(len(histogram)):
        if histogram[score] >= width:
            return score, width
        width -= histogram[score]
    return len(histogram), 0


@jit.inlined
def keep_best(candidates: Records, best: Records, width: int, histogram: Int32s, shift: int) -> int:
    """Copy the lowest-scoring to `best`, and count them. A score's low `shift` bits are ignored."""
    lowest = candidates[0]["score"]
    last = len(histogram) - 1
    for k in range(len(candidates)):
        lowest = min(lowest, candidates[k]["score"])
    for grade in range(len(histogram)):
        histogram[grade] = 0
    for k in range(len(candidates)):
        histogram[min((candidates[k]["score"] - lowest) >> shift, last)] += 1
    worst, ties = cutoff(histogram, width)
    kept = 0
    for k in range(len(candidates)):
        grade = min((candidates[k]["score"] - lowest) >> shift, last)
        best[kept] = candidates[k]
        kept += (grade < worst) | ((grade == worst) & (ties > 0))
        ties -= grade == worst
    return kept


@jit.routine
def empty_slots(slots: Int32s, boards: int) -> int:
    """Clear enough of a hash table for that many boards, and give the mask for its slots."""
    size = 16
    while size < 2 * boards and size < len(slots):
        size *= 2
    for slot in range(size):
        slots[slot] = -1
    return size - 1


@jit.routine
def trace(trail: Int32s, layer_starts: Int64s, depth: int, index: int, ways: Int8s) -> None:
    """Fill `ways` with the steps that led to one board of the layer at `depth`."""
    for layer in range(depth, 0, -1):
        link = trail[layer_starts[layer] + index]
        ways[layer - 1] = link & WAY_MASK
        index = link >> 2
