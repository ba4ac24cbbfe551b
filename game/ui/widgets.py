"""Controls. Drawing one also notes where it can be clicked, until the next frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

import pygame

from game.commands import Action
from game.ui.box import Box, Point
from game.ui.canvas import CAPTION, LABEL, SMALL, Canvas, Type, lettering
from game.ui.theme import Colour, Theme, mix
from solver.board import SIDES, Size

T = TypeVar("T")
Style = Literal["normal", "primary", "quiet", "chosen"]
Handler = Callable[[Point], object]

RADIUS = 10
_KEY = Type(12)


def _key_type(action: Action) -> Type:
    return Type(20, True) if action.key in ",." else _KEY  # small, these two are only specks


@dataclass(frozen=True)
class Hotspot:
    name: str
    box: Box
    press: Handler | None = None
    drag: Handler | None = None
    release: Handler | None = None
    hover: Handler | None = None
    scroll: Callable[[int], object] | None = None
    tip: str = ""


class Ui(Canvas):
    def __init__(self, surface: pygame.Surface, theme: Theme, pointer: Point) -> None:
        """`pointer` is in pixels."""
        super().__init__(surface, theme)
        self.pointer = self.in_units(pointer)
        self.hotspots: list[Hotspot] = []

    def in_units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def hotspot_at(self, point: Point) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.box.holds(point)), None)

    def clickable(self, name: str, box: Box, run: Callable[[], object], tip: str = "") -> bool:
        """Whether the pointer is over it."""
        self.hotspots.append(Hotspot(name, box, lambda _: run(), tip=tip))
        return box.holds(self.pointer)

    def card(self, box: Box, heading: str = "") -> Box:
        """Gives the room inside."""
        self.fill(box, self.theme.card, RADIUS + 2)
        inside = box.inset(16, 12)
        if heading:
            top, inside = inside.cut_top(16, 4)
            self.caption(heading, top)
        return inside

    def caption(self, text: str, box: Box) -> None:
        self.text(text.upper(), box, CAPTION, self.theme.muted)

    def button_width(self, action: Action) -> float:
        return self.width(action.label, LABEL) + self._key_width(action) + 22

    def _key_width(self, action: Action) -> float:
        return self.width(action.key, _key_type(action)) + 7 if action.key else 0

    def button(self, box: Box, action: Action, style: Style = "normal") -> None:
        theme = self.theme
        face, ink, key_ink = {
            "normal": (theme.card, theme.ink, theme.muted),
            "primary": (theme.accent, theme.on_accent, mix(theme.on_accent, theme.accent, 0.12)),
            "quiet": (theme.ground, theme.ink, theme.muted),
            "chosen": (theme.tint, theme.accent, theme.muted),
        }[style]
        if not action.enabled:
            face, ink, key_ink = theme.ground, theme.muted, theme.muted
        elif self.clickable(action.label, box, action.run, action.about):
            face = mix(face, theme.ink, 0.07)
        self.fill(box, face, RADIUS)
        if style == "normal" or not action.enabled:
            self.outline(box, theme.line, RADIUS)
        key_width = self._key_width(action)
        width = 16 if action.icon else min(self.width(action.label, LABEL), box.w - key_width - 10)
        label, key = box.centred(width + key_width, box.h).cut_left(width, 0)
        if action.icon:
            self.icon(action.icon, label, ink)
        else:
            self.text(action.label, label, LABEL, ink, "centre")
        self.text(action.key, key, _key_type(action), key_ink, "right")

    def buttons(self, box: Box, *actions: Action) -> None:
        """A row, shared out by how much each has to say."""
        for action, place in zip(
            actions, box.columns(*map(self.button_width, actions)), strict=True
        ):
            self.button(place, action)

    def choice(
        self, box: Box, options: Mapping[T, str], chosen: T | None, pick: Callable[[T], object]
    ) -> None:
        theme = self.theme
        self.fill(box, theme.well, RADIUS)
        places = box.inset(3).columns(*(self.width(t, LABEL) + 24 for t in options.values()), gap=0)
        for (value, label), place in zip(options.items(), places, strict=True):
            hovered = self.clickable(label, place, partial(pick, value))
            if value == chosen:
                self.fill(place, theme.card, RADIUS - 2)
                self.outline(place, theme.accent, RADIUS - 2)
            ink = theme.accent if value == chosen else theme.ink if hovered else theme.muted
            self.text(label, place, LABEL, ink, "centre")

    def size_picker(self, box: Box, size: Size, pick: Callable[[Size], object]) -> None:
        for (side, value), half in zip(size._asdict().items(), box.columns(1, 1), strict=True):
            less, rest = half.cut_left(36, 0)
            more, middle = rest.cut_right(36, 0)
            for place, to, icon in ((less, value - 1, "back"), (more, value + 1, "forward")):
                run = partial(pick, size._replace(**{side: to}))
                self.button(place, Action(f"{side.title()} {to}", run, to in SIDES, icon))
            self.text(f"{side.title()} {value}", middle, LABEL, align="centre")

    def switch(self, box: Box, on: bool) -> None:
        track = box.centred(36, 20)
        self.fill(track, self.theme.accent if on else self.theme.muted, 10)
        self.dot(track.inset(10).at(on, 0.5), 7, self.theme.card)

    def progress(self, box: Box, fraction: float) -> None:
        track = box.centred(box.w, 6)
        self.fill(track, self.theme.line, 3)
        self.fill(track._replace(w=max(track.w * fraction, 6)), self.theme.accent, 3)

    def scrubbable(self, name: str, box: Box, steps: int, seek: Callable[[int], object]) -> None:
        """Pressing or dragging picks a step, from 0 at the left to `steps` at the right."""

        def scrub(point: Point) -> None:
            seek(round(steps * min(max((point[0] - box.x) / box.w, 0), 1)))

        self.hotspots.append(Hotspot(name, box.inset(-8, 0), press=scrub, drag=scrub))

    def slider(self, box: Box, step: int, steps: int, seek: Callable[[int], object]) -> None:
        self.scrubbable("Scrub", box, steps, seek)
        self.progress(box, step / max(steps, 1))
        self.dot(box.at(step / max(steps, 1), 0.5), 8, self.theme.accent)

    def figure(self, box: Box, heading: str, value: str, below: str = "") -> None:
        """A card with one number on it."""
        self.fill(box, self.theme.card, RADIUS + 2)
        top, middle, bottom = box.inset(12, 10).rows(14, 28, gap=2)
        self.caption(heading, top)
        self.text(value, middle, Type(22, True))
        self.text(below, bottom, SMALL, self.theme.muted)

    def badge(self, centre: Point, letter: str, colour: Colour) -> None:
        self.dot(centre, 8, colour)
        self.stamp(lettering(letter, self.pixels(10), True, self.theme.card), centre)

    def remark(self, box: Box, text: str, colour: Colour | None = None) -> None:
        self.text(text, box, SMALL, colour or self.theme.muted, "centre")

    def menu(self, anchor: Box, actions: Sequence[Action], close: Callable[[], object]) -> None:
        """A list that drops from `anchor`. A click anywhere else closes it."""
        self.hotspots = [Hotspot("Close menu", self.whole, lambda _: close())]
        width, height = max(map(self.button_width, actions)) + 48, 36 * len(actions) + 12
        fits_below = anchor.bottom + height < self.whole.h - 72
        top = anchor.bottom + 4 if fits_below else anchor.y - 4 - height
        box = Box(max(anchor.right - width, 8), top, width, height)
        self.fill(box.inset(-3), mix(self.theme.ground, (0, 0, 0), 0.1), RADIUS + 3)
        self.fill(box, self.theme.card, RADIUS)
        self.outline(box, self.theme.line, RADIUS)
        self.texts = [
            (text, rect) for text, rect in self.texts if not rect.colliderect(self.rect(box))
        ]

        def choose(action: Action) -> None:
            close()
            action.run()

        for action, row in zip(
            actions, box.inset(6).rows(*[36] * len(actions), gap=0), strict=False
        ):
            if action.enabled and self.clickable(
                action.label, row, partial(choose, action), action.about
            ):
                self.fill(row, self.theme.tint, RADIUS - 2)
            ink = self.theme.ink if action.enabled else self.theme.muted
            self.text(action.label, row.inset(12, 0), LABEL._replace(bold=action.enabled), ink)
            self.text(action.key, row.inset(12, 0), _KEY, self.theme.muted, "right")
            if action.icon:
                self.dot(row.inset(16, 0).at(1, 0.5), 4, self.theme.accent)
