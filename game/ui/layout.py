"""The arrangement that the screens with a large board share."""

from game.ui.box import Box
from game.ui.canvas import Canvas

_NARROWEST_PANEL, _WIDEST_PANEL = 264, 400


def board_and_panel(
    canvas: Canvas, box: Box, shape: float = 1, below: float = 340
) -> tuple[Box, Box]:
    """A board `shape` times as wide as it is high, and a panel: to its right, or under it."""
    if canvas.tall:
        panel, board = box.cut_bottom(below, 16)
        return board, panel
    width = min(max(box.w - box.h * shape - 24, _NARROWEST_PANEL), _WIDEST_PANEL)
    panel, board = box.centred(min(box.w, box.h * shape + 24 + width), box.h).cut_right(width, 24)
    return board, panel
