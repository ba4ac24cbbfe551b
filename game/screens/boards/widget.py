"""What a screen asks of the board, whatever kind of puzzle is on it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from game.commands import Actions
from game.desktop import sound
from game.rules.game import Ending, Game
from game.screens.boards.leading import Leader
from game.screens.stack import ScreenStack
from game.session import Session
from game.ui.board.grid import GridView
from game.ui.board.tiles import Look
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.puzzle import AnyPath, AnyPuzzle


class BoardWidget(ABC):
    """Draws the session's game, and turns clicks, drags and keys into its moves."""

    kind: ClassVar[type[AnyPuzzle]]
    leader: ClassVar[type[Leader]] = Leader  # tells its moves, one large instruction at a time

    def __init__(self, screens: ScreenStack) -> None:
        self._screens = screens
        self._session = screens.session

    @classmethod
    def serves(cls, puzzle: AnyPuzzle) -> bool:
        return isinstance(puzzle, cls.kind)

    @staticmethod
    @abstractmethod
    def draw_still(ui: Ui, room: Box, puzzle: Any, state: Any, look: Look) -> None:
        """Draw a state that is not being played. With None for the state, draw the goal."""

    @staticmethod
    def rules(game: Game, look: Look) -> tuple[str, str]:
        """How to move and how to win, in a player's words."""
        return "", tr("Make the board look like this goal. Plain tiles may end anywhere.")

    @staticmethod
    def way_out(puzzle: Any) -> str:
        """The goal in a sentence, if it is only to get a piece out. It then needs no picture."""
        return ""

    @staticmethod
    def sound_of_move(session: Session) -> sound.Name:
        """The sound of the move that has just been made."""
        return "win" if session.game.ended(Ending.WON) else "slide"

    @abstractmethod
    def draw(self, ui: Ui, room: Box, look: Look, won: float = 0, marks: bool = True) -> GridView:
        """Draw the game as it moves, with its hint. `won` goes from 0 to 1 after a win."""

    @abstractmethod
    def actions(self) -> Actions:
        """What the keys do on it."""

    @abstractmethod
    def read_moves(self, text: str) -> tuple[AnyPath, str] | None:
        """The path of pasted moves, and any remark on them. None if the text is not moves."""

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        return False

    @abstractmethod
    def let_go(self) -> None:
        """Forget whatever is held or chosen, since another game has begun."""


def check_length(moves: str, most: int) -> None:
    if len(moves) > most:
        raise InvalidBoardError(tr("Directions are limited to {most:,} characters.", most=most))
