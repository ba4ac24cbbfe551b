"""An automaton that prunes repeated move sequences from a depth-first search (Taylor and Korf).

A run of steps is redundant when an earlier run, no longer than it, has the same effect and stays
within the same rows and columns: wherever the first is legal, the second is too.
"""

from array import array
from itertools import product
from typing import TYPE_CHECKING

from solver.errors import UnavailableError
from solver.runtime import cache, children
from solver.runtime.resources import Resource

if TYPE_CHECKING:
    from solver.compiled.jit import Int32s

_LONGEST_RUN = 10
_NAME = f"automaton-{_LONGEST_RUN}"
_REACH = 4  # runs are tried within this many rows and columns
_SIDE = 2 * _REACH + 1
_STEPS = {"0": -_SIDE, "1": _SIDE, "2": -1, "3": 1}


def _load(resource: Resource["Int32s"], threads: int) -> "Int32s":
    """[4 * state + way]: the next state << 4, with a bit for each way allowed from there."""
    import numpy as np  # a launch pays for it only if it needs it

    content = cache.load(_NAME)
    if content is None:
        resource.building(0)
        try:
            content = children.ask(build)  # here it would hold the GIL, and slow a search
        except OSError as error:
            raise UnavailableError(str(error)) from error
        cache.try_to_store(_NAME, content)
    return np.frombuffer(content, np.int32).copy()


AUTOMATON = Resource(_load)


def build() -> bytes:
    return _compile(_redundant_runs()).tobytes()


def _redundant_runs() -> set[str]:
    centre = _SIDE * _SIDE // 2
    grid = bytes(range(_SIDE * _SIDE))
    # An extent has a bit for each row, then a bit for each column, that the blank has been in.
    lines = [(1 << (cell // _SIDE)) | (1 << (_SIDE + cell % _SIDE)) for cell in grid]
    extents_by_effect = {grid: [lines[centre]]}
    redundant: set[str] = set()
    layer = [("", centre, grid, lines[centre])]
    for _ in range(_LONGEST_RUN):
        parents = layer
        layer = []
        for (run, blank, effect, extent), (way, step) in product(parents, _STEPS.items()):
            run = run + way
            cell = blank + step
            extent |= lines[cell]
            if max((extent >> _SIDE).bit_count(), (extent % (1 << _SIDE)).bit_count()) > _REACH:
                continue
            if any(run[i:] in redundant for i in range(1, len(run))):
                continue
            moved = bytearray(effect)
            moved[blank], moved[cell] = moved[cell], moved[blank]
            rivals = extents_by_effect.setdefault(bytes(moved), [])
            if any((rival | extent) == extent for rival in rivals):
                redundant.add(run)
            else:
                rivals.append(extent)
                layer.append((run, cell, bytes(moved), extent))
    return redundant


def _compile(redundant: set[str]) -> "array[int]":
    """A state is the longest ending of the steps so far that could grow into a redundant run."""
    beginnings = sorted({run[:length] for run in redundant for length in range(len(run))})
    states = {run: number for number, run in enumerate(beginnings)}
    following: list[dict[int, int]] = [{} for _ in states]  # by state, then by way
    for run, way in product(beginnings, _STEPS):
        endings = [(run + way)[i:] for i in range(len(run) + 2)]
        if redundant.isdisjoint(endings):
            following[states[run]][int(way)] = next(states[e] for e in endings if e in states)
    entries = [(state << 4) | sum(1 << way for way in ways) for state, ways in enumerate(following)]
    return array("i", (entries[ways.get(way, 0)] for ways in following for way in range(4)))
