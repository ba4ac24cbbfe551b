"""Draws the cars and the furniture in assets/pieces. Run it with `python -m tools.make_pieces`.

Everything is seen from above, lying from left to right, and is measured in cells. A vehicle's file
has its paintwork in white in the top half, for the game to colour, and the rest in the bottom half.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from solver.pictures.colours import Colour, mix

FOLDER = Path(__file__).parents[1] / "assets" / "pieces"
CELL = 256  # pixels
_ZOOM = 3

Area = tuple[float, float, float, float]  # left, top, right and bottom
Point = tuple[float, float]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GOLD, CREAM = (206, 44, 38), (236, 190, 92), (250, 242, 226)
GLASS, TYRE, STEEL = (34, 50, 68), (22, 22, 26), (196, 202, 210)
OAK, WALNUT, CARD = (150, 96, 54), (104, 64, 38), (212, 166, 108)
TEAL, MUSTARD, BLUE, LEAF = (46, 138, 142), (232, 176, 56), (74, 116, 186), (72, 148, 76)


class Sheet:
    def __init__(self, across: int, down: int = 1) -> None:
        self._unit = CELL * _ZOOM
        self._image = Image.new("RGBA", (across * self._unit, down * self._unit))

    def finished(self) -> Image.Image:
        return self._image.convert("RGBa").reduce(_ZOOM).convert("RGBA")

    def _paint(
        self, trace: Callable[[ImageDraw.ImageDraw], None], ink: Colour, alpha: float, blur: float
    ) -> None:
        """Paint a shape. One that is blurred or faint stays within what is painted already."""
        mask = Image.new("L", self._image.size)
        trace(ImageDraw.Draw(mask))
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * self._unit))
        if blur or alpha < 1:
            mask = ImageChops.multiply(mask, self._image.getchannel("A"))
        self._image.paste((*ink, 255), mask=mask.point(lambda value: round(value * alpha)))

    def box(
        self, area: Area, ink: Colour, radius: float = 0, alpha: float = 1, blur: float = 0
    ) -> None:
        pixels = [round(edge * self._unit) for edge in area]
        corner = min(radius * self._unit, (pixels[2] - pixels[0]) / 2, (pixels[3] - pixels[1]) / 2)
        self._paint(
            lambda pen: pen.rounded_rectangle(pixels, max(int(corner) - 1, 0), 255),
            ink,
            alpha,
            blur,
        )

    def disc(
        self, x: float, y: float, radius: float, ink: Colour, alpha: float = 1, blur: float = 0
    ) -> None:
        self.box((x - radius, y - radius, x + radius, y + radius), ink, radius, alpha, blur)

    def shape(
        self, points: Sequence[Point], ink: Colour, alpha: float = 1, blur: float = 0
    ) -> None:
        pixels = [(x * self._unit, y * self._unit) for x, y in points]
        self._paint(lambda pen: pen.polygon(pixels, 255), ink, alpha, blur)

    def raised(self, area: Area, ink: Colour, radius: float, soft: float = 0) -> None:
        """A box that stands on what is under it. With `soft` it swells, as a cushion does."""
        self.box(_grown(area, 0.012), BLACK, radius, 0.4, 0.016)
        self.box(area, mix(ink, BLACK, 0.28), radius)
        self.box(
            _grown(area, -0.012), mix(ink, BLACK, 0.1) if soft else mix(ink, WHITE, 0.2), radius
        )
        self.box(_grown(area, -0.024), mix(ink, BLACK, 0.1 * bool(soft)), radius)
        if soft:
            self.box(_grown(area, -1.7 * soft), mix(ink, WHITE, 0.12), radius, 1, soft / 2)

    def grain(self, area: Area, ink: Colour) -> None:
        random = Random(1)
        left, top, right, bottom = area
        for _ in range(round(22 * (bottom - top))):
            y = random.uniform(top, bottom - 0.01)
            start = random.uniform(left, (left + right) / 2)
            end = random.uniform(start + 0.1, right)
            self.box((start, y, end, y + 0.008), mix(ink, BLACK, 0.4), 0.004, 0.22)

    def star(self, x: float, y: float, radius: float, ink: Colour) -> None:
        turns = (k * math.pi / 5 for k in range(10))
        reaches = zip(turns, (radius, 0.45 * radius) * 5, strict=True)
        self.shape([(x + r * math.sin(turn), y - r * math.cos(turn)) for turn, r in reaches], ink)


def _grown(area: Area, by: float) -> Area:
    return area[0] - by, area[1] - by, area[2] + by, area[3] + by


def _smooth(points: Sequence[Point]) -> list[Point]:
    """An outline with its corners cut, again and again, until it is round."""
    outline = list(points)
    for _ in range(4):
        sides = zip(outline, [*outline[1:], outline[0]], strict=True)
        outline = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in sides
            for share in (0.25, 0.75)
        ]
    return outline


def _both_sides(half: Sequence[Point]) -> list[Point]:
    """A vehicle's outline, from the half of it that is above its middle."""
    return [*half, *((x, 1 - y) for x, y in reversed(half))]


def _pair(sheet: Sheet, area: Area, ink: Colour, radius: float) -> None:
    left, top, right, bottom = area
    sheet.box(area, ink, radius)
    sheet.box((left, 1 - bottom, right, 1 - top), ink, radius)


# Vehicles. Each gives its paintwork and its trim, and faces right.


def _panel(paint: Sheet, area: Area, radius: float) -> None:
    paint.box(area, (120,) * 3, radius)
    paint.box(_grown(area, -0.014), (186,) * 3, radius)
    paint.box(_grown(area, -0.075), (246,) * 3, radius, 1, 0.03)


def _lamps(trim: Sheet, back: float, front: float, top: float) -> None:
    _pair(trim, (front - 0.085, top + 0.08, front - 0.02, top + 0.23), (255, 246, 200), 0.03)
    _pair(trim, (back + 0.012, top + 0.09, back + 0.055, top + 0.24), (150, 20, 20), 0.02)


def _window(trim: Sheet, half: Sequence[Point]) -> None:
    trim.shape(_both_sides(half), GLASS)
    x = sum(x for x, _ in half) / len(half)
    trim.shape([(x - 0.04, 0.32), (x + 0.03, 0.32), (x + 0.01, 0.5), (x - 0.06, 0.5)], WHITE, 0.2)


def _car(roof: tuple[float, float]) -> tuple[Sheet, Sheet]:
    paint, trim = Sheet(2), Sheet(2)
    back, front = roof
    for x in (0.3, 1.36):
        _pair(paint, (x, 0.085, x + 0.34, 0.2), TYRE, 0.04)
    _pair(paint, (front + 0.1, 0.055, front + 0.18, 0.16), (170,) * 3, 0.035)
    _panel(paint, (0.07, 0.115, 1.93, 0.885), 0.24)
    _pair(paint, (front + 0.36, 0.33, 1.8, 0.342), (196,) * 3, 0.006)
    paint.box((back - 0.02, 0.24, front + 0.02, 0.76), WHITE, 0.08)
    bulge = [(front + 0.28, 0.5), (front + 0.27, 0.34), (front + 0.21, 0.2)]
    _window(trim, [*bulge, (front + 0.01, 0.27), (front + 0.03, 0.5)])
    rear = [(back - 0.19, 0.5), (back - 0.18, 0.36), (back - 0.14, 0.23)]
    _window(trim, [*rear, (back - 0.01, 0.28), (back - 0.02, 0.5)])
    middle = (back + front) / 2
    for start, end, lean in ((middle - 0.015, back, -0.08), (middle + 0.015, front, 0.13)):
        side = [(start, 0.165), (end + lean, 0.17), (end, 0.235), (start, 0.235)]
        trim.shape(side, GLASS)
        trim.shape([(x, 1 - y) for x, y in side], GLASS)
    _lamps(trim, 0.085, 1.9, 0.14)
    return paint, trim


def car() -> tuple[Sheet, Sheet]:
    return _car((0.6, 1.14))


def estate() -> tuple[Sheet, Sheet]:
    paint, trim = _car((0.36, 1.18))
    _pair(trim, (0.42, 0.29, 1.1, 0.315), (70, 74, 82), 0.012)
    return paint, trim


def racer() -> tuple[Sheet, Sheet]:
    """The car that must get out. Its star and its stripes tell it apart without its colour."""
    paint, trim = _car((0.56, 1.12))
    for start, end in ((0.1, 0.35), (1.42, 1.9)):
        _pair(trim, (start, 0.41, end, 0.475), CREAM, 0.005)
    trim.star(0.85, 0.515, 0.21, CREAM)
    return paint, trim


def _cab() -> tuple[Sheet, Sheet]:
    paint, trim = Sheet(3), Sheet(3)
    for x in (0.25, 0.66, 2.36):
        _pair(paint, (x, 0.055, x + 0.34, 0.2), TYRE, 0.04)
    paint.box((1.9, 0.3, 2.4, 0.7), TYRE)
    _pair(paint, (2.62, 0.035, 2.7, 0.16), (150,) * 3, 0.03)
    _panel(paint, (2.2, 0.11, 2.94, 0.89), 0.14)
    _window(trim, [(2.8, 0.5), (2.79, 0.3), (2.76, 0.18), (2.6, 0.23), (2.61, 0.5)])
    _pair(trim, (2.86, 0.2, 2.92, 0.33), (255, 246, 200), 0.025)
    return paint, trim


def lorry() -> tuple[Sheet, Sheet]:
    paint, trim = _cab()
    _panel(paint, (0.06, 0.085, 2.14, 0.915), 0.05)
    trim.box((0.15, 0.17, 2.05, 0.83), (240, 242, 244), 0.03)
    for rib in range(1, 10):
        trim.box((0.14 + 0.19 * rib, 0.2, 0.16 + 0.19 * rib, 0.8), STEEL, 0.01)
    return paint, trim


def tanker() -> tuple[Sheet, Sheet]:
    paint, trim = _cab()
    paint.box((0.1, 0.16, 2.1, 0.84), TYRE, 0.04)
    _panel(paint, (0.06, 0.1, 2.14, 0.9), 0.26)
    for x in (0.55, 1.1, 1.65):
        trim.box((x - 0.02, 0.105, x + 0.02, 0.895), STEEL, 0.01)
        trim.disc(x, 0.5, 0.13, (110, 116, 126))
        trim.disc(x, 0.5, 0.1, STEEL)
    return paint, trim


# Furniture, and what else keeps its own colours.


def _sofa(length: int, cloth: Colour) -> Sheet:
    sheet = Sheet(length)
    sheet.raised((0.05, 0.07, length - 0.05, 0.93), mix(cloth, BLACK, 0.2), 0.1)
    seat = (length - 0.44) / length
    for number in range(length):
        left = 0.22 + number * seat
        sheet.raised((left, 0.3, left + seat, 0.94), mix(cloth, WHITE, 0.1), 0.08, 0.045)
    sheet.raised((0.1, 0.06, length - 0.1, 0.33), cloth, 0.1, 0.035)
    for left in (0.04, length - 0.24):
        sheet.raised((left, 0.14, left + 0.2, 0.92), cloth, 0.09, 0.03)
    return sheet


def armchair() -> Sheet:
    return _sofa(1, MUSTARD)


def sofa() -> Sheet:
    sheet = _sofa(2, TEAL)
    sheet.raised((0.28, 0.3, 0.58, 0.56), CREAM, 0.06, 0.03)
    return sheet


def red_sofa() -> Sheet:
    sheet = _sofa(2, RED)
    sheet.raised((0.78, 0.26, 1.22, 0.7), mix(RED, BLACK, 0.25), 0.08, 0.03)
    sheet.star(1, 0.495, 0.18, CREAM)
    return sheet


def table() -> Sheet:
    sheet = Sheet(2)
    sheet.raised((0.05, 0.06, 1.95, 0.94), OAK, 0.07)
    sheet.grain((0.1, 0.1, 1.9, 0.9), OAK)
    for x in (0.42, 1.58):
        sheet.raised((x - 0.2, 0.3, x + 0.2, 0.7), WHITE, 0.2)
        sheet.disc(x, 0.5, 0.125, (222, 228, 236))
    sheet.raised((0.79, 0.29, 1.21, 0.71), BLUE, 0.21)
    for x, y, fruit in ((0.93, 0.45, MUSTARD), (1.08, 0.47, (244, 140, 40)), (0.99, 0.58, LEAF)):
        sheet.raised((x - 0.075, y - 0.075, x + 0.075, y + 0.075), fruit, 0.075, 0.015)
    return sheet


def _bed(width: int, quilt: Colour) -> Sheet:
    sheet = Sheet(2, width)
    sheet.raised((0.05, 0.05, 1.95, width - 0.05), WALNUT, 0.06)
    sheet.raised((0.17, 0.1, 1.88, width - 0.1), CREAM, 0.07, 0.03)
    pillow = (width - 0.28) / width
    for number in range(width):
        top = 0.14 + number * pillow
        sheet.raised((0.22, top + 0.03, 0.56, top + pillow - 0.03), WHITE, 0.09, 0.035)
    sheet.raised((0.64, 0.07, 1.9, width - 0.07), quilt, 0.07, 0.05)
    sheet.raised((0.62, 0.07, 0.82, width - 0.07), mix(quilt, WHITE, 0.8), 0.05, 0.02)
    return sheet


def bed() -> Sheet:
    return _bed(1, BLUE)


def double_bed() -> Sheet:
    sheet = _bed(2, RED)
    sheet.star(1.36, 1.03, 0.36, CREAM)
    return sheet


def carton() -> Sheet:
    sheet = Sheet(1)
    sheet.raised((0.06, 0.06, 0.94, 0.94), CARD, 0.035)
    sheet.box((0.07, 0.4, 0.93, 0.6), mix(CARD, WHITE, 0.4))
    sheet.box((0.07, 0.495, 0.93, 0.505), mix(CARD, BLACK, 0.3))
    sheet.box((0.58, 0.68, 0.86, 0.86), CREAM, 0.01)
    for y in (0.73, 0.79):
        sheet.box((0.62, y, 0.82 - (y - 0.73), y + 0.018), WALNUT)
    return sheet


def _planter(pot: Colour) -> Sheet:
    sheet = Sheet(1)
    sheet.raised((0.06, 0.06, 0.94, 0.94), pot, 0.1)
    sheet.box((0.16, 0.16, 0.84, 0.84), (70, 48, 34), 0.06)
    for count, reach, green in (
        (9, 0.44, mix(LEAF, BLACK, 0.25)),
        (7, 0.33, LEAF),
        (5, 0.2, (128, 190, 96)),
    ):
        for number in range(count):
            turn = (number + reach) * math.tau / count
            leaf = [(0, 0), (-0.5, 0.62), (0, 1.15), (0, 1.15), (0.5, 0.62)]
            points = [
                (
                    0.5 + reach * far * math.cos(turn + aside),
                    0.5 + reach * far * math.sin(turn + aside),
                )
                for aside, far in leaf
            ]
            sheet.shape(_smooth(points), BLACK, 0.35, 0.012)
            sheet.shape(_smooth(points), green)
    return sheet


def plant() -> Sheet:
    return _planter((236, 232, 222))


def shrub() -> Sheet:
    return _planter((160, 162, 166))


def piano() -> Sheet:
    """A grand piano with its stool, on a rug that fills its square."""
    sheet = Sheet(2, 2)
    rug = 120, 28, 34
    sheet.raised((0.05, 0.05, 1.95, 1.95), rug, 0.08)
    sheet.box((0.11, 0.11, 1.89, 1.89), GOLD, 0.05)
    sheet.box((0.125, 0.125, 1.875, 1.875), rug, 0.04)
    corners = [(0.24, 1.36)] * 3 + [
        (0.24, 0.5),
        (0.28, 0.15),
        (1.0, 0.13),
        (1.1, 0.74),
        (1.76, 0.8),
    ]
    case = _smooth(corners + [(1.76, 1.36)] * 3)
    sheet.raised((0.62, 1.6, 1.38, 1.85), TYRE, 0.06, 0.025)
    sheet.shape([(x, y + 0.03) for x, y in case], BLACK, 0.7, 0.035)
    sheet.shape(case, mix(RED, WHITE, 0.3))
    sheet.shape([(0.95 + (x - 0.95) * 0.968, 0.85 + (y - 0.85) * 0.962) for x, y in case], RED)
    sheet.shape([(0.34, 0.5), (0.6, 0.26), (0.72, 0.26), (0.34, 0.66)], WHITE, 0.3, 0.015)
    sheet.star(0.68, 0.8, 0.25, CREAM)
    sheet.box((0.26, 1.13, 1.74, 1.145), mix(RED, BLACK, 0.4))
    sheet.raised((0.23, 1.24, 1.77, 1.56), RED, 0.03)
    sheet.box((0.3, 1.29, 1.7, 1.55), CREAM, 0.008)
    for key in range(1, 15):
        x = 0.3 + key * 1.4 / 15
        sheet.box((x - 0.004, 1.29, x + 0.004, 1.55), (150, 140, 126))
        if key % 7 not in (0, 3):
            sheet.box((x - 0.028, 1.29, x + 0.028, 1.45), TYRE, 0.008)
    return sheet


def wardrobe() -> Sheet:
    """It lies on its back, to be moved."""
    sheet = Sheet(2, 2)
    sheet.raised((0.08, 0.1, 1.92, 1.95), mix(RED, BLACK, 0.2), 0.04)
    sheet.raised((0.04, 0.05, 1.96, 0.22), RED, 0.04)
    for left in (0.15, 1.01):
        sheet.raised((left, 0.27, left + 0.84, 1.5), RED, 0.025)
        sheet.raised((left, 1.55, left + 0.84, 1.87), RED, 0.025)
        sheet.raised((left + 0.32, 1.68, left + 0.52, 1.74), GOLD, 0.03)
    sheet.raised((0.27, 0.38, 0.8, 1.39), (190, 220, 232), 0.2)
    sheet.shape([(0.32, 0.95), (0.75, 0.55), (0.75, 0.7), (0.32, 1.1)], WHITE, 0.6)
    sheet.raised((1.2, 0.38, 1.73, 1.39), mix(RED, BLACK, 0.12), 0.2)
    sheet.star(1.465, 0.9, 0.21, CREAM)
    for x in (0.88, 1.07):
        sheet.raised((x, 0.78, x + 0.055, 1.02), GOLD, 0.027)
    return sheet


def _stacked(paint: Sheet, trim: Sheet) -> Image.Image:
    top, bottom = paint.finished(), trim.finished()
    both = Image.new("RGBA", (top.width, 2 * top.height))
    both.paste(top)
    both.paste(bottom, (0, top.height))
    return both


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    pictures = {draw.__name__: _stacked(*draw()) for draw in (car, estate, racer, lorry, tanker)}
    for thing in (armchair, carton, plant, shrub, sofa, red_sofa, table, bed):
        pictures[thing.__name__] = thing().finished()
    for thing in (double_bed, piano, wardrobe):
        pictures[thing.__name__] = thing().finished()
    for name, picture in pictures.items():
        picture.save(FOLDER / f"{name}.png", optimize=True)
