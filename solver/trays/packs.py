"""A text with a tray on each of its lines."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solver.errors import InvalidBoardError
from solver.language import tr
from solver.notation.text import LONGEST, decode
from solver.trays.moves import is_solved
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import is_a_tray, read_tray
from solver.trays.text import one_line
from solver.trays.tray import Tray

MOST_IN_A_PACK = 5_000
_FIRST_LINES = 30  # among which a pack has two trays
_LONGEST_LINE = 1_000
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)")
# A line with only numbers is a board, or one row of a grid.
_MAY_BE_A_TRAY = re.compile(r"tray|[^\s\d,]{2}.*/|/.*[^\s\d,]{2}|(\d)\1.*/.*\1\1|[A-Za-z.]{36}")


class Pack(NamedTuple):
    lines: list[str]  # in our own notation, each once
    problems: list[str]  # a sentence for each line that was left out
    repeats: int  # lines that were left out since an earlier one has the same tray
    has_guesses: bool  # some line left its goal or its signs to custom


def tray_on(line: str) -> str:
    """The tray on a line, without its comment. Empty if the line has no tray."""
    text = _COMMENT.sub("", line).strip()
    return text if _MAY_BE_A_TRAY.search(text) and is_a_tray(text) else ""


def _lines_of(content: str | bytes) -> list[str]:
    """Each line without its comment, as far as the longest text goes."""
    text = decode(content[:LONGEST]) if isinstance(content, bytes) else content[:LONGEST]
    return [_COMMENT.sub("", line[:_LONGEST_LINE]).strip() for line in text.splitlines()]


def playable_tray(text: str, remarks: list[str]) -> Tray:
    """The text's tray, if it has something left to solve. Each guess is added to `remarks`."""
    tray = TrayPuzzle(read_tray(text, remark=remarks.append)).playable().start
    if is_solved(tray):
        raise InvalidBoardError(tr("This puzzle is solved already."))
    return tray


def is_a_pack(content: str | bytes) -> bool:
    """Whether two of its first lines are each a whole tray."""
    whole = 0
    for text in islice(filter(None, _lines_of(content[: 50 * _LONGEST_LINE])), _FIRST_LINES):
        with suppress(InvalidBoardError):
            whole += bool(tray_on(text) and playable_tray(text, []))
        if whole == 2:
            return True
    return False


def read_pack(content: str | bytes) -> Pack:
    texts = {number: text for number, text in enumerate(_lines_of(content), 1) if text}
    if len(content) > LONGEST or len(texts) > MOST_IN_A_PACK:
        raise InvalidBoardError(
            tr(
                "A pack can have up to {most:,} puzzles, in up to 1 MB. Put some of these lines in "
                "a file of their own.",
                most=MOST_IN_A_PACK,
            )
        )
    lines = []
    problems = []
    remarks: list[str] = []
    for number, text in texts.items():
        try:
            lines.append(one_line(playable_tray(text, remarks)))
        except InvalidBoardError as error:
            problems.append(tr("Line {line}: {message}", line=number, message=error))
    distinct = list(dict.fromkeys(lines))
    return Pack(distinct, problems, len(lines) - len(distinct), bool(remarks))
