"""What screens are drawn with: colours, fonts, textures and pictures, all picked at random."""

import colorsys
import re
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from solver.pictures.colours import Colour, mix

Pixels = tuple[int, int]

_NOT_DIGITS = re.compile(
    r"(?i)awesome|emoji|symbol|D050000L|math|_I\.|_K\.|weather|sample|upper|csur"
)
_USUAL = re.compile(r"dejavu|liberation|roboto|open-sans|inter$|lato|carlito|montserrat|urw")
_SLANTED = re.compile(r"Italic|Oblique|It\.")  # half of all fonts, and seldom on a tile
_LARGEST_PICTURE = 900


class Materials:
    """Each folder within `folder` is one package of fonts or pictures."""

    def __init__(self, folder: Path) -> None:
        self.families: list[list[Path]] = []
        self.pictures: list[Image.Image] = []
        for package in sorted(folder.iterdir()):
            files = sorted(path for path in package.rglob("*") if not path.is_symlink())
            fonts = [path for path in files if path.suffix in (".ttf", ".otf")]
            fonts = [path for path in fonts if not _NOT_DIGITS.search(path.name)]
            if fonts := [path for path in fonts if _has_digits(path)]:
                self.families += [fonts] * (8 if _USUAL.search(package.name) else 1)
            for path in files:
                if path.suffix in (".jpg", ".png", ".webp") and path.stat().st_size > 40_000:
                    # Stamps are many, and photographs are what most puzzles show.
                    self.pictures += [_small_copy(path)] * (1 if path.suffix == ".png" else 4)
        self.icons = next(folder.rglob("fontawesome-webfont.ttf"))
        self.emoji = ImageFont.truetype(next(folder.rglob("NotoColorEmoji.ttf")), 109)


def _has_digits(path: Path) -> bool:
    font = ImageFont.truetype(path, 30)
    return len({bytes(font.getmask(digit)) for digit in "0123456789"}) == 10


def _small_copy(path: Path) -> Image.Image:
    with Image.open(path) as image:
        image.thumbnail((_LARGEST_PICTURE, _LARGEST_PICTURE))
        layers = image.convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", layers.size, "white"), layers).convert("RGB")


@lru_cache(maxsize=256)
def font_at(path: Path, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(round(pixels), 5), layout_engine=ImageFont.Layout.BASIC)


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def mean_colour(image: Image.Image) -> Colour:
    red, green, blue = np.asarray(image.resize((1, 1), Image.Resampling.BOX))[0, 0, :3].tolist()
    return red, green, blue


class Painter(Random):
    def __init__(self, seed: str, materials: Materials | None = None) -> None:
        """Only text and `picture` need the materials."""
        super().__init__(seed)
        self._materials = materials

    @property
    def materials(self) -> Materials:
        assert self._materials
        return self._materials

    def chance(self, share: float) -> bool:
        return self.random() < share

    def spread(self, low: float, high: float) -> float:
        """Evenly on a log scale."""
        return float(low * (high / low) ** self.random())

    def colour(self) -> Colour:
        if self.chance(0.35):
            grey = self.choice([0, 255, 255, self.randint(0, 60), self.randint(190, 255)])
            return (self.randint(0, 255),) * 3 if self.chance(0.15) else (grey, grey, grey)
        shares = colorsys.hsv_to_rgb(self.random(), self.random(), self.random() ** 0.5)
        red, green, blue = (round(255 * share) for share in shares)
        return red, green, blue

    def near(self, colour: Colour, most: float = 0.25) -> Colour:
        return mix(colour, self.choice([(0, 0, 0), (255, 255, 255)]), self.uniform(0.03, most))

    def ink_on(self, *grounds: Colour) -> Colour:
        """Mostly clear, and now and then faint."""
        least = 90 if self.chance(0.8) else 30
        inks = [self.colour() for _ in range(12)] + [(0, 0, 0), (255, 255, 255)]
        apart = [min(abs(brightness(ink) - brightness(g)) for g in grounds) for ink in inks]
        clear = (ink for ink, gap in zip(inks, apart, strict=True) if gap > least)
        return next(clear, inks[int(np.argmax(apart))])

    def font(self) -> Path:
        tries = self.choices(self.choice(self.materials.families), k=3)
        return min(tries, key=lambda path: bool(_SLANTED.search(path.name)))

    def noise(self, size: Pixels, grains: Pixels) -> Image.Image:
        points = Image.frombytes("L", grains, self.randbytes(grains[0] * grains[1]))
        return points.resize(size, Image.Resampling.BICUBIC)

    def surface(self, size: Pixels, colour: Colour, kind: str = "") -> Image.Image:
        """Flat, shaded, grained or patterned, and about that colour."""
        kind = kind or self.choices(["flat", "shaded", "grain", "pattern"], [12, 3, 3, 1])[0]
        ground = Image.new("RGB", size, colour)
        if kind == "flat":
            return ground
        if kind == "pattern":
            return Image.blend(ground, self._repeated(size), self.uniform(0.15, 0.6))
        grains = self.choice([(1, 2), (1, 3), (2, 2), (2, 1)])
        if kind == "grain":
            grains = self.choice([(4, 70), (70, 4), (9, 150), (150, 9), (60, 60), (12, 12)])
        other = self.near(colour, 0.6) if self.chance(0.8) else self.colour()
        return Image.composite(ground, Image.new("RGB", size, other), self.noise(size, grains))

    def _repeated(self, size: Pixels) -> Image.Image:
        side = max(round(max(size) / self.spread(1.5, 14)), 4)
        motif = np.asarray(self._shapes((32, 32), 6).resize((side, side)))
        whole = np.tile(motif, (size[1] // side + 1, size[0] // side + 1, 1))
        return Image.fromarray(whole[: size[1], : size[0]])

    def picture(self, size: Pixels) -> Image.Image:
        """A part of a photograph, or a cartoon, or a heap of shapes."""
        kind = self.random()
        if kind < 0.15:
            return self._shapes(size, round(self.spread(12, 250)))
        source = self.choice(self.materials.pictures)
        zoom = self.spread(1, 2.5) * max(size[0] / source.width, size[1] / source.height)
        width, height = min(size[0] / zoom, source.width), min(size[1] / zoom, source.height)
        left, top = self.uniform(0, source.width - width), self.uniform(0, source.height - height)
        image = source.resize(size, box=(left, top, left + width, top + height))
        if self.chance(0.4):
            image = Image.merge("RGB", self.sample(image.split(), 3))
        if self.chance(0.3):
            image = ImageOps.autocontrast(image, 2)
        if kind < 0.27:
            image = self.surface(size, self.colour())
        for _ in range(self.choice([1, 1, 2, 5, 12]) if kind < 0.5 else 0):
            self.stamp_emoji(image, round(min(size) * self.uniform(0.3, 1.1)))
        return ImageOps.mirror(image) if self.chance(0.5) else image

    def stamp_emoji(self, image: Image.Image, side: int) -> None:
        first, last = self.choice([(0x1F330, 0x1F393), (0x1F400, 0x1F43E), (0x1F600, 0x1F64F)])
        sprite = Image.new("RGBA", (136, 128))
        letter = chr(self.randint(first, last))
        ImageDraw.Draw(sprite).text((0, 0), letter, font=self.materials.emoji, embedded_color=True)
        sprite = sprite.resize((side + 1, side + 1), Image.Resampling.BILINEAR)
        x, y = (round(self.uniform(-0.1, 1.1) * (length - side)) for length in image.size)
        image.paste(sprite, (x, y), sprite)

    def _shapes(self, size: Pixels, count: int) -> Image.Image:
        image = self.surface(size, self.colour(), "shaded")
        palette = self.randint(3, 12)
        draw = ImageDraw.Draw(image)
        colours = [self.colour() for _ in range(palette)]
        outline = self.choice([None, None, (0, 0, 0)])
        for reach in sorted((self.spread(0.02, 0.5) for _ in range(count)), reverse=True):
            x = self.uniform(0, size[0])
            y = self.uniform(0, size[1])
            reach = reach * max(size)
            fill = self.near(self.choice(colours))
            tall = reach * self.spread(0.4, 2.5)
            if self.chance(0.5):
                draw.ellipse((x - reach, y - tall, x + reach, y + tall), fill, outline, 2)
            else:
                points = [(self.gauss(x, reach), self.gauss(y, reach)) for _ in range(4)]
                draw.polygon(points[: self.randint(3, 4)], fill, outline)
        return image.filter(ImageFilter.BoxBlur(self.choice([0.5, 0.5, 1, 2])))
