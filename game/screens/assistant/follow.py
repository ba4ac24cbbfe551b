"""Following a solution on another puzzle: one large instruction at a time."""

from functools import partial

import pygame

from game.commands import Action, Actions, action, by_id, key_for
from game.desktop.docking import Dock
from game.rules.game import Game
from game.screens.boards import widget_for
from game.screens.boards.leading import numbers_action
from game.screens.stack import Screen, ScreenStack
from game.settings import CHOICES
from game.ui.board.grid import GridView
from game.ui.box import Box
from game.ui.canvas import BODY, Type
from game.ui.widgets import Ui
from solver.language import prose, tr
from solver.pictures.files import Picture
from solver.tiles.paths import SLIDES_METRIC, TILES_METRIC
from solver.tiles.puzzle import as_ordinary, as_tiles


class FollowScreen(Screen):
    id = "follow"
    bare = shows_board = wants_picture = True

    def __init__(self, screens: ScreenStack, dock_at: pygame.Rect | None = None) -> None:
        """`dock_at` is a place beside the other puzzle, if that is on this desktop."""
        super().__init__(screens)
        self._dock = Dock(self.session.now)
        if dock_at:
            self._dock.move_to(dock_at)
        self._followed = self.session.game
        self.session.set_following(self._followed, True)
        self._board = widget_for(self._followed.puzzle)(screens)
        metric = SLIDES_METRIC if self._followed.mode.may_count_slides else TILES_METRIC
        self._leader = self._board.leader(self.session, metric, lambda: self._by_sight)
        self._stepped_at: float | None = None  # while it goes on by itself
        self.session.pause(False)

    @property
    def _game(self) -> Game:
        return self.session.game

    @property
    def _by_sight(self) -> bool:
        """Whether the puzzle's tiles have no numbers to go by."""
        return bool(self._game.origin.picture) or not as_ordinary(self._game.puzzle)

    def status(self) -> None:
        return None

    def close(self) -> None:
        """If it is the window that closes, the next launch opens at the same step."""
        self._leader.close()
        self._dock.close()
        self.session.set_following(self._followed, self.screens.quitting)

    def take_picture(self, picture: Picture) -> None:
        """The player has got lost, and shows where they are."""
        self.screens.open("elsewhere")
        self.screens.screen.take_picture(picture)

    def update(self) -> bool:
        game = self._game
        if game is not self._followed:  # a deal that was under way has arrived
            self.screens.to_game()
            return True
        self._leader.update()
        self._dock.update()
        playback = self.session.animator.playback
        if game.paused or (game.shown_path and (not playback or playback.at_end)):
            self._stepped_at = None
        if self._waited() >= 1:
            self._go(1)
        return self._board.update() or self._stepped_at is not None

    def redraw_key(self) -> object:
        return self.pulse if self.session.job else self.session.animator.playback

    def _waited(self) -> float:
        """How much of this step's time has passed."""
        since = 0 if self._stepped_at is None else self.session.now() - self._stepped_at
        return since / self.session.settings.follow_seconds

    def _go(self, way: int) -> None:
        if playback := self.session.animator.playback:
            ends = [0, *(step.end for step in self._leader.instructions(playback))]
            ahead = (end for end in ends[::way] if way * end > way * playback.step)
            playback.seek(next(ahead, playback.step))
        going = self._stepped_at is not None and way > 0
        self._stepped_at = self.session.now() if going else None

    def _toggle(self) -> None:
        self._stepped_at = self.session.now() if self._stepped_at is None else None

    def _pace(self, id: str, notches: int) -> Action:
        paces = CHOICES["follow_seconds"]
        notch = paces.index(self.session.settings.follow_seconds) + notches
        run = partial(self.session.choose, "follow_seconds", paces[notch % len(paces)])
        return action(id, run, notch in range(len(paces)))

    def actions(self) -> Actions:
        session = self.session
        playback = self.session.animator.playback
        back = action("previous-run", partial(self._go, -1), playback and playback.step)
        if self._game.history.moves and not (playback and playback.step):  # it began at a slip
            back = action("previous-run", session.undo)
        on = action("next-run", partial(self._go, 1), playback and not playback.at_end)
        if self._game.paused:
            on = action("next-run", partial(session.pause, False), label=tr("Resume"))
        elif session.job:
            on = action("next-run", session.take_offer, session.best_so_far, tr("Best so far"))
        label = tr("Pause") if self._stepped_at is not None else ""
        alone = action("by-itself", self._toggle, playback and not playback.at_end, label)
        paces = self._pace("slower", 1), self._pace("faster", -1)
        own = by_id(on, back, alone, *paces, action("undo", session.undo))
        return own | self._board.actions() | self._leader.actions()

    def draw(self, ui: Ui, box: Box) -> None:
        # Everything is sized from the window, so that it reads in a small one.
        if box.w > 1.2 * box.h:
            panel, room = box.cut_right(max(box.w - box.h - 24, box.w * 0.38), 24)
            unit = min(panel.w / 6, panel.h / 9.5)
            words, buttons = panel.centred(panel.w, 8.6 * unit).cut_top(3.5 * unit)
            on, alone, rest, lost = buttons.rows(1.1 * unit, *[0.85 * unit] * 2)
            back, close = rest.columns(1, 1)
        else:
            unit = min(box.w / 7, box.h / 11)
            words, room = box.cut_top(2.5 * unit)
            buttons, room = room.cut_bottom(2 * unit + 8, 16)
            first, alone = buttons.cut_top(unit)
            close, back, on = first.columns(1.5, 1.2, 1.4)
            lost = None
        if self._game.origin.picture:
            numbers, room = room.cut_bottom(0.7 * unit)
            ui.button(numbers.centred(4 * unit, numbers.h), numbers_action(self.session), "quiet")
        self.notice_room = room
        bar = self._leader.draw(ui, words, self._draw_board(ui, room))
        if self._stepped_at is not None:
            ui.progress(bar.inset(bar.w * 0.2, 0), min(self._waited(), 1))
        actions = self.actions()
        ui.button(on, actions["next-run"], "primary", key=lost is not None)
        self._draw_pace(ui, alone, actions)
        ui.button(back, actions["previous-run"])
        home, close = close.cut_left(0.3 * close.w)
        ui.button(home, self.screens.actions()["home"])
        ui.button(close, Action(tr("Close"), self.screens.back, id="back"))
        if lost and as_tiles(self._game.puzzle):
            words_for_lost = tr("Lost? Paste a screenshot with {key}.", key=key_for("paste"))
            if self._game.origin.is_replaceable:
                reread = tr("Press {key} to see what was read.", key=key_for("elsewhere"))
                words_for_lost = prose(words_for_lost, reread)
            ui.note(lost, words_for_lost, BODY)

    def _draw_board(self, ui: Ui, room: Box) -> GridView:
        origin = self._game.origin
        look = self.screens.look._replace(missing=origin.missing)
        if not origin.picture or (self._game.solved and origin.to_lift):
            look = look._replace(numbers=True)
        return self._board.draw(ui, room, look, marks=False)

    def _draw_pace(self, ui: Ui, box: Box, actions: Actions) -> None:
        toggle, pace = box.columns(1.1, 1)
        ui.button(toggle, actions["by-itself"], "normal" if self._stepped_at is None else "chosen")
        slower, seconds, faster = pace.columns(1, 2, 1, gap=0)
        ui.button(slower, actions["slower"])
        ui.button(faster, actions["faster"])
        words = tr("{steps:g}/min", steps=60 / self.session.settings.follow_seconds)
        ui.text(words, seconds, Type(max(box.h * 0.32, 14), True), align="centre")
