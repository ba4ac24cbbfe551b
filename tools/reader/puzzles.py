"""Draws shuffled picture puzzles, for the networks that match their seams and find their gap."""

import io
import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from solver.board import Board, Size
from solver.pictures import gaps, pieces, seams
from solver.pictures.costs import stacked
from solver.pictures.frame import Frame, box_corners
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled, walked
from tools.reader.art import Art, finished_picture
from tools.reader.boards import Style
from tools.reader.paint import Painter, Pixels

SIDES = {3: 0.25, 4: 0.35, 5: 0.4}  # of the boards, with the share of each
_TOLD_APART = 24  # levels of colour


class Drawn(NamedTuple):
    image: Image.Image
    frame: Frame
    board: Board  # its goal has the blank last
    has_gap: bool


def draw_puzzle(paint: Painter, art: Art, side: int) -> Drawn:
    goal = preset(Size(side, side))
    board = shuffled(goal, paint) if paint.chance(0.85) else walked(goal, 30, paint)
    pitch = round(paint.spread(44, 420 / side))
    cell = round(pitch * paint.spread(0.75, 1.5)) if paint.chance(0.1) else pitch, pitch
    style = Style(paint, cell, paint.colour(), pictured=True)
    if paint.chance(0.3):  # wide gutters, as in games that are drawn in low resolution
        style.set_gap(min(cell) * paint.uniform(0.03, 0.09), rounding=0)
    margin = pitch // 2
    size = side * cell[0] + 2 * margin, side * cell[1] + 2 * margin
    image = paint.surface(size, paint.colour() if paint.chance(0.5) else style.floor)
    if paint.chance(0.12):  # the gap shows what lies behind the board
        image = finished_picture(paint, art, size)
    else:
        floor = paint.surface((side * cell[0], side * cell[1]), style.floor)
        image.paste(floor, (margin, margin))
    has_gap = paint.chance(0.94)
    faces = _faces(paint, art, style, side)
    for place, tile in enumerate(board.tiles):
        corner = margin + place % side * cell[0], margin + place // side * cell[1]
        face = faces[tile - 1] if tile or not has_gap else _gap_face(paint, faces[-1], style)
        if face:
            style.lay(image, face, corner)
    if paint.chance(0.35):
        image.save(file := io.BytesIO(), "JPEG", quality=paint.randint(55, 95))
        image = Image.open(file).convert("RGB")
    corners = box_corners(margin, margin, size[0] - margin, size[1] - margin)
    error = paint.choice([0, 0.3, 0.8]), paint.choice([0, 0, 0.5])
    shift = paint.gauss(0, error[0]), paint.gauss(0, error[0])
    off = [[paint.gauss(at, error[1]) for at in np.add(corner, shift)] for corner in corners]
    return Drawn(image, Frame.of(off, goal.size), board, has_gap)


def _faces(paint: Painter, art: Art, style: Style, side: int) -> list[Image.Image]:
    """Some games hide a strip of the picture behind each gutter, and some move the pieces apart."""
    width, height = style.cell
    apart = round(style.gap) if paint.chance(0.5) else 0
    step: Pixels = width - 2 * apart, height - 2 * apart
    whole = finished_picture(paint, art, (side * step[0], side * step[1]))
    corners = [(x * step[0] - apart, y * step[1] - apart) for y in range(side) for x in range(side)]
    return [whole.crop((x, y, x + width, y + height)) for x, y in corners]


def _gap_face(paint: Painter, missing: Image.Image, style: Style) -> Image.Image | None:
    """None where only the floor shows."""
    if paint.chance(0.5):
        return None
    dark = paint.near((paint.randint(0, 70),) * 3, 0.1)
    colour = paint.choice([paint.colour(), paint.near(style.floor, 0.7), dark])
    face = paint.surface(missing.size, colour)
    if paint.chance(0.3):
        grains = (round(paint.spread(8, 60)),) * 2
        speckles = paint.noise(face.size, grains).convert("RGB")
        face = Image.blend(face, speckles, paint.uniform(0.01, 0.08))
    if paint.chance(0.1):
        face = Image.blend(face, missing, paint.uniform(0.08, 0.3))
    elif paint.chance(0.15):  # an icon or a word
        middle = face.width / 2, face.height / 2
        sign = paint.choice(["?", "+", "X", "O", "#", "@", "Empty"])
        height = face.height * paint.uniform(0.3, 0.7) / len(sign) ** 0.6
        ImageDraw.Draw(face).text(
            middle, sign, paint.near(colour, 0.8), anchor="mm", font_size=height
        )
    return face


def write_puzzles(art: Art, folder: Path, count: int, seed: int) -> None:
    for side, share in SIDES.items():
        boards = round(count * share)
        shapes = {
            "pieces": (seams.SIDE, seams.SIDE, 3),
            "views": (gaps.SIDE, gaps.SIDE, 3),
            "tiles": (),
        }
        files = [
            np.lib.format.open_memmap(
                folder / f"board-{name}-{side}-{seed}.npy",
                "w+",
                np.uint8,
                (boards, side**2, *shape),
            )
            for name, shape in shapes.items()
        ]
        for number in range(boards):
            image, frame, board, has_gap = draw_puzzle(
                Painter(f"{seed} {side} {number}"), art, side
            )
            files[0][number] = seams.thumbnails(pieces.cut(image, frame))
            files[1][number] = frame.cells(image, gaps.SIDE)
            files[2][number] = [tile or (0 if has_gap else side**2) for tile in board.tiles]


def write_samples(art: Art, folder: Path, count: int, seed: int) -> None:
    """For the benchmark: puzzles whose pieces can all be told apart, with their `labels.tsv`."""
    lines = ["file\tkind\tmedium\tboard"]
    for number in itertools.count():
        side = 3 + len(lines) % 3
        image, frame, board, has_gap = draw_puzzle(Painter(f"{seed} {number}"), art, side)
        thumbs = stacked(pieces.cut(image, frame), 8)
        apart = np.abs(thumbs[:, None] - thumbs).max(axis=(2, 3, 4))
        if has_gap and (apart < _TOLD_APART).sum() == len(thumbs):
            image.save(folder / f"{number}.png")
            lines.append(f"{number}.png\tpicture\t{board.size}\t{board}")
        if len(lines) > count:
            break
    (folder / "labels.tsv").write_text("\n".join(lines), encoding="utf-8")
