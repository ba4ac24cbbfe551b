"""Finds a board's lines among titles, labels, a size, and the lines of another board."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, starmap, takewhile

from solver.board import Size
from solver.notation.faults import Fault, ReadError
from solver.notation.layouts import BARE_DIGITS, WORD, words
from solver.notation.text import Line
from solver.tiles.goals import PRESETS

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
_START_LABEL = re.compile(r"\W{0,9}(?:start|initial|from|board|puzzle|scrambled?)", re.IGNORECASE)
GOAL_WORD = r"(?:goal|target|final|end|solved)"
_GOAL = rf"\b{GOAL_WORD}(?:[ _]?(?:state|board|position|configuration))?"
GOAL_LABEL = re.compile(rf"{_GOAL}(?:[\"']? ?[:=]|[\s,;]*$|(?= +[\d\[]))|->|=>|→", re.IGNORECASE)
_GOAL_FIRST = re.compile(rf"\W*{_GOAL}[\W\d_]*(?:(?:\s\s|\t)[a-z]|start|initial)", re.IGNORECASE)
_WORDS = re.compile(r"(?!None|null|nan|NaN|blank)\b[a-zA-Z]{2,}|(?![×_])[^\x00-\x7f]+")
_ORDER_WORD = re.compile(rf"start|initial|from|scrambled?|{GOAL_WORD}", re.IGNORECASE)
_CAPTIONS = re.compile(r"(?!None|null|nan|blank)\b[^\W\d_]{3,}:?|[-=]{1,9}>|[→⇒|]")
POSITIONS = re.compile(  # only the wordings in its group are never used of an ordinary board
    r"(?:((?:position|location|cell|index)s?.(?:of|for).(?:each|every).tile|where.each.tile.is)"
    r"|tile.?(?:position|location)s|positions.of.(?:the.)?tiles)"
    r"(?! to )(?=.{0,60}[:=]|\W*$|(?:\W+\d+){4})",
    re.IGNORECASE | re.MULTILINE,
)
_COLUMN_NAMES = re.compile(r"\W*a\W+b\W*\n\W*\d", re.IGNORECASE)  # not two hexadecimal tiles
_SIZE = re.compile(r"(?!0[xX])(\d{1,9})[x×X](\d{1,9})\s*(?::|$)")

Parts = tuple[list[Line], list[Line]]  # a start's lines and a goal's


def by_labels(lines: list[Line]) -> Parts:
    """The goal is under its label, before the start or after it."""
    start: list[Line] = []
    goal: list[Line] = []
    part = start
    for line in lines:
        if _START_LABEL.match(line.text):
            part = start
        if label := GOAL_LABEL.search(line.text):
            part.append(Line(line.number, line.text[: label.start()]))
            hashed = GOAL_LABEL.split(line.with_hash)[-1]
            part = goal
            line = Line(line.number, line.text[label.end() :], 0, hashed)
        part.append(line)
        if part is goal and line.text.strip().lower() in PRESETS:
            part = start
    return start, goal


def stacked(lines: list[Line]) -> list[Parts]:
    """The goal is below the start. A size or a title may put the cut a little off the middle."""
    body = next(bodies([line for line in lines if line.text]))
    lengths = {line.number: len(words(line)) for line in body}
    totals = list(accumulate(lengths.get(line.number, 0) for line in lines))
    cuts = sorted(range(1, len(lines)), key=lambda cut: abs(2 * totals[cut - 1] - totals[-1]))
    return [(lines[:cut], lines[cut:]) for cut in cuts[:4]]


def side_by_side(lines: list[Line]) -> list[Parts]:
    """Each row is cut at its middle, or where the others are cut if its blank is a gap."""
    body = lines[count_titles(lines) :]
    left, right = _between_frames(body) or _at_middle(body)
    if len(left) < 2:
        return []
    return [(right, left) if any(_GOAL_FIRST.match(line.text) for line in lines) else (left, right)]


def _between_frames(lines: list[Line]) -> Parts | None:
    """Bars show where each cell is, even where wide digits or a blank put a row out of line."""
    left = []
    right = []
    for number, text, *_ in lines:
        if "|" in text and re.search(r"\d", text):
            cells = text.split("|")
            middle = len(cells) // 2
            if len(cells) % 2 == 0 or len(cells) < 7 or re.search(r"\d", cells[middle]):
                return None
            left.append(Line(number, "|".join([*cells[:middle], ""])))
            right.append(Line(number, "|".join(["", *cells[middle + 1 :]])))
    return (left, right) if left else None


def _at_middle(lines: list[Line]) -> Parts:
    rows = []
    for number, text, indent, _ in lines:
        text = re.sub("[,;]", "\t", " " * indent + text).expandtabs()  # columns that line up
        text = _CAPTIONS.sub(lambda caption: " " * len(caption[0]), text)
        if ends := [word.end() for word in WORD.finditer(text)]:
            rows.append((number, text, ends[len(ends) // 2 - 1], len(ends)))
    if not rows:
        return [], []
    _, middle = max((count, cut) for *_, cut, count in rows)
    cuts = [(n, text, text.find(" ", middle) if count % 2 else cut) for n, text, cut, count in rows]
    left = [Line(number, text[:cut].rstrip()) for number, text, cut in cuts]
    right = [Line(number, text[cut:].rstrip(), cut) for number, text, cut in cuts]
    return left, right


def has_unknown_captions(lines: list[Line]) -> bool:
    """Whether there are words, and none of them says which board is the start."""
    captions = [word for line in lines for word in _WORDS.findall(line.text)]
    says_order = any(_ORDER_WORD.fullmatch(word) for word in captions)
    return bool(captions) and not says_order


def without_size(lines: list[Line], size: Size | None) -> tuple[list[Line], Size | None]:
    """Takes off a `4x4:` in front of the tiles, as Tatham's Fifteen writes it."""
    for k, (number, text, _, hashed) in enumerate(lines[: count_titles(lines[:20]) + 1]):
        # Over rows of three digits, `1x2` is a row itself, with x for the blank.
        is_row = all(re.fullmatch(r"\d{3}", line.text) for line in lines[k + 1 : k + 4])
        if (prefix := _SIZE.match(text)) and (":" in prefix[0] or not is_row):
            stated = Size(int(prefix[1]), int(prefix[2])).checked()
            if size and size != stated:
                raise ReadError(Fault.SIZE_LINE, line=number, stated=stated, size=size)
            return [Line(number, text[prefix.end() :], 0, hashed), *lines[k + 1 :]], stated
    return lines, size


def bodies(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines that may be the board. The likeliest come first; then come those with a line that
    looked like a title kept as a row, with a looser label taken off, and without a count of 1."""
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
    rest = lines[titles + 1 :]  # in a column of tiles, a 1 is no count
    if any(len(line.text) > 2 for line in rest) and lines[titles].text.strip('",; \t') == "1":
        yield [_without(_LABEL, line) for line in rest[count_titles(rest) :]]


def _without(label: re.Pattern[str], line: Line) -> Line:
    end = found.end() if (found := label.match(line.text)) else 0
    return line._replace(text=line.text[end:], indent=line.indent + end)


def count_titles(lines: list[Line]) -> int:
    """How many lines come before the board. The last line is never a title."""
    return len(list(takewhile(bool, starmap(is_title, pairwise(lines)))))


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
