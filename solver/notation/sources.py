"""From a file, a text or a sequence to a board, a goal or a puzzle."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from solver.board import Board, Size
from solver.errors import InvalidBoardError
from solver.notation.batches import boards_in
from solver.notation.faults import AmbiguousError, Fault, ReadError, UnclearGoalError
from solver.notation.printed import is_export
from solver.notation.readers import Document, SizeLike, is_readable, read_size, read_text
from solver.notation.shapes import check_for_block, may_hide_a_block
from solver.notation.text import LONGEST, Line, as_text, decode, plain, read_file
from solver.tiles.goals import PRESETS, preset
from solver.tiles.paths import scrambled
from solver.tiles.puzzle import TilePuzzle

BoardLike = Board | str | bytes | os.PathLike[str] | Iterable[Any]

_SEVERAL = 3  # boards, since two are a start and its goal


def read_source(source: BoardLike, size: Size | None = None) -> Document:
    """The start, and the goal if the source has one."""
    if isinstance(source, Board):
        if size and source.size != size:
            raise ReadError(Fault.OTHER_SIZE, stated=source.size, size=size)
        # A caller's board may hold numpy's integers, which overflow and do not go into JSON.
        return Document(Board(int(source.width), int(source.height), tuple(map(int, source.tiles))))
    if isinstance(source, Line):
        return read_text(source.text, size, source.number)
    source = read_file(source) if isinstance(source, os.PathLike) else source
    if isinstance(source, bytes) and is_export(decode(source[:LONGEST])):  # of any length
        raise ReadError(Fault.EXPORT)
    whole = text_of(source)
    try:
        return read_text(whole, size)
    except AmbiguousError:
        raise
    except ReadError as error:
        raise _explained(error, whole, size) from None


def text_of(source: BoardLike) -> str:
    """The text of a file, of bytes, of rows or of a board."""
    source = read_file(source) if isinstance(source, os.PathLike) else source
    if isinstance(source, Board):
        return str(source)
    return decode(source) if isinstance(source, bytes) else as_text(source)


def _explained(error: ReadError, whole: str, size: Size | None) -> ReadError:
    """The cause, if it is that the text is something other than one board."""
    if len(whole) > LONGEST:
        return error
    if is_export(whole):
        return ReadError(Fault.EXPORT)
    first = islice(boards_in(io.BytesIO(whole.encode(errors="replace")), size), _SEVERAL)
    if sum(is_readable(board.text, size) for board in first) == _SEVERAL:
        return ReadError(Fault.SEVERAL_BOARDS)
    return error


def read_board(source: BoardLike, size: Size | None = None) -> Board:
    start, goal, _ = read_source(source, size)
    if isinstance(start, str) or goal is not None:
        raise ReadError(Fault.DIRECTIONS if isinstance(start, str) else Fault.TWO_BOARDS)
    return start


def read_goal(goal: BoardLike | None, size: Size | None = None) -> Board | str:
    """A board, or the name of a preset."""
    goal = PRESETS[0] if goal is None else goal
    name = goal.strip().lower() if isinstance(goal, str) else ""
    if name in PRESETS:
        return name
    try:
        with suppress(InvalidBoardError):  # read alone, it may show what is wrong with its size
            return read_board(goal, size)
        with suppress(AmbiguousError):
            return read_board(goal)
        return read_board(goal, size)
    except AmbiguousError as error:
        raise AmbiguousError(Fault.IN_GOAL, message=str(error)) from None
    except InvalidBoardError as error:
        if re.fullmatch(r"[a-z][a-z_ -]+", name):
            raise ReadError(Fault.UNKNOWN_GOAL, name=goal, presets=", ".join(PRESETS)) from None
        raise ReadError(Fault.IN_GOAL, message=str(error)) from None


def read_puzzle(
    start: BoardLike,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    remark: Callable[[str], object] | None = None,
) -> TilePuzzle:
    """A goal that is given replaces one in the start's text. Where one board's shape is unclear,
    the other's settles it. `remark` is told of a reading that might surprise."""
    start = as_text(start) if isinstance(start, Iterator) else start  # each may be read twice
    goal = as_text(goal) if isinstance(goal, Iterator) else goal
    shape = None if size is None else read_size(size)
    try:
        board, own_goal, _ = read_source(start, shape)
    except UnclearGoalError as error:
        if goal is None:
            raise
        first, second = error.fields["boards"]
        given = read_puzzle(first, goal).goal
        if given not in (first, second):
            raise
        return TilePuzzle(second if given == first else first, given)
    except AmbiguousError:
        shaped = None
        with suppress(AmbiguousError):
            shaped = read_goal(goal)
        if not isinstance(shaped, Board):
            raise
        board = read_source(start, shaped.size).start
        shape = shaped.size
    shape = shape if isinstance(board, str) else board.size
    target = read_goal(own_goal if goal is None else goal, shape)
    if isinstance(target, str):
        if shape is None:
            raise AmbiguousError(Fault.UNSIZED_SCRAMBLE)
        target = preset(shape, target)
    if isinstance(board, str):
        board = scrambled(read_board(target, shape), board, remark)
    elif goal is not None and may_hide_a_block(target):
        check_for_block(board, target, plain(text_of(goal)))
    return TilePuzzle(board, target)
