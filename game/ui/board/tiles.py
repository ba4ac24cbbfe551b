"""The sprites of a board's tiles, and the grain of wooden ones."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pygame

from game.ui import shapes
from game.ui.board.signs import PAINTS, colour_of, write_sign
from game.ui.canvas import lettering
from game.ui.theme import BLACK, TILE_INK, WHITE, Colour, Theme, is_dark, mix
from solver.board import Board, cells_by_tile, printed_number

LIFT = 0.035  # of a cell: how far a tile or a piece rises while it is held
ROUNDING, PICTURE_ROUNDING = 0.12, 0.07  # of a tile's side
# Two pieces look alike if, shrunk to this many pixels a side, they nowhere differ by this much.
_THUMBNAIL_SIDE = 8
_NOTICEABLE = 24
_DARKEST = (214, 192, 168)  # what is left of white where the grain is darkest
_SIDE = 420  # of the plank
_TICK = [(5, 12.5), (7, 10.5), (10.3, 13.8), (17, 7), (19, 9), (10.3, 17.8)]  # in a 24×24 square


class Look(NamedTuple):
    colours: str
    picture: pygame.Surface | None = None
    numbers: bool = True  # on a picture
    blank: bool = False  # no tile can be told from another
    signs: tuple[str, ...] = ()  # by tile, in a level with blocks or alike tiles
    missing: int = 0  # the number that another game's tiles skip
    world: str = ""  # what a tray's pieces are
    hero: str = ""  # the picture of the one that must get out


def by_rows(scheme: str) -> str:
    """The colour scheme for someone who solves row by row."""
    return "colour-blind-rows" if scheme == "colour-blind" else "rows"


def _group(scheme: str, row: int, column: int) -> int:
    """Tiles of one group share a colour. A fringe is a row and a column, finished together."""
    if scheme == "split-fringe":  # its row in one colour, and its column in the next
        return 2 * min(row, column) + (row > column)
    return row if scheme.endswith("rows") else min(row, column)


def _homes(goal: Board) -> list[tuple[int, int]]:
    """The row and column of each tile's home, by tile."""
    return [divmod(home, goal.width) for home in cells_by_tile(goal)]


@lru_cache(maxsize=16)
def tile_colours(goal: Board, scheme: str, theme: Theme) -> list[Colour]:
    """The colour of each tile, by tile."""
    palette = (theme.plain_tile,) if scheme == "plain" else theme.tiles
    if scheme.startswith("colour-blind"):
        palette = theme.colour_blind_tiles
    return [palette[_group(scheme, *home) % len(palette)] for home in _homes(goal)]


@lru_cache(maxsize=6)
def cropped(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """The middle of a picture, scaled to fill that size."""
    middle = pygame.Rect(0, 0, *size).fit(picture.get_rect())
    middle.size = max(middle.w, 1), max(middle.h, 1)
    return pygame.transform.smoothscale(picture.subsurface(middle.clamp(picture.get_rect())), size)


@lru_cache(maxsize=40)
def rounded_picture(picture: pygame.Surface, size: tuple[int, int], radius: int) -> pygame.Surface:
    return shapes.with_round_corners(cropped.__wrapped__(picture, size), radius)


# For a picture that fills a board. Each size that a window is dragged through makes another.
large_rounded_picture = lru_cache(maxsize=1)(rounded_picture.__wrapped__)


def _pieces(whole: pygame.Surface, goal: Board, side: int, pitch: int) -> list[pygame.Surface]:
    """By tile, the part of `whole` that lies under it when it is home."""
    edge = (pitch - side) // 2
    return [
        whole.subsurface(x * pitch + edge, y * pitch + edge, side, side) for y, x in _homes(goal)
    ]


@lru_cache(maxsize=4)
def look_alikes(goal: Board, picture: pygame.Surface) -> set[int]:
    """The tiles whose piece of the picture could be taken for another tile's."""
    small = cropped(picture, (_THUMBNAIL_SIDE * goal.width, _THUMBNAIL_SIDE * goal.height))
    pieces = _pieces(small, goal, _THUMBNAIL_SIDE, _THUMBNAIL_SIDE)[1:]
    pixels = np.array([pygame.surfarray.array3d(piece).ravel() for piece in pieces], np.int16)
    alike = np.abs(pixels[:, None] - pixels).max(axis=2) < _NOTICEABLE
    return {tile for tile, matches in enumerate(alike, 1) if matches.sum() > 1}


@lru_cache(maxsize=24)
def sprites(goal: Board, look: Look, theme: Theme, side: int, pitch: int) -> list[pygame.Surface]:
    """The sprite of each tile, for tiles `side` pixels wide and `pitch` apart."""
    if look.picture:
        whole = cropped(look.picture, (pitch * goal.width, pitch * goal.height))
        numbered = goal.tiles if look.numbers else look_alikes(goal, look.picture)
        pieces = enumerate(_pieces(whole, goal, side, pitch))
        return [packed(_pictured(piece, tile if tile in numbered else 0)) for tile, piece in pieces]
    colours = tile_colours(goal, look.colours, theme)
    if look.signs:
        colours = [colour_of(*pair, theme) for pair in zip(look.signs, colours, strict=True)]
    bodies = {colour: body(colour, side, theme.wooden) for colour in set(colours)}
    faces = [bodies[colour].copy() for colour in colours]
    if look.blank:
        return [packed(body(theme.plain_tile, side, theme.wooden))] * len(faces)
    if theme.wooden:  # cut from one plank, so the grain joins up on a solved board
        plank = grain(pitch * max(goal.width, goal.height))
        for tile, piece in enumerate(_pieces(plank, goal, side, pitch)):
            if not (look.signs and look.signs[tile] in PAINTS):
                faces[tile].blit(piece, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    for tile, face in enumerate(faces):
        sign = look.signs[tile] if look.signs else str(printed_number(tile, look.missing))
        write_sign(face, sign, colours[tile], theme)
    return [packed(face) for face in faces]


def packed(sprite: pygame.Surface) -> pygame.Surface:
    """Run-length encoding makes a sprite that is mostly solid or clear far quicker to draw."""
    sprite.set_alpha(255, pygame.RLEACCEL)
    return sprite


@lru_cache(maxsize=16)
def shadow(side: int) -> pygame.Surface:
    """What shows of a tile's shadow. It is drawn centred, a little below the tile."""
    blur = max(side // 36, 1)
    sprite = shapes.shadow(side, round(side * ROUNDING), blur).copy()
    sprite.fill(
        (0, 0, 0, 0), pygame.Rect(2 * blur, blur, side, side).inflate(-side // 8, -side // 8)
    )
    return packed(sprite)


@lru_cache(maxsize=16)
def home_tick(theme: Theme, side: int, on_picture: bool) -> pygame.Surface:
    """The tick in the corner of a tile that is home, for tiles `side` pixels wide."""
    ink = WHITE if on_picture else theme.tile_ink
    size = max(round(side * 0.11 + 5), 1)
    large = shapes.cleared((96, 96), ink)
    if on_picture:
        pygame.draw.circle(large, (*TILE_INK, 110), (48, 48), 46)
    pygame.draw.polygon(
        large, (*ink, 230 if on_picture else 150), [(4 * x, 4 * y) for x, y in _TICK]
    )
    return pygame.transform.smoothscale(large, (size, size))


def body(
    colour: Colour, side: int, wooden: bool, parts: Sequence[pygame.Rect] = ()
) -> pygame.Surface:
    """A block lit from above: a bright top edge, a flat face, and a lip in shade. A big piece is
    made of overlapping `parts`."""
    parts = parts or [pygame.Rect(0, 0, side, side)]
    lip = round(side * 0.04)
    shade = mix(colour, BLACK, 0.36 if wooden else 0.2)
    sprite = shapes.cleared(parts[0].unionall(parts).size, shade)

    def layer(ink: Colour, left: int, top: int, right: int, bottom: int) -> None:
        """Paint the block in one colour, that many pixels in from each side."""
        for x, y, w, h in parts:
            rect = pygame.Rect(x + left, y + top, w - left - right, h - top - bottom)
            shapes.rounded(sprite, rect, ink, round(side * ROUNDING) - left // 2)

    layer(shade, 0, 0, 0, 0)
    if wooden:
        bevel = max(round(side * 0.028), 1)
        layer(mix(colour, BLACK, 0.14), 0, 0, 0, lip)
        layer(mix(colour, WHITE, 0.2 if is_dark(colour) else 0.45), 0, 0, bevel, lip + bevel)
        layer(colour, bevel, bevel, bevel, lip + bevel)
    else:
        layer(mix(colour, WHITE, 0.25), 0, 0, 0, lip + 2)
        layer(colour, 0, max(side // 80, 1), 0, lip)
    return sprite


@lru_cache(maxsize=2)
def _relief(side: int) -> tuple[pygame.Surface, pygame.Surface]:
    """What makes a piece of a picture into a block: light to add, and shade to multiply by."""
    radius = round(side * PICTURE_ROUNDING)
    lip = round(side * 0.035)
    bevel = side // 50 + 1
    top = pygame.Rect(0, 0, side, side - lip)
    lit = pygame.Rect(0, 0, side - bevel, top.h - bevel)
    shade = shapes.rounded_sprite((side, side), (150,) * 3, radius)
    light = pygame.Surface((side,) * 2)
    shapes.rounded(shade, top, (210,) * 3, radius)
    shapes.rounded(shade, lit, WHITE, radius)
    shapes.rounded(light, lit, (52,) * 3, radius)
    shapes.rounded(light, top.inflate(-2 * bevel, -2 * bevel), BLACK, radius - bevel // 2)
    return light, shade


def _pictured(piece: pygame.Surface, tile: int) -> pygame.Surface:
    side = piece.get_width()
    relief, shade = _relief(side)
    sprite = shade.copy()
    sprite.blit(piece, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    sprite.blit(relief, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    if tile:
        number = lettering(str(tile), round(side * 0.07 + min(side * 0.18, 7)) + 1, True, WHITE)
        height = number.get_height()
        badge = pygame.Rect(
            side // 16, side // 16, max(number.get_width() + height // 2, height), height
        )
        shapes.rounded(sprite, badge, TILE_INK, height // 2)
        sprite.blit(number, number.get_rect(center=badge.center))
    return sprite


def _noise(random: Random, across: int, down: int) -> npt.NDArray[np.float32]:
    """Values from 0 to 1 that drift between that many random points."""
    points = pygame.image.frombytes(random.randbytes(4 * across * down), (across, down), "RGBA")
    smooth = pygame.transform.smoothscale(points, (_SIDE, _SIDE))
    return np.asarray(pygame.surfarray.pixels_red(smooth), np.float32) / np.float32(255)


@cache
def _plank() -> pygame.Surface:
    random = Random(15)
    x = np.linspace(0, 1, _SIDE, dtype=np.float32)[:, None]
    y = x.T
    # Growth rings are bands that wander. Each darkens slowly and ends quickly.
    bend = 2.2 * np.sin(2.6 * x + 9 * y) + 0.7 * np.sin(3.5 * x - 23 * y + 1)
    rings = 30 * y + bend + 0.9 * _noise(random, 4, 48)
    rings -= np.floor(rings)
    bands = np.minimum(rings * rings * rings * 1.4, (1 - rings) * 6)
    fibres = _noise(random, 9, 300)
    pores = _noise(random, 70, _SIDE)
    dark = 0.4 * bands + 0.32 * fibres + 0.28 * pores * pores
    red, green, blue = ((255 - (255 - least) * dark).astype(np.uint32) for least in _DARKEST)
    plank = pygame.Surface((_SIDE, _SIDE), depth=32)
    pygame.surfarray.blit_array(plank, (red << 16) | (green << 8) | blue)
    return plank


@lru_cache(maxsize=4)
def grain(side: int) -> pygame.Surface:
    """A pale square of the one plank that everything is cut from, to multiply a colour by."""
    return pygame.transform.smoothscale(_plank(), (side, side))
