"""What every screen can reach, and what a screen must provide."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from game.commands import Action
from game.desktop import window
from game.session import Session
from game.ui.board.gallery import Gallery
from game.ui.board.tiles import Look
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.errors import InvalidBoardError


class Screen:
    title: ClassVar[str] = ""
    keys: ClassVar[tuple[str, ...]] = ()  # a screen with keys gets a button in the header
    about: ClassVar[str] = ""
    shows_board: ClassVar[bool] = False  # the clock stops on screens that do not

    def __init__(self, screens: "ScreenStack") -> None:
        self.screens, self.session = screens, screens.session

    def draw(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        """Those that have keys."""
        return ()

    def status(self) -> str:
        return ""

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        return False

    def paste(self, content: str | bytes) -> None:
        self.screens.home()
        self.session.paste(content)

    def close(self) -> None:
        """Stop any work in the background."""


class ScreenStack:
    def __init__(self, session: Session, named: Mapping[str, type[Screen]]) -> None:
        """The first of the screens is the one that Back leads to."""
        self.session, self.named, self.gallery = session, named, Gallery(session)
        self.menu: tuple[Box, Sequence[Action]] | None = None
        self.stack = [next(iter(named.values()))(self)]

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def look(self) -> Look:
        settings = self.session.settings
        return Look(settings.colours, self.gallery.current, settings.picture_numbers)

    def open(self, name: str) -> None:
        """Go to a screen, or home if it is already showing."""
        showing = type(self.screen) is self.named[name]
        self.home()
        if not showing:
            self.push(self.named[name](self))

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._changed()

    def back(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().close()
            self._changed()

    def home(self) -> None:
        while len(self.stack) > 1:
            self.back()

    def _changed(self) -> None:
        self.session.notices.clear_passing()
        self.session.set_in_view(self.screen.shows_board)
        if len(self.stack) > 1:
            self.session.play.hold()

    def show_menu(self, anchor: Box, actions: Sequence[Action]) -> None:
        self.menu = anchor, actions

    def close_menu(self) -> None:
        self.menu = None

    def copy(self, text: str) -> None:
        shown = text if len(text) < 60 else f"{text[:56]}…"
        done = window.copy(text)
        self.session.notices.post(f"Copied {shown}" if done else "The clipboard is not available.")

    def paste(self) -> None:
        try:
            if text := window.paste():
                self.screen.paste(text)
            else:
                self.session.notices.post("There is no text on the clipboard.")
        except InvalidBoardError as error:
            self.session.notices.post(str(error))
