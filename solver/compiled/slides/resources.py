"""What the search for the fewest slides on a 4×4 needs: its compiled kernels, and its tables."""

from typing import TYPE_CHECKING

from solver.compiled.compiling import machine_code
from solver.runtime.resources import Resource
from solver.tiles.puzzle import TilePuzzle

if TYPE_CHECKING:
    from solver.compiled.slides.groups import Tables

_CODE = machine_code("slides", "solver.compiled.slides.groups", "solver.compiled.slides.walking")


def _make(resource: Resource["Tables"], threads: int) -> "Tables":
    resource.include(_CODE)
    from solver.compiled.slides import tables  # only now, so that a launch does not pay for numpy

    return tables.load(threads, resource.building)


TABLES = Resource(_make, _CODE.is_stored)


def slide_tables_for(puzzle: TilePuzzle) -> Resource["Tables"]:
    return TABLES
