"""The game's launch, frame rate and idling, each in a fresh process. Needs a display."""

import json
import math
import os
import sqlite3
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from game.rules.game import Game
from game.storage.records.record import Record
from game.storage.records.records import COLUMNS
from game.storage.storage import Storage
from solver.board import Size
from solver.library import solve
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.wording import duration, memory
from tools.benchmark.common import DEPTH_80, ROOT, report, seeded

Script = list[str | float | list[str | float]]  # keys, seconds to wait, and mouse events


def _drag_the_last_piece_of_klotski() -> Script:
    script: Script = [1, ["MOUSEBUTTONDOWN", 0.85, 0.87]]
    for step in range(180):
        script += [["MOUSEMOTION", 0.6 + 0.25 * math.cos(step / 10), 0.87], 0.01]
    return script


def _each_screen() -> Script:
    return [
        step
        for key in ["f2", "m", "pagedown", "j", "t", "c", "i", "o", "f1", "g", "x", "e", "escape"]
        for step in (0.8, key)
    ]


# What is measured, the game's arguments, and its script.
_SCENES: list[tuple[str, list[str], Script]] = [
    ("First launch: compiling, building, playing", ["--seed", "1"], ["space", 16]),
    ("Loading, then a hard search", ["--board", DEPTH_80], ["space", 4]),
    ("The hardest 3×3, five times", ["--board", "867254301"], ["space", 1.5, "r"] * 5),
    ("10×10, compiling, searching and playing", ["--size", "10"], ["space", 14]),
    ("Klotski", ["--level", "klotski"], [3, "space", 3]),
    ("Gridlock, solved and left", ["--level", "gridlock"], [1, "space", 11]),
    ("A new jam, while the next is made", ["--kind", "traffic"], ["space", 1.5, "n", 0.1] * 6),
    ("A drag", ["--level", "klotski"], _drag_the_last_piece_of_klotski()),
    ("A win", ["--level", "one-slide"], [1, "left", 3, "return", 1]),
    ("Twelve screens in turn", ["--level", "give-way"], [2, *_each_screen(), 1]),
    ("The race on a 4×4", ["--seed", "1"], ["f", 12]),
]


def _watch(words: list[str], script: Script) -> dict[str, Any]:
    launched = time.time()
    command = [sys.executable, "-m", "tools.benchmark.probe", json.dumps(script), *words]
    seen: dict[str, Any] = json.loads(subprocess.check_output(command, cwd=ROOT))
    return seen | {"launch": seen["turns"][0] - launched}  # the loop starts after the first frame


def _watch_scenes() -> list[dict[str, Any]]:
    (_, words, script), *later = _SCENES
    first_launch = _watch(words, script)
    # On a slow machine that ends before the 4×4's set-up does. This board needs all of it.
    subprocess.check_output([sys.executable, "main.py", "solve", DEPTH_80], cwd=ROOT)
    compile_trays = "from solver.compiled import TRAY_CODE; TRAY_CODE.begin().result()"
    subprocess.check_output([sys.executable, "-c", compile_trays], cwd=ROOT)
    return [first_launch, *(_watch(words, script) for _, words, script in later)]


def measure(options: Namespace) -> None:
    rounds = []
    for number in range(options.rounds):  # each from an empty cache
        os.environ["SLIDEWISE_CACHE_HOME"] = str(options.scratch / f"window-{number}")
        rounds.append(_watch_scenes())
    for (what, _, _), runs in zip(_SCENES, zip(*rounds, strict=True), strict=True):
        gaps = [run["gaps"] for run in runs]  # between frames in which something moves
        longest = [max(each) for each in gaps]
        report(
            what,
            f"first frame {duration(median(run['launch'] for run in runs))}",
            *_time_to_slide(runs),
            f"{median(len(each) / sum(each) for each in gaps):.0f} frames a second",
            f"longest gap {duration(median(longest))} (worst {duration(max(longest))})",
            f"slowest first frame of a motion {duration(median(run['response'] for run in runs))}",
            memory(max(run["peak"] for run in runs)),
        )
    for what, key in (("Idle", "escape"), ("Idle, with the clock running", "left")):
        seen = _watch(["--seed", "3"], [key, 9, "idle", 10])
        report(what, f"{seen['idle']:.2%} of a core")
    _store_games(Storage().folder, 100_000)
    runs = tuple(_watch(["--size", "4"], [2, "t", 2]) for _ in range(options.rounds))
    report(
        "With 100,000 stored games",
        f"first frame {duration(median(run['launch'] for run in runs))}",
        f"records screen {duration(median(run['shown'] for run in runs))}",
        f"with its best averages and filters {duration(median(run['answered'] for run in runs))}",
    )


def _time_to_slide(runs: tuple[dict[str, Any], ...]) -> list[str]:
    waits = [run["sliding"] for run in runs if "sliding" in run]
    return [f"sliding {duration(median(waits))} after Space"] if waits else []


def _store_games(folder: Path, count: int) -> None:
    board = seeded(4, 1, 0).boards[0]
    random = Random(0)
    game = Game(TilePuzzle(board, preset(Size(4, 4))))
    game.make_moves(solve(board, method="guided").blank_path[1:], 0)
    record = Record.of(game)
    Storage(folder).records.add(record).result()
    rows = (record._replace(id=f"{n:032x}", seconds=random.uniform(20, 90)) for n in range(count))
    with closing(sqlite3.connect(folder / "records.sqlite")) as database, database:
        blanks = ", ".join("?" * len(record))
        database.executemany(f"INSERT INTO games ({COLUMNS}) VALUES ({blanks})", rows)
