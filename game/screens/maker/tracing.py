"""Tracing a tray from a screenshot or a photo: fitting the frame, and drawing over the picture."""

from collections.abc import Callable

import pygame

from game.commands import Action, Actions, action, by_id
from game.desktop import docking
from game.rules.endless import KIND_NAMES
from game.screens.boards.tray_view import TrayView
from game.screens.parts.gallery import surface_of
from game.screens.parts.photo import Photo
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import BODY, TITLE, board_and_panel
from game.ui.theme import BLACK
from game.ui.widgets import Ui
from solver.analysis.difficulty import KLOTSKI, TRAFFIC
from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import phrase, tr, tr_values
from solver.pictures.files import Picture
from solver.pictures.frame import Frame
from solver.trays.tray import LONGEST_SIDE

_USUAL_SIZES = {TRAFFIC: Size(6, 6), KLOTSKI: Size(4, 5)}
_CONTROLS = Column(40, 40, 36, 48)
_PIXELS = 720  # along the longer side of the straightened picture


class Tracing:
    """The part of a picture that lies under the editor's grid."""

    def __init__(self, photo: Photo) -> None:
        self.photo = photo
        self.size = photo.frame.size
        cell = _PIXELS // max(self.size)
        self._whole = surface_of(Picture.of(photo.frame.straightened(photo.image, (cell, cell))))
        self._scaled = self._whole

    @property
    def place_beside(self) -> pygame.Rect | None:
        """A place for our window next to the traced board, if that is on this desktop."""
        if not (monitors := self.photo.monitors):
            return None
        board = pygame.Rect(self.photo.frame.rect)
        return docking.beside(monitors, board.move(monitors[0].unionall(monitors).topleft))

    def draw(self, ui: Ui, view: TrayView) -> None:
        """Draw the tray with the picture for its floor. Traced pieces hide what they stand for."""
        grid = view.grid_pixels
        if self._scaled.get_size() != grid.size:
            self._scaled = pygame.transform.smoothscale(self._whole, grid.size)
        view.draw_tray(floor=self._scaled)
        for gap in view.tray.gaps:
            ui.outline(view.box_at(gap), BLACK, view.pitch / 16)


class FitScreen(Screen):
    id = "fit"
    title = phrase("Trace a puzzle")

    def __init__(
        self,
        screens: ScreenStack,
        photo: Photo,
        then: Callable[[Tracing, bool], object],
        size: Size = _USUAL_SIZES[TRAFFIC],
        rails: bool = True,
    ) -> None:
        """`then` is given the tracing, and whether its pieces are on rails."""
        super().__init__(screens)
        self._photo = photo
        self._then = then
        self._kind = TRAFFIC if rails else KLOTSKI
        self._is_guessing = not photo.framed  # the kind, from the shape of the frame
        if not photo.framed:
            photo.frame = Frame.whole(photo.image, size)
            photo.framed = True
        self._resize(size)
        self._frame_moved()

    def status(self) -> str:
        return tr("The picture never leaves your computer, and is not stored.")

    def take_picture(self, picture: Picture) -> None:
        self.screens.back()
        self.screens.screen.take_picture(picture)

    def _resize(self, size: Size) -> None:
        self._photo.frame = self._photo.frame._replace(size=size)

    def _pick_size(self, size: Size) -> None:
        self._is_guessing = False
        self._resize(size)

    def _pick_kind(self, kind: str) -> None:
        self._kind = kind
        self._pick_size(_USUAL_SIZES[kind])

    def _frame_moved(self) -> None:
        """A frame that is clearly taller than it is wide is most likely round a Klotski."""
        _, _, width, height = self._photo.frame.rect
        if self._is_guessing:
            self._kind = KLOTSKI if height > 1.12 * width else TRAFFIC
            self._resize(_USUAL_SIZES[self._kind])

    def _go_on(self) -> None:
        try:
            self._photo.frame.checked()
        except InvalidBoardError as error:
            self.session.notices.post(str(error))
            return
        self.screens.back()
        self._then(Tracing(self._photo), self._kind == TRAFFIC)

    def actions(self) -> Actions:
        go_on = action("confirm", self._go_on, label=tr("Trace the pieces"))
        return by_id(go_on) | self._photo.actions(self._frame_moved)

    def draw(self, ui: Ui, box: Box) -> None:
        photo = self._photo
        room, panel = board_and_panel(ui, box, 2, below=_CONTROLS.height)
        ui.card(room)
        photo.draw(ui, room, self._frame_moved)
        words, controls = panel.columns(1, 1.2, gap=16) if ui.tall else panel.cut_top(168)
        heading, words = words.inset(4, 0).cut_top(32)
        ui.text(tr("Where is the board?"), heading, TITLE)
        how = tr(
            "Drag from one corner of its cells to the opposite one, leaving out the rim. If it is "
            "slanted, drag each of the four dots."
        )
        ui.paragraph(how, words, BODY, ui.theme.muted)
        kinds, size, zoom, go_on = _CONTROLS.rows(controls)
        ui.choice(kinds, tr_values(KIND_NAMES), self._kind, self._pick_kind)
        ui.size_picker(size, photo.frame.size, self._pick_size, range(2, LONGEST_SIDE + 1))
        ui.button(zoom, photo.zoom_action)
        ui.button(go_on, self.actions()["confirm"], "primary")


def trace_action(run: Callable[[], object]) -> Action:
    about = tr("Draw over its pieces, and be shown the solution")
    return Action(tr("It is a Klotski or a traffic jam"), run, about=about)
