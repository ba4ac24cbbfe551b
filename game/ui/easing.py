"""How things move. A part of the window that changes its content fades from the old to the new."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame

FADE_SECONDS = 0.18
NUDGE_SECONDS = 0.22
_NUDGE_REACH = 0.07  # of a cell. It is damped, so that it stays within the crack between pieces.


def ease_out(share: float) -> float:
    """From 0 to 1, fast at first. It stays at either end for a share that is beyond it."""
    return 1 - (1 - min(max(share, 0), 1)) ** 3


def pop(share: float) -> float:
    """From 0 to 1, by way of a little more."""
    share = min(max(share, 0), 1)
    return ease_out(share) + 0.4 * math.sin(math.pi * share)


def nudge(seconds: float) -> float:
    """How far a blocked piece is from its place, in cells, that long after it was pushed."""
    share = min(seconds / NUDGE_SECONDS, 1)
    return _NUDGE_REACH * math.sin(3 * math.pi * share) * (1 - share) ** 2


class Part(NamedTuple):
    """A part of a frame that is to be eased."""

    rect: pygame.Rect
    content: object  # it differs whenever the part shows something else
    after: float  # seconds for which the old content stays


class _Fade(NamedTuple):
    old: pygame.Surface
    rect: pygame.Rect
    begins: float


class Transitions:
    """The new content is drawn, and takes input, from its first frame. The old is laid over it."""

    def __init__(self) -> None:
        self._shown = pygame.Surface((0, 0))  # a copy of the last frame
        self._parts: Mapping[str, Part] = {}
        self._fades: list[_Fade] = []
        self._shown_at = 0.0

    @property
    def is_running(self) -> bool:
        return bool(self._fades)

    def needs_frame(self, now: float) -> bool:
        return self.is_running and now != self._shown_at

    def apply(self, frame: pygame.Surface, parts: Mapping[str, Part], now: float, on: bool) -> None:
        """Finish a frame that is about to be shown."""
        if self._shown.get_size() != frame.get_size():
            self._shown = frame.copy()
            self._fades = []
        elif on:
            self._begin_fades(parts, now)
        self._fades = [fade for fade in self._fades if on and now < fade.begins + FADE_SECONDS]
        for old, rect, begins in self._fades:
            alpha = round(255 * (1 - ease_out((now - begins) / FADE_SECONDS)))
            old.set_alpha(alpha if alpha < 255 else None)  # SDL blends by 255 very slowly
            frame.blit(old, rect)
        self._shown.blit(frame, frame.get_clip(), frame.get_clip())
        self._parts = parts
        self._shown_at = now

    def _begin_fades(self, parts: Mapping[str, Part], now: float) -> None:
        begun: list[_Fade] = []
        for name in {**parts, **self._parts}:  # a whole screen comes before its own parts
            both = [each[name] for each in (parts, self._parts) if name in each]
            if len(both) == 2 and both[0].content == both[1].content:
                continue
            rect = both[0].rect.union(both[-1].rect).clip(self._shown.get_rect())
            if rect and not any(fade.rect.contains(rect) for fade in begun):
                after = parts[name].after if name in parts else 0
                begun.append(_Fade(self._shown.subsurface(rect).copy(), rect, now + after))
        # A new fade starts from the last frame, which has any earlier one in it already.
        earlier = (f for f in self._fades if not any(new.rect.contains(f.rect) for new in begun))
        self._fades = [*earlier, *begun]
