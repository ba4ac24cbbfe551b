"""Tries every layout of one board's lines, chooses a shape for each, and checks the tiles. The
lines are accepted only if exactly one board results."""

import re
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from solver.board import SIDES, Board, Size, tile_fault
from solver.language import tr
from solver.notation.faults import (
    LEVEL_FAULTS,
    OR,
    SLIPS,
    AmbiguousError,
    Fault,
    ReadError,
    foremost,
)
from solver.notation.layouts import LEFT_OUT, Cell, Rows, layouts, tiles_of, words
from solver.notation.text import SHEET_ERROR, Line
from solver.notation.titles import bodies, without_size

_MOST_WORDS = 200  # generous for 100 tiles and a size
_MOST_HASH_ROWS = 4


class _Reading(NamedTuple):
    board: Board
    # The shape is known (given, or square), no cell is left out, and a blank is marked.
    certainty: tuple[bool, bool, bool]


_Result = _Reading | ReadError


def read_lines(lines: list[Line], size: Size | None) -> Board:
    """A # is the blank if that makes a larger board than a comment does."""
    plain = _results(lines, size)
    cells = _most_cells(plain)
    marked = any(isinstance(result, _Reading) and all(result.certainty) for result in plain)
    slips: list[_Result] = []
    for row in [line for line in lines if line.with_hash][-_MOST_HASH_ROWS:]:
        version = [line._replace(text=line.with_hash) if line is row else line for line in lines]
        results = _results(version, size)
        if _most_cells(results) > cells:
            return _chosen(results)
        # Without its # row, a board with a slip in it could pass for a smaller one with no blank.
        if not marked and any((cell.tile or 0) > cells for cell in words(Line(0, row.with_hash))):
            slips += [r for r in results if isinstance(r, ReadError) and r.fault in SLIPS]
    return _chosen(slips or plain)


def _most_cells(results: list[_Result]) -> int:
    return max((r.board.size.cells for r in results if isinstance(r, _Reading)), default=0)


def _is_close(result: _Result) -> bool:
    """Only a board or a slip shows that an unlikely way to read the text was meant."""
    return isinstance(result, _Reading) or result.fault in SLIPS


def _results(lines: list[Line], size: Size | None) -> list[_Result]:
    for line in lines:
        if (error := SHEET_ERROR.search(line.text)) and re.search(r"[1-9]", line.text):
            return [ReadError(Fault.SHEET_ERROR, line=line.number, word=error[0])]
    lines, size = without_size([line for line in lines if line.text], size)
    results: list[_Result] = []
    for k, body in enumerate(bodies(lines)):
        count = sum(len(words(line)) for line in body)
        found: list[_Result] = [ReadError(Fault.TOO_MANY if count else Fault.NO_BOARD)]
        if 0 < count <= _MOST_WORDS:
            found = [result for rows in layouts(body) for result in _readings(rows, size)]
        if _most_cells(found) > _most_cells(results) > 0:
            results = []  # they threw away a row that this reading uses
        results += filter(_is_close, found) if k else found
    return results


def _chosen(results: list[_Result]) -> Board:
    readings = [result for result in results if isinstance(result, _Reading)]
    if not readings:
        raise foremost([result for result in results if isinstance(result, ReadError)])
    surest = max(reading.certainty for reading in readings)
    boards = list(dict.fromkeys(board for board, certainty in readings if certainty == surest))
    if len(boards) == 1 and surest[0]:
        return boards[0]
    size = boards[0].size
    listed = tr(OR).join(f"{board.size} ({board})" for board in boards)
    fault = Fault.UNCLEAR_BLANK if all(b.size == size for b in boards) else Fault.UNCLEAR_SHAPE
    raise AmbiguousError(fault, boards=listed, size=size, square=_square(size.cells))


def _readings(rows: Rows, size: Size | None) -> list[_Result]:
    cells = [cell for row in rows for cell in row]
    results = _under_a_size(rows, size) + _shaped(rows, size, stated=False)
    if cells[-1] == LEFT_OUT:  # if it is no board even so, the short row is the fault to report
        return [result for result in results if isinstance(result, _Reading)]
    if not (stray := next((cell for cell in cells if cell.tile is None), None)):
        return results
    tiles = [cell.tile for cell in cells if cell.tile is not None]
    in_grid = (
        len(rows) > 1
        and all(len(row) == len(rows[0]) for row in rows)
        and any(cell.tile is not None and cell.line == stray.line for cell in cells)
        and len(cells) / 2 < len(tiles) == len(set(tiles) & set(range(len(cells))))
    )
    word = stray.text if len(stray.text) <= 20 else stray.text[:20] + "…"
    fault = Fault.WORD_IN_GRID if in_grid else Fault.STRAY_WORD
    return [*filter(_is_close, results), ReadError(fault, line=stray.line, word=word)]


def _under_a_size(rows: Rows, size: Size | None) -> list[_Result]:
    """The first row as the size: `4`, or `rows columns`."""
    numbers = [cell.tile or 0 for cell in rows[0]]
    if len(rows) == 1 or len(numbers) > 2 or min(numbers) < 2:
        return []
    stated = Size(numbers[-1], numbers[0])
    line = rows[0][0].line
    likely = stated.cells == sum(map(len, rows[1:])) or len(rows[1]) != len(numbers)
    if size and size != stated:
        return [ReadError(Fault.SIZE_LINE, line=line, stated=stated, size=size)] if likely else []
    return [r for r in _shaped(rows[1:], stated, stated=True) if likely or _is_close(r)]


def _shaped(rows: Rows, size: Size | None, stated: bool) -> list[_Result]:
    cells = [cell for row in rows for cell in row]
    lines = len({cell.line for cell in cells})
    if len(rows) == 1 or (len(cells) == len(rows) and lines in (1, len(rows))):
        return list(_flat(cells, size))
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    found = Size(size.width if stated and size and len(set(lengths)) > 1 else usual, len(rows))
    if odd := next((row for row in rows if len(row) != found.width), None):
        fault = Fault.UNEVEN_ROW if len(odd) > 1 else Fault.ROW_OF_ONE
        shown = " ".join(str(cell.tile or cell.text or "_") for cell in odd[:12])
        return [ReadError(fault, line=odd[0].line, row=shown, count=len(odd), size=found)]
    if size and found != size:
        fault = Fault.ROWS_AGAINST_LINE if stated else Fault.ROWS_AGAINST_SIZE
        return [ReadError(fault, found=found, size=size)]
    return [_tiled(cells, found)]


def _flat(cells: list[Cell], size: Size | None) -> Iterator[_Result]:
    count = len(cells)
    line = cells[0].line
    square = _square(len(cells))
    if (size or square).cells == count:
        yield _tiled(cells, size or square)
    elif size:
        yield ReadError(Fault.COUNT_AGAINST_SIZE, line=line, size=size, count=count)
    elif not 1 < count <= 100:
        yield ReadError(Fault.TOO_MANY if count > 1 else Fault.NO_BOARD)
    else:
        yield ReadError(Fault.WRONG_COUNT, line=line, count=count, square=square)
        for width in SIDES:
            if count % width == 0 and count // width in SIDES:
                result = _tiled(cells, Size(width, count // width), shape_known=False)
                # One number away from a square, a wrong count is the likelier mistake.
                is_clear = isinstance(result, _Reading) or result.fault in LEVEL_FAULTS
                if is_clear or abs(count - square.cells) > 1:
                    yield result


def _square(cells: int) -> Size:
    side = max(round(sqrt(cells)), SIDES[0])
    return Size(side, side)


def _tiled(cells: list[Cell], size: Size, shape_known: bool = True) -> _Result:
    if not (tiles := tiles_of(cells)) or min(size) < SIDES[0]:
        return ReadError(Fault.NO_BOARD)
    if max(size) > SIDES[-1]:
        return ReadError(Fault.SIZE_LIMIT, size=size)
    marked = 0 in tiles
    if not marked:
        tiles = [0 if tile == size.cells else tile for tile in tiles]
    if not (wrong := tile_fault(tiles, size)):
        return _Reading(Board(*size, tuple(tiles)), (shape_known, cells[-1] != LEFT_OUT, marked))
    half = len(tiles) // 2
    missing = sorted(set(range(size.cells)).difference(tiles))
    line = cells[wrong[0]].line
    tile = tiles[wrong[0]]
    if half >= 4 and sorted(tiles[:half]) == sorted(tiles[half:]) == list(range(half)):
        return ReadError(Fault.TWO_BOARDS)
    if fault := _level_fault(cells, len(missing)):
        return ReadError(fault, line=line, tile=tile)
    if len(missing) > size.cells / 4:
        return ReadError(Fault.WRONG_TILES, line=line, tile=tile, count=len(missing))
    if tiles.count(0) > 1 and not all(cell.text for cell in cells):
        return ReadError(Fault.EMPTY_CELL, line=line)
    if tile >= size.cells:
        return ReadError(Fault.LARGE_TILE, line=line, tile=tile, size=size, last=size.cells - 1)
    fault = Fault.REPEATED_TILE if missing[0] else Fault.MISSING_BLANK
    return ReadError(fault if tile else Fault.REPEATED_BLANK, line=line, tile=tile, lost=missing[0])


def _level_fault(cells: list[Cell], missing: int) -> Fault | None:
    """For cells as a level lists them: one 0, tiles from 1 with none skipped, and -1 for blocks."""
    texts = [cell.text for cell in cells]
    kinds = set(texts) - {"-1"}
    if texts.count("0") != 1 or kinds != set(map(str, range(len(kinds)))):
        return None
    if "-1" in texts:
        return Fault.BLOCKS
    return Fault.ALIKE_TILES if missing > 1 else None  # one repeat is likelier to be a typo


def may_hide_a_block(goal: Board) -> bool:
    """Whether this is how a level's goal with one block, such as `-1 1 2/3 4 5/6 7 0`, is read:
    with -1 as the blank and the tiles counted from 0, so that its first tile comes last."""
    return [tile for tile in goal.tiles if tile] == [*range(2, goal.size.cells), 1]


def check_for_block(start: Board, goal: Board, goal_text: str) -> None:
    """Either board alone is a fair one with -1 for its blank. Only the pair shows a block."""
    is_minus_one = re.search(r"(?<![\w.])-1\b", goal_text)
    if is_minus_one and start.blank == goal.blank and may_hide_a_block(goal):
        raise ReadError(Fault.BLOCKS)
