"""The sprites of a board's tiles."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.ui import shapes
from game.ui.canvas import lettering
from game.ui.theme import PLAIN_TILE, TILE_COLOURS, TILE_INK, Colour, mix
from solver.board import Board, cells_by_tile

ROUNDING = 0.15  # of a tile's side
_WHITE = (255, 255, 255)


class Look(NamedTuple):
    colours: str
    picture: pygame.Surface | None = None
    numbers: bool = True  # on a picture


@lru_cache(maxsize=16)
def tile_colours(goal: Board, scheme: str) -> list[Colour]:
    """By tile. A fringe is a row and a column, which speed-solvers finish together."""
    homes = [divmod(home, goal.width) for home in cells_by_tile(goal)]
    if scheme == "plain":
        return [PLAIN_TILE] * len(homes)
    return [TILE_COLOURS[row if scheme == "rows" else min(row, column)] for row, column in homes]


@lru_cache(maxsize=6)
def cropped(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """The middle of a picture, scaled to fill that size."""
    middle = pygame.Rect(0, 0, *size).fit(picture.get_rect())
    middle.size = max(middle.w, 1), max(middle.h, 1)
    return pygame.transform.smoothscale(picture.subsurface(middle.clamp(picture.get_rect())), size)


@lru_cache(maxsize=4)
def sprites(goal: Board, look: Look, side: int, pitch: int) -> list[pygame.Surface]:
    """By tile, for tiles `side` pixels wide and `pitch` apart."""
    if look.picture:
        whole = cropped(look.picture, (pitch * goal.width, pitch * goal.height))
        homes = (divmod(home, goal.width) for home in cells_by_tile(goal))
        pieces = (whole.subsurface(x * pitch, y * pitch, side, side) for y, x in homes)
        return [_pictured(piece, tile if look.numbers else 0) for tile, piece in enumerate(pieces)]
    colours = tile_colours(goal, look.colours)
    bodies = {colour: _body(colour, side) for colour in set(colours)}
    return [_numbered(bodies[colour], tile) for tile, colour in enumerate(colours)]


def _body(colour: Colour, side: int) -> pygame.Surface:
    radius, lip = round(side * ROUNDING), round(side * 0.04)
    sprite = shapes.rounded_sprite((side, side), mix(colour, TILE_INK, 0.17), radius)
    shapes.rounded(sprite, pygame.Rect(0, 0, side, side - lip), colour, radius)
    return sprite


def _numbered(body: pygame.Surface, tile: int) -> pygame.Surface:
    sprite, side = body.copy(), body.get_width()
    number = lettering(
        str(tile), max(round(side * (0.4 if side > 60 else 0.48)), 1), True, TILE_INK
    )
    sprite.blit(number, number.get_rect(center=(side // 2, round(side * 0.48))))
    return sprite


def _pictured(piece: pygame.Surface, tile: int) -> pygame.Surface:
    side = piece.get_width()
    sprite = shapes.rounded_sprite((side, side), _WHITE, round(side * ROUNDING))
    sprite.blit(piece, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    if tile:
        number = lettering(str(tile), round(side * 0.1 + min(side * 0.18, 8)) + 1, True, _WHITE)
        height = number.get_height()
        badge = pygame.Rect(
            side // 14, side // 14, max(number.get_width() + height // 2, height), height
        )
        shapes.rounded(sprite, badge, TILE_INK, height // 2)
        sprite.blit(number, number.get_rect(center=badge.center))
    return sprite
