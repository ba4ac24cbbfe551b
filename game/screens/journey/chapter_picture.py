"""A chapter's picture, of which each level uncovers a piece."""

from collections.abc import Collection

import pygame

from game.rules.journey import Chapter, Level, Progress
from game.screens.parts.gallery import Gallery
from game.ui.board import pieces, tiles
from game.ui.board.grid import GridView
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.widgets import Ui
from solver.board import Size
from solver.language import plural, tr

_SIZE = Size(4, 3)
_ONE_CELL = frozenset([(0, 0)])
_ORDER = 8, 3, 11, 0, 9, 4, 2, 7, 10, 1, 6, 5  # the cell of each lid, with the middle left to last


class CoveredPicture(GridView):
    """A picture in a frame, under wooden lids that come off one at a time."""

    def __init__(self, canvas: Canvas, room: Box) -> None:
        super().__init__(canvas, room, _SIZE)

    def draw_covered(
        self,
        picture: pygame.Surface | None,
        lids: Collection[int],
        lifting: int = -1,
        lifted: float = 1,
    ) -> None:
        """Draw the lids, numbered from 0. `lifting` comes off as `lifted` goes from 0 to 1."""
        canvas = self._canvas
        side, pitch = self._side_pixels, self.pitch_pixels
        grid = self.grid_pixels
        self._draw_frame(grid, pitch - 1, bool(picture))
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


def draw_chapter_picture(
    ui: Ui,
    box: Box,
    gallery: Gallery,
    progress: Progress,
    chapter: Chapter,
    won: Level | None = None,
    lifted: float = 1,
) -> None:
    """Draw the picture under its lids. That of `won` comes off as `lifted` goes from 0 to 1."""
    lids = [level.number - 1 for level in chapter.levels if level.id not in progress]
    words, room = box.cut_bottom(20, 2)
    view = CoveredPicture(ui, room)
    picture = gallery.sharp_enough(chapter.picture, ui.pixels(view.box.w))
    view.draw_covered(picture, lids, won.number - 1 if won else -1, lifted if won else 1)
    left = plural(
        "{n} more level uncovers the picture.", "{n} more levels uncover the picture.", len(lids)
    )
    ui.remark(words._replace(y=view.box.bottom + 4), left if lids else tr("The picture is yours."))
