"""The `compare` command."""

from argparse import Namespace

from solver.cli.arguments import puzzle_of
from solver.cli.output import as_json, attend, status_of
from solver.methods.race import COLUMNS, Race


def command(arguments: Namespace) -> int:
    race = Race(puzzle_of(arguments), arguments.time_limit, arguments.threads)
    attend(race.run, *(lane.monitor for lane in race.lanes))
    outcomes = [(lane, lane.outcome) for lane in race.lanes if lane.outcome]
    if arguments.json:
        for lane, outcome in outcomes:
            print(as_json(outcome, peak_bytes=lane.monitor.peak_bytes))
    else:
        _print_table([COLUMNS, *(lane.cells() for lane in race.lanes)])
        for note in {lane.monitor.note for lane in race.lanes} - {None}:
            print(note)
    return min(status_of(outcome) for _, outcome in outcomes)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "<><>>>", widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells))
