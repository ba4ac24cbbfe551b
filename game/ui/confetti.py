"""Confetti, for a win."""

import math
from random import Random

from game.ui.box import Box, around
from game.ui.canvas import Canvas
from game.ui.theme import TILE_COLOURS

CONFETTI_SECONDS = 1.8


def draw_confetti(canvas: Canvas, box: Box, elapsed: float, across: float = 0.5) -> None:
    """Draw a burst that stays in its box, and so off any words beside it."""
    random = Random(0)  # the same pieces in every frame
    for number in range(90):
        angle = random.uniform(0, math.tau)
        speed = random.uniform(0.15, 0.75)
        flown = speed * (1 - math.exp(-4 * elapsed))
        place = box.at(
            across + flown * math.cos(angle), 0.4 + flown * math.sin(angle) + 0.14 * elapsed**2
        )
        to_edge = min(
            place[0] - box.x, box.right - place[0], place[1] - box.y, box.bottom - place[1]
        )
        side = 12 * min(2 * (CONFETTI_SECONDS - elapsed), to_edge / 32, 1)
        flutter = abs(math.sin(random.uniform(5, 12) * elapsed + number))
        colour = (*TILE_COLOURS, canvas.theme.accent)[number % (len(TILE_COLOURS) + 1)]
        if side > 1:
            canvas.fill(around(place, side, side * flutter), colour, 2)
