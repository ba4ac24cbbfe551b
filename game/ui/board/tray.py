"""The tray that a board's tiles lie in."""

from functools import lru_cache

import pygame

from game.ui import shapes
from game.ui.board.tiles import packed
from game.ui.board.wood import grain
from game.ui.theme import BLACK, WHITE, Theme, mix


@lru_cache(maxsize=4)
def tray(
    theme: Theme, floor_size: tuple[int, int], rim: int, radii: tuple[int, int]
) -> tuple[pygame.Surface, pygame.Surface]:
    """A shadow, and a floor inside a raised rim. `radii` are the rim's and the floor's.

    They are two sprites, since pygame darkens a soft edge that is drawn over a soft shadow.
    """
    outer, inner = radii
    edge, drop = max(rim // 10, 1), max(rim // 4, 1)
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
    lit, shaded = mix(theme.rim, WHITE, 0.2), mix(theme.rim, BLACK, 0.3 if theme.wooden else 0.1)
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
    return packed(shadow), packed(sprite)
