"""What the searches for boards without pattern tables need: their compiled kernels."""

from solver.puzzle import Puzzle
from solver.runtime.resources import AUTOMATON, Resource


def _make(resource: Resource[None], threads: int) -> None:
    from solver.runtime import compiling

    automaton = AUTOMATON.begin()
    compiling.load("any-size", ["solver.beam.sweep", "solver.beam.descend"], resource.compiling)
    automaton.result()


_KERNELS = Resource(_make)


def kernels_for(puzzle: Puzzle) -> Resource[None]:
    return _KERNELS
