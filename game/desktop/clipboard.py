"""The clipboard: its text, its picture, and the files that were copied to it."""

import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from solver.errors import UnavailableError
from solver.notation.text import decode

if TYPE_CHECKING:
    from PIL.Image import Image

_TEXT = "text/plain;charset=utf-8"
# On Windows, pygame takes that name for the system's Unicode text, which is UTF-16 up to a NUL.
_WIDE = sys.platform == "win32"
# A board's rows can be set between slashes too, but a board has no word in it.
_PATH = re.compile(r"(?=.*[^\W\d_]{2})(file:/|[a-z]:[\\/]|\\\\\w|(~|\.\.?)?/[^\s/])", re.IGNORECASE)
_GNOME_HEADING = ("x-special/nautilus-clipboard", "copy", "cut")
_LONGEST_PATHS = 50_000


def copy(text: str) -> bool:
    """Whether the clipboard took it."""
    with suppress(pygame.error, NotImplementedError):
        if hasattr(pygame.scrap, "put_text"):  # pygame-ce
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_TEXT, f"{text}\0".encode("utf-16-le") if _WIDE else text.encode())
        return True
    return False


def paste() -> str:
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
    return "" if text[1:6] == "PNG\r\n" else text  # xclip gives its picture when asked for text


def grab() -> "Image | Path | None":
    """The picture, or the first of the copied files. It can be slow, so call it in a task."""
    from PIL import ImageGrab, UnidentifiedImageError

    try:
        found = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise UnavailableError(
            "There is no text on the clipboard, and pasting a picture needs xclip or wl-paste. "
            "Drop its file on the window instead."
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
    if name.lower().startswith("file:"):
        from urllib.request import url2pathname  # slow to import, and seldom needed

        return Path(url2pathname(re.sub(r"(?i)^file:(//(localhost)?(?=/))?", "", name)))
    return Path(name).expanduser()
