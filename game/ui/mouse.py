"""Hands the pointer's events to whatever control is under it."""

import pygame

from game.desktop import window
from game.ui.widgets import Hotspot, Ui

POINTER_EVENTS = (
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
)


class Mouse:
    def __init__(self) -> None:
        self.pixel = (-1.0, -1.0)
        self.held: Hotspot | None = None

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
            self.held = spot
            handler = spot and spot.press
        else:
            handler = self.held and self.held.release
            self.held = None
        if handler:
            handler(point)
