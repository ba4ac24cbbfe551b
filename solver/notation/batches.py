"""Parts a stream of lines into the texts of single boards, looking ahead as little as it can."""

import io
import os
import re
import stat
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from typing import BinaryIO

from solver.board import SIDES, Size
from solver.errors import InvalidBoardError
from solver.notation.cells import WORD
from solver.notation.documents import read_document
from solver.notation.readings import AmbiguousError
from solver.notation.text import LONGEST, Line, plain_line, stream_lines
from solver.notation.titles import GOAL_LABEL, is_title
from solver.runtime.threads import finished_within, in_background

_PATIENCE = 0.1  # seconds that a pipe gets to show that a whole board is only a grid's first row
_COUNT = re.compile(r"\d{1,7}[\s,;]*|(\d+)\s+\1|\d+[xX×]\d+")  # of boards, or of rows and columns
_COLUMN_NUMBERS = re.compile(r"[,;\t]0[,;\t]1[,;\t]2[,;\t]3[\d,;\t]*")
_WORDS = re.compile(r"[g-zG-Z]{2}")  # letters that are not hexadecimal digits
_SEPARATORS = str.maketrans(",;/|[]", "      ")
_CAPTION = re.compile(r".*:|[^\W\d]{3,20} \d{1,9}")  # as in `Easy ones:` or `Case 2`
_NUMBERING = re.compile(r"\s*\d{1,9}[.:)]?[\s,;]+")


def _is_pipe(file: BinaryIO) -> bool:
    try:
        return not stat.S_ISREG(os.fstat(file.fileno()).st_mode)  # Windows's pipes claim to seek
    except io.UnsupportedOperation:
        return not file.seekable()


class _Lines:
    """A stream in which the next line can be seen before it is taken."""

    def __init__(self, file: BinaryIO) -> None:
        self._lines, self._is_pipe = stream_lines(file), _is_pipe(file)
        self._ahead: deque[Line] = deque()
        self._coming: Future[Line | None] | None = None

    def take(self, wait: bool = True) -> Line | None:
        """The next line. None at the end, or if a pipe is silent and there is no need to wait."""
        if self._ahead:
            return self._ahead.popleft()
        if self._coming is None:
            if wait or not self._is_pipe:
                return next(self._lines, None)
            self._coming = in_background(lambda: next(self._lines, None))
        if not wait and not finished_within(self._coming, _PATIENCE):
            return None
        coming, self._coming = self._coming, None
        return coming.result()

    def put_back(self, lines: list[Line]) -> None:
        self._ahead.extendleft(reversed(lines))


def boards_in(file: BinaryIO, size: Size | None = None) -> Iterator[Line]:
    """The text of each board, good or bad, with the number of its first line."""
    lines, style = _Lines(file), ""  # the first board sets it: "lines", "numbered" or "grids"
    heading: Line | None = None
    while line := lines.take():
        if len(line.text) > LONGEST or (style == "lines" and _is_usual(line.text)):
            yield line
            continue
        plain = plain_line(line.number, line.text)
        if not (plain.text or plain.with_hash):
            continue
        if not style and _COLUMN_NUMBERS.fullmatch(line.text) and _index_follows(lines):
            continue
        if style != "numbered" and (grid := _grid(line, lines, size, style == "lines")):
            style = "grids"
            yield grid
        elif not plain.text and not _is_board(line, size):
            continue  # a comment after all
        elif style in ("", "numbered") and (rest := _unnumbered(line, size, style == "numbered")):
            style = "numbered"
            yield rest
        elif _is_heading(plain, style) and not _is_board(line, size):
            heading = heading or (None if plain.text == "0" else line)
        else:
            style = style or ("lines" if _is_board(line, size) else "")
            heading = line._replace(text="")  # something has been answered
            yield line
    if heading and heading.text and not style:
        yield heading  # with no board below it, it was meant as one


def _index_follows(lines: _Lines) -> bool:
    """A data frame's header would pass for a board, but its first row is numbered 0."""
    following = lines.take(wait=False)
    lines.put_back([following] if following else [])
    return following is not None and following.text.startswith("0")


def _is_usual(text: str) -> bool:
    """Plain numbers with a blank among them, which need no second look."""
    numbers = text.translate(_SEPARATORS).split()
    return len(numbers) > 8 and "0" in numbers and "".join(numbers).isdecimal()


def _is_board(line: Line, size: Size | None) -> bool:
    try:
        read_document(line.text, size)
    except InvalidBoardError as error:
        return isinstance(error, AmbiguousError)
    return True


def _is_heading(line: Line, style: str) -> bool:
    """A count or a title. Among one-line boards, only a caption is one."""
    if (GOAL_LABEL.search(line.text) and line.text.endswith(":")) or line.text.startswith("{"):
        return False
    if style in ("lines", "numbered"):
        return bool(_CAPTION.fullmatch(line.text))
    return bool(_COUNT.fullmatch(line.text)) or is_title(line, Line(0, ""))


def _unnumbered(line: Line, size: Size | None, expected: bool) -> Line | None:
    """The line without the number in front of its board, if it has one."""
    if not (number := _NUMBERING.match(line.text)):
        return None
    rest = line._replace(text=line.text[number.end() :])
    if expected:
        return rest if _is_board(rest, size) or not _is_board(line, size) else None
    if len(_cells(line)) == 1 or _is_board(line, size):
        return None
    return rest if _is_board(rest, size) else None


def _cells(line: Line) -> list[str]:
    plain = plain_line(line.number, line.text[:1000])
    text = plain.text
    if plain.with_hash and not re.search(r"\b0\b", text):
        text = plain.with_hash
    found = WORD.findall(re.sub(r"(?<=\w)-(?=\w)", " ", text.rpartition(":")[2]))
    if len(found) == 1 and re.fullmatch(r"[\w.*-]{3,6}", text):
        return list(text)
    return [cell.lstrip("0") or "0" for cell in found]


def _grid(first: Line, lines: _Lines, size: Size | None, must_read: bool) -> Line | None:
    """The grid that begins with this line, if one does. Its rows are taken from the stream."""
    rows, seen = [first], _cells(first)
    taken: list[Line] = []  # looked at, but not part of the grid
    width, plain = len(seen), plain_line(first.number, first.text)
    if width not in SIDES or any(len(cell) > 3 and cell.isdecimal() for cell in seen):
        return None
    whole = _is_board(first, size)
    if size and (whole or not 0 <= size.width - width <= 1):
        return None
    could_be_row = whole or plain.with_hash or re.fullmatch(r"[\w.*]{3,6}|\D+", plain.text)
    if _is_heading(plain, ""):
        if not could_be_row:
            return None
        must_read = must_read or not plain.with_hash  # or else two titles would pass for two rows
    while len(rows) < (size.height if size else SIDES[-1]) and len(taken) < 40:
        # Only a pipe that is in the middle of a grid is waited for.
        unfinished = not whole if len(rows) == 1 else len(rows) < (size.height if size else width)
        if not (line := lines.take(wait=unfinished and (len(rows) > 1 or width < 4))):
            break
        taken.append(line)
        cells, is_comment = _cells(line), not plain_line(line.number, line.text).text
        if is_comment and len(cells) != width:
            continue
        if not _continues(rows, seen, width, line, cells) or (
            not plain.text and len(cells) != width
        ):
            break
        rows, taken, seen, width = [*rows, line], [], seen + cells, max(width, len(cells))
    grid = _joined(rows)
    if len(rows) == 1 or (must_read and not _is_board(grid, size)):
        lines.put_back(rows[1:] + taken)
        return None
    lines.put_back(taken)
    return grid


def _continues(rows: list[Line], seen: list[str], width: int, line: Line, cells: list[str]) -> bool:
    """Whether a line is the next row: about as long as the others, and mostly of new tiles."""
    if len(cells) < 2 or abs(len(cells) - width) > 1 or line.number - rows[-1].number > 100:
        return False
    gap = len(rows) > 1 and line.number - rows[-1].number > rows[1].number - rows[0].number
    if gap and not re.match(r"\s*[|│]", line.text):
        return False  # an empty line has ended the grid
    if re.search(r"\d", line.text) and _WORDS.search(line.text) and is_title(line, rows[-1]):
        return False
    return 2 * len(set(cells) - set(seen)) >= len(cells)


def _joined(rows: list[Line]) -> Line:
    """One text, in which each row keeps its line number."""
    texts = {row.number: row.text for row in rows}
    numbers = range(rows[0].number, rows[-1].number + 1)
    return Line(rows[0].number, "\n".join(texts.get(number, "") for number in numbers))
