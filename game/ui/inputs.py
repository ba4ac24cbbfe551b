"""Turns pygame's events into actions."""

from pathlib import Path

import pygame

from game import pictures
from game.pictures import Picture
from game.ui.actions import bound_to, key_name
from game.ui.chrome import global_actions
from game.ui.desk import Desk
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
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._held: tuple[int, str, float] | None = None  # its code, its name, and when it repeats

    def press(self, event: pygame.event.Event) -> None:
        name = key_name(event)
        if name == "escape" and self._desk.menu:
            self._desk.close_menu()
        elif self._act(name):
            self._held = event.key, name, self._desk.session.now() + _REPEAT_DELAY

    def release(self) -> None:
        self._held = None

    def update(self) -> bool:
        """Repeat a held key, and say whether it did."""
        now = self._desk.session.now()
        if self._held is None or now < self._held[2]:
            return False
        code, name, _ = self._held
        again = pygame.key.get_pressed()[code] and self._act(name)
        self._held = (code, name, now + _REPEAT_EVERY) if again else None
        return True

    def _act(self, key: str) -> bool:
        """Whether the action is one that repeats."""
        desk, self._held = self._desk, None
        if action := bound_to(key, [*desk.screen.actions(), *global_actions(desk)]):
            desk.close_menu()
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


def take_dropped_file(desk: Desk, path: Path) -> None:
    """A picture for the tiles, or else a board."""

    def read() -> Picture | bytes:
        content = read_file(path)
        return pictures.from_file(path) if pictures.looks_like_picture(path, content) else content

    def arrived(found: Picture | bytes) -> None:
        if isinstance(found, Picture):
            desk.gallery.take(found)
        else:
            desk.screen.paste(found)

    desk.session.errands.send(read, arrived)
