"""The `shuffle` command."""

from argparse import Namespace
from datetime import date, timedelta
from random import Random

from solver.analysis.difficulty import scramble
from solver.analysis.fresh_trays import fresh_tray
from solver.cli.arguments import UsageError, goal_to_shuffle
from solver.language import tr
from solver.runtime.threads import Stop
from solver.tiles.daily import daily_puzzle
from solver.trays.text import one_line


def command(arguments: Namespace) -> int:
    if arguments.kind:
        return _print_trays(arguments)
    if day := arguments.day:
        if {arguments.size, arguments.goal, arguments.seed, arguments.difficulty} != {None}:
            raise UsageError(
                tr("--daily goes with none of --size, --goal, --difficulty and --seed.")
            )
        if arguments.count - 1 > (date.max - day).days:
            raise UsageError(tr("There is no daily puzzle after {max}.", max=date.max))
        for later in range(arguments.count):
            print(daily_puzzle(day + timedelta(later)).start)
        return 0
    goal = goal_to_shuffle(arguments)
    random = Random(arguments.seed)
    for _ in range(arguments.count):
        print(scramble(goal, arguments.difficulty or "random", random, Stop()))
    return 0


def _print_trays(arguments: Namespace) -> int:
    if {arguments.size, arguments.goal, arguments.day} != {None}:
        raise UsageError(tr("--kind goes with none of --size, --goal and --daily."))
    if arguments.difficulty == "random":
        raise UsageError(tr("With --kind, the difficulty is easy, medium or hard."))
    random = Random(arguments.seed)
    printed: set[str] = set()
    for _ in range(arguments.count):
        tray, _ = fresh_tray(
            arguments.kind, arguments.difficulty or "easy", random, Stop(), printed
        )
        printed.add(one_line(tray))
        print(one_line(tray), flush=True)
    return 0
