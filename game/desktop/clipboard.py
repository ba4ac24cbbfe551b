"""The clipboard: its text, its picture, and the files that were copied to it."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

import pygame

from game.notices import Notices
from solver.errors import UnavailableError
from solver.language import tr
from solver.notation.text import decode
from solver.pictures.files import has_signature
from solver.runtime.threads import finished_within, in_background

if TYPE_CHECKING:
    from PIL.Image import Image

_TEXT = "text/plain;charset=utf-8"
# On Windows, pygame takes that name for the system's Unicode text, which is UTF-16 up to a NUL.
_WIDE = sys.platform == "win32"
# A board's rows can be set between slashes too, but a board has no word in it.
_PATH = re.compile(r"(?=.*[^\W\d_]{2})(file:/|[a-z]:[\\/]|\\\\\w|(~|\.\.?)?/[^\s/])", re.IGNORECASE)
_GNOME_HEADING = ("x-special/nautilus-clipboard", "copy", "cut")
_LONGEST_PATHS = 50_000
_NAME = re.compile(r"(?=.*[^\W\d_])[^/\n]{1,5000}")  # or several, with carriage returns between
_X11_TEXTS = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING", "text/uri-list")
_PASTE_TIMEOUT = 1.0  # seconds, as SDL's own


def copy(text: str) -> bool:
    """Put text on the clipboard, and say whether that worked."""
    with suppress(pygame.error, NotImplementedError):
        if hasattr(pygame.scrap, "put_text"):  # pygame-ce
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_TEXT, f"{text}\0".encode("utf-16-le") if _WIDE else text.encode())
        return True
    return False


def paste() -> str:
    if pygame.display.get_driver() == "x11" and shutil.which("xclip"):
        return _paste_through_xclip()
    text = ""
    with suppress(pygame.error, NotImplementedError, UnicodeDecodeError):
        if hasattr(pygame.scrap, "get_text"):
            text = str(pygame.scrap.get_text())
        else:
            pygame.scrap.init()
            content = pygame.scrap.get(_TEXT) or b""
            if _WIDE and not pygame.scrap.contains(_TEXT):  # a program may offer that very name
                text = content.decode("utf-16-le", "replace").partition("\0")[0]
            else:
                text = decode(content).rstrip("\0")
    return text


def _paste_through_xclip() -> str:
    """xclip gives whatever it holds when it is asked for text. SDL cannot take something large, and
    its asking would leave xclip stuck, and every other program's paste with it."""

    def ask(target: str) -> bytes:
        words = ["xclip", "-selection", "clipboard", "-o", "-t", target]
        return subprocess.run(words, capture_output=True).stdout

    def read() -> bytes:
        offered = ask("TARGETS").decode(errors="replace").split()
        return next((ask(target) for target in _X11_TEXTS if target in offered), b"")

    content = in_background(read)
    deadline = time.monotonic() + _PASTE_TIMEOUT
    while not finished_within(content, 0.002):
        pygame.event.pump()  # the clipboard may be this window's own
        if time.monotonic() > deadline:
            return ""
    return "" if has_signature(content.result()) else decode(content.result()).rstrip("\0")


def may_name_a_file(text: str) -> bool:
    """For a file that is copied in the Finder, the text is only its name."""
    return sys.platform == "darwin" and bool(_NAME.fullmatch(text))


def copied_file() -> Path | None:
    """The file that is on a Mac's clipboard, if one is. It is slow, so call it in a task."""
    script = (
        "if (clipboard info for «class furl») is not {} then "
        "POSIX path of (the clipboard as «class furl»)"
    )
    name = subprocess.run(["osascript", "-e", script], capture_output=True).stdout.rstrip(b"\n")
    return Path(os.fsdecode(name)) if name else None


def grab() -> "Image | Path | None":
    """The picture, or the first of the copied files. It can be slow, so call it in a task."""
    from PIL import ImageGrab, UnidentifiedImageError

    try:
        found = ImageGrab.grabclipboard()
    except NotImplementedError:
        package = "wl-clipboard" if os.environ.get("WAYLAND_DISPLAY") else "xclip"
        raise UnavailableError(
            tr(
                "There is no text on the clipboard, and pasting a picture needs the package "
                "{package}. Install it, or drop the picture's file on the window.",
                package=package,
            )
        ) from None
    except (UnidentifiedImageError, ChildProcessError):  # it holds something else, or nothing
        return None
    if isinstance(found, list):
        return Path(found[0]) if found else None
    return found


def path_in(text: str) -> Path | None:
    """The first file, if the text names only files. It goes by form, and waits for no disk."""
    if len(text) > _LONGEST_PATHS or "\0" in text:
        return None
    lines = [line.strip().strip("\"'") for line in text.splitlines()]
    names = [line for line in lines if line and line not in _GNOME_HEADING]
    if not names or not all(map(_PATH.match, names)):
        return None
    name = names[0]
    return _path_of_url(name) if name.lower().startswith("file:") else Path(name).expanduser()


def _path_of_url(url: str) -> Path | None:
    """From Python 3.14, url2pathname refuses another host, and cuts a name at # or ?."""
    name = unquote(re.sub(r"(?i)^file:(//(localhost)?(?=/))?", "", url), errors="surrogateescape")
    if sys.platform == "win32":
        name = re.sub(r"(?i)^/([a-z])[:|]", r"\1:", name)
    return None if "\0" in name else Path(name)


def copy_and_tell(text: str, notices: Notices, notice: str) -> None:
    notices.post(notice if copy(text) else tr("The clipboard is not available."))


def copy_puzzle(text: str, notices: Notices) -> None:
    copy_and_tell(text, notices, tr("Puzzle copied. Paste it to a friend."))


def copy_moves(text: str, notices: Notices) -> None:
    copy_and_tell(text, notices, tr("Moves copied."))


def copy_result(text: str, notices: Notices) -> None:
    copy_and_tell(text, notices, tr("Result copied. Paste it to a friend."))
