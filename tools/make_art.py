"""Draws the icon and the built-in pictures.

Each picture's colour changes both across and down, so that no two tiles look alike at any size.
"""

import math
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from game.ui.theme import TILE_COLOURS, Colour, mix

ASSETS = Path(__file__).parents[1] / "assets"
SIDE = 2400  # drawn at twice the size, for smooth edges


def wash(*corners: Colour) -> Image.Image:
    """A blend of four corner colours: top left, top right, bottom left, bottom right."""
    seed = Image.new("RGB", (2, 2))
    seed.putdata(corners)
    return seed.resize((SIDE, SIDE), Image.Resampling.BILINEAR, (0.5, 0.5, 1.5, 1.5))


def disc(
    pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, colour: tuple[int, ...]
) -> None:
    pen.ellipse([SIDE * v for v in (x - radius, y - radius, x + radius, y + radius)], colour)


def fill_below(image: Image.Image, edge: list[float], left: Colour, right: Colour) -> None:
    """Paint from an edge, given as heights from left to right, down to the bottom."""
    mask = Image.new("L", image.size)
    points = [(SIDE * k / (len(edge) - 1), SIDE * y) for k, y in enumerate(edge)]
    ImageDraw.Draw(mask).polygon([*points, (SIDE, SIDE), (0, SIDE)], 255)
    night = (12, 14, 50)
    image.paste(wash(left, right, mix(left, night, 0.35), mix(right, night, 0.35)), mask=mask)


def swell(random: Random, level: float, height: float) -> list[float]:
    waves = [(random.uniform(3, 7) * n, random.uniform(0, 6), height / n**1.4) for n in (1, 2, 4)]
    return [level + sum(a * math.sin(f * k / 300 + p) for f, p, a in waves) for k in range(301)]


def dusk(random: Random) -> Image.Image:
    image = wash((24, 26, 96), (150, 60, 160), (255, 130, 130), (255, 240, 110))
    pen = ImageDraw.Draw(image, "RGBA")
    for _ in range(110):
        disc(
            pen,
            random.random(),
            random.random() * 0.4,
            random.uniform(0.001, 0.004),
            (255, 255, 255, 220),
        )
    for ring in range(8, 0, -1):
        disc(pen, 0.66, 0.42, 0.06 + ring * 0.062, (255, 214, 150, 26))
    disc(pen, 0.66, 0.42, 0.12, (255, 240, 196))
    disc(pen, 0.17, 0.16, 0.05, (235, 235, 255))
    for ridge in range(6):
        left = mix((190, 100, 170), (20, 70, 120), ridge / 5)
        right = mix((255, 150, 100), (130, 40, 100), ridge / 5)
        fill_below(image, swell(random, 0.52 + ridge * 0.082, 0.04), left, right)
    return image


def orbits(random: Random) -> Image.Image:
    image = wash((10, 110, 140), (40, 30, 130), (20, 30, 70), (170, 40, 120))
    pen = ImageDraw.Draw(image, "RGBA")
    x, y = 0.36, 0.6
    for _ in range(220):
        disc(
            pen,
            random.random(),
            random.random(),
            random.uniform(0.001, 0.003),
            (255, 255, 255, 170),
        )
    for number, colour in enumerate(TILE_COLOURS[:9]):
        radius = 0.16 + number * 0.082
        bounds = [SIDE * v for v in (x - radius, y - radius, x + radius, y + radius)]
        pen.ellipse(bounds, outline=(*colour, 190), width=10)
        for turn in range(3):
            angle, size = number * 2.4 + turn * 2.1, random.uniform(0.02, 0.05)
            px, py = x + radius * math.cos(angle), y + radius * math.sin(angle)
            disc(pen, px, py, size, colour)
            disc(pen, px - size / 4, py - size / 4, size / 2, (255, 255, 255, 70))
    for layer in range(6):
        disc(pen, x, y, 0.115 - layer * 0.016, mix((255, 140, 80), (255, 248, 200), layer / 5))
    return image


def reef(random: Random) -> Image.Image:
    image = wash((200, 250, 225), (130, 200, 255), (0, 130, 130), (40, 50, 160))
    for depth in range(7):
        left = mix((130, 232, 205), (0, 120, 120), depth / 6)
        right = mix((100, 180, 250), (70, 50, 170), depth / 6)
        fill_below(image, swell(random, 0.1 + depth * 0.125, 0.028), left, right)
    pen = ImageDraw.Draw(image, "RGBA")
    for stalk in range(13):
        root, height = (stalk + random.random()) / 13, random.uniform(0.1, 0.3)
        colour = mix((255, 203, 107), (255, 120, 170), stalk / 12)
        for k in range(200):
            sway = 0.018 * math.sin(k / 24 + stalk)
            disc(pen, root + sway, 1 - height * k / 200, 0.016 - k * 0.00005, colour)
    for fish in range(16):
        x, y = (
            (fish % 4 + random.uniform(0.25, 0.8)) / 4,
            0.06 + (fish // 4 + random.random() * 0.7) * 0.18,
        )
        size, colour = random.uniform(0.028, 0.052), TILE_COLOURS[(0, 1, 5, 8, 6)[fish % 5]]
        tail = [
            (x - size * 0.7, y),
            (x - size * 1.6, y - size * 0.6),
            (x - size * 1.6, y + size * 0.6),
        ]
        pen.polygon([(SIDE * a, SIDE * b) for a, b in tail], mix(colour, (200, 40, 60), 0.25))
        pen.ellipse(
            [SIDE * v for v in (x - size, y - size * 0.6, x + size, y + size * 0.6)], colour
        )
        disc(pen, x + size * 0.55, y - size * 0.12, size * 0.1, (27, 28, 44))
    for _ in range(50):
        disc(
            pen, random.random(), random.random(), random.uniform(0.003, 0.012), (255, 255, 255, 70)
        )
    return image


def shimmered(image: Image.Image) -> Image.Image:
    """Faint facets of colour, which tell apart the tiles of an empty sky."""
    random, pen, count = Random(1), ImageDraw.Draw(image, "RGBA"), 13
    corners = {
        (x, y): tuple(SIDE * (v - 0.5 + random.uniform(-0.35, 0.35)) / (count - 1) for v in (x, y))
        for x in range(count + 1)
        for y in range(count + 1)
    }
    for x, y in product(range(count), repeat=2):
        for third in (corners[x + 1, y], corners[x, y + 1]):
            tint = (*random.choice([*TILE_COLOURS, (20, 20, 70)]), random.randint(6, 30))
            pen.polygon([corners[x, y], third, corners[x + 1, y + 1]], tint)
    return image


def icon() -> Image.Image:
    image = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((32, 32, 992, 992), 220, (36, 39, 66))
    for (x, y), colour in zip(((152, 152), (536, 152), (280, 536)), TILE_COLOURS, strict=False):
        pen.rounded_rectangle((x, y, x + 336, y + 336), 84, colour)
    return image.resize((128, 128), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    icon().save(ASSETS / "icon.png")
    for draw in (dusk, orbits, reef):
        picture = shimmered(draw(Random(4))).reduce(2)
        picture.save(ASSETS / "pictures" / f"{draw.__name__}.jpg", quality=88, subsampling=0)
