"""Parts a stream of lines into the texts of single boards, looking ahead as little as it can."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import BinaryIO

from solver.board import SIDES, Size
from solver.notation.layouts import WORD
from solver.notation.readers import is_readable
from solver.notation.text import LONGEST, Line, plain_line, stream_lines
from solver.notation.titles import GOAL_LABEL, POSITIONS, is_title
from solver.runtime.threads import finished_within, in_background
from solver.tiles.paths import spelled_directions

_PATIENCE = 0.1  # seconds that a pipe gets to show that a whole board is only a grid's first row
_COUNT = re.compile(r"\d{1,7}[\s,;]*|(\d+)\s+\1|\d+[xX×]\d+")  # of boards, or of rows and columns
_COLUMN_NUMBERS = re.compile(r"[,;\t]0[,;\t]1[,;\t]2[,;\t]3[\d,;\t]*")
_WORDS = re.compile(r"[g-zG-Z]{2}")  # letters that are not hexadecimal digits
# Nine or more plain numbers with a blank among them, which need no second look.
_USUAL = re.compile(r"(?=.*\b0\b)(?:[\s,;/|\[\]]*+\d++){9,}+[\s,;/|\[\]]*")
_CAPTION = re.compile(r".*:|[^\W\d]{3,20} \d{1,9}")  # as in `Easy ones:` or `Case 2`
_BETWEEN_CELLS = re.compile(r"(?<=\w)-(?=\w)|&|\\\w*(?:\{\w*\})*")  # a dash, or LaTeX
_NUMBERING = re.compile(r"\s*\d{1,9}[.:)]?[\s,;]+")


class _Lines:
    """A stream in which the coming lines can be seen before they are taken."""

    def __init__(self, file: BinaryIO) -> None:
        self._lines = stream_lines(file)
        self._coming: Future[Line | None] | None = None
        self.ahead: list[Line | None] = []
        try:  # Windows's pipes claim to seek
            self._is_pipe = not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        except io.UnsupportedOperation:
            self._is_pipe = not file.seekable()

    def peek(self, k: int, wait: bool) -> Line | None:
        """The line after k others. None at the end, or if a silent pipe is not to be waited for."""
        if k == len(self.ahead):
            if self._is_pipe and not wait:
                self._coming = self._coming or in_background(lambda: next(self._lines, None))
                if not finished_within(self._coming, _PATIENCE):
                    return None
            self.ahead.append(self._coming.result() if self._coming else next(self._lines, None))
            self._coming = None
        return self.ahead[k]


def boards_in(
    file: BinaryIO, size: Size | None = None, is_whole: Callable[[str], object] = lambda text: False
) -> Iterator[Line]:
    """The text of each board, good or bad, with the number of its first line. A line that
    `is_whole` has another kind of puzzle, and is given as it stands."""
    lines = _Lines(file)
    style = ""  # the first board sets it: "lines", "numbered" or "grids"
    heading: Line | None = None
    footnote = ""  # a caption that says where each tile is holds for every list below it
    while lines.peek(0, wait=True) and (line := lines.ahead.pop(0)):
        if len(line.text) > LONGEST or (style == "lines" and _USUAL.fullmatch(line.text)):
            yield Line(line.number, line.text + footnote)
            continue
        if is_whole(line.text):
            heading = line._replace(text="")  # something has been answered
            yield line
            continue
        footnote = f"\n# {said[0]}" if (said := POSITIONS.search(line.text)) else footnote
        plain = plain_line(line.number, line.text)
        # A data frame's header would pass for a board, but the row below it is numbered 0.
        below = not style and _COLUMN_NUMBERS.fullmatch(line.text) and lines.peek(0, wait=False)
        if not (plain.text or plain.with_hash) or (below and below.text.startswith("0")):
            continue
        one_way = len(set(spelled_directions(line.text)) & set("UDLR")) == 1
        below = one_way and lines.peek(0, wait=False)
        if below and _is_heading(plain, style) and not spelled_directions(below.text):
            continue  # above boards, `Left` or `left 3` is a title and no scramble
        if style != "numbered" and (grid := _grid(line, lines, size, style == "lines")):
            style = "grids"
            line = grid
        elif not plain.text and not is_readable(line.text, size):
            continue  # a comment after all
        elif style in ("", "numbered") and (rest := _unnumbered(line, size, style == "numbered")):
            style = "numbered"
            line = rest
        elif _is_heading(plain, style) and not is_readable(line.text, size):
            heading = heading or (None if plain.text == "0" else line)
            continue
        else:
            style = style or ("lines" if is_readable(line.text, size) else "")
            heading = line._replace(text="")  # something has been answered
        yield Line(line.number, line.text + footnote)
    if heading and heading.text and not style:
        yield heading  # with no board below it, it was meant as one


def _is_heading(line: Line, style: str) -> bool:
    """A count or a title. Among one-line boards, only a caption is one."""
    labels_goal = GOAL_LABEL.search(line.text.replace("positions", "position"))
    if (labels_goal and line.text.endswith(":")) or line.text.startswith("{"):
        return False
    if style in ("lines", "numbered"):
        return bool(_CAPTION.fullmatch(line.text))
    return bool(_COUNT.fullmatch(line.text)) or is_title(line, Line(0, ""))


def _unnumbered(line: Line, size: Size | None, expected: bool) -> Line | None:
    """The line without the number in front of its board, if it has one."""
    if not (number := _NUMBERING.match(line.text)):
        return None
    rest = line._replace(text=line.text[number.end() :])
    with_it = is_readable(line.text, size)
    without_it = is_readable(rest.text, size)
    if expected:
        return rest if without_it or not with_it else None
    return rest if without_it and not with_it and len(_cells(line)) != 1 else None


def _cells(line: Line) -> list[str]:
    plain = plain_line(line.number, line.text[:1000])
    text = plain.text if re.search(r"\b0\b", plain.text) else plain.with_hash or plain.text
    found = WORD.findall(_BETWEEN_CELLS.sub(" ", text.rpartition(":")[2]))
    if len(found) == 1 and re.fullmatch(r"[\w.*-]{3,6}", text):
        return list(text)
    return [cell.lstrip("0") or "0" for cell in found]


def _grid(first: Line, lines: _Lines, size: Size | None, must_read: bool) -> Line | None:
    """The grid that begins with this line, if one does. Its rows are taken from the stream."""
    rows = [first]
    seen = _cells(first)
    used = looked = 0  # how many of the coming lines are in the grid, and have been looked at
    width = len(seen)
    plain = plain_line(first.number, first.text)
    if width not in SIDES or any(len(cell) > 3 and cell.isdecimal() for cell in seen):
        return None
    whole = is_readable(first.text, size)
    if spelled_directions(first.text) or (size and (whole or not 0 <= size.width - width <= 1)):
        return None
    could_be_row = whole or plain.with_hash or re.fullmatch(r"[\w.*]{3,6}|\D+", plain.text)
    if _is_heading(plain, ""):
        if not could_be_row:
            return None
        must_read = must_read or not plain.with_hash  # or else two titles would pass for two rows
    while len(rows) < (size.height if size else SIDES[-1]) and looked - used < 40:
        # Only a pipe that is in the middle of a grid is waited for.
        unfinished = not whole if len(rows) == 1 else len(rows) < (size.height if size else width)
        if not (line := lines.peek(looked, wait=unfinished and (len(rows) > 1 or width < 4))):
            break
        looked += 1
        if len(cells := _cells(line)) != width and not plain_line(line.number, line.text).text:
            continue  # a comment
        if not (plain.text or len(cells) == width) or not _follows(line, cells, rows, seen, width):
            break
        rows = [*rows, line]
        used = looked
        seen = seen + cells
        width = max(width, len(cells))
    texts = {row.number: row.text for row in rows}  # each row keeps its line number
    text = "\n".join(texts.get(number, "") for number in range(first.number, max(texts) + 1))
    if len(rows) == 1 or (must_read and not is_readable(text, size)):
        return None
    del lines.ahead[:used]
    return Line(first.number, text)


def _follows(line: Line, cells: list[str], rows: list[Line], seen: list[str], width: int) -> bool:
    """Whether a line is the next row: about as long as the others, and mostly of new tiles."""
    if len(cells) < 2 or abs(len(cells) - width) > 1 or line.number - rows[-1].number > 100:
        return False
    gap = len(rows) > 1 and line.number - rows[-1].number > rows[1].number - rows[0].number
    if gap and not re.match(r"\s*[|│]", line.text):
        return False  # an empty line has ended the grid
    titles = re.search(r"\d", line.text) and _WORDS.search(line.text) and is_title(line, rows[-1])
    return not titles and 2 * len(set(cells) - set(seen)) >= len(cells)
