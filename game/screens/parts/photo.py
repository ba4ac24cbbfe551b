"""The player's own picture, with the frame that is laid on it and four corners to drag."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial

import pygame
from PIL import Image

from game.commands import Action, Actions, action, by_id
from game.screens.parts.gallery import surface_of
from game.ui.box import Box, Point, around
from game.ui.canvas import CAPTION
from game.ui.focus import ARROWS
from game.ui.theme import BLACK, WHITE
from game.ui.widgets import Hotspot, Ui
from solver.board import Size
from solver.language import tr
from solver.pictures.files import Picture
from solver.pictures.frame import Frame, box_corners, projected

_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
_AROUND = 0.14  # of the board: how much of its surroundings a close view shows
_LEAST_SPAN = 12  # units, so that a click lays no frame
_NUDGE = 0.01  # of the view, for an arrow key


class Photo:
    def __init__(self, image: Image.Image, monitors: Sequence[pygame.Rect] = ()) -> None:
        """`monitors` are those that it shows, if it is a picture of this whole desktop."""
        self.monitors = monitors
        self.corner: int | None = None  # the one that the arrow keys move
        self.framed = False  # not until it has been searched
        side = 0.35 * min(image.size)
        x, y = image.width / 2, image.height / 2
        self.frame = Frame.of(box_corners(x - side, y - side, x + side, y + side), Size(4, 4))
        self._span_from: Point = 0, 0  # where a drag across the picture began
        self._use(image)

    def _use(self, image: Image.Image) -> None:
        self.image = image
        self._surface = surface_of(Picture.of(image))
        self._view = self._surface.get_rect()

    def found(self, frame: Frame) -> None:
        """Zoom in on the board that was found, and turn the picture if it lies on its side."""
        for _ in range(3):
            (left, top), (right, bottom) = frame.corners[:2]
            if right - left < abs(bottom - top):
                corners = [(y, self.image.width - x) for x, y in frame.corners]
                frame = Frame.of(corners, frame.size)
                self._use(self.image.transpose(Image.Transpose.ROTATE_90))
        self.frame = frame
        self.zoom(True)

    @property
    def zoom_action(self) -> Action:
        is_zoomed = self._view != self._surface.get_rect()
        label = tr("Show all") if is_zoomed else tr("Zoom in")
        return Action(label, partial(self.zoom, not is_zoomed))

    def zoom(self, close: bool) -> None:
        xs, ys = zip(*self.frame.corners, strict=True)
        board = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        near = board.inflate(*[2 * _AROUND * max(board.size)] * 2).clip(self._surface.get_rect())
        self._view = near if close and min(near.size) > 1 else self._surface.get_rect()

    def _move(self, x: float, y: float) -> None:
        moved = Box(0, 0, *self.image.size).nearest_to((x, y))
        corners = [moved if k == self.corner else at for k, at in enumerate(self.frame.corners)]
        self.frame = Frame.of(corners, self.frame.size)

    def actions(self, moved: Callable[[], None]) -> Actions:
        def nudge(corner: int, across: int, down: int) -> None:
            x, y = self.frame.corners[corner]
            step = _NUDGE * max(self._view.size)
            self._move(x + across * step, y + down * step)
            moved()

        if self.corner is None:
            return {}
        return by_id(
            *(action(f"corner-{w}", partial(nudge, self.corner, *ARROWS[w])) for w in ARROWS)
        )

    def draw(
        self,
        ui: Ui,
        room: Box,
        moved: Callable[[], None],
        click: Callable[[int], None] | None = None,
        doubtful: Collection[int] = (),
        gap: int | None = None,
    ) -> None:
        """Unless its cells take a `click`, a drag across the picture lays the frame anew."""
        view = self._view
        frame = self.frame
        scale = min((room.w - 24) / view.w, (room.h - 24) / view.h)
        place = room.centred(view.w * scale, view.h * scale)
        ui.stamp(_scaled(self._surface, tuple(view), ui.rect(place).size), place.centre)

        if not self.framed:
            return

        def on_screen(pixel: Point) -> Point:
            x, y = place.x + (pixel[0] - view.x) * scale, place.y + (pixel[1] - view.y) * scale
            return place.nearest_to((x, y))

        def in_picture(point: Point) -> Point:
            x, y = place.nearest_to(point)
            return view.x + (x - place.x) / scale, view.y + (y - place.y) / scale

        def drag(corner: int, point: Point) -> None:
            self.corner = corner
            self._move(*in_picture(point))

        def begin_span(point: Point) -> None:
            self._span_from = in_picture(point)

        def span(point: Point) -> None:
            (left, right), (top, bottom) = map(
                sorted, zip(self._span_from, in_picture(point), strict=True)
            )
            if min(right - left, bottom - top) * scale > _LEAST_SPAN:
                self.corner = None
                self.frame = Frame.of(box_corners(left, top, right, bottom), self.frame.size)

        def end_span(point: Point) -> None:
            span(point)
            moved()

        if not click:
            ui.add(Hotspot("Picture", place, begin_span, span, end_span))

        corners = [on_screen(corner) for corner in frame.corners]
        _line(ui, [*corners, corners[0]])
        if frame.is_convex:
            _draw_cells(ui, frame, on_screen, doubtful, gap, click)
        for number, centre in enumerate(corners):
            ui.outline(around(centre, 22, 22), WHITE, 11, 6 if number == self.corner else 5)
            ui.outline(
                around(centre, 19, 19), ui.theme.accent, 9.5, 4 if number == self.corner else 2.5
            )
            pull = partial(drag, number)
            choose = partial(self._choose_corner, number)
            box = around(centre, 36, 36)
            ui.add(Hotspot(_CORNERS[number], box, pull, pull, lambda _: moved(), activate=choose))

    def draw_choices(
        self, ui: Ui, room: Box, frames: Sequence[Frame], choose: Callable[[int], None]
    ) -> None:
        """The whole picture, with a button laid over each board."""
        whole = self._surface.get_rect()
        scale = min(room.w / whole.w, room.h / whole.h)
        place = room.centred(whole.w * scale, whole.h * scale)
        ui.stamp(_scaled(self._surface, tuple(whole), ui.rect(place).size), place.centre)
        for number, frame in enumerate(frames):
            xs, ys = ([scale * at for at in axis] for axis in zip(*frame.corners, strict=True))
            box = Box(place.x + min(xs), place.y + min(ys), max(xs) - min(xs), max(ys) - min(ys))
            hovered = ui.clickable(f"Puzzle {number + 1}", box, partial(choose, number))
            ui.outline(box.inset(-8), WHITE, 12, 8)
            ui.outline(box.inset(-6), ui.theme.accent, 10, 6 if hovered else 4)

    def _choose_corner(self, number: int) -> None:
        self.corner = number


def _draw_cells(
    ui: Ui,
    frame: Frame,
    on_screen: Callable[[Point], Point],
    doubtful: Collection[int],
    gap: int | None,
    click: Callable[[int], None] | None,
) -> None:
    """Lines would hide the tiles' own edges, so only their crossings are marked."""
    width, height = frame.size
    matrix = frame.matrix
    for cell in range(frame.size.cells):
        row, column = divmod(cell, width)
        ring = projected(matrix, box_corners(column, row, column + 1, row + 1)).tolist()
        top_left, top_right, bottom_right, _ = map(on_screen, ring)
        side = 0.9 * math.dist(top_left, top_right)
        middle = (top_left[0] + bottom_right[0]) / 2, (top_left[1] + bottom_right[1]) / 2
        box = around(middle, side, side)
        if click:
            ui.add(Hotspot(f"Photo {cell}", box, lambda _, cell=cell: click(cell)))  # type: ignore[misc]
        if row + 1 < height and column + 1 < width:
            ui.dot(bottom_right, 3.5, WHITE)
            ui.dot(bottom_right, 2, BLACK)
        if cell == gap and side > 44:
            ui.fill(tag := box.cut_bottom(20)[0].centred(44, 18), ui.theme.accent, 9)
            ui.text(tr("Gap"), tag, CAPTION, ui.theme.on_accent, "centre")
        if cell in doubtful:
            ui.question_mark(box, largest=16)


def _line(ui: Ui, points: list[Point]) -> None:
    ui.curve([(x + 1, y + 1) for x, y in points], BLACK, 1)
    ui.curve(points, WHITE, 1)


@lru_cache(maxsize=2)
def _scaled(whole: pygame.Surface, part: tuple[int, ...], size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(whole.subsurface(part), size)
