"""The `compare` command."""

import sys
from argparse import Namespace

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
    if sys.stdout.isatty():
        from rich import console, table

        columns = zip(names, _SIDES, strict=True)
        heads = (table.Column(n, justify="left" if s == "<" else "right") for n, s in columns)
        drawn = table.Table(*heads, box=None, pad_edge=False)
        for row in rows:
            drawn.add_row(*row)
        console.Console().print(drawn)
        return
    widths = [max(map(len, column)) for column in zip(names, *rows, strict=True)]
    for row in (names, *rows):
        cells = zip(row, _SIDES, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells))
