"""Proposes starts for a level of the Journey, each with its proved par.

A start is good if it has few shortest solutions, and if the move that looks best is often wrong.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import solver
from game.rules.journey import read_boards
from solver.bfs import BreadthFirst
from solver.board import Board
from solver.tiles.puzzle import TilePuzzle

_MOST_BOARDS = 270_000  # that a level with blocks or alike tiles may have, so that hints are quick
_TRIES = 400

Kinds = tuple[int, ...]  # a board, as the kind in each cell


class Proposal(NamedTuple):
    merit: float
    start: Kinds
    solutions: int  # shortest ones
    temptations: int
    moved: list[int]  # the kinds of the tiles that one of them moves


class Space:
    """The boards that can reach a goal."""

    def __init__(self, puzzle: TilePuzzle) -> None:
        self.size = puzzle.size
        self.beside = puzzle.neighbours()
        self.goal = puzzle.kinds_on(puzzle.goal)
        self._depths: dict[Kinds, int] = {}
        if not puzzle.is_ordinary or puzzle.size.cells <= 9:
            self._search_back(puzzle.starting_at(puzzle.goal))
        self.distance = cache(self._distance)
        self.solutions: Callable[[Kinds], int] = cache(self._solutions)

    def _search_back(self, puzzle: TilePuzzle) -> None:
        bfs = BreadthFirst(puzzle)
        depths = dict[bytes | None, int]({None: -1})
        for board in bfs.examine():
            depths[board] = depths[bfs.parents[board.index(0)][board]] + 1
            self._depths[tuple(memoryview(board).cast("b"))] = depths[board]
            if len(depths) > _MOST_BOARDS:
                raise SystemExit(f"More than {_MOST_BOARDS:,} boards can reach this goal.")

    def _distance(self, board: Kinds) -> int:
        if self._depths:
            return self._depths[board]
        return solver.solve(Board(*self.size, board), Board(*self.size, self.goal)).moves

    def children(self, board: Kinds) -> Iterator[Kinds]:
        for cell in self.beside[blank := board.index(0)]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)

    def nearer(self, board: Kinds) -> list[Kinds]:
        return [c for c in self.children(board) if self.distance(c) < self.distance(board)]

    def _solutions(self, board: Kinds) -> int:
        return sum(map(self.solutions, self.nearer(board))) or 1

    def looks(self, board: Kinds) -> int:
        """How far it seems to be: the steps from each tile to the nearest home of its kind."""
        homes = list(enumerate(self.goal))
        return sum(
            min(self.size.steps(cell, home) for home, wanted in homes if wanted == kind)
            for cell, kind in enumerate(board)
            if kind
        )

    def starts(self, par: int, random: Random) -> list[Kinds]:
        if self._depths:
            layer = [board for board, depth in self._depths.items() if depth == par]
            return random.sample(layer, min(len(layer), _TRIES))
        found = []
        for _ in range(_TRIES):
            walk = [self.goal, self.goal]
            for _ in range(par):
                walk.append(random.choice([c for c in self.children(walk[-1]) if c != walk[-2]]))
            found.append(walk[-1])
        return [board for board in found if self.distance(board) == par]


def _tricky(space: Space, line: list[Kinds], moved: list[int]) -> float:
    return _temptations(space, line)


def _plain(space: Space, line: list[Kinds], moved: list[int]) -> float:
    return -_temptations(space, line)


def _train(space: Space, line: list[Kinds], moved: list[int]) -> float:
    """Tiles of the top row that follow one another."""
    return 2 * sum(0 < a < space.size.width and b == a + 1 for a, b in pairwise(moved))


def _ahead(space: Space, line: list[Kinds], moved: list[int]) -> float:
    """The top row takes most of the moves, and by then the rest has been set up."""
    width = space.size.width
    unfinished = [step for step, board in enumerate(line) if board[:width] != space.goal[:width]]
    left = len(moved) - max(unfinished, default=0)
    return -abs(left - width - 2) + len(unfinished) / 4


def _ring(space: Space, line: list[Kinds], moved: list[int]) -> float:
    """The blank goes round and round the same few cells."""
    ways = set(pairwise(board.index(0) for board in line))
    return -2 * abs(len(ways) - len({cell for way in ways for cell in way}))


IDEAS = {"tricky": _tricky, "plain": _plain, "train": _train, "ahead": _ahead, "ring": _ring}


def _temptations(space: Space, line: list[Kinds]) -> int:
    """How often some move looks better than the right one."""
    return sum(
        any(space.looks(other) < space.looks(right) for other in others)
        for before, board, right in zip([line[0], *line], line, line[1:], strict=False)
        if (others := set(space.children(board)) - {before, *space.nearer(board)})
    )


def propose(space: Space, par: int, idea: str, seed: int) -> list[Proposal]:
    """The best first."""
    proposals = []
    for start in space.starts(par, Random(seed)):
        line = [start]
        while line[-1] != space.goal:
            line.append(space.nearer(line[-1])[0])
        moved = [after[before.index(0)] for before, after in pairwise(line)]
        solutions = space.solutions(start)
        merit = IDEAS[idea](space, line, moved) - solutions.bit_length()
        proposals.append(Proposal(merit, start, solutions, _temptations(space, line), moved))
    return sorted(proposals, reverse=True)


def written(board: Kinds, space: Space, goal: str) -> str:
    signs = dict(zip(space.goal, goal.replace("/", " ").split(), strict=True))
    width = space.size.width
    rows = (board[first : first + width] for first in range(0, len(board), width))
    return " / ".join(" ".join(signs[kind] for kind in row) for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.propose_levels", description=__doc__)
    parser.add_argument("goal", help="as in assets/journey.toml, such as '* . - / - - - / - - -'")
    parser.add_argument("par", type=int)
    parser.add_argument("--idea", choices=IDEAS, default="tricky")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    space = Space(read_boards(options.goal, options.goal)[0])
    for each in propose(space, options.par, options.idea, options.seed)[:5]:
        start = written(each.start, space, options.goal)
        print(f'start = "{start}"  # {each.solutions} shortest, {each.temptations} temptations')


if __name__ == "__main__":
    main()
