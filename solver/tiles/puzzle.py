"""A board of tiles with its goal, and what can be told about them without a search."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Self

from solver.board import Board, Size, cells_by_tile, follow, neighbours, stored_board, swapped
from solver.errors import InvalidBoardError, UnsolvableError
from solver.language import prose, tr
from solver.puzzle import AnyPuzzle, Puzzle
from solver.tiles.goals import PRESETS, name_of, preset
from solver.tiles.paths import abbreviated, from_directions, straight_to, to_directions

BLOCK = -1  # the kind of a tile that never moves


@dataclass(frozen=True, slots=True)
class TilePuzzle(Puzzle[Board, int]):
    """Its step is the cell that the blank goes to, so its path is the zero-position sequence."""

    goal: Board
    kinds: tuple[int, ...] = ()  # by tile, in some levels. Tiles of one kind may change places.
    plain: int = 0  # the kind, if there is one, whose tiles may end anywhere

    def __post_init__(self) -> None:
        if self.start.size != self.goal.size:
            raise InvalidBoardError(
                tr(
                    "The goal is {size} but the board is {other}: they must be the same size.",
                    size=self.goal.size,
                    other=self.start.size,
                )
            )

    @property
    def size(self) -> Size:
        return self.start.size

    @property
    def is_ordinary(self) -> bool:
        """Whether it has neither blocks nor alike tiles."""
        return not self.kinds

    @property
    def blocks(self) -> set[int]:
        """The cells that hold a block."""
        if self.is_ordinary:
            return set()
        return {cell for cell, kind in enumerate(self.kinds_on(self.goal)) if kind == BLOCK}

    def kinds_on(self, board: Board) -> tuple[int, ...]:
        return tuple(self.kinds[tile] for tile in board.tiles) if self.kinds else board.tiles

    def is_plain(self, tile: int) -> bool:
        return bool(self.plain) and self.kinds[tile] == self.plain

    def named_homes(self) -> dict[int, int]:
        """Among plain tiles: the cells that must get a certain kind of tile, each with one such."""
        homes = enumerate(self.goal.tiles) if self.plain else ()
        return {
            cell: tile for cell, tile in homes if self.kinds[tile] not in (0, BLOCK, self.plain)
        }

    # Its rules.

    def first_step(self) -> int:
        return self.start.blank

    def cells_to(self, board: Board, cell: int) -> list[int]:
        """Where the blank goes for a click on that cell: nowhere, if that is not legal."""
        cells = straight_to(cell, board)
        return cells if self.blocks.isdisjoint(cells) else []

    def after(self, board: Board, cells: Sequence[int]) -> Board:
        if not self.blocks.isdisjoint(cells):
            raise InvalidBoardError(tr("These moves would slide a block."))
        return follow(board, cells)

    def goals(self) -> set[tuple[int, ...]]:
        """The kinds on each board that wins. Among plain tiles, the blank may be anywhere."""
        goal = self.kinds_on(self.goal)
        spare = (cell for cell, kind in enumerate(goal) if kind == self.plain)
        return {goal, *(self.kinds_on(swapped(self.goal, self.goal.blank, c)) for c in spare)}

    def is_solved(self, board: Board) -> bool:
        if self.plain:
            return self.kinds_on(board) in self.goals()
        return self.kinds_on(board) == self.kinds_on(self.goal)

    def is_solved_along(self, path: Sequence[int]) -> bool:
        kinds = list(self.kinds_on(self.start))
        goals = [list(goal) for goal in self.goals()]
        for blank, cell in pairwise(path):
            kinds[blank], kinds[cell] = kinds[cell], 0
            if kinds in goals:
                return True
        return False

    def neighbours(self) -> list[list[int]]:
        """For each cell, those that the blank can go to from there."""
        blocks = self.blocks
        return [[cell for cell in near if cell not in blocks] for near in neighbours(self.size)]

    # Its text.

    def written(self) -> str:
        return str(self.start) if self.is_ordinary else ""

    def stored_fields(self) -> dict[str, str]:
        return {"start": str(self.start), "goal": str(self.goal)}

    def with_stored_start(self, start: str) -> Self | None:
        puzzle = self.starting_at(stored_board(start)).checked()
        return puzzle if puzzle.blocks == replace(puzzle, goal=puzzle.start).blocks else None

    def json_fields(self) -> dict[str, object]:
        start, goal = self.kinds_on(self.start), self.kinds_on(self.goal)
        return {**self.size._asdict(), "start": start, "goal": goal}

    def written_path(self, path: Sequence[int]) -> str:
        return abbreviated(self.directions(path))

    def directions(self, path: Sequence[int]) -> str:
        return to_directions(path, self.size)

    def path_of(self, directions: str) -> list[int]:
        if not set(directions) <= set("UDLR"):
            raise ValueError(tr("not directions"))
        path, problem = from_directions(directions, self.start)
        if problem:
            raise ValueError(problem)
        return list(path)

    # What can be told without a search.

    def destinations(self) -> list[int]:
        """For each cell of the start, the home of what is in it."""
        homes = cells_by_tile(self.goal)
        return [homes[tile] for tile in self.start.tiles]

    def manhattan(self) -> int:
        """The steps from every tile to its home, added up: a bound."""
        size = self.size
        blank = self.start.blank
        return sum(size.steps(c, home) for c, home in enumerate(self.destinations()) if c != blank)

    def solvable(self) -> bool:
        """Whether the swaps and the blank's steps have one parity, as each move is one of both."""
        homes = self.destinations()
        swaps = 0
        for cell in range(len(homes)):
            while (home := homes[cell]) != cell:
                homes[cell], homes[home] = homes[home], home
                swaps += 1
        return swaps % 2 == self.size.steps(self.start.blank, self.goal.blank) % 2

    def checked(self) -> Self:
        """This puzzle, unless parity shows that it cannot be solved."""
        if self.is_ordinary and not self.solvable():
            raise UnsolvableError(self._why_unsolvable())
        return self

    def likeliest_typo(self) -> tuple[int, int]:
        """The two tiles that gain most by a swap. Swapping any two mends the parity."""
        steps = self.size.steps
        homes = self.destinations()
        tiles = self.start.tiles

        def cost(pair: tuple[int, int]) -> tuple[int, int]:
            a, b = pair
            after = steps(a, homes[b]) + steps(b, homes[a])
            return after - steps(a, homes[a]) - steps(b, homes[b]), steps(a, b)

        a, b = min(combinations((c for c, tile in enumerate(tiles) if tile), 2), key=cost)
        return min(tiles[a], tiles[b]), max(tiles[a], tiles[b])

    def reachable_goals(self) -> list[str]:
        """The names of the goals that its start can reach."""
        return [
            name for name in PRESETS if TilePuzzle(self.start, preset(self.size, name)).solvable()
        ]

    def _why_unsolvable(self) -> str:
        a, b = self.likeliest_typo()
        message = tr(
            "This board is unsolvable. Swap tiles {a} and {b} to make it solvable. "
            "It is an odd number of tile swaps from the goal, and sliding only makes even ones.",
            a=a,
            b=b,
        )
        if not (names := tr(" or ").join(map(name_of, self.reachable_goals()))):
            return message
        return prose(message, tr("It can reach the {goal} goal, if that was meant.", goal=names))


def as_tiles(puzzle: AnyPuzzle) -> TilePuzzle | None:
    return puzzle if isinstance(puzzle, TilePuzzle) else None


def as_ordinary(puzzle: AnyPuzzle) -> TilePuzzle | None:
    """The puzzle, if it is the classic one: numbered tiles, with no blocks and none alike."""
    tiles = as_tiles(puzzle)
    return tiles if tiles and tiles.is_ordinary else None


def conflicts_of(tiles: Iterable[tuple[int, int]], width: int) -> int:
    """The fewest tiles that must leave their home row or column to let others past.

    Each tile is given as its cell and its home, in the order of the cells.
    Counting the pairs that are out of order would overestimate: one tile can clear many pairs.
    """
    lines: dict[tuple[str, int], list[int]] = {}
    for cell, home in tiles:
        if cell // width == home // width:
            lines.setdefault(("row", cell // width), []).append(home)
        if cell % width == home % width:
            lines.setdefault(("column", cell % width), []).append(home)
    return sum(len(homes) - _longest_increasing_run(homes) for homes in lines.values())


def _longest_increasing_run(numbers: list[int]) -> int:
    endings: list[int] = []
    for number in numbers:
        place = bisect_left(endings, number)
        endings[place : place + 1] = [number]
    return len(endings)


def slides_bound(puzzle: TilePuzzle) -> int:
    """A slide moves at most one line of tiles, and only along that line."""
    width, height = puzzle.size
    blank = puzzle.start.blank
    tiles = [pair for pair in enumerate(puzzle.destinations()) if pair[0] != blank]
    across = sum(abs(cell % width - home % width) for cell, home in tiles)
    down = sum(abs(cell // width - home // width) for cell, home in tiles)
    along_rows = math.ceil(across / (width - 1))
    along_columns = math.ceil(down / (height - 1))
    return max(along_rows + along_columns, 2 * max(along_rows, along_columns) - 1)


def lower_bound(puzzle: TilePuzzle) -> int:
    tiles = (pair for pair in enumerate(puzzle.destinations()) if pair[0] != puzzle.start.blank)
    return puzzle.manhattan() + 2 * conflicts_of(tiles, puzzle.size.width)
