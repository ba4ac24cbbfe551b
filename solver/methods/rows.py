"""Solves any board an outer row or column at a time. Long, but quick, and it cannot fail.

It is what a beam starts from. Unlike `human`, it keeps to no technique that a person could learn.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from solver.board import Size, cells_by_tile, follow, neighbours
from solver.puzzle import Puzzle
from solver.puzzle.bounds import lower_bound
from solver.puzzle.paths import BlankPath, without_backtracks
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop


def search(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    return Result(construct(puzzle), lower_bound(puzzle), "rows")


def construct(puzzle: Puzzle) -> BlankPath:
    board, path, free = puzzle.start, [puzzle.start.blank], set(range(puzzle.size.cells))
    for homes, settled in _stages(puzzle.size, puzzle.goal.blank):
        cells = cells_by_tile(board)
        pieces = [cells[puzzle.goal.tiles[home]] for home in homes]
        steps = _bring(puzzle.size, free, board.blank, pieces, homes)
        board = follow(board, steps)
        path += steps
        if settled:
            free.difference_update(homes)
    return without_backtracks(path)


def _stages(size: Size, blank_home: int) -> Iterator[tuple[list[int], bool]]:
    """The homes to fill in turn, and whether their tiles then stay put."""
    rows, columns = list(range(size.height)), list(range(size.width))
    home_row, home_column = divmod(blank_home, size.width)
    while len(rows) > 2 or len(columns) > 2:
        if len(rows) >= len(columns):
            row = rows.pop(-1 if rows[0] == home_row else 0)
            line = [row * size.width + column for column in columns]
        else:
            column = columns.pop(-1 if columns[0] == home_column else 0)
            line = [row * size.width + column for row in rows]
        for home in line[:-2]:
            yield [home], True
        # The last tile of a line cannot get in alone, so the last two are placed together.
        yield [line[-2]], False
        yield line[-2:], True
    last = (row * size.width + column for row in rows for column in columns)
    yield [cell for cell in last if cell != blank_home], True


def _bring(size: Size, free: set[int], blank: int, cells: list[int], homes: list[int]) -> list[int]:
    """The blank's steps that take the tiles at `cells` home. No other free tile matters."""
    start, beside = (blank, *cells), neighbours(size)
    parents: dict[tuple[int, ...], tuple[int, ...]] = {start: start}
    queue = [(0, start)]
    while list((state := heappop(queue)[1])[1:]) != homes:
        blank = state[0]
        for cell in free.intersection(beside[blank]):
            child = (cell, *(blank if at == cell else at for at in state[1:]))
            if child not in parents:
                parents[child] = state
                away = [
                    (size.steps(at, home), at) for at, home in zip(child[1:], homes, strict=True)
                ]
                heappush(
                    queue, (4 * sum(n for n, _ in away) + size.steps(cell, max(away)[1]), child)
                )
    steps = []
    while state != start:
        steps.append(state[0])
        state = parents[state]
    return steps[::-1]
