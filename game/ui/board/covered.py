"""A picture in a frame, under wooden lids that come off one at a time."""

from collections.abc import Collection

import pygame

from game.ui.board import pieces, tiles
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import Canvas
from solver.board import Size
from solver.tiles.goals import preset

_SIZE = Size(4, 3)
_ONE_CELL = frozenset([(0, 0)])
_ORDER = 8, 3, 11, 0, 9, 4, 2, 7, 10, 1, 6, 5  # the cell of each lid, with the middle left to last


class CoveredPicture(BoardView):
    def __init__(self, canvas: Canvas, room: Box) -> None:
        super().__init__(canvas, room, preset(_SIZE))

    def draw_covered(
        self,
        picture: pygame.Surface | None,
        lids: Collection[int],
        lifting: int = -1,
        lifted: float = 1,
    ) -> None:
        """Lids are numbered from 0. One more may be coming off, as `lifted` goes from 0 to 1."""
        canvas = self._canvas
        side, pitch = self._side_pixels, self._pitch_pixels
        grid = self._grid_pixels
        self._draw_tray(grid, pitch - 1, tiles.Look("plain", picture))
        if picture:
            canvas.surface.blit(tiles.cropped(picture, grid.size), grid)
        finish = pieces.Finish(canvas.theme.plain_tile, face="?")
        lid = pieces.piece_sprite(_ONE_CELL, finish, canvas.theme, side, pitch)

        def place_of(number: int) -> pygame.Rect:
            row, column = divmod(_ORDER[number], _SIZE.width)
            return pygame.Rect(grid.x + column * pitch, grid.y + row * pitch, pitch, pitch)

        for number in [*lids, lifting] if lifted <= 0 else lids:
            canvas.surface.fill(canvas.theme.floor, place_of(number))
            canvas.surface.blit(lid, lid.get_rect(center=place_of(number).center))
        if lifting >= 0 and lifted > 0:
            self.ring(_ORDER[lifting])
        if 0 < lifted < 1:
            flying = pygame.transform.rotozoom(lid, -40 * lifted, 1 + 0.8 * lifted)
            flying.set_alpha(round(255 * (1 - lifted**2)))
            centre = place_of(lifting).move(0, -round(1.5 * pitch * lifted)).center
            canvas.surface.blit(flying, flying.get_rect(center=centre))
