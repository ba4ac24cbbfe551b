"""Opens the window."""

import os
from importlib import resources

import pygame

from solver.errors import UnavailableError

_DEFAULT_SIZE = (1000, 720)


def open_window() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Left to itself, SDL falls back on a driver that draws nowhere, and the game seems to hang.
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        visible = driver not in ("offscreen", "dummy") or driver == os.environ.get(
            "SDL_VIDEODRIVER"
        )
    except pygame.error:
        visible = False
    if not visible:
        raise UnavailableError(
            "There is no display to open the game on. The solver needs none: try\n"
            "    python main.py solve '8 0 3/7 1 6/5 4 2'"
        )
    if driver == "x11":  # OpenGL would only slow the launch and every frame
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    with (resources.files("assets") / "icon.png").open("rb") as icon:
        pygame.display.set_icon(pygame.image.load(icon, "icon.png"))
    height = pygame.display.get_desktop_sizes()[0][1]
    zoom = min(max(1, height / 1200), 0.94 * height / _DEFAULT_SIZE[1])
    pygame.display.set_caption("Slidewise")
    pygame.display.set_mode([round(side * zoom) for side in _DEFAULT_SIZE], pygame.RESIZABLE)
