"""Solving a puzzle from elsewhere: paste a picture of it, glance at what was read, and go on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from PIL.Image import Image

from game.background import in_turn
from game.commands import Action, Actions, action, by_id, key_for
from game.rules.elsewhere import game_from_elsewhere
from game.rules.game import Mark
from game.screens.assistant.check import Verdict, marked
from game.screens.assistant.number_check import NumberCheck
from game.screens.assistant.picture_check import Helpers, PictureCheck
from game.screens.maker.tracing import trace_action
from game.screens.maker.tray_editor import trace
from game.screens.parts.gallery import picture_of
from game.screens.parts.photo import Photo
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import BODY, SMALL, STRONG, TITLE
from game.ui.widgets import Ui
from solver.board import Board, Size
from solver.errors import InvalidBoardError
from solver.language import phrase, prose, tr, tr_values
from solver.pictures import reading as reader
from solver.pictures.assembling import Arrangement
from solver.pictures.costs import piece_at
from solver.pictures.files import Picture
from solver.pictures.finished import Finished, finished_of, recognised
from solver.pictures.reading import NumberReading, Reading
from solver.runner import compile_for_large_boards

_MISFIT_TOLERANCE = 0.3  # in the cost of a seam
_KINDS = {"numbers": phrase("Numbers"), "picture": phrase("A picture")}
_PANEL = Column(40, 16, 40, 40)


def check_of(reading: Reading, helpers: Helpers | None = None) -> NumberCheck | PictureCheck:
    if isinstance(reading, NumberReading):
        return NumberCheck(reading)
    return PictureCheck(reading, helpers)


def _not_found() -> Verdict:
    return Verdict(
        tr("No puzzle was found"), tr("Drag the four dots onto the corners of its tiles.")
    )


class ElsewhereScreen(Screen):
    id = "elsewhere"
    wants_picture = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._photo: Photo | None = None
        self._check: NumberCheck | PictureCheck | None = None
        self._fault = _not_found()  # while there is nothing to check
        self._finished: Image | None = None  # a picture puzzle's picture, if the player has it
        self._reading = self.new_task()
        self._confirmed_early = False  # Enter was pressed while it was reading
        self._choices: Sequence[Reading] = ()  # while the player is asked which board is meant
        self._watch_again: Callable[[Reading], None] | None = None  # if it came from watching
        self._kept: Arrangement | None = None  # the last that was written to the disk
        compile_for_large_boards()

    def resume(self, earlier: Self) -> None:
        if earlier._photo and earlier._photo.framed:
            self._photo = earlier._photo
            self._show(earlier._check.reading if earlier._check else earlier._fault)

    def status(self) -> str | None:
        return None if self._photo else ""

    def take_picture(self, picture: Picture) -> None:
        self._photo = Photo(picture.as_image())
        self._check = None
        self._finished = None
        self._watch_again = None
        game = self.session.game
        goal = None
        finished = None
        # The player may have got lost in following it.
        if (
            game.shown_path
            and Mark.TYPED in game.marks
            and game.mode.is_dealt
            and not game.origin.to_lift
        ):
            goal = game.tile_puzzle.goal
            if game.origin.picture and (own := self.screens.gallery.current):
                finished = picture_of(own).as_image()
        kept = self.session.storage.finished.all
        work = partial(read_afresh, self._photo.image, kept, goal, finished)
        self._confirmed_early = False
        self._choices = ()
        self._reading.start(partial(in_turn, work), self._offer)

    def take_readings(self, picture: Picture, readings: Sequence[Reading]) -> None:
        """Show a picture that has been read already, with the boards that were found in it."""
        self._photo = Photo(picture.as_image())
        self._check = None
        self._offer(readings)

    def correct(self, image: Image, reading: Reading, then: Callable[[Reading], None]) -> None:
        """Let the player correct a reading, which then goes to `then` and is not followed."""
        self._photo = Photo(image)
        self._watch_again = then
        self._show(reading, anew=True)

    def _offer(self, readings: Sequence[Reading]) -> None:
        if len(readings) > 1:
            self._choices = readings
        else:
            self._show(readings[0] if readings else _not_found(), anew=True)

    def _read(self, work: Callable[[], Reading | None]) -> None:
        def attempt() -> Reading | Verdict:
            try:
                return work() or _not_found()
            except InvalidBoardError as error:
                return Verdict(tr("That cannot be read"), str(error))

        self._confirmed_early = False
        self._reading.start(partial(in_turn, attempt), self._show)

    def _show(self, reading: Reading | Verdict, anew: bool = False) -> None:
        assert self._photo
        self._photo.framed = True
        self._choices = ()
        if isinstance(reading, Verdict):
            self._check = None
            self._fault = reading
            return
        if anew:
            self._photo.found(reading.frame)
        self._check = check_of(reading, Helpers(self._assemble_again, self._arrange))
        self._photo.frame = self._photo.frame._replace(size=reading.frame.size)
        if self._confirmed_early and reader.is_sure(reading):
            self._lead()

    def _corner_moved(self) -> None:
        assert self._photo
        image = self._photo.image
        corners = self._photo.frame.corners

        def read() -> Reading | None:
            reading = reader.read_within(image, corners)
            return reading and recognised(reading, self.session.storage.finished.all())

        self._read(read)

    def _read_as(self, face: str, size: Size) -> None:
        assert self._photo
        frame = self._photo.frame = self._photo.frame._replace(size=size)
        read = reader.read_numbers if face == "numbers" else reader.read_picture
        self._read(partial(read, self._photo.image, frame))

    def _assemble_again(self, blank: int | None = None, home: int | None = None) -> None:
        if isinstance(self._check, PictureCheck):
            self._read(partial(self._check.reading.again, blank, home, self._finished))

    def _arrange(self, work: Callable[[], Arrangement]) -> None:
        if isinstance(self._check, PictureCheck):
            self._confirmed_early = False
            self._reading.start(partial(in_turn, work), self._check.show)

    def _keep(self, check: PictureCheck) -> None:
        arrangement = check.reading.arrangement

        def written(done: bool | None) -> None:
            if done:
                self._kept = arrangement
                self.session.notices.post(
                    tr("The picture is kept, so this puzzle will be read exactly next time.")
                )

        self.session.tasks.expect(
            self.session.storage.finished.keep(finished_of(check.reading)), written
        )

    def _take_finished(self, picture: Picture) -> None:
        self._finished = picture.as_image()
        self._assemble_again()

    def _lead(self) -> None:
        if self._reading.busy:
            self._confirmed_early = True
        elif self._check:
            (self._watch_again or self._follow)(self._check.reading)

    def _follow(self, reading: Reading) -> None:
        check = check_of(reading)
        name = self.screens.gallery.keep_for_game(picture) if (picture := check.picture) else ""
        self.screens.to_game()
        self.session.begin(game_from_elsewhere(*check.puzzle_to_follow(), picture=name))
        self.screens.open("follow")

    def _browse(self) -> None:
        self.screens.gallery.browse(self.take_picture)

    def actions(self) -> Actions:
        if not self._photo:
            return by_id(replace(self.screens.actions()["screen"], id="confirm"))
        is_short = self._check and not (self._check.ready or self._reading.busy)
        label = tr("Go as far as it can") if is_short else tr("Step by step")
        own = self._check.actions() if self._check and not self._reading.busy else {}
        if self._watch_again and self._check:  # every way back takes the corrections along
            label = tr("Watch my screen")
            own |= by_id(action("back", self._lead))
        lead = by_id(action("confirm", self._lead, self._reading.busy or self._check, label))
        return lead | self._photo.actions(self._corner_moved) | own

    def draw(self, ui: Ui, box: Box) -> None:
        if not (photo := self._photo):
            self._draw_invitation(ui, ui.card(box).centred(min(box.w - 32, 460), 360))
            return
        if self._choices:
            heading, box = box.cut_top(40)
            ui.text(tr("Click the puzzle that you mean."), heading, TITLE, align="centre")
            frames = [reading.frame for reading in self._choices]
            photo.draw_choices(ui, box, frames, lambda n: self._show(self._choices[n], anew=True))
            return
        foot, box = box.cut_bottom(200 if ui.tall else 104, 12)
        lead, verdict = foot.cut_bottom(96) if ui.tall else foot.cut_right(280, 12)
        theirs, ours = box.rows(box.h / 2 - 6, gap=12) if ui.tall else box.columns(1, 1, gap=24)
        controls, theirs = theirs.cut_bottom(40)
        options, ours = ours.cut_bottom(40)
        ui.card(theirs)
        check = self._check
        doubtful, gap = (marked(check.reading), check.gap) if check else ((), None)
        photo.draw(ui, theirs, self._corner_moved, self._click_photo, doubtful, gap)
        self._draw_controls(ui, controls, photo)
        if check:
            check.draw_board(ui, ours, self.session.settings.colours)
            check.draw_options(ui, options)
        else:
            self._draw_offer_to_trace(ui, ours.centred(*[min(ours.w, ours.h)] * 2), photo)
        verdict = ui.card(verdict)
        if check and not reader.is_sure(check.reading):  # big pieces can pass for a picture
            offer = self._trace_action(photo)
            place = verdict.cut_top(28)[0].cut_right(min(ui.button_width(offer), verdict.w / 2))[0]
            ui.button(place, offer, "chosen")
        self._draw_verdict(ui, verdict)
        others, lead = lead.cut_top(36)
        watch = [] if self._watch_again and check else [self.screens.actions()["screen"]]
        if buttons := [*watch, *self._keep_buttons()]:
            ui.buttons(others, *buttons)
        ui.button(lead, self.actions()["confirm"], "primary", key=True)

    def _trace_action(self, photo: Photo) -> Action:
        return trace_action(lambda: trace(self.screens, Photo(photo.image)))

    def _draw_offer_to_trace(self, ui: Ui, box: Box, photo: Photo) -> None:
        ui.fill(box, ui.theme.well, 16)
        if not self._reading.busy:
            words, button = Column(72, 44).centred_rows(box.inset(16))
            ui.note(words, tr("Does it have big pieces or cars? You can trace those."), BODY)
            ui.button(button, self._trace_action(photo), "primary")

    def _keep_buttons(self) -> list[Action]:
        if not isinstance(check := self._check, PictureCheck):
            return []
        about = tr("Keep the finished picture, so that this puzzle is read exactly next time")
        is_new = check.reading.arrangement != self._kept and not self._reading.busy
        return [Action(tr("Keep the picture"), partial(self._keep, check), is_new, about=about)]

    def _click_photo(self, cell: int) -> None:
        if self._photo and self._check:
            self._photo.corner = None
            self._check.click_photo(cell)

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        heading, words = box.cut_top(24, 4)
        if self._reading.busy:
            ui.text(tr("Reading the puzzle…"), heading, STRONG)
            ui.pulse(words, self.pulse)
            return
        verdict = self._check.verdict() if self._check else self._fault
        ui.text(
            verdict.heading, heading, STRONG, ui.theme.good if verdict.good else ui.theme.accent
        )
        ui.paragraph(verdict.words, words, SMALL)

    def _draw_controls(self, ui: Ui, box: Box, photo: Photo) -> None:
        def open_panel() -> None:
            self.screens.panel = partial(self._draw_panel, size, photo)

        size, box = box.cut_left(104)
        tip = tr("Correct the size, or what the tiles show")
        ui.dropdown(size, "Size", str(photo.frame.size) if photo.framed else "", open_panel, tip)
        ui.buttons(box, photo.zoom_action, Action(tr("Another picture"), self._browse))

    def _draw_panel(self, anchor: Box, photo: Photo, ui: Ui) -> None:
        face = "picture" if isinstance(self._check, PictureCheck) else "numbers"
        size = photo.frame.size
        panel = ui.panel(anchor._replace(w=320), 320, _PANEL.height + 24, self.screens.close_panel)
        sides, caption, faces, finished = _PANEL.rows(panel.inset(12))
        ui.size_picker(sides, size, partial(self._read_as, face))
        ui.caption(tr("The tiles show"), caption)
        chosen = face if self._check else None
        ui.choice(faces, tr_values(_KINDS), chosen, partial(self._read_as, size=size))
        browse = partial(self.screens.gallery.browse, self._take_finished)
        ui.button(finished, Action(tr("Add the finished picture"), browse, face == "picture"))

    def _draw_invitation(self, ui: Ui, box: Box) -> None:
        heading, words, button, others, choose, remark, _ = box.rows(32, 64, 52, 44, 40, 56, gap=12)
        ui.text(tr("Stuck on a puzzle somewhere else?"), heading, TITLE, align="centre")
        about = tr("Slidewise finds it on your screen, and shows you each slide as you play it.")
        ui.note(words, about, BODY)
        ui.button(button.centred(240, 52), self.actions()["confirm"], "primary")
        about = tr(
            "Or paste a screenshot or a photo with {key}, or drop it on this window.",
            key=key_for("paste"),
        )
        ui.note(others, about, BODY)
        ui.button(choose.centred(240, 40), Action(tr("Choose a file…"), self._browse))
        tracing = tr("For a Klotski or a traffic jam, you then trace its pieces.")
        ui.note(remark, prose(tr("It never leaves your computer."), tracing))


def read_afresh(
    image: Image,
    kept: Callable[[], Sequence[Finished]],
    goal: Board | None = None,
    finished: Image | None = None,
) -> list[Reading]:
    """`goal` and `finished` are those of a puzzle that was being followed, which this may be."""
    try:
        readings = reader.read_all(image)
    except InvalidBoardError:
        return []
    pictures = kept()
    return [recognised(_as_followed(each, goal, finished), pictures) for each in readings]


def _as_followed(reading: Reading, goal: Board | None, finished: Image | None) -> Reading:
    if goal is None or goal.size != reading.frame.size:
        return reading
    if isinstance(reading, NumberReading):
        same = reading.towards(goal)
        return same if same.as_expected and not finished else reading
    # The picture that was followed holds the blank too, as it looked when the player checked it.
    blank = piece_at(goal.blank, finished, goal.size, reading.pieces) if finished else None
    again = reading.again(blank, goal.blank, finished)
    fits = again.arrangement.misfit < reading.arrangement.misfit + _MISFIT_TOLERANCE
    return again if finished and fits else reading
