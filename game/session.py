"""The player's games from launch to exit: dealing them, replacing them, and keeping them safe."""

from collections.abc import Callable
from random import Random

from game.animator import Animator
from game.background import BackgroundTasks
from game.notices import Notices
from game.play import Play
from game.rules.game import Game, Mark
from game.screens.editor.draft import Draft
from game.storage import Storage
from game.storage.records import Record
from solver.board import Board, Size
from solver.engines import METHODS
from solver.errors import InvalidBoardError, UnsolvableError
from solver.notation import read_board
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from solver.puzzle.paths import looks_like_directions
from solver.puzzle.shuffles import scramble, shuffled
from solver.runtime.progress import Monitor
from solver.runtime.threads import in_background
from solver.solving import prepare

_KEPT = "Your unfinished game is kept. B brings it back."
_SAVE_AFTER = 0.25  # seconds between saves while the game is changing
_SAVE_CLOCK_AFTER = 5.0


class Session:
    def __init__(
        self, storage: Storage, now: Callable[[], float], game: Game | None = None
    ) -> None:
        self.storage, self.now = storage, now
        self.notices: Notices = storage.notices
        self.tasks = BackgroundTasks(self.notices)
        self.settings = storage.settings.load()
        self.draft: Draft | None = None  # the editor's, kept while the board stays as it was
        self.dealing: Monitor | None = None
        self.bests: list[str] = []  # the records that the game just won has broken
        self._random, self._in_view = Random(), True
        self._saved: tuple[object, ...] = ()
        self._saved_at = now()
        stored = storage.saves.load()
        if stored and stored.finished and Mark.CONTINUED not in stored.marks:
            storage.records.add(Record.of(stored))  # in case the last run died before it could
        goal = preset(Size(4, 4))
        first = game or stored or Game(Puzzle(shuffled(goal, self._random), goal))
        self.play = self._set_up(first, Animator(first.board))
        if game and stored and stored.under_way:
            self.notices.post(_KEPT)
        if first.finished:
            self.new_game(first.board.size)

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def title(self) -> str:
        game = self.game
        return f"Slidewise {game.board.size} · {game.moves} moves{' · solved' * game.solved}"

    def warm_up(self) -> None:
        """Get the solver ready before anyone is waiting for it."""
        goals = self.game.puzzle.goal, preset(Size(4, 4))

        def prepare_each() -> None:
            for goal in goals:
                prepare(Puzzle(goal, goal), METHODS["bfs"], Monitor())

        in_background(prepare_each)

    def set_in_view(self, in_view: bool) -> None:
        self._in_view = in_view
        self.play.set_in_view(in_view)

    def new_game(self, size: Size | None = None) -> None:
        """Another shuffle: to the same goal, or to the usual one of a size."""
        goal, difficulty = preset(size) if size else self.game.puzzle.goal, self.settings.difficulty
        if difficulty == "random":
            self.begin(Game(Puzzle(shuffled(goal, self._random), goal)))
            return
        self.cancel()
        monitor = self.dealing = Monitor()

        def dealt(board: Board) -> None:
            if self.dealing is monitor:
                self.begin(Game(Puzzle(board, goal), difficulty))

        self.tasks.start(lambda: scramble(goal, difficulty, self._random, monitor), dealt)

    def restart(self) -> None:
        old = self.game
        old.mark(Mark.RESTARTED)  # it can be brought back, by a player who has now practised it
        self.begin(Game(old.puzzle, old.difficulty, old.marks | {Mark.RESTARTED}))
        if old.under_way:
            self.notices.post("Restarted. B brings back your last attempt. Neither sets a record.")

    def bring_back(self) -> None:
        """Return to the game that was most recently left unfinished."""

        def found(games: list[Game]) -> None:
            if games:
                self.begin(games[0])
            else:
                self.notices.post("There is no earlier game to bring back.")

        self.tasks.expect(self.storage.saves.earlier(most=1), found)

    def paste(self, text: str | bytes) -> None:
        """Start a board, or play directions. Anything else leaves the game as it was."""
        reminder = ""
        try:
            if isinstance(text, str) and looks_like_directions(text):
                self.play.play_directions(text)
                return
            board, goal = read_board(text), self.game.puzzle.goal
            if goal.size != board.size:
                goal = preset(board.size)
            elif goal != preset(board.size):
                reminder = "Your custom goal still holds. "
            self.begin(Game(Puzzle(board, goal).checked(), marks={Mark.TYPED}))
            if reminder:
                self.notices.post(f"{reminder}The editor (E) changes it.")
        except (InvalidBoardError, UnsolvableError) as error:
            self.notices.post(f"{reminder}{error} Nothing has changed. The editor (E) may help.")

    def begin(self, game: Game) -> None:
        self.cancel()
        self._save()
        self.notices.clear_passing()
        if self.game.under_way:
            self.notices.post(_KEPT)
        self.play.animator.show(game.board, self.now(), 3 * self.settings.slide_seconds)
        self.play, self.bests = self._set_up(game, self.play.animator), []
        self._save()

    def cancel(self) -> None:
        """Stop whatever is searching or playing by itself."""
        self.play.stop()
        if self.dealing:
            self.dealing.cancel()
            self.dealing = None

    def choose(self, setting: str, value: str | bool) -> None:
        setattr(self.settings, setting, value)
        self.storage.settings.save(self.settings)

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        self.notices.update(self.now())
        news = [self.tasks.update(), self.play.update(), self.dealing is not None]
        since = self.now() - self._saved_at
        ticking = self.game.clock.running_since is not None
        if since >= _SAVE_AFTER and (
            self._state() != self._saved or (ticking and since >= _SAVE_CLOCK_AFTER)
        ):
            self._save()
        return any(news)

    def close(self) -> None:
        self.cancel()
        self._save()
        self.storage.close()

    def _set_up(self, game: Game, animator: Animator) -> Play:
        play = Play(game, animator, self.settings, self.notices, self.now, self._finished)
        play.set_in_view(self._in_view)
        return play

    def _finished(self, game: Game) -> None:
        def recorded(bests: list[str]) -> None:
            if self.game.id == record.id:
                self.bests = bests

        record, self.bests = Record.of(game), []
        self._save()
        self.tasks.expect(self.storage.records.add(record), recorded)

    def _state(self) -> tuple[object, ...]:
        game = self.game
        return game.id, game.slide_count, len(game.marks), game.paused, game.clock.banked

    def _save(self) -> None:
        self._saved, self._saved_at = self._state(), self.now()
        self.storage.saves.save(self.game, self.now())
