"""A tray on the screen: its pieces, the homes on its floor, and the gate that one leaves by."""

from collections.abc import Collection, Mapping
from itertools import pairwise

import pygame

from game.ui.board import pieces, worlds
from game.ui.board.grid import GridView
from game.ui.board.tiles import LIFT, Look
from game.ui.box import Box, Point, around
from game.ui.canvas import Canvas
from game.ui.theme import BLACK, WHITE, mix
from solver.trays.moves import Move
from solver.trays.tray import STEPS, Cell, Piece, Tray, shifted

Spot = tuple[float, float]  # a row and a column, which may be between cells

_ARROWS = {"U": "upward", "D": "downward", "L": "back", "R": "forward"}
_MOST_ON_THE_RIM = 3  # homes: the marks of more would run into each other
_BARE = Look("plain")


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
    def __init__(self, canvas: Canvas, room: Box, tray: Tray, look: Look = _BARE) -> None:
        super().__init__(canvas, room, tray.size, has_wide_rim=True)
        self.tray = tray
        self._world = worlds.world_of(tray, look.world, canvas.theme)
        self._hero = look.hero
        self._gate = gate_of(tray)
        self._theme = worlds.theme_of(self._world, canvas.theme)
        self._scale = self._side_pixels, self.pitch_pixels
        self._sprites: dict[str, pygame.Surface] = {}  # by the piece's name

    def spot_at(self, point: Point) -> Spot:
        """The middle of a cell gives its row and column."""
        left, top = self.cell_box(0).centre
        return (point[1] - top) / self.pitch, (point[0] - left) / self.pitch

    def box_at(self, spot: Spot) -> Box:
        return self._tile_box(spot[1], spot[0])

    def draw_tray(
        self,
        sliding: Mapping[str, Spot] = {},
        left: float = 0.0,
        held: str = "",
        floor: pygame.Surface | None = None,
    ) -> None:
        """Draw it all. `sliding` has the pieces that are between cells, by name, and `held` is
        lifted. As `left` goes from 0 to 1, the piece that is home slides out."""
        tray = self.tray
        self._draw_frame(self.grid_pixels, self._side_pixels)
        if not floor and self._world in (worlds.ROAD, worlds.ROOM):
            floor = worlds.floor_sprite(self._world, self._theme, tray.size, self.pitch_pixels)
        if floor:
            self._canvas.surface.blit(floor, self.grid_pixels)
        self._draw_homes(left)
        if tray.walls:
            walls = pieces.walls_sprite(tray.walls, self._world, self._theme, *self._scale)
            self._blit(walls, tray.walls)
        leaving = tray.named if self._gate and left else []
        resting = [piece for piece in tray.pieces if piece not in leaving and piece.name != held]
        spots = {piece: sliding.get(piece.name, piece.at) for piece in resting}
        for piece, spot in spots.items():
            self._draw_shadow(piece, spot, 0.03)
        for piece, spot in spots.items():
            self._blit(self._sprite(piece), piece.shape, spot)
        for piece in tray.pieces:
            if piece in leaving:
                self._draw_leaving(piece, left)
            elif piece.name == held:
                row, column = sliding.get(held, piece.at)
                self._draw_shadow(piece, (row, column), 0.03 + LIFT)
                self._blit(self._sprite(piece), piece.shape, (row - LIFT, column))

    def _draw_homes(self, won: float) -> None:
        """Draw the way out, or else mark each home on the floor and on the rim beside it."""
        tray = self.tray
        homes = tray.at_goal().pieces
        if self._gate:
            self._draw_opening(homes[0])
            return
        signed = [home for home in homes if home.face and len(home.shape) == 1]
        self._mark_homes({h.at[0] * tray.size.width + h.at[1]: h.face for h in signed}, won)
        for home in (home for home in homes if home not in signed):
            finish = self._finish(home)
            is_covered = any(p.cells & home.cells for p in tray.pieces if p.name != home.name)
            plain = finish._replace(emblem="") if is_covered else finish  # or it would peep out
            self._blit(pieces.home_sprite(home.shape, plain, self._theme, *self._scale), home.cells)
            if len(homes) <= _MOST_ON_THE_RIM:
                self._mark_rim(home, finish)

    def _span(self, piece: Piece) -> Box:
        rows, columns = zip(*piece.cells, strict=True)
        first, last = self.box_at((min(rows), min(columns))), self.box_at((max(rows), max(columns)))
        return Box(first.x, first.y, last.right - first.x, last.bottom - first.y)

    def _mark_rim(self, home: Piece, finish: pieces.Finish) -> None:
        """Draw a bar in the piece's colour above or below its home, and another beside it."""
        span = self._span(home)
        (x, y), (middle_x, middle_y) = span.centre, self.box.centre
        for side in ("U" if y <= middle_y else "D", "L" if x <= middle_x else "R"):
            rim = self.on_rim(side, span)
            thick = min(rim.w, rim.h)
            self._canvas.fill(rim.inset(0.16 * thick), finish.colour, thick)
            if finish.emblem:
                self._canvas.icon(finish.emblem, rim, WHITE, 0.56 * thick)

    def _draw_opening(self, home: Piece) -> None:
        canvas = self._canvas
        gap = self.on_rim(self._gate, self._span(home))
        width, rim = canvas.pixels(max(gap.w, gap.h)), canvas.pixels(min(gap.w, gap.h))
        colour = self._finish(home).colour
        opening = worlds.opening_sprite(self._world, self._theme, colour, self._gate, width, rim)
        if self._world == worlds.ROOM:
            self._draw_doors(gap)
        canvas.stamp(opening, gap.centre)

    def _draw_doors(self, gap: Box) -> None:
        """Draw a door folded back against the outside of the wall, on each side that has a wall."""
        thick = min(gap.w, gap.h)
        down, across = STEPS[self._gate]
        x, y = gap.centre
        length = 0.8 * self.pitch
        reach = (max(gap.w, gap.h) + length) / 2
        for along in (-reach, reach):
            beside = x + abs(down) * along, y + abs(across) * along
            centre = beside[0] + 0.72 * thick * across, beside[1] + 0.72 * thick * down
            door = (
                around(centre, length, 0.44 * thick)
                if down
                else around(centre, 0.44 * thick, length)
            )
            if self.box.holds(beside):
                self._canvas.fill(door, mix(worlds.DOOR, BLACK, 0.45), thick / 10)
                self._canvas.fill(door.inset(1), worlds.DOOR, thick / 10)
                knob = along * 0.32 * length / reach
                handle = centre[0] + abs(down) * knob, centre[1] + abs(across) * knob
                self._canvas.dot(handle, 0.15 * thick, self._theme.gold)

    def _blit(
        self, sprite: pygame.Surface, cells: Collection[Cell], by: Spot = (0, 0), margin: int = 0
    ) -> None:
        """Draw a sprite over those cells, or that far from them."""
        row, column = pieces.corner_of(cells)
        left, top = self.grid_pixels.topleft
        side, pitch = self._scale
        edge = (pitch - side) // 2 - margin
        corner = round((column + by[1]) * pitch), round((row + by[0]) * pitch)
        self._canvas.surface.blit(sprite, (left + edge + corner[0], top + edge + corner[1]))

    def _finish(self, piece: Piece) -> pieces.Finish:
        picture = worlds.picture_of(piece, self._world, self._hero, self._gate)
        return pieces.finish_of(piece, self.tray, self._canvas.theme, self._world, picture)

    def _sprite(self, piece: Piece) -> pygame.Surface:
        if piece.name not in self._sprites:
            finish = self._finish(piece)
            self._sprites[piece.name] = pieces.piece_sprite(
                piece.shape, finish, self._canvas.theme, *self._scale
            )
        return self._sprites[piece.name]

    def _draw_shadow(self, piece: Piece, spot: Spot, drop: float) -> None:
        blur = max(self.pitch_pixels // 40, 1)
        shadow = pieces.shadow_of(self._sprite(piece), blur)
        self._blit(shadow, piece.shape, (spot[0] + drop, spot[1]), margin=2 * blur)

    def _draw_leaving(self, piece: Piece, left: float) -> None:
        sprite = self._sprite(piece).copy()
        sprite.set_alpha(round(255 * min(2 * (1 - left), 1)))
        down, across = (2.2 * left * left * step for step in STEPS[self._gate])
        self._blit(sprite, piece.cells, (down, across))

    def ring_piece(self, piece: Piece, spot: Spot | None = None) -> None:
        ring = pieces.outline(piece.shape, self._theme.pointer, *self._scale)
        self._blit(ring, piece.shape, spot or piece.at)

    def dot_gaps(self, gaps: Collection[Cell], faint: bool = False) -> None:
        theme = self._theme
        colour = mix(theme.floor, theme.pointer, 0.3) if faint else theme.pointer
        for gap in gaps:
            self._canvas.dot(
                self.box_at(gap).centre, self.pitch * (0.035 if faint else 0.07), colour
            )

    def tint(self, piece: Piece, at: Cell) -> None:
        """Shade a place that a piece could move to."""
        colour = self._theme.pointer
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
