"""What the search for the fewest slides on a 4×4 needs: its compiled kernels, and its tables."""

from typing import TYPE_CHECKING

from solver.puzzle.puzzle import Puzzle
from solver.runtime.resources import Resource

if TYPE_CHECKING:
    from solver.slides.groups import Tables

_KERNELS = ["solver.slides.groups", "solver.slides.walking"]


def _make(resource: Resource["Tables"], threads: int) -> "Tables":
    from solver.runtime import compiling  # only now, so that a launch does not pay for numpy

    compiling.load("slides", _KERNELS, resource.compiling)
    from solver.slides import tables

    return tables.load(threads, resource.building)


TABLES = Resource(_make)


def slide_tables_for(puzzle: Puzzle) -> Resource["Tables"]:
    return TABLES
