"""The album: choosing a picture, its board and its difficulty, and cropping the player's own."""

from dataclasses import replace
from functools import lru_cache, partial

import pygame

from game.commands import Action, Actions, action, by_id, key_for
from game.rules.ladder import ladder
from game.screens.album.strip import AlbumStrip
from game.screens.parts.gallery import BUILT_IN, MOST_ZOOM, Crop, Shape
from game.screens.parts.naming import difficulty_names
from game.screens.stack import Screen, ScreenStack
from game.settings import PICTURES
from game.ui.board.view import miniature
from game.ui.box import Box, Point
from game.ui.canvas import Type
from game.ui.focus import ARROWS
from game.ui.theme import TILE_INK, WHITE, Colour
from game.ui.widgets import Hotspot, Ui
from solver.board import SIDES, Size
from solver.language import phrase, tr, tr_as
from solver.pictures.files import Picture
from solver.tiles.goals import preset

_SHORT_SIDES = range(2, 7)  # of the boards on offer
_KEY_STEP = 0.04
_ZOOM_STEP = 1.1
_SLIDER_STEPS = 60
_VEIL = 200  # of 255, over what the crop leaves out


def sizes_for(picture: Shape) -> list[Size]:
    """Boards of the picture's own shape, so that little of it is cut off."""
    stretch = max(picture) / min(picture)
    pairs = [(round(short * stretch), short) for short in _SHORT_SIDES]
    pairs = [pair for pair in pairs if pair[0] in SIDES] or [(SIDES[-1], SIDES[0])]
    return [Size(*pair) if picture[0] >= picture[1] else Size(*pair[::-1]) for pair in pairs]


class PictureScreen(Screen):
    id = "picture"
    wants_picture = True

    def __init__(self, screens: ScreenStack, relaxed: bool | None = None) -> None:
        """`relaxed` says whether the game is to be a child's, if that is to change. Whoever
        says so has come for a picture, so one is suggested if none is chosen."""
        super().__init__(screens)
        self._relaxed = self.session.settings.relaxed if relaxed is None else relaxed
        self.title = phrase("A game for a child") if self._relaxed else ""
        self._gallery = screens.gallery
        self._grip: tuple[Point, Crop] | None = None  # where a drag began, and the crop then
        self._unsaved: Crop | None = None  # while the picture or the slider is held
        self._present = self.session.game.ordinary_goal.size
        self._cells = self._present.cells  # about as many as are wanted
        self._difficulty = self.session.settings.difficulty
        self._album = AlbumStrip(screens.session, screens.gallery, self._browse)
        self._removing = ""  # the picture for which Remove has been pressed once
        self._is_suggested = relaxed is not None and self._chosen == "none"
        if self._is_suggested:
            self.session.choose("picture", PICTURES[0])
        if relaxed:
            self._start_the_ladder()

    @property
    def _chosen(self) -> str:
        return self.session.settings.picture

    @property
    def _sizes(self) -> list[Size]:
        if self._relaxed:
            return ladder(self._gallery.is_tall)[: len(_SHORT_SIDES)]
        if own := self._own:
            return sizes_for(own.get_size())
        squares = sizes_for((1, 1))
        return squares if self._present in squares else [self._present, *squares[:-1]]

    @property
    def _size(self) -> Size:
        return min(self._sizes, key=lambda size: abs(size.cells - self._cells))

    @property
    def _own(self) -> pygame.Surface | None:
        """The player's picture, if it is the chosen one."""
        return None if self._chosen in BUILT_IN else self._gallery.get(self._chosen)

    @property
    def _crop(self) -> Crop:
        return self._unsaved or self._gallery.crop

    def actions(self) -> Actions:
        nudges = [action(f"crop-{way}", partial(self._nudge, *ARROWS[way])) for way in ARROWS]
        undo = action(
            "undo", self._undo_removal, self._gallery.removed, tr_as("not a move", "Undo")
        )
        return by_id(
            action("confirm", self._play, label=tr("Play")),
            action("zoom-in", partial(self._zoom_by, 1), self._own),
            action("zoom-out", partial(self._zoom_by, -1), self._own),
            replace(undo, about=tr("Put the removed picture back"), repeats=False),
            *(nudges if self._own else ()),  # or else the arrows move the ring
        )

    def _pick_size(self, size: Size) -> None:
        self._cells = size.cells

    def _pick_difficulty(self, difficulty: str) -> None:
        self._difficulty = difficulty

    def _play(self) -> None:
        self._is_suggested = False
        self.screens.to_game()
        game = self.session.game
        settings = self.session.settings
        present = game.puzzle.size, settings.difficulty, settings.relaxed
        same = present == (self._size, self._difficulty, self._relaxed)
        self.session.choose("relaxed", self._relaxed)
        if game.outcome or game.origin.has_own_tiles or not same:
            self.session.choose("difficulty", self._difficulty)
            self.session.dealer.new_game(self._size)

    def take_picture(self, picture: Picture) -> None:
        self._gallery.take(picture)
        self._album.show_newest()
        self._start_the_ladder()

    def _start_the_ladder(self) -> None:
        if self._relaxed:
            self._pick_size(self._sizes[0])
            self._pick_difficulty("easy")

    def _browse(self) -> None:
        self._gallery.browse(self.take_picture)

    def status(self) -> str:
        if self._removing == self._chosen:
            return tr("Click again to remove it from the album. Your own file is not touched.")
        if self._relaxed and not self._own:
            return tr("It has no clock and few keys. To leave it, hold the menu's button.")
        if self._own:
            return tr("Drag the picture or use the arrow keys to place it, and scroll to zoom.")
        return tr(
            "You can also drop a picture on the window, or paste one with {key}.",
            key=key_for("paste"),
        )

    def close(self) -> None:
        self._save()
        if self._is_suggested and self._chosen == PICTURES[0]:
            self.session.choose("picture", "none")

    def _remove(self) -> None:
        if self._removing == self._chosen and (own := self._own):
            self._gallery.remove(self._chosen, own)
            self._removing = ""
            self.session.notices.post(
                tr("The picture is no longer in the album. Undo puts it back until you quit.")
            )
        else:
            self._removing = self._chosen

    def _undo_removal(self) -> None:
        self._gallery.undo_removal()
        self._album.show_newest()

    def _move(self, start: Crop, across: float, down: float) -> None:
        if own := self._own:
            self._unsaved = start.moved(across, down, own.get_size(), self._size)

    def _zoom(self, zoom: float) -> None:
        if own := self._own:
            self._unsaved = self._crop.zoomed(zoom, own.get_size(), self._size)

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
            self._gallery.keep_crop(self._unsaved)
        self._grip = self._unsaved = None

    def draw(self, ui: Ui, box: Box) -> None:
        album, box = box.cut_bottom(100, 12)
        panel, preview = box.cut_bottom(232, 12) if ui.tall else box.cut_right(320, 12)
        self._draw_preview(ui, preview)
        self._album.draw(ui, ui.card(album).inset(-6, 0))
        play, panel = panel.cut_bottom(52, 12)
        self._draw_options(ui, ui.card(panel))
        ui.button(play, self.actions()["confirm"], "primary")

    def _draw_options(self, ui: Ui, box: Box) -> None:
        settings = self.session.settings
        choose = self.session.choose
        places = box.grid(2, 3, gap=16) if ui.tall else box.grid(1, 5)

        def row(name: str) -> Box:
            label, control = places.pop(0).cut_top(14, 2)
            ui.caption(name, label)
            return control._replace(h=min(control.h - 2, 38))

        sizes = {size: str(size) for size in self._sizes}
        ui.choice(row(tr("Size")), sizes, self._size, self._pick_size)
        difficulties = difficulty_names()
        ui.choice(row(tr("Difficulty")), difficulties, self._difficulty, self._pick_difficulty)
        if self._chosen != "none":
            shown = {True: tr("Shown"), False: tr("Hidden")}
            show = partial(choose, "picture_numbers")
            ui.choice(row(tr("Numbers on the tiles")), shown, settings.picture_numbers, show)
        if self._own:
            step = (MOST_ZOOM - 1) / _SLIDER_STEPS
            at = round((self._crop.zoom - 1) / step)
            control = row(tr("Zoom")).inset(8, 4)
            ui.slider(
                "Zoom", control, at, _SLIDER_STEPS, lambda to: self._zoom(1 + to * step), self._save
            )
        self._draw_removal(ui, places[-1].centred(places[-1].w, 36))

    def _draw_removal(self, ui: Ui, box: Box) -> None:
        undo = self.actions()["undo"]
        if undo.enabled:
            place, box = box.cut_right(ui.button_width(undo))
            ui.button(place, undo)
        if self._own:
            sure = self._removing == self._chosen
            label = tr("Really remove it?") if sure else tr("Remove from the album")
            ui.button(box, Action(label, self._remove))

    def _draw_preview(self, ui: Ui, box: Box) -> None:
        ui.card(box)
        size = self._size
        preview = box.inset(12)
        room = preview.inset(36 if self._own else 12)
        pitch = min(room.w / size.width, room.h / size.height)
        board = room.centred(pitch * size.width, pitch * size.height)
        if not (picture := self._gallery.get(self._chosen)):
            miniature(ui, room, preset(size), preset(size), self.session.settings.colours)
            return
        part = self._crop.rect(picture.get_size(), size)
        frame = ui.rect(board)
        within = ui.rect(preview) if self._own else frame
        place = frame.move(-within.x, -within.y)
        view = _view(picture, (*part,), (*place,), within.size, ui.theme.card, bool(self._unsaved))
        ui.surface.blit(view, within)
        if self._own:
            drag = partial(self._drag, board)
            ui.add(Hotspot("Crop", preview, self._hold, drag, self._save, scroll=self._zoom_by))
        self._draw_grid(ui, board, pitch)

    def _draw_grid(self, ui: Ui, board: Box, pitch: float) -> None:
        goal = preset(self._size)
        theme = ui.theme
        line = ui.pixels(1) / ui.scale  # whole pixels, or the lines would differ in width
        for cell, tile in enumerate(goal.tiles):
            row, column = divmod(cell, goal.width)
            place = Box(board.x + column * pitch, board.y + row * pitch, pitch, pitch)
            ui.fill(place._replace(w=line), theme.card)
            ui.fill(place._replace(h=line), theme.card)
            if tile and self.session.settings.picture_numbers:
                height = min(pitch * 0.36, 22)
                badge = Box(place.x + height / 4, place.y + height / 4, height * 1.25, height)
                ui.fill(badge, TILE_INK, height / 2)
                ui.text(str(tile), badge, Type(height * 0.6, True), WHITE, "centre")
        if self._own:
            ui.outline(board.inset(-2), theme.accent, 4, 2.5)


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
    part = pygame.Rect(*crop)
    frame = pygame.Rect(*board)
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
