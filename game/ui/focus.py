"""The keyboard's focus: a ring that Tab and the arrows move from control to control."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.commands import Action
from game.ui.box import Point
from game.ui.widgets import RADIUS, Hotspot, Ui

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Focus:
    """The focus is kept as a point, since every frame remakes the controls and may rename them."""

    def __init__(self) -> None:
        self._place: Point | None = None
        self._spots: Sequence[Hotspot] = ()

    @property
    def spot(self) -> Hotspot | None:
        if (place := self._place) is None:
            return None
        return min(self._spots, key=lambda spot: math.dist(spot.box.centre, place), default=None)

    def clear(self) -> None:
        self._place = None

    def draw(self, ui: Ui) -> None:
        """Draw the ring. Call this last, when the frame's controls are all known."""
        self._spots = [spot for spot in ui.hotspots if spot.activate or spot.nudge]
        if spot := self.spot:
            ui.outline(spot.box.inset(-2), ui.theme.ground, RADIUS + 2, 3)
            ui.outline(spot.box.inset(-4), ui.theme.ink, RADIUS + 4, 3)

    def action_for(self, key: str) -> Action | None:
        """What the key would do to the ring, or to the control that it is on."""
        spot = self.spot
        run: Callable[[], object] | None = None
        if self._spots and (key in ("tab", "shift+tab") or (key in ARROWS and not spot)):
            run = partial(self._go_to, self._next(spot, -1 if key == "shift+tab" else 1))
        elif spot and spot.nudge and key in ("left", "right"):
            run = partial(spot.nudge, ARROWS[key][0])
        elif spot and key in ARROWS:
            run = partial(self._go_to, self._beside(spot, *ARROWS[key]))
        elif spot and spot.activate and key in ("return", "space"):
            run = partial(self._go_to, spot, spot.activate)
        return Action(key, run, repeats=key in ARROWS) if run else None

    def _go_to(self, spot: Hotspot, then: Callable[[], object] = lambda: None) -> None:
        self._place = spot.box.centre
        then()

    def _next(self, spot: Hotspot | None, way: int) -> Hotspot:
        spots = list(self._spots[::way])
        if spot:
            after = spots.index(spot) + 1
            turned = spots[after:] + spots[:after]
            spots = [s for s in turned if not s.group or s.group != spot.group] or [spot]
        return next((s for s in spots if s.chosen and s.group == spots[0].group), spots[0])

    def _beside(self, spot: Hotspot, across: int, down: int) -> Hotspot:
        """The nearest control that way, with one in line preferred."""

        def offset(other: Hotspot) -> tuple[float, float]:
            dx, dy = (b - a for a, b in zip(spot.box.centre, other.box.centre, strict=True))
            reach = spot.box.h + other.box.h if across else spot.box.w + other.box.w
            return dx * across + dy * down, max(abs(dy if across else dx) - 0.4 * reach, 0)

        ahead = [other for other in self._spots if offset(other)[0] > 1]
        return min(ahead, key=lambda other: offset(other)[0] + 8 * offset(other)[1], default=spot)
