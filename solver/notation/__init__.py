"""Reads boards in the forms that people have them in. docs/solving.md lists the forms.

text.py turns bytes into lines, titles.py drops what is not the board, layouts.py parts the rest
into rows in each way that the separators allow, and readings.py keeps the one that is a board.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from solver.board import Board, Size
from solver.errors import InvalidBoardError
from solver.notation.readings import AmbiguousError, read_text
from solver.notation.text import Line, decode, read_file
from solver.puzzle import Puzzle
from solver.puzzle.goals import PRESETS, preset

BoardLike = Board | str | bytes | os.PathLike[str] | Iterable[Any]
SizeLike = int | str | tuple[int, int]


def read_size(size: SizeLike) -> Size:
    """4, "4", "5x3" or (5, 3), which is width by height."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×X]\s*(\d{1,9})\s*)?", text)):
        raise InvalidBoardError(f"{size!r} is not a size: write it like 4 or 5x3.")
    return Size(int(sides[1]), int(sides[2] or sides[1])).checked()


def read_board(source: BoardLike, size: Size | None = None) -> Board:
    if isinstance(source, Board):
        if size and source.size != size:
            raise InvalidBoardError(f"The board is {source.size}, but the size given is {size}.")
        return source
    if isinstance(source, Line):
        return read_text(source.text, size, source.number)
    if isinstance(source, os.PathLike):
        source = read_file(source)
    if isinstance(source, bytes):
        source = decode(source)
    return read_text(source if isinstance(source, str) else _as_list(source), size)


def _as_list(item: object, depth: int = 0) -> str:
    """A sequence as the text of a list, so that one set of rules reads both."""
    if (
        isinstance(item, Iterable)
        and not isinstance(item, str | bytes | Set | Mapping)
        and depth < 2
    ):
        items = [_as_list(part, depth + 1) for part in islice(item, 1000)]
        return f"[{', '.join(items)}]"
    if depth == 0:
        raise InvalidBoardError(
            f"A board is text or a sequence of tiles, not {type(item).__name__}."
        )
    text = str(item).strip()
    return f"[{text}]" if depth == 1 and re.search(r"[\s,]", text) else text or "_"


def read_goal(goal: BoardLike | None, size: Size | None = None) -> Board | str:
    """A board, or the name of a preset."""
    if goal is None:
        return PRESETS[0]
    if isinstance(goal, str) and re.fullmatch(r"[a-z][a-z_ -]+", name := goal.strip().lower()):
        if name not in PRESETS:
            raise InvalidBoardError(
                f"There is no goal {goal!r}. Give a board or {', '.join(PRESETS)}."
            )
        return name
    try:
        try:
            return read_board(goal)
        except AmbiguousError:
            if size is None:
                raise
            return read_board(goal, size)
    except InvalidBoardError as error:
        raise type(error)(f"In the goal: {error}") from None


def read_puzzle(
    start: BoardLike, goal: BoardLike | None = None, size: SizeLike | None = None
) -> Puzzle:
    """Where one board's shape is unclear, the other's settles it."""
    if isinstance(start, Iterator):
        start = _as_list(start)  # it may be read twice
    try:
        board = read_board(start, None if size is None else read_size(size))
    except AmbiguousError as ambiguity:
        try:
            shaped = read_goal(goal)
        except AmbiguousError:
            raise ambiguity from None
        if isinstance(shaped, str):
            raise
        board, goal = read_board(start, shaped.size), shaped
    target = read_goal(goal, board.size)
    return Puzzle(board, preset(board.size, target) if isinstance(target, str) else target)
