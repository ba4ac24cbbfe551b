"""Finished pictures for picture puzzles: photographs, paintings, clip art and flat cartoons."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from solver.pictures.colours import Colour, mix
from tools.reader.paint import Painter, Pixels

_SMALLEST, _LARGEST = 200, 640  # pixels along a source
_MOST_PIXELS = 40_000_000
_MOST_A_PACKAGE = 1500
_HELD_OUT = 10  # one source in this many is only for measuring


class Art:
    """Each folder within `folder` is one package of pictures."""

    def __init__(self, folder: Path, held_out: bool) -> None:
        self.scenes: list[Image.Image] = []
        self.figures: list[Image.Image] = []  # with nothing behind them
        for package in sorted(folder.iterdir()):
            paths = [path for path in sorted(package.rglob("*")) if _is_usable(path)]
            paths = paths[:: len(paths) // _MOST_A_PACKAGE + 1]
            for number, path in enumerate(paths):
                # Neighbours are often versions of one picture, so they stay together.
                if (number // 4 % _HELD_OUT == 1) == held_out:
                    self._add(path, copies=4 if len(paths) < 200 else 1)

    def _add(self, path: Path, copies: int) -> None:
        with Image.open(path) as file:
            image = file.convert("RGBA")
        image.thumbnail((_LARGEST, _LARGEST))
        covered = np.asarray(image)[..., 3].mean() / 255
        if covered > 0.97:
            self.scenes += [image.convert("RGB")] * copies
        elif covered > 0.15:
            self.figures.append(image)


def _is_usable(path: Path) -> bool:
    if path.suffix not in (".jpg", ".png", ".webp") or path.is_symlink():
        return False
    try:
        with Image.open(path) as image:
            short, long = sorted(image.size)
    except (OSError, Image.DecompressionBombError):
        return False
    return short >= _SMALLEST and long < 2.5 * short and short * long < _MOST_PIXELS


def finished_picture(paint: Painter, art: Art, size: Pixels) -> Image.Image:
    kind = paint.choices(["scene", "poster", "landscape", "figure"], [40, 12, 26, 22])[0]
    if kind == "landscape":
        image = _landscape(paint, size)
        for _ in range(paint.choice([0, 1, 2, 4])):
            middle = paint.random(), paint.uniform(0.2, 0.9)
            _stamp(image, paint.choice(art.figures), middle, paint.spread(0.15, 0.9))
    elif kind == "figure":
        image = (
            paint.surface(size, paint.colour()) if paint.chance(0.6) else _scene(paint, art, size)
        )
        middle = paint.gauss(0.5, 0.04), paint.gauss(0.5, 0.05)
        _stamp(image, paint.choice(art.figures), middle, paint.uniform(0.85, 1.5))
    else:
        image = _scene(paint, art, size)
    if kind == "poster":
        image = image.reduce(2).filter(ImageFilter.MedianFilter(5))
        image = image.resize(size, Image.Resampling.BILINEAR)
    if kind == "poster" or paint.chance(0.1):
        image = image.quantize(round(paint.spread(6, 48)), Image.Quantize.FASTOCTREE).convert("RGB")
    return ImageOps.mirror(image) if paint.chance(0.5) else image


def _scene(paint: Painter, art: Art, size: Pixels) -> Image.Image:
    source = paint.choice(art.scenes)
    zoom = paint.spread(1, 2) * max(size[0] / source.width, size[1] / source.height)
    width, height = min(size[0] / zoom, source.width), min(size[1] / zoom, source.height)
    left, top = paint.uniform(0, source.width - width), paint.uniform(0, source.height - height)
    return source.resize(size, Image.Resampling.BILINEAR, (left, top, left + width, top + height))


def _stamp(
    image: Image.Image, figure: Image.Image, middle: tuple[float, float], share: float
) -> None:
    scale = share * min(image.size) / max(figure.size)
    size = math.ceil(figure.width * scale), math.ceil(figure.height * scale)
    figure = figure.resize(size, Image.Resampling.BILINEAR)
    corner = (
        round(middle[0] * image.width - size[0] / 2),
        round(middle[1] * image.height - size[1] / 2),
    )
    image.paste(figure, corner, figure)


def _landscape(paint: Painter, size: Pixels) -> Image.Image:
    """A sky in bands, hills in layers, and a few things of flat colour on them."""
    width, height = size
    high, low = paint.colour(), paint.colour()
    image = Image.new("RGB", size)
    draw = ImageDraw.Draw(image)
    bands = paint.choice([1, 4, 8, 14, 24, height])
    for band in range(bands):
        draw.rectangle((0, band * height / bands, width, height), mix(high, low, band / bands))
    ground = paint.colour()
    for level in sorted(paint.uniform(0.3, 0.95) for _ in range(paint.randint(1, 7))):
        ground = paint.near(ground) if paint.chance(0.6) else paint.colour()
        swing, waves, phase = paint.spread(0.005, 0.15), paint.spread(1, 12), paint.uniform(0, 7)
        steps = paint.choice([4, 8, 40])
        edge = [
            (width * k / steps, height * (level + swing * math.sin(waves * k / steps + phase)))
            for k in range(steps + 1)
        ]
        draw.polygon([*edge, (width, height), (0, height)], ground)
    palette = [paint.colour() for _ in range(paint.randint(2, 5))]
    for reach in sorted(
        (paint.spread(0.03, 0.4) for _ in range(paint.randint(3, 16))), reverse=True
    ):
        _draw_thing(paint, draw, size, reach * width, paint.choice(palette))
    return image


def _draw_thing(
    paint: Painter, draw: ImageDraw.ImageDraw, size: Pixels, reach: float, colour: Colour
) -> None:
    """A round, jagged or angular shape, with shaded copies of itself inside."""
    x, y = paint.uniform(0, size[0]), paint.uniform(0, size[1])
    corners = paint.choice([3, 4, 4, 5, 7, 40, 40])
    jagged = paint.choice([0, 0, 0.05, 0.15])
    stretch = paint.spread(0.3, 3)
    turn = math.pi / 4 if paint.chance(0.5) else paint.uniform(0, 7)
    outline = (0, 0, 0) if paint.chance(0.1) else None
    for _ in range(paint.choice([1, 1, 2, 3])):
        angles = (turn + 2 * math.pi * k / corners for k in range(corners))
        spokes = ((angle, reach * paint.gauss(1, jagged)) for angle in angles)
        points = [(x + r * math.cos(a), y + r * stretch * math.sin(a)) for a, r in spokes]
        draw.polygon(points, colour, outline)
        colour = paint.near(colour)
        x, y = paint.gauss(x, reach / 5), paint.gauss(y, reach / 5)
        reach *= paint.uniform(0.5, 0.8)
