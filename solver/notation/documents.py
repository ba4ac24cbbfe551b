"""What a whole text holds: a board, a start with its goal, a JSON object, or a scramble."""

import json
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, NamedTuple

from solver.board import Board, Size
from solver.errors import InvalidBoardError
from solver.notation.cells import words
from solver.notation.readings import NEAR_MISS, AmbiguousError, MisfitError, read_clean, read_lines
from solver.notation.text import LONGEST, Line, lines_of
from solver.notation.titles import GOAL_LABEL, START_LABEL, board_lines
from solver.puzzle.goals import PRESETS
from solver.puzzle.paths import looks_like_directions

_START_KEYS = ("start", "initial", "initial_state", "board", "tiles", "puzzle", "state", "grid")
_GOAL_KEYS = ("goal", "goal_state", "target", "final")


class Document(NamedTuple):
    start: Board | str  # a string holds the directions of a scramble
    goal: Board | str | None = None  # a string names a preset


def read_document(text: str, size: Size | None = None, first_line: int = 1) -> Document:
    if board := read_clean(text, size):
        return Document(board)
    if document := _from_json(text, size):
        return document
    lines = lines_of(text, first_line)
    moves = " ".join(line.text for line in lines if line.text).rpartition(":")[2]
    if looks_like_directions(moves):
        return Document(moves)
    failures = []
    for read in (_labelled, _single, _halves):
        try:
            if document := read(lines, size):
                return document
        except MisfitError as failure:
            failures.append(failure)
    raise max(failures, key=lambda failure: failure.closeness)


def read_size_text(text: str) -> Size:
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×X]\s*(\d{1,9})\s*)?", text)):
        raise InvalidBoardError(f"{text[:40]!r} is not a size: write it like 4 or 5x3.")
    return Size(int(sides[1]), int(sides[2] or sides[1])).checked()


def as_text(item: object, depth: int = 0) -> str:
    """A sequence as the text of a list, so that one set of rules reads both."""
    if isinstance(item, str) and depth == 0:
        return item
    if (
        isinstance(item, Iterable)
        and not isinstance(item, str | bytes | Set | Mapping)
        and depth < 2
    ):
        items = [as_text(part, depth + 1) for part in islice(item, 1000)]
        return f"[{', '.join(items)}]"
    if depth == 0:
        raise InvalidBoardError(
            f"A board is text or a sequence of tiles, not {type(item).__name__}."
        )
    text = str(item).strip()
    return f"[{text}]" if depth == 1 and re.search(r"[\s,]", text) else text or "_"


def _from_json(text: str, size: Size | None) -> Document | None:
    if len(text) > LONGEST or not (text := text.lstrip("\ufeff \t\r\n")).startswith("{"):
        return None
    try:
        fields = {key.lower(): value for key, value in json.loads(text).items()}
    except (ValueError, RecursionError):
        if re.search(r'}\s*\{\s*"', text):
            raise InvalidBoardError("These are several JSON objects. Use --batch.") from None
        return None  # braces may also enclose a list
    start, goal = (
        next((fields[key] for key in keys if isinstance(fields.get(key), list | str)), None)
        for keys in (_START_KEYS, _GOAL_KEYS)
    )
    if start is None:
        if "error" not in fields:
            return None  # any other name is read as a label
        raise InvalidBoardError('This JSON object has no board in a "start" field.')
    stated = _stated_size(fields)
    if size and stated and size != stated:
        raise InvalidBoardError(f"The JSON object says {stated}, but the size given is {size}.")
    if goal is None:
        return _single(lines_of(as_text(start)), stated or size)
    return _pair(lines_of(as_text(start)), lines_of(as_text(goal)), stated or size)


def _stated_size(fields: dict[str, Any]) -> Size | None:
    for width, height in (("width", "height"), ("cols", "rows"), ("columns", "rows")):
        if width in fields and height in fields:
            return read_size_text(f"{fields[width]}x{fields[height]}")
    with suppress(InvalidBoardError):  # a "size" may also count the tiles
        return read_size_text(str(fields.get("size")))
    return None


def _single(lines: list[Line], size: Size | None) -> Document:
    return Document(read_lines(lines, size))


def _pair(start: list[Line], goal: list[Line], size: Size | None) -> Document:
    """Where one board's shape is unclear, the other's settles it."""
    if (name := "".join(line.text for line in goal).strip("\"' ").lower()) in PRESETS:
        return Document(read_lines(start, size), name)
    try:
        board = read_lines(start, size)
    except AmbiguousError:
        board = read_lines(start, read_lines(goal, size).size)
    return Document(board, read_lines(goal, board.size))


def _labelled(lines: list[Line], size: Size | None) -> Document | None:
    """A goal under its label, before the start or after it."""
    start: list[Line] = []
    goal: list[Line] = []
    part = start
    for line in lines:
        if START_LABEL.match(line.text):
            part = start
        if label := GOAL_LABEL.search(line.text):
            part.append(Line(line.number, line.text[: label.start()]))
            hashed = GOAL_LABEL.split(line.with_hash)[-1]
            part, line = goal, Line(line.number, line.text[label.end() :], 0, hashed)
        part.append(line)
        if part is goal and line.text.strip().lower() in PRESETS:
            part = start
    if not all(any(map(words, part)) for part in (start, goal)):
        return None
    try:
        return _pair(start, goal, size)
    except MisfitError as failure:
        failure.closeness += 5  # the labels leave no doubt about what was meant
        raise


def _halves(lines: list[Line], size: Size | None) -> Document | None:
    """A start and then its goal. A size or a title may put the cut a little off the middle."""
    body = board_lines([line for line in lines if line.text])
    lengths = {line.number: len(words(line)) for line in body}
    totals = list(accumulate(lengths.get(line.number, 0) for line in lines))
    cuts = sorted(range(1, len(lines)), key=lambda cut: abs(2 * totals[cut - 1] - totals[-1]))
    failures = []
    for cut in cuts[:4]:
        try:
            return _pair(lines[:cut], lines[cut:], size)
        except MisfitError as failure:
            if NEAR_MISS <= failure.closeness < 5:
                failures.append(failure)
    names = [cell.text for line in body for cell in words(line)]
    if failures and 2 * len(set(names)) <= len(names) + 4:  # most tiles are there twice
        raise failures[0]
    return None
