"""The arrangement that the screens with a large board share."""

from game.ui.box import Box
from game.ui.canvas import Canvas

_NARROWEST_PANEL, _WIDEST_PANEL = 304, 380


def board_and_panels(canvas: Canvas, box: Box, first: float) -> tuple[Box, Box, Box]:
    """Room for a board, a panel `first` high, and a second panel: to its right, or under it."""
    if canvas.tall:
        below, board = box.cut_bottom(first, 16)
        left, right = below.columns(1.1, 1, gap=16)
        return board, left, right
    panel = min(max(box.w - box.h - 24, _NARROWEST_PANEL), _WIDEST_PANEL)
    side, board = box.cut_right(panel, 24)
    return board, *side.cut_top(first, 12)
