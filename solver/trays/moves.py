"""A tray's moves as a player makes them: which piece goes, and which way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from solver.errors import InvalidBoardError
from solver.language import tr
from solver.trays.rules import Position, routes, rules_of
from solver.trays.tray import STEPS, Cell, Piece, Tray, shifted

MOVE = re.compile(r"(?<![^\s,;])(\w):([UDLR]+)(?![^\s,;])")
_LIKE_A_MOVE = re.compile(r"\w:\w+|[UDLR]+")


class Move(NamedTuple):
    piece: Piece  # as it stands before
    directions: str
    to: Cell
    position: Position  # afterwards

    def __str__(self) -> str:
        return f"{self.piece.name}:{self.directions}"

    @property
    def way(self) -> list[Cell]:
        """Where its first cell is at the start, and after each step."""
        cells = [self.piece.at]
        for direction in self.directions:
            cells.append(shifted(cells[-1], STEPS[direction]))
        return cells


def position_of(tray: Tray) -> Position:
    return rules_of(tray).position_of(tray)


def is_solved(tray: Tray) -> bool:
    standing = {(piece.kind, piece.at) for piece in tray.pieces}
    return all((piece.kind, piece.home) in standing for piece in tray.named)


def moves_of(tray: Tray, piece: Piece) -> dict[Cell, Move]:
    """The moves of a piece, by the cell that each leads to, the nearest first."""
    rules = rules_of(tray)
    position = rules.position_of(tray)
    here = rules.place_of(piece)
    return {
        there.at: Move(piece, directions, there.at, position ^ here.bits ^ there.bits)
        for there, directions in routes(here, position).items()
    }


def move_to(tray: Tray, position: Position) -> Move | None:
    """The one move that leads to that position, if there is one."""
    return next(_legal_moves(tray, [position]), None)


def moves_along(tray: Tray, positions: Sequence[Position]) -> list[Move]:
    """The move to each of the positions in turn. An illegal one raises an error."""
    moves = list(_legal_moves(tray, positions))
    if len(moves) < len(positions):
        raise InvalidBoardError(tr("No piece can slide that way."))
    return moves


def _legal_moves(tray: Tray, positions: Sequence[Position]) -> Iterator[Move]:
    """The moves as far as the first position that none leads to. Every save replays a whole game
    through this, so it builds no tray on the way."""
    rules = rules_of(tray)
    standing = {rules.place_of(piece): piece for piece in tray.pieces}
    before = rules.position_of(tray)
    for position in positions:
        if not (here := next((place for place in standing if not place.mark & position), None)):
            return
        ways = routes(here, before)
        lifted = before ^ here.bits
        if not (there := next((to for to in ways if (lifted ^ to.bits) == position), None)):
            return
        piece = standing.pop(here)
        standing[there] = piece._replace(at=there.at)
        before = position
        yield Move(piece, ways[there], there.at, position)


def after_moves(tray: Tray, moves: Sequence[Move]) -> Tray:
    places = {move.piece.name: move.to for move in moves}
    pieces = (p._replace(at=places[p.name]) if p.name in places else p for p in tray.pieces)
    return replace(tray, pieces=tuple(pieces))


def joined(moves: Sequence[Move]) -> list[tuple[str, str]]:
    """Each piece's name with its directions. Several moves of one piece in a row are one."""
    runs = groupby(moves, lambda move: move.piece.name)
    return [(name, "".join(move.directions for move in run)) for name, run in runs]


def has_moves(text: str) -> bool:
    return MOVE.search(text) is not None


def _listed_moves(text: str) -> list[tuple[str, str]]:
    """Each piece's name with its directions. A word among them that is no move raises an error."""
    words = re.split(r"[\s,;]+", text)
    places = [n for n, word in enumerate(words) if MOVE.fullmatch(word)]
    for place, word in enumerate(words if places else ()):
        is_beside = place in (places[0] - 1, places[-1] + 1) and _LIKE_A_MOVE.fullmatch(word)
        if (is_beside or places[0] < place < places[-1]) and not MOVE.fullmatch(word):
            raise InvalidBoardError(
                tr("{text!r} is not a move. Moves are written as in A:RD B:L.", text=word[:20])
            )
    return MOVE.findall(text)


def read_moves(tray: Tray, text: str) -> list[Position]:
    """The position after each move that the text has. An illegal one raises an error."""
    positions = []
    for number, (name, directions) in enumerate(_listed_moves(text), 1):
        piece = next((piece for piece in tray.pieces if piece.name == name), None)
        moves = moves_of(tray, piece) if piece else {}
        way = Move(piece, directions, piece.at, 0).way if piece else []
        if not (way and way[-1] in moves and set(way) <= {way[0], *moves}):
            written = f"{name}:{directions}"
            raise InvalidBoardError(
                tr("Move {number} ({move}) is illegal.", number=number, move=written)
            )
        move = moves[way[-1]]
        tray = tray.moved(move.piece, move.to)
        positions.append(move.position)
    return positions
