"""What a system does to a running program: it gives a language, shares out threads, and sleeps."""

import ctypes
import locale
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from solver.language import ENGLISH, languages

_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
_LONG_GAP = 5.0  # seconds, far beyond any slow frame
_LAUNCH_SECONDS = 5.0


@cache
def system_language() -> str:
    """The first of the player's languages that the game has, or else English."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, names)), "")
    if sys.platform == "win32" and not wanted:
        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin" and not wanted:  # as when it is started from the Finder
        words = ["defaults", "read", "-g", "AppleLanguages"]
        wanted = subprocess.run(words, capture_output=True, text=True).stdout
    codes = re.findall(r"\b[a-z]{2}(?![a-z])", wanted)
    return next((code for code in codes if code in languages()), ENGLISH)


def switch_threads_promptly() -> None:
    """Searches in plain Python share the GIL with the window, which needs it back soon."""
    # Windows waits in whole milliseconds, and would round anything less to no wait at all.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)


def give_back_freed_memory() -> None:
    """glibc keeps what each search thread frees, and a long session would creep upwards."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 1 << 18)
        mallopt(_M_ARENA_MAX, 2)


class GapWatch:
    """Notices that the program has stood still, as it does while the computer sleeps."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last = now(), time.time()

    def gap_began(self) -> float | None:
        """The time of the last call, if that was long ago."""
        # The game's clock runs on through sleep only on Windows. The time of day always does.
        before = self._last
        self._last = self._now(), time.time()
        gap = max(new - old for new, old in zip(self._last, before, strict=True))
        return before[0] if gap > _LONG_GAP else None


def is_own_argument(dropped: Path, seconds_since_launch: float) -> bool:
    """As a program starts, macOS may hand it the words of its command line as dropped files."""
    words = {Path(word).absolute() for word in (*sys.orig_argv, *sys.argv)}
    return seconds_since_launch < _LAUNCH_SECONDS and dropped.absolute() in words
