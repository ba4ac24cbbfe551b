"""The words of a line, and which of them are tiles."""

import re
from typing import NamedTuple

from solver.notation.text import Line

WORD = re.compile(r"[^\s,;|/\[\](){}\"']+")
BARE_DIGITS = re.compile(r"(?=.{2,10}$)\d*[_.*xX-]?\d*")  # tiles with nothing between them
_BLANK = re.compile(r"[_.*xX-]{1,3}|None|null|nan|NaN")
# numpy and spreadsheets may write 13 as 13.0 or 1.3e+01.
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{0,20})?(?:[eE]\+?0?\d)?")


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
    return [Cell(line.number, word) for word in WORD.findall(line.text)]
