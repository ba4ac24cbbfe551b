"""What a tile shows: its number, or in a level a letter, a paint, the star or a block's screws."""

from itertools import product

import pygame

from game.ui import shapes
from game.ui.canvas import family_for, lettering
from game.ui.theme import BLACK, WHITE, Colour, Theme, black_or_white_on, is_dark, mix

_STONE = 104, 106, 116
_STAR = 214, 52, 40
# Each paint has a mark too, for those who cannot tell the colours apart.
PAINTS: dict[str, tuple[Colour, str]] = {
    "r": ((222, 56, 56), "disc"),
    "o": ((255, 150, 56), "down"),
    "y": ((255, 220, 60), "star"),
    "g": ((44, 166, 96), "up"),
    "b": ((48, 108, 216), "plus"),
    "w": ((255, 255, 255), "minus"),
    "k": ((52, 52, 60), "close"),
}


def colour_of(sign: str, usual: Colour, theme: Theme) -> Colour:
    if sign in PAINTS:
        return PAINTS[sign][0]
    if sign == "#":
        return theme.rim if theme.wooden else _STONE
    if sign == "-":
        return mix(theme.plain_tile, theme.floor, 0.3 if theme.wooden else 0.55)
    return usual if sign.isdigit() else theme.plain_tile


def write_sign(face: pygame.Surface, sign: str, colour: Colour, theme: Theme) -> None:
    side = face.get_width()

    def stamp(
        icon: str, share: float, ink: Colour, across: float = 0.5, down: float = 0.48
    ) -> None:
        sprite = shapes.icon(icon, max(round(side * share), 1), ink)
        face.blit(sprite, sprite.get_rect(center=(side * across, side * down)))

    if sign == "#":
        for corner in product((0.2, 0.8), (0.19, 0.77)):
            stamp("disc", 0.17, mix(colour, WHITE, 0.55), *corner)
            stamp("close", 0.13, mix(colour, BLACK, 0.6), *corner)
    elif sign == "*":
        stamp("star", 0.72, _STAR)
    elif sign in PAINTS:
        stamp(PAINTS[sign][1], 0.26, mix(colour, black_or_white_on(colour), 0.3))
    elif sign != "-":
        _write_text(face, sign, colour, theme)


def _write_text(face: pygame.Surface, text: str, colour: Colour, theme: Theme) -> None:
    side = face.get_width()
    size = max(round(side * (0.4 if side > 60 else 0.44 if side > 36 else 0.54)), 1)
    centre = side // 2, round(side * 0.48)
    engrave(face, text, size, centre, theme.tile_ink, colour if theme.wooden else None)


def engrave(
    face: pygame.Surface,
    text: str,
    size: int,
    centre: tuple[int, int],
    ink: Colour,
    wood: Colour | None,
) -> None:
    """Write on a face. In wood, one edge of the cut catches the light or is in shade."""
    depth = max(size // 28, 1)
    layers = [(ink, 0)]
    if wood:
        layers.insert(
            0, (mix(wood, WHITE, 0.6), depth) if is_dark(ink) else (mix(wood, BLACK, 0.6), -depth)
        )
    for colour, lower in layers:
        letters = lettering(text, size, True, colour, family_for(text))
        face.blit(letters, letters.get_rect(center=centre).move(lower // 2, lower))
