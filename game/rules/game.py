"""One game: its board, its clock, how it ended, and whether it can set a record."""

import re
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, StrEnum, auto
from random import Random
from typing import NamedTuple

from game.rules.clock import Clock
from game.rules.history import History, steps_between
from game.rules.modes import CLASSIC, MARATHON_BOARDS, Mode
from game.rules.scoring import Category
from solver.board import Board, Size
from solver.puzzle import AnyPath, AnyPuzzle, AnyStep, without_backtracks
from solver.solution import Answer
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle, as_tiles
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
_STARS_LEFT_BY = {Mark.DISTANCE: 2, Mark.HINT: 2, Mark.GUIDED: 1} | dict.fromkeys(SOLVED_FOR_YOU, 0)
HELP = set(_STARS_LEFT_BY)
BROUGHT = {Mark.TYPED, Mark.CONTINUED}
_OF_ITS_BOARD = {Mark.TYPED, Mark.SEEDED}  # these say where the board came from
ID = re.compile(r"[0-9a-f]{32}")  # of a game or a picture. It becomes a file's name.
USUAL_GOAL = preset(Size(4, 4))
DAILY = "daily"  # in place of a difficulty


def most_stars(marks: Collection[str]) -> int:
    """The most stars that a game can earn after the help that it has had."""
    return min((_STARS_LEFT_BY[mark] for mark in HELP if mark in marks), default=3)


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
    upcoming: list[AnyPuzzle] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return sum(len(leg.full_path) - 1 for leg in self.legs)


class ShownPath(NamedTuple):
    """A path that is being played back or followed. The player may leave it and come back."""

    base: int  # the game's moves when it began
    path: AnyPath
    helper: Mark
    answer: Answer | None = None  # that it came from. This is not saved.

    def step_of(self, history: History) -> int | None:
        """How far along it the history is, if it is on it."""
        since = tuple(history.made[self.base :])
        ways = (since, without_backtracks(since))
        return next((len(way) - 1 for way in ways if way == self.path[: len(way)]), None)


@dataclass
class Origin:
    """Where a game came from. This one is a shuffle, or a board that the player gave.

    The daily, the levels and a puzzle from elsewhere each change some of its answers.
    """

    difficulty: str = field(default="random", kw_only=True)
    picture: str = field(default="", kw_only=True)  # its own, if it was read from a screenshot
    # Two tiles that its goal has swapped, since no sliding can.
    to_lift: tuple[int, ...] = field(default=(), kw_only=True)
    # The number that the other game's tiles skip, if that is not the last.
    missing: int = field(default=0, kw_only=True)

    panel = "game"  # the name of what stands beside the board
    is_shared = False  # everyone plays it alike, whatever their picture and pace
    is_one_attempt = False  # one that is left always goes on from where it was
    is_replaceable = False  # another program still has it, so its next reading takes its place
    is_always_kept = False  # it goes on the shelf from its first move

    @property
    def name(self) -> str:
        """The name of its game, or empty if the category names that."""
        return ""

    @property
    def par(self) -> int:
        """The length of a shortest solution, or 0 if that has not been proved."""
        return 0

    def learn_par(self, moves: int, is_proved: bool) -> None:
        """Take in what a search has found."""

    @property
    def has_own_tiles(self) -> bool:
        """Whether the album's picture stays off its tiles."""
        return bool(self.picture)

    def next_game(self) -> "Game | None":
        """What Next deals, if that is not another shuffle."""
        return None

    def retried(self) -> "Origin":
        """The origin of another attempt."""
        return self

    def is_taken_up_by(self, left: "Game") -> bool:
        """Whether choosing it goes on with that unfinished game, and does not begin another."""
        return False

    def stored_fields(self) -> dict[str, object]:
        """Those of a stored game's fields that tell its origin, where they have no default."""
        return {
            "difficulty": self.difficulty,
            "picture": self.picture,
            "lift": list(self.to_lift),
            "missing": self.missing,
        }


@dataclass
class Game:
    """One attempt at a puzzle. Only the session changes it."""

    puzzle: AnyPuzzle  # in a run, the present one
    origin: Origin = field(default_factory=Origin)
    marks: set[Mark] = field(default_factory=set)
    mode: Mode = CLASSIC
    run: Run = field(default_factory=Run)
    clock: Clock = field(default_factory=Clock)
    paused: bool = False
    outcome: Outcome | None = None
    id: str = field(default_factory=new_id)
    shown_path: ShownPath | None = None
    following: bool = False  # on a puzzle somewhere else, so the shown path waits for the player
    history: History = field(init=False)

    def __post_init__(self) -> None:
        self.history = History.empty(self.puzzle)
        if self.mode.is_dealt and self.tile_puzzle.goal != preset(self.puzzle.size):
            self.marks.add(Mark.CUSTOM_GOAL)

    @property
    def solved(self) -> bool:
        return self.puzzle.is_solved(self.history.state)

    @property
    def remaining(self) -> AnyPuzzle:
        """The puzzle, starting from where it stands now."""
        return self.puzzle.starting_at(self.history.state)

    @property
    def tile_puzzle(self) -> TilePuzzle:
        """The puzzle, for a feature that only games with tiles have."""
        tiles = as_tiles(self.puzzle)
        assert tiles
        return tiles

    @property
    def board(self) -> Board:
        """The present state of a game with tiles."""
        assert self.tile_puzzle
        board: Board = self.history.state
        return board

    @property
    def name(self) -> str:
        return self.origin.name or str(self.category)

    @property
    def under_way(self) -> bool:
        return bool(self.history.total_moves or self.run.legs) and not self.outcome

    @property
    def locked(self) -> bool:
        """Whether the player has ended it, so that the board stays as it is."""
        return self.ended(Ending.WON) or self.ended(Ending.DNF)

    @property
    def puzzles(self) -> list[AnyPuzzle]:
        return [*(leg.puzzle for leg in self.run.legs), self.puzzle, *self.run.upcoming]

    @property
    def legs(self) -> list[Leg]:
        """Each board that has been played, with the present one last."""
        history = self.history
        return [
            *self.run.legs,
            Leg(self.tile_puzzle, history.full_path, self.clock.banked, history.times),
        ]

    @property
    def ordinary_goal(self) -> Board:
        """The goal for a shuffle that follows this game."""
        goal = self.legs[0].puzzle.goal if self.mode.is_dealt else USUAL_GOAL
        return preset(goal.size) if self.origin.to_lift else goal

    @property
    def ordinary_mode(self) -> Mode:
        return self.mode if self.mode.is_dealt else CLASSIC

    @property
    def category(self) -> Category:
        own = is_own(self.marks, self.origin.difficulty, self.mode.id)
        size = self.puzzles[0].size
        return Category(*size, self.origin.difficulty, self.mode.id, len(self.puzzles), own)

    @property
    def is_hidden(self) -> bool:
        """Whether nothing may give its board away."""
        return self.paused or self.mode.hides_tiles(self.under_way)

    @property
    def counts(self) -> bool:
        """Whether help would cost it a record."""
        return not (self.marks or self.outcome)

    @property
    def has_watched_moves(self) -> bool:
        """Whether some of its moves were seen in another game. Only those leave it untimed."""
        return self.origin.is_replaceable and len(self.history.times) < self.history.total_moves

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

    def again(self) -> "Game":
        """Another attempt at the same boards."""
        marks = self.marks | {Mark.RESTARTED}
        if self.mode.retries_are_free:
            marks &= _OF_ITS_BOARD
        first, *later = self.puzzles
        return Game(first, self.origin.retried(), marks, self.mode, Run(upcoming=later))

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
        """Note why it sets no record. Help that comes after the finish takes nothing away."""
        if not self.outcome:
            self.marks.add(mark)

    def make_moves(self, steps: Sequence[AnyStep], now: float, helper: Mark | None = None) -> None:
        """Make moves, and finish if they solve it. `helper` says who made them for the player."""
        if not steps or self.locked:
            return
        milliseconds = round(1000 * self.clock.read(now))
        if helper or not self.history.is_continued_by(steps[0]):
            self.history.make_moves(steps, milliseconds)
        else:
            if self.shown_path and self.shown_path.base == self.history.moves:
                self.shown_path = None  # it began where the last move no longer ends
            self.history.continue_to(steps[0], milliseconds)
        self._moved(now, helper)

    def make_watched_moves(self, steps: Sequence[AnyStep], now: float) -> None:
        """Make moves that were seen in another game. Their times are not kept."""
        self.make_moves(steps, now)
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
        self, path: Sequence[AnyStep], old: int, new: int, now: float, helper: Mark
    ) -> None:
        """Go from one step of a path that is being played to another."""
        if new < old and self.history.made[new - old - 1 :] == list(path[new : old + 1]):
            self.go_to(self.history.moves + new - old, now, helper)
        else:  # going back is a move too if the player strayed and slid back, which left no undo
            self.make_moves(steps_between(path, old, new), now, helper)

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
        self.run.legs.append(
            Leg(self.tile_puzzle, self.history.full_path, ended, self.history.times)
        )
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


def shuffled_game(goal: Board, mode: Mode, random: Random, boards: int = MARATHON_BOARDS) -> Game:
    first, *later = (TilePuzzle(shuffled(each, random), each) for each in mode.goals(goal, boards))
    return Game(first, mode=mode, run=Run(upcoming=[*later]))
