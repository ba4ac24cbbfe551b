"""A line chart's frame: its grid, its labels, and where a value goes."""

import math
from collections.abc import Callable, Sequence

from game.ui.box import Box, Point, around
from game.ui.canvas import Canvas, Type
from game.ui.theme import Colour

_TICK = Type(11)
_MOST_POINTS = 400


def _ticks(low: float, high: float, most: int) -> list[float]:
    """Round, whole numbers that cover the range."""
    rough = max((high - low) / most, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * k for k in range(first, max(math.ceil(high / step), first + 1) + 1)]


class Chart:
    def __init__(
        self,
        canvas: Canvas,
        room: Box,
        xs: tuple[int, int],
        ys: tuple[float, float],
        label: Callable[[float], str] = "{:g}".format,
    ) -> None:
        self._canvas = canvas
        theme = canvas.theme
        ticks = _ticks(*ys, most=max(int(room.h / 36), 2))
        margin = max(canvas.width(label(tick), _TICK) for tick in ticks) + 10
        self.box = Box(room.x + margin, room.y + 8, room.w - margin - 10, room.h - 30)
        self._xs, self._ys = (xs[0], max(xs[1], xs[0] + 1)), (ticks[0], ticks[-1])
        for tick in ticks:
            y = self.point(0, tick)[1]
            canvas.fill(Box(self.box.x, y, self.box.w, 1), theme.line)
            canvas.text(
                label(tick), Box(room.x, y - 7, margin - 8, 14), _TICK, theme.muted, "right"
            )
        for x in _ticks(*self._xs, most=int(room.w / 64)):
            if self._xs[0] <= x <= self._xs[1]:
                place = around((self.point(x, 0)[0], self.box.bottom + 15), 56, 14)
                canvas.text(f"{x:,.0f}", place, _TICK, theme.muted, "centre")

    def point(self, x: float, y: float) -> Point:
        left, right = self._xs
        low, high = self._ys
        return self.box.at((x - left) / (right - left), 1 - (y - low) / (high - low))

    def plot(
        self, values: Sequence[float], colour: Colour, first_x: int = 0, thickness: float = 2
    ) -> None:
        shown = sorted({*range(0, len(values), len(values) // _MOST_POINTS + 1), len(values) - 1})
        if len(values) == 1:
            self._canvas.dot(self.point(first_x, values[0]), 1.5 * thickness, colour)
        elif values:
            self._canvas.curve(
                [self.point(first_x + k, values[k]) for k in shown], colour, thickness
            )
