"""From the command line's arguments to a running game."""

import time
from argparse import Namespace
from random import Random

from game.dealer import USUAL_GOAL
from game.rules.game import Game, Mark
from game.session import Session
from game.storage import Storage
from solver.cli.arguments import goal_of, puzzle_of
from solver.cli.output import say
from solver.errors import InvalidBoardError
from solver.notation import read_goal, read_size
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from solver.puzzle.shuffles import shuffled


def requested_game(arguments: Namespace) -> Game | None:
    """The game that the arguments ask for, if they ask for one."""
    if arguments.board is not None:
        return Game(puzzle_of(arguments), marks={Mark.TYPED})
    if arguments.seed is None and arguments.size is None and arguments.goal is None:
        return None
    size = None if arguments.size is None else read_size(arguments.size)
    goal = read_goal(goal_of(arguments), size)
    if isinstance(goal, str):
        goal = preset(size or USUAL_GOAL.size, goal)
    if size not in (None, goal.size):
        raise InvalidBoardError(f"The goal is {goal.size}, but the size given is {size}.")
    puzzle = Puzzle(shuffled(goal, Random(arguments.seed)), goal)
    return Game(puzzle, marks=set() if arguments.seed is None else {Mark.SEEDED})


def launch(arguments: Namespace) -> int:
    game = requested_game(arguments)  # bad input is reported before any window opens
    from game.app import App
    from game.desktop.window import open_window

    open_window()
    app = App(Session(Storage(), time.monotonic, game))
    if arguments.picture:
        app.screens.gallery.take_file(arguments.picture)
    if not app.run():
        say(f"Not everything could be saved in {app.session.storage.folder}.")
    return 0
