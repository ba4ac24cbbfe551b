"""Results to standard output, progress and errors to standard error, and the exit status."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import TypeVar

from solver import wording
from solver.cli.arguments import UsageError
from solver.errors import InvalidBoardError, LimitError, UnavailableError, UnsolvableError
from solver.language import plural, tr
from solver.library import solution_of
from solver.runtime.progress import Progress
from solver.runtime.resources import Activity
from solver.runtime.threads import finished_within, in_background
from solver.solution import Answer, TraySolution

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


def _classify(error: Exception) -> tuple[str, int, str]:
    for error_type, (name, status) in _FAILURES.items():
        if isinstance(error, error_type):
            return name, status, str(error)
    if isinstance(error, MemoryError):
        return *_FAILURES[LimitError], tr("This computer ran out of memory.")
    return (
        "failure",
        4,
        tr("Slidewise failed with {kind}: {error}", kind=type(error).__name__, error=error),
    )


def status_of(outcome: Answer | Exception) -> int:
    return 0 if isinstance(outcome, Answer) else _classify(outcome)[1]


def error_name(error: Exception) -> str:
    return _classify(error)[0]


def as_json(outcome: Answer | TraySolution | Exception, **extra: object) -> str:
    fields: dict[str, object]
    if not isinstance(outcome, Exception):
        solution = solution_of(outcome) if isinstance(outcome, Answer) else outcome
        values = ((name, getattr(solution, name)) for name in solution.__slots__)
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
    logging.getLogger(__name__).debug("The command failed", exc_info=error)
    if in_json:
        print(as_json(error))
    else:
        say(_classify(error)[2])
    return status_of(error)


def searching(progress: Progress) -> Activity:
    line = plural("Searching: {n} board", "Searching: {n} boards", progress.expanded)
    if (best := progress.so_far).path:
        line += f" · {wording.best_so_far(best.length, best.lower_bound, best.metric)}"
    return Activity(line, 0)


def run_with_progress(work: Callable[[], T], activity: Callable[[], Activity | None]) -> T:
    """Do the work in another thread, so that this one can show progress and hear Ctrl-C."""
    result = in_background(work)
    if finished_within(result, _QUIET_SECONDS):
        return result.result()
    with _progress_bar() if sys.stderr.isatty() else nullcontext(_announcer()) as show:
        while not finished_within(result, 0.1):
            if now := activity():
                show(now)
    return result.result()


@contextmanager
def _progress_bar() -> Iterator[Callable[[Activity], None]]:
    from rich import console, progress  # only a terminal pays for loading it

    columns = progress.TextColumn("{task.description}"), progress.TaskProgressColumn()
    terminal = console.Console(stderr=True)
    with progress.Progress(
        *columns, progress.BarColumn(), console=terminal, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("")

        def show(activity: Activity) -> None:
            bar.tasks[0].total = 1 if activity.fraction else None  # with no total, the bar pulses
            bar.update(task, description=activity.label, completed=activity.fraction)

        yield show


def _announcer() -> Callable[[Activity], None]:
    """For a pipe or a log: one line for each piece of first-time work."""
    announce = cache(lambda label: say(f"{label}…"))
    return lambda activity: announce(activity.label) if activity.fraction else None
