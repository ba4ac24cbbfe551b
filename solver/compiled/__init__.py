"""The compiler, and four families of searches that run as machine code.

They only make things faster. The game works without them, and a reader can leave this folder shut.
The names below are all that the rest of the program imports. None of them loads numpy or numba.
"""

from solver.compiled.beam.resources import kernels_for
from solver.compiled.patterns.resources import LARGE, build_large, remove_all, tables_for
from solver.compiled.patterns.splits import LARGE_FILE, has_large, has_tables, shape_in
from solver.compiled.slides.resources import slide_tables_for
from solver.compiled.trays.resources import TRAY_CODE, tray_code_for, tray_distances

__all__ = [
    "LARGE",
    "LARGE_FILE",
    "TRAY_CODE",
    "build_large",
    "has_large",
    "has_tables",
    "kernels_for",
    "remove_all",
    "shape_in",
    "slide_tables_for",
    "tables_for",
    "tray_code_for",
    "tray_distances",
]
