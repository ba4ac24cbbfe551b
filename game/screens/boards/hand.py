"""Tiles in the hand: a click slides them, a drag carries them, and dragging back cancels."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.session import Session
from game.ui.board.view import BoardView, Positions
from game.ui.box import Point
from game.ui.easing import NUDGE_SECONDS, ease_out, nudge
from game.ui.widgets import Hotspot
from solver.board import Board

# In cells.
_FAR_ENOUGH = 0.4  # tiles that are let go beyond this always slide
_TAKEN_BACK = 0.2  # from the farthest that they had come
_LED_AWAY = 0.5  # by a pointer that went some other way
_QUICK = 0.3  # seconds: so short a press is a click, however far the pointer slips


@dataclass
class _Drag:
    board: Board
    cells: list[int]
    origin: Point
    way: Point  # the tiles' direction, in columns and rows
    began: float
    travel: float = 0.0
    farthest: float = 0.0

    @property
    def tiles(self) -> set[int]:
        return {self.board.tiles[cell] for cell in self.cells}


class _Rebound(NamedTuple):
    """Tiles that come back to where they were."""

    board: Board
    tiles: set[int]
    way: Point
    began: float
    offset: Callable[[float], float]  # in cells, by the seconds since


class Hand:
    def __init__(self, session: Session, on_blocked: Callable[[], object]) -> None:
        self._session = session
        self._on_blocked = on_blocked
        self._drag: _Drag | None = None
        self._rebound: _Rebound | None = None

    def hotspot(self, view: BoardView, cell_at: Callable[[Point], int | None]) -> Hotspot:
        """`cell_at` gives None wherever no tile may be taken."""

        def grab(point: Point) -> None:
            if (cell := cell_at(point)) is not None:
                self._grab(cell, point)

        return Hotspot(
            "Board", view.box, grab, partial(self._pull, view), partial(self._release, view)
        )

    @property
    def held(self) -> set[int]:
        drag = self._drag
        return drag.tiles if drag and drag.board == self._session.game.board else set()

    def let_go(self) -> None:
        self._drag = self._rebound = None

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        if self._rebound and self._session.now() - self._rebound.began >= NUDGE_SECONDS:
            self._rebound = None
            return True
        return bool(self._rebound)

    def shifted(self, positions: Positions) -> Positions:
        """Where the tiles are, with those that are held or that rebound moved."""
        rebound = self._rebound
        if self._drag and self.held:
            tiles, way, far = self.held, self._drag.way, self._drag.travel
        elif rebound and rebound.board == self._session.game.board:
            tiles, way = rebound.tiles, rebound.way
            far = rebound.offset(self._session.now() - rebound.began)
        else:
            return positions
        return [
            (tile, x + far * way[0], y + far * way[1]) if tile in tiles else (tile, x, y)
            for tile, x, y in positions
        ]

    def _grab(self, cell: int, point: Point) -> None:
        game = self._session.game
        board = game.board
        if game.locked or cell == board.blank:
            return
        if cells := game.tile_puzzle.cells_to(board, cell):
            self._session.hold()
            step = board.blank - cells[0]
            way = (step, 0) if abs(step) == 1 else (0, step // abs(step))
            self._drag = _Drag(board, cells, point, way, self._session.now())
        else:
            self._bounce(board, {board.tiles[cell]}, (1, 0), nudge)
            self._on_blocked()

    def _pull(self, view: BoardView, point: Point) -> None:
        if drag := self._drag:
            dx, dy = ((point[k] - drag.origin[k]) / view.pitch for k in (0, 1))
            drag.travel = min(max(dx * drag.way[0] + dy * drag.way[1], 0), 1)
            drag.farthest = max(drag.farthest, drag.travel)

    def _release(self, view: BoardView, point: Point) -> None:
        self._pull(view, point)
        drag = self._drag
        is_still_held = bool(self.held)  # a key may have changed the board meanwhile
        self._drag = None
        if not (drag and is_still_held):
            return
        is_slow = self._session.now() - drag.began > _QUICK
        is_led_away = is_slow and math.dist(point, drag.origin) > _LED_AWAY * view.pitch
        is_taken_back = drag.farthest - drag.travel >= _TAKEN_BACK
        if drag.travel < _FAR_ENOUGH and (is_taken_back or is_led_away):
            self._bounce(
                drag.board,
                drag.tiles,
                drag.way,
                lambda seconds: drag.travel * (1 - ease_out(seconds / NUDGE_SECONDS)),
            )
        else:
            self._session.animator.dragged = drag.travel
            self._session.make_moves(drag.cells)

    def _bounce(
        self, board: Board, tiles: set[int], way: Point, offset: Callable[[float], float]
    ) -> None:
        if self._session.settings.slide_seconds:
            self._rebound = _Rebound(board, tiles, way, self._session.now(), offset)
