"""Whole commands, from launch to exit. Peak memory comes from wait4, so this needs Linux."""

import os
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from statistics import median

from solver.wording import duration, memory
from tools.benchmark.common import DEPTH_80, ROOT, report, seeded


def _run(*words: object, cache: str | None = None) -> tuple[float, int]:
    """Seconds, and peak bytes."""
    environment = os.environ | ({"SLIDEWISE_CACHE_HOME": cache} if cache else {})
    command = [sys.executable, str(ROOT / "main.py"), *map(str, words)]
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return time.perf_counter() - started, usage.ru_maxrss * 1024


def start(options: Namespace) -> None:
    board = seeded(4, 1, options.seed).boards[0]
    with tempfile.TemporaryDirectory() as cache:

        def measure(what: str, *words: object, rounds: int = 1) -> None:
            times, peaks = zip(*(_run(*words, cache=cache) for _ in range(rounds)), strict=True)
            report(what, duration(median(times)), memory(max(peaks)))

        measure("solve, hardest 3×3", "solve", "867254301", rounds=options.rounds)
        measure("solve 4×4, the very first", "solve", board)
        measure("solve 4×4, with nothing compiled", "solve", board, rounds=options.rounds)
        measure("solve, 80-move board, compiling", "solve", DEPTH_80)
        measure("solve 4×4", "solve", board, rounds=options.rounds)
        measure("solve, 80-move board", "solve", DEPTH_80, rounds=options.rounds)
        large = seeded(10, 1, options.seed).boards[0]
        measure("solve 10×10, the very first", "solve", large)
        measure("solve 10×10", "solve", large)
        measure("compare on a 4×4", "compare", board)
        measure("tables --large", "tables", "--large")
        measure("solve 4×4, large tables", "solve", board, rounds=options.rounds)


def batch(options: Namespace) -> None:
    def solve(count: int, threads: int, side: int = 4) -> tuple[float, int]:
        path = seeded(side, count, options.seed).written_to(options.scratch)
        return _run("solve", "--batch", path, "--json", "--threads", threads)

    solve(1, 1)
    pairs = [(solve(10_000, 1), solve(10_000, 2)) for _ in range(options.rounds)]
    for threads, runs in enumerate(zip(*pairs, strict=True), 1):
        times, peaks = zip(*runs, strict=True)
        report(f"Batch of 10,000, {threads} thread(s)", duration(median(times)), memory(max(peaks)))
    report("  speed-up", f"{median(one[0] / two[0] for one, two in pairs):.2f}×")
    for side in (4, 3):
        seconds, peak = solve(1000, 2, side)
        report(f"Batch of 1,000 {side}×{side}, 2 threads", duration(seconds), memory(peak))
