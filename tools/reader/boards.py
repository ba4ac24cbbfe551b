"""Draws a board as some other game or toy might."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from solver.board import Board, Size
from solver.pictures.colours import Colour, mix
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled, walked
from tools.reader.paint import Painter, Pixels, font_at, mean_colour

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


class Drawn(NamedTuple):
    image: Image.Image  # of the cells alone, each with half of the gap on every side
    board: Board
    shown: list[int | None]  # by cell: the number on it
    whole: Image.Image | None  # the finished picture, if its tiles have one
    floor: Colour


def random_board(paint: Painter) -> Board:
    width = height = paint.choices(range(2, 11), [1, 26, 40, 14, 6, 4, 3, 3, 4])[0]
    if paint.chance(0.14):
        width, height = (min(max(width + paint.randint(-2, 2), 2), 10) for _ in range(2))
    goal = preset(Size(width, height), "blank-first" if paint.chance(0.1) else "blank-last")
    return shuffled(goal, paint) if paint.chance(0.7) else walked(goal, paint.randint(0, 40), paint)


class Lettering:
    """One board's way of writing its numbers."""

    def __init__(self, paint: Painter, cell: Pixels, grounds: list[Colour], pictured: bool) -> None:
        self.paint = paint
        self.cell = cell
        self.font = paint.font()
        self.place = 0.5 + paint.gauss(0, 0.02), 0.5 + paint.gauss(0, 0.04)
        share = paint.uniform(0.2, 0.75) if paint.chance(0.75) else paint.spread(0.09, 0.3)
        if pictured:
            share = paint.spread(0.1, 0.45)
        if paint.chance(0.55 if pictured else 0.06):
            share = min(share, paint.uniform(0.12, 0.26))
            near = share / 2 + paint.uniform(0.05, 0.14)
            across, down = paint.choice([(0, 0), (0, 0), (0, 0), (1, 0), (1, 1), (0, 1), (0.5, 1)])
            self.place = near + 0.04 + across * (0.92 - 2 * near), near + down * (1 - 2 * near)
        self.height = max(share * cell[1], min(8, 0.5 * cell[1]))
        self.badge = paint.colour() if paint.chance(0.45 if pictured else 0.05) else None
        self.ink = paint.ink_on(*([self.badge] if self.badge else grounds))
        edged = paint.chance(0.55 if pictured and not self.badge else 0.15)
        self.edge = paint.ink_on(self.ink) if edged else None
        self.stroke = paint.choice([0, 1, 1, 2]) * max(round(self.height / 22), 1)
        self.shadow = [round(self.height * paint.uniform(-0.03, 0.08)) for _ in range(2)]
        self.squeeze = paint.uniform(0.65, 1.25) if paint.chance(0.3) else 1
        self.wobble = paint.uniform(2, 7) if paint.chance(0.1) else 0
        self.texture = paint.choices(["flat", "shaded", "grain"], [8, 1, 1])[0]
        self.digits = 2 if paint.chance(0.02) else 1
        self.underlined = paint.chance(0.04)
        self.badge_shape = paint.choice([0, 0.2, 0.5, 0.5]), paint.randint(130, 255)
        self.own_inks = paint.chance(0.15) and not self.badge

    def write(self, face: Image.Image, number: int) -> None:
        paint = self.paint
        mask = self._mask(number)
        x, y = (place * side for place, side in zip(self.place, self.cell, strict=True))
        x += paint.gauss(0, self.wobble / 200 * self.cell[0])
        x = min(max(x, mask.width / 2 - 4), self.cell[0] - mask.width / 2 + 4)
        left, top = round(x - mask.width / 2), round(y - mask.height / 2)
        if self.badge:
            rounding, opacity = self.badge_shape
            reach = self.height * 0.95
            cover = Image.new("L", face.size)
            wide = max(reach, mask.width / 2 - 2)
            box = x - wide, y - reach, x + wide, y + reach
            ImageDraw.Draw(cover).rounded_rectangle(box, 2 * reach * rounding, opacity)
            face.paste(self.badge, mask=cover)
        if self.edge and self.stroke:
            face.paste(
                self.edge, (left, top), mask.filter(ImageFilter.MaxFilter(2 * self.stroke + 1))
            )
        elif self.edge:
            face.paste(self.edge, (left + self.shadow[0], top + self.shadow[1] + 1), mask)
        ink = paint.ink_on(mean_colour(face)) if self.own_inks else self.ink
        face.paste(paint.surface(mask.size, ink, self.texture), (left, top), mask)

    def _mask(self, number: int) -> Image.Image:
        _, top, _, bottom = font_at(self.font, 64).getbbox("0123456789")
        size = 64 * self.height / (bottom - top)
        font = font_at(self.font, size)
        text = f"{number:0{self.digits}}"
        left, _, right, _ = font.getbbox(text)
        mask = Image.new("L", (int(right - left) + 12, round(self.height) + 12))
        draw = ImageDraw.Draw(mask)
        draw.text((6 - left, 6 - top * size / 64), text, 255, font)
        if self.underlined and number in (6, 9):
            draw.rectangle((6, mask.height - 4, mask.width - 6, mask.height - 2), 255)
        width = min(mask.width * self.squeeze, 0.88 * self.cell[0] + 10)
        mask = mask.resize((max(round(width), 1), mask.height), Image.Resampling.BILINEAR)
        return mask.rotate(self.paint.gauss(0, self.wobble), Image.Resampling.BILINEAR)


class Style:
    """One board's way of drawing its tiles."""

    def __init__(self, paint: Painter, cell: Pixels, ground: Colour, pictured: bool) -> None:
        self.paint = paint
        self.cell = cell
        side = min(cell)
        self.floor = ground if paint.chance(0.45) else paint.colour()
        widest = 0.04 if pictured else 0.1
        self.gap = 0 if paint.chance(0.3) else side * paint.spread(0.004, widest)
        self.rounding = 0 if paint.chance(0.55) else side * paint.spread(0.02, 0.22)
        if not pictured and paint.chance(0.04):
            self.rounding = side / 2
        first = paint.near(self.floor) if paint.chance(0.2) else paint.colour()
        count = paint.choices([1, 2, 6], [6, 3, 2])[0]
        others = (paint.near(first, 0.4) if paint.chance(0.5) else paint.colour() for _ in range(9))
        self.colours = [first, *others][:count]
        self.texture = paint.choices(["flat", "shaded", "grain", "pattern"], [12, 4, 3, 1.5])[0]
        self.faces = [paint.surface(cell, colour, self.texture) for colour in self.colours]
        lined = paint.chance(0.25 if pictured else 0.35 if self.gap else 0.75)
        self.line = paint.colour() if lined else None
        self.thickness = max(round(side * paint.spread(0.005, 0.025 if pictured else 0.07)), 1)
        self.bevel = paint.uniform(0.2, 0.7) if paint.chance(0.25) else 0
        self.set_gap(self.gap, self.rounding)
        self.drop = round(side * paint.uniform(0.01, 0.06)) if paint.chance(0.25) else 0

    def set_gap(self, gap: float, rounding: float) -> None:
        self.gap = gap
        self.rounding = rounding
        self.box = gap, gap, self.cell[0] - 1 - gap, self.cell[1] - 1 - gap
        self.mask = Image.new("L", self.cell)
        ImageDraw.Draw(self.mask).rounded_rectangle(self.box, rounding, 255)

    def lay(self, image: Image.Image, face: Image.Image, corner: Pixels) -> None:
        if self.bevel:
            for way, colour in ((self.thickness, WHITE), (-self.thickness, BLACK)):
                inner = self.mask.transform(
                    self.cell, Image.Transform.AFFINE, (1, 0, -way, 0, 1, -way)
                )
                rim = ImageChops.subtract(self.mask, inner, 1 / self.bevel)
                face.paste(colour, mask=rim)
        if self.line:
            draw = ImageDraw.Draw(face)
            draw.rounded_rectangle(self.box, self.rounding, None, self.line, self.thickness)
        if self.drop:
            below = corner[0] + self.drop // 2, corner[1] + self.drop
            image.paste(mix(self.floor, BLACK, 0.35), below, self.mask)
        image.paste(face, corner, self.mask)


def draw_board(paint: Painter, board: Board, cell: Pixels, ground: Colour, kind: str) -> Drawn:
    """`kind` is "numbers", "picture" or "both"."""
    pictured = kind != "numbers"
    size = cell[0] * board.width, cell[1] * board.height
    style = Style(paint, cell, ground, pictured)
    whole = paint.picture(size) if pictured else None
    grounds = [mean_colour(whole)] if whole else style.colours
    lettering = Lettering(paint, cell, grounds, pictured)
    image = paint.surface(size, style.floor, "flat" if paint.chance(0.8) else "")
    shown: list[int | None] = [None] * board.size.cells
    for place, tile in enumerate(board.tiles):
        corner = place % board.width * cell[0], place // board.width * cell[1]
        row, column = divmod((tile - 1) % board.size.cells, board.width)
        if whole:
            x, y = column * cell[0], row * cell[1]
            face = whole.crop((x, y, x + cell[0], y + cell[1]))
        elif style.texture == "grain":
            face = paint.surface(cell, paint.choice(style.colours), "grain")
        else:
            face = paint.choice(style.faces).copy()
        if tile and kind != "picture":
            shown[place] = tile
        elif not tile:
            if paint.chance(0.5):
                continue
            face = _blank_face(paint, face, style)
            if kind == "numbers" and paint.chance(0.12):
                shown[place] = 0
        if (number := shown[place]) is not None:
            lettering.write(face, number)
        style.lay(image, face, corner)
    return Drawn(image, board, shown, whole, style.floor)


def _blank_face(paint: Painter, face: Image.Image, style: Style) -> Image.Image:
    colour = paint.choice([paint.colour(), paint.near(style.floor), paint.near(style.colours[0])])
    plain = paint.surface(face.size, colour)
    if paint.chance(0.08):
        return Image.blend(plain, face, paint.uniform(0.1, 0.3))
    if paint.chance(0.15):
        font = font_at(paint.materials.icons, min(face.size) * paint.uniform(0.3, 0.7))
        icon = chr(paint.randint(0xF000, 0xF0B2))
        middle = face.width / 2, face.height / 2
        ImageDraw.Draw(plain).text(middle, icon, paint.near(colour, 0.7), font, "mm")
    return plain
