"""Puts the pieces together into the finished picture, which tells what board they made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Board, Size, in_order_with_blank_at, neighbours
from solver.pictures.costs import Cells, Costs, measure
from solver.pictures.frame import Floats
from solver.tiles.puzzle import TilePuzzle

_BEAM = 3000
_ROLLED = 20  # of the best orders
# These are in the units of `Costs`, where a plainly wrong seam costs about 8.
_UNSOLVABLE = 5.0  # a real puzzle can be solved, but a clear picture outweighs that
_FIRST_CORNER, _OTHER_CORNER = 2.0, 3.5  # most puzzles lack their last piece, and some their first
_CLOSE_CALL = 2.0
_FITS = 2.5  # a seam within a patch
_OUT_OF_PLACE = 1000.0


@dataclass(frozen=True)
class Arrangement:
    """Cells are those of the finished picture. A piece goes by its cell in the photo."""

    size: Size
    blank: int  # the piece that is the blank
    order: tuple[int, ...]  # the piece in each cell
    doubtful: frozenset[int]
    costs: Costs = field(repr=False, compare=False)

    @property
    def home(self) -> int:
        return self.order.index(self.blank)

    @property
    def is_solved(self) -> bool:
        return self.order == tuple(range(self.size.cells))

    @property
    def is_hardly_shuffled(self) -> bool:
        """Whether most pieces that belong side by side already lie so."""
        order = np.reshape(self.order, self.size[::-1])
        across, down = np.diff(order, axis=1) == 1, np.diff(order, axis=0) == self.size.width
        return bool(across.sum() + down.sum() > (across.size + down.size) / 2)

    @property
    def misfit(self) -> float:
        """The mean cost of a seam."""
        seams = 2 * self.size.cells - sum(self.size) - 2
        costs = replace(self.costs, placed=0 * self.costs.placed)
        return float(costs.of(np.array([self.order]))[0]) / seams

    @property
    def puzzle(self) -> TilePuzzle:
        return self.towards(in_order_with_blank_at(self.home, self.size))

    def towards(self, goal: Board) -> TilePuzzle:
        """The puzzle with its tiles named by a goal, whose blank must be at `home`."""
        tiles = tuple(tile for _, tile in sorted(zip(self.order, goal.tiles, strict=True)))
        return TilePuzzle(Board(*self.size, tiles), goal)

    def swapped(self, a: int, b: int) -> "Arrangement":
        """With two cells exchanged, which settles any doubt about them."""
        order = list(self.order)
        order[a], order[b] = order[b], order[a]
        return replace(self, order=tuple(order), doubtful=self.doubtful - {a, b})

    def rolled(self, across: int, down: int) -> "Arrangement":
        """With every piece moved that far. What leaves at one side comes back at the other."""
        grid = np.roll(np.reshape(self.order, self.size[::-1]), (down, across), axis=(0, 1))
        return replace(self, order=tuple(grid.ravel().tolist()), doubtful=frozenset())

    def patch_at(self, cell: int) -> set[int]:
        """The cells that are joined to this one by seams that fit well."""
        patch = {cell}
        unvisited = [cell]
        while unvisited:
            here = unvisited.pop()
            for there in neighbours(self.size)[here]:
                if there not in patch and self._fits(*sorted((here, there))):
                    patch.add(there)
                    unvisited.append(there)
        return patch

    def patch_moved(self, cell: int, across: int, down: int) -> dict[int, int]:
        """By piece, where that cell's patch lands. A piece that would fall off is left out."""
        width, height = self.size
        places = {
            self.order[c]: (c % width + across, c // width + down) for c in self.patch_at(cell)
        }
        inside = (
            (piece, x, y) for piece, (x, y) in places.items() if 0 <= x < width and 0 <= y < height
        )
        return {piece: y * width + x for piece, x, y in inside}

    def _fits(self, first: int, second: int) -> bool:
        seams = self.costs.beside if second == first + 1 else self.costs.below
        pieces = self.order[first], self.order[second]
        return self.blank not in pieces and bool(seams[pieces] < _FITS)

    def solvable(self) -> "Arrangement | None":
        """Itself, or the same picture with two look-alikes exchanged, if either can be solved."""
        if self.puzzle.solvable():
            return self
        unlike, a, b = min(
            (self.costs.alike[self.order[a], self.order[b]], a, b) for a, b in self._pairs()
        )
        return self.swapped(a, b) if unlike <= 1 else None

    def suspects(self) -> tuple[int, int]:
        """The two tiles whose exchange harms the picture least."""
        pairs = self._pairs()
        return pairs[int(self.costs.of(_exchanges(np.array(self.order), pairs)).argmin())]

    def _pairs(self) -> list[tuple[int, int]]:
        return _pairs_without(self.home, self.size)


def assemble(
    pieces: Sequence[Image.Image],
    size: Size,
    blank: int,
    finished: Image.Image | None = None,
    home: int | None = None,
) -> Arrangement:
    """The likeliest arrangement. With no `home`, the missing piece may belong in any corner."""
    return _best_of(measure(pieces, size, blank, finished), blank, home)


def around(arrangement: Arrangement, pinned: Mapping[int, int]) -> Arrangement:
    """With those pieces in those cells, and the rest put together afresh."""
    placed = arrangement.costs.placed.copy()
    for piece, cell in pinned.items():
        placed[cell] += _OUT_OF_PLACE
        placed[:, piece] += _OUT_OF_PLACE
        placed[cell, piece] = 0
    costs = replace(arrangement.costs, placed=placed)
    found = _best_of(costs, arrangement.blank, pinned.get(arrangement.blank), pinned.values())
    return replace(found, costs=arrangement.costs)


def _best_of(
    costs: Costs, blank: int, home: int | None, taken: Collection[int] = ()
) -> Arrangement:
    size = costs.size
    last = size.cells - 1
    corners = (last, 0, size.width - 1, size.cells - size.width)
    free = [cell for cell in range(size.cells) if cell not in taken]
    homes = [home] if home is not None else [cell for cell in corners if cell in free] or free[:4]
    orders = np.concatenate([_candidates(costs, blank, cell) for cell in homes])
    # A picture whose two ends match is easily put together a column or a row out.
    grids = orders[np.argsort(costs.of(orders))[:_ROLLED]].reshape(-1, size.height, size.width)
    rolls = np.concatenate([np.roll(grids, by, (1, 2)) for by in np.ndindex(grids.shape[1:])])
    rolls = rolls.reshape(-1, size.cells)
    orders = np.concatenate([orders, rolls[(rolls[:, homes] == blank).any(axis=1)]])
    # One that lies solved shows its own corner.
    is_usual = (orders[:, last] == blank) | (orders == np.arange(size.cells)).all(axis=1)
    at_corners = [is_usual, orders[:, 0] == blank]
    totals = costs.of(orders) + _UNSOLVABLE * ~_solvable(orders, size, blank)
    chosen = (totals + np.select(at_corners, [0, _FIRST_CORNER], _OTHER_CORNER)).argmin()
    best = orders[chosen]
    rivals = orders[totals < totals[chosen] + _CLOSE_CALL]  # what is usual proves nothing
    doubtful = np.flatnonzero((costs.alike[best, rivals] > 1).any(axis=0))
    return Arrangement(size, blank, tuple(best.tolist()), frozenset(doubtful.tolist()), costs)


def assemble_numbered(
    pieces: Sequence[Image.Image], goal: Board, blank: int, numbers: Floats
) -> Arrangement:
    """By the pieces' edges and their numbers together. `numbers` is a cost by piece and tile."""
    size = goal.size
    costs = replace(measure(pieces, size, blank, None), placed=numbers.T[list(goal.tiles)])
    orders = _candidates(costs, blank, goal.blank)
    return Arrangement(
        size, blank, tuple(orders[costs.of(orders).argmin()].tolist()), frozenset(), costs
    )


def _candidates(costs: Costs, blank: int, home: int) -> Cells:
    """Good orders with the blank at one home. A beam that starts badly is lost, so two are run."""
    last = costs.size.cells - 1
    turned = replace(costs, beside=costs.beside.T, below=costs.below.T, placed=costs.placed[::-1])
    orders = np.concatenate([_beam(costs, blank, home), _beam(turned, blank, last - home)[:, ::-1]])
    best = orders[costs.of(orders).argmin()]
    pairs = _pairs_without(home, costs.size)
    while True:
        near = np.concatenate([best[None], _exchanges(best, pairs)])
        totals = costs.of(near)
        if totals.min() > totals[0] - 1e-3:
            return np.concatenate([near, orders])
        best = near[totals.argmin()]


def _beam(costs: Costs, blank: int, home: int) -> Cells:
    """Fills the cells in reading order, keeping the cheapest beginnings."""
    width = costs.size.width
    cells = costs.size.cells
    keep = min(_BEAM, _BEAM * 25 // cells)
    orders = np.zeros((1, cells), np.intp)
    totals: Floats = np.zeros(1, np.float32)
    used = (np.arange(cells) == blank)[None]
    for cell in range(cells):
        if cell == home:
            orders[:, cell] = blank
            continue
        longer = totals[:, None] + costs.placed[cell]
        if cell % width:
            longer += costs.beside[orders[:, cell - 1]]
        if cell >= width:
            longer += costs.below[orders[:, cell - width]]
        chosen = np.flatnonzero(~used)
        if len(chosen) > keep:
            chosen = chosen[np.argpartition(longer.ravel()[chosen], keep)[:keep]]
        parents, pieces = np.divmod(chosen, cells)
        orders = orders[parents]
        used = used[parents]
        totals = longer.ravel()[chosen]
        orders[:, cell] = pieces
        used[np.arange(len(pieces)), pieces] = True
    return orders


def _pairs_without(home: int, size: Size) -> list[tuple[int, int]]:
    return list(combinations((cell for cell in range(size.cells) if cell != home), 2))


def _exchanges(order: Cells, pairs: list[tuple[int, int]]) -> Cells:
    a, b = np.array(pairs).T
    rows = np.arange(len(pairs))
    orders = np.tile(order, (len(pairs), 1))
    orders[rows, a], orders[rows, b] = order[b], order[a]
    return orders


def _solvable(orders: Cells, size: Size, blank: int) -> NDArray[np.bool_]:
    """`TilePuzzle.solvable`, for many orders at once."""
    small = orders.astype(np.uint8)
    inversions = sum((small[:, c:] < small[:, c, None]).sum(axis=1) for c in range(size.cells))
    steps = np.array([size.steps(blank, home) for home in range(size.cells)])
    solvable: NDArray[np.bool_] = (inversions + steps[(orders == blank).argmax(axis=1)]) % 2 == 0
    return solvable
