"""A piece in the hand: it follows the pointer round corners, and never overlaps another."""

import math

from game.screens.boards.tray_view import Spot
from solver.trays.moves import moves_of
from solver.trays.tray import Cell, Piece, Tray

_SPEED = 45.0  # cells a second, which only a jump of the pointer reaches
_STRIDE = 0.05  # cells
# In cells, for each step of the way: of two places as near, the closer to hand wins.
_PATH_LENGTH_PENALTY = 0.02


class Carried:
    def __init__(self, tray: Tray, piece: Piece) -> None:
        self.tray = tray
        self.piece = piece
        self.spot: Spot = piece.at  # where it is drawn
        self.place: Cell = piece.at  # where it would be put down
        self._aim: Spot = piece.at
        self._places = {piece.at, *moves_of(tray, piece)}

    def pull_to(self, wanted: Spot) -> None:
        ways = self._ways_from(self.place)
        self.place = min(
            ways, key=lambda c: math.dist(c, wanted) + _PATH_LENGTH_PENALTY * len(ways[c])
        )
        row, column = self.place
        down, across = (
            max(min(to - at, 0.5), -0.5) for to, at in zip(wanted, self.place, strict=True)
        )
        down = down if self._fits((row + down, column)) else 0
        across = across if self._fits((row, column + across)) else 0
        if not self._fits((row + down, column + across)):  # a corner is in the way
            lesser = min(abs(down), abs(across))
            down -= math.copysign(lesser, down)
            across -= math.copysign(lesser, across)
        self._aim = row + down, column + across

    def put_down(self) -> None:
        self._aim = self.place

    @property
    def is_at_rest(self) -> bool:
        return self.spot == self._aim

    def advance(self, seconds: float) -> None:
        for _ in range(math.ceil(min(seconds, 1) * _SPEED / _STRIDE)):
            if self.is_at_rest:
                return
            self.spot = self._next_spot()

    def _next_spot(self) -> Spot:
        """The spot one stride on: straight ahead if it fits, or else back to its cell's middle."""
        cell = round(self.spot[0]), round(self.spot[1])
        way = self._ways_from(cell)[self.place]
        for target in (way[1] if len(way) > 1 else self._aim, cell):
            share = _STRIDE / max(math.dist(self.spot, target), _STRIDE)
            row, column = (at + (to - at) * share for at, to in zip(self.spot, target, strict=True))
            spot = target if share == 1 else (row, column)
            if self._fits(spot):
                return spot
        return cell

    def _ways_from(self, cell: Cell) -> dict[Cell, list[Cell]]:
        piece = self.piece._replace(at=cell)
        moves = moves_of(self.tray.moved(self.piece, cell), piece)
        return {cell: [cell]} | {to: move.way for to, move in moves.items()}

    def _fits(self, spot: Spot) -> bool:
        rows, columns = ({math.floor(value + 1e-9), math.ceil(value - 1e-9)} for value in spot)
        return all((row, column) in self._places for row in rows for column in columns)
