"""Draws shapes and text, given in layout units, at the window's full resolution."""

import io
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import resources
from textwrap import wrap
from typing import Literal, NamedTuple

import pygame

from game.desktop import fonts
from game.ui import shapes
from game.ui.box import Box, Point, around
from game.ui.easing import Part
from game.ui.theme import Colour, Theme

Align = Literal["left", "centre", "right"]

# The least room that a screen can count on, with the panel beside the board or below it.
WIDE = 880, 640
TALL = 600, 1000
_SMALLEST_SCALE = 0.25  # a window too small for this shows only a corner
# Below this size, letters snapped to whole pixels run together, so they are drawn large and shrunk.
_WELL_SPACED = 14
_ZOOM = 4
_LINE_SPACING = 1.35
_LATIN = "latin"
_JAPANESE = "japanese"
_FAMILIES = {
    _LATIN: ("Inter-Regular.otf", "Inter-SemiBold.otf"),
    _JAPANESE: ("NotoSansJP-Regular.otf", "NotoSansJP-Bold.otf"),
}
# What a line never breaks within: a word, a run of katakana, or any one letter of a script that has
# no spaces, along with the marks that may not end a line and those that may not begin one.
# A number keeps its unit.
_UNBROKEN = re.compile(
    r"\s*[「（『]*(?:[ァ-ヺー]+|[^\s\u2e80-\uffff]+|\S)"
    r"(?:(?<=\d)(?:[ァ-ヺー]+秒?|か所|[つ一-鿿]目?| (?:[a-z]+|[kMG]B)[^\s\u2e80-\uffff]*))?"
    r"[。、」）』！？：…・ーぁぃぅぇぉっゃゅょ]*"
)
_NARROWEST_PANEL = 264
_WIDEST_PANEL = 400


class Type(NamedTuple):
    size: float
    bold: bool = False


CAPTION = Type(11, True)
SMALL = Type(13)
BODY = Type(15)
LABEL = Type(14, True)
STRONG = Type(15, True)
TITLE = Type(20, True)
FIGURE = Type(26, True)
HUGE = Type(44, True)


@cache
def _font_file(family: str, bold: bool) -> bytes:
    return (resources.files("assets") / "fonts" / _FAMILIES[family][bold]).read_bytes()


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool, family: str) -> pygame.font.Font:
    """The family is one of ours, or the path of one of the system's."""
    file = io.BytesIO(_font_file(family, bold)) if family in _FAMILIES else family
    return pygame.font.Font(file, pixels)


def family_for(text: str) -> str:
    if text.isascii():
        return _LATIN
    missing, family = _best_of_ours(text)
    return (fonts.system_font_for(text, missing) if missing else None) or family


@lru_cache(maxsize=4096)
def _best_of_ours(text: str) -> tuple[int, str]:
    """How many characters the best of our fonts lacks for the text, and that font's family."""
    if not (missing := fonts.lacking(_font(40, False, _LATIN), text)):
        return 0, _LATIN
    lacks = fonts.lacking(_font(40, False, _JAPANESE), text)
    return (lacks, _JAPANESE) if lacks < missing else (missing, _LATIN)


@lru_cache(maxsize=1024)
def lettering(
    text: str, pixels: int, bold: bool, colour: Colour, family: str = _LATIN
) -> pygame.Surface:
    if pixels >= _WELL_SPACED:
        return _font(pixels, bold, family).render(text, True, colour)
    large = _font(pixels * _ZOOM, bold, family).render(text, True, colour)
    return pygame.transform.smoothscale(large, [side // _ZOOM for side in large.get_size()])


@lru_cache(maxsize=4096)
def _pixel_width(text: str, pixels: int, bold: bool, family: str) -> int:
    zoom = 1 if pixels >= _WELL_SPACED else _ZOOM
    return _font(pixels * zoom, bold, family).size(text)[0] // zoom


@lru_cache(maxsize=256)
def _lines(text: str, width: float, pixels: int, bold: bool, family: str) -> list[str]:
    lines: list[str] = []
    for part in _UNBROKEN.findall(" ".join(text.split())):
        if lines and _pixel_width(lines[-1] + part, pixels, bold, family) <= width:
            lines[-1] += part
        else:  # a long path is broken anywhere
            word = part.lstrip()
            fit = int(
                len(word) * width / max(_pixel_width(word, pixels, bold, family), width, 1) + 0.01
            )
            lines += wrap(word, max(fit, 4), break_on_hyphens=False)
    return lines


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:600])


class Canvas:
    def __init__(self, surface: pygame.Surface, theme: Theme) -> None:
        self.surface = surface
        self.theme = theme
        width, height = surface.get_size()
        wide, tall = (min(width / w, height / h) for w, h in (WIDE, TALL))
        self.tall = tall > wide
        self.scale = max(wide, tall, _SMALLEST_SCALE)
        least = TALL if self.tall else WIDE
        self.whole = Box(
            0, 0, max(width / self.scale, least[0]), max(height / self.scale, least[1])
        )
        self.text_scale = 1.0  # the player's text size, which gives way where there is no room
        self.texts: list[tuple[str, pygame.Rect]] = []  # what this frame says, and where
        self.ticking = pygame.Rect(0, 0, 0, 0)  # the part that changes as the clock runs
        self.eased: dict[str, Part] = {}

    def ease(self, name: str, box: Box, content: object, after: float = 0) -> None:
        """Have a part of the window fade whenever it comes, goes, or has other `content`."""
        self.eased[name] = Part(self.rect(box), content, after)

    def pixels(self, units: float) -> int:
        return max(round(units * self.scale), 1)

    def rect(self, box: Box) -> pygame.Rect:
        x, y, right, bottom = (round(v * self.scale) for v in (box.x, box.y, box.right, box.bottom))
        return pygame.Rect(x, y, max(right - x, 1), max(bottom - y, 1))

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        shapes.rounded(self.surface, self.rect(box), colour, round(radius * self.scale))

    def outline(self, box: Box, colour: Colour, radius: float, thickness: float = 1) -> None:
        pixels = self.pixels
        shapes.rounded(self.surface, self.rect(box), colour, pixels(radius), pixels(thickness))

    def veil(self, box: Box, colour: Colour, opacity: float, radius: float = 0) -> None:
        rect = self.rect(box)
        sprite = shapes.rounded_sprite(rect.size, colour, round(radius * self.scale))
        sprite.set_alpha(round(255 * opacity))
        self.surface.blit(sprite, rect)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.fill(around(centre, 2 * radius, 2 * radius), colour, radius)

    def curve(self, points: Sequence[Point], colour: Colour, thickness: float = 2) -> None:
        """Smooth lines come only one pixel wide, so a thicker one is several side by side."""
        reach = (self.pixels(thickness) - 1) / 2
        offsets = [k / 2 - reach for k in range(int(4 * reach) + 1)]
        for dx, dy in {*((d, 0) for d in offsets), *((0, d) for d in offsets)}:
            shifted = [(x * self.scale + dx, y * self.scale + dy) for x, y in points]
            if len(shifted) > 1:
                pygame.draw.aalines(self.surface, colour, False, shifted)

    def icon(self, name: str, box: Box, colour: Colour, side: float = 18) -> None:
        self.stamp(shapes.icon(name, self.pixels(side), colour), box.centre)

    def stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        x, y = (round(value * self.scale) for value in centre)
        self.surface.blit(sprite, sprite.get_rect(center=(x, y)))

    def width(self, text: str, font: Type) -> float:
        return self._width(text, self._enlarged(font))

    def _width(self, text: str, font: Type) -> float:
        return _pixel_width(text, self.pixels(font.size), font.bold, family_for(text)) / self.scale

    def _enlarged(self, font: Type) -> Type:
        return font._replace(size=max(font.size, min(font.size * self.text_scale, TITLE.size + 4)))

    def text(
        self,
        text: str,
        box: Box,
        font: Type = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        """Draw one line of text. If it is too long it shrinks a little, and then it is cut."""
        size = max(font.size, min(self._enlarged(font).size, 0.95 * box.h))
        self._line(
            text, box, font._replace(size=size), 0.75 * font.size, colour, align, family_for(text)
        )

    def _line(
        self,
        text: str,
        box: Box,
        font: Type,
        least: float,
        colour: Colour | None,
        align: Align,
        family: str,
    ) -> None:
        if not text:
            return
        rect = self.rect(box)
        pixels = self.pixels(font.size)
        smallest = max(int(least * self.scale), 1)
        while _pixel_width(text, pixels, font.bold, family) > rect.w + 1 and len(text) > 1:
            if pixels > smallest:
                pixels -= 1
            else:
                text = text[: min(len(text) - 2, 200)] + "…"
        sprite = lettering(text, pixels, font.bold, colour or self.theme.ink, family)
        spare = rect.w - sprite.get_width()
        left = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        place = sprite.get_rect(left=left, centery=rect.centery)
        self.surface.blit(sprite, place)
        self.texts.append((text, place))

    def digits(self, text: str, box: Box, font: Type) -> None:
        """Digits in cells of one width, so that a running figure does not jitter."""
        self.ticking = self.rect(box.inset(0, -font.size / 2))
        rest = box
        for character in text:
            width = self._width("0" if character.isdigit() else character, font)
            cell, rest = rest.cut_left(width, 0)
            letter = lettering(character, self.pixels(font.size), font.bold, self.theme.ink)
            self.stamp(letter, cell.centre)
        self.texts.append((text, self.rect(box._replace(w=rest.x - box.x))))

    def paragraph(
        self,
        text: str,
        box: Box,
        font: Type = SMALL,
        colour: Colour | None = None,
        middle: bool = False,
        align: Align = "left",
    ) -> None:
        """Wrapped text, made smaller if that is what it takes to fit."""
        text = _printable(text)
        font = self._enlarged(font)
        while len(lines := self._wrapped(text, box.w, font)) * font.size * _LINE_SPACING > box.h:
            if font.size <= 8:
                break
            font = font._replace(size=font.size - 1)
        height = font.size * _LINE_SPACING
        top = box.y + middle * max(box.h - height * len(lines), 0) / 2
        for number, line in enumerate(lines[: max(int(box.h / height), 1)]):
            place = Box(box.x, top + number * height, box.w, height)
            self._line(line, place, font, 0.75 * font.size, colour, align, family_for(text))

    def height(self, text: str, width: float, font: Type = SMALL) -> float:
        """The height that a paragraph needs at its full size."""
        font = self._enlarged(font)
        return len(self._wrapped(_printable(text), width, font)) * font.size * _LINE_SPACING + 1

    def _wrapped(self, text: str, width: float, font: Type) -> list[str]:
        pixels = self.pixels(font.size)
        return _lines(text, width * self.scale, pixels, font.bold, family_for(text))


def board_and_panel(
    canvas: Canvas, box: Box, shape: float = 1, below: float = 340
) -> tuple[Box, Box]:
    """A board `shape` times as wide as it is high, and a panel: to its right, or under it."""
    if canvas.tall:
        panel, board = box.cut_bottom(below, 16)
        return board, panel
    width = min(max(box.w - box.h * shape - 24, _NARROWEST_PANEL), _WIDEST_PANEL)
    panel, board = box.centred(min(box.w, box.h * shape + 24 + width), box.h).cut_right(width, 24)
    return board, panel
