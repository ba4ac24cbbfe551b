"""Turns pygame's events into actions."""

from pathlib import Path

import pygame

from game.commands import bound_to, key_name
from game.screens.frame import global_actions
from game.screens.stack import ScreenStack
from game.ui.board import pictures
from game.ui.board.pictures import Picture
from game.ui.widgets import Hotspot, Ui
from solver.notation.text import read_file

_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.06
POINTER_EVENTS = (
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
)


class Keyboard:
    def __init__(self, screens: ScreenStack) -> None:
        self._screens = screens
        self._held: tuple[int, str, float] | None = None  # its code, its name, and when it repeats

    def press(self, event: pygame.event.Event) -> None:
        name = key_name(event)
        if name == "escape" and self._screens.menu:
            self._screens.close_menu()
        elif self._act(name):
            self._held = event.key, name, self._screens.session.now() + _REPEAT_DELAY

    def release(self) -> None:
        self._held = None

    def update(self) -> bool:
        """Repeat a held key, and say whether it did."""
        now = self._screens.session.now()
        if self._held is None or now < self._held[2]:
            return False
        code, name, _ = self._held
        again = pygame.key.get_pressed()[code] and self._act(name)
        self._held = (code, name, now + _REPEAT_EVERY) if again else None
        return True

    def _act(self, key: str) -> bool:
        """Whether the action is one that repeats."""
        screens, self._held = self._screens, None
        if action := bound_to(key, [*screens.screen.actions(), *global_actions(screens)]):
            screens.close_menu()
            action.run()
        return bool(action and action.repeats)


class Mouse:
    def __init__(self) -> None:
        self.pixel = (-1.0, -1.0)
        self.held: Hotspot | None = None

    def handle(self, event: pygame.event.Event, ui: Ui) -> None:
        if event.type != pygame.MOUSEWHEEL:
            # A high-DPI window can have more pixels than the points that events count in.
            density = ui.surface.get_width() / max(pygame.display.get_window_size()[0], 1)
            self.pixel = event.pos[0] * density, event.pos[1] * density
        point = ui.in_units(self.pixel)
        spot, handler = ui.hotspot_at(point), None
        if event.type == pygame.MOUSEWHEEL:
            for under in ui.hotspots:
                if under.scroll and under.box.holds(point):
                    under.scroll(event.y)
        elif event.type == pygame.MOUSEMOTION:
            handler = self.held.drag if self.held else spot and spot.hover
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.held, handler = spot, spot and spot.press
        else:
            self.held, handler = None, self.held and self.held.release
        if handler:
            handler(point)


def take_dropped_file(screens: ScreenStack, path: Path) -> None:
    """A picture for the tiles, or else a board."""

    def read() -> Picture | bytes:
        content = read_file(path)
        return pictures.from_file(path) if pictures.looks_like_picture(path, content) else content

    def arrived(found: Picture | bytes) -> None:
        if isinstance(found, Picture):
            screens.gallery.take(found)
        else:
            screens.screen.paste(found)

    screens.session.tasks.start(read, arrived)
