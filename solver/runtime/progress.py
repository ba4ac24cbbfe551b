"""What a search returns, and what can be seen of it from another thread while it runs."""

import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple

from solver.puzzle import AnyPath
from solver.solution import StepFields
from solver.tiles.paths import TILES_METRIC, move_ends


class Result(NamedTuple):
    path: AnyPath | None  # None if it was stopped before it had one
    lower_bound: int = 0
    finished_by: str | None = None  # the search that it handed over to
    steps: list[StepFields] | None = None
    note: str | None = None
    metric: str = TILES_METRIC  # of its length and its bound

    @classmethod
    def shortest(cls, path: AnyPath) -> "Result":
        return cls(path, len(path) - 1)

    @property
    def length(self) -> int:
        return len(move_ends(self.path or (), self.metric))

    def counted_in(self, metric: str) -> "Result":
        """A bound in one metric says nothing of another."""
        return self if metric == self.metric else self._replace(metric=metric, lower_bound=0)

    @property
    def proved(self) -> bool:
        return self.path is not None and self.length <= self.lower_bound

    def joined(self, newer: "Result") -> "Result":
        """The shorter path of the two, with the higher bound."""
        keep = newer.path is None or (self.path is not None and self.length < newer.length)
        bound = max(self.lower_bound, newer.lower_bound)
        return (self if keep else newer)._replace(lower_bound=bound)


class Progress:
    """One search's statistics. The search writes them, and any thread may read them."""

    def __init__(self) -> None:
        self.so_far = Result(None)  # for a watcher who will not wait for the end
        self.peak_bytes = 0
        self.ledger: dict[object, int] = {}  # bytes by holder. Searches may share one.
        self.patience: float | None = None  # seconds after which any solution will do
        self._tallies: list[array[int]] = []
        # The seconds of searches that have ended, and when the present one began. They are one
        # value so that another thread cannot read half of a change.
        self._clock: tuple[float, float | None] = 0, None

    @property
    def expanded(self) -> int:
        return sum(map(sum, self._tallies))

    @property
    def by_depth(self) -> list[int]:
        tallies = [tally.tolist() for tally in self._tallies]
        counts = (
            tallies[0] if len(tallies) == 1 else [*map(sum, zip_longest(*tallies, fillvalue=0))]
        )
        while counts and not counts[-1]:
            counts.pop()
        return counts

    @property
    def depth(self) -> int:
        return max(len(self.by_depth) - 1, 0)

    @property
    def seconds(self) -> float:
        spent, began = self._clock
        return spent if began is None else spent + time.perf_counter() - began

    def add_seconds(self, seconds: float) -> None:
        self._clock = self.seconds + seconds, None

    def new_tally(self, depths: int = 0) -> "array[int]":
        """Counts of boards examined by depth, for one thread to add to."""
        tally = array("q", bytes(8 * depths))
        self._tallies.append(tally)
        return tally

    def offer(self, result: Result) -> None:
        """Take in a solution or a bound, if it is better than what there is."""
        self.so_far = self.so_far.counted_in(result.metric).joined(result)

    @property
    def has_enough(self) -> bool:
        """Whether it has a solution, and whoever asked will not wait for a better one."""
        return bool(self.patience and self.so_far.path and self.seconds >= self.patience)

    @property
    def held(self) -> int:
        """The ledger's total."""
        return sum(list(self.ledger.values()))  # a list, since other threads write to it

    def hold(self, size: int, holder: object = None) -> int:
        """Note that part of the search holds that many bytes. Returns the ledger's total."""
        self.ledger[holder] = size
        total = self.held
        self.peak_bytes = max(self.peak_bytes, total)
        return total

    def release(self, holder: object) -> None:
        self.ledger.pop(holder, None)

    @contextmanager
    def timed(self) -> Iterator[None]:
        self._clock = self.seconds, time.perf_counter()
        try:
            yield
        finally:
            self._clock = self.seconds, None
