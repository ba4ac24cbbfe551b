"""Hands the pointer's events to whatever control is under it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.desktop import window
from game.ui.box import Point
from game.ui.widgets import Hotspot, Ui

POINTER_EVENTS = (
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
)
DOUBLE_CLICK_SECONDS = 0.5
_DOUBLE_CLICK_REACH = 10  # units that a hand may slip between the two clicks


class _Press(NamedTuple):
    point: Point
    at: float
    control: object

    def is_doubled_by(self, point: Point, now: float) -> bool:
        is_near = math.dist(point, self.point) <= _DOUBLE_CLICK_REACH
        return is_near and now - self.at < DOUBLE_CLICK_SECONDS


class Mouse:
    def __init__(self, now: Callable[[], float], screen: Callable[[], object]) -> None:
        """`screen` gives the screen that is showing."""
        self.pixel = (-1.0, -1.0)
        self.held: Hotspot | None = None
        self._now = now
        self._screen = screen
        self._last_press: _Press | None = None

    def handle(self, event: pygame.event.Event, ui: Ui) -> None:
        if event.type != pygame.MOUSEWHEEL:
            # A high-DPI window can have more pixels than the points that events count in.
            density = ui.surface.get_width() / max(window.size()[0], 1)
            self.pixel = event.pos[0] * density, event.pos[1] * density
        point = ui.in_units(self.pixel)
        spot = ui.hotspot_at(point)
        handler = None
        if event.type == pygame.MOUSEWHEEL:
            for under in ui.hotspots:
                if under.scroll and under.box.holds(point):
                    under.scroll(event.y)
        elif event.type == pygame.MOUSEMOTION:
            handler = self.held.drag if self.held else spot and spot.hover
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press(spot, point)
        else:
            handler = self.held and self.held.release
            self.held = None
        if handler:
            handler(point)

    def _press(self, spot: Hotspot | None, point: Point) -> None:
        """The second half of a double click counts only on the control that took the first.
        Whatever has appeared there meanwhile was not aimed at."""
        control = self._screen(), spot and (spot.identity or spot.name)
        last = self._last_press
        if last and last.control != control and last.is_doubled_by(point, self._now()):
            return
        self.held = spot
        if spot and spot.press:
            spot.press(point)
        self._last_press = _Press(point, self._now(), control)  # from now, since it may be slow
