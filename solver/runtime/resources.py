"""What the compiled searches need, made ready once a process, in the background.

The imports are inside the functions, so that a launch pays only for what it uses.
"""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from solver.errors import StoppedError, UnavailableError
from solver.patterns import splits
from solver.patterns.resources import lacking_room
from solver.runtime import cache
from solver.runtime.progress import Monitor, Stage
from solver.runtime.threads import finished_within, in_background

if TYPE_CHECKING:
    from solver.patterns.index import Tables
    from solver.runtime.jit import Int32s

T = TypeVar("T")

_COMPILE_SECONDS = 5.0  # only paces the progress bar, which never fills before the work is done


class Supply(Generic[T]):
    """Something slow to make. It is begun when first wanted, and goes on if the waiter gives up."""

    def __init__(self, make: Callable[["Supply[T]", int], T]) -> None:
        self.stage: Stage | None = None  # set during first-time work, not while merely loading
        self._make = make
        self._future: Future[T] | None = None
        self._lock = threading.Lock()

    def get(self, monitor: Monitor, patience: float | None = None) -> T:
        """Wait for it: until stopped, or for `patience` seconds if it is being made afresh."""
        with self._lock:
            if self._future is None:
                self._future = in_background(partial(self._make, self, monitor.threads))
            future = self._future
        started = time.monotonic()
        try:
            while not (future.done() or finished_within(future, 0.02)):
                monitor.waiting = self.stage or Stage("Loading the solver", 0)
                monitor.check()
                if self.stage and patience is not None and time.monotonic() - started > patience:
                    raise StoppedError
        finally:
            monitor.waiting = None
        return future.result()

    def forget(self) -> None:
        self._future, self.stage = None, None

    def compiling(self, seconds: float) -> None:
        self.stage = Stage("Compiling the solver", 1 - math.exp(-seconds / _COMPILE_SECONDS))

    def building(self, fraction: float) -> None:
        self.stage = Stage("Building tables", fraction)


class Kit(NamedTuple):
    """All that a 4×4 search reads."""

    tables: "Tables"
    automaton: "Int32s"


def _load_automaton(_: Supply["Int32s"], threads: int) -> "Int32s":
    from solver.methods import automaton

    return automaton.load()


def _compile_for_fifteen(supply: Supply[T]) -> None:
    from solver.runtime import compiling

    modules = ["solver.patterns.build", "solver.patterns.sweep", "solver.patterns.descend"]
    with _compiling_for_fifteen:
        compiling.load("4x4", modules, supply.compiling)


def _make_kit(home: int, supply: Supply[Kit], threads: int) -> Kit:
    automaton = in_background(lambda: _AUTOMATON.get(Monitor()))
    _compile_for_fifteen(supply)
    from solver.patterns import tables as patterns

    # The large tables serve only a corner blank, as the usual goals have.
    large = home == splits.CORNER and splits.has_large() and not lacking_room(on_disk=False)
    tables = patterns.load(splits.split(home, large), home, threads, supply.building)
    return Kit(tables, automaton.result())


def _make_any_size(supply: Supply["Int32s"], threads: int) -> "Int32s":
    from solver.runtime import compiling

    automaton = in_background(lambda: _AUTOMATON.get(Monitor()))
    compiling.load("any-size", ["solver.beam.sweep", "solver.beam.descend"], supply.compiling)
    return automaton.result()


def _make_large(supply: Supply[None], threads: int) -> None:
    if not splits.has_large() and (lack := lacking_room(on_disk=True)):
        raise UnavailableError(f"The large tables cannot be built: {lack}.")
    supply.building(0)
    _compile_for_fifteen(supply)
    from solver.patterns import tables as patterns

    patterns.load(splits.split(splits.CORNER, large=True), splits.CORNER, threads, supply.building)
    if not splits.has_large():
        raise UnavailableError(f"The large tables could not be stored in {cache.folder()}.")
    KITS[splits.CORNER].forget()


def build_large(monitor: Monitor) -> None:
    """Build and store the 7-8 tables, which searches use from then on."""
    try:
        LARGE.get(monitor)
    finally:
        LARGE.forget()


def remove_all() -> int:
    """Delete the cache, and give the bytes freed."""
    size, had_large = sum(cache.contents().values()), splits.has_large()
    try:
        cache.remove()
    except OSError as error:
        raise UnavailableError(f"Cannot remove {error.filename}: {error.strerror}.") from None
    if had_large:
        KITS[splits.CORNER].forget()
    return size


_compiling_for_fifteen = threading.Lock()
_AUTOMATON = Supply(_load_automaton)
KITS = {home: Supply(partial(_make_kit, home)) for home in splits.HOMES}
ANY_SIZE = Supply(_make_any_size)
LARGE = Supply(_make_large)
