"""A tray behind the questions that the game and the solver ask of any puzzle.

Its board only says where the pieces are: tile 1 is on the first cell of the first piece, and so on.
The other tiles are filling. Its paths have a position where a board's have the blank's cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from solver.board import Board, cells_by_tile
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle
from solver.trays import bfs, moves
from solver.trays.text import one_line
from solver.trays.tray import Tray


@dataclass(frozen=True, slots=True, kw_only=True)
class TrayPuzzle(TilePuzzle):
    tray: Tray  # the pieces. Ask `tray_on` where they are.

    @classmethod
    def of(cls, tray: Tray) -> "TrayPuzzle":
        if not tray.gaps:
            raise InvalidBoardError(tr("This tray has no gap, so nothing can move."))
        board = _board_of(tray)
        return cls(board, board, tray=tray)

    def tray_on(self, board: Board) -> Tray:
        firsts = zip(self.tray.pieces, cells_by_tile(board)[1:], strict=False)
        pieces = (piece._replace(at=divmod(cell, board.width)) for piece, cell in firsts)
        return replace(self.tray, pieces=tuple(pieces))

    @property
    def is_ordinary(self) -> bool:
        return False

    def step_at(self, board: Board) -> int:
        return moves.position_of(self.tray_on(board))

    def cells_to(self, board: Board, cell: int) -> list[int]:
        return [cell] if moves.move_to(self.tray_on(board), cell) else []

    def after(self, board: Board, cells: Sequence[int]) -> Board:
        tray = self.tray_on(board)
        for move in moves.moves_along(tray, cells):
            tray = tray.moved(move.piece, move.to)
        return _board_of(tray)

    def continuations(self, board: Board, before: int) -> list[int]:
        tray = self.tray_on(board)
        back = moves.move_to(tray, before)
        return [move.position for move in moves.moves_of(tray, back.piece).values()] if back else []

    def is_solved(self, board: Board) -> bool:
        return moves.is_solved(self.tray_on(board))

    def is_solved_along(self, path: Sequence[int]) -> bool:
        return any(map(moves.rules_of(self.tray).is_solved, path[1:]))

    def written(self, board: Board) -> str:
        return one_line(self.tray_on(board))

    def written_path(self, path: Sequence[int]) -> str:
        return self.directions(path)

    def directions(self, path: Sequence[int]) -> str:
        return moves.written_moves(self.tray_on(self.start), path[1:])

    def path_of(self, directions: str) -> list[int]:
        tray = self.tray_on(self.start)
        return [moves.position_of(tray), *moves.read_moves(tray, directions)]


def _board_of(tray: Tray) -> Board:
    width, height = tray.size
    tiles = {piece.at: tile for tile, piece in enumerate(tray.pieces, 1)}
    filling = chain([0], range(len(tiles) + 1, tray.size.cells))
    cells = (divmod(cell, width) for cell in range(tray.size.cells))
    return Board(width, height, tuple(tiles.get(cell) or next(filling) for cell in cells))


def search(puzzle: TrayPuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    return bfs.search(moves.rules_of(puzzle.tray), puzzle.step_at(puzzle.start), stop, progress)
