"""The strip of pictures to choose from: the player's own, those earned, and those built in."""

from collections.abc import Callable
from functools import partial

from game.commands import Action
from game.main_session import MainSession
from game.rules.journey import chapters, is_finished
from game.screens.parts.gallery import Gallery
from game.settings import PICTURES
from game.ui.board.tiles import rounded_picture
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.widgets import Ui
from solver.language import phrase, tr

_NAMES = {
    "none": phrase("Numbers"),
    "dusk": phrase("Dusk"),
    "orbits": phrase("Orbits"),
    "reef": phrase("Reef"),
    "meadow": phrase("Meadow"),
    "kites": phrase("Kites"),
    "railway": phrase("Railway"),
    "crystals": phrase("Crystals"),
    "pagoda": phrase("Pagoda"),
    "harbour": phrase("Harbour"),
    "balloons": phrase("Balloons"),
    "town": phrase("Town"),
    "peaks": phrase("Peaks"),
    "dunes": phrase("Dunes"),
    "forest": phrase("Forest"),
    "fireworks": phrase("Fireworks"),
}


class AlbumStrip:
    def __init__(self, session: MainSession, gallery: Gallery, browse: Callable[[], None]) -> None:
        self._session = session
        self._gallery = gallery
        self._browse = browse
        self._first = 0
        self._per_page = 1
        self._gallery.read_album()
        self._session.keeper.read_progress()

    def show_newest(self) -> None:
        self._first = 0

    def _turn(self, pages: int) -> None:
        self._first = max(self._first + pages * self._per_page, 0)

    def draw(self, ui: Ui, box: Box) -> None:
        progress = self._session.keeper.progress
        earned = [each.picture for each in chapters() if is_finished(each, progress)]
        names = ["none", *self._gallery.album, *earned, *PICTURES]
        add, box = box.cut_left(box.h)
        ui.button(add, Action(tr("Add a photo"), self._browse, icon="plus"), "chosen")
        ui.text(
            tr("Add a photo"), add.inset(3).cut_bottom(18)[0], Type(12), ui.theme.accent, "centre"
        )
        self._per_page = int((box.w + 8) // (box.h + 8))
        if len(names) > self._per_page:
            earlier, box = box.cut_left(28, 4)
            later, box = box.cut_right(28, 4)
            self._per_page = int((box.w + 8) // (box.h + 8))
            more = self._first + self._per_page < len(names)
            back = Action(tr("Earlier pictures"), partial(self._turn, -1), self._first > 0, "back")
            ui.button(earlier, back, "quiet")
            ui.button(
                later, Action(tr("More pictures"), partial(self._turn, 1), more, "forward"), "quiet"
            )
        if self._first >= len(names) or len(names) <= self._per_page:
            self._first = 0
        for name in names[self._first : self._first + self._per_page]:
            place, box = box.cut_left(box.h)
            self._draw_thumbnail(ui, place, name)

    def _draw_thumbnail(self, ui: Ui, box: Box, name: str) -> None:
        label = tr(_NAMES.get(name, phrase("Your picture")))
        chosen = name == self._session.settings.picture
        ui.clickable(
            label, box, partial(self._session.choose, "picture", name), label, "album", chosen
        )
        ui.fill(box, ui.theme.well, 8)
        if picture := self._gallery.thumbnail(name):
            ui.stamp(rounded_picture(picture, ui.rect(box).size, ui.pixels(8)), box.centre)
        elif name == "none":
            ui.text("123", box, Type(18, True), ui.theme.muted, "centre")
        if chosen:
            ui.outline(box.inset(-3), ui.theme.accent, 11, 3)
