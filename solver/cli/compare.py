"""The `compare` command."""

from argparse import Namespace

from rich.cells import cell_len

from solver.analysis.race import COLUMNS, Race
from solver.cli.arguments import puzzle_of
from solver.cli.output import as_json, run_with_progress, say, searching, status_of
from solver.language import tr
from solver.solution import Solution

_SIDES = "<><>>>"  # where each column lines up


def command(arguments: Namespace) -> int:
    race = Race(puzzle_of(arguments, say), arguments.time_limit, arguments.threads)
    run_with_progress(
        race.run, lambda: race.set_up or searching((race.current or race.lanes[-1]).progress)
    )
    outcomes = [(lane, lane.outcome) for lane in race.lanes if lane.outcome]
    if arguments.json:
        for lane, outcome in outcomes:
            print(as_json(outcome, peak_bytes=lane.progress.peak_bytes))
    else:
        _print_table([race.row(lane) for lane in race.lanes])
        for note in {found.note for _, found in outcomes if isinstance(found, Solution)} - {None}:
            print(note)
    return min(status_of(outcome) for _, outcome in outcomes)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    names = tuple(map(tr, COLUMNS))
    widths = [max(map(cell_len, column)) for column in zip(names, *rows, strict=True)]
    for row in (names, *rows):
        print("  ".join(map(_padded, row, _SIDES, widths)))


def _padded(cell: str, side: str, width: int) -> str:
    """A Japanese letter takes two columns of a terminal."""
    spaces = " " * (width - cell_len(cell))
    return cell + spaces if side == "<" else spaces + cell
