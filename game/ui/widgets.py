"""Controls. Drawing one also notes where it can be clicked, until the next frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

import pygame

from game.commands import Action
from game.ui.box import Box, Point
from game.ui.canvas import BODY, CAPTION, LABEL, SMALL, STRONG, Canvas, Type, lettering
from game.ui.easing import pop
from game.ui.theme import Colour, Theme, mix
from solver.board import SIDES, Size
from solver.language import phrase, tr

T = TypeVar("T")
Style = Literal["normal", "primary", "quiet", "chosen"]
Handler = Callable[[Point], object]

RADIUS = 10
_KEY = Type(12)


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
    activate: Callable[[], object] | None = None  # by the keyboard
    nudge: Callable[[int], object] | None = None  # by the left and right keys
    group: str = ""  # Tab stops once in a group, and the arrows move within it
    chosen: bool = False  # where in its group Tab stops
    identity: str = ""  # tells whether it is still the same control, where its name does not


def _scrubbing(name: str, box: Box, steps: int, seek: Callable[[int], object]) -> Hotspot:
    """Pressing or dragging picks a step, from 0 at the left to `steps` at the right."""

    def scrub(point: Point) -> None:
        seek(round(steps * min(max((point[0] - box.x) / box.w, 0), 1)))

    return Hotspot(name, box.inset(-8, 0), press=scrub, drag=scrub)


class Ui(Canvas):
    def __init__(self, surface: pygame.Surface, theme: Theme, pointer: Point) -> None:
        """`pointer` is in pixels."""
        super().__init__(surface, theme)
        self.pointer = self.in_units(pointer)
        self._hotspots: list[Hotspot] = []

    @property
    def hotspots(self) -> Sequence[Hotspot]:
        """The controls, in the order that Tab visits them. A later one covers an earlier one."""
        return self._hotspots

    def add(self, hotspot: Hotspot) -> None:
        """Note where a control that draws itself can be clicked."""
        self._hotspots.append(hotspot)

    def in_units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def hotspot_at(self, point: Point) -> Hotspot | None:
        return next((spot for spot in reversed(self._hotspots) if spot.box.holds(point)), None)

    def clickable(
        self,
        name: str,
        box: Box,
        run: Callable[[], object],
        tip: str = "",
        group: str = "",
        chosen: bool = False,
        identity: str = "",
    ) -> bool:
        """Make a box clickable, and say whether the pointer is over it."""
        spot = Hotspot(name, box, lambda _: run(), tip=tip, activate=run)
        self.add(replace(spot, group=group, chosen=chosen, identity=identity))
        return box.holds(self.pointer)

    def clickable_row(
        self, name: str, row: Box, run: Callable[[], object], tip: str = "", group: str = ""
    ) -> None:
        """A row of a list, which is tinted while the pointer is over it."""
        if self.clickable(name, row, run, tip, group):
            self.fill(row.inset(-6, 0), self.theme.tint, 6)

    def card(self, box: Box, heading: str = "") -> Box:
        """Draw a card, and give the room inside it."""
        self.fill(box, self.theme.card, RADIUS + 2)
        if self.theme.outlined:
            self.outline(box, self.theme.line, RADIUS + 2)
        inside = box.inset(16, 12)
        if heading:
            top, inside = inside.cut_top(16, 4)
            self.caption(heading, top)
        return inside

    def clickable_card(
        self, name: str, box: Box, run: Callable[[], object], group: str = "", ringed: bool = False
    ) -> None:
        """A card that is tinted while the pointer is over it. A ring marks the one to try next."""
        self.card(box)
        if self.clickable(name, box, run, group=group):
            self.fill(box, self.theme.tint, RADIUS + 2)
        if ringed:
            self.outline(box, self.theme.accent, RADIUS + 2, 3)

    def caption(self, text: str, box: Box) -> None:
        self.text(text.upper(), box, CAPTION, self.theme.muted)

    def button_width(self, action: Action) -> float:
        return 40 if action.icon else self.width(action.label, LABEL) + 28

    def button(self, box: Box, action: Action, style: Style = "normal", key: bool = False) -> None:
        """Draw a button. Its key is in its tip, unless `key` asks for it on its face."""
        theme = self.theme
        face, ink = {
            "normal": (theme.card, theme.ink),
            "primary": (theme.accent, theme.on_accent),
            "quiet": (None, theme.ink),
            "chosen": (theme.tint, theme.accent),
        }[style]
        if not action.enabled:
            face = None
            ink = theme.faint
        elif self.clickable(action.label, box, action.run, action.tip, identity=action.icon):
            face = mix(face or theme.ground, theme.ink, 0.07)
        if face:
            self.fill(box, face, RADIUS)
        if style == "normal" or (style == "primary" and not action.enabled):
            self.outline(box, theme.line, RADIUS)
        font = Type(max(17, box.h * 0.32), True) if box.h >= 48 else LABEL
        if action.icon:
            self.icon(action.icon, box, ink)
        elif key and action.key and action.enabled:
            small = Type(font.size - 4)
            name, label = box.inset(20, 0).cut_right(self.width(action.key, small) + 2)
            self.text(action.label, label, font, ink)
            self.text(action.key, name, small, ink, "right")
        else:
            self.text(action.label, box.inset(7, 0), font, ink, "centre")

    def dropdown(
        self, box: Box, name: str, label: str, open: Callable[[], object], tip: str
    ) -> None:
        hovered = self.clickable(name, box, open, tip)
        self.fill(box, mix(self.theme.card, self.theme.ink, 0.07 * hovered), RADIUS)
        self.outline(box, self.theme.line, RADIUS)
        arrow, words = box.inset(14, 0).cut_right(16)
        self.text(label, words, STRONG)
        self.icon("down", arrow, self.theme.muted)

    def stars(self, box: Box, earned: float, side: float) -> None:
        """Stars that were missed are small as well as pale. A fraction of one is popping up."""
        for number, place in enumerate(box.centred(3.3 * side, side).columns(1, 1, 1, gap=0)):
            if earned < number + 1:
                self.icon("star", place, self.theme.faint, 0.55 * side)
            if earned > number:
                self.icon("star", place, self.theme.gold, side * round(pop(earned - number), 1))

    def buttons(self, box: Box, *actions: Action) -> None:
        """A row of buttons, whose widths are in proportion to their labels."""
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
                self.outline(place, theme.accent, RADIUS - 2, 1 + theme.outlined)
            ink = theme.accent if value == chosen else theme.ink if hovered else theme.muted
            self.text(label, place.inset(4, 0), LABEL, ink, "centre")

    def stepper(
        self, box: Box, name: str, value: int, allowed: range, pick: Callable[[int], object]
    ) -> None:
        """A number between a minus and a plus button. `name` is a phrase with the field `n`."""
        less, rest = box.cut_left(min(36, box.w / 4.5), 0)
        more, middle = rest.cut_right(less.w, 0)
        for place, to, icon in ((less, value - 1, "minus"), (more, value + 1, "plus")):
            self.button(place, Action(tr(name, n=to), partial(pick, to), to in allowed, icon))
        self.text(tr(name, n=value), middle.inset(3, 0), LABEL, align="centre")

    def size_picker(
        self, box: Box, size: Size, pick: Callable[[Size], object], sides: range = SIDES
    ) -> None:
        across, down = box.columns(1, 1)
        self.stepper(
            across, phrase("Width {n}"), size.width, sides, lambda to: pick(Size(to, size.height))
        )
        self.stepper(
            down, phrase("Height {n}"), size.height, sides, lambda to: pick(Size(size.width, to))
        )

    def progress(self, box: Box, fraction: float) -> None:
        track = box.centred(box.w, 6)
        self.fill(track, self.theme.line, 3)
        if fraction:
            self.fill(track._replace(w=max(track.w * fraction, 6)), self.theme.accent, 3)

    def pulse(self, box: Box, fraction: float) -> None:
        """For work that cannot know how far along it is: a short piece travels along the bar."""
        track = box.centred(box.w, 6)
        length = track.w / 5
        piece = track._replace(x=track.x + (track.w - length) * fraction, w=length)
        self.fill(track, self.theme.line, 3)
        self.fill(piece, self.theme.accent, 3)

    def scrubbable(self, name: str, box: Box, steps: int, seek: Callable[[int], object]) -> None:
        self.add(_scrubbing(name, box, steps, seek))

    def slider(
        self,
        name: str,
        box: Box,
        step: int,
        steps: int,
        seek: Callable[[int], object],
        release: Handler | None = None,
    ) -> None:
        def nudge(by: int) -> None:
            seek(min(max(step + by * (steps // 100 + 1), 0), steps))

        self.add(replace(_scrubbing(name, box, steps, seek), nudge=nudge, release=release))
        self.progress(box, step / max(steps, 1))
        self.dot(box.at(step / max(steps, 1), 0.5), 8, self.theme.accent)

    def figure(self, box: Box, heading: str, value: str, below: str = "") -> None:
        """A card with one number on it."""
        self.card(box)
        top, middle, bottom = box.inset(8 if self.tall else 12, 10).rows(14, 28, gap=2)
        self.caption(heading, top)
        self.text(value, middle, Type(22, True))
        self.text(below, bottom, SMALL, self.theme.muted)

    def table_row(
        self,
        box: Box,
        shares: Mapping[str, float],
        cells: Sequence[str],
        font: Type,
        weak: bool = False,
    ) -> None:
        """The first column is to the left, and the figures after it are to the right."""
        colour = self.theme.muted if weak or font is CAPTION else self.theme.ink
        places = box.columns(*shares.values())
        if font is CAPTION:
            places = [place.centred(place.w, 11) for place in places]
        for number, (text, place) in enumerate(zip(cells, places, strict=True)):
            self.text(text, place, font, colour, "right" if number else "left")

    def table_heading(self, box: Box, shares: Mapping[str, float]) -> None:
        self.table_row(box, shares, [tr(name).upper() for name in shares], CAPTION)

    def badge(self, centre: Point, letter: str, colour: Colour) -> None:
        self.dot(centre, 8, colour)
        self.stamp(lettering(letter, self.pixels(10), True, self.theme.card), centre)

    def question_mark(self, tile: Box, largest: float = 26) -> None:
        side = min(largest, tile.w * 0.45)
        mark = tile.cut_top(side)[0].cut_right(side)[0]
        self.fill(mark.inset(-1.5), self.theme.on_accent, side)
        self.fill(mark, self.theme.accent, side)
        self.stamp(
            lettering("?", self.pixels(side * 0.65), True, self.theme.on_accent), mark.centre
        )

    def remark(self, box: Box, text: str) -> None:
        self.text(text, box, SMALL, self.theme.muted, "centre")

    def note(self, box: Box, text: str, font: Type = SMALL) -> None:
        """A muted paragraph in the middle of a box."""
        self.paragraph(text, box, font, self.theme.muted, middle=True, align="centre")

    def panel(self, anchor: Box, width: float, height: float, close: Callable[[], object]) -> Box:
        """A card that drops from `anchor`. A click anywhere else closes it."""
        top = anchor.bottom + 6
        if top + height > self.whole.h - 4:
            top = max(anchor.y - 6 - height, 4)
        box = Box(max(anchor.right - width, 8), top, width, height)
        self._hotspots = [Hotspot("Close", self.whole, lambda _: close()), Hotspot("Panel", box)]
        self.raised(box, self.theme.card)
        self.ease("dropped panel", box.inset(-3), box)
        return box

    def raised(self, box: Box, colour: Colour) -> None:
        """Draw a bordered box that covers whatever is there."""
        self.fill(box.inset(-2), mix(self.theme.line, (0, 0, 0), 0.08), RADIUS + 2)
        self.fill(box, colour, RADIUS)
        self.texts = [(text, at) for text, at in self.texts if not at.colliderect(self.rect(box))]

    def menu(
        self, anchor: Box, groups: Sequence[Sequence[Action]], close: Callable[[], object]
    ) -> None:
        actions = [action for group in groups for action in group]
        theme = self.theme
        width = max(self.width(f"{each.label}{each.key}", BODY) for each in actions) + 64
        rest = self.panel(anchor, width, 31 * len(actions) + 9 * len(groups) + 3, close).inset(6)

        def choose(action: Action) -> None:
            close()
            action.run()

        for number, group in enumerate(groups):
            if number:
                divider, rest = rest.cut_top(9, 0)
                self.fill(divider.centred(divider.w - 16, 1), theme.line)
            for action in group:
                row, rest = rest.cut_top(31, 0)
                run = partial(choose, action)
                if action.enabled and self.clickable(action.label, row, run, action.about):
                    self.fill(row, theme.tint, RADIUS - 2)
                inks = (theme.ink, theme.muted) if action.enabled else (theme.faint, theme.faint)
                self.text(action.label, row.inset(12, 0), BODY, inks[0])
                self.text(action.key, row.inset(12, 0), _KEY, inks[1], "right")

    def tooltip(self, spot: Hotspot) -> None:
        width = min(self.width(spot.tip, SMALL) + 2, 280)
        height = self.height(spot.tip, width) + 12
        top = spot.box.bottom + 6 if spot.box.y < 60 else spot.box.y - 6 - height
        left = min(max(spot.box.centre[0] - width / 2 - 10, 4), self.whole.w - width - 24)
        box = Box(left, max(top, 4), width + 20, height)
        self.raised(box, self.theme.ink)
        self.paragraph(spot.tip, box.inset(10, 5), SMALL, self.theme.ground, middle=True)
