"""Breadth-first search, as the textbook has it: a queue, the boards visited, and parent links.

A board is held as bytes: the kind of tile in each cell, which is its number on an ordinary board.
"""

from array import array
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from solver.errors import UnsolvableError
from solver.language import tr
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle

MEMORY_LIMIT = 300_000_000

# Every board visited, with the board that it was reached from. There is a hash table for each cell
# that the blank can be in, because one huge table would stall the window whenever it grew.
Parents = list[dict[bytes, bytes | None]]


class BreadthFirst:
    def __init__(self, puzzle: TilePuzzle) -> None:
        start = _as_bytes(puzzle.kinds_on(puzzle.start))
        self.goals = set(map(_as_bytes, puzzle.goals()))  # a level may have several
        self.beside = puzzle.neighbours()
        self.queue = deque([start])
        self.parents = only_visited(start)
        self.found = start if start in self.goals else None

    def examine(self) -> Iterator[bytes]:
        """Take the oldest board, queue its unseen neighbours, and note if one is the goal.
        Each board is yielded once it has been examined."""
        queue = self.queue
        parents = self.parents
        goals = self.goals
        beside = self.beside
        while queue:
            board = queue.popleft()
            blank = board.index(0)
            tiles = bytearray(board)
            for cell in beside[blank]:
                tiles[blank], tiles[cell] = board[cell], 0
                child = bytes(tiles)
                tiles[cell] = board[cell]
                if child not in parents[cell]:
                    parents[cell][child] = board
                    queue.append(child)
                    if child in goals:
                        self.found = child
            yield board


def _as_bytes(kinds: tuple[int, ...]) -> bytes:
    return array("b", kinds).tobytes()


def only_visited(start: bytes) -> Parents:
    return [{} if tile else {start: None} for tile in start]


def lineage(parents: Parents, board: bytes) -> list[bytes]:
    """The boards from the start to this one, found by following the parent links back."""
    boards = [board]
    while parent := parents[boards[-1].index(0)][boards[-1]]:
        boards.append(parent)
    return boards[::-1]


def path_to(parents: Parents, board: bytes) -> BlankPath:
    """The zero-position sequence: the blank's cell on each board of the way."""
    return tuple(step.index(0) for step in lineage(parents, board))


def search(
    puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int, whole_layers: bool = True
) -> Result:
    """A shortest solution, since all the boards at one depth come before any at the next."""
    bfs = BreadthFirst(puzzle)
    by_depth = progress.new_tally()
    boards = bfs.examine()
    with memory_guard(bfs.parents, [bfs.queue], MEMORY_LIMIT, progress) as check_memory:
        while not bfs.found:
            if not bfs.queue:  # only with blocks or alike tiles, where parity cannot tell
                raise UnsolvableError(tr("No moves lead from this board to the goal."))
            by_depth.append(0)
            for _ in islice(boards, len(bfs.queue)):  # the queue now holds exactly one layer
                by_depth[-1] += 1
                if bfs.found and not whole_layers:
                    break
                if by_depth[-1] % CHECK_EVERY == 0:
                    check_memory()
                    if stop.requested:
                        return Result(None, lower_bound=len(by_depth))
        return Result.shortest(path_to(bfs.parents, bfs.found))


search_until_found = partial(search, whole_layers=False)  # where a layer may not fit in memory
