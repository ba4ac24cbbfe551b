"""From the command line's arguments to a running game."""

import time
from argparse import Namespace
from datetime import date
from random import Random

from game.rules.daily import daily_game
from game.rules.game import Game, Mark
from game.session import Session
from game.storage import Storage
from solver.cli.arguments import UsageError, goal_to_shuffle, puzzle_of
from solver.cli.output import say
from solver.puzzle import Puzzle
from solver.puzzle.shuffles import shuffled


def requested_game(arguments: Namespace) -> Game | None:
    """The game that the arguments ask for, if they ask for one."""
    shuffle = {arguments.seed, arguments.size, arguments.goal} != {None}
    if arguments.daily:
        if shuffle or arguments.board is not None:
            raise UsageError("--daily goes with none of --board, --size, --goal and --seed.")
        return daily_game(date.today())
    if arguments.board is not None:
        return Game(puzzle_of(arguments), marks={Mark.TYPED})
    if not shuffle:
        return None
    goal = goal_to_shuffle(arguments)
    puzzle = Puzzle(shuffled(goal, Random(arguments.seed)), goal)
    return Game(puzzle, marks=set() if arguments.seed is None else {Mark.SEEDED})


def launch(arguments: Namespace) -> int:
    game = requested_game(arguments)  # bad input is reported before any window opens
    from game.app import App
    from game.desktop import window

    window.find_display()  # without one, the saved game must stay as it is
    session = Session(Storage(), time.monotonic, game)
    window.open_window(session.settings.window_size)
    app = App(session)
    if arguments.picture:
        app.screens.gallery.take_file(arguments.picture)
    if not app.run():
        say(f"Not everything could be saved in {app.session.storage.folder}.")
    return 0
