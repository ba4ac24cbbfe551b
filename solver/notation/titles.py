"""Strips what surrounds a board: titles, labels, and the names in a printed array."""

import re
from itertools import pairwise, takewhile

from solver.notation.cells import BARE_DIGITS, words
from solver.notation.text import Line

_PYTHON = re.compile(r"\b(?:(?:np|numpy)\.)?(?:array(?=\()|u?int\d+\((\d+)\))|\bdtype=[\w.'\"<>]+")
_LABEL = re.compile(r"\A[{\s\"']{0,9}[^\W\d_][\w \"']{0,40}[=:]")


def board_lines(lines: list[Line]) -> list[Line]:
    lines = [Line(n, _PYTHON.sub(r"\1", text)) for n, text in lines]
    return [Line(n, _LABEL.sub("", text)) for n, text in lines[count_titles(lines) :]]


def count_titles(lines: list[Line]) -> int:
    """How many lines come before the board. The last line is never a title."""
    titles = takewhile(lambda pair: _is_title(*pair), pairwise(lines))
    return sum(1 for _ in titles)


def _is_title(line: Line, following: Line) -> bool:
    """A line of words, as against a row with a slip of the finger in it."""
    found, below = (words(Line(n, text[:1000])) for n, text in (line, following))
    # A label may stand before the first row, as in `Start: 1 2`, or be a title, as in `Level: 7`.
    if label := _LABEL.match(line.text):
        rest = line.text[label.end() :][:1000]
        tiles = [cell.tile for cell in words(Line(line.number, rest))]
        if "[" in rest or (len(tiles) == len(below) > 1 and None not in tiles):
            return False
    others = [cell.text for cell in found if cell.tile is None]
    if sum(cell.tile is not None and cell.tile <= 100 for cell in found) > max(2, len(others)):
        return False
    if len(others) == len(found) and not BARE_DIGITS.fullmatch(line.text):
        return any(character.isalpha() for character in "".join(others))
    if not any(re.search(r"[^\W\d_]{3}", word) for word in others):
        return False
    return 2 * len(others) >= len(found) or (found[0].tile is None and len(found) != len(below))
