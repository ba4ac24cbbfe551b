"""The library's speed and solution lengths, with its tables loaded."""

import json
import shlex
import subprocess
import time
from argparse import Namespace
from random import Random
from statistics import mean, median

import solver
from solver import pruned_bfs
from solver.board import Size
from solver.engines import Request
from solver.methods.resources import small_tables_for
from solver.runner import prepare
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.paths import straight_slides
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import walked
from solver.wording import duration
from tools.benchmark.common import DEPTH_80, BoardSet, from_files, report, seeded


def _load(size: Size, metric: str = "stm") -> None:
    """Whatever that size needs, so that no timing includes it, and no stand-in is timed."""
    puzzle = TilePuzzle(walked(preset(size), 3, Random(0)), preset(size))
    prepare(Request(puzzle, metric=metric), Stop())
    solver.solve(puzzle.start, metric=metric)


def _solve_all(
    boards: BoardSet, threads: int | None, metric: str = "stm"
) -> tuple[float, list[solver.Solution]]:
    for size in {board.size for board in boards.boards}:
        _load(size, metric)
    started = time.perf_counter()
    solutions = [solver.solve(board, threads=threads, metric=metric) for board in boards.boards]
    return time.perf_counter() - started, solutions


def _side_by_side(boards: BoardSet, options: Namespace, metric: str) -> None:
    ours = []
    theirs = []
    for _ in range(options.rounds):
        seconds, solutions = _solve_all(boards, options.threads, metric)
        ours.append(seconds)
        if options.against:
            path = boards.written_to(options.scratch)
            words = [word.replace("{}", str(path)) for word in shlex.split(options.against)]
            theirs.append(json.loads(subprocess.check_output(words, input=path.read_bytes())))
    if boards.known and [solution.length for solution in solutions] != boards.known:
        raise SystemExit(f"A length differs from the one in {boards.name}.")
    report(
        f"{boards.name}, {options.threads} thread(s)",
        duration(median(ours)),
        f"median board {duration(median(solution.seconds for solution in solutions))}",
        f"{sum(solution.expanded for solution in solutions):,} examined",
        f"{sum(bool(solution.finished_by) for solution in solutions)} handed over",
    )
    if theirs:
        ratios = [mine / other["seconds"] for mine, other in zip(ours, theirs, strict=True)]
        report(
            "  the other solver",
            duration(median(other["seconds"] for other in theirs)),
            f"{theirs[0]['expanded']:,} examined" if "expanded" in theirs[0] else "no count",
            f"ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        )


def fifteen(options: Namespace) -> None:
    files = [boards for boards in from_files(options) if boards.boards[0].size.cells <= 16]
    for boards in files or [seeded(4, 1000, options.seed)]:
        _side_by_side(boards, options, "stm")
    _load(Size(4, 4))  # the files may hold no 4×4
    offer = solver.solve(DEPTH_80, time_limit=0.05)
    report("An 80-move board after 0.05 s", f"{offer.moves} moves", f"at least {offer.lower_bound}")


def uncompiled(options: Namespace) -> None:
    """The search in numpy, by itself."""
    goal = preset(Size(4, 4))
    started = time.perf_counter()
    small_tables_for(TilePuzzle(goal, goal)).get(Stop())
    report("Building the small tables", duration(time.perf_counter() - started))
    for boards in from_files(options) or [seeded(4, 200, options.seed)]:
        times = []
        proved = 0
        for board in boards.boards:
            started = time.perf_counter()
            proved += pruned_bfs.search(TilePuzzle(board, goal), Stop(), Progress(), 1).proved
            times.append(time.perf_counter() - started)
        slowest = f"slowest {duration(max(times))}"
        report(boards.name, f"median board {duration(median(times))}", slowest, f"{proved} proved")


def slides(options: Namespace) -> None:
    """The fewest straight slides. A file's lengths are in that metric."""
    started = time.perf_counter()
    _load(Size(4, 4), "mtm")
    report("Compiling, and building the tables", duration(time.perf_counter() - started))
    for boards in from_files(options) or [seeded(4, 100, options.seed)]:
        if boards.boards[0].size.cells <= 16:
            _side_by_side(boards, options, "mtm")
    for side in (4, 5, 6):
        boards = seeded(side, 5 if side > 4 else 100, options.seed)
        by_tiles, by_slides = (_solve_all(boards, None, metric)[1] for metric in ("stm", "mtm"))
        ordinary = mean(len(straight_slides(each.directions)) for each in by_tiles)
        report(
            f"{boards.name}, mean slides",
            f"{mean(solution.length for solution in by_slides):.1f}",
            f"{ordinary:.1f} by fewest tiles",
        )


def human(options: Namespace) -> None:
    for side in (3, 4, 5):
        boards = seeded(side, 300, options.seed)
        moves = mean(solver.solve(board, method="human").moves for board in boards.boards)
        report(f"{boards.name}, row by row", f"mean {moves:.1f} moves")


def sizes(options: Namespace) -> None:
    files = [boards for boards in from_files(options) if boards.boards[0].size.cells > 16]
    for boards in files or [seeded(side, 10, options.seed) for side in (5, 6, 7, 10)]:
        _, solutions = _solve_all(boards, threads=None)
        moves = mean(solution.moves for solution in solutions)
        versus = f"{moves / mean(boards.known):.3f}× the file's" if boards.known else ""
        report(
            boards.name,
            f"mean {moves:.1f} moves {versus}".strip(),
            f"mean bound {mean(solution.lower_bound for solution in solutions):.1f}",
            f"slowest {duration(max(solution.seconds for solution in solutions))}",
        )


def rival(options: Namespace) -> None:
    """Beside the default search of `slidingpuzzle`, on boards easy enough for it to finish."""
    try:
        import slidingpuzzle
    except ImportError:
        report("slidingpuzzle", "not installed: pip install --no-deps slidingpuzzle")
        return
    random = Random(options.seed)
    easy = [walked(preset(Size(4, 4)), 40, random) for _ in range(10)]
    for boards in (seeded(3, 20, options.seed), BoardSet("10 4×4, shuffled by 40 moves", easy, [])):
        seconds, solutions = _solve_all(boards, threads=1)
        report(boards.name, duration(seconds), f"{sum(s.expanded for s in solutions):,} examined")
        started = time.perf_counter()
        results = [
            slidingpuzzle.search(slidingpuzzle.from_iter(board.height, board.width, board.tiles))
            for board in boards.boards
        ]
        seconds = time.perf_counter() - started
        same = sum(len(r.solution) == s.moves for r, s in zip(results, solutions, strict=True))
        examined = f"{sum(result.expanded for result in results):,} examined"
        report("  slidingpuzzle", duration(seconds), examined, f"{same} of equal length")
