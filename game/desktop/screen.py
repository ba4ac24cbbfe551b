"""Looking at the desktop, where the system allows it. Use one `Desktop` from one thread only."""

import ctypes
import os
import sys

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
                    "macOS has not given leave to see the screen. Allow it in System Settings, "
                    "under Privacy & Security, then Screen Recording, and start Slidewise again. "
                    "Or paste a screenshot."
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


def _refusal(error: Exception) -> UnavailableError:
    return UnavailableError(
        tr(
            "The system does not let Slidewise see the screen ({cause}). "
            "Paste a screenshot instead.",
            cause=error,
        )
    )


class Desktop:
    """Places count in the same points as a window's position. Raises `UnavailableError`."""

    def __init__(self) -> None:
        _check_permission()
        try:
            self._grabber = mss.MSS()
            self.whole, *monitors = map(_rect, self._grabber.monitors)
        except mss.ScreenShotError as error:
            raise _refusal(error) from error
        self.monitors = monitors or [self.whole]  # without RandR, X11 lists none

    def grab(self, place: pygame.Rect) -> Image.Image:
        region = {"left": place.x, "top": place.y, "width": place.w, "height": place.h}
        try:
            shot = self._grabber.grab(region)
        except mss.ScreenShotError as error:
            raise _refusal(error) from error
        image = Image.frombytes("RGB", shot.size, shot.raw, "raw", "BGRX")
        return image if image.size == place.size else image.resize(place.size)  # a Retina screen

    def close(self) -> None:
        self._grabber.close()
