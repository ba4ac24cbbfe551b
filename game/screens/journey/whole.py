"""A won level, completed: a flag with no seams, or a word that has turned to gold."""

from functools import lru_cache

import pygame

from game.ui import shapes
from game.ui.board.signs import PAINTS, colour_of, write_sign
from game.ui.board.tiles import ROUNDING, body
from game.ui.theme import THEMES, WHITE, Theme
from solver.board import Size

_PLAIN = "-", ".", "#"
_GOLD = 255, 206, 84


@lru_cache(maxsize=2)
def whole_face(signs: tuple[str, ...], size: Size, theme: Theme, pitch: int) -> pygame.Surface:
    """One picture of a solved level, from the sign on each cell."""
    face = pygame.Surface((pitch * size.width, pitch * size.height), pygame.SRCALPHA)
    face.fill((*theme.floor, 150))  # the plain tiles sink into the background
    is_painted = any(sign in PAINTS for sign in signs)
    places = [
        pygame.Rect(cell % size.width * pitch, cell // size.width * pitch, pitch, pitch)
        for cell in range(size.cells)
    ]
    for sign, place in zip(signs, places, strict=True):
        if sign in PAINTS:
            face.fill(PAINTS[sign][0], place)
        elif sign == "#" and is_painted:
            face.fill(colour_of(sign, WHITE, theme), place)
        elif sign not in _PLAIN:
            tile = body(_GOLD, pitch * 24 // 25, wooden=True)
            write_sign(tile, sign, _GOLD, THEMES["wood"])
            face.blit(tile, tile.get_rect(center=place.center))
    _round_off(face, signs, places)
    corners = shapes.rounded_sprite(face.get_size(), WHITE, round(pitch * ROUNDING))
    face.blit(corners, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return face


def _round_off(face: pygame.Surface, signs: tuple[str, ...], places: list[pygame.Rect]) -> None:
    """A block of one paint in the very middle of white, such as a sun or a yolk, becomes a disc."""
    paints = set(signs) - {"w"}
    if signs[0] != "w" or len(paints) != 1 or (paint := paints.pop()) not in PAINTS:
        return
    cells = [place for sign, place in zip(signs, places, strict=True) if sign == paint]
    patch = cells[0].unionall(cells)
    whole = face.get_rect()
    is_block = patch.w * patch.h == len(cells) * cells[0].w ** 2
    if is_block and patch.center == whole.center and patch.w < whole.w and patch.h < whole.h:
        face.fill(PAINTS["w"][0])
        side = min(whole.size) * 3 // 5
        disc = shapes.rounded_sprite((side, side), PAINTS[paint][0], side // 2)
        face.blit(disc, disc.get_rect(center=whole.center))
