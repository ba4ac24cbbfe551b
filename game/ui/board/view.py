"""A board of tiles on the screen."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

import pygame

from game.ui import shapes
from game.ui.board import tiles
from game.ui.board.grid import GridView
from game.ui.board.tiles import Look
from game.ui.box import Box
from game.ui.canvas import Canvas, Type
from game.ui.theme import BLACK, TILE_INK, WHITE, mix
from solver.board import Board

Positions = Iterable[tuple[int, float, float]]  # each tile with its column and row


def at_rest(board: Board) -> Positions:
    cells = enumerate(board.tiles)
    return [(tile, cell % board.width, cell // board.width) for cell, tile in cells if tile]


@lru_cache(maxsize=4)
def _homes(goal: Board, signs: tuple[str, ...]) -> set[tuple[int, float, float]]:
    """The positions at which a tile wears a tick. In a level, only numbers and letters do."""
    if not signs:
        return set(at_rest(goal))
    ticked = [(tile, sign) for tile, sign in enumerate(signs) if sign.isdigit() or sign.isupper()]
    return {(t, x, y) for home, x, y in at_rest(goal) for t, sign in ticked if sign == signs[home]}


class BoardView(GridView):
    def __init__(
        self, canvas: Canvas, room: Box, goal: Board, homes: Mapping[int, str] = {}
    ) -> None:
        """`homes` has the sign that each cell must get, where only some cells matter."""
        super().__init__(canvas, room, goal.size, has_wide_rim=bool(homes))
        self.goal = goal
        self._marked_homes = homes

    def draw(
        self,
        positions: Positions,
        look: Look,
        fused: float = 0.0,
        ticks: bool = True,
        held: Collection[int] = (),
    ) -> None:
        """As `fused` goes from 0 to 1, a solved board's pieces become the whole picture. The
        `held` tiles are lifted."""
        canvas = self._canvas
        goal = self.goal
        pitch = self.pitch_pixels
        if not canvas.surface.get_clip().colliderect(canvas.rect(self.box.inset(-8))):
            return  # only the clock is being drawn
        side = (pitch + self._side_pixels) // 2 if look.picture else self._side_pixels
        grid = self.grid_pixels
        self._draw_frame(grid, side, bool(look.picture))

        self._mark_homes(self._marked_homes, fused)
        homes = _homes(goal, look.signs)
        positions = sorted(positions, key=lambda position: position[0] in held)
        faces = tiles.sprites(goal, look, canvas.theme, side, pitch)
        left, top = (edge + (pitch - side) // 2 for edge in grid.topleft)
        corners = [(left + round(x * pitch), top + round(y * pitch)) for _, x, y in positions]
        shadow = tiles.shadow(side)
        spread = (shadow.get_width() - side) // 2
        for x, y in corners:
            canvas.surface.blit(shadow, (x - spread, y - spread // 2))
        tick = tiles.home_tick(canvas.theme, side, bool(look.picture))
        for position, (x, y) in zip(positions, corners, strict=True):
            if position[0] in held:
                under = pygame.Rect(x, y, side, side).move(0, side // 50)
                shapes.rounded(
                    canvas.surface, under, mix(canvas.theme.floor, BLACK, 0.4), side // 8
                )
                y -= round(tiles.LIFT * pitch)
            canvas.surface.blit(faces[position[0]], (x, y))
            if ticks and position in homes and not look.blank:
                inset = side // 20
                canvas.surface.blit(tick, tick.get_rect(topright=(x + side - inset, y + inset)))

        solved = homes == {(tile, round(x), round(y)) for tile, x, y in positions}
        if look.picture and fused > 0 and solved:
            radius = round(pitch * tiles.PICTURE_ROUNDING)
            self.fade_in(tiles.large_rounded_picture(look.picture, grid.size, radius), fused)

    def draw_picture(self, picture: pygame.Surface) -> None:
        """A picture of some other board, in place of the tiles."""
        grid = self.grid_pixels
        self._draw_frame(grid, self.pitch_pixels - 1, is_picture=True)
        self._canvas.surface.blit(pygame.transform.smoothscale(picture, grid.size), grid)

    def draw_numbers(self, board: Board) -> None:
        """Draw a small number in the corner of each tile."""
        height = max(self.pitch * 0.3, 13 / self._canvas.scale)
        for tile, column, row in at_rest(board):
            badge = self._tile_box(column, row)._replace(w=1.3 * height, h=height)
            self._canvas.fill(badge, TILE_INK, height / 2)
            self._canvas.text(str(tile), badge, Type(0.7 * height, True), WHITE, "centre")


def miniature(canvas: Canvas, room: Box, board: Board, goal: Board, scheme: str) -> Box:
    """A small board. Gives the box that it fills."""
    view = BoardView(canvas, room, goal)
    view.draw(at_rest(board), Look(scheme), ticks=False)
    return view.box
