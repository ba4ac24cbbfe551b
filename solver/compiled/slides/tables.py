"""The tables for the fewest slides on a 4×4: their colourings, and loading or building them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.compiled.jit import passed_often
from solver.compiled.slides.groups import (
    HALF_BYTES,
    LOW_TILES,
    SEQUENCES,
    Ranks,
    Tables,
    gather,
    keep_new,
    spread,
)
from solver.runtime import cache
from solver.runtime.threads import side_by_side

# The colour of each cell of the goal, whose blank is first. Each also serves as its mirror image.
# Between them they must tell every tile from every other.
COLOURINGS = [".332322211101000", ".333221122110000"]
MIRROR = [cell % 4 * 4 + cell // 4 for cell in range(16)]
_COUNTS = (4, 4, 4, 3)


def sequence_of(colouring: str, homes: Sequence[int]) -> int:
    """For tiles that are named by their homes, in the order that they are read."""
    return sum(int(colouring[home]) << (2 * k) for k, home in enumerate(filter(None, homes)))


def load(threads: int, on_build: Callable[[float], None]) -> Tables:
    """Two for each colouring: for solutions that end along a row, and along a column."""
    goals = [sequence_of(each, cells) for each in COLOURINGS for cells in (range(16), MIRROR)]
    bits = np.zeros((len(goals), 2 * HALF_BYTES), np.uint8)
    ranks, lows = _ranks()
    names = [f"slides-2-{goal:08x}" for goal in goals]
    missing = [k for k, name in enumerate(names) if not cache.load_into(name, bits[k].data)]
    if missing:
        on_build(0)
        for goal in goals:  # release 1.2's tables may be wrong although they pass their checksums
            cache.discard(f"slides-{goal:08x}")
        sequences = np.concatenate([*((high << (2 * LOW_TILES)) | low for high, low in lows)])
        turns = iter(missing)
        done = dict.fromkeys(missing, 0.0)

        def work() -> None:
            for table in turns:
                for fraction in _build(ranks, sequences, goals[table], bits[table]):
                    done[table] = fraction
                    on_build(sum(done.values()) / len(done))
                cache.try_to_store(names[table], bits[table].data)

        side_by_side(work, min(threads, len(missing)))
    return passed_often(Tables(ranks, bits.ravel(), np.array(goals, np.int64)))


def _ranks() -> tuple[Ranks, list[tuple[int, NDArray[np.int32]]]]:
    """With each high part that occurs, in order, and the low parts that complete it."""

    def colours_in(tiles: int) -> Any:
        """How many tiles each part has of each colour, as the digits of one number."""
        parts = np.arange(4**tiles)
        return np.sum([16 ** ((parts >> (2 * k)) & 3) for k in range(tiles)], axis=0)

    low_colours = colours_in(LOW_TILES)
    places = np.zeros(4**LOW_TILES, np.uint16)
    alike = {}
    for colours in np.unique(low_colours).tolist():
        alike[colours] = np.flatnonzero(low_colours == colours).astype(np.int32)
        places[alike[colours]] = np.arange(len(alike[colours]))
    whole = sum(count * 16**colour for colour, count in enumerate(_COUNTS))
    lacking = (whole - colours_in(15 - LOW_TILES)).tolist()
    lows = [(high, alike[colours]) for high, colours in enumerate(lacking) if colours in alike]
    firsts = np.zeros(len(lacking), np.int32)
    firsts[[high for high, _ in lows]] = np.cumsum([0, *(len(low) for _, low in lows[:-1])])
    return Ranks(firsts, places), lows


def _build(
    ranks: Ranks, sequences: NDArray[np.int32], goal: int, table: NDArray[np.uint8]
) -> Iterator[float]:
    """Breadth-first from the goal's group, yielding the fraction done."""
    halves = table.view(np.int64).reshape(2, -1)
    entries = 4 * SEQUENCES
    seen = np.zeros_like(halves)
    layer, reached = np.zeros_like(halves)
    seen[:, -1] = -1 << (entries % 64)  # the spare bits are no groups
    first = 4 * int(np.searchsorted(sequences, np.int32(goal)))
    layer.view(np.uint8)[first // 8] = 1 << (first % 8)
    count = keep_new(layer, seen[0])
    unseen = [entries - 1, entries]
    depth = 0
    while count:
        depth += 1
        half = depth % 2
        if count < unseen[half]:
            reached.fill(0)
            spread(ranks, sequences, layer, reached)
        else:
            gather(ranks, sequences, layer, seen[half], reached)
        count = keep_new(reached, seen[half])
        layer, reached = reached, layer
        unseen[half] -= count
        if depth & 2:
            halves[half] |= layer
        yield 1 - sum(unseen) / (2 * entries)
