"""Guides a player through the human method, a step at a time, and follows whatever they do."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from itertools import takewhile
from operator import eq

from game.rules.game import Game
from solver.board import Board
from solver.methods.human import Step, Technique, next_step, placed_tiles
from solver.puzzle import without_backtracks
from solver.tiles.paths import BlankPath

Plan = Callable[[Board], Step | None]

_LONGEST_DETOUR = 8  # moves: a longer detour is taken as the player's own plan
_FIXED = (Technique.FREE, Technique.TURN)  # starting one of these afresh would waste it


class Help(Enum):
    """Seconds of hesitation before the aim is shown, and before the next tile is."""

    FULL = 0, 0
    AIM = 0, 3
    NONE = 6, 9


class Tutor:
    def __init__(
        self,
        game: Game,
        playing: Callable[[], bool],
        now: Callable[[], float],
        help: Help = Help.FULL,
        plan: Plan | None = None,
    ) -> None:
        self.game = game
        self._playing = playing
        self._now = now
        self._help = help
        self._plan = plan or partial(next_step, goal=game.tile_puzzle.goal)
        self._shown_from: int | None = None  # the game's moves before the step last shown
        self._moved_at = now()
        self._stuck = False
        self._begin_step()

    def _begin_step(self) -> None:
        game = self.game
        self.step = self._plan(game.board)
        self.placed = placed_tiles(game.board, game.tile_puzzle.goal)
        self._trail: BlankPath = (game.board.blank,)  # since the step began
        self._seen = len(game.history.full_path)
        self._moves = game.history.moves
        self._intact_at = game.history.moves

    @property
    def shows_aim(self) -> bool:
        return self._hesitated(self._help.value[0]) or self.broken or self.showing

    @property
    def next_cell(self) -> int | None:
        """The cell to slide, when it is time to point it out."""
        due = self._hesitated(self._help.value[1]) or self.broken
        return self._rest()[1] if self.step and due and not self.showing else None

    @property
    def broken(self) -> bool:
        """Whether a tile that was finished has been moved."""
        board = self.game.board.tiles
        goal = self.game.tile_puzzle.goal.tiles
        return any(board[goal.index(tile)] != tile for tile in self.placed)

    @property
    def showing(self) -> bool:
        return self._shown_from is not None and self._playing()

    @property
    def moves_to_take_back(self) -> int:
        """How many moves broke a finished tile, or else were in the step that was shown."""
        back_to = self._intact_at if self.broken else self._shown_from
        return 0 if back_to is None else self.game.history.moves - back_to

    def begin_showing(self) -> BlankPath:
        """The rest of this step, which is about to be played."""
        self._shown_from = self.game.history.moves
        return self._rest()

    def follow(self, by_player: bool) -> None:
        """Take in the moves made since the last call."""
        game = self.game
        undone = self.game.history.moves < self._moves
        self._stuck = self._stuck or self._hesitated(self._help.value[1])
        self._trail = without_backtracks((*self._trail, *game.history.full_path[self._seen :]))
        self._seen = len(game.history.full_path)
        self._moves = game.history.moves
        self._moved_at = self._now()
        if by_player:
            self._shown_from = None
        step = self.step
        detour = len(self._trail) - self._agreed()
        if step is None or self._trail == step.path or game.solved:
            self._stuck = False
            self._begin_step()
        elif detour and not self._leads_back(step, detour, undone):
            self._begin_step()
        elif not self.broken:
            self._intact_at = game.history.moves

    def _leads_back(self, step: Step, detour: int, undone: bool) -> bool:
        """Whether to keep to the step, or to plan afresh from where the player has got to."""
        if self.broken:
            return detour <= _LONGEST_DETOUR and self.game.history.moves > self._intact_at
        placed_more = placed_tiles(self.game.board, self.game.tile_puzzle.goal) != self.placed
        return step.technique in _FIXED and detour <= 3 and not (undone or placed_more)

    def _agreed(self) -> int:
        """How many cells the player's trail and the step's path begin with in common."""
        path = self.step.path if self.step else ()
        return len(list(takewhile(bool, map(eq, self._trail, path))))

    def _rest(self) -> BlankPath:
        assert self.step
        return without_backtracks((*reversed(self._trail), *self.step.path[1:]))

    def _hesitated(self, seconds: float) -> bool:
        """Whether the player has paused that long. Help once needed stays for the whole step."""
        return self._stuck or self._now() - self._moved_at >= seconds
