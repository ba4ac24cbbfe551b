"""Sliding tiles with the mouse: by clicking, dragging or hovering, as the settings say."""

from dataclasses import dataclass
from functools import partial

from game.screens.stack import ScreenStack
from game.ui.board.view import BoardView, Positions
from game.ui.box import Point
from game.ui.widgets import Hotspot
from solver.board import Board

_A_CLICK = 0.08  # of a tile's width: a drag shorter than this is only an unsteady hand
_FAR_ENOUGH = 0.33


@dataclass
class _Drag:
    board: Board
    cells: list[int]
    origin: Point
    way: Point  # the tiles' direction, in columns and rows
    travel: float = 0.0
    farthest: float = 0.0


class BoardPointer:
    def __init__(self, screens: ScreenStack) -> None:
        self._screens = screens
        self._session = screens.session
        self._drag: _Drag | None = None
        self._hovered: int | None = None

    def hotspot(self, view: BoardView) -> Hotspot:
        mode = self._session.settings.pointer
        if mode == "drag":
            grab = partial(self._grab, view)
            pull = partial(self._pull, view)
            return Hotspot("Board", view.box, grab, pull, self._let_go)
        hover = partial(self._hover, view) if mode == "hover" else None
        return Hotspot("Board", view.box, partial(self._click, view), hover, hover=hover)

    def dragged(self, positions: Positions) -> Positions:
        drag = self._drag
        if drag is None or drag.board != self._session.game.board:
            return positions
        held = {drag.board.tiles[cell] for cell in drag.cells}
        dx, dy = (drag.travel * step for step in drag.way)
        return [(t, x + dx, y + dy) if t in held else (t, x, y) for t, x, y in positions]

    def _cell(self, view: BoardView, point: Point) -> int | None:
        # A key may have changed the size since this view was drawn.
        return view.cell_at(point) if view.goal.size == self._session.game.board.size else None

    def _click(self, view: BoardView, point: Point) -> None:
        if (cell := self._cell(view, point)) is not None:
            self._session.click(cell)

    def _hover(self, view: BoardView, point: Point) -> None:
        """Only entering a cell counts, and never over a win or a solution that is playing."""
        game = self._session.game
        before = self._hovered
        self._hovered = self._cell(view, point)
        hands_off = game.outcome or game.paused or self._session.automatic or game.shown_path
        if self._hovered != before and not (hands_off or self._screens.holds_key("hold-hover")):
            self._click(view, point)

    def _grab(self, view: BoardView, point: Point) -> None:
        game = self._session.game
        cell = self._cell(view, point)
        if cell is not None and not game.locked and (cells := game.cells_to(cell)):
            self._session.hold()
            step = game.board.blank - cells[0]
            way = (step, 0) if abs(step) == 1 else (0, step // abs(step))
            self._drag = _Drag(game.board, cells, point, way)

    def _pull(self, view: BoardView, point: Point) -> None:
        if drag := self._drag:
            dx, dy = ((point[k] - drag.origin[k]) / view.pitch for k in (0, 1))
            drag.travel = min(max(dx * drag.way[0] + dy * drag.way[1], 0), 1)
            drag.farthest = max(drag.farthest, abs(dx), abs(dy))

    def _let_go(self, _: Point) -> None:
        drag = self._drag
        self._drag = None
        meant = drag and (drag.travel >= _FAR_ENOUGH or drag.farthest < _A_CLICK)
        if drag and meant and drag.board == self._session.game.board:
            self._session.animator.dragged = drag.travel
            self._session.click(drag.cells[-1])
