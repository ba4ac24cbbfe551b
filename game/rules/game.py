"""One game: its board, its clock, how it ended, and whether it can set a record."""

import re
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum, StrEnum, auto
from random import Random
from typing import NamedTuple

from game.rules.clock import Clock
from game.rules.history import History
from game.rules.journey import Level
from game.rules.modes import CLASSIC, JOURNEY, MARATHON_BOARDS, Mode
from game.rules.scoring import Category
from solver.board import Board, Size, swapped
from solver.solution import Solution
from solver.tiles.goals import preset
from solver.tiles.paths import BlankPath, without_backtracks
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled


class Mark(StrEnum):
    SOLVER = "solver"
    HINT = "hint"
    DISTANCE = "distance"
    RESTARTED = "restarted"
    SEEDED = "seeded"
    TYPED = "typed"
    CUSTOM_GOAL = "custom-goal"
    PASTED_MOVES = "pasted-moves"
    GUIDED = "guided"
    RELAXED = "relaxed"
    CONTINUED = "continued"  # from the end of a finished game, or from a review


SOLVED_FOR_YOU = {Mark.SOLVER, Mark.PASTED_MOVES}
HELP = {*SOLVED_FOR_YOU, Mark.HINT, Mark.DISTANCE, Mark.GUIDED}
BROUGHT = {Mark.TYPED, Mark.CONTINUED}
_OF_ITS_BOARD = {Mark.TYPED, Mark.SEEDED}  # these say where the board came from
ID = re.compile(r"[0-9a-f]{32}")  # of a game or a picture. It becomes a file's name.
USUAL_GOAL = preset(Size(4, 4))
DAILY = "daily"  # in place of a difficulty


def new_id() -> str:
    return uuid.uuid4().hex


def is_own(marks: Collection[str], difficulty: str, mode: str) -> bool:
    """Whether the player brought the board, though it is stored as a random one."""
    return (difficulty, mode) == ("random", CLASSIC.id) and not BROUGHT.isdisjoint(marks)


class Ending(Enum):
    WON = auto()  # by the player, just now
    DNF = auto()
    REACHED = auto()  # led to the goal, or loaded there, and so free to be moved again


class Outcome(NamedTuple):
    ending: Ending
    at: datetime


class Leg(NamedTuple):
    """A board of a run that has been solved."""

    puzzle: TilePuzzle
    full_path: list[int]
    ended: float  # on the run's clock
    times: list[int]  # of its moves, as in a history


@dataclass
class Run:
    """The boards before and after the present one. Most games have none."""

    legs: list[Leg] = field(default_factory=list)
    upcoming: list[TilePuzzle] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return sum(len(leg.full_path) - 1 for leg in self.legs)


class ShownPath(NamedTuple):
    """A path that is being played back or followed. The player may leave it and come back."""

    base: int  # the game's moves when it began
    path: BlankPath
    helper: Mark
    solution: Solution | None = None  # that it came from. This is not saved.

    def step_of(self, history: History) -> int | None:
        """How far along it the history is, if it is on it."""
        since = tuple(history.made[self.base :])
        ways = (since, without_backtracks(since))
        return next((len(way) - 1 for way in ways if way == self.path[: len(way)]), None)


@dataclass
class Game:
    puzzle: TilePuzzle  # in a run, the present one
    difficulty: str = "random"
    marks: set[Mark] = field(default_factory=set)
    mode: Mode = CLASSIC
    run: Run = field(default_factory=Run)
    clock: Clock = field(default_factory=Clock)
    paused: bool = False
    outcome: Outcome | None = None
    id: str = field(default_factory=new_id)
    daily: date | None = None
    shown_path: ShownPath | None = None
    following: bool = False  # on a puzzle somewhere else, so the shown path waits for the player
    picture: str = ""  # the name of its own, if it was read from a screenshot
    level: Level | None = None
    is_from_elsewhere: bool = False  # so the next that is read takes its place
    to_lift: tuple[int, ...] = ()  # two tiles that its goal has swapped, since no sliding can
    history: History = field(init=False)

    def __post_init__(self) -> None:
        self.history = History.empty(self.puzzle)
        if self.mode.is_dealt and self.puzzle.goal != preset(self.puzzle.size):
            self.marks.add(Mark.CUSTOM_GOAL)

    @property
    def board(self) -> Board:
        return self.history.board

    @property
    def solved(self) -> bool:
        return self.puzzle.is_solved(self.board)

    @property
    def remaining(self) -> TilePuzzle:
        return self.puzzle.starting_at(self.board)

    @property
    def under_way(self) -> bool:
        return bool(self.history.total_moves or self.run.legs) and not self.outcome

    @property
    def locked(self) -> bool:
        """The player has ended it, so the board stays as it is."""
        return self.ended(Ending.WON) or self.ended(Ending.DNF)

    @property
    def puzzles(self) -> list[TilePuzzle]:
        return [*(leg.puzzle for leg in self.run.legs), self.puzzle, *self.run.upcoming]

    @property
    def legs(self) -> list[Leg]:
        """Each board that has been played, with the present one last."""
        history = self.history
        return [
            *self.run.legs,
            Leg(self.puzzle, history.full_path, self.clock.banked, history.times),
        ]

    @property
    def ordinary_goal(self) -> Board:
        """The goal for a shuffle that follows this game."""
        goal = self.puzzles[0].goal if self.mode.is_dealt else USUAL_GOAL
        return preset(goal.size) if self.to_lift else goal

    @property
    def ordinary_mode(self) -> Mode:
        return self.mode if self.mode.is_dealt else CLASSIC

    @property
    def category(self) -> Category:
        own = is_own(self.marks, self.difficulty, self.mode.id)
        size = self.puzzles[0].size
        return Category(*size, self.difficulty, self.mode.id, len(self.puzzles), own)

    @property
    def is_shared(self) -> bool:
        """Whether everyone plays it alike, whatever their picture and pace: a daily or a level."""
        return bool(self.daily or (self.level and self.level.chapter))

    @property
    def counts(self) -> bool:
        """Whether help would cost it a record."""
        return not (self.marks or self.outcome)

    @property
    def has_watched_moves(self) -> bool:
        """Whether some of its moves were seen in another game. Only those leave it untimed."""
        return self.is_from_elsewhere and len(self.history.times) < self.history.total_moves

    def ended(self, ending: Ending) -> bool:
        return self.outcome is not None and self.outcome.ending is ending

    def is_new_finish(self) -> bool:
        """Whether it is a finish to record: not another program's game, and not just a finished
        game undone and finished again."""
        if self.has_watched_moves:
            return False
        if not self.outcome or Mark.CONTINUED not in self.marks:
            return bool(self.outcome)
        return not self.puzzle.is_solved_along(self.history.full_path[:-1])

    def cells_to(self, cell: int) -> list[int]:
        """Those whose tiles a click there slides."""
        return self.puzzle.cells_to(self.board, cell)

    def again(self) -> "Game":
        """Another attempt at the same boards."""
        marks = self.marks | {Mark.RESTARTED}
        if self.mode.retries_are_free:
            marks &= _OF_ITS_BOARD
        game = game_of(self.puzzles, self.mode, self.difficulty, marks)
        game.daily = self.daily
        game.picture = self.picture
        game.level = self.level
        game.to_lift = self.to_lift
        return game

    def is_back_at_start(self, marks: set[Mark]) -> bool:
        """Whether it stands at its start with any of those marks, which a retry would not have."""
        is_free = self.mode.retries_are_free and not (self.following or self.outcome)
        return is_free and not self.history.moves and bool(self.marks & marks)

    def start_afresh(self) -> None:
        """Become a retry. Nothing is left to redo, or the solver's moves would earn the stars."""
        self.marks &= _OF_ITS_BOARD
        self.history = History.empty(self.puzzle)
        self.clock = Clock()
        self.shown_path = None

    def mark(self, mark: Mark) -> None:
        """Help that comes after the finish takes nothing away."""
        if not self.outcome:
            self.marks.add(mark)

    def make_moves(self, cells: Sequence[int], now: float, helper: Mark | None = None) -> None:
        """`helper` is given when the move is not the player's own."""
        if not cells or self.locked:
            return
        milliseconds = round(1000 * self.clock.read(now))
        if helper or not self.history.is_continued_by(cells[0]):
            self.history.make_moves(cells, milliseconds)
        else:
            if self.shown_path and self.shown_path.base == self.history.moves:
                self.shown_path = None  # it began where the last move no longer ends
            self.history.continue_to(cells[0], milliseconds)
        self._moved(now, helper)

    def make_watched_moves(self, cells: Sequence[int], now: float) -> None:
        """Moves that were seen in another game. Their times are not kept."""
        self.make_moves(cells, now)
        self.history.times = []

    def go_to(self, moves: int, now: float, helper: Mark | None = None) -> None:
        """Undo or redo, if the history goes that far."""
        if (
            moves in range(len(self.history.path))
            and moves != self.history.moves
            and not self.locked
        ):
            self.history.go_to(moves, round(1000 * self.clock.read(now)))
            self._moved(now, helper)

    def follow_path(
        self, path: Sequence[int], old: int, new: int, now: float, helper: Mark
    ) -> None:
        """Go from one step of a path that is being played to another."""
        if new > old:
            self.make_moves(path[old + 1 : new + 1], now, helper)
        elif self.history.made[new - old - 1 :] == list(path[new : old + 1]):
            self.go_to(self.history.moves + new - old, now, helper)
        else:  # the player strayed and slid back, so the history is longer than the path
            self.make_moves(path[new:old][::-1], now, helper)

    def declare(self, now: float) -> None:
        """End it as it stands, rightly or wrongly."""
        if self.under_way:
            self._finish(Ending.WON if self.solved else Ending.DNF, now)

    def give_up(self, now: float) -> None:
        self._finish(Ending.DNF, now)

    def _moved(self, now: float, helper: Mark | None) -> None:
        if self.shown_path and self.history.moves < self.shown_path.base:
            self.shown_path = None
        if self.outcome:  # the finished game stands as it was, and this is another
            self.id = new_id()
            self.outcome = None
            self.marks.add(Mark.CONTINUED)
        if helper:
            self.marks.add(helper)
        self.paused = False
        self.clock.run(True, now)
        if self.solved and self.run.upcoming:
            self._next_board(now)
        elif self.solved and self.mode.ends_at_goal(by_player=helper is None):
            self._finish(Ending.REACHED if helper or self.following else Ending.WON, now)

    def _next_board(self, now: float) -> None:
        ended = round(self.clock.read(now), 3)
        self.run.legs.append(Leg(self.puzzle, self.history.full_path, ended, self.history.times))
        self.puzzle = self.run.upcoming.pop(0)
        self.history = History.empty(self.puzzle)
        self.shown_path = None

    def _finish(self, ending: Ending, now: float) -> None:
        self.clock.run(False, now)
        self.clock.banked = round(self.clock.banked, 3)  # as the records will have it
        self.outcome = Outcome(ending, datetime.now().astimezone())  # local, for the daily streak
        self.paused = False
        if self.locked:
            self.history = self.mode.scored(self.history)
            self.shown_path = None


def game_of(puzzles: Sequence[TilePuzzle], mode: Mode, difficulty: str, marks: set[Mark]) -> Game:
    return Game(puzzles[0], difficulty, marks, mode, Run(upcoming=list(puzzles[1:])))


def game_from_elsewhere(puzzle: TilePuzzle, to_lift: tuple[int, ...], picture: str = "") -> Game:
    return Game(
        puzzle, marks={Mark.TYPED}, picture=picture, is_from_elsewhere=True, to_lift=to_lift
    )


def as_far_as_it_goes(puzzle: TilePuzzle) -> tuple[TilePuzzle, tuple[int, ...]]:
    """If it cannot be solved: the goal with its last two tiles swapped, and those tiles."""
    if puzzle.solvable():
        return puzzle, ()
    last_two = puzzle.size.cells - 2, puzzle.size.cells - 1
    goal = swapped(puzzle.goal, *map(puzzle.goal.tiles.index, last_two))
    return TilePuzzle(puzzle.start, goal), last_two


def level_game(level: Level) -> Game:
    marks = set() if level.chapter else {Mark.TYPED}
    return Game(level.puzzle, marks=marks, mode=JOURNEY, level=level)


def shuffled_game(goal: Board, mode: Mode, random: Random, boards: int = MARATHON_BOARDS) -> Game:
    puzzles = [TilePuzzle(shuffled(each, random), each) for each in mode.goals(goal, boards)]
    return game_of(puzzles, mode, "random", set())
