"""The `levels` command."""

import json
from argparse import Namespace

from game.rules.journey import chapters, levels
from solver import wording
from solver.language import tr


def command(arguments: Namespace) -> int:
    if arguments.json:
        for level in levels().values():
            fields = {"id": level.id, "chapter": level.chapter, **level.puzzle.json_fields()}
            if arguments.all or "tray" not in fields:
                print(json.dumps(fields | {"par": level.par}))
        return 0
    for chapter in chapters():
        print(tr(chapter.title))
        for level in chapter.levels:
            par = wording.length(level.par)
            print(f"  {level.id:<18} {level.puzzle.size}  {par:>9}  {tr(level.title)}")
    return 0
