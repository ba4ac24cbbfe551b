"""Strips what surrounds a board: titles, labels, and the names in a printed array."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from solver.notation.cells import BARE_DIGITS, words
from solver.notation.text import Line

_PYTHON = re.compile(r"\b(?:(?:np|numpy)\.)?(?:array(?=\()|u?int\d+\((\d+)\))|\bdtype=[\w.'\"<>]+")
_LABEL = re.compile(r"\A[{\s\"']{0,9}[^\W\d_][\w \"']{0,40}[=:]")
# With no colon, or with more than words before it: `easy 1 2`, `3) 1 2`, `8-puzzle (hard): 1 2`.
_LOOSE_LABELS = [
    re.compile(pattern)
    for pattern in (
        r".{1,80}(?::|=|\bis\b)",
        r"\d{1,9}(?:\)|\.(?!.*\d\.))\s",
        r"(?:\"?(?!None|null|nan|NaN|blank)[^\W\d_]{2}[\w-]{0,40}\"?[\s,;]+){1,6}(?:- )?",
        r"[^\W\d_]{3,20} \d{1,9}[\s,;.)]+(?:- )?",
    )
]
START_LABEL = re.compile(r"\W{0,9}(?:start|initial|from|board|puzzle|scrambled?)", re.IGNORECASE)
GOAL_LABEL = re.compile(
    r"\b(?:goal|target|final|end|solved)(?:[ _]?(?:state|board|position|configuration))?"
    r"(?:[\"']? ?[:=]|[\s,;]*$|(?= +[\d\[]))|->|=>|→",
    re.IGNORECASE,
)
_COLUMN_NAMES = re.compile(r"\W*a\W+b\W*\n\W*\d", re.IGNORECASE)  # not two hexadecimal tiles


def board_lines(lines: list[Line]) -> list[Line]:
    return next(bodies(lines))


def bodies(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines that may be the board. The likeliest come first; then come those with a line that
    looked like a title kept as a row, and those with a looser label taken off."""
    lines = [line._replace(text=_PYTHON.sub(r"\1", line.text)) for line in lines]
    titles = count_titles(lines)
    yield [_without(_LABEL, line) for line in lines[titles:]]
    for first in range(titles, max(titles - 10, -1), -1):
        body = [_without(_LABEL, line) for line in lines[first:]]
        if first < titles and not _COLUMN_NAMES.match(f"{body[0].text}\n{body[1].text}"):
            yield body
        if body and first >= titles - 1:
            labels = (label for label in _LOOSE_LABELS if label.match(lines[first].text))
            yield from ([_without(label, lines[first]), *body[1:]] for label in labels)


def _without(label: re.Pattern[str], line: Line) -> Line:
    end = found.end() if (found := label.match(line.text)) else 0
    return line._replace(text=line.text[end:], indent=line.indent + end)


def count_titles(lines: list[Line]) -> int:
    """How many lines come before the board. The last line is never a title."""
    titles = takewhile(lambda pair: is_title(*pair), pairwise(lines))
    return sum(1 for _ in titles)


def is_title(line: Line, following: Line) -> bool:
    """A line of words, as against a row with a slip of the finger in it."""
    found, below = (words(Line(0, each.text[:1000])) for each in (line, following))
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
