"""Where the small window goes while it leads the player through another game."""

import math
from collections.abc import Callable, Sequence

import pygame

from game.desktop import window

SECONDS_TO_MOVE = 0.4  # for the window to reach a new place
_USUAL_WIDTH, _LEAST_WIDTH, _MOST_WIDTH = 320, 260, 520  # on a screen up to 1200 points high
_TALLNESS = 1.5
_MARGINS = 30, 120  # across and down, in all: for window frames and a taskbar
_CLEARANCE = 0.25  # of the board's width, for the other game's own frame


def _room_on(monitors: Sequence[pygame.Rect], near: pygame.Rect) -> tuple[pygame.Rect, float]:
    """The usable part of the monitor with most of that place, and how large things are on it."""
    monitor = max(monitors, key=lambda each: math.prod(each.clip(near).size))
    return monitor.inflate(-_MARGINS[0], -_MARGINS[1]), max(1, monitor.h / 1200)


def corner(
    monitors: Sequence[pygame.Rect], own: pygame.Rect, keep_clear: pygame.Rect
) -> pygame.Rect:
    """The corner of our monitor that covers least of a place."""
    room, zoom = _room_on(monitors, own)
    width, height = round(_USUAL_WIDTH * zoom), round(_USUAL_WIDTH * zoom * _TALLNESS)
    corners = [
        pygame.Rect(x, y, width, height)
        for y in (room.top, room.bottom - height)
        for x in (room.right - width, room.left)
    ]
    return min(corners, key=lambda each: math.prod(each.clip(keep_clear).size))


def beside(monitors: Sequence[pygame.Rect], board: pygame.Rect) -> pygame.Rect:
    """A place next to a board, where our picture of it is level with it and about as large."""
    room, zoom = _room_on(monitors, board)
    clear = board.inflate(*[2 * max(round(_CLEARANCE * board.w), 40)] * 2)
    left, right = clear.left - room.left, room.right - clear.right
    wanted = min(max(1.15 * board.w, _USUAL_WIDTH * zoom), _MOST_WIDTH * zoom, room.h / _TALLNESS)
    width = round(min(wanted, max(left, right)))
    if width < _LEAST_WIDTH * zoom:
        return corner(monitors, board, clear)
    place = pygame.Rect(0, 0, width, round(width * _TALLNESS))
    place.x = clear.right if right >= width else clear.left - width
    place.y = board.centery - round(0.66 * place.h)  # our picture is under the instruction
    return place.clamp(room)


class Dock:
    """Keeps the window small and on top of the others, until it is closed."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.arrives_at = now()  # when the window will have reached its place
        self._now = now
        self._place: pygame.Rect | None = None
        self._was_enlarged = window.is_enlarged()

    @property
    def is_moving(self) -> bool:
        return self._now() < self.arrives_at

    def move_to(self, place: pygame.Rect) -> None:
        window.dock(place)
        self._place = place
        self.arrives_at = self._now() + SECONDS_TO_MOVE

    def update(self) -> None:
        """A window that was enlarged would cover the other game, so it goes back. It goes back once
        more afterwards, since the window manager gives it a place of its own choosing."""
        if self._place and not self.is_moving:
            is_enlarged = window.is_enlarged()
            if is_enlarged or self._was_enlarged:
                self.move_to(self._place)
            self._was_enlarged = is_enlarged

    def close(self) -> None:
        window.undock()
