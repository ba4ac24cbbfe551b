"""How often a shuffled picture is read wholly right, and how long that takes."""

import io
import time
from argparse import Namespace
from random import Random

from PIL import Image, ImageOps

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.pictures.files import from_file
from solver.pictures.reading import PictureReading, is_sure, read
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tools.benchmark.common import ROOT, report

_PIXELS = 600


def screenshot(picture: Image.Image, puzzle: TilePuzzle, gap: float, random: Random) -> Image.Image:
    """The puzzle's start as a JPEG, with gaps and a blank of any colour."""
    width, height = puzzle.size
    side = _PIXELS // max(width, height)
    whole = picture.resize((side * width, side * height))
    lost = round(gap * side)
    colour = tuple(random.randbytes(3))
    image = Image.new("RGB", whole.size, colour)
    for cell, home in enumerate(puzzle.destinations()):
        x, y = home % width * side, home // width * side
        tile = whole.crop((x + lost, y + lost, x + side - lost, y + side - lost))
        if cell == puzzle.start.blank:
            tile.paste(random.choice((colour, tuple(random.randbytes(3)))), (0, 0, *tile.size))
        image.paste(tile, (cell % width * side + lost, cell // width * side + lost))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return Image.open(file).convert("RGB")


def measure(options: Namespace) -> None:
    folder = options.pictures or ROOT / "assets" / "pictures"
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".jpg", ".png"))
    if not paths:
        raise SystemExit(f"There are no .jpg or .png files in {folder}.")
    pictures = [ImageOps.fit(from_file(path).as_image(), (_PIXELS, _PIXELS)) for path in paths]
    for side in (3, 4, 5):
        for given in (False, True):
            _measure(pictures * options.rounds, Size(side, side), given, Random(options.seed))


def _measure(pictures: list[Image.Image], size: Size, given: bool, random: Random) -> None:
    goal = preset(size)
    slowest = 0.0
    right = 0
    warned = 0
    false_alarms = 0
    for picture in pictures:
        puzzle = TilePuzzle(shuffled(goal, random), goal)
        image = screenshot(picture, puzzle, 0.02, random)
        finished = picture.resize((256, 256)) if given else None
        began = time.perf_counter()
        try:
            reading = read(image, size)
        except InvalidBoardError:
            warned += 1
            continue
        if finished and isinstance(reading, PictureReading):
            reading = reading.again(finished=finished)
        slowest = max(slowest, time.perf_counter() - began)
        right += reading.puzzle == puzzle
        warned += reading.puzzle != puzzle and not is_sure(reading)
        false_alarms += reading.puzzle == puzzle and not is_sure(reading)
    report(
        f"{len(pictures)} shuffled {size}{', with the finished picture' if given else ''}",
        f"{right} wholly right ({right / len(pictures):.1%}), {false_alarms} of them unsure",
        f"{warned} of the other {len(pictures) - right} unsure or refused",
        f"slowest {slowest:.2f} s",
    )
