"""The lessons, and the practice boards that need just what each one teaches."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from game.coaching.tutor import Help, Plan
from solver.analysis.routes import find_route
from solver.board import Board, Size
from solver.language import phrase
from solver.methods.human import Step, Technique, bring, next_step, settled_cells, steps
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled, walked

EIGHT = preset(Size(3, 3))
FIFTEEN = preset(Size(4, 4))


class Exercise(NamedTuple):
    puzzle: TilePuzzle
    plan: Plan  # it gives no step once the exercise is done


class Lesson(NamedTuple):
    id: str
    picture: str  # a board as the Journey writes one, with only the tiles that matter
    title: str
    words: str  # the technique, in a sentence or two
    task: str
    deal: Callable[[Random], Exercise]
    rounds: Sequence[Help] = (Help.FULL, Help.AIM, Help.NONE)


def _sliding(random: Random) -> Exercise:
    def plan(board: Board) -> Step | None:
        path = find_route(TilePuzzle(board, EIGHT), Stop()).path
        if len(path) == 1:
            return None
        return Step(Technique.MOVE, (board.tiles[path[1]],), path[:1], path[:2])

    return Exercise(TilePuzzle(walked(EIGHT, 3, random), EIGHT), plan)


def _circling(random: Random) -> Exercise:
    far: list[int] = []
    while not far:
        board = shuffled(FIFTEEN, random)
        far = [t for cell, t in enumerate(board.tiles) if t and board.size.steps(cell, t - 1) == 3]
    tile = random.choice(far)
    target = tile - 1

    def plan(board: Board) -> Step | None:
        path = bring(board, [tile], [target], ())
        return Step(Technique.MOVE, (tile,), (target,), path) if len(path) > 1 else None

    return Exercise(TilePuzzle(board, FIFTEEN), plan)


def _part(goal: Board, first: int, last: int, needs: str, random: Random) -> Exercise:
    """A board with `first` cells settled, which takes exactly those techniques to settle `last`."""

    def plan(board: Board) -> Step | None:
        return next_step(board, goal) if len(settled_cells(board, goal)) < last else None

    wanted = [Technique[name] for name in needs.split()]
    while True:
        board = _shuffled_after(goal, first, random)
        used = []
        moves = 0
        for step, after in steps(board, goal):
            used.append(step.technique)
            moves += len(step.path) - 1
            if len(settled_cells(after, goal)) >= last:
                break
        if wanted[:1] == [Technique.FREE] and not _is_parked(board, goal):
            continue  # the trap is to be seen, and not just foreseen
        if len(settled_cells(board, goal)) == first and moves > 3 and wanted in ([], used):
            return Exercise(TilePuzzle(board, goal), plan)


def _is_parked(board: Board, goal: Board) -> bool:
    """Whether the first tile of the next pair is where the second belongs."""
    step = next_step(board, goal)
    return bool(step and step.pair and board.tiles[goal.tiles.index(step.pair[1])] == step.pair[0])


def _shuffled_after(goal: Board, settled: int, random: Random) -> Board:
    free = sorted(set(range(goal.size.cells)) - set(settled_cells(goal, goal)[:settled]))
    while True:
        tiles = list(goal.tiles)
        for cell, source in zip(free, random.sample(free, len(free)), strict=True):
            tiles[cell] = goal.tiles[source]
        if TilePuzzle(board := Board(*goal.size, tuple(tiles)), goal).solvable():
            return board


LESSONS = (
    Lesson(
        "sliding",
        "1 2 3 / 4 5 6 / 7 . 8",
        phrase("Sliding"),
        phrase(
            "A tile beside the gap slides into it when you click it. A ring shows which one to "
            "move. The aim is to put the numbers in order, with the gap last. A tile in its right "
            "place is home, and wears a tick."
        ),
        phrase("Put the numbers in order."),
        _sliding,
        (Help.FULL, Help.NONE),
    ),
    Lesson(
        "circling",
        "- - - - / - - . - / - - 1 - / - - - -",
        phrase("Moving one tile"),
        phrase(
            "Slide other tiles until the gap is beside the bright tile, on the side that it must "
            "go. Slide it in. Then take the gap round it, and do the same again."
        ),
        phrase("Bring the bright tile home, to the dashed square. The other tiles do not matter."),
        _circling,
        (Help.FULL, Help.AIM, Help.AIM),  # its aim cannot be told without the marks
    ),
    Lesson(
        "first-tiles",
        "1 . - - / - 2 - - / - - - - / - - - -",
        phrase("A row's first tiles"),
        phrase(
            "Solve the top row first, from the left. Bring 1 home and leave it there, then do the "
            "same with 2. Any other tile may move, even one with a tick."
        ),
        phrase("Bring 1 and 2 home."),
        partial(_part, FIFTEEN, 0, 2, "HOME HOME"),
    ),
    Lesson(
        "last-two",
        "1 2 . 3 / - - - 4 / - - - - / - - - -",
        phrase("The last two of a row"),
        phrase(
            "If 3 goes home first, 4 cannot get in, so they go in as a pair. Park 3 in the top "
            "right corner for now, with 4 under it. Bring the gap to the left of 3. Slide 3 left, "
            "then 4 up."
        ),
        phrase("Finish the top row with 3 and 4."),
        partial(_part, FIFTEEN, 2, 4, "PARK PAIR TURN"),
    ),
    Lesson(
        "trapped",
        "1 2 4 3 / - - . - / - - - - / - - - -",
        phrase("The trapped tile"),
        phrase(
            "Sometimes 4 is shut in beside the parked 3. First lead 4 two rows down, and let 3 "
            "move. Then park 3 again, and bring 4 back under it."
        ),
        phrase("Free 4, and finish the top row."),
        partial(_part, FIFTEEN, 2, 4, "FREE PARK PAIR TURN"),
    ),
    Lesson(
        "last-rows",
        "1 2 3 4 / 5 6 7 8 / . - - - / 9 13 - -",
        phrase("The last two rows"),
        phrase(
            "Do the last two rows a column at a time, in pairs. Park 9 in the bottom left corner, "
            "with 13 to its right. Bring the gap above 9. Slide 9 up, then 13 left. Do the same "
            "with 10 and 14."
        ),
        phrase("Place 9 and 13, and then 10 and 14."),
        partial(_part, FIFTEEN, 8, 12, "PARK PAIR TURN PARK PAIR TURN"),
    ),
    Lesson(
        "sideways-trap",
        "1 2 3 4 / 5 6 7 8 / 13 . - - / 9 - - -",
        phrase("The sideways trap"),
        phrase(
            "In the last two rows the trap lies on its side: 13 is shut in above the parked 9. "
            "First lead 13 two columns to the right, and let 9 move. Then park 9 again, and "
            "bring 13 back."
        ),
        phrase("Free 13, and place 9 and 13."),
        partial(_part, FIFTEEN, 8, 10, "FREE PARK PAIR TURN"),
    ),
    Lesson(
        "final-turn",
        "1 2 3 4 / 5 6 7 8 / 9 10 . 15 / 13 14 12 11",
        phrase("The last three tiles"),
        phrase(
            "Three tiles are left, in a square of four cells. Keep sliding them round, "
            "always the same way, and they all come home together."
        ),
        phrase("Finish the puzzle."),
        partial(_part, FIFTEEN, 12, 15, "LAST"),
        (Help.AIM, Help.NONE),
    ),
    Lesson(
        "eight",
        "4 1 3 / 7 2 6 / . 5 8",
        phrase("A whole 3×3"),
        phrase(
            "Bring 1 home, then place 2 and 3 as a pair. Place 4 and 7 as a pair in the left "
            "column. Then slide the last three round until they are home."
        ),
        phrase("Solve the puzzle."),
        partial(_part, EIGHT, 0, 8, ""),
        (Help.AIM, Help.NONE),
    ),
    Lesson(
        "fifteen",
        "5 1 7 3 / 9 2 11 4 / 13 6 . 8 / 14 10 15 12",
        phrase("A whole 4×4"),
        phrase(
            "Do the top row, and the second row in the same way. Then do the last two by columns, "
            "and turn the last three tiles. Every larger puzzle is solved just like this."
        ),
        phrase("Solve the puzzle."),
        partial(_part, FIFTEEN, 0, 15, ""),
        (Help.AIM, Help.NONE),
    ),
)
BY_ID = {lesson.id: lesson for lesson in LESSONS}
