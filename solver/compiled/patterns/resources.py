"""What the pattern searches need: their compiled kernels, and the tables for a goal.

The imports are inside the functions, so that a launch pays only for what it uses.
"""

import shutil
import threading
from functools import partial
from typing import TYPE_CHECKING, Any

from solver.compiled.automaton import AUTOMATON
from solver.compiled.compiling import machine_code
from solver.compiled.patterns import splits
from solver.errors import UnavailableError
from solver.language import tr
from solver.runtime import cache
from solver.runtime.resources import Resource
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import CORNER, Layout, turn_for
from solver.wording import memory

if TYPE_CHECKING:
    from solver.compiled.patterns.index import Tables

_CODE = machine_code(
    "4x4",
    "solver.compiled.patterns.build",
    "solver.compiled.patterns.sweep",
    "solver.compiled.patterns.descend",
)
_MEMORY_FOR_LARGE = 900_000_000
_DISK_FOR_LARGE = 220_000_000
_MOST_HELD = 150_000_000  # bytes of tables in memory, besides the large ones
_holding = threading.Lock()
_tables: dict[Layout, Resource["Tables"]] = {}
_held: dict[Layout, int] = {}  # the bytes of those that are loaded, oldest first


def _load(resource: Resource[Any], layout: Layout, large: bool, threads: int) -> "Tables":
    resource.include(_CODE)
    from solver.compiled.patterns import tables

    return tables.load(splits.split(layout, large), layout, threads, resource.building)


def _make_tables(layout: Layout, resource: Resource["Tables"], threads: int) -> "Tables":
    AUTOMATON.begin()
    # The large tables serve only a 4×4 with a corner blank, as the usual goals have.
    large = layout == CORNER and splits.has_large() and not lacking_room(on_disk=False)
    tables = _load(resource, layout, large, threads)
    resource.include(AUTOMATON)
    _make_room(layout, 0 if large else tables.bits.nbytes)
    return tables


def _is_stored(layout: Layout) -> bool:
    patterns = splits.split(layout, large=layout == CORNER and splits.has_large())
    return _CODE.is_stored() and all(cache.has(splits.file_name(each, layout)) for each in patterns)


def _make_room(layout: Layout, size: int) -> None:
    """Let go of the oldest tables. A search that is using them keeps them until it ends."""
    with _holding:
        _held.pop(layout, None)
        while size + sum(_held.values()) > _MOST_HELD:
            oldest = next(iter(_held))
            del _held[oldest]
            _tables[oldest].forget()
        if size:
            _held[layout] = size


def _make_large(resource: Resource[None], threads: int) -> None:
    if not splits.has_large() and (lack := lacking_room(on_disk=True)):
        raise UnavailableError(lack)
    resource.building(0)
    _load(resource, CORNER, True, threads)
    if not splits.has_large():
        raise UnavailableError(
            tr("The large tables could not be stored in {folder}.", folder=cache.folder())
        )
    _tables_of(CORNER).forget()


def _tables_of(layout: Layout) -> Resource["Tables"]:
    return _tables.get(layout) or _tables.setdefault(
        layout, Resource(partial(_make_tables, layout), partial(_is_stored, layout))
    )


LARGE = Resource(_make_large)


def tables_for(puzzle: TilePuzzle) -> Resource["Tables"]:
    return _tables_of(turn_for(puzzle.goal).layout)


def build_large(threads: int | None = None) -> None:
    """Build and store the 7-8 tables, which searches use from then on."""
    try:
        LARGE.get(Stop(), threads)
    finally:
        LARGE.forget()


def remove_all() -> int:
    """Delete the cache, and give the bytes freed."""
    size = sum(cache.contents().values())
    had_large = splits.has_large()
    try:
        cache.remove()
    except OSError as error:
        raise UnavailableError(
            tr("Cannot remove {filename}: {cause}.", filename=error.filename, cause=error.strerror)
        ) from None
    if had_large:
        _tables_of(CORNER).forget()
    return size


def lacking_room(on_disk: bool) -> str | None:
    """What this machine is short of for the large tables, if anything."""
    import psutil

    if (free := psutil.virtual_memory().available) < _MEMORY_FOR_LARGE:
        need = memory(_MEMORY_FOR_LARGE)
        return tr(
            "The large tables cannot be built: they need {need} of memory to build, and "
            "{amount} is free.",
            need=need,
            amount=memory(free),
        )
    if on_disk:
        if not cache.is_writable():
            return tr(
                "The large tables cannot be built: {folder} cannot be written.",
                folder=cache.folder(),
            )
        if (free := shutil.disk_usage(cache.nearest_existing()).free) < _DISK_FOR_LARGE:
            return tr(
                "The large tables cannot be built: they need {need} of disk, and {free} is free.",
                need=memory(_DISK_FOR_LARGE),
                free=memory(free),
            )
    return None
