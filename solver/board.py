"""Sizes, boards, and the one rule of the puzzle: a tile next to the blank may slide into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from solver.errors import InvalidBoardError

SIDES = range(2, 11)
# By tile: for a board held as bytes, the `translate` that exchanges that tile with the blank.
SLIDES = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(100)]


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
            raise InvalidBoardError(f"The size {self} is outside the limits of 2×2 to 10×10.")
        return self

    def steps(self, a: int, b: int) -> int:
        """The Manhattan distance between two cells."""
        return abs(a // self.width - b // self.width) + abs(a % self.width - b % self.width)


@cache
def neighbours(size: Size) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that share a side with it."""
    width, cells = size.width, range(size.cells)
    return tuple(
        tuple(
            n for n in (c - width, c + width, c - 1, c + 1) if n in cells and size.steps(c, n) == 1
        )
        for c in cells
    )


def tile_fault(tiles: Sequence[int], size: Size) -> tuple[int, str] | None:
    """The first cell whose tile cannot be on this board, and why not."""
    seen = set()
    cells = size.cells
    for cell, tile in enumerate(tiles):
        if not 0 <= tile < cells:
            fault = "too large" if tile > 0 else "too small"
            return cell, f"{tile} is {fault} for a {size} board, whose tiles are 1 to {cells - 1}"
        if tile in seen:
            missing = min(set(range(cells)).difference(tiles))
            return cell, f"{_name(tile)} is repeated, and {_name(missing)} is missing"
        seen.add(tile)
    return None


def _name(tile: int) -> str:
    return f"tile {tile}" if tile else "the blank (0)"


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
                f"A {size} board needs {size.cells} numbers, not {len(self.tiles)}."
            )
        if fault := tile_fault(self.tiles, size):
            raise InvalidBoardError(f"Not a board: {fault[1]}.")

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


def cells_by_tile(board: Board) -> list[int]:
    """Where each tile is. For a goal, these are the homes."""
    return sorted(range(len(board.tiles)), key=board.tiles.__getitem__)


def swapped(board: Board, a: int, b: int) -> Board:
    """The board with the contents of two cells exchanged, legally or not."""
    tiles = list(board.tiles)
    tiles[a], tiles[b] = tiles[b], tiles[a]
    return Board(board.width, board.height, tuple(tiles))


def follow(board: Board, cells: Sequence[int]) -> Board:
    """The board after the blank has moved to each of the cells in turn."""
    tiles, blank, beside = list(board.tiles), board.blank, neighbours(board.size)
    for cell in cells:
        if cell not in beside[blank]:
            raise InvalidBoardError(f"Cell {cell} is not next to the blank.")
        tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
    return Board(board.width, board.height, tuple(tiles))
