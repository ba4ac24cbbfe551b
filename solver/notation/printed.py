"""Takes apart what Slidewise itself prints or copies, so that it can be pasted back."""

import re
from typing import NamedTuple

from solver.notation.text import plain
from solver.notation.titles import GOAL_LABEL

# As `solve` prints a board, and as a copied average lists one.
_BOARD = re.compile(r"Board: ?([\d /]+) ?\(\d+×\d+\)|\d+\. \(?(?:[\d:.]+|DNF)\)?  ([\d ]+/[\d /]+)")
_SCRAMBLE = re.compile(r"\W*Scramble: ?([\d /]+)")
_DIRECTIONS = re.compile(r"(?:Directions:|.* _) ?([UDLR][UDLR\d]*)")  # _ was the · of a batch
_TILES = re.compile(r"Tiles to move: *\d[\d ]*")
_BLANK_PATH = re.compile(r"Blank path: *(\d[\d ]*)")
_MOST_LINES = 20_000  # --watch prints a board for each move
HEADER_WITHIN = 20  # lines: a title, or Excel's `sep=;`, may come before it
_OUR_COLUMNS = ("finished", "difficulty", "slides")


class Printed(NamedTuple):
    boards: list[str]
    goal: list[str]  # lines that someone has added
    moves: str  # directions, or tiles with their label
    blank_path: list[int]
    has_only_moves: bool


def printed_parts(text: str) -> Printed:
    """All other lines are remarks."""
    lines = [plain(line).strip() for line in text.splitlines()[:_MOST_LINES]]
    board = _SCRAMBLE if is_shared_solve("\n".join(lines)) else _BOARD

    def matches(pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return [found for line in lines if (found := pattern.fullmatch(line))]

    moves = [found[1] for found in matches(_DIRECTIONS)] + [found[0] for found in matches(_TILES)]
    paths = [found[1] for found in matches(_BLANK_PATH)]
    labelled = next((n for n, line in enumerate(lines) if GOAL_LABEL.match(line)), len(lines))
    return Printed(
        boards=[found[1] or found[2] for found in matches(board)],
        goal=lines[labelled:],
        moves=next(iter(moves), ""),
        blank_path=[int(cell[:9]) for cell in next(iter(paths), "").split()],
        has_only_moves=0 < len(moves) + len(paths) == sum(map(bool, lines)),
    )


def is_shared_solve(text: str) -> bool:
    """The text is already plain, so its · are _."""
    heading, label, rest = text.partition("Scramble:")
    return bool(label) and ("Slidewise _ " in heading or "(ms):" in rest)


def is_export(text: str) -> bool:
    """Whether it is the CSV of a player's records."""
    top = text[:5000].lower().splitlines()[:HEADER_WITHIN]
    return any(all(name in line for name in _OUR_COLUMNS) and "{" not in line for line in top)
