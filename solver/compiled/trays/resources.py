"""What the searches of trays need: their compiled kernels. Importing this does not load numpy."""

from typing import TYPE_CHECKING

from solver.compiled.compiling import machine_code
from solver.runtime.resources import Resource
from solver.runtime.threads import Stop
from solver.trays import bfs
from solver.trays.tray import Tray

if TYPE_CHECKING:
    from solver.compiled.trays import exact

TRAY_CODE = machine_code("trays", "solver.compiled.trays.kernels")


def tray_code_for(puzzle: object) -> Resource[None]:
    return TRAY_CODE


def tray_distances(tray: Tray, most: int) -> "bfs.Distances | exact.Distances":
    """From the compiled search if it is at hand, and otherwise from the plain one."""
    if not TRAY_CODE.is_at_hand(Stop()):
        return bfs.Distances(tray, most)
    from solver.compiled.trays import exact  # it loads numpy

    return exact.Distances(tray, most)
