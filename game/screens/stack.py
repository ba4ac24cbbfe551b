"""What every screen can reach, and what a screen must provide."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import ClassVar, Self, TypeVar

from game.background import LatestTask
from game.commands import COMMANDS, Action, Actions, action, bound_to, by_id, key_for, keys_of
from game.desktop import sound, window
from game.events import Began
from game.main_session import MainSession
from game.notices import Offer
from game.rules.game import USUAL_GOAL
from game.rules.journey import Level
from game.rules.levels import JourneyLevel
from game.rules.modes import CLASSIC
from game.screens import ASK_ABOUT_EXPORT, ASK_ABOUT_PICTURE, SCREENS
from game.screens.parts.gallery import Gallery
from game.ui.board.tiles import Look, by_rows
from game.ui.box import Box, Point
from game.ui.focus import ARROWS, Focus
from game.ui.theme import Theme
from game.ui.widgets import Hotspot, Ui
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.notation import read_source
from solver.pictures.files import Picture, from_file
from solver.trays.packs import is_a_pack
from solver.trays.reading import is_a_tray

T = TypeVar("T")

_RETRY_AFTER = 2  # seconds, when stored results cannot be read
_HOLD_SECONDS = 0.8


def _is_a_puzzle(content: str | bytes) -> bool:
    try:
        if not is_a_tray(content):
            read_source(content)
    except InvalidBoardError:
        return False
    return True


class Screen:
    id: ClassVar[str]  # of the command that opens it
    title = ""  # a phrase, if it is not that command's label
    wants_picture: ClassVar[bool] = False
    shows_board: ClassVar[bool] = False  # the clock stops on screens that do not
    is_silent: ClassVar[bool] = False  # its moves make no sound
    stays_awake: ClassVar[bool] = False  # it is updated in every frame, however quiet

    def __init__(self, screens: "ScreenStack") -> None:
        self.screens = screens
        self.session = screens.session
        self.notice_room = Box(0, 0, 0, 0)
        self.trouble = ""  # why its stored results cannot be read
        self._retry_at: float | None = None
        self._tasks: list[LatestTask] = []

    def draw(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def actions(self) -> Actions:
        """What its keys and buttons do now. The main screen's are in `panel/actions.py`."""
        return {}

    def status(self) -> str | None:
        """The line at the bottom, or None to have its room."""
        return ""

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        return False

    @property
    def bare(self) -> bool:
        """Whether it does without the header. If so, it sets `notice_room` as it is drawn."""
        return False

    @property
    def allowed_commands(self) -> Collection[str] | None:
        """The only commands that keys do, if the screen is meant for a child."""
        return None

    @property
    def menu(self) -> Sequence[str]:
        """The ids of the menu's commands, by group. Only a game has a menu."""
        return ()

    @property
    def page(self) -> object:
        """A value that differs whenever the screen turns to something else, such as another tab."""
        return None

    def tinted(self, theme: Theme) -> Theme:
        """The colours that it is drawn in."""
        return theme

    @property
    def pulse(self) -> float:
        """How far along a waiting bar is. It moves in steps, since drawing would slow the work."""
        return int(self.session.now() * 10) % 15 / 14

    def shown(self) -> None:
        """Called when the screen comes to the front."""

    def capture(self, key: str) -> bool:
        """Take a key for itself, whatever it is bound to."""
        return False

    def take_clipboard(self) -> None:
        self.screens.gallery.read_clipboard(self.take_picture, self.take_text)

    def take_file(self, path: Path) -> None:
        self.screens.gallery.read_file(
            path, self.take_picture, partial(self.take_text, name=path.stem)
        )

    def take_text(self, content: str | bytes, name: str = "") -> None:
        """Take what has been pasted or dropped. `name` is that of its file."""
        if not is_a_pack(content):
            self.paste(content)
            return
        if self.screens.screen.id != "my-puzzles":
            self.screens.open("my-puzzles")
        self.screens.screen.take_pack(content, name)

    def take_pack(self, content: str | bytes, name: str) -> None:
        """Only My puzzles is given one."""

    def type_text(self, text: str, is_final: bool = True) -> None:
        """Take typed letters, if it has asked the window for them."""

    def take_picture(self, picture: Picture) -> None:
        self.screens.push(resolve_name(ASK_ABOUT_PICTURE)(self.screens, picture))

    def redraw_key(self) -> object:
        """A value that differs whenever it needs drawing again, with no event and no update."""
        return None

    def paste(self, content: str | bytes) -> None:
        if self.wants_picture and not _is_a_puzzle(content):
            self.session.notices.post(
                tr("That is neither a picture nor a board. Try a PNG or a JPEG.")
            )
            return
        self.screens.to_game()
        self.screens.screen.paste(content)

    def resume(self, earlier: Self) -> None:
        """Take over what is worth keeping from the last time that this screen was open."""

    def close(self) -> None:
        """Called when the screen is left, after its tasks have been cancelled."""

    # Slow work.

    def new_task(self) -> LatestTask:
        """A task that ends with this screen. The pulse keeps moving while it runs."""
        self._tasks.append(LatestTask(self.session.tasks))
        return self._tasks[-1]

    @property
    def is_waiting(self) -> bool:
        return any(task.busy for task in self._tasks)

    def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

    def load(self) -> None:
        """Ask for its stored results, with `read`. It is called again if that fails."""

    def read(self, result: Future[T], then: Callable[[T], object]) -> None:
        """Hand a stored result to `then`. If the store is not to be had, `trouble` says why."""

        def arrived(value: T) -> None:
            self.trouble = ""
            then(value)

        def unavailable(cause: str) -> None:
            self.trouble = cause
            self._retry_at = self.session.now() + _RETRY_AFTER

        self.session.tasks.expect(result, arrived, unavailable=unavailable)

    def retry_reading(self) -> None:
        if self._retry_at and self.session.now() >= self._retry_at:
            self._retry_at = None
            self.load()


class ScreenStack:
    def __init__(self, session: MainSession, play: type[Screen]) -> None:
        self.session = session
        self.gallery = Gallery(session, self._offer_import)
        self.panel: Callable[[Ui], None] | None = None  # draws what has dropped over the screen
        self.menu_anchor = Box(0, 0, 0, 0)
        self._menu_held_at: float | None = None
        self.focus = Focus()
        self.quitting = False
        self.keys_down: Collection[str] = ()
        self._last_opened: dict[str, Screen] = {}
        session.events.listen(Began, lambda _: self.close_panel())  # it was for the last game
        self.stack = [play(self)]
        if session.game.following:
            self.open("follow")

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def look(self) -> Look:
        """How the tiles of the game in hand are drawn."""
        origin = self.session.game.origin
        return (
            self.level_look(origin.level)
            if isinstance(origin, JourneyLevel)
            else self.ordinary_look
        )

    def level_look(self, level: Level) -> Look:
        colours = by_rows(self.session.settings.colours)
        return Look(colours, signs=level.signs, world=level.world, hero=level.hero)

    @property
    def ordinary_look(self) -> Look:
        settings = self.session.settings
        return Look(settings.colours, self.gallery.current, settings.picture_numbers)

    def open(self, id: str, **options: object) -> None:
        """Go to a screen, or back if it is already showing. Only Home stays under it."""
        showing = self.screen.id == id
        while len(self.stack) > 1 and (self.screen.id != "home" or id == "home"):
            self.back()
        if not showing:
            screen = resolve_name(SCREENS[id])(self, **options)
            if id in self._last_opened:
                screen.resume(self._last_opened[id])
            self._last_opened[id] = screen
            self.push(screen)

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._changed()

    def back(self) -> None:
        if len(self.stack) > 1:
            screen = self.stack.pop()
            screen.cancel_tasks()
            screen.close()
            self._changed()

    def to_game(self) -> None:
        """Close every screen that is over the game."""
        while len(self.stack) > 1:
            self.back()

    def play_afresh(self) -> None:
        """An ordinary 4×4, whatever was being played."""
        self.to_game()
        self.session.dealer.new_game(USUAL_GOAL.size, CLASSIC)

    def open_with_picture(self, path: Path, may_deal: bool) -> None:
        """Play with a picture that was given at the launch, unless the game has its own tiles."""
        first = self.session.game

        def arrived(picture: Picture) -> None:
            self.gallery.take(picture)
            game = self.session.game
            if not game.origin.has_own_tiles:
                return
            if may_deal and game is first:
                self.play_afresh()
            else:
                words = tr("This puzzle keeps its own tiles. Your picture is in the album.")
                self.session.notices.post(words, offer=Offer("picture"))

        self.session.tasks.start(partial(from_file, path), arrived)

    def _offer_import(self, path: Path) -> None:
        if self.screen.id == "records":
            self.screen.take_file(path)
        else:
            self.push(resolve_name(ASK_ABOUT_EXPORT)(self, path))

    def _changed(self) -> None:
        self.screen.shown()
        self.focus.clear()
        self.session.notices.clear_passing()
        self.session.set_in_view(self.screen.shows_board)
        if len(self.stack) > 1:
            self.session.hold()

    def actions(self) -> Actions:
        """What can be done from any screen."""
        return by_id(
            action("back", self.back, len(self.stack) > 1),
            action("paste", self.screen.take_clipboard),
            action("full-screen", window.toggle_full_screen),
            action("quit", window.ask_to_close),
            action("menu", self._open_menu, self.screen.menu),
            *(action(id, partial(self.open, id)) for id in SCREENS),
        )

    def offered(self) -> Actions:
        """All that can be done now, on this screen or from any."""
        every = self.actions() | self.screen.actions()
        return {id: each for id, each in every.items() if each.enabled}

    def press(self, key: str) -> bool:
        """Do what a key stands for, and say whether that repeats while it is held."""
        if self.screen.capture(key):
            return False
        handlers: Sequence[Callable[[str], Action | None]]
        handlers = self._panel_action, self._focus_action, self._screen_action, self._global_action
        if self.screen.allowed_commands is not None:
            handlers = self._panel_action, self._allowed_action
        found = next(filter(None, (handler(key) for handler in handlers)), None)
        if key in keys_of("back") or (found and found.id and COMMANDS[found.id].clears_focus):
            self.focus.clear()
        if found and found.id:  # only a command has an id
            self.close_panel()
        if found:
            found.run()
        return bool(found and found.repeats)

    def _panel_action(self, key: str) -> Action | None:
        if not self.panel:
            return None
        return bound_to(key, [action("back", self.close_panel)]) or self.focus.action_for(key)

    def _allowed_action(self, key: str) -> Action | None:
        offered = self.screen.actions() | by_id(action("locked-menu", self._open_menu))
        return bound_to(
            key, (offered[id] for id in self.screen.allowed_commands or () if id in offered)
        )

    def _focus_action(self, key: str) -> Action | None:
        """While the focus ring shows it gets the key, unless that is an arrow that moves tiles."""
        if not (spot := self.focus.spot):
            return None
        own = self._screen_action(key)
        clears_focus = own and key in ARROWS and COMMANDS[own.id].clears_focus and not spot.nudge
        return None if clears_focus else self.focus.action_for(key)

    def _screen_action(self, key: str) -> Action | None:
        return bound_to(key, self.screen.actions().values())

    def _global_action(self, key: str) -> Action | None:
        """A key with no command may start the focus ring. An arrow does not if the screen has a
        command for it, even a disabled one."""
        if found := bound_to(key, self.actions().values()):
            return found
        offered = self.screen.actions().values()
        spoken_for = key in ARROWS and any(key in keys_of(each.id) for each in offered)
        return None if spoken_for else self.focus.action_for(key)

    def show_menu(self, anchor: Box, *groups: Sequence[Action]) -> None:
        self.panel = lambda ui: ui.menu(anchor, groups, self.close_panel)

    def _open_menu(self) -> None:
        offered = self.offered()
        if self.screen.allowed_commands is not None:
            offered = {id: replace(each, id="") for id, each in offered.items()}  # with no keys
        groups = ([offered[id] for id in ids.split() if id in offered] for ids in self.screen.menu)
        self.show_menu(self.menu_anchor, *filter(None, groups))

    def held_menu(self) -> Hotspot:
        """The menu's button in a child's game. It must be held, which stray clicks never do."""

        def hold(_: Point) -> None:
            self._menu_held_at = self.session.now()

        def let_go(_: Point) -> None:
            if self._menu_held_at is not None:
                self.session.notices.post(tr("Grown-ups: hold the menu's button for a second."))
            self._menu_held_at = None

        tip = tr(
            "Grown-ups: hold it for a second, or press {key}",
            key=key_for("locked-menu"),
        )
        return Hotspot(tr("Menu"), self.menu_anchor, hold, release=let_go, tip=tip)

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        held_at = self._menu_held_at
        if held_at is not None and self.session.now() - held_at >= _HOLD_SECONDS:
            self._menu_held_at = None
            self.session.notices.clear_passing()
            self._open_menu()
        self.screen.retry_reading()
        return self.screen.update() or held_at is not None

    def close_panel(self) -> None:
        self.panel = None

    def close_panel_and(self, run: Callable[[], object]) -> None:
        self.close_panel()
        run()

    def play_sound(self, name: sound.Name, step: int = 0) -> None:
        if self.session.settings.sound and not self.screen.is_silent:
            sound.play(name, step)

    def holds_key(self, id: str) -> bool:
        return any(key in self.keys_down for key in keys_of(id))
