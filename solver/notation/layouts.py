"""From lines to rows of cells. The same mark can part rows or cells, so there are several ways."""

import re
from collections.abc import Iterator

from solver.notation.cells import BARE_DIGITS, WORD, Cell, Rows
from solver.notation.text import Line

_CHARACTERS = re.compile(r"[0-9A-Za-z_.*-]{2,36}")
_DASH = re.compile(r"(?<=[\w.*])(?:-| - )(?=[\w.*])")
_OPENING, _CLOSING = re.compile(r"[\[({]"), re.compile(r"[\])}]")


def layouts(lines: list[Line]) -> Iterator[Rows]:
    """Each way to part the lines."""
    versions = [lines]
    if sum(len(_DASH.findall(line.text)) for line in lines) > 1:  # one dash would be the blank
        versions.append([Line(line.number, _DASH.sub(" ", line.text)) for line in lines])
    for version in versions:
        for rows in _by_separators(version):
            yield rows
            yield from _without_frame(rows)


def _by_separators(lines: list[Line]) -> Iterator[Rows]:
    text = "".join(line.text for line in lines)
    row_marks = ["/;|"]
    if ";" in text or "|" in text:
        row_marks += ["/", "/;", "/|"]
    for marks in row_marks:
        rows = _rows(lines, marks)
        filled = [_filled(row) for row in rows]
        yield from _as_digits(filled)
        yield filled
        yield from _as_characters(filled)
        if filled != rows:
            yield from _with_empty_cells(rows)
    if (mended := _with_column_filled(lines) or _with_gap_filled(lines)) != lines:
        yield [_filled(row) for row in _rows(mended, "/")]


def _filled(row: list[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.text]


def _unbracketed(lines: list[Line]) -> Iterator[tuple[int, str, bool]]:
    """Stretches of text between brackets, with their line, and whether each continues a row:
    inside brackets a line end parts nothing, and a closing bracket ends a row."""
    row_is_open, depth = False, 0
    for number, text, *_ in lines:
        for k, part in enumerate(_CLOSING.split(text)):
            if k:
                row_is_open, depth = False, max(depth - 1, 0)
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
            if not any(cell.text for cell in row):
                continue
            if continues and k == 0 and rows:
                rows[-1] = _filled(rows[-1]) + row
            else:
                rows.append(row)
    return rows


def _with_empty_cells(rows: Rows) -> Iterator[Rows]:
    """Empty cells as blanks, once empty columns are gone. A first row may be a size, set apart."""
    first = _filled(rows[0])
    sized = len(first) <= 2 and sum(len(_filled(row)) for row in rows[1:]) >= 3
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
        if cells and len(cells) <= 5 and all(BARE_DIGITS.fullmatch(cell.text) for cell in cells):
            if len(cells) == len(body) or (len(body) == 1 and len(cells[0].text) > 2):
                yield size + [[Cell(line, character) for character in text] for line, text in cells]
            return


def _as_characters(rows: Rows) -> Iterator[Rows]:
    """The same with letters among the digits, as in 123456789ABCDEF0 or dac/gbe/.hf."""
    size = rows[:1] if len(rows) > 1 and all(len(cell.text) == 1 for cell in rows[0]) else []
    cells = [cell for row in rows[len(size) :] for cell in row]
    if (
        len(cells) <= 6
        and len(rows) - len(size) in (1, len(cells))
        and all(_CHARACTERS.fullmatch(cell.text) for cell in cells)
        and any(re.search("[a-wA-W]", cell.text) for cell in cells)
    ):
        yield size + [[Cell(line, character) for character in text] for line, text in cells]


def _without_frame(rows: Rows) -> Iterator[Rows]:
    """A data frame's body, without the numbers of its columns, of its rows, or of both."""
    if len(rows) < 2:
        return
    header, body = _filled(rows[0]), rows[1:]
    if len(body) > 1 and len(header) == len(body[0]) > 1 and _counts(header, 0):
        yield body
    if len(body) > 1 and len(header) == len(body[0]) - 1 and _counts(header, 0, 1):
        rows = body
    elif len(rows) * len(rows[0]) < 8:
        return  # too small to tell an index from a slip
    if all(len(row) > 2 for row in rows) and _counts([row[0] for row in rows], 0, 1):
        yield [row[1:] for row in rows]


def _counts(cells: list[Cell], *firsts: int) -> bool:
    numbers = [cell.tile if cell.text[:1].isdigit() else None for cell in cells]
    return any(numbers == list(range(first, first + len(cells))) for first in firsts)


def _with_column_filled(lines: list[Line]) -> list[Line] | None:
    """Puts a blank in the column that a row lacks, if all line up and no other blank is there."""
    texts = [" " * line.indent + line.text for line in lines]
    spans = [[word.span() for word in WORD.finditer(text)] for text in texts]
    model = max(spans, key=len)
    short = [k for k, row in enumerate(spans) if len(row) == len(model) - 1]
    if not short or any(re.search(r"[^\w ]|_|\b0+\b", text) for text in texts):
        return None
    k = short[-1]
    for edge in (0, 1):  # lined up at the left, or the right
        edges = [[span[edge] for span in row] for row in spans]
        columns = [span[edge] for span in model]
        if all(row == columns for row in edges if len(row) == len(columns)):
            holes = [n for n, column in enumerate(columns) if column not in edges[k]]
            if len(holes) == 1:
                row = WORD.findall(texts[k])
                row.insert(holes[0], "_")
                return [*lines[:k], Line(lines[k].number, " ".join(row)), *lines[k + 1 :]]
    return None


def _with_gap_filled(lines: list[Line]) -> list[Line]:
    """Puts a blank in a hole inside a row, even if the grid is framed or only roughly lined up."""
    spans = [[word.span() for word in WORD.finditer(line.text)] for line in lines]
    model = max(range(len(lines)), key=lambda k: len(spans[k]))
    short = [k for k, row in enumerate(spans) if len(row) == len(spans[model]) - 1]
    if not short:
        return lines
    k = short[-1]  # an earlier one can only be the size
    text = lines[k].text
    for shift in (0, len(text) - len(lines[model].text)):  # lined up at the left, or the right
        cells = [text[max(a + shift, 0) : max(b + shift, 0)] for a, b in spans[model]]
        holes = [n for n, cell in enumerate(cells) if not WORD.search(cell)]
        if len(holes) == 1 and set(cells[holes[0]]) == {" "}:
            at = spans[model][holes[0]][1] + shift - 1
            filled = Line(lines[k].number, f"{text[:at]}_{text[at + 1 :]}")
            return [*lines[:k], filled, *lines[k + 1 :]]
    return lines
