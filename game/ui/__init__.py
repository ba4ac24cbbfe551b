"""The window. Each frame is drawn afresh from the game's state, and only when that has changed.

Screens lay out in *units*, not pixels. The canvas scales units so that the whole layout fits the
window, which is why nothing is clipped at any size.
"""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")

# pygame imports these if it can, for features that the game does not use. Without them the first
# frame comes much sooner, and pkg_resources prints no warning.
_held_back = [name for name in ("pkg_resources", "numpy") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_held_back))  # type: ignore[arg-type]
try:
    import pygame  # noqa: F401
finally:
    for name in _held_back:
        del sys.modules[name]
