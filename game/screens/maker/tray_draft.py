"""A tray being drawn. An edit that would not fit is left out, so the tray is always whole."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from random import Random
from textwrap import wrap
from unicodedata import normalize

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.layers import LayeredSearch
from solver.runtime.threads import Stop
from solver.trays.moves import position_of
from solver.trays.rules import rules_of
from solver.trays.text import unused_name
from solver.trays.tray import LONGEST_SIDE, MOST_PIECES, Cell, Piece, Tray, shape_of

EMPTY = Tray(Size(4, 5), ())
_SHUFFLE_AMONG = 12_000  # positions, so that the search that proves it is quick
_CANDIDATES = 200
_LONGEST_NAME = 24
_PUNCTUATION = str.maketrans("-・", "  ", "'’.")


def _with_pieces(tray: Tray, pieces: Iterable[Piece]) -> Tray:
    return replace(tray, pieces=tuple(pieces))


def _changed(tray: Tray, old: Piece, new: Piece) -> Tray:
    return _with_pieces(tray, (new if piece == old else piece for piece in tray.pieces))


def _trimmed(tray: Tray) -> Tray:
    """The tray without the pieces and the homes that are no longer on its floor."""
    floor = tray.floor
    kept = (piece for piece in tray.pieces if piece.cells <= floor)
    return _with_pieces(
        tray, (p if p.home and p.cells_at(p.home) <= floor else p._replace(home=None) for p in kept)
    )


def resized(tray: Tray, size: Size) -> Tray:
    walls = frozenset((y, x) for y, x in tray.walls if y < size.height and x < size.width)
    return _trimmed(replace(tray, size=size, walls=walls))


def with_piece(tray: Tray, cells: Collection[Cell]) -> Tray:
    """The tray with a new piece on the cells, which must be gaps and of one part."""
    if len(tray.pieces) == MOST_PIECES:
        return tray
    name = unused_name(tray)
    return _with_pieces(tray, (*tray.pieces, Piece(name, shape_of(cells), min(cells))))


def with_walls(tray: Tray, cells: Iterable[Cell]) -> Tray:
    return _trimmed(replace(tray, walls=tray.walls | tray.gaps.intersection(cells)))


def erased(tray: Tray, cells: Collection[Cell]) -> Tray:
    kept = (piece for piece in tray.pieces if piece.cells.isdisjoint(cells))
    return replace(tray, pieces=tuple(kept), walls=tray.walls.difference(cells))


def with_piece_at(tray: Tray, piece: Piece, at: Cell) -> Tray:
    return tray.moved(piece, at) if piece.cells_at(at) <= tray.gaps | piece.cells else tray


def with_home(tray: Tray, piece: Piece, home: Cell | None) -> Tray:
    taken = (other.cells for other in tray.at_goal().pieces if other.name != piece.name)
    if home and not piece.cells_at(home) <= tray.floor.difference(*taken):
        return tray
    return _changed(tray, piece, piece._replace(home=home))


def with_face(tray: Tray, cell: Cell, face: str) -> Tray:
    """Put a face on the cell's piece, or on a new tile. With no home yet, its home is there."""
    if face and cell in tray.gaps:
        tray = with_piece(tray, [cell])
    if not (piece := tray.piece_on(cell)):
        return tray
    painted = piece._replace(face=face)
    tray = _changed(tray, piece, painted)
    return with_home(tray, painted, piece.home or piece.at) if face else tray


def with_letter(tray: Tray, cell: Cell, letter: str) -> tuple[Tray, Cell]:
    """The tray with a letter added, widened if need be, and the cell for the next letter."""
    row, column = cell
    width, height = tray.size
    if column == width < LONGEST_SIDE:
        tray = resized(tray, Size(width + 1, height))
    elif column == width:
        row, column = (row + 1) % height, 0
    return with_face(tray, (row, column), letter), (row, column + 1)


def name_in(text: str) -> str:
    """The text in capitals, if it is a name and no tray. A hyphen counts as a space."""
    name = normalize("NFKC", text[: 2 * _LONGEST_NAME].upper())
    name = name.translate(_PUNCTUATION)
    is_one_line = len(text) <= _LONGEST_NAME and ".." not in text
    return name if is_one_line and name.replace(" ", "").isalpha() else ""


def spelled(name: str) -> tuple[Tray, Cell]:
    """The smallest tray that holds the name with whole words, and the cell for the next letter."""
    words = name.split()
    if max(map(len, words), default=0) > LONGEST_SIDE or len(name) > _LONGEST_NAME:
        raise InvalidBoardError(
            tr(
                "A name can have {most} letters, and each of its words {side}.",
                most=_LONGEST_NAME,
                side=LONGEST_SIDE,
            )
        )
    if not words:
        return EMPTY, (0, 0)

    def size_of(lines: list[str]) -> Size:
        return Size(max(*map(len, lines), 3), max(len(lines) + 1, 3))

    widths = range(max(map(len, words)), LONGEST_SIDE + 1)
    layouts = (wrap(" ".join(words), width) for width in widths)
    lines = min(layouts, key=lambda lines: (size_of(lines).cells, max(size_of(lines))))
    tray = Tray(size_of(lines), ())
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            tray = with_face(tray, (row, column), letter.strip())
    return tray, (len(lines), 0) if name.endswith(" ") else (len(lines) - 1, len(lines[-1]))


def with_usual_exit(tray: Tray) -> Tray:
    """The tray with a home for its last piece: a car's is at the far end of its lane, and any
    other's in the middle of the bottom."""
    piece = tray.pieces[-1]
    width, height = tray.size
    rows, columns = zip(*piece.shape, strict=True)
    lowest, rightmost = height - 1 - max(rows), width - 1 - max(columns)
    row, column = piece.at
    home = lowest, (rightmost - min(columns)) // 2
    if tray.rails and piece.rail == "LR":
        home = row, rightmost if column < rightmost else 0
    elif tray.rails and piece.rail == "UD":
        home = lowest if row < lowest else 0, column
    return with_home(tray, piece, home)


def shuffled(tray: Tray, random: Random, stop: Stop) -> Tray:
    """The tray many moves on. A word or a pattern first gets a snug tray of plain tiles."""
    if all(piece.face for piece in tray.pieces):
        used = tray.walls.union(*(piece.cells for piece in (*tray.pieces, *tray.at_goal().pieces)))
        width = max(*(column + 1 for _, column in used), 3)
        height = max(*(row + 2 for row, _ in used), 3)
        snug = resized(tray, Size(min(width, tray.size.width), min(height, tray.size.height)))
        tray = snug if snug.gaps else tray
        for gap in sorted(tray.gaps)[:-1]:
            tray = with_piece(tray, [gap])
    rules = rules_of(tray)
    search = LayeredSearch(rules.neighbours, [position_of(tray)])
    for _ in search.examine():
        stop.check()
        if sum(map(len, search.layers)) >= _SHUFFLE_AMONG:
            break
    reached = list(chain.from_iterable(search.layers))
    far = reached[len(reached) // 2 :]
    candidates = random.sample(far, min(len(far), _CANDIDATES))
    return rules.arranged(tray, min(candidates, key=rules.count_home))
