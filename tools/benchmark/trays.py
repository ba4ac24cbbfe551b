"""The tray solver's speed and solution lengths, beside another solver's if one is given."""

import json
import shlex
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import mean, median

from solver.analysis.difficulty import TRAY_PARS
from solver.analysis.fresh_trays import fresh_tray
from solver.engines import Request
from solver.errors import LimitError, UnsolvableError
from solver.runner import prepare, run
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.solution import Answer
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.wording import duration
from tools.benchmark.common import ROOT, report

_FRESH = 50  # trays of each kind and difficulty
_WELL_KNOWN = {
    "Klotski": "ABBC/ABBC/DEEF/DGHF/I..J",
    "Fenghui Luzhuan": "GHIB/AACB/AACD/.EED/.JFF",
    "The hardest 6×6 traffic jam": "BCDDE./BCF.EG/B.FAAG/HHHI.G/..JIKK/LLJMM. rails",
}


def measure(options: Namespace) -> None:
    prepare(Request(TrayPuzzle(read_tray(_WELL_KNOWN["Klotski"]))), Stop())
    for name, text in () if options.trays else _WELL_KNOWN.items():
        request = Request(TrayPuzzle(read_tray(text)), threads=options.threads)
        answers = [run(request) for _ in range(options.rounds)]
        seconds = duration(median(answer.seconds for answer in answers))
        report(name, seconds, f"{answers[0].moves} moves", f"{answers[0].expanded:,} examined")
    for path in options.trays:
        lines = (line.partition(" # ") for line in path.read_text(encoding="utf-8").splitlines())
        listed = [(text, note.split()[:1]) for text, _, note in lines if text.startswith("tray")]
        puzzles = [TrayPuzzle(read_tray(text)) for text, _ in listed]
        known = [int(number) for _, numbers in listed for number in numbers]
        if options.against:
            _side_by_side(path, puzzles, known, options)
        else:
            _within_the_limit(path, puzzles, known, options)


def fresh(options: Namespace) -> None:
    """How long a new tray takes to make, and the lengths that come."""
    prepare(Request(TrayPuzzle(read_tray(_WELL_KNOWN["Klotski"]))), Stop())
    random = Random(options.seed)
    for kind, difficulties in TRAY_PARS.items():
        for difficulty in difficulties:
            seconds, pars = [], []
            for _ in range(_FRESH):
                started = time.perf_counter()
                pars.append(fresh_tray(kind, difficulty, random, Stop()).par)
                seconds.append(time.perf_counter() - started)
            figures = f"mean {duration(mean(seconds))}", f"slowest {duration(max(seconds))}"
            report(
                f"{_FRESH} new, {kind}, {difficulty}", *figures, f"{min(pars)}–{max(pars)} moves"
            )


def _answer(puzzle: TrayPuzzle, progress: Progress, options: Namespace) -> Answer | None:
    with suppress(LimitError, UnsolvableError):
        request = Request(puzzle, time_limit=options.time_limit, threads=options.threads)
        return run(request, progress=progress)
    return None


def _side_by_side(
    path: Path, puzzles: list[TrayPuzzle], known: list[int], options: Namespace
) -> None:
    """The batch command has each tray's set-up in its seconds. Here a tray is solved twice, and
    the second time, when its tables have been made, gives the time without that."""
    rounds = []
    for _ in range(options.rounds):
        words = [sys.executable, str(ROOT / "main.py"), "solve", "--batch", str(path), "--json"]
        started = time.perf_counter()
        printed = subprocess.run([*words, "--threads", "1"], capture_output=True).stdout
        whole = time.perf_counter() - started
        objects = list(map(json.loads, printed.splitlines()))
        if [each.get("length", -1) for each in objects] != known:
            raise SystemExit(f"A length differs from the one in {path.name}.")
        without_set_up = 0.0
        for puzzle in puzzles:
            _answer(puzzle, Progress(), options)
            _answer(puzzle, progress := Progress(), options)
            without_set_up += progress.seconds
        other = subprocess.check_output(shlex.split(options.against), input=path.read_bytes())
        theirs = float(other.splitlines()[-1].split()[0])
        seconds = sum(each.get("seconds", 0) for each in objects)
        rounds.append((theirs, seconds, without_set_up, whole))
    report(f"{path.name}, the other solver", duration(median(each[0] for each in rounds)))
    for place, name in enumerate(("  ours", "  without the set-up", "  the whole command"), 1):
        ratio = median(each[place] / each[0] for each in rounds)
        report(name, duration(median(each[place] for each in rounds)), f"{ratio:.2f}× its time")


def _within_the_limit(
    path: Path, puzzles: list[TrayPuzzle], known: list[int], options: Namespace
) -> None:
    """One round, since most trays take all their time."""
    answers = [_answer(puzzle, Progress(), options) for puzzle in puzzles]
    solved = [answer for answer in answers if answer]
    report(
        path.name,
        f"{len(solved)} of {len(puzzles)} solved",
        f"{sum(answer.shortest for answer in solved)} proved",
        f"{sum(answer.moves for answer in solved):,} moves",
        *([f"{sum(known):,} listed"] if known else []),
    )
    for answer, length in zip(answers, known, strict=False):
        if answer:
            figures = f"{answer.moves} moves", f"at least {answer.lower_bound}"
            report(f"  listed as {length}", *figures, duration(answer.seconds))
