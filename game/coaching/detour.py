"""Finds the move at which a level's attempt left the shortest way, without showing that way."""

from bisect import bisect_left
from functools import partial

from game.background import BackgroundTasks, LatestTask
from game.rules.game import Game
from game.rules.history import History
from solver.analysis.routes import find_route
from solver.errors import LimitError
from solver.language import tr
from solver.puzzle import AnyPuzzle, AnyStep
from solver.runtime.threads import Stop


def moves_on_the_way(puzzle: AnyPuzzle, path: list[AnyStep], par: int, stop: Stop) -> int:
    """How many of its first moves begin a shortest solution. Once off, a path never gets back."""
    history = History(puzzle, path, path)

    def distance(state: object) -> int:
        route = find_route(puzzle.starting_at(state), stop)
        if not route.shortest:
            raise LimitError(tr("The shortest way is not known for this puzzle."))
        return route.moves

    def is_off(moves: int) -> bool:
        state = history.puzzle_after(moves).start
        ends = [state]
        if moves == len(path) - 1:  # a big piece's move is not over until another piece moves
            onward = set(puzzle.continuations(state, path[-2])) - {path[-2]}
            ends += [puzzle.after(state, [step]) for step in onward]
        return all(moves + distance(end) > par for end in ends)

    return bisect_left(range(1, min(len(path) - 1, par) + 1), True, key=is_off)


class Detour:
    def __init__(self, game: Game, tasks: BackgroundTasks) -> None:
        self._game = game
        self._task = LatestTask(tasks)
        self._asked: list[AnyStep] | None = None  # the path that was last looked at
        self._right = 0  # how many moves of that were right
        self._has_failed = False  # a search has met its limit, and would again

    @property
    def is_looking(self) -> bool:
        return self._task.busy

    @property
    def wrong_move(self) -> int | None:
        """The number of the move that left the shortest way, until it is taken back."""
        if self._asked is None or self.is_looking:
            return None
        as_far = self._asked[: self._right + 2]
        still_made = self._game.history.made[: len(as_far)] == as_far
        return self._right + 1 if len(as_far) == self._right + 2 and still_made else None

    @property
    def is_on_the_way(self) -> bool:
        """Whether every move so far is known to be on a shortest way."""
        made = self._game.history.made
        if self._asked is None or self.is_looking:
            return False
        return self._asked[: self._right + 1] == made

    def look(self) -> None:
        game = self._game
        is_known = self.wrong_move or self._asked == game.history.made
        if game.origin.par and not (is_known or self.is_looking or self._has_failed):
            self._asked = game.history.made
            work = partial(moves_on_the_way, game.puzzle, self._asked, game.origin.par)
            self._task.start(work, self._found, self._give_up)

    def _found(self, right: int) -> None:
        self._right = right

    def _give_up(self) -> None:
        self._has_failed = True
        self._asked = None

    def cancel(self) -> None:
        self._task.cancel()
