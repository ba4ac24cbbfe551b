"""A grid of cells in a wooden frame: where its cells are, and the marks that can be put on them."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import product

import pygame

from game.ui import shapes
from game.ui.board import tiles
from game.ui.board.signs import PAINTS
from game.ui.board.tiles import ROUNDING, grain
from game.ui.box import Box, Point, around
from game.ui.canvas import Canvas, Type, family_for, lettering
from game.ui.theme import BLACK, TILE_INK, WHITE, Colour, Theme, is_dark, mix
from solver.board import Size

_GAP = 0.055  # of the pitch
_RIM = 0.032  # of the longer side of the grid
_WIDEST_RIM = 0.28  # of the pitch
_CHALK = 255, 250, 236
_BRASS = 206, 164, 84


class GridView:
    def __init__(self, canvas: Canvas, room: Box, size: Size, has_wide_rim: bool = False) -> None:
        """The largest grid that fits, with whole pixels from tile to tile so that all are sharp.
        A wide rim has room for a way out, or for marks."""
        self._canvas = canvas
        self._theme = canvas.theme
        self.size = size
        scale = canvas.scale
        rim = _RIM * max(size)
        margin = (max(rim, min(1.6 * rim, _WIDEST_RIM)) if has_wide_rim else rim) + _GAP / 2
        pitch = min(room.w / (size.width + 2 * margin), room.h / (size.height + 2 * margin))
        self.pitch_pixels = max(int(pitch * scale), 2)
        self._side_pixels = self.pitch_pixels - max(round(self.pitch_pixels * _GAP), 1)
        self.pitch = self.pitch_pixels / scale
        self._side = self._side_pixels / scale
        self._grid = room.centred(self.pitch * size.width, self.pitch * size.height)
        self.box = self._grid.inset(-margin * self.pitch)
        self.radius = self.pitch * (ROUNDING + margin * 0.7)

    @property
    def grid_pixels(self) -> pygame.Rect:
        size = self.pitch_pixels * self.size.width, self.pitch_pixels * self.size.height
        return pygame.Rect(self._canvas.rect(self._grid).topleft, size)

    def cell_at(self, point: Point) -> int | None:
        column = (point[0] - self._grid.x) // self.pitch
        row = (point[1] - self._grid.y) // self.pitch
        inside = 0 <= column < self.size.width and 0 <= row < self.size.height
        return int(row * self.size.width + column) if inside else None

    def _tile_box(self, column: float, row: float) -> Box:
        corner = self._grid.x + column * self.pitch, self._grid.y + row * self.pitch
        return Box(*corner, self.pitch, self.pitch).centred(self._side, self._side)

    def cell_box(self, cell: int) -> Box:
        return self._tile_box(cell % self.size.width, cell // self.size.width)

    def fade_in(self, whole: pygame.Surface, share: float) -> None:
        """Lay one picture over all the cells, as `share` goes from 0 to 1."""
        if share < 1:
            whole = whole.copy()
            whole.set_alpha(round(255 * share))
        self._canvas.surface.blit(whole, self.grid_pixels)

    def _draw_frame(self, grid: pygame.Rect, side: int, is_picture: bool = False) -> None:
        canvas = self._canvas
        gap = self.pitch_pixels - side
        floor = grid.inflate(gap, gap)
        rounding = tiles.PICTURE_ROUNDING if is_picture else ROUNDING
        rim = max(floor.x - canvas.rect(self.box).x, 1)
        radii = round(self.radius * canvas.scale), round(side * rounding) + gap
        for sprite in _frame(self._theme, floor.size, rim, radii):
            canvas.surface.blit(sprite, sprite.get_rect(center=floor.center))

    def on_rim(self, side: str, span: Box) -> Box:
        """The stretch of the rim beside that part of the grid, on the side U, D, L or R."""
        frame, floor = self.box, self._grid.inset(-self.pitch * _GAP / 2)
        return {
            "U": span._replace(y=frame.y, h=floor.y - frame.y),
            "D": span._replace(y=floor.bottom, h=frame.bottom - floor.bottom),
            "L": span._replace(x=frame.x, w=floor.x - frame.x),
            "R": span._replace(x=floor.right, w=frame.right - floor.right),
        }[side]

    def _mark_homes(self, homes: Mapping[int, str], won: float) -> None:
        """Mark the cells that must get those signs, on the floor and on the rim beside them.
        The marks go once it is won."""
        if won:
            return
        canvas, theme = self._canvas, self._theme
        inlay = theme.good if theme.outlined else _BRASS
        for cell in homes:  # it shows round whatever tile is there
            canvas.fill(
                self.cell_box(cell).inset(-self.pitch * _GAP * 0.4), inlay, self.pitch * 0.135
            )
        for cell, sign in homes.items():
            box = self.cell_box(cell)
            canvas.fill(box.inset(0.5), mix(theme.floor, inlay, 0.12), self._side * ROUNDING)
            self._write(sign, box.inset(box.w * 0.22), mix(theme.floor, inlay, 0.6))
        for cell, side in _rim_sides(homes, self.size).items():
            ink = mix(inlay, WHITE, 0.7) if is_dark(theme.rim) else TILE_INK
            self._write(homes[cell], self.on_rim(side, self.cell_box(cell)), ink)

    def _write(self, sign: str, box: Box, ink: Colour) -> None:
        side = self._canvas.pixels(min(box.w, box.h) * 0.8)
        if sign == "*" or sign in PAINTS:
            colour, icon = PAINTS.get(sign, (ink, "star"))
            self._canvas.stamp(shapes.icon(icon, side, colour), box.centre)
        else:
            self._canvas.stamp(lettering(sign, side, True, ink, family_for(sign)), box.centre)

    def ring(self, cell: int) -> None:
        self.light(cell % self.size.width, cell // self.size.width, _GAP / 2)

    def light(self, column: float, row: float, share: float = _GAP) -> None:
        """Ring a tile, which may be sliding."""
        thickness = max(self.pitch * share, 2.5)
        box = self._tile_box(column, row).inset(-thickness / 2)
        radius = self._side * ROUNDING + thickness / 2
        theme = self._theme
        self._canvas.outline(box, theme.card, radius, 1.4 * thickness)  # sets it off from any tile
        self._canvas.outline(box, theme.pointer, radius, thickness)

    def dim(self, column: float, row: float, opacity: float) -> None:
        box = self._tile_box(column, row).inset(-self.pitch * _GAP / 2)
        self._canvas.veil(box, self._canvas.theme.floor, opacity, self._side * ROUNDING)

    def target(self, cell: int, name: str, is_gap: bool, at_top: bool) -> None:
        """A dashed outline, tagged with the tile that is to come there."""
        canvas = self._canvas
        box = self.cell_box(cell).inset(self._side * 0.07)
        dash = box.w / 9
        thick = max(self.pitch * 0.028, 2.5)
        dashes = [
            mark
            for along, edge in product((k * dash for k in range(1, 9, 2)), (0, box.w - thick))
            for mark in (
                Box(box.x + along, box.y + edge, dash, thick),
                Box(box.x + edge, box.y + along, thick, dash),
            )
        ]
        for mark in dashes:  # with an edging, so that they show on any tile and any floor
            canvas.fill(mark.inset(-1), TILE_INK, thick)
            canvas.fill(mark, _CHALK, thick)
        if name and self.pitch > 48:
            font = Type(max(self.pitch / 10, 11), True)
            inside = box.inset(1.5 * thick)
            room = (inside.cut_top if at_top else inside.cut_bottom)(1.6 * font.size)[0]
            tag = (box if is_gap else room).centred(canvas.width(name, font) + 14, 1.6 * font.size)
            canvas.fill(tag, _CHALK, 9)
            canvas.text(name, tag, font, TILE_INK, "centre")

    def point(self, cell: int, toward: int) -> None:
        """Ring a tile, and show which way it goes."""
        self.ring(cell)
        self.arrow(cell, toward)

    def arrow(self, cell: int, toward: int, turn: int = 0) -> None:
        """Draw an arrow on the edge of the tile at `cell`, pointing into the gap. If several
        tiles are to go, `turn` is its place among them."""
        step = toward - cell
        width = self.size.width
        arrow = {1: "forward", -1: "back", width: "downward", -width: "upward"}[step]
        x, y = self.cell_box(cell).centre
        to_x, to_y = self.cell_box(toward).centre
        self.arrow_badge((x + (to_x - x) * 0.45, y + (to_y - y) * 0.45), arrow)
        if turn:
            badge = around((x, y), *[self._side * 0.4] * 2)
            self._canvas.fill(badge, self._canvas.theme.card, badge.w)
            self._canvas.text(str(turn), badge, Type(0.6 * badge.h, True), align="centre")

    def arrow_badge(self, centre: Point, arrow: str) -> None:
        canvas = self._canvas
        badge = around(centre, *[self._side * 0.36] * 2)
        canvas.fill(badge.inset(-2), canvas.theme.on_accent, badge.w)
        canvas.fill(badge, canvas.theme.accent, badge.w)
        canvas.icon(arrow, badge, canvas.theme.on_accent, badge.w * 0.8)


def _rim_sides(cells: Collection[int], size: Size) -> dict[int, str]:
    """The side of the rim that names each cell. Cells in one line are all named along it. Others
    are each named on a side that they touch, if they touch one."""

    def distances(cell: int) -> dict[str, int]:
        row, column = divmod(cell, size.width)
        return {"U": row, "L": column, "D": size.height - 1 - row, "R": size.width - 1 - column}

    in_line = [side for side in "ULDR" if len({distances(cell)[side] for cell in cells}) == 1]
    if in_line:
        return dict.fromkeys(cells, min(in_line, key=distances(min(cells)).__getitem__))
    return {cell: side for side in "RLDU" for cell in cells if not distances(cell)[side]}


@lru_cache(maxsize=24)
def _frame(
    theme: Theme, floor_size: tuple[int, int], rim: int, radii: tuple[int, int]
) -> tuple[pygame.Surface, pygame.Surface]:
    """A shadow, and a floor inside a raised rim. `radii` are the rim's and the floor's.

    They are two sprites, since pygame darkens a soft edge that is drawn over a soft shadow.
    """
    outer, inner = radii
    edge = max(rim // 10, 1)
    drop = max(rim // 4, 1)
    margin = 2 * (rim + 2 * drop)
    sprite = pygame.Surface((floor_size[0] + margin, floor_size[1] + margin), pygame.SRCALPHA)
    body = sprite.get_rect().inflate(-4 * drop, -4 * drop)
    floor = body.inflate(-2 * rim, -2 * rim)
    shadow = sprite.copy()
    for reach in range(drop, 0, -1):
        shade = (0, 0, 0, round((60 if theme.wooden else 26) * (1 - reach / (drop + 1)) ** 2))
        place = body.inflate(2 * reach, 2 * reach).move(0, drop // 2 + 1)
        pygame.draw.rect(shadow, shade, place, border_radius=outer + reach)

    shadow.fill((0, 0, 0, 0), floor)
    lit = mix(theme.rim, WHITE, 0.2)
    shaded = mix(theme.rim, BLACK, 0.3 if theme.wooden else 0.1)
    shapes.rounded(sprite, body, shaded, outer)
    shapes.rounded(sprite, body.inflate(0, -2 * edge).move(0, -edge), lit, outer)
    shapes.rounded(sprite, body.inflate(0, -3 * edge).move(0, -edge // 2), theme.rim, outer)
    shapes.rounded(sprite, floor.move(0, edge), lit, inner)
    depth = 0.45 if theme.wooden else 0.12
    for step in range(4):  # the rim's shadow on the floor
        place = pygame.Rect(floor.x, floor.y + step * edge, floor.w, floor.h - step * edge)
        shapes.rounded(sprite, place, mix(theme.floor, BLACK, depth * (1 - step / 3)), inner)
    if theme.wooden:
        for _ in range(2):  # dark wood needs twice the grain for it to show
            sprite.blit(grain(max(sprite.get_size())), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return tiles.packed(shadow), tiles.packed(sprite)
