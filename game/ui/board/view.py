"""A board on the screen: where its cells are, and how it is drawn."""

from collections.abc import Iterable

from game.ui import shapes
from game.ui.board import tiles
from game.ui.board.tiles import ROUNDING, Look
from game.ui.box import Box, Point
from game.ui.canvas import Canvas, lettering
from game.ui.theme import TILE_INK
from solver.board import Board

Positions = Iterable[tuple[int, float, float]]  # each tile with its column and row

_GAP = 0.07  # of the pitch


def at_rest(board: Board) -> Positions:
    cells = enumerate(board.tiles)
    return [(tile, cell % board.width, cell // board.width) for cell, tile in cells if tile]


class BoardView:
    def __init__(self, canvas: Canvas, room: Box, goal: Board) -> None:
        """As large as fits, with whole pixels from tile to tile so that all are sharp."""
        self._canvas, self.goal, scale = canvas, goal, canvas.scale
        pitch = min(room.w / (goal.width + 2 * _GAP), room.h / (goal.height + 2 * _GAP))
        self._pitch_pixels = max(int(pitch * scale), 2)
        self._side_pixels = self._pitch_pixels - max(round(self._pitch_pixels * _GAP), 1)
        self.pitch, self._side = self._pitch_pixels / scale, self._side_pixels / scale
        self._grid = room.centred(self.pitch * goal.width, self.pitch * goal.height)
        self.box = self._grid.inset(-_GAP * self.pitch)
        self.radius = self.pitch * (ROUNDING + 1.2 * _GAP)

    def cell_at(self, point: Point) -> int | None:
        column, row = (
            (point[0] - self._grid.x) // self.pitch,
            (point[1] - self._grid.y) // self.pitch,
        )
        inside = 0 <= column < self.goal.width and 0 <= row < self.goal.height
        return int(row * self.goal.width + column) if inside else None

    def _tile_box(self, column: float, row: float) -> Box:
        corner = self._grid.x + column * self.pitch, self._grid.y + row * self.pitch
        return Box(*corner, self.pitch, self.pitch).centred(self._side, self._side)

    def cell_box(self, cell: int) -> Box:
        return self._tile_box(cell % self.goal.width, cell // self.goal.width)

    def draw(self, positions: Positions, look: Look) -> None:
        canvas, side = self._canvas, self._side_pixels
        canvas.fill(self.box, canvas.theme.well, self.radius)
        faces = tiles.sprites(self.goal, look, side, self._pitch_pixels)
        blur = max(side // 36, 1)
        shadow = shapes.shadow(side, round(side * ROUNDING), blur)
        left, top = canvas.rect(self._tile_box(0, 0)).topleft
        places = [
            (faces[tile], left + round(x * self._pitch_pixels), top + round(y * self._pitch_pixels))
            for tile, x, y in positions
        ]
        canvas.surface.blits([(shadow, (x - 2 * blur, y - blur)) for _, x, y in places], False)
        canvas.surface.blits([(face, (x, y)) for face, x, y in places], False)

    def ring(self, cell: int) -> None:
        thickness = max(self.pitch * _GAP / 2, 2.5)
        box, radius = self.cell_box(cell).inset(-thickness), self._side * ROUNDING + thickness
        self._canvas.outline(box, self._canvas.theme.accent, radius, thickness)

    def point(self, cell: int, toward: int) -> None:
        """Ring a tile, and show which way it goes."""
        self.ring(cell)
        step, width, canvas = toward - cell, self.goal.width, self._canvas
        arrow = {1: "forward", -1: "back", width: "downward", -width: "upward"}[step]
        canvas.icon(arrow, self.cell_box(toward), canvas.theme.accent, self._side * 0.5)


def miniature(canvas: Canvas, room: Box, board: Board, goal: Board, scheme: str) -> Box:
    """A small flat board, numbered if there is room. Gives the box that it fills."""
    pitch = min(room.w / board.width, room.h / board.height)
    box, colours = (
        room.centred(pitch * board.width, pitch * board.height),
        tiles.tile_colours(goal, scheme),
    )
    for tile, column, row in at_rest(board):
        place = Box(box.x + column * pitch, box.y + row * pitch, pitch, pitch).inset(pitch * 0.04)
        canvas.fill(place, colours[tile], pitch * ROUNDING)
        if pitch >= 9:
            size = canvas.pixels(pitch * (0.66 if len(colours) <= 10 or pitch < 16 else 0.52))
            canvas.stamp(lettering(str(tile), size, True, TILE_INK), place.centre)
    return box
