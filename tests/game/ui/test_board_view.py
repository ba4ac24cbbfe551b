"""What a drawn board shows."""

from weakref import ref

import numpy as np
import pygame
import pytest

from game.ui.board.tiles import Look, cropped
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.theme import THEMES
from solver.notation import read_board

GOAL, MOVED = read_board("1 2 3/4 5 6/7 8 0"), read_board("1 2 3/4 5 6/7 0 8")


def drawn(board, look, theme="light", fused=0.0, side=300):
    """The canvas and the view on it."""
    canvas = Canvas(pygame.Surface((880, 640), depth=32), THEMES[theme])
    view = BoardView(canvas, Box(10, 10, side, side), GOAL)
    view.draw(at_rest(board), look, fused)
    return canvas, view


def pixels(canvas, view, cell=None):
    box = view.box if cell is None else view.cell_box(cell).inset(view.pitch / 12)
    return pygame.surfarray.array3d(canvas.surface.subsurface(canvas.rect(box))).astype(int)


@pytest.fixture
def picture():
    """White behind tiles 1 and 2, and a colour of its own behind each other tile."""
    surface = pygame.Surface((300, 300), depth=32)
    for cell in range(9):
        row, column = divmod(cell, 3)
        colour = "white" if cell < 2 else (40 + 80 * row, 40 + 80 * column, 90)
        surface.fill(colour, (100 * column, 100 * row, 100, 100))
    return surface


@pytest.mark.parametrize("theme", THEMES)
def test_a_tile_is_marked_in_its_corner_only_while_home(theme):
    look = Look("plain")
    home, away = pixels(*drawn(GOAL, look, theme), 7), pixels(*drawn(MOVED, look, theme), 8)
    across, down = np.nonzero(np.abs(home - away).max(axis=2) > 40)
    assert across.min() > len(home) * 0.7 and down.max() < len(home) * 0.3


@pytest.mark.parametrize("side", [200, 600])
def test_tiles_that_look_alike_keep_their_numbers(picture, side):
    on, off = (drawn(MOVED, Look("plain", picture, shown), side=side) for shown in (True, False))
    numbered = [cell for cell in range(7) if (pixels(*on, cell) == pixels(*off, cell)).all()]
    assert numbered == [0, 1]


def test_a_solved_picture_fuses_into_the_whole(picture):
    start, middle, end = (drawn(GOAL, Look("plain", picture), fused=f) for f in (0, 0.5, 1))
    canvas, view = end
    grid = canvas.rect(view.box.centred(3 * view.pitch, 3 * view.pitch))
    shown, whole = canvas.surface.subsurface(grid), cropped(picture, grid.size)
    differs = (pygame.surfarray.array3d(shown) != pygame.surfarray.array3d(whole)).any(axis=2)
    corner = grid.w // 30  # is rounded, as the tray's is
    assert not differs[corner:-corner].any() and not differs[:, corner:-corner].any()
    assert differs[0, 0]
    assert pixels(*start, 8).mean() > pixels(*middle, 8).mean() > pixels(*end, 8).mean()


def test_nothing_else_fuses(picture):
    for board, look in ((GOAL, Look("fringe")), (MOVED, Look("fringe", picture))):
        assert (pixels(*drawn(board, look, fused=1)) == pixels(*drawn(board, look))).all()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("side", [1, 9, 30])
def test_a_tiny_board_is_still_drawn(picture, theme, side):
    for look in (Look("fringe"), Look("fringe", picture, False)):
        assert pixels(*drawn(GOAL, look, theme, 0.5, side)).any()


def test_resizing_a_fused_picture_keeps_only_the_latest_size(picture, monkeypatch):
    faces = []
    monkeypatch.setattr(BoardView, "fade_in", lambda _, face, share: faces.append(ref(face)))
    for side in range(200, 260, 10):
        drawn(GOAL, Look("plain", picture), fused=1, side=side)
    assert [face() is not None for face in faces] == [False] * 5 + [True]
