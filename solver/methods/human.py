"""The way that a person solves it: rows from the top, then the last two by columns, then a turn.

Each step is a small breadth-first search over the blank and one or two tiles, with the placed tiles
locked. A step depends on the board alone, so the same situation always gets the same moves.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from solver.board import Board, cells_by_tile, follow, neighbours
from solver.language import phrase, tr
from solver.puzzle import without_backtracks
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.solution import StepFields
from solver.tiles.paths import BlankPath, moved_tiles
from solver.tiles.puzzle import TilePuzzle, lower_bound

NO_CORNER = phrase(
    "This goal's gap is not in a corner, so the method aims at the same board with the gap slid "
    "into one. A last step slides it back."
)


class Technique(Enum):
    """Each has its sentence for numbered tiles, and for the tiles of a picture."""

    HOME = (
        phrase("Bring {first} home."),
        phrase("Bring the bright tile home, to the dashed square."),
    )
    PARK = (
        phrase("Park {first} in the corner, where {second} belongs."),
        phrase("Park the bright tile in the dashed corner, one cell past its home."),
    )
    PAIR = (
        phrase("Bring {second} next to {first}, and leave {first} parked."),
        phrase("Bring the bright tile to the dashed square, and leave the corner's tile parked."),
    )
    NEAR = (
        phrase("Bring {first} next to {second}. Parking it now would trap {second}."),
        phrase(
            "Bring the bright tile to the dashed square. Parking it now would trap its partner."
        ),
    )
    FREE = (
        phrase(
            "{second} is trapped behind {first}. Let {first} move, and lead {second} away to the "
            "dashed square."
        ),
        phrase(
            "The bright tile is trapped. Lead it away to the dashed square, and let its partner "
            "move."
        ),
    )
    TURN = (
        phrase("Take the gap to {first}'s home, then slide {first} and {second} in."),
        phrase("Take the gap round to the bright tiles' free home, then slide both in."),
    )
    BOTH = (
        phrase("{first} and {second} are nearly there. Bring both home."),
        phrase("The two bright tiles are nearly there. Bring both home."),
    )
    LAST = (
        phrase("Turn the last three tiles round until they are home."),
        phrase("Turn the last three tiles round until they are home."),
    )
    SLIDE = phrase("Slide the last tiles home."), phrase("Slide the bright tiles home.")
    MOVE = (
        phrase("Move {first} to the dashed square."),
        phrase("Move the bright tile to the dashed square."),
    )


class Step(NamedTuple):
    technique: Technique
    tiles: tuple[int, ...]  # those that it moves
    targets: tuple[int, ...]  # the cell that each ends in
    path: BlankPath
    pair: tuple[int, ...] = ()  # the two tiles that its sentence names, if not `tiles`

    def sentence(self, numbered: bool = True) -> str:
        words: str = self.technique.value[not numbered]
        named = self.pair or self.tiles
        return tr(words, first=named[0], second=named[-1])


class Group(NamedTuple):
    """Cells that are filled together: one, the pair that ends a line, or the last three."""

    cells: tuple[int, ...]
    inward: int = 0  # for a pair: the step from its line into the unsolved part


class Plan(NamedTuple):
    aim: Board  # the goal, with its blank slid into a corner
    way_back: BlankPath  # from there to the goal
    groups: list[Group]


@lru_cache(maxsize=8)
def plan_for(goal: Board) -> Plan:
    width, height = goal.size
    row, column = divmod(goal.blank, goal.width)
    down, right = (1 if 2 * at >= side - 1 else -1 for at, side in ((row, height), (column, width)))
    rows, columns = range(height)[::down], range(width)[::right]
    way = [r * width + column for r in rows[rows.index(row) :]]
    way += [rows[-1] * width + c for c in columns[columns.index(column) + 1 :]]
    grid = [[r * width + c for c in columns] for r in rows]
    groups = []
    for line in grid[:-2]:
        groups += [*(Group((cell,)) for cell in line[:-2]), Group(tuple(line[-2:]), down * width)]
    groups += [Group(pair, right) for pair in zip(grid[-2][:-2], grid[-1][:-2], strict=True)]
    groups.append(Group((*grid[-2][-2:], grid[-1][-2])))
    return Plan(follow(goal, way[1:]), tuple(way[::-1]), groups)


def settled_cells(board: Board, goal: Board) -> list[int]:
    """The cells that the method has finished with, in the order that it fills them."""
    aim, _, groups = plan_for(goal)
    cells: list[int] = []
    for group in groups:
        if any(board.tiles[cell] != aim.tiles[cell] for cell in group.cells):
            break
        cells += group.cells
    return cells


def placed_tiles(board: Board, goal: Board) -> list[int]:
    """The tiles that are home for good."""
    cells = range(len(goal.tiles)) if board == goal else settled_cells(board, goal)
    return sorted(t for cell in cells if (t := board.tiles[cell]) and t == goal.tiles[cell])


def next_step(board: Board, goal: Board) -> Step | None:
    if board == goal:
        return None
    aim, _, groups = plan_for(goal)
    if path := _way_back_from(board, goal):
        return Step(Technique.SLIDE, tuple(board.tiles[c] for c in path[1:]), path[:-1], path)
    locked = set(settled_cells(board, goal))
    group = next(group for group in groups if group.cells[0] not in locked)
    tiles = tuple(aim.tiles[cell] for cell in group.cells)
    if len(tiles) == 2:
        step = _pair_step(board, tiles, group, locked)
    else:
        path = bring(board, tiles, group.cells, locked)
        step = Step(Technique.HOME if len(tiles) == 1 else Technique.LAST, tiles, group.cells, path)
    whole = (*step.path, *_way_back_from(follow(board, step.path[1:]), goal)[1:])
    retraced = (len(whole) - len(without_backtracks(whole))) // 2  # by the way back
    return step._replace(path=step.path[: len(step.path) - retraced])


def _way_back_from(board: Board, goal: Board) -> BlankPath:
    """Empty unless only the last step is left, which takes the blank out of its corner."""
    way_back = plan_for(goal).way_back
    path = way_back[way_back.index(board.blank) :] if board.blank in way_back else ()
    return path if path and follow(board, path[1:]) == goal else ()


def _pair_step(board: Board, pair: tuple[int, ...], group: Group, locked: set[int]) -> Step:
    """The last tile of a line cannot get in alone, so it goes in with the one before it."""
    home, corner = group.cells
    inward = group.inward
    cells = cells_by_tile(board)
    under = corner + inward
    first, second = (cells[tile] for tile in pair)
    if first != corner:
        path = bring(board, pair[:1], [corner], locked)
        parked = follow(board, path[1:])
        if _is_trapped(parked, pair[1], group):
            return _step_out_of_trap(board, path, pair, group, locked)
        if (parked.blank, parked.tiles[under]) == (home, pair[1]):  # it would be unparked at once
            path = without_backtracks((*path[:-1], under))
            while moved_tiles(board, path)[-1] not in pair:
                path = path[:-1]
            return Step(Technique.BOTH, pair, group.cells, path)
        return Step(Technique.PARK, pair[:1], (corner,), path, pair)
    if second == under:
        path = bring(board, [0], [home], {*locked, corner, under})
        return Step(Technique.TURN, pair, group.cells, (*path, corner, under))
    if path := bring(board, pair[1:], [under], {*locked, corner}):
        return Step(Technique.PAIR, pair[1:], (under,), path, pair)
    return _step_out_of_trap(board, (board.blank,), pair, group, locked)


def _is_trapped(parked: Board, tile: int, group: Group) -> bool:
    """The cell behind a parked tile is a dead end, which only the blank can leave."""
    home = group.cells[0]
    where = parked.tiles.index(tile)
    return where == home or (where == home + group.inward and parked.blank == home)


def _step_out_of_trap(
    board: Board, parking: BlankPath, pair: tuple[int, ...], group: Group, locked: set[int]
) -> Step:
    """The same moves in a window of six cells always free the tile. They begin by unparking the
    first tile, so any parking that they would take back is left out. This gives their first stage,
    after which the pair is parked and placed as usual."""
    home, corner = group.cells
    inward = group.inward
    approach = bring(follow(board, parking[1:]), [0], [home + inward], {*locked, corner, home})
    window = [cell + depth * inward for depth in range(3) for cell in (home, corner)]
    inside = (window[cell] for cell in _freeing_moves()[1:])
    path = without_backtracks((*parking, *approach[1:], *inside))
    if board.tiles.index(pair[0]) not in group.cells:
        path = _until(board, path, pair[0], group.cells)
        technique = Technique.PARK if path[-2] == corner else Technique.NEAR
        return Step(technique, pair[:1], (path[-2],), path, pair)
    path = _until(board, path, pair[1], window[-2:])
    return Step(Technique.FREE, pair[1:], (path[-2],), path, pair)


def _until(board: Board, path: BlankPath, tile: int, cells: Collection[int]) -> BlankPath:
    """As far as the move that brings a tile to one of those cells."""
    moves = zip(moved_tiles(board, path), path, strict=False)
    last = next(n for n, (moved, to) in enumerate(moves) if moved == tile and to in cells)
    return path[: last + 2]


@lru_cache(maxsize=1)
def _freeing_moves() -> BlankPath:
    return bring(Board(2, 3, (2, 1, 0, 3, 4, 5)), [1, 2], [1, 3], ())


def bring(
    board: Board, tiles: Sequence[int], targets: Sequence[int], locked: Collection[int]
) -> BlankPath:
    """The fewest moves that take tiles to targets past no locked cell. Empty if none do."""
    cells = cells_by_tile(board)
    wanted = tuple(targets)
    beside = [[n for n in near if n not in locked] for near in neighbours(board.size)]
    start = board.blank, tuple(cells[tile] for tile in tiles)
    parents = {start: start}
    queue = deque([start])
    while queue:
        blank, places = state = queue.popleft()
        if places == wanted:
            path = [blank]
            while state != start:
                state = parents[state]
                path.append(state[0])
            return tuple(path[::-1])
        for cell in beside[blank]:
            moved = places
            if cell in places or blank in places:
                moved = tuple(blank if at == cell else cell if at == blank else at for at in places)
            if (child := (cell, moved)) not in parents:
                parents[child] = state
                queue.append(child)
    return ()


def steps(board: Board, goal: Board) -> Iterator[tuple[Step, Board]]:
    """Each step to the goal, with the board that it leaves."""
    while step := next_step(board, goal):
        board = follow(board, step.path[1:])
        yield step, board


def construct(puzzle: TilePuzzle) -> Result:
    """The method's moves alone, for a search that needs some solution, and one that cannot fail."""
    cells = (cell for step, _ in steps(puzzle.start, puzzle.goal) for cell in step.path[1:])
    return Result(without_backtracks([puzzle.start.blank, *cells]), lower_bound(puzzle), "rows")


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """It has no use for a time limit, since even a 10×10 takes only a moment."""
    path = [puzzle.start.blank]
    described = []
    for step, board in steps(puzzle.start, puzzle.goal):
        stop.check()
        path += step.path[1:]
        described.append(
            StepFields(
                tiles=list(step.tiles),
                moves=len(step.path) - 1,
                text=step.sentence(),
                placed=placed_tiles(board, puzzle.goal),
            )
        )
    note = tr(NO_CORNER) if len(plan_for(puzzle.goal).way_back) > 1 else None
    return Result(tuple(path), lower_bound(puzzle), steps=described, note=note)
