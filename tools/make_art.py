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
            angle = number * 2.4 + turn * 2.1
            size = random.uniform(0.02, 0.05)
            px = x + radius * math.cos(angle)
            py = y + radius * math.sin(angle)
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
        root = (stalk + random.random()) / 13
        height = random.uniform(0.1, 0.3)
        colour = mix((255, 203, 107), (255, 120, 170), stalk / 12)
        for k in range(200):
            sway = 0.018 * math.sin(k / 24 + stalk)
            disc(pen, root + sway, 1 - height * k / 200, 0.016 - k * 0.00005, colour)
    for fish in range(16):
        x, y = (
            (fish % 4 + random.uniform(0.25, 0.8)) / 4,
            0.06 + (fish // 4 + random.random() * 0.7) * 0.18,
        )
        size = random.uniform(0.028, 0.052)
        colour = TILE_COLOURS[(0, 1, 5, 8, 6)[fish % 5]]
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


def box(pen: ImageDraw.ImageDraw, x: float, y: float, w: float, h: float, colour: Colour) -> None:
    pen.rectangle([SIDE * v for v in (x, y, x + w, y + h)], colour)


def shape(pen: ImageDraw.ImageDraw, colour: tuple[int, ...], *points: tuple[float, float]) -> None:
    pen.polygon([(SIDE * x, SIDE * y) for x, y in points], colour)


def sun(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float) -> None:
    for ring in range(6, 0, -1):
        disc(pen, x, y, radius + ring * 0.045, (255, 240, 190, 30))
    disc(pen, x, y, radius, (255, 246, 206))


def clouds(pen: ImageDraw.ImageDraw, random: Random, count: int, lowest: float) -> None:
    for number in range(count):
        x, y = (number + random.random()) / count, random.uniform(0.12, lowest)
        for puff, radius in enumerate((0.022, 0.036, 0.046, 0.032, 0.02)):
            disc(pen, x + puff * 0.036, y - radius, radius, (255, 255, 255))


def stars(pen: ImageDraw.ImageDraw, random: Random, lowest: float) -> None:
    for _ in range(130):
        x, y = random.random(), random.random() * lowest
        disc(pen, x, y, random.uniform(0.001, 0.0035), (255, 255, 255, 210))


def hills(image: Image.Image, random: Random, levels: list[float], *corners: Colour) -> None:
    """The colours are those of the farthest, left and right, and then of the nearest."""
    for number, level in enumerate(levels):
        share = number / max(len(levels) - 1, 1)
        left, right = mix(corners[0], corners[2], share), mix(corners[1], corners[3], share)
        fill_below(image, swell(random, level, 0.035), left, right)


def meadow(random: Random) -> Image.Image:
    image = wash((90, 170, 255), (170, 225, 255), (230, 250, 255), (255, 250, 200))
    pen = ImageDraw.Draw(image, "RGBA")
    sun(pen, 0.78, 0.26, 0.075)
    clouds(pen, random, 4, 0.36)
    greens = (140, 210, 170), (200, 226, 120), (30, 140, 100), (110, 176, 50)
    hills(image, random, [0.44, 0.53, 0.63, 0.76], *greens)
    for number in range(70):
        x, y = random.random(), 0.56 + 0.44 * number / 70
        size = 0.004 + (y - 0.54) * 0.028
        colour = TILE_COLOURS[(0, 1, 4, 5, 8)[number % 5]]
        box(pen, x - size / 6, y, size / 3, size * 5, (20, 100, 60))
        for petal in range(6):
            angle = petal * math.tau / 6
            disc(
                pen,
                x + 1.4 * size * math.cos(angle),
                y + 1.4 * size * math.sin(angle),
                size,
                colour,
            )
        disc(pen, x, y, size * 0.8, (255, 250, 220))
    return image


def harbour(random: Random) -> Image.Image:
    image = wash((120, 150, 240), (255, 176, 170), (255, 236, 200), (255, 240, 150))
    pen = ImageDraw.Draw(image, "RGBA")
    sun(pen, 0.62, 0.4, 0.09)
    clouds(pen, random, 3, 0.28)
    for stripe in range(6):
        colour = (220, 60, 60) if stripe % 2 else (255, 250, 240)
        box(pen, 0.12 - stripe * 0.003, 0.24 + stripe * 0.045, 0.05 + stripe * 0.006, 0.046, colour)
    shape(pen, (60, 50, 90), (0.105, 0.24), (0.145, 0.185), (0.185, 0.24))
    for number, x in enumerate((0.84, 0.36, 0.62, 0.16, 0.8, 0.44)):
        y = 0.5 + number * 0.078
        size = 0.07 + number * 0.016
        left = mix((110, 200, 220), (10, 110, 150), number / 5)
        right = mix((170, 180, 230), (50, 60, 160), number / 5)
        fill_below(image, swell(random, y - 0.02, 0.007), left, right)
        foot = y - size * 0.06
        shape(pen, (255, 252, 240), (x, foot), (x, y - size * 1.5), (x + size * 0.7, foot))
        jib = (x - 0.008, foot), (x - 0.008, y - size * 1.2), (x - size * 0.6, foot)
        shape(pen, TILE_COLOURS[number], *jib)
        hull = (-0.7, 0), (0.85, 0), (0.55, 0.3), (-0.5, 0.3)
        shape(pen, (110, 52, 50), *((x + size * a, y + size * b) for a, b in hull))
    return image


def balloons(random: Random) -> Image.Image:
    image = wash((40, 120, 220), (150, 130, 240), (190, 250, 240), (255, 214, 190))
    pen = ImageDraw.Draw(image, "RGBA")
    clouds(pen, random, 6, 0.75)
    hills(
        image, random, [0.8, 0.9], (110, 190, 170), (190, 190, 130), (30, 130, 110), (120, 150, 60)
    )
    places = (0.14, 0.3, 0.08), (0.42, 0.42, 0.14), (0.72, 0.24, 0.09), (0.86, 0.55, 0.07)
    for number, (x, y, r) in enumerate((*places, (0.16, 0.64, 0.05), (0.64, 0.68, 0.045))):
        neck = y + r * 1.4
        basket = y + r * 1.62
        pen.line(
            [SIDE * v for v in (x - r / 5, neck, x, basket + r / 4, x + r / 5, neck)], "black", 5
        )
        box(pen, x - r / 6, basket, r / 3, r / 4, (130, 80, 40))
        for stripe in range(4):
            w = r * (1 - (stripe / 4) ** 1.3)
            colour = (
                (255, 250, 235) if stripe % 2 else mix(TILE_COLOURS[number], (220, 20, 60), 0.25)
            )
            pen.ellipse([SIDE * v for v in (x - w, y - r, x + w, y + r)], colour)
            skirt = (x - w * 0.8, y + r * 0.6), (x + w * 0.8, y + r * 0.6)
            shape(pen, colour, *skirt, (x + w / 5, neck), (x - w / 5, neck))
    return image


def town(random: Random) -> Image.Image:
    image = wash((20, 30, 100), (90, 50, 150), (110, 190, 220), (255, 160, 150))
    pen = ImageDraw.Draw(image, "RGBA")
    stars(pen, random, 0.45)
    sun(pen, 0.24, 0.24, 0.05)
    for row in range(3):
        x = -0.03
        while x < 1:
            w = random.uniform(0.1, 0.14) + row * 0.02
            top = 0.4 + row * 0.2 + random.uniform(0, 0.08)
            wall = mix(random.choice(TILE_COLOURS), (50, 40, 110), 0.6 - row * 0.22)
            box(pen, x, top, w, 1, wall)
            roof = (x - 0.008, top), (x + w / 2, top - w * 0.5), (x + w + 0.008, top)
            shape(pen, mix(wall, (90, 20, 50), 0.6), *roof)
            for across, down in product((0.18, 0.58), range(4)):
                light = (255, 232, 140) if random.random() < 0.65 else (40, 40, 90)
                box(pen, x + w * across, top + 0.02 + down * 0.062, w * 0.24, 0.038, light)
            x += w + 0.004
    return image


def peaks(random: Random) -> Image.Image:
    image = wash((8, 24, 70), (50, 24, 100), (30, 190, 170), (170, 110, 220))
    pen = ImageDraw.Draw(image, "RGBA")
    stars(pen, random, 0.6)
    for level, colour in ((0.34, (90, 255, 190)), (0.22, (220, 140, 255))):
        for k, y in enumerate(swell(random, level, 0.06)):
            for reach in range(1, 9):
                bounds = k / 300, y - reach * 0.022, (k + 0.9) / 300, y
                pen.rectangle([SIDE * v for v in bounds], (*colour, random.randint(10, 22)))
    for x, top in ((0.5, 0.38), (0.16, 0.48), (0.84, 0.46), (0.34, 0.6), (0.68, 0.63)):
        rock = mix((60, 110, 170), (120, 80, 170), x)
        shape(pen, rock, (x - 0.5, top + 0.6), (x, top), (x + 0.5, top + 0.6))
        shape(
            pen, mix(rock, (10, 10, 50), 0.4), (x + 0.08, top + 0.6), (x, top), (x + 0.5, top + 0.6)
        )
        cap = (0, 0), (0.1, 0.12), (0.05, 0.1), (0.01, 0.15), (-0.04, 0.1), (-0.1, 0.12)
        shape(pen, (240, 246, 255), *((x + a, top + b) for a, b in cap))
    hills(image, random, [0.88], *[(200, 240, 250), (230, 210, 255)] * 2)
    return image


def dunes(random: Random) -> Image.Image:
    image = wash((40, 160, 200), (250, 150, 120), (255, 244, 200), (255, 220, 110))
    pen = ImageDraw.Draw(image, "RGBA")
    sun(pen, 0.3, 0.28, 0.08)
    for x, top in ((0.68, 0.3), (0.9, 0.42), (0.46, 0.44)):
        shape(pen, (255, 214, 140), (x - 0.4, top + 0.4), (x, top), (x + 0.4, top + 0.4))
        shape(pen, (200, 116, 84), (x + 0.08, top + 0.4), (x, top), (x + 0.4, top + 0.4))
    sands = (255, 220, 150), (250, 170, 100), (214, 130, 60), (160, 66, 70)
    hills(image, random, [0.56, 0.65, 0.75, 0.87], *sands)
    for x, y, h in ((0.13, 0.86, 0.3), (0.26, 0.82, 0.2), (0.84, 0.95, 0.22)):
        for k in range(60):
            disc(pen, x + 0.03 * (k / 60) ** 2, y - h * k / 60, 0.009, (110, 64, 50))
        for leaf, k in product(range(7), range(40)):
            angle = math.pi * (leaf / 6)
            out = h * 0.42 * k / 40
            droop = out * out * 3 / h - out * math.sin(angle)
            thick = 0.011 * math.sin(math.pi * k / 40) + 0.002
            disc(pen, x + 0.03 + out * math.cos(angle), y - h + droop * 0.8, thick, (20, 120, 90))
    return image


def forest(random: Random) -> Image.Image:
    image = wash((150, 220, 220), (255, 230, 170), (255, 250, 220), (255, 180, 140))
    pen = ImageDraw.Draw(image, "RGBA")
    sun(pen, 0.52, 0.22, 0.06)
    leaves = (230, 80, 50), (250, 150, 40), (250, 204, 60), (120, 160, 60), (170, 50, 80)
    for row in range(4):
        level = 0.42 + row * 0.16
        size = 0.04 + row * 0.016
        ground = [
            mix((200, 210, 150), (60, 110, 70), row / 3),
            mix((240, 190, 130), (140, 80, 50), row / 3),
        ]
        hills(image, random, [level], *ground * 2)
        for tree in range(8 - row):
            x, y = (tree + random.uniform(0.2, 0.8)) / (8 - row), level + 0.06
            colour = mix(random.choice(leaves), (255, 240, 210), 0.45 - row * 0.15)
            box(pen, x - size / 8, y - size * 2, size / 4, size * 2, (100, 60, 50))
            for a, b, light in ((-0.5, 1.7, 0), (0.5, 1.75, 0.08), (0, 2.35, 0.18)):
                disc(
                    pen,
                    x + size * a,
                    y - size * b,
                    size * 0.75,
                    mix(colour, (255, 255, 200), light),
                )
    return image


def fireworks(random: Random) -> Image.Image:
    image = wash((6, 16, 60), (60, 14, 80), (20, 100, 150), (190, 70, 120))
    pen = ImageDraw.Draw(image, "RGBA")
    stars(pen, random, 0.7)
    places = (0.2, 0.28, 0.17), (0.55, 0.38, 0.23), (0.84, 0.22, 0.14), (0.86, 0.58, 0.11)
    for number, (x, y, r) in enumerate((*places, (0.2, 0.62, 0.11), (0.46, 0.1, 0.08))):
        for ray, k in product(range(26), range(4, 30)):
            angle = ray * math.tau / 26
            out = r * k / 30 * (1 if ray % 2 else 0.72)
            colour = mix((255, 255, 240), TILE_COLOURS[number], min(k / 16, 1))
            spark = x + out * math.cos(angle), y + out * math.sin(angle) + out * out * 0.5
            disc(pen, *spark, 0.001 + r * 0.022 * k / 30, (*colour, 60 + 6 * k))
    hills(image, random, [0.78, 0.88], (40, 60, 130), (110, 50, 120), (10, 40, 70), (50, 20, 70))
    for _ in range(60):
        disc(pen, random.random(), random.uniform(0.86, 1), 0.004, (255, 220, 130))
    return image


def kites(random: Random) -> Image.Image:
    image = wash((30, 150, 230), (120, 220, 230), (220, 245, 255), (255, 240, 200))
    pen = ImageDraw.Draw(image, "RGBA")
    clouds(pen, random, 5, 0.6)
    hills(image, random, [0.74], *[(40, 170, 200), (70, 130, 210)] * 2)
    hills(image, random, [0.86], *[(255, 226, 160), (250, 190, 130)] * 2)
    places = (0.2, 0.24, 0.11), (0.55, 0.36, 0.15), (0.84, 0.2, 0.08), (0.85, 0.56, 0.07)
    for number, (x, y, r) in enumerate((*places, (0.14, 0.58, 0.06))):
        corners = [(0.2, -1), (0.75, -0.1), (-0.3, 1.2), (-0.7, -0.4)]
        points = [(x + r * a, y + r * b) for a, b in corners]
        pen.line([SIDE * v for v in (x, y, 0.3 + x * 0.3, 0.95)], (255, 255, 255, 170), 4)
        for k in range(4):
            colour = mix(TILE_COLOURS[(number + 2 * k) % 9], (230, 30, 60), 0.2 * (k % 2))
            shape(pen, colour, (x, y), points[k], points[k - 1])
        for k in range(1, 9):
            bow = points[2][0] + r * 0.25 * math.sin(k), points[2][1] + k * r * 0.16
            disc(pen, *bow, r * 0.07, TILE_COLOURS[(number + k) % 9])
    return image


def railway(random: Random) -> Image.Image:
    image = wash((110, 170, 240), (255, 200, 190), (240, 250, 230), (255, 236, 170))
    pen = ImageDraw.Draw(image, "RGBA")
    sun(pen, 0.82, 0.2, 0.06)
    greens = (150, 190, 210), (190, 180, 200), (40, 140, 110), (130, 170, 60)
    hills(image, random, [0.38, 0.52, 0.7, 0.88], *greens)
    box(pen, 0, 0.57, 1, 0.05, (196, 120, 84))
    for pier in range(7):
        x = pier / 6
        stone = mix((214, 140, 96), (160, 84, 76), x)
        shape(pen, stone, (x - 0.085, 0.62), (x + 0.085, 0.62), (x, 0.72))
        box(pen, x - 0.022, 0.62, 0.044, 0.38, stone)
    for car in range(5):
        x = 0.05 + car * 0.165
        is_engine = car == 4
        box(pen, x, 0.46, 0.15, 0.085, (200, 44, 44) if is_engine else TILE_COLOURS[car])
        box(pen, x - 0.004, 0.45, 0.158, 0.016, (50, 44, 80))
        for k in range(1 if is_engine else 3):
            box(pen, x + 0.015 + k * 0.044, 0.478, 0.032, 0.03, (255, 250, 220))
        for wheel in (0.035, 0.115):
            disc(pen, x + wheel, 0.55, 0.02, (50, 44, 80))
    box(pen, 0.81, 0.4, 0.028, 0.05, (50, 44, 80))
    for puff in range(11):
        place = 0.82 - puff * 0.062, 0.37 - 0.075 * math.sqrt(puff)
        disc(pen, *place, 0.018 + puff * 0.005, (255, 255, 255, 230 - 12 * puff))
    return image


def crystals(random: Random) -> Image.Image:
    image = wash((16, 20, 70), (70, 20, 100), (10, 110, 130), (130, 50, 150))
    pen = ImageDraw.Draw(image, "RGBA")
    stars(pen, random, 1)
    for number in range(34):
        hangs = number < 12
        x = (number + random.random()) / 12 if hangs else random.random()
        foot = -0.02 if hangs else 0.8 + 0.01 * (number - 12)
        tall = random.uniform(0.12, 0.32) * (1 if hangs else -1.5)
        half = abs(tall) * 0.11
        lean = random.uniform(-0.25, 0.25) * tall
        colour = mix(random.choice(TILE_COLOURS), (110, 60, 220), 0.5 if hangs else 0.15)
        tip = x + lean, foot + tall
        disc(pen, *tip, abs(tall) * 0.16, (*colour, 36))
        for side, light in ((-1, (255, 255, 255)), (1, (20, 10, 70))):
            shoulder = x + lean * 0.8 + side * half, foot + tall * 0.8
            shape(pen, mix(colour, light, 0.28), (x, foot), (x + side * half, foot), shoulder, tip)
    hills(image, random, [0.93], *[(20, 60, 100), (70, 30, 110)] * 2)
    return image


def pagoda(random: Random) -> Image.Image:
    image = wash((130, 190, 240), (255, 190, 210), (250, 246, 230), (255, 226, 180))
    pen = ImageDraw.Draw(image, "RGBA")
    disc(pen, 0.24, 0.24, 0.1, (240, 84, 70))
    mists = (170, 190, 220), (210, 180, 210), (50, 130, 120), (110, 150, 90)
    hills(image, random, [0.48, 0.62, 0.76, 0.88], *mists)
    for storey in range(5):
        y = 0.8 - storey * 0.13
        half = 0.13 - storey * 0.016
        box(pen, 0.64 - half, y, 2 * half, 0.13, (206, 56, 48))
        for door in (-0.7, -0.2, 0.3):
            box(pen, 0.64 + door * half, y + 0.035, half * 0.4, 0.05, (255, 226, 150))
        eaves = (-1.75, -0.022), (-1.4, 0.016), (1.4, 0.016), (1.75, -0.022), (1.2, -0.012)
        ridge = (0.5, -0.055), (-0.5, -0.055), (-1.2, -0.012)
        shape(pen, (44, 60, 84), *((0.64 + a * half, y + b) for a, b in (*eaves, *ridge)))
    box(pen, 0.635, 0.12, 0.01, 0.11, (230, 170, 50))
    shape(pen, (90, 54, 50), (0.08, 1), (0.17, 0.62), (0.19, 0.62), (0.14, 1))
    for _ in range(260):
        x, y = random.gauss(0.18, 0.09), random.gauss(0.62, 0.06)
        pink = mix((255, 235, 240), (250, 130, 170), random.random())
        disc(pen, x, y, random.uniform(0.008, 0.022), pink)
    return image


def shimmered(image: Image.Image) -> Image.Image:
    """Faint facets of colour, which tell apart the tiles of an empty sky."""
    random = Random(1)
    pen = ImageDraw.Draw(image, "RGBA")
    count = 13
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
    earlier = meadow, kites, harbour, balloons, railway, town
    later = peaks, crystals, pagoda, dunes, forest, fireworks
    for draw in (dusk, orbits, reef, *earlier, *later):
        picture = shimmered(draw(Random(4))).reduce(2)
        picture.save(ASSETS / "pictures" / f"{draw.__name__}.jpg", quality=88, subsampling=0)
