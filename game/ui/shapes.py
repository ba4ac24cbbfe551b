"""Smooth shapes. pygame draws jagged edges, so these are drawn large, scaled down and cached."""

import math
from functools import lru_cache

import pygame

from game.ui.box import Point
from game.ui.theme import WHITE, Colour

_ZOOM = 4

# Polygons in a 24×24 square, since the font has no such glyphs.
_Shape = list[list[Point]]


def _bar(x: float, w: float) -> list[Point]:
    return [(x, 5), (x + w, 5), (x + w, 19), (x, 19)]


def _flipped(shape: _Shape) -> _Shape:
    return [[(24 - x, y) for x, y in polygon] for polygon in shape]


_FORWARD: _Shape = [[(8, 6.5), (10, 4.5), (17.5, 12), (10, 19.5), (8, 17.5), (13.5, 12)]]
_ACROSS: list[Point] = [(5, 10.8), (19, 10.8), (19, 13.2), (5, 13.2)]
_SLASH: list[Point] = [(5, 6.6), (6.6, 5), (19, 17.4), (17.4, 19)]
_END: _Shape = [[(5, 5), (15, 12), (5, 19)], _bar(16, 3)]
_HALF_A_HOUSE: _Shape = [[(12, 3), (22, 12), (19, 12), (19, 21), (14, 21), (14, 14), (12, 14)]]
ICONS: dict[str, _Shape] = {
    "play": [[(7, 4), (20, 12), (7, 20)]],
    "pause": [_bar(6, 4), _bar(14, 4)],
    "forward": _FORWARD,
    "back": _flipped(_FORWARD),
    "downward": [[(y, x) for x, y in _FORWARD[0]]],
    "upward": [[(y, 24 - x) for x, y in _FORWARD[0]]],
    "end": _END,
    "start": _flipped(_END),
    "down": [[(6, 9), (18, 9), (12, 17)]],
    "up": [[(6, 16), (18, 16), (12, 8)]],
    "menu": [[(3, y), (21, y), (21, y + 2.2), (3, y + 2.2)] for y in (5, 10.9, 16.8)],
    "home": _HALF_A_HOUSE + _flipped(_HALF_A_HOUSE),
    "minus": [_ACROSS],
    "plus": [_ACROSS, [(y, x) for x, y in _ACROSS]],
    "close": [_SLASH, *_flipped([_SLASH])],
    "tick": [[(3, 13), (5, 11), (9.5, 15.5), (19, 6), (21, 8), (9.5, 19.5)]],
    "disc": [[(12 + 10 * math.sin(k / 5), 12 + 10 * math.cos(k / 5)) for k in range(32)]],
    "pawn": [
        [(12 + 5 * math.sin(k / 5), 6 + 5 * math.cos(k / 5)) for k in range(32)],
        [(9.5, 9), (14.5, 9), (16, 16), (19.5, 20), (19.5, 23), (4.5, 23), (4.5, 20), (8, 16)],
    ],
    "star": [
        [
            (12 + reach * math.sin(k * math.pi / 5), 13 - reach * math.cos(k * math.pi / 5))
            for k, reach in enumerate((12, 5.6) * 5)
        ]
    ],
}


def cleared(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    # Clear pixels take the shape's own colour, or scaling would give it a dark fringe.
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@lru_cache(maxsize=128)
def icon(name: str, side: int, colour: Colour) -> pygame.Surface:
    large = cleared((side * _ZOOM, side * _ZOOM), colour)
    unit = side * _ZOOM / 24
    for polygon in ICONS[name]:
        pygame.draw.polygon(large, colour, [(x * unit, y * unit) for x, y in polygon])
    return pygame.transform.smoothscale(large, (side, side))


@lru_cache(maxsize=512)
def _disc(radius: int, colour: Colour, thickness: int) -> pygame.Surface:
    big = radius * _ZOOM
    large = cleared((2 * big, 2 * big), colour)
    pygame.draw.circle(large, colour, (big, big), big, thickness * _ZOOM)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def rounded(
    surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int, thickness: int = 0
) -> None:
    """A rounded rectangle, or its outline: four quarters of a disc, and plain bars between."""
    r = max(min(radius, rect.w // 2, rect.h // 2), 0)
    across, down = rect.inflate(0, -2 * r), rect.inflate(-2 * r, 0)
    if thickness:
        bars = [
            pygame.Rect(down.x, rect.y, down.w, thickness),
            pygame.Rect(down.x, rect.bottom - thickness, down.w, thickness),
            pygame.Rect(rect.x, across.y, thickness, across.h),
            pygame.Rect(rect.right - thickness, across.y, thickness, across.h),
        ]
    else:
        bars = [
            across,
            pygame.Rect(down.x, rect.y, down.w, r),
            pygame.Rect(down.x, across.bottom, down.w, r),
        ]
    for bar in bars:
        surface.fill(colour, bar.clip(surface.get_rect()))
    if r:
        disc = _disc(r, colour, thickness)
        for x, left in ((rect.x, 0), (rect.right - r, r)):
            for y, top in ((rect.y, 0), (rect.bottom - r, r)):
                surface.blit(disc, (x, y), (left, top, r, r))


def rounded_sprite(size: tuple[int, int], colour: Colour, radius: int) -> pygame.Surface:
    sprite = cleared(size, colour)
    rounded(sprite, sprite.get_rect(), colour, radius)
    return sprite


def with_round_corners(picture: pygame.Surface, radius: int) -> pygame.Surface:
    """A copy of an opaque picture, with its corners cut away."""
    sprite = rounded_sprite(picture.get_size(), WHITE, radius)
    sprite.blit(picture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return sprite


def blurred(sharp: pygame.Surface, blur: int) -> pygame.Surface:
    """A copy that is smeared over about `blur` pixels."""
    size = sharp.get_size()
    small = pygame.transform.smoothscale(sharp, [max(length // blur, 1) for length in size])
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=8)
def shadow(side: int, radius: int, blur: int) -> pygame.Surface:
    """A soft shadow for a square, with `2 * blur` of margin all round."""
    size = (side + 4 * blur, side + 4 * blur)
    sharp = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(sharp, (0, 0, 0, 46), (2 * blur, 2 * blur, side, side), border_radius=radius)
    return blurred(sharp, blur)
