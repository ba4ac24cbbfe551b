"""The search of `solver.bfs` for up to 10 cells, with a board's Cantor rank as its index.

numpy makes each layer in one go, so there is nothing to compile. Boards are columns of an array.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

from solver.board import Board, neighbours
from solver.puzzle import Puzzle, cantor
from solver.puzzle.paths import BlankPath
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop

UNSEEN = -1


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

    def layers(self) -> Iterator[int]:
        """Grow by a layer at a time, yielding the size of each."""
        size = self.root.size
        boards = np.array(self.root.tiles, np.uint8).reshape(-1, 1)
        layer, blanks = ranks(boards), np.array([self.root.blank])
        self.parents[layer] = layer
        beside = np.array([(*cells, -1, -1)[:4] for cells in neighbours(size)])
        while len(layer):
            yield len(layer)
            parents, ways = np.nonzero(beside[blanks] >= 0)
            cells, columns = beside[blanks[parents], ways], np.arange(len(parents))
            children = boards.take(parents, axis=1)
            children[blanks[parents], columns] = children[cells, columns]
            children[cells, columns] = 0
            found, links = ranks(children), layer[parents]
            fresh = np.flatnonzero(self.parents[found] == UNSEEN)
            self.parents[found[fresh]] = links[fresh]
            # Of the children that are one board, keep the one whose link was written last.
            fresh = fresh[self.parents[found[fresh]] == links[fresh]]
            boards, layer, blanks = children.take(fresh, axis=1), found[fresh], cells[fresh]

    def path_to_root(self, board: Board) -> BlankPath:
        rank, path = cantor.rank(board.tiles), [board.blank]
        while self.parents[rank] != rank:
            rank = int(self.parents[rank])
            path.append(cantor.unrank(rank, len(board.tiles)).index(0))
        return tuple(path)


def search(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    tree, goal, tally = Tree(puzzle.start), cantor.rank(puzzle.goal.tiles), progress.new_tally()
    for boards in tree.layers():
        progress.hold(tree.parents.nbytes + boards * (puzzle.size.cells + 12))
        if tree.parents[goal] != UNSEEN:
            return Result.shortest(tree.path_to_root(puzzle.goal)[::-1])
        if stop.requested:
            break
        tally.append(boards)
    return Result(None, lower_bound=len(tally) + 1)


@lru_cache(maxsize=2)
def whole_tree(goal: Board) -> Tree:
    """Every board that can reach a goal, for a game that will ask about many of them."""
    tree = Tree(goal)
    for _ in tree.layers():
        pass
    return tree
