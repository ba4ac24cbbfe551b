"""Reads a tray as people write it, or as a chat passes it on.

The text is cut into its labelled parts, and each part into rows. `conventions.py` then settles
what the signs stand for. Text that is left over is named in a remark, or else refused.
"""

import json
import re
import textwrap
import unicodedata
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solver.errors import InvalidBoardError
from solver.language import tr
from solver.notation.text import decode, plain
from solver.trays.conventions import GAP_LETTERS, SQUARE, Remark, tray_as_meant
from solver.trays.moves import MOVE
from solver.trays.text import GAP, WALL, FormError, SignGrid, grid_of, with_faces
from solver.trays.tray import LONGEST_SIDE, Tray, is_one_part, shape_of

LONGEST_TEXT = 20_000  # characters, with any moves
_MOST_WORDS = 200  # that wrapping or spacing can cut one part's rows into

_GAP_SIGNS = str.maketrans(dict.fromkeys("_-@○◯", GAP))
_QUOTED = re.compile(r"^(?:> *)+", re.MULTILINE)
_WRAPPED_LABEL = re.compile("|".join(map("\n?".join, ("tray", "goal", "faces", "rails"))))
# Not a row that begins with a wall, nor one that ends with a wall and was wrapped just before it.
_COMMENT = re.compile(r"^(?:#|//) (?!goal|faces|rails)(?=.*[^\W_]{3})[^/\n]*$", re.MULTILINE)
_WORD = r"(?:[A-Z]?[a-z\"]+|I|\d+)[,.!?:]*"
_SENTENCE = re.compile(rf"(?=.*[a-z]{{3}})(?=.*[ !?:]){_WORD}(?: {_WORD})*")
_DOUBLED_LETTER = re.compile(r"([^\W\da-z_UDLR])\1")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LABEL = re.compile(r"(?<![^\s'\"`(*])(?:--)?(tray|start|board|goal|faces)(?:[:=]|(?=\s|$))", re.I)
_RAILS = re.compile(
    r"(?<!\S)(?:--)?(?:(no|without|on|with)\s+)?rails\b(?!/)"
    r"(?: *[:=]? *(true|yes|on|1|false|no|off|0)\b|(?! *[:=] *\S)[:=]?)",
    re.IGNORECASE,
)
_DENIALS = {"no", "without", "false", "off", "0"}
# A 6×6 jam in one row. Fogleman's database has its moves before it and its positions after.
_JAM = re.compile(r"(?:\d{1,3}\s+)?([A-Za-z0.#_@-]{36})(?:\s+\d+)?")
_PRINTED_BY_US = re.compile(r".* [_·] BFS.*|Directions:|方向:")
_PUNCTUATION = "'\"`*(),;!?"
_LIST_MARKS = re.compile(r"[\[\]'\"`]")
_BETWEEN_CELLS = re.compile(r"[\s,;|]+")


class _Parts(NamedTuple):
    rows: dict[str, list[str]]  # by label: tray, goal or faces
    rails: bool | None  # None if the text does not say
    left_over: str


def read_tray(
    text: str, goal: str | None = None, rails: bool = False, remark: Remark = lambda words: None
) -> Tray:
    """The text may hold the goal too. `remark` is told of all that is guessed or left out."""
    parts = _parts_of(text)
    rows = parts.rows
    left_over = parts.left_over
    says_rails = rails or parts.rails
    if goal is not None:
        apart = _parts_of(goal, "goal")
        rows["goal"] = apart.rows["goal"]
        left_over = f"{left_over} {apart.left_over}".strip()
        if says_rails is None and apart.rails is not None:
            says_rails = apart.rails
    if left_over:
        shown = textwrap.shorten(left_over, 80, placeholder="…").strip("…") or left_over[:80]
        if says_rails is None and re.search("rail|レール", left_over, re.IGNORECASE):
            raise InvalidBoardError(
                tr("Is this tray on rails? End it with the word rails, or with rails: no.")
            )
        if "goal" not in rows and "/" in left_over:  # it may well be the goal
            raise FormError(tr("This text is no part of a tray: {text}.", text=shown))
        remark(tr("This text was left out: {text}", text=shown))
    grids = {label: _grid(its) for label, its in rows.items()}
    tray = tray_as_meant(grids["tray"], grids.get("goal"), says_rails, remark)
    if not tray.named:
        raise InvalidBoardError(tr("The goal names no piece. Put in it those that must get home."))
    return with_faces(tray, grids["faces"]) if "faces" in grids else tray


def is_a_tray(content: str | bytes) -> bool:
    """Whether it says that it is one, or has a gap and a piece of several cells."""
    with suppress(InvalidBoardError):
        text = decode(content) if isinstance(content, bytes) else content
        tidy = _tidied(text)
        if {"tray", "goal"} <= {label.lower() for label in _LABEL.findall(tidy)}:
            return True
        doubled = sum(bool(_DOUBLED_LETTER.search(row)) for row in re.split("[/\n]", tidy))
        if doubled > 1 and not re.search(r"\d", tidy):  # it may be mistyped, but it is no board
            return True
        grid = _grid(_parts_of(text).rows["tray"])
        has_gap = any(sign in grid.cells for sign in GAP + GAP_LETTERS)
        big = {
            name: shape_of(cells)
            for name, cells in grid.pieces.items()
            if len(cells) > 1 and is_one_part(cells)
        }
        # A board with a mistyped number has a digit twice, but never in a square.
        is_no_board = any(map(str.isalpha, grid.cells)) or SQUARE in big.values()
        return grid.size.height > 1 and has_gap and bool(big) and is_no_board
    return False


def _grid(rows: list[str]) -> SignGrid:
    return grid_of([row.translate(_GAP_SIGNS) for row in rows])


def _tidied(text: str) -> str:
    """The text in plain characters, without what a chat or JSON has put round it."""
    if len(text) > LONGEST_TEXT:
        raise InvalidBoardError(tr("This text is far too long to be a tray."))
    text = text.lstrip("\ufeff").strip()
    if text.startswith("{"):  # as `levels` and `solve` print it
        with suppress(ValueError, RecursionError):
            fields = json.loads(text)
            given = (name for name in ("tray", "goal", "faces", "rails") if fields.get(name))
            text = " ".join(f"{name}: {fields[name]}" for name in given)
            text += " rails: no" if fields.get("rails") is False else ""
    lines = text.splitlines()
    if len(lines) > 2 and max(map(len, lines)) <= LONGEST_SIDE:
        lines = [line.replace("・", GAP) for line in lines]  # elsewhere it is a Japanese slash
    text = _QUOTED.sub("", "\n".join(lines))
    text = _WRAPPED_LABEL.sub(lambda label: label[0].replace("\n", ""), text)
    # Faces are any letters at all, and `plain` would take some for dashes, gaps or labels.
    before, label, faces = text.partition("faces")
    return plain(before) + label + unicodedata.normalize("NFKC", faces)


def _parts_of(text: str, first: str = "tray") -> _Parts:
    """The rows of each part of a text. `first` is the label of rows that have none."""
    text = _PRINTED_BY_US.sub("", MOVE.sub("", _tidied(text)))
    left_over = _COMMENT.findall(text)
    text = _CODE_FENCE.sub("", _COMMENT.sub("", text))
    if "/" not in text:
        text = _without_sentences(text, left_over)
    text, rails, follows_a_word = _without_rails(text)
    rows: dict[str, list[str]] = {}
    sections = _sections(text, first)
    has_slashes = {label for label, _, body in sections if _slashed_rows(body)[0]}
    for label, word, body in sections:
        found, rest = _slashed_rows(body)
        if not label or (label in has_slashes and not found):  # the word was only in a sentence
            left_over.append(word + body)
            continue
        if len(body.strip().partition("\n")[0]) > LONGEST_SIDE and body.strip().count("\n") < 3:
            body = joined if _JAM.fullmatch(joined := body.replace("\n", "").strip()) else body
        jams = [_JAM.fullmatch(line.strip()) for line in body.strip().splitlines()]
        if jams and jams[0] and not found:
            jam = jams[0][1].replace("o", GAP)
            found = re.findall("." * 6, jam if jam.islower() else jam.replace("x", WALL))
            rest = body.strip().partition("\n")[2]
            rails = True if rails is None else rails
        if label in rows or any(jams[1:]):
            raise InvalidBoardError(tr("This text has more than one tray. Give one at a time."))
        rows[label] = found or _rows_on_lines(body)
        left_over.append(rest if found else "")
    words = " ".join(" ".join(left_over).split()).strip(_PUNCTUATION + " ")
    if words and follows_a_word:  # as in "it is not on rails"
        words, rails = f"{words} rails", None
    return _Parts({first: [], **rows}, rails, words)


def _without_sentences(text: str, left_over: list[str]) -> str:
    """Rows on lines, without a title or a greeting above or below them. Those join `left_over`."""
    lines = text.strip().splitlines()
    if len(lines) > 3 and not lines[1].strip() and lines[3].strip() and not _LABEL.match(lines[0]):
        left_over.append(lines.pop(0))  # a line that stands apart
    for end in (0, -1):
        while lines and (_SENTENCE.fullmatch(line := lines[end].strip()) or not line):
            if _LABEL.match(line) or _RAILS.fullmatch(line):
                break
            left_over.append(lines.pop(end))
    return "\n".join(lines)


def _without_rails(text: str) -> tuple[str, bool | None, bool]:
    """The text without its word on rails, what that said, and whether it may be in a sentence."""

    def follows_a_word(found: re.Match[str]) -> bool:
        word = "".join(text[: found.start()].split()[-1:])
        return word.isalpha() and (word.islower() or word.istitle())

    if not (found := min(islice(_RAILS.finditer(text), 9), key=follows_a_word, default=None)):
        return text, None, False
    is_denied = any((each or "").lower() in _DENIALS for each in found.groups())
    return text[: found.start()] + text[found.end() :], not is_denied, follows_a_word(found)


def _sections(text: str, first: str) -> list[tuple[str, str, str]]:
    """Each part's label, the word that gave it, and its text. Text before them all has no label."""
    # Among rows on lines, a word in capitals is a row.
    words = [m for m in _LABEL.finditer(text) if "/" in text or not re.fullmatch("[A-Z]+", m[0])]
    starts = [word.start() for word in words]
    sections = [("", "", text[: starts[0]] if words else text)]
    for word, end in zip(words, [*starts[1:], len(text)], strict=False):
        label = word[1].lower() if word[1].lower() in ("goal", "faces") else "tray"
        sections.append((label, word[0], text[word.end() : end]))
    labels = [label for label, _, _ in sections]
    if first not in labels:
        labels[0] = first
        sections[0] = first, "", sections[0][2]
    if "goal" not in labels:  # it may follow the tray, after an empty line
        place = labels.index("tray")
        tray, *goal = re.split(r"\n\s*\n", sections[place][2].strip(), maxsplit=1)
        sections[place] = "tray", sections[place][1], tray
        sections += [("goal", "", each) for each in goal]
    return sections


def _slashed_rows(text: str) -> tuple[list[str], str]:
    """The rows of one length that the text begins with, however it is wrapped, and the rest."""
    words = text.split()
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        rows = "".join(words[:count]).strip(_PUNCTUATION).split("/")
        if len(rows) > 1 and rows[0] and len(set(map(len, rows))) == 1:
            rest = " ".join(words[count:])
            return ([], text) if rest.startswith("/") else (rows, rest)
    return [], text


def _rows_on_lines(text: str) -> list[str]:
    """Rows on lines, in a program's list, or side by side with spaces between."""
    text = _LIST_MARKS.sub("", re.sub(r"\]\s*,\s*\[", "\n", text)).strip()
    lines = re.split("[/\n]", text) if re.search("[/\n]", text) else _BETWEEN_CELLS.split(text)
    rows: list[str] = []
    for line in lines:
        cells = [cell for cell in _BETWEEN_CELLS.split(line) if cell]
        if len(cells) > 1 and (long := next((cell for cell in cells if len(cell) > 1), "")):
            words = tr(
                "Row {row} has {text!r}, but a cell is one letter or digit.",
                row=len(rows) + 1,
                text=long[:20],
            )
            raise FormError(words)
        if cells:
            rows.append("".join(cells))
    return rows
