"""Finds a system font for text that ours cannot write, such as a Japanese file name."""

from concurrent.futures import Future
from functools import cache, lru_cache

import pygame

from solver.runtime.threads import in_background

_FAMILIES = (
    *("notosanscjkjp", "notosanscjksc", "droidsansfallback", "wenquanyizenhei", "dejavusans"),
    *("yugothic", "meiryo", "msgothic", "microsoftyahei", "malgungothic", "segoeui", "nirmalaui"),
    *("hiraginosans", "pingfangsc", "applesdgothicneo", "arialunicodems", "arialunicode"),
)
_NO_SUCH_LETTER = "\uffff"  # what a font draws for this, it draws for whatever it lacks


def lacking(font: pygame.font.Font, text: str) -> int:
    """How many of the text's characters the font would draw as boxes."""
    (box,) = font.metrics(_NO_SUCH_LETTER)
    return sum(shape in (None, box) for shape in font.metrics(text))


@cache
def _installed() -> Future[list[str]]:
    """Listing the system's fonts can take a second, so no frame waits for it."""
    return in_background(lambda: list(filter(None, map(pygame.font.match_font, _FAMILIES))))


def found() -> bool:
    """Whether a search for fonts has ended, so that text is worth drawing again."""
    return bool(_installed.cache_info().currsize) and _installed().done()


def system_font_for(text: str, to_beat: int) -> str | None:
    """The file of the font that lacks least of the text, if that is fewer than `to_beat`."""
    paths = _installed().result() if _installed().done() and not _installed().exception() else []
    best = min(paths, key=lambda path: lacking(_sample(path), text), default=None)
    return best if best and lacking(_sample(best), text) < to_beat else None


@lru_cache(maxsize=len(_FAMILIES))
def _sample(path: str) -> pygame.font.Font:
    return pygame.font.Font(path, 40)
