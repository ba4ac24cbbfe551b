"""Wood grain, as a pale surface that a colour is multiplied by."""

from functools import cache, lru_cache
from random import Random

import numpy as np
import numpy.typing as npt
import pygame

_DARKEST = (214, 192, 168)  # what is left of white where the grain is darkest
_SIDE = 420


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
    fibres, pores = _noise(random, 9, 300), _noise(random, 70, _SIDE)
    dark = 0.4 * bands + 0.32 * fibres + 0.28 * pores * pores
    red, green, blue = ((255 - (255 - least) * dark).astype(np.uint32) for least in _DARKEST)
    plank = pygame.Surface((_SIDE, _SIDE), depth=32)
    pygame.surfarray.blit_array(plank, (red << 16) | (green << 8) | blue)
    return plank


@lru_cache(maxsize=4)
def grain(side: int) -> pygame.Surface:
    """A square of the one plank that everything is cut from."""
    return pygame.transform.smoothscale(_plank(), (side, side))
