"""The colours. Text has a contrast of at least 4.5:1 on every ground that it is drawn on."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Theme(NamedTuple):
    ground: Colour
    card: Colour
    well: Colour  # what the tiles and the choices sit in
    line: Colour
    ink: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    tint: Colour  # a wash of the accent
    good: Colour
    bad: Colour
    series: tuple[Colour, ...]


THEMES = {
    "light": Theme(
        ground=(245, 244, 240),
        card=(255, 255, 255),
        well=(229, 227, 221),
        line=(219, 217, 211),
        ink=(29, 31, 42),
        muted=(90, 94, 110),
        accent=(76, 68, 218),
        on_accent=(255, 255, 255),
        tint=(232, 231, 252),
        good=(16, 110, 68),
        bad=(180, 36, 48),
        series=((76, 68, 218), (180, 36, 48), (16, 110, 68), (150, 84, 0), (0, 104, 140)),
    ),
    "dark": Theme(
        ground=(22, 24, 31),
        card=(36, 39, 51),
        well=(13, 14, 19),
        line=(54, 58, 74),
        ink=(236, 238, 245),
        muted=(163, 169, 188),
        accent=(160, 162, 255),
        on_accent=(20, 20, 48),
        tint=(45, 46, 80),
        good=(104, 214, 158),
        bad=(255, 138, 143),
        series=((160, 162, 255), (255, 138, 143), (104, 214, 158), (245, 190, 90), (96, 205, 240)),
    ),
}

TILE_INK: Colour = (27, 28, 44)
PLAIN_TILE: Colour = (178, 184, 255)
TILE_COLOURS: tuple[Colour, ...] = (
    (255, 148, 133),
    (255, 203, 107),
    (120, 217, 178),
    (125, 193, 255),
    (199, 165, 255),
    (255, 160, 203),
    (200, 222, 112),
    (110, 216, 226),
    (255, 176, 112),
    PLAIN_TILE,
)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a` with that share of `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
