"""Where the next game comes from: a shuffle, a fresh tray, a retry, or the unfinished games."""

from collections.abc import Callable
from datetime import date
from functools import partial
from random import Random

from game.background import BackgroundTasks, LatestTask
from game.events import Began, Moved
from game.rules.endless import FreshTray
from game.rules.game import USUAL_GOAL, Game, Origin, shuffled_game
from game.rules.journey import Level, levels
from game.rules.levels import LevelOfTheDay, another_like, daily_level_game, level_game
from game.rules.modes import CLASSIC, MARATHON_BOARDS, Mode
from game.settings import Settings
from game.storage.saves import Saves
from game.supply import Supply
from solver.analysis.difficulty import scramble
from solver.analysis.routes import Route, find_route
from solver.analysis.starts import starts_alike
from solver.board import Board, Size
from solver.engines import Request, set_up_for
from solver.language import tr
from solver.runner import warm_up
from solver.runtime.resources import Activity
from solver.runtime.threads import Stop, in_background
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle

_FIRST_PAR_SECONDS = 0.5
_TRIES = 20  # seeds, to find a start that is not the present one


def first_game() -> Game:
    return shuffled_game(USUAL_GOAL, CLASSIC, Random())


class Dealer:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        saves: Saves,
        supply: Supply,
        tasks: BackgroundTasks,
        begin: Callable[[Game], None],
        wait: Callable[[], None],
    ) -> None:
        """`begin` is given each game that is dealt. `wait` is called when a deal has to search."""
        self._game = game
        self._settings = settings
        self._saves = saves
        self._supply = supply
        self._tasks = tasks
        self._begin = begin
        self._wait = wait
        self._random = Random()
        self._deal = LatestTask(tasks)
        self._par = LatestTask(tasks)
        self._goal: Board | None = None  # of the board that is being dealt
        self._childs_size = Size(2, 2)  # to come back to, after a parent's daily or level
        self.just_left: Game | None = None  # by New or Retry. Undo returns to it, until a move.

    @property
    def busy(self) -> bool:
        return self._deal.busy

    @property
    def set_up(self) -> Activity | None:
        goal = self._goal
        return set_up_for(Request(TilePuzzle(goal, goal))) if goal and self.busy else None

    @property
    def usual_boards(self) -> int:
        """How many boards a marathon has, unless the player says."""
        boards = self._game.category.boards
        return boards if boards in self._game.mode.board_counts else MARATHON_BOARDS

    def always_shuffles(self, mode: Mode) -> bool:
        """Runs and the focus view take no notice of the difficulty."""
        return mode.is_run or self._settings.focuses_on(mode)

    def warm_up(self) -> None:
        """Get the solver ready before anyone is waiting for it."""
        goals = self._game.ordinary_goal, USUAL_GOAL
        in_background(lambda: warm_up(goals))

    def new_game(self, size: Size | None = None, mode: Mode | None = None, boards: int = 0) -> None:
        """Another game like this one, but for what is given. A size brings its usual goal."""
        old = self._game
        difficulty = self._settings.difficulty
        if old.origin.picture:  # its goal was only the picture's
            size = size or old.puzzle.size
        if self._settings.relaxed and old.origin.is_shared:
            size = size or self._childs_size
        goal = preset(size) if size else old.ordinary_goal
        mode = mode or old.ordinary_mode
        if difficulty == "random" or self.always_shuffles(mode):
            self._replace_with(shuffled_game(goal, mode, self._random, boards or self.usual_boards))
            return

        def dealt(board: Board) -> None:
            self._replace_with(
                Game(TilePuzzle(board, goal), Origin(difficulty=difficulty), mode=mode)
            )

        self._wait()
        self._goal = goal
        self._deal.start(partial(scramble, goal, difficulty, self._random), dealt)

    def next_game(self) -> None:
        """Deal what follows a finished game: the next level, or another game like it."""
        origin = self._game.origin
        if isinstance(origin, FreshTray):
            self.fresh_tray(origin.kind, origin.difficulty)
        elif following := origin.next_game():
            self.play(following)
        else:
            self.new_game()

    def fresh_tray(self, kind: str, difficulty: str) -> None:
        def dealt(game: Game) -> None:
            self._supply.used(game)
            self._replace_with(game)

        self._wait()
        self._goal = None
        self._deal.start(self._supply.order(kind, difficulty).game, dealt, self._supply.cancel)

    def play(self, game: Game) -> None:
        """Begin a daily or a level, unless it is under way. An attempt that was left goes on."""
        if game.origin != self._game.origin or self._game.outcome:
            self._begin(game)
            self._take_up_attempt()

    def _take_up_attempt(self) -> None:
        """The latest unfinished attempt takes this game's place, unless a move comes first."""
        game = self._game

        def found(games: list[Game]) -> None:
            left = next(filter(game.origin.is_taken_up_by, games), None)
            if left and self._game is game and not game.history.total_moves:
                self._begin(left)

        self._tasks.expect(self._saves.earlier(most=50), found)

    def another_like(self, level: Level) -> None:
        seeds = [self._random.randrange(10**9) for _ in range(_TRIES)]

        def deal(_: Stop) -> Game | None:
            first = levels()[level.id]
            for game in (another_like(level, seed) for seed in seeds):
                if not any(starts_alike(game.puzzle, known.puzzle) for known in (level, first)):
                    return game
            return None if starts_alike(first.puzzle, level.puzzle) else level_game(first)

        def dealt(game: Game | None) -> None:
            if game:
                self._replace_with(game)
            else:
                self._tasks.notices.post(tr("This level has no other start with the same par."))

        self._wait()
        self._deal.start(deal, dealt)

    def daily_level(self, day: date) -> None:
        """Deal the level of that day. One that was left unfinished goes on from where it was."""

        def is_that_level(game: Game) -> bool:
            return isinstance(game.origin, LevelOfTheDay) and game.origin.day == day

        def deal(_: Stop) -> Game:
            return next(filter(is_that_level, shelf.result()), None) or daily_level_game(day)

        if self._game.outcome or not is_that_level(self._game):
            shelf = self._saves.earlier(most=50)
            self._wait()
            self._deal.start(deal, self._begin)

    @property
    def is_finding_par(self) -> bool:
        return self._par.busy

    def cancel(self) -> None:
        self._deal.cancel()

    def began(self, event: Began) -> None:
        game = self._game = event.game
        self.just_left = None
        if self._settings.relaxes(game) and game.mode.is_dealt:
            self._childs_size = game.puzzles[0].size
        self.cancel()
        self._find_par(game)
        if isinstance(game.origin, FreshTray):  # the next is made while this one is played
            self._supply.order(game.origin.kind, game.origin.difficulty)
        if game.origin.is_one_attempt and not (game.history.total_moves or game.marks):
            self._take_up_attempt()

    def _find_par(self, game: Game, seconds: float | None = _FIRST_PAR_SECONDS) -> None:
        """Search for the par of the player's own tray: soon the best known, and then with all the
        time allowed. If it cannot be solved, a notice says so."""

        def found(route: Route) -> None:
            game.origin.learn_par(route.moves, route.shortest)
            if seconds:
                self._find_par(game, None)

        self._par.cancel()
        if game.mode.has_par and not game.origin.par:
            self._par.start(partial(find_route, game.puzzle, seconds=seconds), found)

    def moved(self, event: Moved) -> None:
        self.just_left = None

    def retry(self, old: Game) -> None:
        self._replace_with(old.again())

    def _replace_with(self, game: Game) -> None:
        left = self._game if self._game.under_way else self.just_left
        self._begin(game)
        if left and not left.outcome:  # leaving may have made it a DNF
            self.just_left = left

    def undo_deal(self) -> None:
        if left := self.just_left:
            self._begin(left)

    def bring_back(self) -> None:
        """Return to the game that was most recently left unfinished."""

        def found(games: list[Game]) -> None:
            if games:
                self._begin(games[0])
            else:
                self._tasks.notices.post(tr("There is no earlier game to bring back."))

        self._tasks.expect(self._saves.earlier(most=1), found)
