"""What `solver.pruned_bfs` needs. Importing this does not load numpy."""

from functools import partial
from typing import TYPE_CHECKING

from solver.runtime.resources import Resource
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import Layout, turn_for

if TYPE_CHECKING:
    from solver.methods.small_tables import SmallTables

_tables: dict[Layout, Resource["SmallTables"]] = {}  # 3 MB at most for each of 24 layouts


def _make(layout: Layout, resource: Resource["SmallTables"], threads: int) -> "SmallTables":
    from solver.methods.small_tables import SmallTables

    return SmallTables(layout, resource.building)


def small_tables_for(puzzle: TilePuzzle) -> Resource["SmallTables"]:
    layout = turn_for(puzzle.goal).layout
    return _tables.get(layout) or _tables.setdefault(layout, Resource(partial(_make, layout)))
