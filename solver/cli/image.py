"""`solve --image`: the board that a screenshot or a photo shows. Only this pays for Pillow."""

from argparse import Namespace
from typing import NamedTuple

from solver.cli.arguments import UsageError, goal_and_size
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.pictures import files
from solver.pictures.reading import NumberReading, PictureReading, Reading, is_sure, read
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle


class Seen(NamedTuple):
    puzzle: TilePuzzle
    doubt: str | None  # what needs checking, if anything
    remark: str | None  # how its numbers differ from those in the image, if they do


def read_image(arguments: Namespace) -> Seen:
    if arguments.text or arguments.batch is not None:
        raise UsageError(tr("--image goes with neither a board nor --batch."))
    goal, size = goal_and_size(arguments)
    try:
        reading = read(files.from_file(arguments.image).as_image(), size)
    except files.PictureError as error:
        raise InvalidBoardError(str(error)) from None
    if arguments.goal is not None:
        reading = reading.towards(
            preset(reading.frame.size, goal) if isinstance(goal, str) else goal
        )
    remark = None
    if isinstance(reading, NumberReading) and (missing := reading.numbers.missing):
        remark = tr("The image has no {n}, so each higher number is one less here.", n=missing)
    return Seen(reading.puzzle, None if is_sure(reading) else _doubt(reading), remark)


def _doubt(reading: Reading) -> str:
    puzzle = reading.puzzle
    tiles = ", ".join(map(str, sorted(puzzle.start.tiles[cell] for cell in reading.doubtful)))
    if isinstance(reading, PictureReading) and not reading.as_expected:
        return tr(
            "The reading is unsure: the picture that fits best cannot be reached by sliding. "
            "Either the game is unsolvable, or these tiles were mixed up: {tiles}.",
            tiles=tiles,
        )
    if not reading.doubtful:
        return tr("The reading is unsure. Check the board against the puzzle.")
    if reading.as_expected or not puzzle.solvable():
        return tr(
            "The reading is unsure of these tiles: {tiles}. Check them against the puzzle.",
            tiles=tiles,
        )
    return tr(
        "The reading is unsure: this board cannot reach the usual goal, so it is "
        "solved towards blank-first. If that is not its goal, check these tiles: "
        "{tiles}.",
        tiles=tiles,
    )
