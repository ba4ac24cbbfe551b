"""Draws the country of each of the Journey's chapters. The game lays its road over it."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from game.screens.journey.scenery import SHAPE, road, stops
from game.ui.box import Point
from game.ui.theme import BLACK, TILE_COLOURS, WHITE, Colour, mix

FOLDER = Path(__file__).parents[1] / "assets" / "maps"
WIDTH = 2400  # drawn at twice the size, for smooth edges
HEIGHT = round(WIDTH / SHAPE)
_HORIZON = 0.23
_LANDMARKS = (
    (0.7, 0.1),
    (0.57, 0.115),
    (0.93, 0.13),
    (0.8, 0.17),
)  # on the skyline: across, and size
_THINGS = 13  # beside the road
_BARK = 110, 74, 50


class Pen:
    """Draws one thing. Its foot is at 0, 0, and it is about 1 high, upwards."""

    def __init__(self, image: Image.Image, foot: Point, size: float, random: Random) -> None:
        self._pen = ImageDraw.Draw(image, "RGBA")
        self._foot = foot[0] * WIDTH, foot[1] * HEIGHT
        self._size = size * WIDTH
        self.random = random

    def _at(self, x: float, y: float) -> Point:
        return self._foot[0] + x * self._size, self._foot[1] - y * self._size

    def shape(self, colour: tuple[int, ...], *points: Point) -> None:
        self._pen.polygon([self._at(*point) for point in points], colour)

    def box(self, colour: Colour, x: float, y: float, w: float, h: float) -> None:
        self.shape(colour, (x, y), (x + w, y), (x + w, y + h), (x, y + h))

    def oval(self, colour: tuple[int, ...], x: float, y: float, w: float, h: float = 0) -> None:
        self._pen.ellipse([self._at(x - w, y + (h or w)), self._at(x + w, y - (h or w))], colour)

    def bright(self) -> Colour:
        return mix(self.random.choice(TILE_COLOURS[:9]), (220, 40, 60), 0.12)


def tree(leaves: list[Colour], pen: Pen) -> None:
    colour = pen.random.choice(leaves)
    pen.box(_BARK, -0.06, 0, 0.12, 0.5)
    for x, y, light in ((-0.2, 0.55, 0), (0.2, 0.57, 0.08), (0, 0.8, 0.2)):
        pen.oval(mix(colour, (255, 255, 210), light), x, y, 0.29)


def fir(needles: Colour, pen: Pen) -> None:
    pen.box(_BARK, -0.05, 0, 0.1, 0.2)
    for tier in range(3):
        half, foot = 0.36 - 0.08 * tier, 0.15 + 0.27 * tier
        pen.shape(mix(needles, WHITE, 0.1 * tier), (-half, foot), (half, foot), (0, foot + 0.48))
    pen.shape(WHITE, (-0.09, 0.95), (0.09, 0.95), (0, 1.17))


def flowers(pen: Pen) -> None:
    for x in (-0.25, 0, 0.25):
        y = pen.random.uniform(0.15, 0.32)
        pen.box((40, 120, 60), x - 0.012, 0, 0.024, y)
        pen.oval(pen.bright(), x, y, 0.09)
        pen.oval((255, 250, 220), x, y, 0.035)


def house(storeys: int, pen: Pen) -> None:
    wall = mix(pen.bright(), WHITE, 0.35)
    height = 0.2 + 0.26 * pen.random.randint(1, storeys)
    pen.box(wall, -0.34, 0, 0.68, height)
    pen.shape(mix(wall, (110, 20, 40), 0.65), (-0.43, height), (0.43, height), (0, height + 0.3))
    for row in range(round((height - 0.2) / 0.26)):
        for x in (-0.23, 0.07):
            pen.box((255, 244, 190), x, 0.16 + 0.26 * row, 0.16, 0.17)


def tent(pen: Pen) -> None:
    colour = pen.bright()
    for stripe in range(5):
        left = -0.5 + 0.2 * stripe
        ink = WHITE if stripe % 2 else mix(colour, (200, 30, 50), 0.3)
        pen.shape(ink, (left, 0), (left + 0.2, 0), (left + 0.2, 0.35), (0, 0.8), (left, 0.35))
    pen.shape(colour, (0, 0.8), (0, 1), (0.22, 0.92))


def flag(pen: Pen) -> None:
    pen.box((90, 80, 80), -0.02, 0, 0.04, 1)
    for stripe in range(3):
        pen.box(WHITE if stripe == 1 else pen.bright(), 0.02, 0.62 + 0.12 * stripe, 0.5, 0.12)


def crates(pen: Pen) -> None:
    places = (-0.45, 0, 0.55), (0.12, 0, 0.32), (-0.3, 0.34, 0.32)
    for x, y, w in places[: pen.random.randint(1, 3)]:
        wood = pen.random.choice([(214, 160, 96), (190, 130, 74), (206, 70, 54)])
        pen.box(mix(wood, BLACK, 0.3), x, y, w, 0.33)
        pen.box(wood, x + 0.03, y + 0.03, w - 0.06, 0.27)
        pen.box(mix(wood, BLACK, 0.15), x, y + 0.15, w, 0.025)


def rock(stone: Colour, pen: Pen) -> None:
    top = pen.random.uniform(0.25, 0.45)
    pen.shape(stone, (-0.38, 0), (-0.25, top * 0.8), (0.05, top), (0.3, top * 0.6), (0.4, 0))
    pen.shape(mix(stone, BLACK, 0.2), (0.08, 0), (0.05, top), (0.3, top * 0.6), (0.4, 0))


def crystal(pen: Pen) -> None:
    colour = mix(pen.bright(), (150, 120, 255), 0.3)
    for lean, tall in ((-0.35, 0.55), (0.35, 0.65), (0, 1)):
        for side, light in ((-0.13, WHITE), (0.13, (30, 10, 90))):
            shoulder = lean * 0.8 + side, tall * 0.78
            pen.shape(mix(colour, light, 0.25), (0, 0), (side, 0), shoulder, (lean, tall))


def cactus(pen: Pen) -> None:
    green = 54, 146, 96
    for x, foot, top in ((0, 0, 0.8), (-0.24, 0.3, 0.58), (0.24, 0.4, 0.68)):
        pen.box(green, x - 0.08, foot, 0.16, top - foot)
        pen.box(green, min(x, 0), foot, abs(x), 0.13)
        pen.oval(green, x, top, 0.08)


def car(pen: Pen) -> None:
    colour = pen.bright()
    pen.box(colour, -0.45, 0.1, 0.9, 0.2)
    pen.shape(colour, (-0.32, 0.3), (-0.22, 0.5), (0.15, 0.5), (0.3, 0.3))
    pen.shape((226, 244, 255), (-0.24, 0.31), (-0.18, 0.45), (0.12, 0.45), (0.22, 0.31))
    for x in (-0.25, 0.25):
        pen.oval((44, 44, 60), x, 0.1, 0.1)


def pillar(pen: Pen) -> None:
    stone = 176, 180, 200
    tall = pen.random.uniform(0.45, 0.95)
    pen.box(stone, -0.14, 0, 0.28, tall)
    pen.box(mix(stone, BLACK, 0.18), 0.04, 0, 0.1, tall)
    for y in (0, tall):
        pen.box(mix(stone, WHITE, 0.5 * bool(y)), -0.21, y, 0.42, 0.08)


def gate(pen: Pen) -> None:
    red = 210, 56, 44
    for x in (-0.3, 0.22):
        pen.box(red, x, 0, 0.08, 0.75)
    pen.box(red, -0.38, 0.52, 0.76, 0.07)
    pen.shape((50, 44, 60), (-0.42, 0.7), (0.42, 0.7), (0.52, 0.84), (0, 0.79), (-0.52, 0.84))


def boat(pen: Pen) -> None:
    pen.shape((130, 64, 50), (-0.42, 0.16), (0.46, 0.16), (0.3, 0), (-0.3, 0))
    pen.shape(WHITE, (0, 0.2), (0, 0.95), (0.4, 0.2))
    pen.shape(pen.bright(), (-0.04, 0.2), (-0.04, 0.78), (-0.36, 0.2))


def books(pen: Pen) -> None:
    for book in range(pen.random.randint(2, 4)):
        x = pen.random.uniform(-0.38, -0.26)
        pen.box(mix(pen.bright(), BLACK, 0.15), x, 0.15 * book, 0.64, 0.15)
        pen.box((255, 250, 230), x + 0.06, 0.15 * book + 0.035, 0.58, 0.08)


class Country(NamedTuple):
    sky: tuple[Colour, Colour]  # from the top
    hills: Colour
    ruggedness: float
    ground: tuple[Colour, Colour]  # from the far side
    things: list[Callable[[Pen], None]]


_DAY = (104, 180, 250), (226, 244, 255)
_DUSK = (150, 130, 220), (255, 206, 170)
_NIGHT = (16, 22, 70), (84, 76, 160)
_OAK = partial(tree, [(60, 150, 80), (96, 170, 70)])
_CHERRY = partial(tree, [(250, 160, 190), (245, 130, 170)])
_MAPLE = partial(tree, [(224, 84, 48), (244, 146, 40), (240, 196, 60)])
_FIR = partial(fir, (36, 112, 104))
_STONE = partial(rock, (160, 156, 166))
_SANDSTONE = partial(rock, (206, 132, 86))
COUNTRIES = {
    "rings": Country(
        _DAY, (130, 196, 170), 0, ((176, 220, 120), (104, 182, 84)), [_OAK, flowers, flowers]
    ),
    "big": Country(
        _DAY, (214, 176, 130), 0.5, ((244, 218, 160), (226, 180, 112)), [crates, crates, _OAK]
    ),
    "home": Country(
        _DUSK, (110, 130, 190), 0, ((130, 204, 230), (44, 132, 196)), [boat, boat, _STONE]
    ),
    "flags": Country(
        _DAY, (170, 180, 230), 0, ((196, 226, 140), (136, 196, 110)), [tent, flag, flag]
    ),
    "traffic": Country(
        _DUSK,
        (130, 130, 176),
        0,
        ((190, 196, 206), (134, 144, 164)),
        [partial(house, 3), car, car, _OAK],
    ),
    "words": Country(
        _DUSK,
        (170, 140, 200),
        0,
        ((222, 200, 232), (178, 150, 210)),
        [partial(house, 1), books, flowers],
    ),
    "blocks": Country(
        _DAY, (170, 196, 226), 1, ((246, 250, 255), (200, 224, 244)), [pillar, _FIR, _STONE]
    ),
    "shapes": Country(
        _NIGHT,
        (60, 40, 120),
        1,
        ((104, 76, 170), (56, 40, 116)),
        [crystal, crystal, partial(rock, (130, 110, 190))],
    ),
    "classics": Country(
        _DUSK,
        (150, 160, 200),
        0.5,
        ((190, 216, 160), (120, 176, 130)),
        [_CHERRY, _CHERRY, gate, _STONE],
    ),
    "eight": Country(
        ((70, 170, 220), (255, 236, 180)),
        (226, 150, 96),
        1,
        ((255, 222, 150), (240, 170, 90)),
        [cactus, _SANDSTONE],
    ),
    "fifteen": Country(
        ((150, 210, 220), (255, 236, 190)),
        (200, 150, 110),
        0,
        ((226, 200, 120), (176, 140, 70)),
        [_MAPLE, _MAPLE, _STONE],
    ),
    "summit": Country(
        _NIGHT, (120, 130, 196), 1.6, ((196, 204, 240), (104, 120, 190)), [_FIR, _FIR, _STONE, flag]
    ),
}


def _wash(top: Colour, bottom: Colour, height: int) -> Image.Image:
    seed = Image.new("RGB", (1, 2))
    seed.putdata([top, bottom])
    return seed.resize((WIDTH, height), Image.Resampling.BILINEAR, (0, 0.5, 1, 1.5))


def _draw_distance(image: Image.Image, country: Country, random: Random) -> None:
    sky = Pen(image, (0, _HORIZON), 1, random)
    is_night = country.sky == _NIGHT
    for _ in range(90 if is_night else 0):
        sky.oval(
            (*WHITE, 210), random.random(), random.random() * 0.2, random.uniform(0.0008, 0.002)
        )
    sun = random.uniform(0.15, 0.85)
    for radius, alpha in ((0.07, 40), (0.05, 60), (0.032, 255)):
        sky.oval((255, 246, 206, alpha), sun, 0.12, radius)
    for cloud in range(0 if is_night else 4):
        x, y = (cloud + random.random()) / 4, random.uniform(0.1, 0.15)
        for puff, radius in enumerate((0.011, 0.019, 0.015, 0.01)):
            sky.oval(WHITE, x + 0.02 * puff, y + radius, radius)
    for hill in random.sample(range(9), 9):
        x, tall = hill / 8 + random.uniform(-0.04, 0.04), random.uniform(0.04, 0.085)
        colour = mix(country.hills, country.sky[1], random.uniform(0, 0.35))
        if not country.ruggedness:
            sky.oval(colour, x, -0.02, 0.16, tall)
            continue
        tall *= 0.6 + 0.6 * country.ruggedness
        sky.shape(colour, (x - 0.13, -0.01), (x, tall), (x + 0.13, -0.01))
        sky.shape(mix(colour, BLACK, 0.14), (x + 0.02, -0.01), (x, tall), (x + 0.13, -0.01))


def _is_clear(foot: Point, size: float, taken: list[Point], chapter: str) -> bool:
    """Of the road, the stops and the other things."""

    def apart(a: Point, b: Point) -> float:
        return math.hypot(a[0] - b[0], (a[1] - b[1]) / SHAPE)

    middle = foot[0], foot[1] - size * SHAPE * 0.4
    return (
        all(apart(middle, point) > 0.016 + size * 0.36 for point in road(chapter))
        and all(apart(middle, stop) > 0.056 + size * 0.36 for stop in stops(chapter))
        and all(apart(foot, other) > 0.11 for other in taken)
    )


def draw(chapter: str, random: Random) -> Image.Image:
    country = COUNTRIES[chapter]
    horizon = round(_HORIZON * HEIGHT)
    image = Image.new("RGB", (WIDTH, HEIGHT))
    image.paste(_wash(*country.sky, horizon))
    _draw_distance(image, country, random)
    image.paste(_wash(*country.ground, HEIGHT - horizon), (0, horizon))
    for _ in range(70):
        patch = Pen(image, (random.random(), random.uniform(_HORIZON + 0.03, 1)), 0.06, random)
        patch.oval(
            (*random.choice([WHITE, country.hills]), 30), 0, 0, random.uniform(0.4, 1.6), 0.2
        )

    def stand(thing: Callable[[Pen], None], foot: Point, size: float) -> None:
        pen = Pen(image, foot, size, random)
        pen.oval((*BLACK, 34), 0.05, 0, 0.42, 0.08)
        thing(pen)

    for number, (across, size) in enumerate(_LANDMARKS):
        stand(country.things[0 if number else 1], (across, _HORIZON + 0.3 * size + 0.02), size)
    placed: dict[Point, float] = {}
    for size in (0.11, 0.095, 0.08, 0.065):  # a few large things first, wherever they fit
        for _ in range(300):
            foot = random.uniform(0.03, 0.97), random.uniform(_HORIZON + 0.18, 1.0)
            if len(placed) < _THINGS and _is_clear(foot, size, list(placed), chapter):
                placed[foot] = size
    for number, foot in enumerate(sorted(placed, key=lambda foot: foot[1])):
        stand(country.things[number % len(country.things)], foot, placed[foot])
    return image.reduce(2)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    strip = Image.new("RGB", (160 * len(COUNTRIES), 128))
    for number, id in enumerate(COUNTRIES):
        picture = draw(id, Random(number))
        picture.save(FOLDER / f"{id}.jpg", quality=85)
        near = picture.crop((720, 30, 1200, 414))
        strip.paste(near.resize((160, 128), Image.Resampling.LANCZOS), (160 * number, 0))
    strip.save(FOLDER / "all.jpg", quality=90)
