"""Results to standard output, progress and errors to standard error, and the exit status."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from solver import wording
from solver.cli.arguments import UsageError
from solver.errors import InvalidBoardError, LimitError, UnavailableError, UnsolvableError
from solver.runtime.progress import Monitor
from solver.runtime.threads import finished_within, in_background
from solver.solution import Solution

T = TypeVar("T")

INTERRUPTED = 130
_FAILURES: dict[type[Exception], tuple[str, int]] = {
    UnsolvableError: ("unsolvable", 1),
    InvalidBoardError: ("invalid", 2),
    UsageError: ("invalid", 2),
    LimitError: ("limit", 3),
    UnavailableError: ("failure", 4),
}
_QUIET_SECONDS = 0.7
_BAR = 24


def _classify(error: Exception) -> tuple[str, int, str]:
    for kind, (name, status) in _FAILURES.items():
        if isinstance(error, kind):
            return name, status, str(error)
    return "failure", 4, f"Slidewise failed with {type(error).__name__}: {error}"


def status_of(outcome: Solution | Exception) -> int:
    return 0 if isinstance(outcome, Solution) else _classify(outcome)[1]


def as_json(outcome: Solution | Exception, **extra: object) -> str:
    fields: dict[str, object]
    if isinstance(outcome, Solution):
        values = ((name, getattr(outcome, name)) for name in Solution.__slots__)
        fields = {name: value for name, value in values if value is not None}
    else:
        name, _, message = _classify(outcome)
        fields = {"error": name, "message": message}
        if isinstance(outcome, LimitError):
            fields |= {"method": outcome.method, "expanded": outcome.expanded}
    return json.dumps(fields | extra)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def fail(error: Exception, in_json: bool) -> int:
    if in_json:
        print(as_json(error))
    else:
        say(_classify(error)[2])
    return status_of(error)


def _progress_line(monitor: Monitor) -> str:
    progress = monitor.progress()
    if stage := progress.waiting:
        bar = "#" * int(_BAR * stage.fraction)
        return f"{stage.label} [{bar:-<{_BAR}}] {stage.fraction:.0%}"
    line = f"Searching: {wording.count(progress.expanded, 'board')}"
    if progress.best:
        line += f", {wording.best_so_far(len(progress.best) - 1, progress.lower_bound)}"
    return line


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    """One line of a terminal, rewritten in place and wiped at the end."""
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        line = line[: shutil.get_terminal_size().columns - 1]
        if shown or line:
            print(f"\r{line:<{len(shown)}}\r", end="", file=sys.stderr, flush=True)
        shown = line

    try:
        yield show
    finally:
        show("")


def attend(work: Callable[[], T], *monitors: Monitor) -> T:
    """Do the work in another thread, so that this one can show progress and hear Ctrl-C."""
    result, started, announced = in_background(work), time.monotonic(), set()
    with _status_line() as show:
        while not finished_within(result, 0.1):
            active = [monitor for monitor in monitors if monitor.waiting or monitor.seconds]
            if not active or time.monotonic() - started < _QUIET_SECONDS:
                continue
            if sys.stderr.isatty():
                show(_progress_line(active[-1]))
            elif (stage := active[-1].waiting) and stage.fraction and stage.label not in announced:
                announced.add(stage.label)
                say(f"{stage.label}, to be cached for next time.")
    return result.result()
