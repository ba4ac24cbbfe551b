"""From a text to its boards. Each form of text has a reader, in `READERS`."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple, cast

from solver.board import Board, Size, cells_by_tile, follow
from solver.errors import InvalidBoardError
from solver.notation.faults import (
    LEVEL_FAULTS,
    SLIPS,
    AmbiguousError,
    Fault,
    ReadError,
    UnclearGoalError,
    foremost,
)
from solver.notation.layouts import words
from solver.notation.printed import printed_parts
from solver.notation.shapes import check_for_block, read_lines
from solver.notation.text import LONGEST, UNDECODED, Line, as_text, lines_of, plain
from solver.notation.titles import (
    GOAL_WORD,
    POSITIONS,
    bodies,
    by_labels,
    has_unknown_captions,
    side_by_side,
    stacked,
)
from solver.tiles.goals import PRESETS, preset
from solver.tiles.paths import (
    from_cells,
    from_tiles,
    listed_tiles,
    looks_like_directions,
    spelled_directions,
)

SizeLike = int | str | tuple[int, int]

_START_KEYS = ("start", "initial", "initial_state", "board", "tiles", "puzzle", "state", "grid")
_GOAL_KEYS = ("goal", "goal_state", "target", "final")
_PLAIN_NUMBERS = re.compile(r"\d{1,2}(?: \d{1,2}){3,99}")
_PROSE = r"[^\n:=\d#]"  # a list's label is a stretch of this, perhaps with a few numbers at its end
_LIST = rf"{_PROSE}*(?:position|location|tile){_PROSE}*+(?:(?:\d\d?{_PROSE}*+){{0,3}}[:=])?"
_START_LIST = re.compile(f"(?<!{_PROSE}){_LIST}", re.IGNORECASE)
_GOAL_LIST = re.compile(f"(?<!{_PROSE})(?={_PROSE}*{GOAL_WORD}){_LIST}", re.IGNORECASE)
_HEXADECIMAL = re.compile(r"\b0x([0-9a-f_]+)u?l{0,2}\b", re.IGNORECASE)
_LATEX = {  # each pattern in turn is replaced, which leaves a list of lists
    r"(?<!\\)%.*|\\(?:[hv]?phantom|[hv]space|\w*color|cline)\{[^}\n]{0,40}\}": "",
    r"\\begin\{\w*(?:matrix|array|tabular)\}(?:\{.{0,60}?\})?": "[[",
    r"\\end\{\w*(?:matrix|array|tabular)\}": "]]",
    r"\\\\(?:\[[\w.-]{1,9}\])?|\\cr\b": "],[",
    r"\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+|\\.|[$~{}]": " ",
    r"(?<=[\[&])(?=\s*&)|(?<=&)(?=\s*(?:\]|\Z))": "_",
    r"\]\](?=.{0,60}\[\[)": "]]\n",
    "&": ",",
}


class Document(NamedTuple):
    start: Board | str  # a string holds the directions of a scramble
    goal: Board | str | None = None  # a string names a preset
    moves: str = ""  # that follow the board, as directions or tiles


@dataclass
class _Text:
    whole: str
    size: Size | None
    first_line: int

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.whole, self.first_line)


def read_text(whole: str, size: Size | None = None, first_line: int = 1) -> Document:
    """The first reader to succeed has its way. A reader gives None for a text of another form."""
    text = _Text(whole, size, first_line)
    errors = []
    for reader in READERS:
        try:
            if document := reader(text):
                return document
        except ReadError as error:
            if reader in _UNMISTAKABLE:
                raise
            errors.append((reader, error))
    # `_one_board` tries any text, so its complaint gives way to a reader that knew the form.
    known = [e for reader, e in errors if reader is not _one_board or isinstance(e, AmbiguousError)]
    fault = foremost(known or [error for _, error in errors])
    is_garbled = UNDECODED in str(fault) or (UNDECODED in whole and fault.fault not in SLIPS)
    raise ReadError(Fault.NOT_UTF_8) if is_garbled else fault


def is_readable(whole: str, size: Size | None = None) -> bool:
    """Whether a text reads, or would with a size."""
    try:
        read_text(whole, size)
    except InvalidBoardError as error:
        return isinstance(error, AmbiguousError)
    return True


def read_size(size: SizeLike) -> Size:
    """4, "4", "5x3" or (5, 3), which is width by height."""
    is_pair = isinstance(size, tuple | list) or getattr(size, "ndim", 0) == 1  # or numpy's
    text = "x".join(map(str, cast(Iterable[int], size))) if is_pair else str(size)
    text = plain(text)
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×X]\s*(\d{1,9})\s*)?", text)):
        raise ReadError(Fault.NOT_A_SIZE, text=text[:40])
    return Size(int(sides[1]), int(sides[2] or sides[1])).checked()


def _plain_square(text: _Text) -> Document | None:
    tiles = tuple(map(int, text.whole.split())) if _PLAIN_NUMBERS.fullmatch(text.whole) else ()
    square = Size(isqrt(len(tiles)), isqrt(len(tiles)))
    if tiles and text.size in (None, square) and sorted(tiles) == list(range(square.cells)):
        return Document(Board(*square, tiles))
    return None


def _json_object(text: _Text) -> Document | None:
    whole = text.whole.lstrip("\ufeff \t\r\n")
    if len(text.whole) > LONGEST or not whole.startswith("{"):
        return None
    try:
        fields = {key.lower(): value for key, value in json.loads(whole).items()}
    except (ValueError, RecursionError):
        if re.search(r'}\s*\{\s*"', whole):
            raise ReadError(Fault.SEVERAL_OBJECTS) from None
        return None  # braces may also enclose a list
    start, goal = (
        next((fields[key] for key in keys if isinstance(fields.get(key), list | str)), None)
        for keys in (_START_KEYS, _GOAL_KEYS)
    )
    if start is None:
        if "error" in fields:
            raise ReadError(Fault.EMPTY_OBJECT)
        return None  # any other name is read as a label
    is_level = fields.keys() >= {"id", "chapter", "par"} and isinstance(start, list)
    if is_level and (-1 in start or len(set(map(str, start))) < len(start)):
        raise ReadError(Fault.LEVEL, id=str(fields["id"])[:40])
    size = _stated_size(fields) or text.size
    if text.size not in (None, size):
        raise ReadError(Fault.OTHER_SIZE, stated=size, size=text.size)
    try:
        if goal is None:
            return Document(read_lines(lines_of(as_text(start)), size))
        return _pair(lines_of(as_text(start)), lines_of(as_text(goal)), size)
    except ReadError as error:
        if "line" not in error.fields:
            raise
        # That line was counted within one value, so it is not a line of the text.
        raise ReadError(error.fault, **error.fields | {"line": text.first_line}) from None


def _stated_size(fields: dict[str, Any]) -> Size | None:
    for width, height in (("width", "height"), ("cols", "rows"), ("columns", "rows")):
        if width in fields and height in fields:
            return read_size((fields[width], fields[height]))
    with suppress(InvalidBoardError):  # a "size" may also count the tiles
        return read_size(str(fields.get("size")))
    return None


def _our_output(text: _Text) -> Document | None:
    parts = printed_parts(text.whole) if len(text.whole) <= LONGEST else None
    if not parts or not parts.boards:
        return None
    if len(parts.boards) > 1:
        raise ReadError(Fault.SEVERAL_BOARDS)
    board, goal, _ = read_text("\n".join([*parts.boards, *parts.goal]), text.size, text.first_line)
    if goal is None and parts.blank_path and isinstance(board, Board):  # it ends at the goal
        path, problem = from_cells(parts.blank_path, board)
        goal = None if problem else follow(board, path[1:])
    return Document(board, goal, parts.moves)


def _board_then_moves(text: _Text) -> Document | None:
    """No row of a board could pass for its moves, since they are directions or repeat its tiles."""
    if len(text.lines) < 2:
        return None
    *above, last = text.lines
    tiles, labelled = listed_tiles(last.text)
    directions = _directions_in(last.text)
    numbers = {cell.tile for line in above for cell in words(line)}
    if not (directions or labelled or (tiles and numbers.issuperset(tiles))):
        return None
    with suppress(ReadError):
        head = _Text("", text.size, text.first_line)
        head.lines = above
        board, goal, _ = _labelled_pair(head) or _one_board(head)
        assert isinstance(board, Board)
        if directions or labelled or not from_tiles(tiles, board)[1]:
            return Document(
                board, goal, directions or f"Tiles to move: {' '.join(map(str, tiles))}"
            )
    return None


def _directions_in(whole: str) -> str:
    moves = spelled_directions(whole) or whole.rpartition(":")[2]
    return moves if looks_like_directions(moves) else ""


def _moves(text: _Text) -> Document | None:
    whole = "\n".join(line.text for line in text.lines if line.text)
    if moves := _directions_in(whole):
        return Document(moves)
    if whole.startswith(("Directions:", "Tiles to move:", "Blank path:")):
        raise ReadError(Fault.DIRECTIONS)
    return None


def _tile_positions(text: _Text) -> Document | None:
    """For each tile in turn, the blank first, the cell that it is in."""
    if not (said := POSITIONS.search(text.whole)):
        return None
    whole = _START_LIST.sub("start:", _GOAL_LIST.sub("goal:", text.whole))
    start, goal, _ = read_text(whole, text.size, text.first_line)
    if said[1] and "goal positions" in text.whole.lower():  # then even a grid is a wrapped list
        whole = re.sub(r"\W+", " ", whole)
    if (start := _inverse(start, whole)) and (goal is None or (goal := _inverse(goal, whole))):
        return Document(start, goal)
    if said[1]:
        raise ReadError(Fault.POSITIONS)
    return None


def _inverse(listed: Board | str, whole: str) -> Board | str:
    """Empty unless it was written in plain numbers from 0, in one row or one column."""
    if isinstance(listed, str):
        return listed
    written = (between.join(map(str, listed.tiles)) for between in (r"[ ,;\t]+", r"\W*\n\W*"))
    is_list = any(re.search(rf"\b{pattern}\b", whole) for pattern in written)
    return Board(*listed.size, tuple(cells_by_tile(listed))) if is_list else ""


def _latex(text: _Text) -> Document | None:
    if "&" not in (whole := text.whole) or "\\" not in whole:
        return None
    for pattern, replacement in _LATEX.items():
        whole = re.sub(pattern, replacement, whole)
    return read_text(whole, text.size, text.first_line)


def _hexadecimal(text: _Text) -> Document | None:
    def tiles(literal: re.Match[str]) -> str:
        digits = literal[1].replace("_", "")
        return " ".join(str(int(tile, 16)) for tile in (digits if len(digits) > 2 else [digits]))

    whole, found = _HEXADECIMAL.subn(tiles, text.whole)
    if found and not re.search(r"0[xX]\w{0,40}0", text.whole):
        raise ReadError(Fault.NO_ZERO)  # a number drops its leading 0, but so may a typist any 0
    return read_text(whole, text.size, text.first_line) if found else None


def _labelled_pair(text: _Text) -> Document | None:
    parts = by_labels(text.lines)
    return _pair(*parts, text.size) if all(any(map(words, part)) for part in parts) else None


def _one_board(text: _Text) -> Document:
    board = read_lines(text.lines, text.size)
    # A bad start in front of a goal, on one line, would pass for part of the goal's label.
    in_start, in_goal = (
        sum(cell.tile is not None for line in part for cell in words(line))
        for part in by_labels(text.lines)
    )
    if in_start > 3 and in_goal >= board.size.cells - 1:
        raise ReadError(Fault.TWO_BOARDS)
    return Document(board)


def _unlabelled_pair(text: _Text) -> Document | None:
    slips = []
    for start, goal in stacked(text.lines) + side_by_side(text.lines):
        try:
            pair = _pair(start, goal, text.size)
        except ReadError as error:
            # A wrong cut can repeat tiles too, but a level's start and goal have the same ones.
            is_cut_badly = error.fault in LEVEL_FAULTS and _names_in(start) != _names_in(goal)
            slips += [error] if error.fault in SLIPS and not is_cut_badly else []
            continue
        if has_unknown_captions(text.lines):
            _check_order(pair)
        return pair
    names = _names_in(next(bodies(text.lines)))
    if slips and len(set(names)) <= len(names) * 2 / 3:  # most tiles are there twice
        raise slips[0]
    return None


def _names_in(lines: list[Line]) -> list[str]:
    return sorted(cell.text for line in lines for cell in words(line))


def _check_order(pair: Document) -> None:
    """A goal may well be written first, under a caption in a language that we do not speak."""
    first, second, _ = pair
    if isinstance(first, Board) and isinstance(second, Board):
        names = {preset(first.size, name): name for name in reversed(PRESETS)}
        if first in names and second not in names:
            raise UnclearGoalError(Fault.UNCLEAR_GOAL, name=names[first], boards=(first, second))


def _pair(start: list[Line], goal: list[Line], size: Size | None) -> Document:
    """Where one board's shape is unclear, the other's settles it."""
    if (name := "".join(line.text for line in goal).strip("\"' ").lower()) in PRESETS:
        return Document(read_lines(start, size), name)
    try:
        board = read_lines(start, size)
    except AmbiguousError:
        board = read_lines(start, read_lines(goal, size).size)
    target = read_lines(goal, board.size)
    check_for_block(board, target, " ".join(line.text for line in goal))
    return Document(board, target)


READERS = (
    _plain_square,  # a shortcut for a batch's usual line
    _json_object,
    _our_output,
    _board_then_moves,
    _moves,  # D R2, ↓ →2, or down right right
    _tile_positions,
    _labelled_pair,  # Start: … Goal: …
    _one_board,
    _unlabelled_pair,  # one above the other, or side by side
    _latex,
    _hexadecimal,  # 0x123456789abcdef0
)
_UNMISTAKABLE = (_json_object, _our_output, _moves, _tile_positions)  # their errors end the reading
