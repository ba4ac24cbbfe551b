"""Lays out the pattern tables in memory, and fills each from the cache or by building it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import permutations, product
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.patterns.build import Build, grow, list_classes, tabulate, transpose
from solver.patterns.index import PATTERN, WINDOW, Rotations, Tables
from solver.patterns.splits import EDGE, Pattern, file_name
from solver.runtime import cache
from solver.runtime.threads import side_by_side

_CLASSES_PER_TURN = 256


class _Geometry(NamedTuple):
    """What all patterns with one number of tiles share."""

    classes: NDArray[np.int64]
    masks: NDArray[np.int64]
    regions: NDArray[np.int64]
    rows: int  # the number of orders, rounded up to whole words
    columns: int  # the number of classes, likewise

    @property
    def table_bytes(self) -> int:
        return self.rows * self.columns // 8


def _whole_words(bits: int) -> int:
    return -(-bits // 64) * 64


@lru_cache
def _geometry(tiles: int) -> _Geometry:
    classes, masks, regions = np.zeros((3, 1 << 16), np.int64)
    count = list_classes(tiles, classes, masks, regions)
    rows = _whole_words(factorial(tiles))
    return _Geometry(classes, masks[:count], regions[:count], rows, _whole_words(count))


@lru_cache
def _rotations() -> Rotations:
    windows, jumps = np.zeros((8, 8), WINDOW), [0]  # an empty window finds this 0
    for i, j in product(range(8), repeat=2):
        low, high = sorted((i, j))
        if 0 < high - low < 4:  # a tile that moves up or down passes at most three others
            runs = permutations(range(high + 1), high - low + 1)
            digits = {run: value for value, run in enumerate(runs)}
            windows[i, j] = -(-(1 << 32) // factorial(high + 1)), len(digits), len(jumps)
            cut = 1 if i > j else -1
            jumps += [
                (digits[run[cut:] + run[:cut]] - value) * factorial(low)
                for run, value in digits.items()
            ]
    return Rotations(windows.ravel(), np.array(jumps, np.int32))


def load(
    split: list[Pattern], home: int, threads: int, on_build: Callable[[float], None]
) -> Tables:
    """The tables for a goal whose blank is at `home`. A build reports the fraction done."""
    shapes = [_geometry(len(pattern)) for pattern in split]
    bits = np.zeros(sum(shape.table_bytes for shape in shapes), np.uint8)
    layouts = np.zeros(len(split), PATTERN)
    first = 0
    for number, (pattern, shape) in enumerate(zip(split, shapes, strict=True)):
        table, name = bits[first : first + shape.table_bytes], file_name(pattern, home)
        if not cache.load_into(name, table.data):
            for fraction in _build(pattern, home, table, threads):
                on_build((first + fraction * len(table)) / len(bits))
            cache.try_to_store(name, table.data)
        layouts[number] = _mask(pattern), 8 * first, shape.columns
        first += len(table)
    cells = np.arange(16, dtype=np.int8)
    return Tables(
        patterns=layouts,
        bits=bits,
        classes=np.bitwise_or.reduce([shape.classes for shape in shapes]),
        rotations=_rotations(),
        mirror=cells if home == EDGE else cells.reshape(4, 4).T.ravel(),
        home=home,
    )


def _mask(pattern: Pattern) -> int:
    return sum(1 << tile for tile in pattern)


def _build(pattern: Pattern, home: int, target: NDArray[np.uint8], threads: int) -> Iterator[float]:
    """Fill `target` a layer at a time, yielding the fraction done."""
    classes, masks, regions, rows, columns = _geometry(len(pattern))
    table, seen, frontier = np.zeros((3, columns, rows // 64), np.int64)
    live = np.zeros(len(masks), np.uint8)
    goal = np.flatnonzero((masks == _mask(pattern)) & ((regions >> home) & 1))
    seen[goal, 0] = frontier[goal, 0] = live[goal] = 1
    rotated = np.empty(64 * rows, np.uint16)
    tabulate(_rotations(), rotated)
    build = Build(classes, masks, regions, rotated, table, seen, frontier, live, _mask(pattern))
    done, depth = 1, 0
    while live.any():
        yield done / (len(masks) * factorial(len(pattern)))
        depth += 1
        done += _grow_layer(build, depth, threads)
    transpose(table, target.view(np.int64).reshape(rows, -1), np.empty(64, np.int64))


def _grow_layer(build: Build, depth: int, threads: int) -> int:
    classes = len(build.masks)
    turns, found = iter(range(0, classes, _CLASSES_PER_TURN)), []

    def work() -> None:
        for first in turns:
            found.append(grow(build, depth, first, min(first + _CLASSES_PER_TURN, classes)))

    side_by_side(work, threads)
    return sum(found)
