"""Sizes, boards, and the one rule of the puzzle: a tile next to the blank may slide into it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from solver.errors import InvalidBoardError
from solver.language import phrase, tr

SIDES = range(2, 11)
# By tile: for a board held as bytes, the `translate` that exchanges that tile with the blank.
SLIDES = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(100)]
_TOO_LARGE = phrase(
    "Not a board: {tile} is too large for a {size} board, whose tiles are 1 to {last}."
)
_TOO_SMALL = phrase(
    "Not a board: {tile} is too small for a {size} board, whose tiles are 1 to {last}."
)
_REPEATED = phrase("Not a board: tile {tile} is repeated, and {missing} is missing.")
_TWO_BLANKS = phrase("Not a board: the blank (0) is repeated, and tile {missing} is missing.")


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    def checked(self) -> "Size":
        if self.width not in SIDES or self.height not in SIDES:
            raise InvalidBoardError(
                tr("The size {size} is outside the limits of 2×2 to 10×10.", size=self)
            )
        return self

    def steps(self, a: int, b: int) -> int:
        """The Manhattan distance between two cells."""
        return abs(a // self.width - b // self.width) + abs(a % self.width - b % self.width)


@cache
def neighbours(size: Size) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that share a side with it."""
    width = size.width
    cells = range(size.cells)
    return tuple(
        tuple(
            n for n in (c - width, c + width, c - 1, c + 1) if n in cells and size.steps(c, n) == 1
        )
        for c in cells
    )


def tile_fault(tiles: Sequence[int], size: Size) -> tuple[int, str] | None:
    """The first cell whose tile cannot be on this board, and a phrase that says why not."""
    seen = set()
    for cell, tile in enumerate(tiles):
        if not 0 <= tile < size.cells:
            return cell, _TOO_LARGE if tile > 0 else _TOO_SMALL
        if tile in seen:
            return cell, _REPEATED if tile else _TWO_BLANKS
        seen.add(tile)
    return None


@dataclass(frozen=True, slots=True)
class Board:
    """An arrangement of tiles, row by row, with 0 for the blank."""

    width: int
    height: int
    tiles: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(self.tiles))
        size = self.size.checked()
        if len(self.tiles) != size.cells:
            raise InvalidBoardError(
                tr(
                    "A {size} board needs {cells} numbers, not {count}.",
                    size=size,
                    cells=size.cells,
                    count=len(self.tiles),
                )
            )
        if fault := tile_fault(self.tiles, size):
            missing = min(set(range(size.cells)).difference(self.tiles))
            fields = {"tile": self.tiles[fault[0]], "size": size, "last": size.cells - 1}
            raise InvalidBoardError(tr(fault[1], missing=missing, **fields))

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.rows)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def blank(self) -> int:
        """The blank's cell."""
        return self.tiles.index(0)

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return [self.tiles[c : c + self.width] for c in range(0, len(self.tiles), self.width)]


def stored_board(text: str) -> Board:
    """The board that `str` wrote. `solver.notation` reads the forms that people write."""
    rows = text.split("/")
    return Board(len(rows[0].split()), len(rows), tuple(map(int, " ".join(rows).split())))


def cells_by_tile(board: Board) -> list[int]:
    """Where each tile is. For a goal, these are the homes."""
    return sorted(range(len(board.tiles)), key=board.tiles.__getitem__)


def board_showing(size: Size, by_cell: Iterable[object], by_tile: Sequence[object]) -> Board:
    """The board whose cells show those signs, given each tile's. Alike tiles come in order."""
    unused = dict(enumerate(by_tile))
    tiles = []
    for shown in by_cell:
        tiles.append(next(tile for tile, its in unused.items() if its == shown))
        del unused[tiles[-1]]
    return Board(*size, tuple(tiles))


def swapped(board: Board, a: int, b: int) -> Board:
    """The board with the contents of two cells exchanged, legally or not."""
    tiles = list(board.tiles)
    tiles[a], tiles[b] = tiles[b], tiles[a]
    return Board(board.width, board.height, tuple(tiles))


def follow(board: Board, cells: Sequence[int]) -> Board:
    """The board after the blank has moved to each of the cells in turn."""
    tiles = list(board.tiles)
    blank = board.blank
    beside = neighbours(board.size)
    for cell in cells:
        if cell not in beside[blank]:
            raise InvalidBoardError(tr("Cell {cell} is not next to the blank.", cell=cell))
        tiles[blank] = tiles[cell]
        tiles[cell] = 0
        blank = cell
    return Board(board.width, board.height, tuple(tiles))


def printed_number(tile: int, missing: int) -> int:
    """What a tile shows in another game, whose numbers skip the `missing` one if that is not 0."""
    return tile + (0 < missing <= tile)


def in_order_with_blank_at(blank: int, size: Size) -> Board:
    """The tiles in order, with the blank at that cell."""
    return Board(*size, (*range(1, blank + 1), 0, *range(blank + 1, size.cells)))
