"""A tray as text: rows split by slashes or on lines, with . for a gap and # for a wall."""

import json
import re
import string
import textwrap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.notation.text import decode, plain
from solver.trays.tray import LONGEST_SIDE, Cell, Piece, Tray, is_one_part, shape_of

GAP = "."
WALL = "#"
NAMES = string.ascii_uppercase + string.ascii_lowercase + string.digits + "ÄÖ"  # one for each cell
_LONGEST = 20_000  # characters

_ONE_LINE = re.compile(r"\btray (\S+) goal (\S+)(?: faces (\S+))?( rails\b)?")
_LABEL = re.compile(r"(?<!\S)(?:--)?([Tt]ray|[Ss]tart|[Gg]oal|faces|rails)\b(?!/)[:=]?")
_TRAFFIC_JAM = re.compile(r"(?=.*AA)[A-Z.ox]{36}")  # as the lists of 6×6 ones have them
_BLANK_LINE = re.compile(r"\n\s*\n")

Grid = dict[str, set[Cell]]  # the cells of each sign


def unused_name(tray: Tray) -> str:
    return next(name for name in NAMES if all(name != piece.name for piece in tray.pieces))


def one_line(tray: Tray) -> str:
    """All that there is to know of a tray, for a friend to paste."""
    words = ["tray", rows_of(tray), "goal", goal_of(tray)]
    if faces := faces_of(tray):
        words += ["faces", faces]
    if tray.rails:
        words.append("rails")
    return " ".join(words)


def rows_of(tray: Tray) -> str:
    return _written(tray.size, _names(tray.pieces) | dict.fromkeys(tray.walls, WALL))


def goal_of(tray: Tray) -> str:
    return _written(tray.size, _names(tray.at_goal().pieces))


def faces_of(tray: Tray) -> str:
    """Empty if no piece has one."""
    faces = {cell: piece.face for piece in tray.pieces for cell in piece.cells if piece.face}
    return _written(tray.size, faces) if faces else ""


def fields_of(tray: Tray) -> dict[str, object]:
    """For JSON, which `read_tray` reads back."""
    fields = {"tray": rows_of(tray), "goal": goal_of(tray), "rails": tray.rails}
    return fields | {"faces": faces_of(tray)} if faces_of(tray) else fields


def _names(pieces: Iterable[Piece]) -> dict[Cell, str]:
    return {cell: piece.name for piece in pieces for cell in piece.cells}


def _written(size: Size, signs: Mapping[Cell, str]) -> str:
    return "/".join(
        "".join(signs.get((row, column), GAP) for column in range(size.width))
        for row in range(size.height)
    )


def is_a_tray(content: str | bytes) -> bool:
    """Whether it says that it is one, or has a gap and a piece of several cells."""
    with suppress(InvalidBoardError):
        text = decode(content) if isinstance(content, bytes) else content
        parts = _parts(text)
        if re.search(r"\b[Tt]ray\b", text) and parts["tray"] and "goal" in parts:
            return True
        size, grid = _grid(parts["tray"])
        pieces = [cells for name, cells in grid.items() if name not in (GAP, WALL)]
        is_big = any(len(cells) > 1 and is_one_part(cells) for cells in pieces)
        return size.height > 1 and GAP in grid and is_big and any(map(str.isalpha, grid))
    return False


def read_tray(
    text: str,
    goal: str | None = None,
    rails: bool = False,
    remark: Callable[[str], object] = lambda words: None,
) -> Tray:
    """The text may hold the goal too. With none, `remark` is told of the one that is taken."""
    parts = _parts(text)
    size, grid = _grid(parts["tray"])
    if max(size) > LONGEST_SIDE:
        raise InvalidBoardError(
            tr("This tray is {size}, which is over the limit of 8×8.", size=size)
        )
    walls = frozenset(grid.pop(WALL, ()))
    grid.pop(GAP, None)
    pieces = tuple(_piece(name, cells) for name, cells in grid.items())
    tray = Tray(size, pieces, walls, rails or "rails" in parts)
    if "faces" in parts:
        tray = _with_faces(tray, parts["faces"])
    goal = parts.get("goal") if goal is None else _parts(goal, "goal")["goal"]
    if goal is not None:
        return _with_goal(tray, goal)
    tray = _with_usual_goal(tray)
    remark(tr("No goal was given, so it is taken to be {goal}", goal=goal_of(tray)))
    return tray


def _parts(text: str, first: str = "tray") -> dict[str, str]:
    """The text of each part, by its label."""
    if len(text) > _LONGEST:
        raise InvalidBoardError(tr("This text is far too long to be a tray."))
    text = "\n".join(plain(text).strip().splitlines())
    if text.startswith("{"):  # as `levels` and `solve` print it
        with suppress(ValueError, KeyError, RecursionError):
            fields = json.loads(text)
            text = f"tray {fields['tray']} goal {fields['goal']}"
            if fields.get("faces"):
                text += f" faces {fields['faces']}"
            if fields.get("rails"):
                text += " rails"
    if _TRAFFIC_JAM.fullmatch(text):
        rows = textwrap.wrap(text.replace("o", GAP).replace("x", WALL), 6)
        return {first: "/".join(rows), "rails": ""}
    if line := _ONE_LINE.search(text):
        found = zip(("tray", "goal", "faces", "rails"), line.groups(), strict=True)
        return {label: part for label, part in found if part}
    before, *labelled = _LABEL.split(text)
    parts = dict(zip((first, "goal"), _BLANK_LINE.split(before.strip(), 1), strict=False))
    for label, part in zip(labelled[::2], labelled[1::2], strict=True):
        parts[label.lower().replace("start", "tray")] = part
    return parts


def _grid(text: str) -> tuple[Size, Grid]:
    text = text.strip().strip("'\"`").strip()
    lines = re.split("[/\n]", text) if re.search("[/\n]", text) else text.split()
    rows = ["".join(line.split()) for line in lines if line.strip()]
    if not rows:
        raise InvalidBoardError(tr("Give a tray such as ABBC/ABBC/DEEF/DGHF/I..J"))
    grid: Grid = {}
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            if not (sign.isalnum() or sign in (GAP, WALL)):
                words = tr(
                    "{sign!r} cannot be in a tray. A piece is a letter or a digit, a gap is . and "
                    "a wall is #.",
                    sign=sign,
                )
                raise InvalidBoardError(words)
            grid.setdefault(sign, set()).add((row, column))
        if len(signs) != len(rows[0]):
            words = tr(
                "Row {row} has a length of {length}, but row 1 has a length of {first}.",
                row=row + 1,
                length=len(signs),
                first=len(rows[0]),
            )
            raise InvalidBoardError(words)
    return Size(len(rows[0]), len(rows)), grid


def _piece(name: str, cells: set[Cell]) -> Piece:
    if not is_one_part(cells):
        raise InvalidBoardError(
            tr("Piece {name} is in two or more parts. Give each its own letter.", name=name)
        )
    return Piece(name, shape_of(cells), min(cells))


def _with_faces(tray: Tray, text: str) -> Tray:
    size, grid = _grid(text)
    faces = {cell: sign for sign, cells in grid.items() for cell in cells if sign.isalnum()}
    if size != tray.size:
        raise InvalidBoardError(
            tr("The faces are {size}, but the tray is {other}.", size=size, other=tray.size)
        )
    return replace(tray, pieces=tuple(p._replace(face=faces.get(p.at, "")) for p in tray.pieces))


def _with_goal(tray: Tray, text: str) -> Tray:
    size, grid = _grid(text)
    if size != tray.size:
        words = tr(
            "The goal is {size} but the tray is {other}: they must be the same size.",
            size=size,
            other=tray.size,
        )
        raise InvalidBoardError(words)
    pieces = {piece.name: piece for piece in tray.pieces}
    for name, cells in grid.items():
        if name in (GAP, WALL):
            continue
        if name not in pieces:
            words = tr("The goal names piece {name}, which is not in the tray.", name=name)
        elif shape_of(cells) != pieces[name].shape:
            words = tr("Piece {name} has another shape in the goal than in the tray.", name=name)
        elif cells & tray.walls:
            words = tr("The goal puts piece {name} on a wall.", name=name)
        else:
            pieces[name] = pieces[name]._replace(home=min(cells))
            continue
        raise InvalidBoardError(words)
    tray = replace(tray, pieces=tuple(pieces.values()))
    if not tray.named:
        raise InvalidBoardError(tr("The goal names no piece. Put in it those that must get home."))
    return tray


def _with_usual_goal(tray: Tray) -> Tray:
    """As in Klotski, the one 2×2 piece goes to the middle of the bottom. As in a traffic jam, on
    rails, piece A or X goes to the right of its row."""
    width, height = tray.size
    if tray.rails:
        found = [p for name in "XA" for p in tray.pieces if p.name == name and p.rail == "LR"][:1]
    else:
        square = shape_of([(0, 0), (0, 1), (1, 0), (1, 1)])
        found = [piece for piece in tray.pieces if piece.shape == square and width % 2 == 0]
    if len(found) != 1:
        raise InvalidBoardError(
            tr(
                "This tray needs a goal: the same rows, with only the pieces that must get home. "
                "For a traffic jam, it is enough to say that it is on rails."
            )
        )
    piece = found[0]
    home = (piece.at[0], width - len(piece.shape)) if tray.rails else (height - 2, width // 2 - 1)
    return _with_goal(tray, _written(tray.size, _names([piece._replace(at=home)])))
