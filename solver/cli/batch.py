"""Many puzzles on many threads, answered in order and as they come, in flat memory."""

import re
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from solver import wording
from solver.board import Board
from solver.cli import tray
from solver.cli.arguments import FOR_TRAYS, UsageError, goal_of, request_of
from solver.cli.output import as_json, run_with_progress, say, status_of
from solver.engines import METHODS, Request, set_up_for
from solver.errors import InvalidBoardError, LimitError, UnavailableError, UnsolvableError
from solver.language import phrase, tr
from solver.library import tray_solution_of
from solver.notation import BoardLike, read_goal, read_puzzle, read_size
from solver.notation.batches import boards_in
from solver.notation.faults import AmbiguousError, ReadError
from solver.notation.shapes import may_hide_a_block
from solver.notation.text import Line, open_file
from solver.runner import prepare, run
from solver.runtime.pipes import take_standard_input
from solver.runtime.threads import Stop, side_by_side, usable_cores
from solver.solution import Answer, TraySolution
from solver.tiles.paths import METRICS, abbreviated
from solver.tiles.puzzle import TilePuzzle
from solver.trays.packs import tray_on

Question = TypeVar("Question")
Reply = TypeVar("Reply")

_MOST_WAITING = 512  # answers held back behind a slow one
_ON_LINE = phrase("Line {line}: {message}")


def _remark(line: Line, words: str) -> None:
    say(tr(_ON_LINE, line=line.number, message=words))


class BoardFile:
    """The boards of `--batch`, and the exit status, which is the highest of theirs."""

    def __init__(self, arguments: Namespace) -> None:
        self._name: str = arguments.batch
        self._in_json: bool = arguments.json
        self._size = read_size(arguments.size) if arguments.size else None
        goal: BoardLike | None = goal_of(arguments)
        # Each board's own size settles an ambiguous goal. One with rows of signs is a tray's.
        is_for_trays = re.search(r"[.#]{2}|\./", arguments.goal or "")
        with suppress(InvalidBoardError if is_for_trays else AmbiguousError):
            read = None if goal is None else read_goal(goal, self._size)
            if not (isinstance(read, Board) and may_hide_a_block(read)):  # only its text shows that
                goal = read
        self._goal = goal
        self._status: int | None = None

    def lines(self) -> Iterator[Line]:
        file = take_standard_input() if self._name == "-" else open_file(self._name)
        return boards_in(file, self._size, tray_on)

    def puzzle_on(self, line: Line) -> TilePuzzle:
        return read_puzzle(line, self._goal, self._size, partial(_remark, line)).checked()

    def count(self, status: int) -> None:
        self._status = max(self._status or 0, status)

    def report(self, number: int, error: Exception) -> None:
        self.count(status_of(error))
        if self._in_json:
            print(as_json(error, line=number), flush=True)
        elif isinstance(error, ReadError) and "line" in error.fields:
            say(str(error))  # in a grid, it names the row at fault
        else:
            say(tr(_ON_LINE, line=number, message=error))

    def finish(self) -> int:
        if self._status is None and self._name == "-":
            say(tr("There are no boards in the input."))
        elif self._status is None:
            say(tr("There are no boards in {name}.", name=self._name))
        return self._status or 0


class Batch:
    def __init__(self, arguments: Namespace) -> None:
        if arguments.text or arguments.watch:
            raise UsageError(tr("--batch goes with neither a board nor --watch."))
        self.arguments = arguments
        self.file = BoardFile(arguments)
        self.ready: set[object] = set()
        self.preparing = threading.Lock()

    def run(self) -> int:
        # Searches in plain Python would only take turns, each holding its memory.
        compiled = any(engine.needs for engine in METHODS[self.arguments.method].engines)
        workers = (self.arguments.threads or usable_cores()) if compiled else 1
        answer_in_order(self.file.lines(), self._answer, self._deliver, workers)
        return self.file.finish()

    def _answer(self, line: Line) -> tuple[int, Answer | TraySolution | Exception]:
        try:
            if text := tray_on(line.text):
                request = tray.tray_request(self.arguments, text, partial(_remark, line))
                return line.number, tray_solution_of(self._run(request, layout="tray"))
            if self.arguments.rails or self.arguments.metric not in METRICS:
                raise UsageError(tr(FOR_TRAYS))
            puzzle = self.file.puzzle_on(line)
            request = request_of(self.arguments, puzzle)
            return line.number, self._run(request, layout=(puzzle.size, puzzle.goal.blank))
        except (InvalidBoardError, UnsolvableError, LimitError, UsageError) as error:
            return line.number, error.with_traceback(None)

    def _run(self, request: Request, layout: object) -> Answer:
        """Puzzles of one `layout` need the same set-up."""
        if layout not in self.ready:
            self._prepare(request)
            self.ready.add(layout)
        return run(replace(request, threads=1, many=True))

    def _prepare(self, request: Request) -> None:
        """Set-up is not charged to the time limit of whichever board comes first."""
        with self.preparing, suppress(UnavailableError):
            run_with_progress(lambda: prepare(request, Stop()), lambda: set_up_for(request))

    def _deliver(self, answer: tuple[int, Answer | TraySolution | Exception]) -> None:
        number, outcome = answer
        if isinstance(outcome, Exception):
            self.file.report(number, outcome)
            return
        self.file.count(0)
        if self.arguments.json:
            print(as_json(outcome, line=number), flush=True)
            return
        if isinstance(outcome, Answer):
            parts = wording.summary(outcome), abbreviated(outcome.directions), outcome.note
        else:
            parts = tray.summary(outcome), tray.directions(outcome), outcome.note
        print(tr(_ON_LINE, line=number, message=" · ".join(filter(None, parts))), flush=True)


def answer_in_order(
    questions: Iterator[Question],
    answer: Callable[[Question], Reply],
    deliver: Callable[[Reply], None],
    threads: int,
) -> None:
    """The workers read and deliver too: another thread for that would compete for the GIL."""
    numbered = enumerate(questions)
    reading = threading.Lock()
    writing = threading.Lock()
    room = threading.Semaphore(_MOST_WAITING)
    failed = threading.Event()
    waiting: dict[int, Reply] = {}
    due = 0

    def work() -> None:
        nonlocal due
        while room.acquire() and not failed.is_set():
            with reading:
                item = next(numbered, None)
            if item is None:
                room.release()
                return
            result = answer(item[1])
            with writing:
                waiting[item[0]] = result
                while due in waiting:
                    deliver(waiting.pop(due))
                    due += 1
                    room.release()

    side_by_side(work, threads, failed.set)
