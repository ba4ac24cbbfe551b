"""From bytes to the lines that matter."""

import io
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from solver.language import phrase, tr
from solver.notation.faults import Fault, ReadError

LONGEST = 1_000_000
_MOST_LINES, _MOST_CHARACTERS = 400, 50_000  # comments and empty lines apart
_MOST_HASHES = 20  # comments that might be rows

_LOOKALIKES = dict.fromkeys(range(9472, 9600), "+") | str.maketrans(  # the range draws boxes
    {**dict.fromkeys("│┃║", "|"), **dict.fromkeys("─━═–—−", "-"), **dict.fromkeys("·•□", "_")}
    # Japanese input gives these for those keys.
    | dict(zip("、・。「」『』【】", ",/.[][][]", strict=True))
    | {**dict.fromkeys("\ufeff\u200b\u200e\u200f\x1a", ""), **dict.fromkeys("“”‘’", '"')}
)
_REASONS = {
    FileNotFoundError: phrase("No such file or directory"),
    IsADirectoryError: phrase("Is a directory"),
    PermissionError: phrase("Permission denied"),
}
UNDECODED = "\ufffd"
_WIDE_NUMBER = re.compile(r"(?<!\S)[０-９]{1,2}(?!\S)")
_LONG_VOWEL = re.compile(r"(?<![ァ-ヺ])ー")  # what the minus key gives in Japanese
_JAPANESE_BLANK = re.compile(r"(?<!\w)(?:空[白き欄]?|〇)(?!\w)")
_JAPANESE_LABELS = {
    "Start": "(?:スタート|初期|開始|最初|初め|はじめ)の?(?:状態|配置|盤面|位置)?",
    "Goal": "(?:ゴール|目標|目的|最終|完成|終了)の?(?:状態|配置|盤面|位置|形)?",
    "Board": "盤面",
    "Scramble": "スクランブル",
    "Directions": "方向",
    "Tiles to move": "動かすタイル",
    "Blank path": "空きマスの経路",
}
_LABELS = {  # each is a whole word, with any brackets or bullet that it has
    label: re.compile(rf"[\[(<■●◆]*(?<![^\W\d])(?:{words})(?![^\W\d])[\])>]*:?")
    for label, words in _JAPANESE_LABELS.items()
}
SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]{3,5}!)")
_COMMENT = re.compile(f"(?!{SHEET_ERROR.pattern})#")
# A # with nothing but tiles after it, as far as a real comment.
_HASH_BLANK = re.compile(r"##?(?=\w{0,35}(?:[^\w#]+\w{1,6}\b)*[^\w#]*(?:#|$))")
_ESCAPED_BREAK = re.compile(r"(\\r)?\\n(?![a-wyzA-WYZ])")  # as in a string copied from a program
# A drawn rule, a code fence, a CSV file's hint, or separators with nothing between them.
_DECORATION = re.compile(r"[-+=|:\s]{5,}|[-+=]{3,}|```.*|sep=.|[\s,;|/\"']*")


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0
    with_hash: str = ""  # the text if its # is the blank, where that could be


def decode(content: bytes) -> str:
    if len(content) > LONGEST:
        raise ReadError(Fault.TOO_LONG)
    return content.decode(json.detect_encoding(content), "replace")


def open_file(path: os.PathLike[str] | str) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except OSError as error:
        reason = tr(_REASONS.get(type(error), error.strerror or ""))
        raise ReadError(Fault.UNREADABLE, path=os.fspath(path), reason=reason) from None


def read_file(path: os.PathLike[str] | str) -> bytes:
    with open_file(path) as file:
        return file.read(LONGEST + 1)


def as_text(item: object, depth: int = 0) -> str:
    """A sequence as the text of a list, so that one set of rules reads both."""
    if isinstance(item, str) and depth == 0:
        return item
    ordered = not isinstance(item, str | bytes | Set | Mapping)
    if isinstance(item, Iterable) and ordered and depth < 2:
        return f"[{', '.join(as_text(part, depth + 1) for part in islice(item, 1000))}]"
    if depth == 0:
        raise ReadError(Fault.WRONG_TYPE, kind=type(item).__name__)
    text = str(item).strip()
    return f"[{text}]" if depth == 1 and re.search(r"[\s,]", text) else text or "_"


def plain(text: str) -> str:
    """In plain characters, and with its labels in English."""
    if text.isascii() and "\x1a" not in text:
        return text
    text = _LONG_VOWEL.sub("-", unicodedata.normalize("NFKC", text).translate(_LOOKALIKES))
    text = _JAPANESE_BLANK.sub("_", text)
    for label, pattern in _LABELS.items():
        text = pattern.sub(f"{label}:", text)
    return text


def meaningful(text: str) -> str:
    """One line without its comment, in plain characters; empty if it holds no tiles."""
    text = _ESCAPED_BREAK.sub("/", _COMMENT.split(plain(text), 1)[0]).strip(" \r\n")
    return "" if _DECORATION.fullmatch(text) else text


def _in_columns(text: str) -> str:
    """A short row shows its blank by how it lines up, and a full-width digit or
    space takes two columns. Padding with zeros keeps both ends of each number where they were."""
    counts = {len(_WIDE_NUMBER.findall(line)) for line in text.splitlines()}
    if len(counts - {0}) > 1:
        text = _WIDE_NUMBER.sub(lambda number: "0" * len(number[0]) + number[0], text)
    return text.replace("\u3000", "  ")


def plain_line(number: int, text: str) -> Line:
    with_hash = ""
    if len(text) < 1000 and (mark := _COMMENT.search(text)):
        blank = _HASH_BLANK.match(text, mark.start())
        if blank and not re.search(r" [^\W\d]{3,} ", text[blank.end() :].split("#")[0] + " "):
            with_hash = meaningful(f"{text[: blank.start()]}_{text[blank.end() :]}")
    return Line(number, meaningful(text), len(text) - len(text.lstrip(" \xa0")), with_hash)


def lines_of(text: str, first_line: int = 1) -> list[Line]:
    if len(text) > LONGEST:
        raise ReadError(Fault.TOO_LONG)
    text = text if text.isascii() else _in_columns(text.removeprefix("\ufeff"))
    numbered = enumerate(text.splitlines(), first_line)
    keep = meaningful if len(text) > _MOST_CHARACTERS else bool  # of so many comments none is a row
    lines = [plain_line(number, line) for number, line in numbered if keep(line)]
    hashes = [line for line in lines if line.with_hash and not line.text]
    # These bounds keep the work small whatever the text. No board comes near them.
    kept = [line for line in lines if line.text]
    if len(kept) > _MOST_LINES or sum(len(line.text) for line in kept) > _MOST_CHARACTERS:
        raise ReadError(Fault.TOO_MANY)
    return sorted(kept + hashes[-_MOST_HASHES:])


def stream_lines(file: BinaryIO) -> Iterator[Line]:
    """A batch's lines, one in memory at a time. An overlong one is cut, but stays overlong."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    reader = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), "replace")
    for number, text in enumerate(iter(lambda: reader.readline(LONGEST + 2), ""), 1):
        if len(text.rstrip("\n")) > LONGEST:
            rest = text
            while rest and not rest.endswith("\n"):
                rest = reader.readline(LONGEST)
            yield Line(number, text)
        elif text := text.lstrip("\ufeff").rstrip(" \r\n"):
            yield Line(number, text)
