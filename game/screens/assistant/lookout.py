"""When to look at the other game's board, and when to search the whole desktop for one.

All of it is done in the background, and heavy work is followed by a rest.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

import pygame
from PIL import Image

from game.background import BackgroundTasks, LatestTask, in_turn
from game.desktop import docking, window
from game.desktop.screen import Desktop
from game.notices import Notices
from game.screens.assistant.watcher import Sighted, Sighting, Watcher, blank_out, boards_on
from game.screens.parts.photo import Photo
from solver.board import Board
from solver.pictures.finished import Finished
from solver.runtime.threads import Stop

T = TypeVar("T")

# These are seconds.
_BETWEEN_LOOKS, _WHILE_LOST = 0.055, 0.15
_LOST_AFTER = 0.7  # longer than any game's slide
_HIDDEN_AFTER = 3.5  # until then, the other window may still be on its way somewhere
_SEARCH_AFTER = 2.0
_LEAST_REST = 0.4
_REST_OWED = 15.0  # that may be put off, so that a second search need not wait
# A rest is this many times as long as the work, which is of two kinds.
_AFTER_LOOKING_AROUND, _AFTER_SEARCHING = 50, 10
_MOST_HOPS = 2
_WINDOW_FRAME = 80  # points, for a title bar and a shadow
_THUMBNAIL_FACTOR = 16  # the factor by which the desktop is shrunk, to see whether it has changed


class Listener(NamedTuple):
    looked: Callable[[Sighting], None]
    found: Callable[[list[Sighted]], None]  # other than the board that is being watched
    failed: Callable[[], None]  # a notice then says why


class Lookout:
    def __init__(
        self,
        notices: Notices,
        now: Callable[[], float],
        kept: Callable[[], Sequence[Finished]],
        listener: Listener,
    ) -> None:
        """`kept` is called in the background."""
        self.watcher: Watcher | None = None
        self.may_search = True
        self.may_step_aside = True  # if the board is lost
        self.passed_over: list[pygame.Rect] = []  # the places of boards that are not the one meant
        self._now = now
        self._kept = kept
        self._listener = listener
        self._thread = ThreadPoolExecutor(1)  # the only one that touches the desktop
        self._tasks = BackgroundTasks(notices)  # the session's would redraw after every look
        self._looking = LatestTask(self._tasks)
        self._searching = LatestTask(self._tasks)
        self._desktop: Desktop | None = None
        self._may_look = True  # only while our window, which says that we do, can be seen
        self._to_watch: tuple[Sighted, Board] | None = None
        self._searched: Image.Image | None = None  # a thumbnail of the desktop as it was then
        self._dock = docking.Dock(now)
        self._docked_by: tuple[pygame.Rect, pygame.Rect] | None = None  # a board, on a desktop
        self._hops = 0  # to another corner, since the board was last seen
        self._seen_at = now()
        self._rested_at = now()  # when every search so far will have had its rest
        self._look_due = self._around_due = self._search_due = now()
        self._do(Desktop, self._opened)

    @property
    def is_lost(self) -> bool:
        return self._now() - self._seen_at > _LOST_AFTER

    @property
    def is_gone(self) -> bool:
        return self._now() - self._seen_at > _SEARCH_AFTER

    @property
    def is_searching(self) -> bool:
        return self._searching.busy

    def _do(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._looking.expect(self._thread.submit(work), Stop(), then, self._listener.failed)

    def _opened(self, desktop: Desktop) -> None:
        self._desktop = desktop
        if not self._to_watch:
            self.step_aside(pygame.Rect(0, 0, 0, 0))

    def step_aside(self, place: pygame.Rect) -> None:
        """Our window goes to a corner that leaves that place clear."""
        if self._desktop:
            self._move_to(docking.corner(self._desktop.monitors, window.place(), place))
            self._docked_by = None

    def _move_to(self, place: pygame.Rect) -> None:
        self._dock.move_to(place)
        self._search_due = self._dock.arrives_at
        self._around_due = min(self._around_due, self._dock.arrives_at)

    def _keep_docked(self, desktop: Desktop) -> None:
        """Go with the board when it moves. In between, the player may put our window anywhere."""
        self._dock.update()
        if self._dock.is_moving:
            return
        watcher = self.watcher
        is_long_lost = self._now() - self._seen_at > _HIDDEN_AFTER * (1 + self._hops)
        if watcher and not self.is_lost and self._docked_by != (watcher.place, desktop.whole):
            self._docked_by = watcher.place, desktop.whole
            self._move_to(docking.beside(desktop.monitors, watcher.place))
        elif watcher and self.may_step_aside and is_long_lost and self._hops < _MOST_HOPS:
            self._hops += 1
            self.step_aside(window.place())  # the board may have been moved under it

    def watch(self, sighted: Sighted, goal: Board) -> None:
        self._searching.cancel()
        if self._desktop:
            self._looking.cancel()
        self.watcher = None
        self._to_watch = sighted, goal
        self._seen_at = self._now()

    def forget_board(self) -> None:
        self._looking.cancel()
        self.watcher = self._to_watch = None

    def take_screenshot(self, then: Callable[[Photo], object]) -> None:
        """Grab the whole desktop. Our window moves meanwhile, to show what is under it."""
        if not (desktop := self._desktop):
            return
        covered = window.place().inflate(_WINDOW_FRAME, _WINDOW_FRAME).clip(desktop.whole)

        def fill_in(screen: Image.Image) -> Photo:
            time.sleep(docking.SECONDS_TO_MOVE)
            corner = covered.move(-desktop.whole.x, -desktop.whole.y).topleft
            screen.paste(desktop.grab(covered), corner)
            return Photo(screen, desktop.monitors)

        def grabbed(screen: Image.Image) -> None:
            self.step_aside(covered)
            self._do(partial(fill_in, screen), then)

        self._searching.cancel()
        self._search_due = self._now() + _SEARCH_AFTER
        self._do(partial(desktop.grab, desktop.whole), grabbed)

    def search_again(self) -> None:
        """Any board will do again, since the player may want one that they passed over."""
        self.passed_over = []
        self.search_soon()

    def search_soon(self) -> None:
        self._searched = None
        self._search_due = self._now() + docking.SECONDS_TO_MOVE

    def update(self) -> None:
        now = self._now()
        self._may_look = window.is_in_sight()
        if not self._may_look:  # results wait too, since they can move our window and so restore it
            self._seen_at = now
            return
        self._tasks.update()
        if not (desktop := self._desktop):
            return
        self._keep_docked(desktop)
        if self._to_watch and not self._looking.busy:
            self._do(partial(Watcher, desktop, *self._to_watch), self._begun)
        elif self.watcher and not self._looking.busy and now >= self._look_due:
            self._look_due = now + (_WHILE_LOST if self.is_lost else _BETWEEN_LOOKS)
            if self.is_lost and now >= self._around_due:
                around = partial(self.watcher.look_around, [window.place(), *self.passed_over])
                self._do(partial(_timed, around), self._looked_around)
            else:
                self._do(self.watcher.look, self._looked)
        is_busy = self._searching.busy or self._to_watch or self._dock.is_moving
        is_due = now >= self._search_due and not is_busy
        if is_due and self.may_search and (not self.watcher or self.is_gone):
            search = partial(self._search, desktop, window.place(), self.watcher)
            work = partial(in_turn, partial(_timed, search))
            self._searching.start(work, self._search_ended, self._listener.failed)

    def _begun(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self._to_watch = None
        self._seen_at = self._now()

    def _looked(self, look: Sighting) -> None:
        if look.is_in_sight:
            self._seen_at = self._now()
            self._hops = 0
            self._searched = None
            self._searching.cancel()
        self._listener.looked(look)

    def _looked_around(self, timed: tuple[Sighting, float]) -> None:
        look, seconds = timed
        is_newly_lost = self._now() - self._seen_at < _HIDDEN_AFTER
        rest = 0 if is_newly_lost else _AFTER_LOOKING_AROUND * seconds
        self._around_due = self._now() + max(rest, _LEAST_REST)
        self._looked(look)

    def _search(
        self, desktop: Desktop, own: pygame.Rect, watcher: Watcher | None
    ) -> list[Sighted] | None:
        """The other boards on the desktop, or None if there is nothing new to report."""
        if not self._may_look:  # it may have waited long for its turn
            return None
        self._thread.submit(desktop.measure).result()
        screen = self._thread.submit(desktop.grab, desktop.whole).result()
        thumbnail = screen.copy()
        blank_out(thumbnail, own.move(-desktop.whole.x, -desktop.whole.y))
        thumbnail = thumbnail.reduce(_THUMBNAIL_FACTOR)
        if thumbnail == self._searched:
            return None
        self._searched = thumbnail
        boards = boards_on(screen, desktop.whole, own, self._kept())
        found = [each for each in boards if each.cells().collidelist(self.passed_over) < 0]
        if not self._may_look:
            self._searched = None  # so that it is done again
            return None
        if watcher and any(self._thread.submit(watcher.takes_up, each).result() for each in found):
            return None
        return found

    def _search_ended(self, timed: tuple[list[Sighted] | None, float]) -> None:
        found, seconds = timed
        now = self._now()
        self._rested_at = max(self._rested_at, now) + _AFTER_SEARCHING * seconds
        self._search_due = max(self._rested_at - _REST_OWED, now + 2 * _LEAST_REST)
        if found is not None:
            self._listener.found(found)

    def close(self) -> None:
        self._looking.cancel()
        self._searching.cancel()
        if self._desktop:
            self._thread.submit(self._desktop.close)
        self._desktop = None
        self._thread.shutdown(wait=False)
        self._dock.close()


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    """The work's result, and the processor's seconds that it took."""
    began = time.thread_time()
    return work(), time.thread_time() - began
