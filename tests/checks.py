"""Checkers that share no code with the solver, and other things that many tests need."""

import gc
import io
import json
import os
import subprocess
import sys
import time
from collections import deque
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

import solver
from game.cli.arguments import declare
from solver.cli import program
from solver.compiled.patterns.resources import tables_for
from solver.language import use_language
from solver.library import solution_of
from solver.notation import read_puzzle
from solver.runtime.threads import Stop
from solver.solution import Answer

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the published boards are not here")


def exhaustive(*values):
    """A case that only `pytest -m exhaustive` runs."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def examples(thorough):
    """A property test's count in the thorough profile. The quick one runs its share of it."""
    share = settings().max_examples / settings.get_profile("thorough").max_examples
    return settings(max_examples=round(thorough * share))


KORF_1 = "13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2"  # 57 moves
DEPTH_80 = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"
HARDEST_3X3 = "8 6 7 2 5 4 3 0 1"
# 3×3 boards by distance from the goal: OEIS A089473.
LAYER_SIZES = [
    *(1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529),
    *(10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2),
]


def apart(a, b, width):
    return abs(a // width - b // width) + abs(a % width - b % width)


def beside(cell, width, cells):
    return [n for n in range(cells) if apart(cell, n, width) == 1]


def assert_solves(solution):
    solution = solution_of(solution) if isinstance(solution, Answer) else solution
    tiles, path, width = list(solution.start), solution.blank_path, solution.width
    assert tiles[path[0]] == 0
    assert len(path) - 1 == len(solution.directions) == solution.moves >= solution.lower_bound
    for blank, cell, letter in zip(path, path[1:], solution.directions, strict=False):
        assert apart(blank, cell, width) == 1
        assert blank - cell == {"U": -width, "D": width, "L": -1, "R": 1}[letter]
        tiles[blank], tiles[cell] = tiles[cell], 0
    assert tiles == solution.goal


def wander(tiles, width, moves, random):
    tiles, previous = list(tiles), None
    for _ in range(moves):
        blank = tiles.index(0)
        cell = random.choice([n for n in beside(blank, width, len(tiles)) if n != previous])
        tiles[blank], tiles[cell], previous = tiles[cell], 0, blank
    return tiles


def random_puzzle(width, height, moves, seed, blank=None):
    """A start and any goal, as flat lists."""
    random = Random(seed)
    goal = random.sample(range(1, width * height), width * height - 1)
    goal.insert(random.randrange(width * height) if blank is None else blank, 0)
    return wander(goal, width, moves, random), goal


def true_distance(start, goal, width):
    """Textbook IDA* with Manhattan distance."""
    tiles, homes = list(start), {tile: cell for cell, tile in enumerate(goal)}
    near = [beside(cell, width, len(tiles)) for cell in range(len(tiles))]

    def reaches(blank, previous, left, spare):
        if left == 0:
            return True
        for cell in near[blank]:
            tile = tiles[cell]
            change = apart(blank, homes[tile], width) - apart(cell, homes[tile], width)
            if cell != previous and 1 + change <= spare:
                tiles[blank], tiles[cell] = tile, 0
                if reaches(cell, blank, left + change, spare - 1 - change):
                    return True
                tiles[blank], tiles[cell] = 0, tile
        return False

    manhattan = sum(apart(cell, homes[tile], width) for cell, tile in enumerate(tiles) if tile)
    spare = 0
    while not reaches(tiles.index(0), None, manhattan, spare):
        spare += 2
    return manhattan + spare


def naive_distances(pattern, home, shape):
    """By (the pattern's cells, the blank). Only the pattern's own moves cost anything."""
    distances, queue = {}, deque([(pattern, home, 0)])
    while queue:
        cells, blank, distance = queue.popleft()
        if (cells, blank) not in distances:
            distances[cells, blank] = distance
            for cell in beside(blank, shape.width, shape.cells):
                if cell in cells:
                    queue.append(
                        (tuple(blank if c == cell else c for c in cells), cell, distance + 1)
                    )
                else:
                    queue.appendleft((cells, cell, distance))
    return distances


def compiled_solve(start, goal=None):
    """Waits for the tables first, so that no stand-in answers."""
    tables_for(read_puzzle(start, goal)).get(Stop())
    return solver.solve(start, goal)


def published(name):
    lines = (SHARED / "boards" / name).read_text(encoding="utf-8").splitlines()
    pairs = (line.split("#") for line in lines if not line.startswith("#"))
    return [(board, int(moves)) for board, moves in pairs]


def command(*words):
    return [sys.executable, str(ROOT / "main.py"), *map(str, words)]


def run(*words, stdin=None, **environment):
    """A command's status and output. Only input or an environment needs a process of its own."""
    if stdin is not None or environment:
        return run_in_new_process(*words, stdin=stdin or b"", **environment)
    thresholds = gc.get_threshold()
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        try:
            status = program.run([str(word) for word in words], declare)
        except SystemExit as leaving:  # as after --help
            status = leaving.code
        finally:
            gc.set_threshold(*thresholds)
            use_language("en")
    assert "Traceback" not in stdout.getvalue() + stderr.getvalue()
    return subprocess.CompletedProcess(words, status, stdout.getvalue(), stderr.getvalue())


def run_in_new_process(*words, stdin=b"", **environment):
    done = subprocess.run(
        command(*words),
        input=stdin,
        capture_output=True,
        env={**os.environ, "PYTHONUTF8": "1", **{k: str(v) for k, v in environment.items()}},
        timeout=300,
    )
    done.stdout, done.stderr = (s.decode().replace("\r", "") for s in (done.stdout, done.stderr))
    assert "Traceback" not in done.stdout + done.stderr
    return done


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def wait_for(condition):
    """The deadline only makes a broken test fail instead of hanging."""
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return result


def numbered_screenshot(board, smudged=(), names=None):
    """A phone's screen. The cells begin at (40, 300), and are 500 pixels across in all."""
    from PIL import Image, ImageDraw, ImageFont

    def write(middle, text, size):
        font = ImageFont.truetype(ROOT / "assets" / "fonts" / "Inter-SemiBold.otf", size)
        draw.text(middle, text, "white", font, "mm")

    image, side = Image.new("RGB", (580, 1100), "#203040"), 500 / board.width
    draw = ImageDraw.Draw(image)
    write((290, 90), "15 Puzzle", 60)
    write((290, 230), "Moves: 12     Time 01:48", 30)
    draw.rounded_rectangle((140, 960, 440, 1040), 20, "#3070c0")
    write((290, 1000), "Shuffle", 36)
    for cell, tile in enumerate(board.tiles):
        x, y = 40 + cell % board.width * side, 300 + cell // board.width * side
        if name := names[cell] if names else str(tile or ""):
            draw.rounded_rectangle((x + 3, y + 3, x + side - 3, y + side - 3), 8, "#c06030")
            write((x + side / 2, y + side / 2), "" if cell in smudged else name, side * 0.45)
    return image
