"""The tree of boards that a step-through has met."""

import math
from collections import Counter
from itertools import takewhile

from game.screens.search.step_through import StepThrough
from game.ui.board.view import miniature
from game.ui.box import Box, around
from game.ui.canvas import Type
from game.ui.widgets import Ui
from solver.language import tr

_NARROWEST = 31  # a board's share of a row
_MOST_ROWS = 5
_ROWS_WHEN_FOLDED = 3
_COUNT_ROWS = 4


def draw_tree(ui: Ui, box: Box, steps: StepThrough, scheme: str) -> None:
    """Draw each layer as little boards while they fit, and as a count once they do not."""
    theme = ui.theme
    layers = [layer for layer in steps.layers if layer]
    shown = list(takewhile(lambda layer: len(layer) * _NARROWEST <= box.w, layers[:_MOST_ROWS]))
    rows = _MOST_ROWS
    if len(shown) < len(layers):
        shown = shown[:_ROWS_WHEN_FOLDED]
        rows = _ROWS_WHEN_FOLDED
        folded, box = box.cut_bottom(_COUNT_ROWS * 38)
        _draw_counts(ui, folded, [len(layer) for layer in layers], len(shown), steps.depth)
    places: dict[bytes, Box] = {}
    queued = {b for depth, layer in enumerate(shown) for b in layer if steps.is_queued(b, depth)}
    spans = _spans(steps, shown)
    for depth, layer in enumerate(shown):
        for board in layer:
            left, right = spans[board]
            side = min(box.h / rows * 0.8, box.w * (right - left) * 0.84)
            places[board] = around(box.at((left + right) / 2, (depth + 0.5) / rows), side, side)
    lit = steps.lit
    for board, place in places.items():
        if parent := steps.parent(board):
            link = [places[parent].at(0.5, 1), place.at(0.5, 0)]
            ui.curve(link, *((theme.accent, 3) if board in lit else (theme.muted, 1)))
    for board, place in places.items():
        ui.fill(place.inset(-1.5), theme.well, 4)
        filled = miniature(ui, place, steps.board(board), steps.puzzle.goal, scheme)
        if board in queued and board not in lit:
            ui.veil(place.inset(-1.5), theme.card, 0.6, 4)
            ui.outline(place.inset(-1.5), theme.muted, 4)
        if board in lit or (board == steps.current and not steps.bfs.found):
            ui.outline(filled.inset(-3.5), theme.accent, 6, 2.5)


def _spans(steps: StepThrough, layers: list[list[bytes]]) -> dict[bytes, tuple[float, float]]:
    """Each board's share of the width, which its children divide, so that they lie under it."""
    leaves: Counter[bytes | None] = Counter()
    for board in (board for layer in reversed(layers) for board in layer):
        leaves[board] = leaves[board] or 1
        leaves[steps.parent(board)] += leaves[board]
    spans = {}
    free = dict[bytes | None, float]({None: 0})
    for board in (board for layer in layers for board in layer):
        left = free[board] = free[parent := steps.parent(board)]
        free[parent] += leaves[board] / leaves[None]
        spans[board] = left, free[parent]
    return spans


def _draw_counts(ui: Ui, box: Box, sizes: list[int], first: int, current: int) -> None:
    columns = max(math.ceil((len(sizes) - first) / _COUNT_ROWS), 8)
    width = box.w / columns
    for depth, size in enumerate(sizes[first:], first):
        row, column = divmod(depth - first, columns)
        place = Box(box.x + column * width, box.y + row * 38, width, 38).inset(2)
        ui.fill(place, ui.theme.tint if depth == current else ui.theme.ground, 6)
        top, bottom = place.inset(2).cut_top(13, 0)
        ui.text(tr("depth {depth}", depth=depth), top, Type(10), ui.theme.muted, "centre")
        ui.text(f"{size:,}", bottom, Type(13, True), align="centre")
