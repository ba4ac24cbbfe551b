"""Draws a whole screen around a board, with clutter, and may then photograph it."""

import io
import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from solver.pictures.colours import Colour
from solver.pictures.frame import Floats, projection
from tools.reader.boards import Drawn, draw_board, random_board
from tools.reader.paint import Painter, font_at

Box = tuple[int, int, int, int]  # left, top, right and bottom

_WORDS = [
    "New game",
    "Shuffle",
    "Reset",
    "Solve",
    "Moves",
    "Time",
    "Best",
    "Score",
    "Level",
    "Hint",
    "Undo",
    "Pause",
    "Start",
    "Help",
    "Options",
    "15 Puzzle",
    "8 Puzzle",
    "Sliding Puzzle",
    "File  Edit  View",
    "Easy",
    "Hard",
    "Steps",
    "OK",
    "3x3",
    "4x4",
    "5 x 5",
    "Goal",
]


class Placed(NamedTuple):
    drawn: Drawn
    matrix: Floats  # from a column and a row to a pixel


class Screen(NamedTuple):
    image: Image.Image
    boards: list[Placed]  # the first is the one that is being played


def draw_screen(paint: Painter) -> Screen:
    board = random_board(paint)
    ground = paint.colour()
    kind = paint.choices(["numbers", "picture", "both"], [52, 30, 18])[0]
    side = max(paint.spread(170, 620) / max(board.size), 26)
    stretch = paint.spread(0.7, 1.9) if paint.chance(0.15) else 1
    drawn = draw_board(paint, board, (round(side * stretch), round(side)), ground, kind)
    width, height = drawn.image.size
    left, top, right, bottom = _margins(paint, max(width, height))
    size = left + width + right, top + height + bottom
    image = paint.picture(size) if paint.chance(0.1) else paint.surface(size, ground)
    box = left, top, left + width, top + height
    boards = [] if paint.chance(0.05) else [_placed(drawn, box)]
    tray = _draw_tray(paint, image, box, drawn.floor) if boards else box
    boards += _Clutter(paint, image, ground, tray).fill(drawn)
    if boards and boards[0].drawn is drawn:
        image.paste(drawn.image, box[:2])
    else:
        image.paste(paint.picture((width, height)), box[:2])
    if paint.chance(0.1):
        x = paint.uniform(0, size[0])
        y = paint.uniform(0, size[1])
        long = paint.uniform(12, 30)
        pointer = [
            (x, y),
            (x, y + long),
            (x + long * 0.3, y + long * 0.7),
            (x + long * 0.7, y + long * 0.7),
        ]
        fill, outline = paint.sample(["black", "white"], 2)
        ImageDraw.Draw(image).polygon(pointer, fill, outline)
    screen = Screen(image, boards)
    return _stored(paint, _photographed(paint, screen) if paint.chance(0.22) else screen)


def _margins(paint: Painter, side: int) -> list[int]:
    """Nothing, a window's edge, a phone, or a desktop."""
    most = paint.choices(
        [(0, 0, 0, 0), (0.08, 0.25, 0.08, 0.2), (0.12, 0.8, 0.12, 0.7), (0.7, 0.4, 0.8, 0.4)],
        [1, 3, 3, 4],
    )[0]
    return [0 if paint.chance(0.1) else round(side * share * paint.random()) for share in most]


def _placed(drawn: Drawn, box: Box) -> Placed:
    left, top, right, bottom = box
    across, down = (right - left) / drawn.board.width, (bottom - top) / drawn.board.height
    return Placed(drawn, np.array([[across, 0, left], [0, down, top], [0, 0, 1]]))


def _draw_tray(paint: Painter, image: Image.Image, box: Box, floor: Colour) -> Box:
    rims = []
    reach = 0
    for number in range(paint.choice([0, 0, 1, 1, 2, 3])):
        reach += round((box[2] - box[0]) * paint.spread(0.004, 0.07))
        rims.append((reach, floor if number == 0 and paint.chance(0.7) else paint.colour()))
    rounding = paint.choice([0, 0, paint.uniform(0.5, 2)])
    for each, colour in reversed(rims):
        size = box[2] - box[0] + 2 * each, box[3] - box[1] + 2 * each
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), each * rounding, 255)
        image.paste(paint.surface(size, colour), (box[0] - each, box[1] - each), mask)
    return box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach


class _Clutter:
    """Titles, timers, buttons, tables and previews, in the four strips around a board."""

    def __init__(self, paint: Painter, image: Image.Image, ground: Colour, tray: Box) -> None:
        self.paint = paint
        self.image = image
        self.ground = ground
        self.tray = tray
        self.draw = ImageDraw.Draw(image)
        self.font = paint.font()
        self.colour = paint.colour()
        self.boards: list[Placed] = []

    def fill(self, drawn: Drawn) -> list[Placed]:
        paint = self.paint
        left, top, right, bottom = self.tray
        width, height = self.image.size
        strips = [(0, 0, left, height), (right, 0, width, height)]
        strips += [(left, 0, right, top), (left, bottom, right, height)]
        for x0, y0, x1, y1 in strips:
            if x1 - x0 < 24 or paint.chance(0.15):
                continue
            inset = round((x1 - x0) * paint.choice([0, 0.03, 0.12]))
            upwards = y1 == top
            used = paint.choice([0, 2, 8, 20])
            while (room := y1 - y0 - used) > 12:
                tall = min(round(paint.spread(14, 170)), room)
                y = y1 - used - tall if upwards else y0 + used
                self._row((x0 + inset, y, x1 - inset, y + tall), drawn)
                used += tall + round(paint.spread(1, 90))
        return self.boards

    def _row(self, box: Box, drawn: Drawn) -> None:
        paint = self.paint
        left, top, right, bottom = box
        width, height = right - left, bottom - top
        if min(width, height) > 60 and paint.chance(0.6):
            self._preview(box, drawn)
        elif height > 50 and paint.chance(0.3):
            pitch = paint.randint(11, 24)
            for y in range(top, bottom - pitch, pitch):
                text = paint.choice(["  ", ", ", " "]).join(self._words() for _ in range(5))
                self._text((left, y, right, y + pitch), text, self.ground)
        elif paint.chance(0.4):
            self._text(box, self._words(), self.ground)
        else:
            count = paint.randint(1, 5)
            gap = paint.choice([0, 0.02, 0.06, 0.15])
            colour = self.colour if paint.chance(0.6) else paint.colour()
            rounding = paint.choice([0, 4, 10, height / 2])
            line = paint.choice([None, paint.colour()])
            for number in range(count):
                x0, x1 = (left + round(width * (number + part) / count) for part in (gap, 1 - gap))
                self.draw.rounded_rectangle((x0, top, x1, bottom), rounding, colour, line)
                self._text((x0, top, x1, bottom), self._words(), colour)

    def _preview(self, box: Box, drawn: Drawn) -> None:
        paint = self.paint
        left, top, right, bottom = box
        scale = min((right - left) / drawn.image.width, (bottom - top) / drawn.image.height)
        size = max(round(drawn.image.width * scale), 1), max(round(drawn.image.height * scale), 1)
        left += paint.randint(0, max(right - left - size[0], 0))
        if paint.chance(0.25):
            self.boards.append(_placed(drawn, (left, top, left + size[0], top + size[1])))
            self.image.paste(drawn.image.resize(size), (left, top))
        else:
            self.image.paste(
                drawn.whole.resize(size) if drawn.whole else paint.picture(size), (left, top)
            )

    def _words(self) -> str:
        paint = self.paint
        word = paint.choice(_WORDS)
        number = round(paint.spread(1, 300))
        clock = f"{paint.randint(0, 12):02}:{paint.randint(0, 59):02}"
        icon = "\uf000"
        return paint.choice([word, word, f"{word}: {number}", str(number), clock, icon])

    def _text(self, box: Box, text: str, ground: Colour) -> None:
        paint = self.paint
        left, top, right, bottom = box
        path = self.font
        if text == "\uf000":
            text = chr(paint.randint(0xF000, 0xF0B2))
            path = paint.materials.icons
        size = min((bottom - top) * paint.uniform(0.35, 0.85), 1.5 * (right - left) / len(text))
        middle = (left + right) / 2, (top + bottom) / 2
        self.draw.text(middle, text, paint.ink_on(ground), font_at(path, size), "mm")


def _photographed(paint: Painter, screen: Screen) -> Screen:
    """Slanted, on a table, and unevenly lit."""
    width, height = screen.image.size
    turn = math.radians(paint.gauss(0, 11))
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
    slant = paint.spread(0.015, 0.11)
    moved = corners + [[paint.gauss(0, slant * side) for side in (width, height)] for _ in corners]
    moved *= 1, paint.uniform(0.7, 1)
    moved = moved @ [[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]]
    moved -= moved.min(axis=0)
    size = int(moved[:, 0].max()) + 1, int(moved[:, 1].max()) + 1
    matrix = projection(corners, moved)
    back = np.linalg.inv(matrix)
    numbers = (back / back[2, 2]).ravel()[:8].tolist()
    toy = screen.image.convert("RGBA")
    toy = toy.transform(size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR)
    image = (
        paint.picture(size) if paint.chance(0.3) else paint.surface(size, paint.colour(), "grain")
    )
    image.paste(toy, mask=toy)
    dimmest = paint.uniform(90, 230)
    grains = paint.randint(2, 4), paint.randint(2, 4)
    light = paint.noise(size, grains).point(lambda v: dimmest + v * (255 - dimmest) / 255)
    image = ImageChops.multiply(image, light.convert("RGB"))
    image = Image.blend(image, paint.surface(size, paint.colour(), "shaded"), paint.uniform(0, 0.3))
    image = image.filter(ImageFilter.BoxBlur(paint.uniform(0, 1.2)))
    image = Image.blend(image, paint.noise(size, size).convert("RGB"), paint.uniform(0, 0.08))
    return Screen(image, [Placed(drawn, matrix @ old) for drawn, old in screen.boards])


def _stored(paint: Painter, screen: Screen) -> Screen:
    """Scaled, which also smooths its edges, and perhaps compressed."""
    image = screen.image
    size = [
        max(round(side * scale), 8) for scale in [paint.uniform(0.65, 1)] for side in image.size
    ]
    matrix = np.diag([size[0] / image.width, size[1] / image.height, 1])
    image = image.resize((size[0], size[1]), Image.Resampling.BILINEAR)
    if paint.chance(0.45):
        file = io.BytesIO()
        image.save(file, "JPEG", quality=paint.randint(45, 95))
        image = Image.open(file).convert("RGB")
    return Screen(image, [Placed(drawn, matrix @ old) for drawn, old in screen.boards])
