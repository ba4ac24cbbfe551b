"""The `solve` command."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from solver import wording
from solver.board import Board, follow
from solver.cli.arguments import FOR_TRAYS, UsageError, puzzle_of, request_of
from solver.cli.output import as_json, run_with_progress, say, searching, status_of
from solver.engines import engines_with, set_up_for
from solver.errors import LimitError, UnsolvableError
from solver.language import prose, tr
from solver.runner import run
from solver.runtime.progress import Progress
from solver.solution import Answer
from solver.tiles.paths import METRICS, TILES_METRIC, abbreviated, moved_tiles
from solver.tiles.puzzle import TilePuzzle

_SECONDS_A_MOVE = 0.3  # for --watch
_LONGEST_SHOW = 40  # seconds; a long solution is played faster


def command(arguments: Namespace) -> int:
    if arguments.tray is not None:
        from solver.cli import tray  # a board does not pay for loading this

        return tray.command(arguments)
    is_batch = arguments.image is None and arguments.batch is not None
    is_for_trays = arguments.rails or arguments.metric not in METRICS
    if is_for_trays and not is_batch:
        raise UsageError(tr(FOR_TRAYS))
    try:
        engines_with(
            arguments.method,
            TILES_METRIC if is_for_trays else arguments.metric,
            arguments.heuristic,
        )
    except ValueError as error:
        raise UsageError(str(error)) from None
    if is_batch:
        from solver.cli.batch import Batch  # one board does not pay for loading this

        return Batch(arguments).run()
    if arguments.image is None:
        return _solve(arguments, puzzle_of(arguments, say))
    from solver.cli.image import read_image

    puzzle, doubt, remark = read_image(arguments)
    if note := prose(doubt, remark):
        say(note)
    try:
        return _solve(arguments, puzzle, note, sure=not doubt)
    except (UnsolvableError, LimitError) as error:
        if not arguments.json:
            say(tr("Board: {start} ({size})", start=puzzle.start, size=puzzle.size))
            raise
        print(as_json(error, **puzzle.size._asdict(), start=puzzle.start.tiles, sure=not doubt))
        return status_of(error)


def _solve(arguments: Namespace, puzzle: TilePuzzle, note: str = "", **extra: object) -> int:
    request = request_of(arguments, puzzle)
    progress = Progress()
    answer = run_with_progress(
        partial(run, request, progress=progress),
        lambda: set_up_for(request) or searching(progress),
    )
    if note:
        answer = answer._replace(note=prose(note, answer.note))
    if arguments.json:
        print(as_json(answer, **extra))
        return 0
    if arguments.watch:
        watch(puzzle.start, answer)
    print(wording.summary(answer))
    if answer.note:
        print(answer.note)
    print(tr("Board: {start} ({size})", start=puzzle.start, size=puzzle.size))
    if answer.moves:
        print(tr("Directions:"), abbreviated(answer.directions))
        print(tr("Tiles to move:"), *moved_tiles(puzzle.start, answer.path))
        print(tr("Blank path:"), *answer.path)
    done = 0
    for number, step in enumerate(answer.steps or (), 1):
        directions = answer.directions[done : (done := done + step["moves"])]
        print(f"{number}. {step['text']} {abbreviated(directions)}")
    return 0


def _picture(board: Board) -> str:
    digits = len(str(board.size.cells - 1))
    return "\n".join(" ".join(f"{tile or '.':>{digits}}" for tile in row) for row in board.rows)


def _frames(board: Board, answer: Answer) -> Iterator[str]:
    yield "\n".join([tr("Start"), _picture(board), ""])
    for move, cell in enumerate(answer.path[1:], 1):
        slide = f"{board.tiles[cell]} {answer.directions[move - 1]}"
        board = follow(board, [cell])
        heading = tr("Move {move} of {moves}: {slide}", move=move, moves=answer.moves, slide=slide)
        yield f"{heading}\n{_picture(board)}\n"


def watch(board: Board, answer: Answer) -> None:
    """In a terminal each board replaces the last. In a pipe they follow each other at once."""
    if not sys.stdout.isatty():
        print(*_frames(board, answer), sep="\n")
        return
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False) as live:
        for frame in _frames(board, answer):
            live.update(Text(frame), refresh=True)
            time.sleep(min(_SECONDS_A_MOVE, _LONGEST_SHOW / max(answer.moves, 1)))
