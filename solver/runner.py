"""Runs an engine within its limits. While it is not ready, one that needs no compiler stands in."""

import logging
from functools import partial
from typing import Any

from solver.engines import METHODS, Engine, Proves, Request, engine_for, uncompiled_engine
from solver.errors import LimitError, UnavailableError
from solver.language import phrase, tr
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import NotReadyError, Resource
from solver.runtime.threads import Stop, called_after, usable_cores
from solver.tiles.puzzle import TilePuzzle

_OUT_OF_TIME = phrase(
    "{method} stopped at its time limit of {limit} s, at depth {depth}, after examining "
    "{boards:,} boards. Use the bfs method, which prunes."
)
_OUT_OF_MEMORY = phrase(
    "{method} stopped at its memory limit of {limit}, at depth {depth}, after "
    "examining {boards:,} boards. Use the bfs method, which prunes."
)
_ORDINARY_SHARE = 0.4  # of the time, for the solution that a search for few slides improves on
_SLOW_SECONDS = 0.5  # if a stand-in takes longer it may fail, so the compiler is started
_stood_in_for: set[Resource[Any]] = set()


def quick_result(puzzle: TilePuzzle) -> Result:
    """Some solution of an ordinary puzzle, in a moment."""
    return Search(Request(puzzle, time_limit=0)).without_compiled_code()


class Search:
    def __init__(
        self, request: Request, stop: Stop | None = None, progress: Progress | None = None
    ) -> None:
        self.request = request
        self.puzzle = request.puzzle.checked()
        self.stop = stop or Stop()
        self.progress = progress or Progress()
        self.threads = request.threads or usable_cores()
        self.best = Result(None, metric=request.metric)  # it has a note if the engine cannot be run

    def get_ready(self, engine: Engine) -> bool:
        """Wait for what the engine needs, and say whether to run it. There may be no call to, since
        its stand-in searches meanwhile."""
        if self.puzzle.is_solved(self.puzzle.start):
            self.best = self.best._replace(path=(self.puzzle.step_at(self.puzzle.start),))
            return False
        if not engine.needs:
            return True
        set_up = engine.needs(self.puzzle)
        if engine.stand_in and not set_up.is_at_hand(self.stop, self.threads):
            self.best = self._stand_in(engine.stand_in, set_up)
        return not self.best.proved and self._wait_for(set_up)

    def run(self, engine: Engine) -> None:
        seconds = self._time_left() if self.request.time_limit else engine.seconds
        self.best = self.best.joined(self._result_of(engine, seconds).counted_in(engine.metric))

    def outcome(self) -> Result:
        """The best solution on offer. Raises `LimitError` if there is none."""
        request = self.request
        if self.best.path:
            return self.best
        if self.best.note:
            return self.without_compiled_code()._replace(note=self.best.note)
        if METHODS[request.method].settles and request.falls_back and self.puzzle.is_ordinary:
            return self.best.joined(quick_result(self.puzzle).counted_in(request.metric))
        raise self._limit_error(_OUT_OF_TIME, request.time_limit)

    def without_compiled_code(self) -> Result:
        """For a method that cannot be run. `finished_by` names where the solution came from."""
        engine = uncompiled_engine(self.puzzle)
        if engine.proves is Proves.ALWAYS:  # the board is so small that this takes only a moment
            return self._result_of(engine, None)._replace(finished_by="plain")
        result = self._result_of(engine, self._time_for(engine))
        return result._replace(finished_by=result.finished_by or "bfs")

    def _stand_in(self, engine: Engine, set_up: Resource[Any]) -> Result:
        """One easy board starts no compiler. Whoever asks about a second may ask about many."""
        delay = 0 if set_up in _stood_in_for else _SLOW_SECONDS
        _stood_in_for.add(set_up)
        self._load(engine)
        with called_after(delay, lambda: set_up.begin(self.threads)):
            return self._result_of(engine, self._time_for(engine))

    def _wait_for(self, set_up: Resource[Any]) -> bool:
        """If it cannot be had, a note says why."""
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
        """Loading is not charged to the search's time."""
        if engine.needs:
            engine.needs(self.puzzle).get(self.stop, self.threads)
        engine.load()

    def _result_of(self, engine: Engine, seconds: float | None) -> Result:
        self._load(engine)
        note = None
        if engine.improves and seconds is not None:
            note = self._offer_ordinary_solution(_ORDINARY_SHARE * seconds)
            seconds *= 1 - _ORDINARY_SHARE
        search = engine.load()
        if callable(self.request.heuristic):
            search = partial(search, heuristic=self.request.heuristic)  # type: ignore[call-arg]
        try:
            with self.progress.timed(), self.stop.after(seconds):
                result = search(self.puzzle, self.stop, self.progress, self.threads)
        except LimitError as error:
            if error.method:  # the search has put it in its own words
                raise
            raise self._limit_error(_OUT_OF_MEMORY, error) from None
        self.stop.check()
        return result._replace(note=note) if note else result

    def _offer_ordinary_solution(self, seconds: float) -> str | None:
        """Gives a note if the solution is a poor one, for want of compiled code."""
        engine = engine_for(Request(self.puzzle))._replace(seconds=seconds)
        is_large = engine.proves is not Proves.ALWAYS
        # Only on a large board is the compiled search's solution worth waiting for.
        time_limit = None if is_large and self.request.time_limit is None else seconds
        request = Request(self.puzzle, time_limit=time_limit, threads=self.threads)
        ordinary = Search(request, self.stop)
        if ordinary.get_ready(engine):
            ordinary.run(engine)
        self.progress.offer(Result(ordinary.best.path, metric=self.request.metric))
        self.progress.add_seconds(ordinary.progress.seconds)
        return ordinary.best.note if is_large else None

    def _limit_error(self, wording: str, limit: object) -> LimitError:
        method = self.request.method
        boards = self.progress.expanded
        message = tr(wording, method=method, limit=limit, depth=self.progress.depth, boards=boards)
        return LimitError(message, method, boards)
