"""Tries every reading of a text, and accepts it only if exactly one board results."""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from solver.board import SIDES, Board, Size, tile_fault
from solver.errors import InvalidBoardError
from solver.notation.cells import Cell, Rows, words
from solver.notation.layouts import layouts
from solver.notation.text import TOO_MANY, Line, lines_of
from solver.notation.titles import board_lines, count_titles
from solver.wording import count

_SIZE_PREFIX = re.compile(r"(\d{1,9})[x×X](\d{1,9})\s*(?::|$)")
_MOST_WORDS = 200  # generous for 100 tiles and a size
_CLEAN = re.compile(r"\d{1,2}(?: \d{1,2}){3,99}")


class AmbiguousError(InvalidBoardError):
    """The text can be read as more than one board."""


class _Reading(NamedTuple):
    board: Board
    # The shape is known (given, or square), and a blank is marked. Either outranks a guess.
    certainty: tuple[bool, bool]


class _Fault(NamedTuple):
    closeness: int  # how near the reading came to a board: the nearest one's fault is reported
    message: str


def read_text(text: str, size: Size | None = None, first_line: int = 1) -> Board:
    if board := _read_clean(text, size):
        return board
    lines = [Line(number + first_line - 1, line) for number, line in lines_of(text)]
    lines, size = _without_size_prefix(lines, size)
    lines = board_lines(lines)
    found = sum(len(words(line)) for line in lines)
    if found > _MOST_WORDS:
        raise InvalidBoardError(TOO_MANY)
    if not found:
        raise InvalidBoardError("There is no board here. Write one like 8 0 3/7 1 6/5 4 2.")
    results = [result for rows in layouts(lines) for result in _readings(rows, size)]
    readings = [result for result in results if isinstance(result, _Reading)]
    if not readings:
        faults = [result for result in results if isinstance(result, _Fault)]
        raise InvalidBoardError(max(faults, key=lambda fault: fault.closeness).message)
    surest = max(reading.certainty for reading in readings)
    boards = list(dict.fromkeys(board for board, certainty in readings if certainty == surest))
    if len(boards) > 1 or not surest[0]:
        raise AmbiguousError(_ambiguity(boards, surest[1]))
    return boards[0]


def _read_clean(text: str, size: Size | None) -> Board | None:
    """A shortcut for a batch's usual line, a square board in plain numbers."""
    if not _CLEAN.fullmatch(text):
        return None
    tiles = tuple(map(int, text.split()))
    square = Size(isqrt(len(tiles)), isqrt(len(tiles)))
    if size in (None, square) and sorted(tiles) == list(range(square.cells)):
        return Board(*square, tiles)
    return None


def _without_size_prefix(lines: list[Line], size: Size | None) -> tuple[list[Line], Size | None]:
    """Takes off a `4x4:` in front of the tiles, as Tatham's Fifteen writes it."""
    for k, (number, text) in enumerate(lines[: count_titles(lines[:20]) + 1]):
        prefix = _SIZE_PREFIX.match(text)
        if prefix and (":" in prefix[0] or _more_than_digits(lines[k + 1 :])):
            stated = Size(int(prefix[1]), int(prefix[2])).checked()
            if size and size != stated:
                raise InvalidBoardError(
                    f"Line {number} says {stated}, but the size given is {size}."
                )
            return [Line(number, text[prefix.end() :]), *lines[k + 1 :]], stated
    return lines, size


def _more_than_digits(lines: list[Line]) -> bool:
    """Under `1x2`, rows of three digits would make it a row itself, with x for the blank."""
    return not all(re.fullmatch(r"\d{3}", line.text) for line in lines[:3])


def _readings(rows: Rows, size: Size | None) -> Iterator[_Reading | _Fault]:
    for cell in (cell for row in rows for cell in row if cell.tile is None):
        shown = cell.text if len(cell.text) <= 20 else cell.text[:20] + "…"
        yield _Fault(0, f"Line {cell.line}: {shown!r} is not a tile number or a blank.")
        return
    yield from _shaped(rows, size, stated=False)
    numbers = [cell.tile or 0 for cell in rows[0]]
    if len(rows) > 1 and len(numbers) <= 2 and min(numbers) > 1:
        stated, line = Size(numbers[-1], numbers[0]), rows[0][0].line  # `4`, or `rows columns`
        fits = stated.cells == sum(map(len, rows[1:]))
        likely = fits or len(rows[1]) != len(numbers)
        if size and size != stated:
            yield _Fault(3 * likely, f"Line {line} says {stated}, but the size given is {size}.")
        else:
            for result in _shaped(rows[1:], stated, stated=True):
                if isinstance(result, _Fault) and (fits or not likely):
                    result = result._replace(closeness=5 if fits else min(result.closeness, 1))
                yield result


def _shaped(rows: Rows, size: Size | None, stated: bool) -> Iterator[_Reading | _Fault]:
    cells = [cell for row in rows for cell in row]
    lines = len({cell.line for cell in cells})
    if len(rows) == 1 or (len(cells) == len(rows) and lines in (1, len(rows))):
        yield from _flat(cells, size, stated)
        return
    lengths = [len(row) for row in rows]
    width = (
        size.width if stated and size and len(set(lengths)) > 1 else max(lengths, key=lengths.count)
    )
    found = Size(width, len(rows))
    if odd := next((row for row in rows if len(row) != width), None):
        shown = " ".join(cell.text or "_" for cell in odd[:12])
        message = (
            f"Line {odd[0].line}: the row '{shown}' has {count(len(odd), 'number')}, not {width}."
        )
        yield _Fault(1 + stated, message)
    elif size and found != size:
        source = "the first line, as rows then columns, says" if stated else "the size given is"
        yield _Fault(2, f"The rows make a {found} board, but {source} {size}.")
    else:
        yield _tiled(cells, found, shape_known=True)


def _flat(cells: list[Cell], size: Size | None, stated: bool) -> Iterator[_Reading | _Fault]:
    total, side, line = len(cells), isqrt(len(cells)), cells[0].line
    if size is None and side * side == total > 1:
        size = Size(side, side)
    if size and size.cells == total:
        yield _tiled(cells, size, shape_known=True)
    elif size:
        yield _Fault(
            1 + stated, f"Line {line}: a {size} board needs {size.cells} numbers, not {total}."
        )
    elif total > 100:
        yield _Fault(1, TOO_MANY)
    else:
        yield _Fault(1, f"Line {line}: {_wrong_count(total)}")
        for width in SIDES:
            if total % width == 0 and total // width in SIDES:
                result = _tiled(cells, Size(width, total // width), shape_known=False)
                # One number away from a square, a wrong count is the likelier mistake.
                if isinstance(result, _Reading) or total not in (8, 10, 15, 24, 35, 48, 50, 63, 80):
                    yield result


def _tiled(cells: list[Cell], size: Size, shape_known: bool) -> _Reading | _Fault:
    try:
        size.checked()
    except InvalidBoardError as error:
        return _Fault(3 if min(size) > 1 else 0, str(error))
    tiles = [cell.tile or 0 for cell in cells]
    marked = 0 in tiles
    if not marked:
        tiles = [0 if tile == size.cells else tile for tile in tiles]
    half = len(tiles) // 2
    if half >= 4 and sorted(tiles[:half]) == sorted(tiles[half:]) == list(range(half)):
        return _Fault(
            5, "These are two boards. Give a goal with --goal, or many boards with --batch."
        )
    if fault := tile_fault(tiles, size):
        plain_cells = all(cell.text for cell in cells)
        return _Fault(3 + plain_cells, f"Line {cells[fault[0]].line}: {fault[1]}.")
    return _Reading(Board(*size, tuple(tiles)), (shape_known, marked))


def _wrong_count(total: int) -> str:
    side = min(SIDES, key=lambda side: abs(side * side - total))
    numbers = "1 number is" if total == 1 else f"{total} numbers are"
    return (
        f"{numbers} the wrong count: a {side}×{side} board needs {side**2}, with 0 for the blank."
    )


def _ambiguity(boards: list[Board], blank_marked: bool) -> str:
    options = " or ".join(f"{board.size} ({board})" for board in boards)
    if len({board.size for board in boards}) == 1:
        return f"This could be {options}. Write the blank as 0."
    size = boards[0].size
    remedy = f"Choose with --size {size.width}x{size.height}, or put / between the rows."
    message = f"could be {options}. {remedy}"
    if not blank_marked and isqrt(size.cells + 1) ** 2 == size.cells + 1:
        return f"{_wrong_count(size.cells)} With {size.cells} as the blank, it {message}"
    return f"{size.cells} numbers are the wrong count for a square. This {message}"
