"""The loop: take events, update, and draw if anything has changed.

`session.py` begins with the way from Space to a sliding tile.
"""

import gc
import time
from pathlib import Path

import pygame

from game.commands import use_key_caps
from game.dealer import first_game
from game.desktop import fonts, system, window
from game.desktop.keyboard import Keyboard, key_caps
from game.events import Moved
from game.main_session import MainSession
from game.screens import load_usual_screens
from game.screens.boards import widget_for
from game.screens.frame import draw_frame
from game.screens.play.play import PlayScreen
from game.screens.stack import ScreenStack
from game.ui.easing import Transitions
from game.ui.mouse import POINTER_EVENTS, Mouse
from game.ui.theme import THEMES
from game.ui.widgets import Ui
from solver.language import plural, tr, use_language
from solver.runtime.threads import in_background

_FRAMES_A_SECOND = 60
_TIP_AFTER = 0.5  # seconds that the pointer must rest
_KEEP_SIZE_AFTER = 0.5  # seconds that the window's edge must rest
_COLLECT_AFTER = 30  # young collections


class App:
    def __init__(self, session: MainSession) -> None:
        system.switch_threads_promptly()
        system.give_back_freed_memory()
        gc.set_threshold(700, 10, 1000)  # a full collection would drop frames
        session.events.listen(Moved, self._play_sound)
        self.session = session
        self.screens = ScreenStack(session, PlayScreen)
        self.running = True
        self._screen_id = self.screens.screen.id
        self._keyboard = Keyboard(self.screens.press, session.now)
        self._mouse = Mouse(session.now, lambda: self.screens.screen)
        self.screens.keys_down = self._keyboard.down.values()
        use_key_caps(key_caps())
        self._transitions = Transitions()
        self._stale = False  # an event has come since the last drawing
        self._was_busy = False
        self.is_moving = False  # something moved in the last frame
        self._quiet_frames = 0
        self._has_dozed = False
        self._failed_frames = 0  # in a row
        self._seconds_drawn = 0
        self._pointed_at: float | None = None  # when the pointer last moved, with no press since
        self._drawn: tuple[object, ...] = ()
        self._launched_at = session.now()
        self._resized_at: float | None = None  # until the new size has been kept
        self._gaps: system.GapWatch | None = None  # notices that the computer has been asleep
        self._draw()

    def run(self) -> bool:
        """Run until the window is closed. Returns whether everything was saved."""
        due = time.perf_counter()
        self._gaps = system.GapWatch(self.session.now)
        try:
            self.session.dealer.warm_up()
            while self.running:
                self.frame()
                if self._quiet_frames > _FRAMES_A_SECOND:
                    self._doze()
                else:
                    # Clock.tick would add each late wake-up to the next frame's wait.
                    due = max(due + 1 / _FRAMES_A_SECOND, time.perf_counter() - 0.01)
                    time.sleep(max(due - time.perf_counter(), 0.001))
        finally:
            saved = self.close()
        return saved

    def _doze(self) -> None:
        """Look only for input for a while. This idles more cheaply than event.wait does."""
        if not self._has_dozed:
            self._has_dozed = True
            in_background(load_usual_screens)
        for _ in range(6):
            time.sleep(2 / _FRAMES_A_SECOND)
            if self._take_events():
                return

    def _take_events(self) -> bool:
        events = pygame.event.get()
        self._pause_after_gap()  # first, or a move would count the time asleep
        for event in events:
            self._quiet_frames = 0
            try:
                self._handle(event)
            except Exception as error:
                self.report(error)
        return bool(events)

    def report(self, error: Exception) -> None:
        """No error closes the window. The player is told, and plays on."""
        self.session.notices.post_error(error)
        self._stale = True

    def _pause_after_gap(self) -> None:
        """A long gap between frames is not the player's time."""
        began = self._gaps.gap_began() if self._gaps else None
        clock = self.session.game.clock
        if began is not None and clock.running_since is not None:
            clock.run(False, began)
            self.session.pause(True)
            self._stale = True
            self._quiet_frames = 0

    def _play_sound(self, event: Moved) -> None:
        self.screens.play_sound(widget_for(event.game.puzzle).sound_of_move(self.session))

    def _collect_garbage(self) -> None:
        """Collect when the screen has just changed, since nobody notices a pause then."""
        if self._screen_id != self.screens.screen.id and gc.get_count()[2] >= _COLLECT_AFTER:
            gc.collect()
        self._screen_id = self.screens.screen.id

    def _keep_size(self, after: float) -> None:
        if self._resized_at is not None and self.session.now() - self._resized_at >= after:
            self._resized_at = None
            size = window.size_to_remember()
            if size and size != self.session.settings.window_size:
                self.session.choose("window_size", size)

    def close(self) -> bool:
        self._keep_size(after=0)
        self.screens.quitting = True
        self.screens.to_game()
        return self.session.close()

    def frame(self) -> None:
        self._take_events()
        self._keep_size(_KEEP_SIZE_AFTER)
        self._collect_garbage()
        try:
            self._update_and_draw()
            self._failed_frames = 0
        except Exception as error:
            self._failed_frames += 1
            self._retreat(error)

    def _retreat(self, error: Exception) -> None:
        """While frames go on failing: leave the screen, then put the game away, and then quit."""
        if self._failed_frames == 2:
            self.session.stop()
            self.screens.close_panel()
            self.screens.to_game()
        elif self._failed_frames == 4:
            self.session.begin(first_game())
        elif self._failed_frames == 6:
            raise error
        self.report(error)

    def _update_and_draw(self) -> None:
        busy = any([self._keyboard.update(), self.session.update(), self.screens.update()])
        is_fading = self._transitions.needs_frame(self.session.now())
        changed = self._stale or (self._pointed(), self._redraw_key()) != self._drawn
        if busy or self._was_busy or changed or is_fading:
            self._draw()
        elif self._seconds() != self._seconds_drawn:
            self._draw(within=self.ui.ticking)
        self.is_moving = busy or self._transitions.is_running
        self.session.supply.rest(self.is_moving and not self.session.dealer.busy)
        is_awake = self.is_moving or self.session.is_waiting or self.screens.screen.stays_awake
        self._quiet_frames = 0 if is_awake else self._quiet_frames + 1
        self._was_busy = busy  # one more frame shows where everything came to rest

    def _redraw_key(self) -> object:
        """What can change with no event, and with nothing under way."""
        screen = self.screens.screen
        pulse = screen.is_waiting and screen.pulse
        return screen.redraw_key(), pulse, fonts.found(), self.session.notices.current

    def _pointed(self) -> object:
        """The control under the pointer, and whether its tip shows."""
        spot = self.ui.hotspot_at(self.ui.in_units(self._mouse.pixel))
        return spot and (spot.box, spot.tip and self._tip_due())

    def _tip_due(self) -> bool:
        return self._pointed_at is not None and self.session.now() - self._pointed_at >= _TIP_AFTER

    def _title(self) -> str:
        game = self.session.game
        moves = game.run.moves + game.history.moves
        counted = plural("{moves} move", "{moves} moves", moves, moves=moves)  # with no comma
        title = f"Slidewise {game.puzzle.size} · {counted}"
        if game.solved and not (self.session.blanked or game.origin.to_lift):
            return " · ".join([title, tr("solved")])
        return title

    def _seconds(self) -> int:
        return int(self.session.game.clock.read(self.session.now()))

    def _handle(self, event: pygame.event.Event) -> None:
        self._pointed_at = self.session.now() if event.type == pygame.MOUSEMOTION else None
        if event.type in POINTER_EVENTS:
            if self._stale and not self._mouse.held:
                self._draw(show=False)  # an earlier event may have moved the controls
            if event.type == pygame.MOUSEBUTTONDOWN:
                self.screens.focus.clear()
            self._mouse.handle(event, self.ui)
            if event.type == pygame.MOUSEMOTION and not self._mouse.held:
                return
        elif event.type == pygame.KEYDOWN:
            if self._stale and self.screens.focus.spot:
                self._draw(show=False)  # an earlier key may have changed the controls
            self._keyboard.press(event)
        elif event.type == pygame.KEYUP:
            self._keyboard.release(event)
        elif event.type == pygame.KEYMAPCHANGED:
            use_key_caps(key_caps())
        elif event.type == pygame.DROPFILE:
            if not system.is_own_argument(Path(event.file), self.session.now() - self._launched_at):
                self.screens.screen.take_file(Path(event.file))
        elif event.type == pygame.DROPTEXT:
            self.screens.screen.take_text(event.text)
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            self.screens.screen.type_text(event.text, is_final=event.type == pygame.TEXTINPUT)
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            if self.session.game.under_way:
                self.session.pause(True)
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._resized_at = self.session.now()
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse.pixel = (-1, -1)
        elif event.type == pygame.QUIT:
            self.running = False
        self._stale = True

    def _draw(self, show: bool = True, within: pygame.Rect | None = None) -> None:
        use_language(self.session.settings.language or system.system_language())
        theme = self.screens.screen.tinted(THEMES[self.session.settings.theme])
        ui = Ui(window.surface(), theme, self._mouse.pixel)
        self.ui = ui
        # These are read before drawing, so that a change meanwhile is not missed.
        redraw_key = self._redraw_key()
        self._seconds_drawn = self._seconds()
        ui.surface.set_clip(within)
        draw_frame(ui, self.screens, self._tip_due())
        self._drawn = self._pointed(), redraw_key
        self._stale = not show
        if show:
            has_motion = bool(self.session.settings.slide_seconds)
            self._transitions.apply(ui.surface, ui.eased, self.session.now(), has_motion)
            window.show(self._title(), ui.surface.get_clip())
