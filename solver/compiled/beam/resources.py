"""What the searches for boards without pattern tables need: their compiled kernels.

Importing this loads neither numpy nor numba.
"""

from solver.compiled.automaton import AUTOMATON
from solver.compiled.compiling import machine_code
from solver.runtime.resources import Resource
from solver.tiles.puzzle import TilePuzzle

TRAINED_SIDES = (5, 6, 7)


def corner_of(puzzle: TilePuzzle, mirrored: bool = False) -> list[int]:
    """The board's cells as a network numbers them, from the corner that is the blank's home.

    There are none if the size has no network, or the blank's home is not one of its corners.
    """
    width, height = puzzle.size
    row, column = divmod(puzzle.goal.blank, width)
    if width != height or width not in TRAINED_SIDES:
        return []
    if row not in (0, height - 1) or column not in (0, width - 1):
        return []
    down, across = -width if row else width, -1 if column else 1
    if mirrored:
        down, across = across, down
    return [puzzle.goal.blank + y * down + x * across for y in range(height) for x in range(width)]


def _all_of(*code: Resource[None]) -> Resource[None]:
    """Each is compiled by a process of its own, at the same time."""
    return Resource(
        lambda whole, threads: whole.include(*code, AUTOMATON),
        lambda: all(part.is_stored() for part in code),
    )


_ANY_SIZE = machine_code("any-size", "solver.compiled.beam.sweep", "solver.compiled.beam.descend")
_LEARNED = machine_code("learned", "solver.compiled.beam.learned.kernel")
_KERNELS = _all_of(_ANY_SIZE)
_WITH_LEARNED = _all_of(_ANY_SIZE, _LEARNED)


def kernels_for(puzzle: TilePuzzle) -> Resource[None]:
    return _WITH_LEARNED if corner_of(puzzle) else _KERNELS
