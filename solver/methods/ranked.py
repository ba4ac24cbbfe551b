"""The search of `solver.bfs` for up to 10 cells, with a board's Cantor rank as its index.

It gives the same paths and counts, and serves those who ask about many boards.
numpy makes each layer in one go, so there is nothing to compile. Boards are columns of an array.
"""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache, lru_cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

from solver.board import Board, Size, neighbours
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles import cantor
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle

UNSEEN = -1

_examined: Counter[Size] = Counter()  # by `search_or_recall`, in this process


def ranks(boards: NDArray[np.uint8]) -> NDArray[np.int32]:
    """`cantor.rank` of every column."""
    total = np.zeros(boards.shape[1], np.int32)
    for cell in range(len(boards) - 1):
        total *= len(boards) - cell
        total += (boards[cell + 1 :] < boards[cell]).sum(axis=0, dtype=np.uint8)
    return total


class Tree:
    """The boards reached from a root. `parents` is both the visited set and the way back."""

    def __init__(self, root: Board) -> None:
        self.root = root
        self.parents = np.full(factorial(len(root.tiles)), UNSEEN, np.int32)
        self.layer_sizes: list[int] = []

    def grown(self) -> "Tree":
        deque(self.layers(), maxlen=0)
        return self

    def layers(self) -> Iterator[NDArray[np.int32]]:
        """Grow by a layer at a time, yielding the ranks in each."""
        size = self.root.size
        boards = np.array(self.root.tiles, np.uint8).reshape(-1, 1)
        layer = ranks(boards)
        blanks = np.array([self.root.blank])
        self.parents[layer] = layer
        beside = np.array([(*cells, -1, -1)[:4] for cells in neighbours(size)])
        while len(layer):
            self.layer_sizes.append(len(layer))
            yield layer
            parents, ways = np.nonzero(beside[blanks] >= 0)
            cells = beside[blanks[parents], ways]
            columns = np.arange(len(parents))
            children = boards.take(parents, axis=1)
            children[blanks[parents], columns] = children[cells, columns]
            children[cells, columns] = 0
            found = ranks(children)
            links = layer[parents]
            fresh = np.flatnonzero(self.parents[found] == UNSEEN)
            # A board with two parents keeps the first, as in `solver.bfs`, so that is written last.
            backwards = fresh[::-1]
            self.parents[found[backwards]] = links[backwards]
            fresh = fresh[self.parents[found[fresh]] == links[fresh]]
            boards = children.take(fresh, axis=1)
            layer = found[fresh]
            blanks = cells[fresh]

    def bytes_held(self) -> int:
        return self.parents.nbytes + max(self.layer_sizes) * (len(self.root.tiles) + 12)

    def path_to_root(self, board: Board) -> BlankPath:
        rank = cantor.rank(board.tiles)
        path = [board.blank]
        while self.parents[rank] != rank:
            rank = int(self.parents[rank])
            path.append(cantor.unrank(rank, len(board.tiles)).index(0))
        return tuple(path)


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    tree = Tree(puzzle.start)
    goal = cantor.rank(puzzle.goal.tiles)
    tally = progress.new_tally()
    for layer in tree.layers():
        progress.hold(tree.bytes_held())
        if tree.parents[goal] != UNSEEN:
            return Result.shortest(tree.path_to_root(puzzle.goal)[::-1])
        if stop.requested:
            break
        tally.append(len(layer))
    return Result(None, lower_bound=len(tally) + 1)


def search_from_both_ends(
    puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int
) -> Result:
    """The start's tree and the goal's take turns to grow. They first touch on a shortest way."""
    trees = Tree(puzzle.start), Tree(puzzle.goal)
    growing = [tree.layers() for tree in trees]
    tallies = [progress.new_tally() for _ in trees]
    newest = [next(layers) for layers in growing]
    moves = 0
    while not stop.requested:
        side = moves % 2
        moves = moves + 1
        tallies[side].append(len(newest[side]))
        layer = newest[side] = next(growing[side])
        progress.hold(sum(tree.bytes_held() for tree in trees))
        if len(shared := layer[trees[1 - side].parents[layer] != UNSEEN]):
            middle = Board(*puzzle.size, cantor.unrank(int(shared[0]), puzzle.size.cells))
            back, onward = (tree.path_to_root(middle) for tree in trees)
            return Result.shortest(back[::-1] + onward[1:])
    return Result(None, lower_bound=moves + 1)


def search_or_recall(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """What `search` gives, with its counts, but many boards share the work.

    With its tiles renamed, a start is like any other whose blank is in the same cell. So once the
    searches have cost as much as a whole tree, one is grown for each cell, and kept.
    """
    size = puzzle.size
    start = puzzle.start
    if _examined[size] <= factorial(size.cells) // 2:
        result = search(puzzle, stop, progress, threads)
        _examined[size] += progress.expanded
        return result
    tree = _tree_from(size, start.blank)
    names = dict(zip(start.tiles, tree.root.tiles, strict=True))
    path = tree.path_to_root(Board(*size, tuple(names[tile] for tile in puzzle.goal.tiles)))
    progress.new_tally().extend(tree.layer_sizes[: len(path) - 1])
    progress.hold(tree.bytes_held())
    return Result.shortest(path[::-1])


@cache  # 16 MB for every cell of every size of up to 9 cells
def _tree_from(size: Size, blank: int) -> Tree:
    return Tree(Board(*size, tuple((c - blank) % size.cells for c in range(size.cells)))).grown()


@lru_cache(maxsize=2)
def whole_tree(goal: Board) -> Tree:
    """Every board that can reach a goal, for a game that will ask about many of them."""
    return Tree(goal).grown()
