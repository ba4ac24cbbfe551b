"""A tray on the screen: its pieces, the homes on its floor, and the gate that one leaves by."""

from collections.abc import Collection, Mapping
from itertools import pairwise

import pygame

from game.ui.board import pieces
from game.ui.board.grid import GridView
from game.ui.board.signs import PAINTS
from game.ui.box import Box, Point, around
from game.ui.canvas import Canvas
from game.ui.theme import BLACK, WHITE, mix
from solver.trays.moves import Move
from solver.trays.tray import STEPS, Cell, Piece, Tray, shifted

Spot = tuple[float, float]  # a row and a column, which may be between cells

_ARROWS = {"U": "upward", "D": "downward", "L": "back", "R": "forward"}
_MOST_OUTLINED = 3  # homes: more would hide the pieces


def gate_of(tray: Tray) -> str:
    """The way that its one named piece can slide out from its home, if there is one."""
    if len(tray.named) != 1 or tray.named[0].face:
        return ""
    (piece,) = tray.at_goal().pieces
    ways = [way for way in "DRLU" if way in piece.rail or not tray.rails]
    best = max(ways, key=lambda way: len(_at_the_edge(tray, piece, way)))
    return best if _at_the_edge(tray, piece, best) else ""


def _at_the_edge(tray: Tray, piece: Piece, way: str) -> list[Cell]:
    inside = tray.floor | tray.walls
    return [cell for cell in piece.cells if shifted(cell, STEPS[way]) not in inside]


class TrayView(GridView):
    def __init__(self, canvas: Canvas, room: Box, tray: Tray) -> None:
        super().__init__(canvas, room, tray.size)
        self.tray = tray
        self._scale = self._side_pixels, self.pitch_pixels

    def spot_at(self, point: Point) -> Spot:
        """The middle of a cell gives its row and column."""
        left, top = self.cell_box(0).centre
        return (point[1] - top) / self.pitch, (point[0] - left) / self.pitch

    def box_at(self, spot: Spot) -> Box:
        return self._tile_box(spot[1], spot[0])

    def draw_tray(self, sliding: Mapping[str, Spot] = {}, left: float = 0.0) -> None:
        """Draw it all. `sliding` has the pieces that are between cells, by name. As `left` goes
        from 0 to 1, the piece that is home slides out."""
        tray = self.tray
        theme = self._canvas.theme
        self._draw_frame(self._grid_pixels, self._side_pixels)
        homes = tray.at_goal().pieces
        gate = gate_of(tray)
        for home in homes:
            finish = pieces.finish_of(home, tray, theme)
            self._blit(pieces.home_sprite(home.shape, finish, theme, *self._scale), home.cells)
        if gate:
            self._draw_gate(homes[0], gate)
        if tray.walls:
            self._blit(pieces.walls_sprite(tray.walls, theme, *self._scale), tray.walls)
        for piece in tray.pieces:
            if piece.home is None:
                self._draw_piece(piece, sliding.get(piece.name, piece.at))
        for home in homes if len(homes) <= _MOST_OUTLINED and not left else ():
            if not home.face:
                colour = pieces.finish_of(home, tray, theme).colour
                self._blit(pieces.outline(home.shape, colour, True, *self._scale), home.cells)
        for piece in tray.named:
            if gate and left:
                self._draw_leaving(piece, gate, left)
            else:
                self._draw_piece(piece, sliding.get(piece.name, piece.at))

        if len(tray.pieces) > len(homes):  # the floor is hidden by plain tiles
            self._mark_faces(homes)

    def _mark_faces(self, homes: Collection[Piece]) -> None:
        filled = {(piece.at, piece.kind) for piece in self.tray.pieces}
        for home in homes:
            if (
                home.face not in ("", *PAINTS)
                and len(home.shape) == 1
                and (home.at, home.kind) not in filled
            ):
                self.target(home.at[0] * self.tray.size.width + home.at[1], home.face, at_top=True)

    def _blit(self, sprite: pygame.Surface, cells: Collection[Cell], by: Spot = (0, 0)) -> None:
        """Draw a sprite over those cells, or that far from them."""
        row, column = pieces.corner_of(cells)
        left, top = self._grid_pixels.topleft
        side, pitch = self._scale
        edge = (pitch - side) // 2
        corner = round((column + by[1]) * pitch), round((row + by[0]) * pitch)
        self._canvas.surface.blit(sprite, (left + edge + corner[0], top + edge + corner[1]))

    def _sprite(self, piece: Piece) -> pygame.Surface:
        theme = self._canvas.theme
        finish = pieces.finish_of(piece, self.tray, theme)
        return pieces.piece_sprite(piece.shape, finish, theme, *self._scale)

    def _draw_piece(self, piece: Piece, spot: Spot) -> None:
        shadow = pieces.silhouette(piece.shape, BLACK, 40, *self._scale)
        self._blit(shadow, piece.shape, (spot[0] + 0.025, spot[1]))
        self._blit(self._sprite(piece), piece.shape, spot)

    def _draw_leaving(self, piece: Piece, gate: str, left: float) -> None:
        sprite = self._sprite(piece).copy()
        sprite.set_alpha(round(255 * min(2 * (1 - left), 1)))
        down, across = (2.2 * left * left * step for step in STEPS[gate])
        self._blit(sprite, piece.cells, (down, across))

    def _draw_gate(self, home: Piece, gate: str) -> None:
        """Draw an opening in the rim, as wide as the piece."""
        canvas = self._canvas
        top, left = pieces.corner_of(home.cells)
        first = self.box_at((top, left))
        last = self.box_at((max(row for row, _ in home.cells), max(c for _, c in home.cells)))
        span = Box(first.x, first.y, last.right - first.x, last.bottom - first.y)
        gap = {
            "U": span._replace(y=self.box.y, h=span.y - self.box.y),
            "D": span._replace(y=span.bottom, h=self.box.bottom - span.bottom),
            "L": span._replace(x=self.box.x, w=span.x - self.box.x),
            "R": span._replace(x=span.right, w=self.box.right - span.right),
        }[gate]
        canvas.fill(
            gap, pieces.finish_of(home, self.tray, canvas.theme).colour, min(gap.w, gap.h) / 5
        )
        for share in (0.25, 0.5, 0.75):
            centre = gap.at(share, 0.5) if gate in "UD" else gap.at(0.5, share)
            canvas.icon(_ARROWS[gate], around(centre, 1, 1), WHITE, 1.3 * min(gap.w, gap.h))

    def ring_piece(self, piece: Piece, spot: Spot | None = None) -> None:
        ring = pieces.outline(piece.shape, self._canvas.theme.pointer, False, *self._scale)
        self._blit(ring, piece.shape, spot or piece.at)

    def dot_gaps(self, gaps: Collection[Cell], faint: bool = False) -> None:
        theme = self._canvas.theme
        colour = mix(theme.floor, theme.pointer, 0.3) if faint else theme.pointer
        for gap in gaps:
            self._canvas.dot(
                self.box_at(gap).centre, self.pitch * (0.035 if faint else 0.07), colour
            )

    def tint(self, piece: Piece, at: Cell) -> None:
        """Shade a place that a piece could move to."""
        colour = self._canvas.theme.pointer
        self._blit(pieces.silhouette(piece.shape, colour, 70, *self._scale), piece.shape, at)

    def point_along(self, move: Move) -> None:
        """Ring a piece, and show its way and where it stops."""
        canvas = self._canvas
        theme = canvas.theme
        piece = move.piece
        self.tint(piece, move.to)
        self.ring_piece(piece)
        down, across = STEPS[move.directions[-1]]
        front = max(sorted(piece.shape), key=lambda cell: cell[0] * down + cell[1] * across)
        way = [self.box_at(shifted(cell, front)).centre for cell in move.way]
        for (x, y), (to_x, to_y) in pairwise(way):
            for share in (0, 0.25, 0.5, 0.75):
                centre = x + (to_x - x) * share, y + (to_y - y) * share
                canvas.dot(centre, self.pitch * 0.06, mix(theme.on_accent, theme.accent, 0.1))
                canvas.dot(centre, self.pitch * 0.042, theme.accent)
        self.arrow_badge(way[-1], _ARROWS[move.directions[-1]])
