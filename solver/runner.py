"""Runs the engine that serves a request, within its limits, and checks its answer.

While a compiled engine is not ready, one that needs no compiler stands in. It runs to its own end,
and the compiled one runs after it only if its answer is not proved.
"""

import logging
from collections.abc import Sequence
from typing import Any

from solver.board import Board, Size
from solver.compiled import TRAY_CODE, kernels_for
from solver.engines import METHODS, Engine, Proves, Request, engine_for, uncompiled_engine
from solver.errors import LimitError, UnavailableError
from solver.language import prose, tr
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import NotReadyError, Resource
from solver.runtime.threads import Stop, called_after, usable_cores
from solver.solution import Answer
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle, as_ordinary

_ORDINARY_SHARE = 0.4  # of the time, for the solution that a search for few slides improves on
_SLOW_SECONDS = 0.5  # if a stand-in takes longer it may fail, so the compiler is started
_stood_in_for: set[Resource[Any]] = set()


def run(request: Request, stop: Stop | None = None, progress: Progress | None = None) -> Answer:
    """Search, and check the answer. Another thread may watch `progress`, or cancel through `stop`,
    which raises `StoppedError`."""
    runner = _Runner(request, stop, progress)
    runner.run(engine_for(request))
    return checked_answer(request, runner.outcome(), runner.progress)


def checked_answer(request: Request, result: Result, progress: Progress) -> Answer:
    """Replay a search's result. Every solution is given out through here."""
    path = result.path
    if path is None or not request.puzzle.is_solved_by(path):
        raise RuntimeError(tr("The search gave moves that do not solve the board."))
    may_claim = len(path) == 1 or engine_for(request).proves is not Proves.NEVER
    shortest = result.proved and may_claim and not callable(request.heuristic)
    return Answer(
        puzzle=request.puzzle,
        path=path,
        method=request.method,
        metric=result.metric,
        length=result.length,
        shortest=shortest,
        lower_bound=result.lower_bound,
        by_depth=progress.by_depth,
        seconds=round(float(progress.seconds), 6),
        finished_by=result.finished_by if result.finished_by != request.method else None,
        note=None if shortest else result.note,
        steps=[] if len(path) == 1 and METHODS[request.method].teaches else result.steps,
    )


def quick_result(puzzle: TilePuzzle) -> Result:
    """Find some solution of an ordinary puzzle, in a moment."""
    return _Runner(Request(puzzle, time_limit=0)).without_compiled_code()


def prepare(request: Request, stop: Stop) -> None:
    """Wait for the compiled code and the tables that a request needs."""
    engine = engine_for(request)
    if engine.needs_solution:
        engine = engine_for(Request(request.puzzle))
    if engine.needs:
        engine.needs(request.puzzle).get(stop, request.threads)


def warm_up(goals: Sequence[Board]) -> None:
    """Get the default method ready for those goals, and then for trays and large boards.
    What stands in is quick, so it comes first."""
    puzzles = [TilePuzzle(goal, goal) for goal in goals]
    for puzzle in puzzles:
        if needs := uncompiled_engine(puzzle).needs:
            needs(puzzle).get(Stop())
    for puzzle in puzzles:
        if needs := engine_for(Request(puzzle)).needs:
            needs(puzzle).begin().exception()  # whoever asks later is told of a failure
    TRAY_CODE.begin().exception()
    compile_for_large_boards()


def compile_for_large_boards() -> None:
    """Begin to compile the search for a 5×5 and larger, unless the cache has it."""
    goal = preset(Size(5, 5))
    if not (kernels := kernels_for(TilePuzzle(goal, goal))).is_stored():
        kernels.begin()


class _Runner:
    """One request's way through its engines, with the best result so far."""

    def __init__(
        self, request: Request, stop: Stop | None = None, progress: Progress | None = None
    ) -> None:
        self.request = request
        self.puzzle = request.puzzle.checked()
        self.stop = stop or Stop()
        self.progress = progress or Progress()
        self.threads = request.threads or usable_cores()
        self._stand_ins_error: LimitError | None = None
        self.best = Result(None, metric=request.metric)  # it has a note if the engine cannot be run

    def run(self, engine: Engine) -> None:
        if self._get_ready(engine):
            self._stand_ins_error = None
            seconds = self._time_left() if self.request.time_limit else engine.seconds
            self.best = self.best.joined(self._result_of(engine, seconds).counted_in(engine.metric))

    def _get_ready(self, engine: Engine) -> bool:
        """Wait for what the engine needs. Returns False if that cannot be had, or if a solution
        has been proved meanwhile."""
        if self.puzzle.is_solved(self.puzzle.start):
            self.best = self.best._replace(path=(self.puzzle.first_step(),))
            return False
        if not engine.needs:
            return True
        set_up = engine.needs(self.puzzle)
        if engine.stand_in and not set_up.is_at_hand(self.stop, self.threads):
            self.best = self._stand_in(engine.stand_in, set_up)
        return not (self.best.proved or self.progress.has_enough) and self._wait_for(set_up)

    def outcome(self) -> Result:
        """The best solution on offer. Raises `LimitError` if there is none."""
        request = self.request
        if self.best.path:
            return self.best
        ordinary = as_ordinary(self.puzzle)
        if ordinary and self.best.note:
            return self.without_compiled_code()._replace(note=self.best.note)
        if ordinary and METHODS[request.method].accepts_unproved and request.falls_back:
            return self.best.joined(quick_result(ordinary).counted_in(request.metric))
        engine = engine_for(request)
        seconds = request.time_limit or engine.seconds
        error = self._stand_ins_error or self._limit_error(engine.limit_words.time, seconds)
        raise LimitError(prose(str(error), self.best.note), error.method, error.expanded)

    def without_compiled_code(self) -> Result:
        """A solution for a method that cannot be run. `finished_by` names where it came from."""
        engine = uncompiled_engine(self.puzzle)
        if engine.proves is Proves.ALWAYS:  # the board is so small that this takes only a moment
            return self._result_of(engine, None)._replace(finished_by="plain")
        result = self._result_of(engine, self._time_for(engine))
        return result._replace(finished_by=result.finished_by or "bfs")

    def _stand_in(self, engine: Engine, set_up: Resource[Any]) -> Result:
        """Run the stand-in. Compiling starts after half a second, or at once on a later request."""
        delay = 0 if set_up in _stood_in_for else _SLOW_SECONDS
        _stood_in_for.add(set_up)
        self._load(engine)
        with called_after(delay, lambda: set_up.begin(self.threads)):
            try:
                return self._result_of(engine, self._time_for(engine))
            except LimitError as error:  # the compiled search may do better with that memory
                self._stand_ins_error = error
                return self.progress.so_far

    def _wait_for(self, set_up: Resource[Any]) -> bool:
        """Whether the compiled code and the tables are ready. If not, a note says why."""
        try:
            set_up.get(self.stop, self.threads, patience=self._time_left())
        except NotReadyError:
            note = tr("The time limit came before the compiled search had been set up.")
        except UnavailableError as error:
            logging.getLogger(__name__).info("Solving without compiled code", exc_info=True)
            note = tr("A shortest solution needs compiled code, but {error}.", error=error)
        else:
            return True
        self.best = self.best._replace(note=note)
        return False

    def _time_left(self) -> float | None:
        if self.request.time_limit is None:
            return None
        return max(self.request.time_limit - self.progress.seconds, 0)

    def _time_for(self, stand_in: Engine) -> float | None:
        limits = [limit for limit in (self._time_left(), stand_in.seconds) if limit is not None]
        return min(limits, default=None)

    def _load(self, engine: Engine) -> None:
        """Load an engine before the clock starts, so that this is not charged to its time."""
        if engine.needs:
            engine.needs(self.puzzle).get(self.stop, self.threads)
        engine.load()

    def _result_of(self, engine: Engine, seconds: float | None) -> Result:
        self._load(engine)
        note = None
        if engine.needs_solution and seconds is not None:
            note = self._offer_ordinary_solution(_ORDINARY_SHARE * seconds)
            seconds *= 1 - _ORDINARY_SHARE
        search = engine.load()
        try:
            with self.progress.timed(), self.stop.after(seconds, engine.polls):
                result = search(self.puzzle, self.stop, self.progress, self.threads)
        except LimitError as error:
            raise self._limit_error(engine.limit_words.memory, error) from None
        self.stop.check()
        return result._replace(note=note) if note else result

    def _offer_ordinary_solution(self, seconds: float) -> str | None:
        """Find the solution with few tiles that a search for few slides starts from. Returns a
        note if it is a poor one, for want of compiled code."""
        engine = engine_for(Request(self.puzzle))._replace(seconds=seconds)
        is_large = engine.proves is not Proves.ALWAYS
        # Only on a large board is the compiled search's solution worth waiting for.
        time_limit = None if is_large and self.request.time_limit is None else seconds
        request = Request(self.puzzle, time_limit=time_limit, threads=self.threads)
        ordinary = _Runner(request, self.stop)
        ordinary.run(engine)
        self.progress.offer(Result(ordinary.best.path, metric=self.request.metric))
        self.progress.add_seconds(ordinary.progress.seconds)
        return ordinary.best.note if is_large else None

    def _limit_error(self, wording: str, limit: object) -> LimitError:
        method = self.request.method
        boards = self.progress.expanded
        reached = {"depth": self.progress.depth, "bound": max(self.progress.so_far.lower_bound, 1)}
        message = tr(wording, method=method, limit=limit, boards=boards, **reached)
        return LimitError(message, method, boards)
