"""The `levels` command."""

import json
from argparse import Namespace

from game.rules.journey import Level, chapters, levels
from solver import wording
from solver.language import tr
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import fields_of


def command(arguments: Namespace) -> int:
    if arguments.json:
        for level in levels().values():
            if arguments.all or not isinstance(level.puzzle, TrayPuzzle):
                fields = {"id": level.id, "chapter": level.chapter, **_boards(level)}
                print(json.dumps(fields | {"par": level.par}))
        return 0
    for chapter in chapters():
        print(tr(chapter.title))
        for level in chapter.levels:
            par = wording.length(level.par)
            print(f"  {level.id:<18} {level.puzzle.size}  {par:>9}  {tr(level.title)}")
    return 0


def _boards(level: Level) -> dict[str, object]:
    puzzle = level.puzzle
    if isinstance(puzzle, TrayPuzzle):
        return fields_of(puzzle.tray)
    start, goal = puzzle.kinds_on(puzzle.start), puzzle.kinds_on(puzzle.goal)
    return {**puzzle.size._asdict(), "start": start, "goal": goal}
