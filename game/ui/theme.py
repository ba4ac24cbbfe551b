"""The colours. Text has a contrast of at least 4.5:1 on every ground that it is drawn on."""

from typing import NamedTuple

from solver.pictures.colours import Colour as Colour
from solver.pictures.colours import is_dark as is_dark
from solver.pictures.colours import mix as mix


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
    gold: Colour  # stars
    faint: Colour  # the ink of a disabled control, and the one exception to 4.5:1
    rim: Colour  # the edge of the board's frame
    floor: Colour  # the bottom of the frame
    pointer: Colour  # hints, which are drawn on the floor
    tile_ink: Colour
    plain_tile: Colour
    tiles: tuple[Colour, ...]
    colour_blind_tiles: tuple[Colour, ...]
    wooden: bool = False
    outlined: bool = False  # cards have a line round them


BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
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
# Neighbours differ in lightness as well as hue. Like every palette, it repeats when it runs out.
_COLOUR_BLIND = ((104, 170, 245), (255, 226, 120), (238, 136, 100), (196, 236, 244))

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
        gold=(204, 132, 0),
        faint=(166, 167, 174),
        rim=(255, 255, 255),
        floor=(226, 224, 219),
        pointer=(76, 68, 218),
        tile_ink=TILE_INK,
        plain_tile=PLAIN_TILE,
        tiles=TILE_COLOURS,
        colour_blind_tiles=_COLOUR_BLIND,
    ),
    "dark": Theme(
        ground=(27, 23, 21),
        card=(44, 37, 33),
        well=(17, 14, 13),
        line=(72, 61, 53),
        ink=(243, 234, 221),
        muted=(186, 171, 153),
        accent=(232, 176, 104),
        on_accent=(38, 24, 12),
        tint=(66, 50, 36),
        good=(126, 208, 146),
        bad=(255, 146, 136),
        series=(
            (232, 176, 104),
            (255, 146, 136),
            (126, 208, 146),
            (190, 172, 255),
            (110, 200, 232),
        ),
        gold=(255, 200, 80),
        faint=(108, 96, 85),
        rim=(78, 54, 39),
        floor=(22, 16, 13),
        pointer=(255, 214, 120),
        tile_ink=(255, 244, 224),
        plain_tile=(132, 92, 62),
        tiles=((138, 78, 52), (134, 102, 72), (104, 70, 48), (104, 100, 62), (122, 74, 68)),
        colour_blind_tiles=((30, 104, 200), (140, 104, 12), (66, 50, 122), (180, 62, 40)),
        wooden=True,
    ),
    "wood": Theme(
        ground=(240, 228, 208),
        card=(253, 247, 235),
        well=(227, 211, 185),
        line=(216, 197, 168),
        ink=(54, 35, 22),
        muted=(104, 78, 56),
        accent=(146, 66, 24),
        on_accent=(255, 250, 240),
        tint=(246, 224, 196),
        good=(48, 102, 44),
        bad=(168, 34, 38),
        series=((146, 66, 24), (150, 34, 96), (48, 102, 44), (88, 66, 160), (14, 96, 124)),
        gold=(186, 116, 0),
        faint=(176, 156, 130),
        rim=(128, 80, 48),
        floor=(66, 40, 25),
        pointer=(255, 214, 120),
        tile_ink=(46, 25, 12),
        plain_tile=(240, 200, 146),
        tiles=((226, 158, 108), (250, 222, 174), (232, 184, 108), (204, 196, 146), (230, 172, 146)),
        colour_blind_tiles=((128, 182, 236), (255, 232, 138), (230, 150, 122), (208, 228, 226)),
        wooden=True,
    ),
    "contrast": Theme(
        ground=BLACK,
        card=BLACK,
        well=(44, 44, 44),
        line=(220, 220, 220),
        ink=WHITE,
        muted=(235, 235, 235),
        accent=(255, 232, 0),
        on_accent=BLACK,
        tint=(48, 44, 0),
        good=(110, 255, 160),
        bad=(255, 170, 170),
        series=((255, 232, 0), (255, 170, 170), (110, 255, 160), WHITE, (110, 225, 255)),
        gold=(255, 232, 0),
        faint=(128, 128, 128),
        rim=(150, 150, 150),
        floor=BLACK,
        pointer=(255, 90, 220),
        tile_ink=BLACK,
        plain_tile=WHITE,
        tiles=(WHITE, (255, 232, 90), (130, 225, 255), (255, 190, 150)),
        colour_blind_tiles=_COLOUR_BLIND,
        outlined=True,
    ),
}


def black_or_white_on(colour: Colour) -> Colour:
    return BLACK if sum(colour) > 480 else WHITE
