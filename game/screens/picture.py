"""Choosing the picture on the tiles, and cropping the player's own."""

from dataclasses import replace
from functools import lru_cache, partial

import pygame

from game.commands import Action, Actions, action, by_id, key_for
from game.screens.parts.gallery import MOST_ZOOM, Crop
from game.screens.stack import Screen, ScreenStack
from game.settings import PICTURES
from game.ui import shapes
from game.ui.box import Box, Point
from game.ui.canvas import LABEL, SMALL, Type
from game.ui.focus import ARROWS
from game.ui.theme import TILE_INK, WHITE, Colour
from game.ui.widgets import Hotspot, Ui
from solver.pictures.files import Picture

_NAMES = {"none": "Numbers", **{name: name.title() for name in PICTURES}, "own": "Your own"}
_KEY_STEP, _ZOOM_STEP, _SLIDER_STEPS = 0.04, 1.1, 60
_VEIL = 200  # of 255, over what the crop leaves out


class PictureScreen(Screen):
    id = "picture"
    wants_picture = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._gallery = screens.gallery
        self._grip: tuple[Point, Crop] | None = None  # where a drag began, and the crop then
        self._unsaved: Crop | None = None  # while the picture or the slider is held

    @property
    def _own(self) -> pygame.Surface | None:
        """The player's picture, if it is the chosen one."""
        return self._gallery.get("own") if self.session.settings.picture == "own" else None

    @property
    def _crop(self) -> Crop:
        return self._unsaved or self._gallery.crop

    def actions(self) -> Actions:
        nudges = [action(f"crop-{way}", partial(self._nudge, *ARROWS[way])) for way in ARROWS]
        return by_id(
            action("confirm", self._play, label="Play"),
            action("zoom-in", partial(self._zoom_by, 1), self._own),
            action("zoom-out", partial(self._zoom_by, -1), self._own),
            *(nudges if self._own else ()),  # or else the arrows move the ring
        )

    def _play(self) -> None:
        self.screens.home()
        if self.session.game.outcome:
            self.session.dealer.new_game()

    def take_picture(self, picture: Picture) -> None:
        self._gallery.take(picture)

    def _browse(self) -> None:
        self._gallery.browse(self._gallery.take)

    def status(self) -> str:
        if self._own:
            return "Drag the picture or use the arrow keys to place it, and scroll to zoom."
        return f"You can also drop a picture on the window, or paste one with {key_for('paste')}."

    def close(self) -> None:
        self._save()

    def _pick(self, name: str) -> None:
        if name == "own" and (self.session.settings.picture == name or not self._gallery.has_own):
            self._browse()
        else:
            self.session.choose("picture", name)

    def _move(self, start: Crop, across: float, down: float) -> None:
        if own := self._own:
            self._unsaved = start.moved(across, down, own.get_size(), self.session.game.board.size)

    def _zoom(self, zoom: float) -> None:
        if own := self._own:
            self._unsaved = self._crop.zoomed(zoom, own.get_size(), self.session.game.board.size)

    def _nudge(self, across: int, down: int) -> None:
        """The picture goes the way of the arrow, so the crop goes the other way."""
        self._move(self._crop, -across * _KEY_STEP, -down * _KEY_STEP)
        self._save()

    def _zoom_by(self, steps: int) -> None:
        self._zoom(self._crop.zoom * _ZOOM_STEP**steps)
        self._save()

    def _hold(self, point: Point) -> None:
        self._grip = point, self._crop

    def _drag(self, board: Box, point: Point) -> None:
        if self._grip:
            (x, y), start = self._grip
            self._move(start, (x - point[0]) / board.w, (y - point[1]) / board.h)

    def _save(self, _: object = None) -> None:
        if self._unsaved:
            self.session.choose("picture_crop", list(self._unsaved))
        self._grip = self._unsaved = None

    def draw(self, ui: Ui, box: Box) -> None:
        panel, stage = box.cut_bottom(328, 12) if ui.tall else box.cut_right(292, 12)
        self._draw_preview(ui, stage)
        play, panel = panel.cut_bottom(52, 12)
        options, choices = panel.cut_bottom(124 if ui.tall else 176, 12)
        self._draw_choices(ui, ui.card(choices))
        self._draw_options(ui, ui.card(options))
        ui.button(play, self.actions()["confirm"], "primary")

    def _draw_choices(self, ui: Ui, box: Box) -> None:
        if ui.tall:
            places = box.columns(*[1] * len(_NAMES))
        else:
            places = [place.inset(-6, 1) for place in box.grid(1, len(_NAMES))]
        for (name, label), place in zip(_NAMES.items(), places, strict=False):
            chosen = name == self.session.settings.picture
            hovered = ui.clickable(label, place, partial(self._pick, name))
            if chosen or hovered:
                ui.fill(place, ui.theme.tint if chosen else ui.theme.ground, 10)
            inside = place.inset(7)
            if ui.tall:
                caption, frame = inside.cut_bottom(20, 4)
            else:
                frame, caption = inside.cut_left(inside.h, 14)
            self._draw_thumbnail(ui, frame.centred(frame.h, frame.h), name)
            ink = ui.theme.accent if chosen else ui.theme.ink
            ui.text(label, caption, LABEL, ink, "centre" if ui.tall else "left")

    def _draw_thumbnail(self, ui: Ui, box: Box, name: str) -> None:
        if picture := self._gallery.get(name):
            ui.stamp(_thumbnail(picture, ui.pixels(box.w), ui.pixels(7)), box.centre)
            return
        ui.fill(box, ui.theme.well, 7)
        sign, size = {"none": ("123", 15), "own": ("+", 24)}.get(name, ("", 15))
        ui.text(sign, box, Type(size, True), ui.theme.muted, "centre")

    def _draw_options(self, ui: Ui, box: Box) -> None:
        settings = self.session.settings
        if ui.tall:
            top, button = box.cut_top(48, 10)
            numbers, zoom = top.columns(1, 1, gap=28)
        else:
            numbers, zoom, button = box.rows(42, 52, gap=8)
        ui.button(button, Action("Choose a file…", self._browse))
        if settings.picture == "none":
            note = "With a picture, each tile carries a piece of it, and you put it back together."
            ui.paragraph(note, box.cut_bottom(button.h)[1], SMALL, ui.theme.muted, middle=True)
            return
        label, control = numbers.centred(numbers.w, 38).cut_left(76)
        ui.text("Numbers", label, LABEL)
        show = partial(self.session.choose, "picture_numbers")
        ui.choice(control, {True: "Shown", False: "Hidden"}, settings.picture_numbers, show)
        if not self._own:
            note = "A picture of your own can be moved and zoomed."
            ui.paragraph(note, zoom, SMALL, ui.theme.muted, middle=True)
            return
        label, control = zoom.cut_left(76)
        ui.text("Zoom", label, LABEL)
        step = (MOST_ZOOM - 1) / _SLIDER_STEPS
        at = round((self._crop.zoom - 1) / step)
        ui.slider(control.inset(8, 6), at, _SLIDER_STEPS, lambda to: self._zoom(1 + to * step))
        ui.hotspots[-1] = replace(ui.hotspots[-1], name="Zoom", release=self._save)

    def _draw_preview(self, ui: Ui, box: Box) -> None:
        ui.card(box)
        size, stage = self.session.game.board.size, box.inset(12)
        room = stage.inset(36 if self._own else 12)
        pitch = min(room.w / size.width, room.h / size.height)
        board = room.centred(pitch * size.width, pitch * size.height)
        picture = self._gallery.get(self.session.settings.picture)
        if picture:
            part, frame = self._crop.rect(picture.get_size(), size), ui.rect(board)
            within = ui.rect(stage) if self._own else frame
            view = _view(
                picture,
                (*part,),
                (*frame.move(-within.x, -within.y),),
                within.size,
                ui.theme.card,
                bool(self._unsaved),
            )
            ui.surface.blit(view, within)
        if self._own:
            drag = partial(self._drag, board)
            ui.hotspots.append(
                Hotspot("Crop", stage, self._hold, drag, self._save, scroll=self._zoom_by)
            )
        self._draw_grid(ui, board, pitch, pictured=bool(picture))

    def _draw_grid(self, ui: Ui, board: Box, pitch: float, pictured: bool) -> None:
        goal, theme = self.session.game.puzzle.goal, ui.theme
        line = ui.pixels(1) / ui.scale  # whole pixels, or the lines would differ in width
        for cell, tile in enumerate(goal.tiles):
            row, column = divmod(cell, goal.width)
            place = Box(board.x + column * pitch, board.y + row * pitch, pitch, pitch)
            if not pictured:
                ui.fill(place.inset(pitch / 30), theme.tint if tile else theme.ground, pitch / 7)
                ui.text(str(tile or ""), place, Type(pitch * 0.36, True), theme.accent, "centre")
                continue
            ui.fill(place._replace(w=line), theme.card)
            ui.fill(place._replace(h=line), theme.card)
            if tile and self.session.settings.picture_numbers:
                height = min(pitch * 0.36, 22)
                badge = Box(place.x + height / 4, place.y + height / 4, height * 1.25, height)
                ui.fill(badge, TILE_INK, height / 2)
                ui.text(str(tile), badge, Type(height * 0.6, True), WHITE, "centre")
        if self._own:
            ui.outline(board.inset(-2), theme.accent, 4, 2.5)


@lru_cache(maxsize=8)
def _thumbnail(picture: pygame.Surface, side: int, radius: int) -> pygame.Surface:
    middle = picture.subsurface(Crop().rect(picture.get_size(), (1, 1)))
    sprite = shapes.rounded_sprite((side, side), WHITE, radius).copy()
    small = pygame.transform.smoothscale(middle, (side, side))
    sprite.blit(small, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return sprite


@lru_cache(maxsize=1)
def _view(
    picture: pygame.Surface,
    crop: tuple[int, ...],
    board: tuple[int, ...],
    size: tuple[int, int],
    ground: Colour,
    rough: bool,
) -> pygame.Surface:
    """The picture with the rectangle `crop` laid on `board`, and faint around that."""
    part, frame = pygame.Rect(*crop), pygame.Rect(*board)
    across, down = frame.w / part.w, frame.h / part.h
    # Only what will be seen is scaled, since this happens in every frame of a drag.
    seen = part.inflate(2 * int(frame.x / across + 2), 2 * int(frame.y / down + 2))
    seen = seen.clip(picture.get_rect())
    scale = pygame.transform.scale if rough else pygame.transform.smoothscale
    scaled = scale(picture.subsurface(seen), (round(seen.w * across), round(seen.h * down)))
    corner = frame.x + round((seen.x - part.x) * across), frame.y + round((seen.y - part.y) * down)
    view = pygame.Surface(size)
    view.fill(ground)
    scaled.set_alpha(255 - _VEIL)
    view.blit(scaled, corner)
    scaled.set_alpha(None)
    view.blit(scaled, frame, frame.move(-corner[0], -corner[1]))
    return view
