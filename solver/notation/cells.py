"""From lines to rows of cells. The same mark can part rows or cells, so there are several ways."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from solver.errors import InvalidBoardError
from solver.notation.text import Line

_BLANK = re.compile(r"[_.*xX-]{1,3}|None|null|nan|NaN")
_NUMBER = re.compile(
    r"\d{1,12}(?:\.\d{0,20})?(?:[eE]\+?0?\d)?"
)  # numpy and spreadsheets write 1.3e+01
_WORDS = re.compile(r"[^\s,;|/\[\](){}\"']+")
_BARE = re.compile(r"(?=.{2,10}$)\d*[_.*xX-]?\d*")
_PYTHON = re.compile(r"\b(?:(?:np|numpy)\.)?(?:array(?=\()|u?int\d+\((\d+)\))|\bdtype=[\w.'\"<>]+")
_LABEL = re.compile(r"\A[{\s\"']{0,9}[^\W\d_][\w \"']{0,40}[=:]")
_OPENING, _CLOSING = re.compile(r"[\[({]"), re.compile(r"[\])}]")
TOO_MANY = "There are more numbers here than the 100 of a 10×10 board, which is the limit."
_MOST_WORDS = 400  # generous for 100 tiles, a size and a title


class Cell(NamedTuple):
    line: int
    text: str  # empty for a spreadsheet's empty cell

    @property
    def tile(self) -> int | None:
        if _NUMBER.fullmatch(self.text):
            return int(number) if (number := float(self.text)).is_integer() else None
        return 0 if not self.text or _BLANK.fullmatch(self.text) else None


Rows = list[list[Cell]]


def words(line: Line) -> list[Cell]:
    return [Cell(line.number, word) for word in _WORDS.findall(line.text)]


def board_lines(lines: list[Line]) -> list[Line]:
    """The lines without titles, labels and the names in a printed array."""
    if len(lines) > _MOST_WORDS:
        raise InvalidBoardError(TOO_MANY)
    lines = [Line(n, _PYTHON.sub(r"\1", text)) for n, text in lines]
    first = count_titles(lines)
    lines = [Line(n, _LABEL.sub("", text)) for n, text in lines[first:]]
    if sum(len(_WORDS.findall(line.text)) for line in lines) > _MOST_WORDS:
        raise InvalidBoardError(TOO_MANY)
    return lines


def count_titles(lines: list[Line]) -> int:
    """How many lines come before the board. The last line is never a title."""
    titles = takewhile(lambda pair: _is_title(*pair), pairwise(lines))
    return sum(1 for _ in titles)


def _is_title(line: Line, following: Line) -> bool:
    """A line of words, as against a row with a slip of the finger in it."""
    found, below = (words(Line(n, text[:1000])) for n, text in (line, following))
    if label := _LABEL.match(
        line.text
    ):  # `start = [[1, 2],` or `Start: 1 2`, as against `Level: 7`
        rest = line.text[label.end() :][:1000]
        tiles = [cell.tile for cell in words(Line(line.number, rest))]
        if "[" in rest or (len(tiles) == len(below) > 1 and None not in tiles):
            return False
    others = [cell.text for cell in found if cell.tile is None]
    if sum(cell.tile is not None and cell.tile <= 100 for cell in found) > max(2, len(others)):
        return False
    if len(others) == len(found) and not _BARE.fullmatch(line.text):
        return any(character.isalpha() for character in "".join(others))
    if not any(re.search(r"[^\W\d_]{3}", word) for word in others):
        return False
    return 2 * len(others) >= len(found) or (found[0].tile is None and len(found) != len(below))


def _unbracketed(lines: list[Line]) -> Iterator[tuple[int, str, bool]]:
    """Stretches of text between brackets, with their line, and whether each continues a row:
    inside brackets a line end parts nothing, and a closing bracket ends a row."""
    row_is_open, depth = False, 0
    for number, text in lines:
        for k, part in enumerate(_CLOSING.split(text)):
            if k:
                row_is_open, depth = False, max(depth - 1, 0)
            *outside, inside = _OPENING.split(part)
            depth += len(outside)
            content = " ".join([*(piece for piece in outside if _WORDS.search(piece)), inside])
            if _WORDS.search(content):
                yield number, content, row_is_open
                row_is_open = depth > 0


def layouts(lines: list[Line]) -> Iterator[Rows]:
    """Each way to part the lines."""
    text = "".join(line.text for line in lines)
    row_marks = ["/;|"]
    if ";" in text or "|" in text:
        row_marks += ["/", "/;", "/|"]
    for marks in row_marks:
        rows = _rows(lines, marks)
        filled = [[cell for cell in row if cell.text] for row in rows]
        yield from _as_digits(filled)
        yield filled
        if filled != rows:
            yield from _with_empty_cells(rows)
    if (mended := _with_gap_filled(lines)) != lines:
        yield [[cell for cell in row if cell.text] for row in _rows(mended, "/")]


def _rows(lines: list[Line], row_marks: str) -> Rows:
    rows: Rows = []
    for number, text, continues in _unbracketed(lines):
        for k, part in enumerate(re.split(f"[{row_marks}]", text)):
            fields = re.split(r"[,;|]\t?|\t", part)
            row = [Cell(number, word) for f in fields for word in _WORDS.findall(f) or [""]]
            if not any(cell.text for cell in row):
                continue
            if continues and k == 0 and rows:
                rows[-1] = [cell for cell in rows[-1] if cell.text] + row
            else:
                rows.append(row)
    return rows


def _with_empty_cells(rows: Rows) -> Iterator[Rows]:
    """Empty cells as blanks, once empty columns are gone. A first row may be a size, set apart."""
    first = [cell for cell in rows[0] if cell.text]
    sized = len(first) <= 2 and sum(bool(cell.text) for row in rows[1:] for cell in row) >= 3
    for size, body in [([], rows), *[([first], rows[1:])] * sized]:
        used = sorted({k for row in body for k, cell in enumerate(row) if cell.text})
        if len(body) == 1:  # with no other row to show the margins, the blank may be at either end
            left, right = used[0], used[-1] + 1
            for start, end in ((left, right), (left, right + 1), (max(left - 1, 0), right)):
                yield [*size, body[0][start:end]]
        elif len({len(row) for row in body}) == 1 or all(_is_full(row, used) for row in body):
            yield size + [[row[k] for k in used] for row in body]


def _is_full(row: list[Cell], columns: list[int]) -> bool:
    """Among rows of unequal length, an empty cell at the end may only be a frame or a separator."""
    return len(row) > columns[-1] and bool(row[columns[-1]].text)


def _as_digits(rows: Rows) -> Iterator[Rows]:
    """A character a tile, as in 867254301 or 867/254/301, perhaps after a size."""
    for size, body in (([], rows), (rows[:1], rows[1:])):
        cells = [cell for row in body for cell in row]
        if cells and len(cells) <= 5 and all(_BARE.fullmatch(cell.text) for cell in cells):
            if len(cells) == len(body) or (len(body) == 1 and len(cells[0].text) > 2):
                yield size + [[Cell(line, character) for character in text] for line, text in cells]
            return


def _with_gap_filled(lines: list[Line]) -> list[Line]:
    """Puts a blank where one row of a grid that is lined up by spaces has a hole."""
    spans = [[word.span() for word in _WORDS.finditer(line.text)] for line in lines]
    counts = sorted(map(len, spans[-2:]))
    short = [k for k, row in enumerate(spans) if len(row) == counts[-1] - 1]
    for k in short[-1:]:
        text, other = lines[k].text, k - 1 if k and len(spans[k - 1]) == counts[-1] else k + 1
        for shift in (0, len(text) - len(lines[other].text)) if other < len(lines) else ():
            # Set against the next row by their left ends, or else by their right ends.
            cells = [text[max(a + shift, 0) : max(b + shift, 0)] for a, b in spans[other]]
            holes = [n for n, cell in enumerate(cells) if not _WORDS.search(cell)]
            if len(holes) == 1 and set(cells[holes[0]]) == {" "}:
                at = spans[other][holes[0]][1] + shift - 1
                filled = lines[k]._replace(text=f"{text[:at]}_{text[at + 1 :]}")
                return [*lines[:k], filled, *lines[k + 1 :]]
    return lines
