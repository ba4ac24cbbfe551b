"""Lays out the pattern tables in memory, and fills each from the cache or by building it."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import permutations, product
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import Size, neighbours
from solver.compiled.jit import passed_often
from solver.compiled.patterns.build import Build, grow, list_classes, tabulate, transpose
from solver.compiled.patterns.index import PATTERN, WINDOW, Grid, Rotations, Tables
from solver.compiled.patterns.splits import Pattern, file_name
from solver.compiled.sweeps import steps_of
from solver.runtime import cache
from solver.runtime.threads import side_by_side
from solver.tiles.turns import Layout

_CLASSES_PER_TURN = 256


class _Geometry(NamedTuple):
    """What all patterns with one number of tiles share, on one shape."""

    classes: NDArray[np.int64]
    masks: NDArray[np.int64]
    regions: NDArray[np.int64]
    rows: int  # the number of orders, rounded up to whole words
    columns: int  # the number of classes, likewise

    @property
    def table_bytes(self) -> int:
        return self.rows * self.columns // 8


def _whole_words(bits: int) -> int:
    return math.ceil(bits / 64) * 64


def _grid(shape: Size) -> Grid:
    steps = list(enumerate(steps_of(shape)))
    ways = sum(
        1 << (4 * cell + way)
        for cell, near in enumerate(neighbours(shape))
        for way, step in steps
        if cell + step in near
    )
    return Grid(
        width=shape.width,
        cells=shape.cells,
        steps=sum((step + 4) << (4 * way) for way, step in steps),
        ways=ways,  # it fits a signed word, since the last cell has no way to the right
        dark=sum((shape.steps(0, cell) % 2) << cell for cell in range(shape.cells)),
    )


@lru_cache
def _geometry(shape: Size, tiles: int) -> _Geometry:
    classes, masks, regions = np.zeros((3, 1 << 16), np.int64)
    count = list_classes(_grid(shape), tiles, classes, masks, regions)
    rows = _whole_words(factorial(tiles))
    return _Geometry(classes, masks[:count], regions[:count], rows, _whole_words(count))


@lru_cache
def _rotations() -> Rotations:
    windows = np.zeros((8, 8), WINDOW)
    jumps = [0]  # an empty window finds this 0
    for i, j in product(range(8), repeat=2):
        low, high = sorted((i, j))
        if 0 < high - low < 4:  # a tile that moves up or down passes at most three others
            runs = permutations(range(high + 1), high - low + 1)
            digits = {run: value for value, run in enumerate(runs)}
            windows[i, j] = math.ceil((1 << 32) / factorial(high + 1)), len(digits), len(jumps)
            cut = 1 if i > j else -1
            jumps += [
                (digits[run[cut:] + run[:cut]] - value) * factorial(low)
                for run, value in digits.items()
            ]
    return Rotations(windows.ravel(), np.array(jumps, np.int32))


def load(
    split: list[Pattern], layout: Layout, threads: int, on_build: Callable[[float], None]
) -> Tables:
    """The tables for those patterns. A build reports the fraction done."""
    geometries = [_geometry(layout.shape, len(pattern)) for pattern in split]
    bits = np.zeros(sum(geometry.table_bytes for geometry in geometries), np.uint8)
    patterns = np.zeros(len(split), PATTERN)
    first = 0
    for number, (pattern, geometry) in enumerate(zip(split, geometries, strict=True)):
        table = bits[first : first + geometry.table_bytes]
        name = file_name(pattern, layout)
        if not cache.load_into(name, table.data):
            for fraction in _build(pattern, layout, table, threads):
                on_build((first + fraction * len(table)) / len(bits))
            cache.try_to_store(name, table.data)
        patterns[number] = _mask(pattern), 8 * first, geometry.columns
        first += len(table)
    tables = Tables(
        patterns=patterns,
        bits=bits,
        classes=np.bitwise_or.reduce([geometry.classes for geometry in geometries]),
        rotations=_rotations(),
        mirror=np.array(layout.mirror or range(layout.shape.cells), np.int8),
        home=layout.home,
        grid=_grid(layout.shape),
    )
    return passed_often(tables)


def _mask(pattern: Pattern) -> int:
    return sum(1 << tile for tile in pattern)


def _build(
    pattern: Pattern, layout: Layout, target: NDArray[np.uint8], threads: int
) -> Iterator[float]:
    """Fill `target` a layer at a time, yielding the fraction done."""
    classes, masks, regions, rows, columns = _geometry(layout.shape, len(pattern))
    table, seen, frontier = np.zeros((3, columns, rows // 64), np.int64)
    live = np.zeros(len(masks), np.uint8)
    goal = np.flatnonzero((masks == _mask(pattern)) & ((regions >> layout.home) & 1))
    seen[goal, 0] = frontier[goal, 0] = live[goal] = 1
    rotated = np.empty(64 * rows, np.uint16)
    tabulate(_rotations(), rotated)
    goal_mask = _mask(pattern)
    grid = _grid(layout.shape)
    build = Build(classes, masks, regions, rotated, table, seen, frontier, live, goal_mask, grid)
    done = 1
    depth = 0
    while live.any():
        yield done / (len(masks) * factorial(len(pattern)))
        depth += 1
        done += _grow_layer(build, depth, threads)
    transpose(table, target.view(np.int64).reshape(rows, -1), np.empty(64, np.int64))


def _grow_layer(build: Build, depth: int, threads: int) -> int:
    classes = len(build.masks)
    turns = iter(range(0, classes, _CLASSES_PER_TURN))
    found = []

    def work() -> None:
        for first in turns:
            found.append(grow(build, depth, first, min(first + _CLASSES_PER_TURN, classes)))

    side_by_side(work, threads)
    return sum(found)
