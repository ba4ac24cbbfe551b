"""Watching another game on the desktop, and leading the player through it as they play."""

import math
from dataclasses import replace
from functools import partial

import pygame
from PIL import Image

from game.commands import Action, Actions, action, by_id
from game.desktop import window
from game.rules.elsewhere import game_from_elsewhere
from game.rules.game import Game
from game.screens.assistant.elsewhere import ElsewhereScreen, check_of
from game.screens.assistant.lookout import Listener, Lookout
from game.screens.assistant.number_check import NumberCheck
from game.screens.assistant.picture_check import PictureCheck
from game.screens.assistant.watcher import Sighted, Sighting
from game.screens.boards.leading import TileLeader, draw_words, numbers_action
from game.screens.maker.tracing import trace_action
from game.screens.maker.tray_editor import trace
from game.screens.parts.gallery import surface_of
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.widgets import Ui
from solver.language import prose, tr
from solver.pictures.files import Picture
from solver.pictures.reading import PictureReading, Reading, is_convincing, is_sure
from solver.pictures.tracking import MOST_TILES
from solver.runner import compile_for_large_boards
from solver.tiles.paths import TILES_METRIC

_BETWEEN_PICTURES = 0.15  # seconds, since drawing costs more than looking
_SAME_PLACE = 0.1  # of a board's width
_OTHER_TILES = 0.3  # if no more of its cells are clear, a board in the same place is a new one


def _looks_finished(reading: Reading) -> bool:
    if not isinstance(reading, PictureReading):
        return reading.puzzle.start == reading.puzzle.goal
    return reading.arrangement.is_hardly_shuffled and not reading.knows_gap


class WatchScreen(Screen):
    id = "screen"
    bare = shows_board = wants_picture = is_silent = stays_awake = True

    def __init__(self, screens: ScreenStack, checked: Sighted | None = None) -> None:
        """`checked` is a board that it found earlier, and that the player has since corrected."""
        super().__init__(screens)
        session = self.session
        listener = Listener(self._looked, self._found, partial(screens.open, "elsewhere"))
        self._lookout = Lookout(
            session.notices, session.now, session.storage.finished.all, listener
        )
        self._leader = TileLeader(session, TILES_METRIC, lambda: self._has_picture)
        self._choices: list[Sighted] = []  # while the player is asked which is meant
        self._sighted: Sighted | None = None
        self._check: NumberCheck | PictureCheck | None = None  # while the player is asked about it
        self._game: Game | None = None
        self._look: Sighting | None = None
        self._live: pygame.Surface | None = None
        self._drawn: tuple[Image.Image | None, float] = None, 0  # what that shows, and since when
        self._searches = 0  # that have found nothing
        self._refused: list[Sighted] = []  # that the player has said are not their board
        self._takes_any = False  # since the player has asked it to look again
        session.dealer.cancel()
        compile_for_large_boards()
        if checked:
            self._lead(checked)

    @property
    def _has_picture(self) -> bool:
        return bool(self._sighted and isinstance(self._sighted.reading, PictureReading))

    @property
    def _is_looking(self) -> bool:
        return self._lookout.is_searching or not (self._sighted or self._choices or self._searches)

    @property
    def _is_won(self) -> bool:
        return bool(self._game and self._game.solved)

    def status(self) -> None:
        return None

    def redraw_key(self) -> object:
        asked = self._check, len(self._choices)
        return (
            self._is_looking and self.pulse,
            self._lookout.is_lost,
            self._searches,
            self._live,
            asked,
            self.session.animator.playback,
        )

    def close(self) -> None:
        self._lookout.close()
        self._leader.close()
        self._stop_leading()

    def _stop_leading(self) -> None:
        if self._game:
            self.session.set_following(self._game, False)  # or a launch would open the follow view
        self._game = None

    def take_picture(self, picture: Picture) -> None:
        self.screens.open("elsewhere")
        self.screens.screen.take_picture(picture)

    def update(self) -> bool:
        self._lookout.may_search = not self._choices
        self._lookout.may_step_aside = not self._is_won
        self._lookout.update()
        if self._game:
            self._leader.update()
        return False

    # What the lookout reports.

    def _found(self, boards: list[Sighted]) -> None:
        boards = [each for each in boards if not any(map(each.is_like, self._refused))]
        if self._sighted:
            boards = [each for each in boards if self._may_replace(each)]
        if len(boards) == 1:
            self._choose(boards[0])
        elif boards:
            self._choices = boards
        elif not self._sighted:
            self._searches += 1
            if self._searches == 1:  # our own window may be in the way
                self._lookout.step_aside(window.place())
                self._lookout.search_soon()

    def _may_replace(self, other: Sighted) -> bool:
        """A board that is only covered for a while must not give way to another."""
        watcher = self._lookout.watcher
        if not (watcher and self._look and self._game):
            return True
        if self._game.solved and other.reading.puzzle.start == self._game.board:
            return False  # it only looks different, as many games do once they are won
        if self._takes_any:
            return True
        if self._game.solved:  # a finished picture may pass for a board with no clear gap
            return not _looks_finished(other.reading)
        if math.dist(other.place.center, watcher.place.center) > _SAME_PLACE * watcher.place.w:
            return self._look.clear < MOST_TILES and is_sure(other.reading)
        has_other_tiles = self._look.clear <= _OTHER_TILES or self._look.clear == 1
        return is_sure(other.reading) or (has_other_tiles and is_convincing(other.reading))

    def _choose(self, sighted: Sighted) -> None:
        self._lookout.passed_over += [each.cells() for each in self._choices if each is not sighted]
        self._choices = []
        self._takes_any = False
        if is_sure(sighted.reading):
            self._lead(sighted)
            return
        self._sighted = sighted
        self._stop_leading()
        self._check = check_of(sighted.reading)
        self._lookout.watch(sighted, sighted.reading.puzzle.goal)

    def _lead(self, sighted: Sighted) -> None:
        game = game_from_elsewhere(*check_of(sighted.reading).puzzle_to_follow())
        self._sighted = sighted
        self._check = None
        self._live = None
        self._begin(game)
        self._lookout.watch(sighted, game.tile_puzzle.goal)

    def _begin(self, game: Game) -> None:
        self._game = game
        self.session.set_following(game, True)
        self.session.begin(game)

    def _looked(self, look: Sighting) -> None:
        assert self._sighted
        is_due = look.moves or self.session.now() - self._drawn[1] >= _BETWEEN_PICTURES
        if not self._live or (is_due and look.picture != self._drawn[0]):
            self._live = surface_of(Picture.of(look.picture))
            self._drawn = look.picture, self.session.now()
        self._look = look
        self._takes_any &= not look.is_in_sight
        reading = self._sighted.reading
        if look.mended:
            self._choose(self._sighted._replace(reading=look.mended))
        elif self._check and self._lookout.is_gone and look.clear <= _OTHER_TILES:
            self._start_over()
        elif not self._game:
            if look.moves and isinstance(reading, PictureReading) and not reading.knows_gap:
                self._choose(self._sighted._replace(reading=replace(reading, knows_gap=True)))
        elif look.shuffled:
            origin = self._game.origin
            puzzle = self._game.tile_puzzle.starting_at(look.shuffled)
            self._begin(game_from_elsewhere(puzzle, origin.to_lift, origin.missing))
        elif look.moves:
            self.session.copy_moves(look.moves)

    # What the player can do.

    def _correct(self) -> None:
        assert self._sighted and self._check
        sighted = self._sighted
        screens = self.screens

        def watch_again(reading: Reading) -> None:
            screens.to_game()
            screens.push(WatchScreen(screens, sighted._replace(reading=reading)))

        reading = self._check.reading
        screens.to_game()
        screens.push(elsewhere := ElsewhereScreen(screens))
        elsewhere.correct(sighted.image, reading, watch_again)

    def _start_over(self) -> None:
        self._stop_leading()
        self._sighted = self._check = None
        self._searches = 0
        self._lookout.forget_board()
        self._lookout.search_again()

    def _look_again(self) -> None:
        self._refused = []
        self._takes_any = True
        self._lookout.search_again()

    def _refuse(self) -> None:
        assert self._sighted
        self._refused.append(self._sighted)
        self._start_over()

    def _accept(self) -> None:
        assert self._sighted and self._check
        self._lead(self._sighted._replace(reading=self._check.reading))

    def _another(self) -> Action:
        return Action(tr("Watch another"), self._start_over)

    def actions(self) -> Actions:
        own = by_id(action("full-screen", lambda: None))  # it would cover the other game
        if self._check:
            return own | by_id(action("confirm", self._accept, label=tr("Yes, that is it")))
        return own | (self._leader.actions() if self._game else {})

    def draw(self, ui: Ui, box: Box) -> None:
        # Everything is sized from the window, so that it reads in a small one.
        unit = min(box.w / 7, box.h / 11)
        box = box.centred(min(box.w, 9 * unit), box.h)
        top, words, room = box.rows(0.75 * unit, 2.5 * unit, gap=0.1 * unit)
        self._draw_heading(ui, top)
        self.notice_room = room
        if self._choices:
            self._say(ui, words, tr("Which puzzle?"), tr("Click the one that you are playing."))
            self._draw_choices(ui, room)
        elif self._check:
            self._draw_question(ui, words, room, self._check)
        elif self._game and self._live and not self._lookout.is_lost:
            self._draw_board(ui, words, room, self._game, self._live)
        else:
            self._draw_waiting(ui, words, room)

    def _draw_heading(self, ui: Ui, box: Box) -> None:
        stop, box = box.cut_right(2.9 * box.h)
        ui.button(stop, Action(tr("Stop"), self.screens.back, id="back"), key=True)
        home, box = box.cut_right(box.h)
        ui.button(home, self.screens.actions()["home"], "quiet")
        light, words = box.cut_left(0.5 * box.h)
        ui.dot(light.centre, 0.16 * box.h, ui.theme.bad)
        ui.text(tr("Watching your screen"), words, Type(0.4 * box.h, True))

    def _say(self, ui: Ui, box: Box, large: str, small: str) -> None:
        first, second = box.centred(box.w, 0.7 * box.h).cut_top(0.4 * box.h)
        draw_words(ui, first, second, large, small)

    def _draw_waiting(self, ui: Ui, words: Box, room: Box) -> None:
        """Say what is awaited, with no board, which a search could take for the other game's."""
        bar, about, button, offer, _ = room.rows(0.06 * room.h, 0.46 * room.h, *[0.13 * room.h] * 2)
        again = Action(tr("Look again"), self._look_again)
        advice = tr("Keep the whole board in view, and move this window if it is in the way.")
        if self._is_looking:
            ui.pulse(bar.centred(0.5 * bar.w, 8), self.pulse)
        if not (self._sighted or self._searches):
            self._say(ui, words, tr("Looking…"), tr("Keep the other game in view."))
            return
        if self._sighted and not self._lookout.is_lost:
            return  # the first look is on its way
        if self._game and self._game.solved and not self._game.origin.to_lift:
            self._say(ui, words, tr("Solved!"), "")
            advice = tr("Start another game there, and Slidewise will find it.")
            again = self._another()
        elif self._sighted:
            self._say(ui, words, tr("Still looking…"), tr("The board cannot be seen."))
        else:
            self._say(ui, words, tr("Still looking…"), tr("No puzzle is in view."))
            advice = prose(advice, tr("Cars and big pieces are not found, but you can trace them."))
            grab = partial(self._lookout.take_screenshot, partial(trace, self.screens))
            ui.button(offer, trace_action(grab))
        ui.note(about, advice, Type(room.w / 20))
        ui.button(button.centred(0.6 * button.w, button.h), again)

    def _draw_choices(self, ui: Ui, box: Box) -> None:
        across = math.ceil(math.sqrt(len(self._choices)))
        down = math.ceil(len(self._choices) / across)
        for number, sighted in enumerate(self._choices):
            row, column = divmod(number, across)
            width, height = box.w / across, box.h / down
            cell = Box(box.x + column * width, box.y + row * height, width, height)
            place = cell.centred(*[min(width, height) - 16] * 2)
            hovered = ui.clickable(f"Puzzle {number + 1}", place, partial(self._choose, sighted))
            ui.fill(place, ui.theme.accent if hovered else ui.theme.line, 12)
            picture = surface_of(Picture.of(sighted.image))
            fitted = picture.get_rect().fit(ui.rect(place.inset(8)))
            ui.stamp(pygame.transform.smoothscale(picture, fitted.size), place.centre)

    def _draw_question(
        self, ui: Ui, words: Box, room: Box, check: NumberCheck | PictureCheck
    ) -> None:
        buttons, words = words.cut_bottom(0.34 * words.h)
        small = tr("Is this your board?")
        if isinstance(check, PictureCheck):
            small = tr("Is this how the picture should look?")
        large = tr("Please check") if check.ready else tr("It cannot be solved")
        self._say(ui, words.inset(0, -0.15 * words.h), large, small)
        refuse, correct, accept = buttons.columns(0.7, 1.1, 1.4)
        ui.button(refuse, Action(tr("No"), self._refuse))
        ui.button(correct, Action(tr("Correct it"), self._correct))
        ui.button(accept, self.actions()["confirm"], "primary")
        check.draw_reading(ui, room, self.session.settings.colours)

    def _draw_board(self, ui: Ui, words: Box, room: Box, game: Game, live: pygame.Surface) -> None:
        if self._has_picture or game.solved:
            button, room = room.cut_bottom(0.1 * room.h)
            offer = self._another() if game.solved else numbers_action(self.session)
            ui.button(button.centred(0.6 * button.w, button.h), offer)
        view = BoardView(ui, room, game.tile_puzzle.goal)
        view.draw_picture(live)
        if self._has_picture and (self.session.settings.picture_numbers or game.origin.to_lift):
            view.draw_numbers(game.board)
        self._leader.draw(ui, words, view)
