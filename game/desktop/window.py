"""The one window. Its size and the pointer count in points, and its surface in pixels.

Only pygame-ce's `Window` can ask for all the pixels of a Retina screen, so it is used where it
exists. With pygame, the display module makes the window.
"""

import ctypes
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

import pygame

from solver.errors import UnavailableError
from solver.language import tr

_TITLE = "Slidewise"
_DEFAULT_SIZE = (1000, 720)
# A window opens centred, so what is kept clear below for a taskbar is kept clear above as well.
_FIRST_HEIGHT = 0.84  # of the screen's
_TASKBAR = 60
_SMALLEST_SIDE = 240
_SDL_FULL_SCREEN, _SDL_HIDDEN, _SDL_MINIMISED, _SDL_MAXIMISED = 0x01, 0x08, 0x40, 0x80  # its flags
_COMMUNITY_EDITION = hasattr(pygame, "IS_CE")

_window: Any = None  # SDL's window, whose class differs between the two editions
_usual_size = list(_DEFAULT_SIZE)  # when it was last neither maximised nor in full screen
_undocked: "_Undocked | None" = None  # while it is docked


class _Undocked(NamedTuple):
    """How the window was before it was docked."""

    place: pygame.Rect
    is_maximised: bool
    is_full_screen: bool


def find_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # SDL's defaults suit an action game: the screen never blanks, and KDE stops compositing.
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
    # Left to itself, SDL falls back on a driver that draws nowhere, and the game seems to hang.
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        asked_for = driver == os.environ.get("SDL_VIDEODRIVER")
        visible = asked_for or driver not in ("offscreen", "dummy")
    except pygame.error:
        visible = False
    if not visible:
        raise UnavailableError(
            tr(
                "There is no display to open the game on. The solver needs none: try\n"
                "    python main.py solve '8 0 3/7 1 6/5 4 2'"
            )
        )
    # OpenGL would only slow the launch and every frame. But SDL needs it for a desktop whose pixel
    # format it does not know, such as one with 10 bits a colour, and reports no depth for that.
    if driver == "x11" and pygame.display.Info().bitsize:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def opening_size(screen: Sequence[int], remembered: Sequence[int] = ()) -> tuple[int, ...]:
    """The remembered size as far as this screen has room for it, or else one to suit the screen."""
    width, height = screen
    zoom = min(
        max(1, height / 1200), _FIRST_HEIGHT * height / _DEFAULT_SIZE[1], width / _DEFAULT_SIZE[0]
    )
    wanted = remembered or [round(side * zoom) for side in _DEFAULT_SIZE]
    room = width, height - 2 * _TASKBAR
    return tuple(max(min(sides), _SMALLEST_SIDE) for sides in zip(wanted, room, strict=True))


def open_window(remembered: Sequence[int] = ()) -> None:
    global _window, _usual_size
    find_display()
    pygame.font.init()
    size = opening_size(pygame.display.get_desktop_sizes()[0], remembered)
    _usual_size = list(size)
    if _window:
        _leave_full_screen()
        resize(size)
    else:
        try:
            _window = _new_window(size)
        except pygame.error as error:
            raise UnavailableError(
                tr("The window cannot be opened on this display ({cause}).", cause=error)
            ) from error
    take_text(False)


def take_text(wanted: bool) -> None:
    """Have keys reported as text too. Meanwhile, an input method takes the letter keys."""
    if wanted:
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()


def place_input_method(field: pygame.Rect) -> None:
    pygame.key.set_text_input_rect(field)


def _new_window(size: Sequence[int]) -> Any:
    with (resources.files("assets") / "icon.png").open("rb") as file:
        icon = pygame.image.load(file, "icon.png")
    if _COMMUNITY_EDITION:
        window = vars(pygame)["Window"](_TITLE, size, resizable=True, allow_high_dpi=True)
        window.set_icon(icon)
        window.get_surface()  # this settles the format that pictures are converted to
        return window
    from pygame._sdl2.video import Window

    pygame.display.set_icon(icon)
    pygame.display.set_caption(_TITLE)
    pygame.display.set_mode(size, pygame.RESIZABLE)
    return Window.from_display_module()


def surface() -> pygame.Surface:
    found: pygame.Surface
    found = _window.get_surface() if _COMMUNITY_EDITION else pygame.display.get_surface()
    return found


def show(new_title: str, changed: pygame.Rect) -> None:
    """Put what has been drawn on the screen."""
    if new_title != title():
        _window.title = new_title
    if _COMMUNITY_EDITION:
        _window.flip()
    else:
        pygame.display.update(changed)


def ask_to_close() -> None:
    pygame.event.post(pygame.event.Event(pygame.QUIT))


def title() -> str:
    return str(_window.title)


def size() -> list[int]:
    return list(_window.size)


def resize(new_size: Sequence[int]) -> None:
    _window.size = tuple(new_size)


def size_to_remember() -> list[int] | None:
    """The window's size, or None while it is docked or fills the screen."""
    global _usual_size
    if _fills_screen() or _undocked:
        return None
    if not _has(_SDL_MAXIMISED):
        _usual_size = size()
    return size()


def place() -> pygame.Rect:
    return pygame.Rect(_window.position, _window.size)


def _fills_screen() -> bool:
    """SDL's flag does not follow what the window manager does, so the size has its say too."""
    is_ours = _has(_SDL_FULL_SCREEN) and size() != _usual_size
    return is_ours or tuple(size()) in pygame.display.get_desktop_sizes()


def is_enlarged() -> bool:
    return _fills_screen() or _has(_SDL_MAXIMISED)


def dock(to: pygame.Rect) -> None:
    """Put the window there, on top of the others, until `undock`."""
    global _undocked
    if not _undocked:
        usual = place()
        if is_enlarged():  # it has yet to give back its own size
            usual.inflate_ip(_usual_size[0] - usual.w, _usual_size[1] - usual.h)
        _undocked = _Undocked(usual, _has(_SDL_MAXIMISED), _fills_screen())
    _move(to, on_top=True)


def undock() -> None:
    global _undocked
    if before := _undocked:
        _move(before.place, on_top=False)
        if before.is_maximised:
            _window.maximize()
        if before.is_full_screen:
            _window.set_fullscreen(desktop=True)
    _undocked = None


def _move(to: pygame.Rect, on_top: bool) -> None:
    # SDL changes neither the size nor the layer of a window that is in full screen or maximised.
    _leave_full_screen()
    _window.restore()
    _window.size = to.size
    _window.position = to.topleft
    if _COMMUNITY_EDITION:
        _window.always_on_top = on_top
        return
    _sdl().SDL_SetWindowAlwaysOnTop(_sdl_window(), on_top)


def _has(flags: int) -> bool:
    return bool(_sdl().SDL_GetWindowFlags(_sdl_window()) & flags)


def is_in_sight() -> bool:
    """Whether the window is neither minimised nor hidden."""
    return not _has(_SDL_HIDDEN | _SDL_MINIMISED)


@cache
def _sdl() -> ctypes.CDLL:
    """SDL itself, for what pygame does not offer. It is loaded already."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return sdl


def _sdl_window() -> ctypes.c_void_p:
    return ctypes.c_void_p(_sdl().SDL_GetWindowFromID(_window.id))


def toggle_full_screen() -> None:
    """The screen keeps its own resolution, and the window gets its size back afterwards."""
    if _fills_screen():
        _leave_full_screen()
        return
    _leave_full_screen()  # the window manager may have ended it, unknown to SDL
    _window.set_fullscreen(desktop=True)


def _leave_full_screen() -> None:
    if _has(_SDL_FULL_SCREEN):
        _window.set_windowed()
    elif _fills_screen():  # SDL ends only a full screen that it has begun
        _window.set_fullscreen(desktop=True)
        _window.set_windowed()
        resize(_usual_size)


def close_window() -> None:
    """The program exits without Python's usual clean-up, which would do this."""
    pygame.quit()
