"""Runs an engine within its limits. While it is not ready, one that needs no compiler stands in."""

import logging
from dataclasses import dataclass, field, replace
from typing import Any

from solver.engines import Engine, Proves, engine_of, plain_engine
from solver.errors import UnavailableError
from solver.language import tr
from solver.puzzle.paths import SLIDES_METRIC
from solver.puzzle.puzzle import Puzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import NotReadyError, Resource
from solver.runtime.threads import Stop, called_after, usable_cores

_ORDINARY_SHARE = 0.4  # of the time, for the solution that a search for few slides improves on
_SLOW_SECONDS = 0.5  # if a stand-in takes longer it may fail, so the compiler is started
_stood_in_for: set[Resource[Any]] = set()


@dataclass(frozen=True)
class Search:
    puzzle: Puzzle
    stop: Stop = field(default_factory=Stop)
    progress: Progress = field(default_factory=Progress)
    threads: int = field(default_factory=usable_cores)
    time_limit: float | None = None

    def best_from(self, engine: Engine) -> Result:
        """The result has a note if the engine itself could not be run."""
        best = Result(None)
        if engine.needs:
            set_up = engine.needs(self.puzzle)
            if engine.stand_in and not set_up.is_at_hand(self.stop, self.threads):
                best = self._stand_in(engine.stand_in, set_up)
            if best.proved:
                return best
            if excuse := self._wait_for(set_up):
                return best._replace(note=excuse)
        result = self._run(engine, self._time_left() if self.time_limit else engine.seconds)
        return best.counted_in(result.metric).joined(result)

    def fallback(self) -> Result:
        """Some solution, for a method that has none. `finished_by` names where it came from."""
        engine = plain_engine(self.puzzle.size)
        if engine.proves is Proves.ALWAYS:  # the board is so small that this takes only a moment
            return self._run(engine, None)._replace(finished_by="plain")
        result = self._run(engine, self._time_for(engine))
        return result._replace(finished_by=result.finished_by or "bfs")

    def _stand_in(self, engine: Engine, set_up: Resource[Any]) -> Result:
        """One easy board starts no compiler. Whoever asks about a second may ask about many."""
        delay = 0 if set_up in _stood_in_for else _SLOW_SECONDS
        _stood_in_for.add(set_up)
        self._get_ready(engine)
        with called_after(delay, lambda: set_up.begin(self.threads)):
            return self._run(engine, self._time_for(engine))

    def _wait_for(self, set_up: Resource[Any]) -> str | None:
        """Why it cannot be had, if it cannot."""
        try:
            set_up.get(self.stop, self.threads, patience=self._time_left())
        except NotReadyError:
            return tr("The time limit came before the compiled search had been set up.")
        except UnavailableError as error:
            logging.getLogger(__name__).info("Solving without compiled code", exc_info=True)
            return tr("A shortest solution needs compiled code, but {error}.", error=error)
        return None

    def _time_left(self) -> float | None:
        if self.time_limit is None:
            return None
        return max(self.time_limit - self.progress.seconds, 0)

    def _time_for(self, stand_in: Engine) -> float | None:
        limits = [limit for limit in (self._time_left(), stand_in.seconds) if limit is not None]
        return min(limits, default=None)

    def _get_ready(self, engine: Engine) -> None:
        if engine.needs:
            engine.needs(self.puzzle).get(self.stop, self.threads)

    def _run(self, engine: Engine, seconds: float | None) -> Result:
        self._get_ready(engine)
        search = engine.load()
        note = None
        if engine.improves and seconds is not None:
            note = self._offer_ordinary_solution(_ORDINARY_SHARE * seconds)
            seconds *= 1 - _ORDINARY_SHARE
        with self.progress.timed(), self.stop.after(seconds):
            result = search(self.puzzle, self.stop, self.progress, self.threads)
        self.stop.check()
        return result._replace(note=note) if note else result

    def _offer_ordinary_solution(self, seconds: float) -> str | None:
        """Gives a note if the solution is a poor one, for want of compiled code."""
        engine = engine_of(self.puzzle)
        is_large = engine.proves is not Proves.ALWAYS
        # Only on a large board is the compiled search's solution worth waiting for.
        time_limit = None if is_large and self.time_limit is None else seconds
        ordinary = replace(self, progress=Progress(), time_limit=time_limit)
        result = ordinary.best_from(engine._replace(seconds=seconds))
        self.progress.offer(Result(result.path, metric=SLIDES_METRIC))
        self.progress.add_seconds(ordinary.progress.seconds)
        return result.note if is_large else None
