"""The `compare` command, for one board or a batch."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout

from rich.cells import cell_len

from solver.analysis.race import Lane, Means, Race, columns, means_columns
from solver.cli.arguments import UsageError, puzzle_of
from solver.cli.batch import BoardFile
from solver.cli.heuristic import load_heuristic
from solver.cli.output import as_json, error_name, run_with_progress, say, searching, status_of
from solver.errors import InvalidBoardError, UnsolvableError
from solver.language import plural, tr
from solver.runtime.resources import Activity
from solver.solution import Answer
from solver.tiles.puzzle import TilePuzzle

_CSV_COLUMNS = [
    "line",
    "board",
    "method",
    "moves",
    "shortest",
    "expanded",
    "peak_bytes",
    "seconds",
    "error",
]


def command(arguments: Namespace) -> int:
    comparison = Comparison(arguments)
    if arguments.batch is None:
        return comparison.of_one(puzzle_of(arguments, say))
    if arguments.text:
        raise UsageError(tr("Give either a board or --batch."))
    return comparison.of_many(BoardFile(arguments))


class Comparison:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._is_for_people = not (arguments.json or arguments.csv)
        self._csv = csv.DictWriter(sys.stdout, _CSV_COLUMNS, lineterminator="\n")
        self._own = load_heuristic(arguments.heuristic) if arguments.heuristic is not None else {}
        self._race: Race | None = None
        self._raced = 0  # boards

    def of_one(self, puzzle: TilePuzzle) -> int:
        race = run_with_progress(lambda: self._run(puzzle), self._activity)
        if self._is_for_people:
            _print_table(columns(), "<><>>>", [race.row(lane) for lane in race.lanes])
            for note in race.notes():
                print(note)
        return _status_of(race)

    def of_many(self, file: BoardFile) -> int:
        means = Means()

        def race_all() -> None:
            for race in self._races(file):
                means.add(race)

        run_with_progress(race_all, self._activity)
        if self._is_for_people and means.boards:
            print(plural("Means over {n} board", "Means over {n} boards", means.boards))
            _print_table(means_columns(), "<>>>>>>", means.rows())
            for note in means.notes():
                print(note)
        return file.finish()

    def _races(self, file: BoardFile) -> Iterator[Race]:
        for line in file.lines():
            try:
                race = self._run(file.puzzle_on(line), line=line.number)
            except (InvalidBoardError, UnsolvableError) as error:
                file.report(line.number, error)
            else:
                file.count(_status_of(race))
                yield race

    def _run(self, puzzle: TilePuzzle, **place: int) -> Race:
        """Rows for programs are printed at once, so that Ctrl-C loses none of them."""
        arguments = self._arguments
        race = self._race = Race(puzzle, arguments.time_limit, arguments.threads, own=self._own)
        with redirect_stdout(sys.stderr):  # what a user's heuristic prints must not get into a CSV
            race.run()
        if self._arguments.csv and not self._raced:
            self._csv.writeheader()
        for lane in race.lanes:
            if self._arguments.csv:
                self._csv.writerow(_csv_fields(lane) | place | {"board": puzzle.start})
            elif self._arguments.json and lane.outcome:
                memory = lane.progress.peak_bytes
                print(as_json(lane.outcome, method=lane.method, peak_bytes=memory, **place))
        sys.stdout.flush()
        self._raced += 1
        return race

    def _activity(self) -> Activity | None:
        if not (race := self._race):
            return None
        now = searching((race.current or race.lanes[-1]).progress)
        if self._arguments.batch is not None:
            done = plural("{n} board compared", "{n} boards compared", self._raced)
            now = Activity(f"{done} · {now.label}", 0)
        return race.set_up or now


def _status_of(race: Race) -> int:
    return min(status_of(lane.outcome) for lane in race.lanes if lane.outcome)


def _csv_fields(lane: Lane) -> dict[str, object]:
    fields: dict[str, object] = {
        "method": lane.method,
        "expanded": lane.progress.expanded,
        "peak_bytes": lane.progress.peak_bytes,
        "seconds": f"{lane.progress.seconds:.6f}",
    }
    if isinstance(lane.outcome, Answer):
        fields |= {"moves": lane.outcome.moves, "shortest": int(lane.outcome.shortest)}
    elif lane.outcome:
        fields["error"] = error_name(lane.outcome)
    return fields


def _print_table(names: Sequence[str], sides: str, rows: list[tuple[str, ...]]) -> None:
    """`sides` says where each column lines up."""
    widths = [max(map(cell_len, column)) for column in zip(names, *rows, strict=True)]
    for row in (names, *rows):
        print("  ".join(map(_padded, row, sides, widths)))


def _padded(cell: str, side: str, width: int) -> str:
    """A Japanese letter takes two columns of a terminal."""
    spaces = " " * (width - cell_len(cell))
    return cell + spaces if side == "<" else spaces + cell
