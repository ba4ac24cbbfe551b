"""The distance to the goal after each slide of a finished game."""

from collections.abc import Sequence

from solver.board import Board, follow
from solver.methods.routes import Route, find_route
from solver.puzzle import Puzzle
from solver.runtime.threads import Stop

_SECONDS_UNPROVED = 0.15
_SAMPLES = 16  # boards searched in the part of a game where nothing can be proved


class Review:
    """`distances` are upper bounds throughout, and exact where `proved`."""

    def __init__(self, puzzle: Puzzle, slides: Sequence[int]) -> None:
        self.puzzle, self.slides, self.stop = puzzle, slides, Stop()
        self.distances = list(range(len(slides)))[::-1]
        self.proved = [False] * (len(slides) - 1) + [True]
        self.fraction_done = 0.0

    @property
    def wasted(self) -> list[int]:
        """The steps reached by a slide that is proved to have led away from the goal."""
        distances, proved = self.distances, self.proved
        return [
            step
            for step in range(1, len(distances))
            if proved[step - 1] and proved[step] and distances[step] > distances[step - 1]
        ]

    def run(self) -> None:
        """Work back from the goal, where the searches are quickest."""
        last = len(self.slides) - 1
        board, known, stride = self.puzzle.goal, dict[Board, Route](), 1
        for step in reversed(range(last)):
            board = follow(board, [self.slides[step]])
            self.distances[step] = min(self.distances[step], self.distances[step + 1] + 1)
            if step % stride == 0:
                route = known[board] = known.get(board) or self._search(board, first=step == 0)
                self._learn(step, route)
                if not route.shortest:
                    stride = max(last // _SAMPLES, 1)
            self.fraction_done = 0.8 * (1 - step / last) if step else 1  # the start takes longest

    def _search(self, board: Board, first: bool) -> Route:
        seconds = None if first else _SECONDS_UNPROVED
        return find_route(Puzzle(board, self.puzzle.goal), self.stop, seconds)

    def _learn(self, step: int, route: Route) -> None:
        self.distances[step] = min(self.distances[step], route.moves)
        self.proved[step] = route.shortest
        while self.distances[step + 1] > self.distances[step] + 1:
            self.distances[step + 1] = self.distances[step] + 1
            step += 1
