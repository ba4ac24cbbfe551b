"""Breadth-first search that can finish a 4×4, in plain numpy. Read `bfs.py` first.

Three things are new.

1. A whole layer is made at once, as arrays.
2. A pass, called a *sweep*, has a limit. It drops each board whose depth plus bound is over the
   limit, since no solution that short goes through it.
3. A sweep also has a width. Of a wider layer it keeps only the boards with the lowest bounds. That
   finds a good solution quickly, but proves nothing.

Each sweep tries to beat the best solution so far. One that never had to narrow is the proof.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import neighbours
from solver.methods import human
from solver.methods.resources import small_tables_for
from solver.methods.small_tables import Numbers
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import turn_for

MEMORY_LIMIT = 300_000_000
_BYTES_A_BOARD = 330  # of a layer, while its children are being made
_NO_CELL = -1


class BoardLayer(NamedTuple):
    """Each array has one entry for each board."""

    boards: Numbers  # the tile in each cell, at four bits a cell. The blank's bits are 0.
    blanks: Numbers  # the blank's cell
    places: Numbers  # the cell of each tile, in the form that the tables want
    bounds: NDArray[np.uint8]
    parents: Numbers  # the index of its parent in the layer before

    def only(self, chosen: Numbers) -> "BoardLayer":
        return BoardLayer._make(array.take(chosen, axis=-1) for array in self)


class Sweep(NamedTuple):
    path: BlankPath | None
    complete: bool  # it examined every board within its limit, up to the depth of its path


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """A shortest solution, or else the best that was found within the time and the memory."""
    bfs = PrunedBreadthFirst(puzzle, stop, progress)
    best = human.construct(puzzle).joined(Result(None, int(bfs.root.bounds[0])))
    # The first sweep takes only a moment, so it is never stopped.
    for width, stop_for_sweep in ((1_000, Stop()), (10_000, stop), (None, stop)):
        # Every solution of a board has the same parity, so the next shorter one is 2 less.
        sweep = bfs.sweep(best.length - 2, width, stop_for_sweep)
        best = best.joined(Result(sweep.path))
        if sweep.complete:
            best = best._replace(lower_bound=best.length, finished_by=None)
        progress.offer(best)
        if best.proved:
            break
    return best


class PrunedBreadthFirst:
    def __init__(self, puzzle: TilePuzzle, stop: Stop, progress: Progress) -> None:
        self.progress = progress
        self.tables = small_tables_for(puzzle).get(stop)
        self.turn = turn_for(puzzle.goal)
        shape, home = self.turn.layout
        # For each of up to four ways, the cell that the blank goes to from each cell.
        self.ways = np.array([(*near, _NO_CELL, _NO_CELL)[:4] for near in neighbours(shape)]).T
        tiles = np.array(self.turn.apply(puzzle.start))
        places = self.tables.places_of(tiles.tolist())
        packed = np.where(tiles == home, 0, tiles) << (4 * np.arange(shape.cells))
        self.root = BoardLayer(
            boards=np.array([packed.sum()]),
            blanks=np.flatnonzero(tiles == home),
            places=places,
            bounds=self.tables.bounds(places),
            parents=np.array([0]),
        )

    def sweep(self, limit: int, width: int | None, stop: Stop) -> Sweep:
        """Look for a solution of at most `limit` moves."""
        layer = self.root
        came_from = np.array([_NO_CELL])
        links = []  # of each layer, only what is needed to find the way back
        by_depth = self.progress.new_tally()
        complete = True
        while len(layer.boards):
            links.append((layer.parents.astype(np.int32), layer.blanks.astype(np.int8)))
            if layer.bounds.min() == 0:
                return Sweep(self._path_to(int(layer.bounds.argmin()), links), complete)
            held = self.tables.nbytes + 5 * sum(by_depth) + _BYTES_A_BOARD * len(layer.boards)
            if stop.requested or held > MEMORY_LIMIT:
                return Sweep(None, complete=False)
            self.progress.hold(held)
            by_depth.append(len(layer.boards))
            children = self._next_layer(layer, came_from, moves_left=limit - len(links))
            if width and len(children.boards) > width:
                children = children.only(np.argsort(children.bounds, kind="stable")[:width])
                complete = False
            came_from = layer.blanks[children.parents]
            layer = children
        return Sweep(None, complete)

    def _next_layer(self, layer: BoardLayer, came_from: Numbers, moves_left: int) -> BoardLayer:
        parts = []
        for way in self.ways:
            cells = way[layer.blanks]
            parents = np.flatnonzero((cells != _NO_CELL) & (cells != came_from))
            children = self._children(layer, parents, cells[parents])
            parts.append(children.only(np.flatnonzero(children.bounds <= moves_left)))
        children = BoardLayer(
            *(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True))
        )
        _, firsts = np.unique(children.places[0], return_index=True)
        return children.only(firsts)

    def _children(self, layer: BoardLayer, parents: Numbers, cells: Numbers) -> BoardLayer:
        """On each of those parents, slide the tile in that cell into the blank."""
        boards = layer.boards[parents]
        blanks = layer.blanks[parents]
        places = layer.places.take(parents, axis=1)
        tiles = (boards >> (4 * cells)) & 15
        boards ^= (tiles << (4 * cells)) | (tiles << (4 * blanks))
        self.tables.move(places, tiles, cells, blanks)
        return BoardLayer(boards, cells, places, self.tables.bounds(places), parents)

    def _path_to(
        self, index: int, links: list[tuple[NDArray[np.int32], NDArray[np.int8]]]
    ) -> BlankPath:
        """The zero-position sequence, found by following the parent links back."""
        path = []
        for parents, blanks in reversed(links):
            path.append(self.turn.sources[blanks[index]])
            index = parents[index]
        return tuple(reversed(path))
