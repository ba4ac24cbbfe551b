"""Every method on one puzzle. They take turns, so that none slows another or adds to its memory."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from solver import wording
from solver.engines import METHODS, TEXTBOOK, Request, always_shortest, engine_for, set_up_for
from solver.errors import LimitError, StoppedError, UnavailableError
from solver.language import tr, tr_as
from solver.methods.own_heuristic import Heuristic
from solver.runner import prepare, run
from solver.runtime.progress import Progress
from solver.runtime.resources import Activity
from solver.runtime.threads import Stop
from solver.solution import Answer
from solver.tiles.puzzle import TilePuzzle

SECONDS_EACH = 5.0


def columns() -> tuple[str, ...]:
    return tr("Method"), tr("Moves"), tr("Shortest?"), *_work_columns()


def means_columns() -> tuple[str, ...]:
    return tr("Method"), tr("Answered"), tr("Proved"), tr("Moves"), *_work_columns()


def _work_columns() -> tuple[str, ...]:
    return tr("Boards"), tr("Memory"), tr_as("of a search", "Time")


@dataclass
class Lane:
    method: str  # or the name of its heuristic
    heuristic: Heuristic | None = None  # the user's own, for A*
    progress: Progress = field(default_factory=Progress)
    outcome: Answer | LimitError | None = None
    started: bool = False


class Race:
    def __init__(
        self,
        puzzle: TilePuzzle,
        time_limit: float | None = None,
        threads: int | None = None,
        repeats: bool = True,
        own: Mapping[str, Heuristic] = {},
    ) -> None:
        """Without `repeats`, plain BFS is left out where it is the same search as the default.
        A* runs once more for each of the `own` heuristics."""
        self.puzzle = puzzle.checked()
        self.lanes = [Lane(name) for name, method in METHODS.items() if not method.teaches]
        if not repeats and engine_for(Request(puzzle)) is TEXTBOOK:
            self.lanes = [lane for lane in self.lanes if lane.method != "plain"]
        self.lanes += [Lane(name, heuristic) for name, heuristic in own.items()]
        self._limit = time_limit or SECONDS_EACH / (1 if always_shortest(puzzle) else 2)
        self._threads = threads
        self._stop = Stop()

    @property
    def current(self) -> Lane | None:
        """The lane whose turn it is, until the race is over."""
        waiting = (lane for lane in self.lanes if not lane.outcome)
        return None if self._stop.cancelled else next(waiting, None)

    @property
    def set_up(self) -> Activity | None:
        return set_up_for(self._request_of(lane)) if (lane := self.current) else None

    def _request_of(self, lane: Lane) -> Request:
        """A request with no fallback, which would hide that the method itself found nothing."""
        return Request(
            self.puzzle,
            "astar" if lane.heuristic else lane.method,
            heuristic=lane.heuristic,
            time_limit=self._limit,
            threads=self._threads,
            falls_back=False,
        )

    def run(self) -> None:
        with suppress(StoppedError):
            while lane := self.current:
                request = self._request_of(lane)
                with suppress(UnavailableError):  # the run will say so
                    prepare(request, self._stop)
                lane.started = True
                try:
                    lane.outcome = run(request, self._stop, lane.progress)
                except LimitError as error:
                    lane.outcome = error.with_traceback(None)

    def cancel(self) -> None:
        self._stop.cancel()

    def notes(self) -> list[str]:
        """What kept a method from the shortest, each said once."""
        found = (lane.outcome for lane in self.lanes if isinstance(lane.outcome, Answer))
        return sorted({solution.note for solution in found if solution.note})

    def row(self, lane: Lane) -> tuple[str, ...]:
        """A lane's row of the table, as it stands now."""
        progress = lane.progress
        outcome = lane.outcome
        moves = "–"
        if isinstance(outcome, Answer):
            moves = str(outcome.moves)
            verdict = tr("proved") if outcome.shortest else tr("not proved")
            if other := outcome.finished_by:
                verdict = (
                    tr("proved, by {other}", other=other)
                    if outcome.shortest
                    else tr("not proved, by {other}", other=other)
                )
        elif outcome and progress.seconds >= self._limit:
            verdict = tr("time limit, depth {depth}", depth=progress.depth)
        elif outcome:
            verdict = tr("memory limit, depth {depth}", depth=progress.depth)
        elif self._stop.cancelled:
            verdict = tr("cancelled")
        else:
            verdict = tr("searching") if lane.started else tr("waiting")
        if not lane.started:
            return lane.method, moves, verdict, "", "", ""
        work = f"{progress.expanded:,}", wording.memory(progress.peak_bytes)
        return lane.method, moves, verdict, *work, wording.duration(progress.seconds)


class Means:
    """Over many races. A method's means are over the boards that it solved."""

    def __init__(self) -> None:
        self.boards = 0
        self._totals: dict[str, Counter[str]] = {}  # by method
        self._notes: set[str] = set()

    def add(self, race: Race) -> None:
        self.boards += 1
        self._notes.update(race.notes())
        for lane in race.lanes:
            totals = self._totals.setdefault(lane.method, Counter())
            if isinstance(solution := lane.outcome, Answer):
                totals.update(
                    solved=1,
                    proved=int(solution.shortest),
                    moves=solution.moves,
                    examined=solution.expanded,
                    bytes=lane.progress.peak_bytes,
                    microseconds=round(solution.seconds * 1e6),
                )

    def notes(self) -> list[str]:
        notes = sorted(self._notes)
        if any(totals["solved"] < self.boards for totals in self._totals.values()):
            notes.append(tr("A method's means leave out the boards on which it met a limit."))
        return notes

    def rows(self) -> list[tuple[str, ...]]:
        return [(method, *_mean_cells(totals)) for method, totals in self._totals.items()]


def _mean_cells(totals: Counter[str]) -> tuple[str, ...]:
    if not (solved := totals["solved"]):
        return "0", "0", "–", "–", "–", "–"
    return (
        f"{solved:,}",
        f"{totals['proved']:,}",
        f"{totals['moves'] / solved:.2f}",
        f"{totals['examined'] / solved:,.0f}",
        wording.memory(totals["bytes"] // solved),
        wording.duration(totals["microseconds"] / solved / 1e6),
    )
