"""Every method on one puzzle. They take turns, so that none slows another or adds to its memory."""

from contextlib import suppress
from dataclasses import dataclass

from solver import wording
from solver.engines import METHODS, Method
from solver.errors import LimitError, StoppedError, UnavailableError
from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.searches import always_shortest
from solver.solution import Solution
from solver.solving import prepare, run

SECONDS_EACH = 5.0
COLUMNS = ("Method", "Moves", "Shortest?", "Boards", "Memory", "Time")


@dataclass
class Lane:
    method: Method
    monitor: Monitor
    outcome: Solution | LimitError | None = None
    started: bool = False

    def cells(self) -> tuple[str, ...]:
        """The lane's row of the table, as it stands now."""
        progress, outcome = self.monitor.progress(), self.outcome
        moves = "–"
        if isinstance(outcome, Solution):
            moves, verdict = str(outcome.moves), "proved" if outcome.shortest else "not proved"
            if outcome.finished_by:
                verdict += f", by {outcome.finished_by}"
        elif outcome:
            limit = "time" if self.monitor.stopped else "memory"
            verdict = f"{limit} limit, depth {progress.depth}"
        elif self.monitor.cancelled:
            verdict = "cancelled"
        else:
            verdict = "searching" if self.started else "waiting"
        if not self.started:
            return self.method.name, moves, verdict, "", "", ""
        work = f"{progress.expanded:,}", wording.memory(progress.peak_bytes)
        return self.method.name, moves, verdict, *work, wording.duration(progress.seconds)


class Race:
    def __init__(
        self, puzzle: Puzzle, time_limit: float | None = None, threads: int | None = None
    ) -> None:
        self.puzzle = puzzle.checked()
        limit = time_limit or (SECONDS_EACH if always_shortest(puzzle.size) else SECONDS_EACH / 2)
        self.lanes = [Lane(method, Monitor(limit, threads)) for method in METHODS.values()]

    def run(self) -> None:
        with suppress(StoppedError):
            for lane in self.lanes:
                lane.monitor.check()
                with suppress(UnavailableError):  # the run will say so
                    prepare(self.puzzle, lane.method, lane.monitor)
                lane.started = True
                try:  # with no stand-in, which would hide that the method itself found nothing
                    lane.outcome = run(self.puzzle, lane.method, lane.monitor, stand_in=False)
                except LimitError as error:
                    lane.outcome = error.with_traceback(None)

    def cancel(self) -> None:
        for lane in self.lanes:
            if lane.outcome is None:
                lane.monitor.cancel()
