"""Looking at the desktop, where the system allows it. Use one `Desktop` from one thread only."""

import ctypes
import logging
import os
import sys
from contextlib import suppress
from importlib import import_module

import mss
import pygame
from PIL import Image

from solver.errors import UnavailableError
from solver.language import tr

_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


def _check_permission() -> None:
    """Raise if macOS or Wayland forbids a grab, which would then lack the other windows."""
    if sys.platform == "darwin":
        if not ctypes.CDLL(_CORE_GRAPHICS).CGRequestScreenCaptureAccess() & 1:
            raise UnavailableError(
                tr(
                    "macOS has not given permission to see the screen. Allow it in System "
                    "Settings, under Privacy & Security, then Screen Recording, and start "
                    "Slidewise again. Or paste a screenshot."
                )
            )
    elif os.environ.get("WAYLAND_DISPLAY"):
        raise UnavailableError(
            tr(
                "This desktop uses Wayland, where no program may watch another. "
                "Paste a screenshot instead."
            )
        )


def _rect(monitor: dict[str, int]) -> pygame.Rect:
    return pygame.Rect(monitor["left"], monitor["top"], monitor["width"], monitor["height"])


def _refusal() -> UnavailableError:
    """The cause is only logged, since it is a dump of the display's protocol."""
    logging.getLogger(__name__).info("The screen cannot be grabbed", exc_info=True)
    return UnavailableError(
        tr("The system does not let Slidewise see the screen. Paste a screenshot instead.")
    )


class Desktop:
    """Places count in the same points as a window's position. Raises `UnavailableError`."""

    def __init__(self) -> None:
        _check_permission()
        if sys.platform == "win32":  # with that flag, each grab makes the pointer flicker
            vars(import_module("mss.windows.gdi"))["CAPTUREBLT"] = 0
        self._open()

    def _open(self) -> None:
        try:
            self._grabber = mss.MSS()
            whole, *monitors = map(_rect, self._grabber.monitors)
        except mss.ScreenShotError as error:
            raise _refusal() from error
        self.whole, self.monitors = whole, monitors or [whole]  # without RandR, X11 lists none

    def measure(self) -> None:
        """Read the monitors again, which each grabber does only once."""
        self.close()
        self._open()

    def grab(self, place: pygame.Rect) -> Image.Image:
        """Whatever lies beyond the desktop is black."""
        with suppress(mss.ScreenShotError):
            return self._grab(place)
        self.measure()  # the screen may have shrunk
        try:
            return self._grab(place)
        except mss.ScreenShotError as error:
            raise _refusal() from error

    def _grab(self, place: pygame.Rect) -> Image.Image:
        part = place.clip(self.whole)
        if part != place:
            image = Image.new("RGB", place.size)
            if part:
                image.paste(self._grab(part), (part.x - place.x, part.y - place.y))
            return image
        shot = self._grabber.grab(
            {"left": place.x, "top": place.y, "width": place.w, "height": place.h}
        )
        image = Image.frombytes("RGB", shot.size, shot.raw, "raw", "BGRX")
        return image if image.size == place.size else image.resize(place.size)  # a Retina screen

    def close(self) -> None:
        self._grabber.close()
