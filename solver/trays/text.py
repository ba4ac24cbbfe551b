"""A tray in our own notation: rows split by slashes, with . for a gap and # for a wall.

Nothing here guesses. `reading.py` takes the looser forms that people write.
"""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import prose, tr
from solver.trays.tray import LONGEST_SIDE, MOST_PIECES, Cell, Piece, Tray, is_one_part, shape_of

GAP = "."
WALL = "#"
NAMES = string.ascii_uppercase + string.ascii_lowercase + string.digits + "ÄÖ"  # one for each piece
EXAMPLE = "ABBC/ABBC/DEEF/DGHF/I..J"

_ONE_LINE = re.compile(r"tray (\S+) goal (\S+)(?: faces (\S+))?( rails)?")


class FormError(InvalidBoardError):
    """The text is not laid out as a tray is. The message ends with an example of one."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(prose(cause, tr("Write a tray like this: {tray}", tray=EXAMPLE)))


def unused_name(tray: Tray) -> str:
    return next(name for name in NAMES if all(name != piece.name for piece in tray.pieces))


# Writing.


def one_line(tray: Tray) -> str:
    """All that there is to know of a tray, for a friend to paste or for a stored game."""
    words = ["tray", rows_of(tray), "goal", goal_of(tray)]
    if faces := faces_of(tray):
        words += ["faces", faces]
    if tray.rails:
        words.append("rails")
    return " ".join(words)


def rows_of(tray: Tray) -> str:
    return _written(tray.size, _names(tray.pieces) | dict.fromkeys(tray.walls, WALL))


def goal_of(tray: Tray) -> str:
    return _written(tray.size, _names(tray.at_goal().pieces))


def faces_of(tray: Tray) -> str:
    """The rows of the pieces' letters and colours. Empty if no piece has one."""
    faces = {cell: piece.face for piece in tray.pieces for cell in piece.cells if piece.face}
    return _written(tray.size, faces) if faces else ""


def fields_of(tray: Tray) -> dict[str, object]:
    """The tray's fields in JSON."""
    fields = {"tray": rows_of(tray), "goal": goal_of(tray), "rails": tray.rails}
    return fields | {"faces": faces_of(tray)} if faces_of(tray) else fields


def _names(pieces: Iterable[Piece]) -> dict[Cell, str]:
    return {cell: piece.name for piece in pieces for cell in piece.cells}


def _written(size: Size, signs: Mapping[Cell, str]) -> str:
    return "/".join(
        "".join(signs.get((row, column), GAP) for column in range(size.width))
        for row in range(size.height)
    )


# Reading it back.


class SignGrid(NamedTuple):
    """Rows of signs, as the cells that each sign is on."""

    size: Size
    cells: dict[str, set[Cell]]

    @property
    def pieces(self) -> dict[str, set[Cell]]:
        return {sign: cells for sign, cells in self.cells.items() if sign not in (GAP, WALL)}

    def renamed(self, old: str, new: str) -> "SignGrid":
        cells = {sign: its for sign, its in self.cells.items() if sign != old}
        if old in self.cells:
            cells[new] = cells.get(new, set()) | self.cells[old]
        return SignGrid(self.size, cells)


def grid_of(rows: Sequence[str]) -> SignGrid:
    if not rows:
        raise FormError
    cells: dict[str, set[Cell]] = {}
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            if not (sign.isalnum() or sign in (GAP, WALL)):
                words = tr(
                    "{sign!r} cannot be in a tray. A piece is a letter or a digit, a gap is . and "
                    "a wall is #.",
                    sign=sign,
                )
                raise FormError(words)
            cells.setdefault(sign, set()).add((row, column))
        if len(signs) != len(rows[0]):
            words = tr(
                "Row {row} has a length of {length}, but row 1 has a length of {first}.",
                row=row + 1,
                length=len(signs),
                first=len(rows[0]),
            )
            raise FormError(words)
    return SignGrid(Size(len(rows[0]), len(rows)), cells)


def from_line(line: str) -> Tray:
    """The tray that `one_line` wrote. One that is still being drawn may have no goal."""
    if not (found := _ONE_LINE.fullmatch(line)):
        raise FormError
    return from_rows(found[1], found[2], found[3] or "", rails=bool(found[4]))


def from_rows(rows: str, goal: str, faces: str = "", rails: bool = False) -> Tray:
    tray = with_goal(tray_of(grid_of(rows.split("/")), rails), grid_of(goal.split("/")))
    return with_faces(tray, grid_of(faces.split("/"))) if faces else tray


def as_read_back(tray: Tray) -> Tray:
    """The tray with its pieces in the order of its text, so that it equals its stored copy."""
    return replace(tray, pieces=tuple(sorted(tray.pieces, key=lambda piece: piece.at)))


def tray_of(grid: SignGrid, rails: bool) -> Tray:
    """A tray with no goal yet."""
    if max(grid.size) > LONGEST_SIDE:
        words = tr("This tray is {size}, which is over the limit of 12×12.", size=grid.size)
        raise FormError(words)
    if (count := len(grid.pieces)) > MOST_PIECES:
        words = tr("This tray has {count} pieces, which is over the limit of 64.", count=count)
        raise InvalidBoardError(words)
    pieces = tuple(_piece(name, cells) for name, cells in grid.pieces.items())
    return as_read_back(Tray(grid.size, pieces, frozenset(grid.cells.get(WALL, ())), rails))


def _piece(name: str, cells: set[Cell]) -> Piece:
    row, column = min(cells)
    if not is_one_part(cells):
        words = tr(
            "Piece {name} is in two or more parts, the first at row {row}, column {column}. Give "
            "each its own letter.",
            name=name,
            row=row + 1,
            column=column + 1,
        )
        raise FormError(words)
    return Piece(name, shape_of(cells), (row, column))


def with_faces(tray: Tray, grid: SignGrid) -> Tray:
    faces = {cell: sign for sign, cells in grid.pieces.items() for cell in cells}
    if grid.size != tray.size:
        raise InvalidBoardError(
            tr("The faces are {size}, but the tray is {other}.", size=grid.size, other=tray.size)
        )
    return replace(tray, pieces=tuple(p._replace(face=faces.get(p.at, "")) for p in tray.pieces))


def with_goal(tray: Tray, grid: SignGrid) -> Tray:
    if grid.size != tray.size:
        words = tr(
            "The goal is {size} but the tray is {other}: they must be the same size.",
            size=grid.size,
            other=tray.size,
        )
        raise InvalidBoardError(words)
    pieces = {piece.name: piece for piece in tray.pieces}
    for name, cells in grid.pieces.items():
        if name not in pieces:
            words = tr("The goal names piece {name}, which is not in the tray.", name=name)
        elif shape_of(cells) != pieces[name].shape:
            words = tr("Piece {name} has another shape in the goal than in the tray.", name=name)
        elif cells & tray.walls:
            words = tr("The goal puts piece {name} on a wall.", name=name)
        else:
            pieces[name] = pieces[name]._replace(home=min(cells))
            continue
        raise InvalidBoardError(words)
    return replace(tray, pieces=tuple(pieces.values()))
