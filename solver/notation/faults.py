"""All that can be wrong with a text, each with its message."""

from enum import Enum
from functools import partial
from typing import Any

from solver.errors import InvalidBoardError
from solver.language import phrase, tr


class Fault(Enum):
    """A text is read in many ways. If all fail, the fault that stands highest here is reported."""

    # These end the reading at once.
    UNREADABLE = phrase("Cannot read {path}: {reason}.")
    TOO_LONG = phrase("The text is over the limit of 1 MB for one board.")
    WRONG_TYPE = phrase("A board is text or a sequence of tiles, not {kind}.")
    NOT_A_SIZE = phrase("{text!r} is not a size: write it like 4 or 5x3.")
    OTHER_SIZE = phrase("The board is {stated}, but the size given is {size}.")
    SEVERAL_OBJECTS = phrase("These are several JSON objects. Use --batch.")
    SEVERAL_BOARDS = phrase("These are several boards. Give one, or use --batch for all.")
    EXPORT = phrase(
        "This is an export of records, not a board. Drop its file on the game to import it."
    )
    NOT_UTF_8 = phrase("This text is not UTF-8, and its board cannot be read. Save it as UTF-8.")
    LEVEL = phrase(
        "This is the level {id}, whose blocks or alike tiles a board cannot have. "
        "Open it with --level {id}, where Space solves it."
    )
    UNCLEAR_GOAL = phrase(
        "The first of these two boards is the goal {name}, and their captions do not say which is "
        "the start. Label them Start and Goal, or name the goal with --goal."
    )
    EMPTY_OBJECT = phrase('This JSON object has no board in a "start" field.')
    POSITIONS = phrase(
        "List where each tile is on one line, the blank first, counting the cells from 0."
    )
    DIRECTIONS = phrase("These are directions, where a board is wanted.")
    UNSIZED_SCRAMBLE = phrase("A scramble needs the size of its board. Give it with --size.")
    UNKNOWN_GOAL = phrase("There is no goal {name!r}. Give a board or {presets}.")
    IN_GOAL = phrase("In the goal: {message}")
    # More than one board fits.
    UNCLEAR_BLANK = phrase("This could be {boards}. Write the blank as 0.")
    UNCLEAR_SHAPE = phrase(
        "{size.cells} numbers are the wrong count for a square: a {square} board needs "
        "{square.cells}, with 0 for the blank. This could be {boards}. "
        "Choose with --size {size.width}x{size.height}, or put / between the rows."
    )
    # The cause is plain.
    SHEET_ERROR = phrase("Line {line}: {word!r} is not a tile number, but a spreadsheet's error.")
    NO_ZERO = phrase(
        "The digits after 0x have no 0 for the blank. Write it, even if it comes first."
    )
    TWO_BOARDS = phrase("These are two boards, where only one is wanted.")
    ROWS_AGAINST_LINE = phrase(
        "The rows make a {found} board, but the first line, as rows then columns, says {size}."
    )
    # The slips: all but a few tiles are right, or they are right for a level.
    BLOCKS = phrase(
        "The -1 here is a block, which only a level can have. Open the level with --level, where "
        "Space solves it. If -1 is the blank, write it as 0 and count the tiles from 1."
    )
    REPEATED_TILE = phrase("Line {line}: tile {tile} is repeated, and tile {lost} is missing.")
    REPEATED_BLANK = phrase("Line {line}: the blank (0) is repeated, and tile {lost} is missing.")
    MISSING_BLANK = phrase("Line {line}: tile {tile} is repeated, and the blank (0) is missing.")
    LARGE_TILE = phrase(
        "Line {line}: {tile} is too large for a {size} board, whose tiles are 1 to {last}."
    )
    WORD_IN_GRID = phrase("Line {line}: {word!r} is not a tile number or a blank.")
    ALIKE_TILES = phrase(
        "Line {line}: tile {tile} is repeated, and only a level can have alike tiles. "
        "Open the level with --level, where Space solves it."
    )
    # Far from a board.
    WRONG_TILES = phrase(
        "Line {line}: {tile} is repeated or too large, and {count} tiles are missing."
    )
    EMPTY_CELL = phrase("Line {line}: an empty cell makes a second blank, so a tile is missing.")
    SIZE_LIMIT = phrase("The size {size} is outside the limits of 2×2 to 10×10.")
    SIZE_LINE = phrase("Line {line} says {stated}, but the size given is {size}.")
    ROWS_AGAINST_SIZE = phrase("The rows make a {found} board, but the size given is {size}.")
    COUNT_AGAINST_SIZE = phrase(
        "Line {line}: a {size} board needs {size.cells} numbers, not {count}."
    )
    UNEVEN_ROW = phrase("Line {line}: the row '{row}' has {count} numbers, not {size.width}.")
    ROW_OF_ONE = phrase("Line {line}: the row '{row}' has 1 number, not {size.width}.")
    TOO_MANY = phrase("There is more here than the 100 tiles of a 10×10 board, which is the limit.")
    WRONG_COUNT = phrase(
        "Line {line}: {count} numbers are the wrong count: "
        "a {square} board needs {square.cells}, with 0 for the blank."
    )
    STRAY_WORD = phrase(
        "Line {line}: {word!r} is not a tile number or a blank, so this is not a board."
    )
    NO_BOARD = phrase("There is no board here. Write one like 8 0 3/7 1 6/5 4 2.")


_ORDER = list(Fault)
SLIPS = _ORDER[_ORDER.index(Fault.BLOCKS) : _ORDER.index(Fault.WRONG_TILES)]
LEVEL_FAULTS = (Fault.BLOCKS, Fault.ALIKE_TILES)
OR = phrase(" or ")  # between the boards that a text could be


class ReadError(InvalidBoardError):
    def __init__(self, fault: Fault, **fields: Any) -> None:
        super().__init__(tr(fault.value).format(**fields))
        self.fault = fault
        self.fields = fields

    def __reduce__(self) -> tuple[object, ...]:  # a pool of processes pickles its errors
        return partial(type(self), self.fault, **self.fields), ()


class AmbiguousError(ReadError):
    """The text can be read as more than one board, so a size or a goal may settle it."""


class UnclearGoalError(ReadError):
    """Either of its two `boards` may be the goal, so a goal that is given settles it."""


def foremost(errors: list[ReadError]) -> ReadError:
    return min(errors, key=lambda error: _ORDER.index(error.fault))
