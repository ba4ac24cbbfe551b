"""From lines to rows of cells, and from cells to tiles. Each can be done in several ways."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from string import ascii_lowercase, digits
from typing import NamedTuple

from solver.notation.text import Line

WORD = re.compile(r"[^\s,;|/\[\](){}\"']+")
BARE_DIGITS = re.compile(r"(?=.{2,10}$)\d*[_.*xX-]?\d*")  # tiles with nothing between them
_BLANK = re.compile(r"[_.*xX-]{1,3}|None|null|nan|NaN")
# numpy and spreadsheets may write 13 as 13.0 or 1.3e+01.
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{0,20})?(?:[eE]\+?0?\d)?")
_LETTERS = {letter: tile for tile, letter in enumerate(ascii_lowercase, 1)}
_HEXADECIMAL = {digit: tile for tile, digit in enumerate(digits + ascii_lowercase)}
_CHARACTERS = re.compile(r"[0-9A-Za-z_.*-]{2,36}")
_DASH = re.compile(r"(?<=[\w.*])(?:-| - )(?=[\w.*])")
_OPENING = re.compile(r"[\[({]")
_CLOSING = re.compile(r"[\])}]")
_FRAME_OR_BLANK = re.compile(r"[^\w ]|_|\b0+\b")
_LEFT, _RIGHT = 0, 1  # the ends of a span


class Cell(NamedTuple):
    line: int
    text: str  # empty for a spreadsheet's empty cell

    @property
    def tile(self) -> int | None:
        if _NUMBER.fullmatch(self.text):
            return int(number) if (number := float(self.text)).is_integer() else None
        return 0 if not self.text or _BLANK.fullmatch(self.text) else None


Rows = list[list[Cell]]
LEFT_OUT = Cell(0, "_")  # a last blank that the text does not have


def words(line: Line) -> list[Cell]:
    return [Cell(line.number, word) for word in WORD.findall(line.text)]


def layouts(lines: list[Line]) -> Iterator[Rows]:
    """Each way to part the lines."""
    dashes = sum(len(_DASH.findall(line.text)) for line in lines)  # a single one would be the blank
    undashed = [line._replace(text=_DASH.sub(" ", line.text), indent=0) for line in lines]
    for version in [lines, undashed] if dashes > 1 else [lines]:
        for rows in _by_separators(version):
            yield rows
            yield from _without_frame(rows)
            if len(rows) > 1 and len(rows[-1]) == len(rows[-2]) - 1 and _ends_early(rows, version):
                yield [*rows[:-1], [*rows[-1], LEFT_OUT]]


def _ends_early(rows: Rows, lines: list[Line]) -> bool:
    """Whether nothing hints at an earlier blank: a wide gap, a #, a lone 07 or empty quotes."""
    text = "\n".join(" " * line.indent + line.text for line in lines)
    gaps = re.split(r"[\w.]+", text)[-2:0:-1]  # before each word, from the last one back
    width = len(rows[-2]) if len(gaps) >= sum(map(len, rows)) - 1 else 1  # 1 for bare digits
    # Above the second of two rows there is no break to compare with, so its own must be bare.
    pairs = islice(zip_longest(gaps, gaps[width:]), max(width - 1, 1))
    wide = any(len(gap) > len(above or gap.rstrip(" ")) for gap, above in pairs)
    marked = any(line.with_hash for line in lines) or len(re.findall(r"\b0\d|\"\"|''", text)) == 1
    return not (wide or marked) and all(cell.tile for row in rows for cell in row)


def _by_separators(lines: list[Line]) -> Iterator[Rows]:
    may_part_cells = any(";" in line.text or "|" in line.text for line in lines)
    for row_marks in ("/;|", "/", "/;", "/|") if may_part_cells else ("/",):
        rows = _rows(lines, row_marks)
        filled = [_filled(row) for row in rows]
        yield filled
        yield from _as_characters(filled)
        if filled != rows:
            yield from _with_empty_cells(rows)
    if mended := _with_gap_filled(lines):
        yield [_filled(row) for row in _rows(mended, "/")]


def _filled(row: list[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.text]


def _unbracketed(lines: list[Line]) -> Iterator[tuple[int, str, bool]]:
    """Stretches of text between brackets, with their line, and whether each continues a row:
    inside brackets a line end parts nothing, and a closing bracket ends a row."""
    row_is_open = False
    depth = 0
    for number, text, *_ in lines:
        for k, part in enumerate(_CLOSING.split(text)):
            if k:
                row_is_open = False
                depth = max(depth - 1, 0)
            *outside, inside = _OPENING.split(part)
            depth += len(outside)
            content = " ".join([*(piece for piece in outside if WORD.search(piece)), inside])
            if WORD.search(content):
                yield number, content, row_is_open
                row_is_open = depth > 0


def _rows(lines: list[Line], row_marks: str) -> Rows:
    rows: Rows = []
    for number, text, continues in _unbracketed(lines):
        for k, part in enumerate(re.split(f"[{row_marks}]", text)):
            fields = re.split(r"[,;|]\t?|\t", part)
            row = [Cell(number, word) for f in fields for word in WORD.findall(f) or [""]]
            if _filled(row) and continues and k == 0 and rows:
                rows[-1] = _filled(rows[-1]) + row
            elif _filled(row):
                rows.append(row)
    return rows


def _with_empty_cells(rows: Rows) -> Iterator[Rows]:
    """Empty cells as blanks, once empty columns are gone. A first row may be a size, set apart."""
    first = _filled(rows[0])
    sized = len(first) <= 2 and sum(len(_filled(row)) for row in rows[1:]) >= 3
    for size, body in [([], rows), ([first], rows[1:])] if sized else [([], rows)]:
        used = sorted({k for row in body for k, cell in enumerate(row) if cell.text})
        left, right = used[0], used[-1] + 1
        if len(body) == 1:  # with no other row to show the margins, the blank may be at either end
            for start, end in ((left, right), (left, right + 1), (max(left - 1, 0), right)):
                yield [*size, body[0][start:end]]
        # Among rows of unequal length, an empty cell at the end may only be a frame or a separator.
        elif len(set(map(len, body))) == 1 or all(_filled(row[right - 1 :]) for row in body):
            yield size + [[row[k] for k in used] for row in body]


def _as_characters(rows: Rows) -> Iterator[Rows]:
    """A character a tile, as in 867254301, 867/254/301 or dac/gbe/.hf, perhaps after a size."""
    for size, body in (([], rows), (rows[:1], rows[1:])):
        cells = [cell for row in body for cell in row]
        texts = [cell.text for cell in cells]
        lettered = re.search("[a-wA-W]", "".join(texts))
        most, pattern = (6, _CHARACTERS) if lettered else (5, BARE_DIGITS)
        if 0 < len(cells) <= most and all(map(pattern.fullmatch, texts)):
            if len(cells) == len(body) or (len(body) == 1 and (lettered or len(texts[0]) > 2)):
                yield size + [[Cell(line, character) for character in text] for line, text in cells]
            return


def _without_frame(rows: Rows) -> Iterator[Rows]:
    """A data frame's body, without the numbers of its columns, of its rows, or of both."""
    header = _filled(rows[0])
    body = rows[1:]
    if len(body) > 1 and len(header) == len(body[0]) > 1 and _counts(header, 0):
        yield body
    if len(body) > 1 and len(header) == len(body[0]) - 1 and _counts(header, 0, 1):
        rows = body
    elif not body or len(rows) * len(rows[0]) < 8:
        return  # too small to tell an index from a slip
    if all(len(row) > 2 for row in rows) and _counts([row[0] for row in rows], 0, 1):
        yield [row[1:] for row in rows]


def _counts(cells: list[Cell], *firsts: int) -> bool:
    numbers = [cell.tile if cell.text[:1].isdigit() else None for cell in cells]
    return any(numbers == list(range(first, first + len(cells))) for first in firsts)


def _with_gap_filled(lines: list[Line]) -> list[Line] | None:
    """Puts a blank in the column that one row lacks, if the rows line up well enough to tell."""
    counts = [len(WORD.findall(line.text)) for line in lines]
    full = lines[counts.index(max(counts))]
    short = [place for place, count in enumerate(counts) if count == max(counts) - 1]
    if not short:
        return None
    place = short[-1]  # an earlier one can only be the size
    row = lines[place]
    text = _filled_in_exact_grid(row, lines) or _filled_inside(row, full)
    if not text:
        return None
    return [*lines[:place], Line(row.number, text), *lines[place + 1 :]]


def _spans(line: Line) -> list[tuple[int, int]]:
    """The columns at which each word begins and ends."""
    return [word.span() for word in WORD.finditer(" " * line.indent + line.text)]


def _filled_in_exact_grid(row: Line, lines: list[Line]) -> str | None:
    """In a bare grid that lines up exactly and has no other blank, the hole may be at an edge."""
    if any(_FRAME_OR_BLANK.search(line.text) for line in lines):
        return None
    cells = WORD.findall(row.text)
    full_rows = [spans for spans in map(_spans, lines) if len(spans) > len(cells)]
    for side in (_LEFT, _RIGHT):
        columns = [span[side] for span in full_rows[0]]
        lined_up = all([span[side] for span in spans] == columns for spans in full_rows)
        taken = [span[side] for span in _spans(row)]
        holes = [place for place, column in enumerate(columns) if column not in taken]
        if lined_up and len(holes) == 1:
            cells.insert(holes[0], "_")
            return " ".join(cells)
    return None


def _filled_inside(row: Line, full: Line) -> str | None:
    """A hole inside a row shows even if the grid is framed or only roughly lined up."""
    text = row.text
    by_left_ends = -full.indent
    by_right_ends = len(text) - len(full.text) - full.indent
    for shift in (by_left_ends, by_right_ends):
        spans = [(begin + shift, end + shift) for begin, end in _spans(full)]
        cells = [text[max(begin, 0) : max(end, 0)] for begin, end in spans]
        holes = [place for place, cell in enumerate(cells) if not WORD.search(cell)]
        if len(holes) == 1 and set(cells[holes[0]]) == {" "}:
            _, end = spans[holes[0]]
            return f"{text[: end - 1]}_{text[end:]}"
    return None


def tiles_of(cells: list[Cell]) -> list[int]:
    """The tiles by the first alphabet that has a name for every cell, if one has."""
    whole = (tiles for tiles in _alphabets(cells) if tiles and None not in tiles)
    return [tile or 0 for tile in next(whole, [])]


def _alphabets(cells: list[Cell]) -> Iterator[list[int | None]]:
    numbers = [cell.tile for cell in cells]
    yield numbers
    # The blank is -1, and the tiles count from 0 if there is a 0.
    from_zero = any(cell.tile == 0 and cell.text[:1].isdigit() for cell in cells)
    shifted = [tile + 1 if from_zero and tile is not None else tile for tile in numbers]
    yield [0 if cell.text in ("-1", "-1.0") else shifted[k] for k, cell in enumerate(cells)]
    if len(cells) > 10 and any(numbers):  # with no digits, it is letters
        yield _characters(cells, _HEXADECIMAL)
    yield [0 if cell.text.lower() in ("b", "blank") else cell.tile for cell in cells]
    yield _characters(cells, _LETTERS)


def _characters(cells: list[Cell], names: dict[str, int]) -> list[int | None]:
    """An x is the blank, unless the board is large enough to have a tile of that name."""
    names = names if names["x"] < len(cells) else names | {"x": 0}
    tiles = [names.get(cell.text.lower(), 0 if cell.tile == 0 else None) for cell in cells]
    return tiles if 0 in tiles else []  # with no blank, these are only words
