"""A finished game: its distance from the goal after each move, and where its moves went."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from game.rules.clock import Clock
from game.rules.game import Game
from game.rules.history import History
from game.rules.scoring import seconds_between, stage_ends
from solver.analysis.routes import Route, find_route
from solver.board import Board, follow
from solver.language import tr
from solver.methods.human import Group, plan_for, settled_cells, steps
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle

_SECONDS_UNPROVED = 0.15
_OUTLINE = 200  # boards measured first, so that even a very long game soon has a chart
_UNPROVED_SAMPLES = 16  # boards searched in the part of a game where nothing can be proved
_SAME_DETOUR = 3  # moves: steps away from the goal that are this close belong together


class Stretch(NamedTuple):
    first: int  # the step that it starts from
    last: int
    cost: int = 0  # in extra moves


class Review:
    """`distances` are upper bounds throughout, and exact where `proved`."""

    def __init__(self, puzzle: TilePuzzle, full_path: Sequence[int]) -> None:
        self.puzzle = puzzle
        self.full_path = full_path
        self.stop = Stop()
        self.length = len(full_path) - 1
        self.distances = list(range(len(full_path)))[::-1]
        self.proved = [False] * len(full_path)
        self.charted: list[int] = []  # the steps measured so far, from the last one back
        self.best_run = Stretch(0, 0)
        self.detours: list[Stretch] = []  # the costliest first
        self.done = False
        self._known: dict[Board, Route] = {}
        self._end = follow(puzzle.start, full_path[1:])  # the goal, unless the game is a DNF

    def run(self) -> None:
        rest = find_route(self.puzzle.starting_at(self._end), self.stop, _SECONDS_UNPROVED)
        self.distances = [distance + rest.moves for distance in self.distances]
        self.proved[-1] = rest.shortest
        self.charted.append(self.length)
        self._measure(range(0, self.length, self.length // _OUTLINE + 1), chart=True)
        outline = set(self.charted)
        exact_from = max((step for step in outline if not self.proved[step]), default=-1) + 1
        self._measure(set(range(exact_from, self.length)) - outline, chart=False)
        steps = range(self.length + 1)
        for known, step in (*pairwise(steps), *pairwise(reversed(steps))):
            self.distances[step] = min(self.distances[step], self.distances[known] + 1)
        self._sum_up()
        self.done = True

    def _measure(self, steps: Container[int], chart: bool) -> None:
        """Work back from the end, where the searches are quickest."""
        board = self._end
        due = self.length
        for step in reversed(range(self.length)):
            board = follow(board, [self.full_path[step]])
            if step not in steps or 0 < step > due:
                continue
            if board not in self._known:
                seconds = _SECONDS_UNPROVED if step else None
                self._known[board] = find_route(
                    TilePuzzle(board, self.puzzle.goal), self.stop, seconds
                )
            route = self._known[board]
            self.distances[step] = min(self.distances[step], route.moves)
            self.proved[step] = route.shortest
            if chart:
                self.charted.append(step)
            if not route.shortest:
                due = step - self.length // _UNPROVED_SAMPLES

    def _sum_up(self) -> None:
        gains = [
            self.distances[step] - self.distances[step + 1]
            if self.proved[step] and self.proved[step + 1]
            else 0
            for step in range(self.length)
        ]
        detours: list[Stretch] = []
        for gain, run in groupby(range(self.length), gains.__getitem__):
            steps = list(run)
            first = steps[0]
            last = steps[-1] + 1
            cost = 2 * len(steps)
            if gain > 0 and len(steps) > self.best_run.last - self.best_run.first:
                self.best_run = Stretch(first, last)
            elif gain < 0:
                if detours and first - detours[-1].last < _SAME_DETOUR:
                    first, _, earlier = detours.pop()
                    cost += earlier
                detours.append(Stretch(first, last, cost))
        self.detours = sorted(detours, key=lambda detour: -detour.cost)


@dataclass
class Stage:
    """One stage of a solve: its moves and time, beside what the human method would have needed."""

    name: str
    lesson: str  # the one that practises it
    moves: int = 0
    seconds: float | None = None  # a game from version 1 has no times
    method_moves: int = 0


def boards_of(game: Game) -> list[Game]:
    """Each board that was played, as a game of its own, with a clock that starts at 0."""
    boards = []
    began = 0.0
    for puzzle, full_path, ended, times in game.legs:
        board = Game(puzzle, clock=Clock(ended - began))
        since = [max(time - round(1000 * began), 0) for time in times]
        board.history = History(puzzle, full_path, full_path, len(full_path) - 1, since)
        boards.append(board)
        began = ended
    return [board for board in boards if board.history.total_moves] or boards[:1]


def stages_of(game: Game) -> list[Stage]:
    goal = game.tile_puzzle.goal
    board = game.tile_puzzle.start
    groups = plan_for(goal).groups
    stages = dict[str, Stage]()
    settled = 0
    ends = stage_ends(game.tile_puzzle, game.history.full_path, (group.cells for group in groups))
    for group, (first, last) in zip(groups, pairwise([0, *ends]), strict=True):
        name, lesson = _name_and_lesson(group)
        stage = stages.setdefault(name, Stage(name, lesson))
        settled += len(group.cells)
        stage.moves += last - first
        if game.history.times:
            stage.seconds = (stage.seconds or 0) + seconds_between(game.history.times, first, last)
        stage.method_moves += _method_moves(board, goal, settled)
        board = follow(board, game.history.full_path[first + 1 : last + 1])
    return list(stages.values())


def weakest(stages: list[Stage]) -> Stage | None:
    """The stage that took the most moves beyond the method's, if any did."""
    worst = max(stages, key=lambda stage: stage.moves - stage.method_moves)
    return worst if worst.moves > worst.method_moves else None


def _name_and_lesson(group: Group) -> tuple[str, str]:
    if len(group.cells) == 1:
        return tr("First tiles of rows"), "first-tiles"
    if len(group.cells) == 3:
        return tr("The last three tiles"), "final-turn"
    if abs(group.inward) == 1:
        return tr("The last two rows"), "last-rows"
    return tr("Last two of rows"), "last-two"


def _method_moves(board: Board, goal: Board, settled: int) -> int:
    """The method's moves to settle that many cells, from the same board as the player had."""
    moves = 0
    way = steps(board, goal)
    while len(settled_cells(board, goal)) < settled and (taken := next(way, None)):
        step, board = taken
        moves += len(step.path) - 1
    return moves
