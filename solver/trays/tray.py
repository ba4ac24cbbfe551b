"""A tray: its pieces, its walls, and where the pieces must get to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.board import Size

Cell = tuple[int, int]  # a row and a column, so that cells sort in reading order
Shape = frozenset[Cell]  # counted from its first cell
Kind = tuple[Shape, str, str]  # what alike pieces have in common

LONGEST_SIDE = 12
MOST_PIECES = 64
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def shifted(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]


def shape_of(cells: Iterable[Cell]) -> Shape:
    cells = sorted(cells)
    top, left = cells[0]
    return frozenset((row - top, column - left) for row, column in cells)


def is_one_part(cells: Iterable[Cell]) -> bool:
    unreached = set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        beside = unreached & {shifted(cell, step) for step in STEPS.values()}
        unreached -= beside
        reached += beside
    return not unreached


class Piece(NamedTuple):
    name: str
    shape: Shape
    at: Cell  # where its first cell is
    home: Cell | None = None  # where its first cell must get to
    face: str = ""  # a capital letter, or the small letter of a paint

    def cells_at(self, at: Cell) -> set[Cell]:
        return {shifted(at, offset) for offset in self.shape}

    @property
    def cells(self) -> set[Cell]:
        return self.cells_at(self.at)

    @property
    def kind(self) -> Kind:
        """Pieces of one kind are alike. A bare piece that must get home is like no other."""
        is_unique = self.home is not None and not self.face
        return self.shape, self.face, self.name if is_unique else ""

    @property
    def rail(self) -> str:
        """The ways that it can go on rails."""
        rows = {row for row, _ in self.shape}
        columns = {column for _, column in self.shape}
        if len(rows) == 1 < len(columns):
            return "LR"
        return "UD" if len(columns) == 1 < len(rows) else "UDLR"


@dataclass(frozen=True)
class Tray:
    size: Size
    pieces: tuple[Piece, ...]
    walls: frozenset[Cell] = frozenset()
    rails: bool = False

    @property
    def floor(self) -> set[Cell]:
        """The cells that are not walls."""
        width, height = self.size
        return {(row, column) for row in range(height) for column in range(width)} - self.walls

    @property
    def gaps(self) -> set[Cell]:
        return self.floor.difference(*(piece.cells for piece in self.pieces))

    @property
    def named(self) -> list[Piece]:
        """The pieces that must get home."""
        return [piece for piece in self.pieces if piece.home is not None]

    def has_pieces_of(self, other: "Tray") -> bool:
        """Whether the two differ only in where the pieces are."""
        ours, theirs = ({p._replace(at=(0, 0)) for p in each.pieces} for each in (self, other))
        return ours == theirs and replace(self, pieces=()) == replace(other, pieces=())

    def piece_on(self, cell: Cell) -> Piece | None:
        return next((piece for piece in self.pieces if cell in piece.cells), None)

    def moved(self, piece: Piece, to: Cell) -> "Tray":
        """The tray with that piece somewhere else, legally or not."""
        pieces = (each._replace(at=to) if each == piece else each for each in self.pieces)
        return replace(self, pieces=tuple(pieces))

    def at_goal(self) -> "Tray":
        """The tray with only the pieces that must get home, and those at home."""
        pieces = (piece._replace(at=piece.home) for piece in self.pieces if piece.home is not None)
        return replace(self, pieces=tuple(pieces))
