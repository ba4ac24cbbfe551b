"""The ways to play. A mode is a small class here, and its line in MODES."""

from typing import ClassVar

from solver.board import Board, Size
from solver.puzzle.goals import preset


class Mode:
    id: ClassVar[str] = "classic"
    label: ClassVar[str] = "Classic"
    about: ClassVar[str] = "Solve one board, against the clock."
    timed: ClassVar[bool] = True  # if not, only the final line of moves counts
    blind: ClassVar[bool] = False  # tiles go blank, and the player declares when they are done
    run: ClassVar[bool] = False  # several fully shuffled boards on one clock
    counted: ClassVar[bool] = False  # the player chooses how many boards

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [goal]


class Relay(Mode):
    id, label, run = "relay", "Relay", True
    about = "Solve every square size from this one down to 2×2, on one clock."

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [preset(Size(side, side)) for side in range(min(goal.size), 1, -1)]


class Marathon(Mode):
    id, label, run, counted = "marathon", "Marathon", True, True
    about = "Solve many boards of this size, on one clock."

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [goal] * boards


class Blind(Mode):
    id, label, blind = "blind", "Blind", True
    about = "Study the board. The tiles go blank at your first move, and you say when you are done."


class Fewest(Mode):
    id, label, timed = "fewest", "Fewest moves", False
    about = "There is no clock, and undo is free. Only your final line counts."


CLASSIC = Mode()
MODES = {mode.id: mode for mode in (CLASSIC, Relay(), Marathon(), Blind(), Fewest())}
MARATHON_BOARDS, MOST_BOARDS = 10, 100
