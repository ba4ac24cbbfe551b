"""Messages for people, in the language that is in use. Each language but English is a .po file.

A message is a whole sentence with named fields. Nothing may compare a message with other text.
"""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, time
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "assets" / "languages"

_WIDE_STOPS = ("。", "！", "？")
_chosen = ENGLISH  # for the whole program
_forced: ContextVar[str] = ContextVar("language", default="")


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def use_language(code: str) -> None:
    global _chosen
    _chosen = code


def language() -> str:
    return _forced.get() or _chosen


@contextmanager
def in_english() -> Iterator[None]:
    """For what programs read."""
    token = _forced.set(ENGLISH)
    try:
        yield
    finally:
        _forced.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """It is compiled in memory, so that there is nothing to build."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # English does not pay for loading Babel

    compiled = io.BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file), use_fuzzy=False)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def tr(message: str, /, **fields: object) -> str:
    """The message in the language in use, with its fields filled in."""
    words = _catalogue(language()).gettext(message) if message else ""
    return words.format(**fields) if fields else words


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    """Like `tr`, for a message whose form depends on its field `n`."""
    return _catalogue(language()).ngettext(one, many, n).format(n=f"{n:,}", **fields)


def tr_as(sense: str, message: str) -> str:
    """Like `tr`, for a word that has another sense elsewhere."""
    return _catalogue(language()).pgettext(sense, message)


def in_every_language(message: str) -> list[str]:
    """For reading a text that Slidewise wrote on another computer."""
    return [_catalogue(code).gettext(message) for code in languages()]


def prose(*sentences: str | None) -> str:
    """Translated sentences, one after another. Japanese has no space after its full stop."""
    spaced = (each if each.endswith(_WIDE_STOPS) else f"{each} " for each in sentences if each)
    return "".join(spaced).rstrip()


def phrase(message: str) -> str:
    """Marks a message in a table. It goes through `tr` when it is shown."""
    return message


def tr_values(phrases: Mapping[T, str]) -> dict[T, str]:
    return {key: tr(message) for key, message in phrases.items()}


def written_date(day: date, skeleton: str) -> str:
    """A skeleton lists the parts, as in "yMMMd", and the language orders them."""
    from babel.dates import format_date, format_skeleton

    locale = "en_GB" if language() == ENGLISH else language()
    if skeleton.startswith("E"):  # a weekday alone, for which few languages list a skeleton
        return format_date(day, skeleton, locale=locale)
    return format_skeleton(skeleton, datetime.combine(day, time()), locale=locale)


def written_moment(moment: datetime) -> str:
    return tr(
        "{date}, {time}", date=written_date(moment, tr("yMMMd")), time=moment.strftime("%H:%M")
    )


@cache
def own_name(code: str) -> str:
    from babel import Locale

    return Locale.parse(code).display_name or code
