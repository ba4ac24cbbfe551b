"""From the command line's arguments to a running game."""

import time
from argparse import Namespace
from collections.abc import Callable
from datetime import date
from random import Random

from game.main_session import MainSession
from game.rules.daily import daily_game
from game.rules.game import Game, Mark, shuffled_game
from game.rules.journey import Level, levels
from game.rules.levels import another_like, level_game
from game.rules.modes import CLASSIC, MODES
from game.storage.storage import Storage
from game.supply import Order
from solver.cli.arguments import UsageError, goal_to_shuffle, puzzle_of
from solver.cli.output import say
from solver.language import tr, use_language
from solver.runtime.threads import Stop


def requested_game(arguments: Namespace) -> Game | None:
    """The game that the arguments ask for, if they ask for one."""
    if arguments.mode not in (None, *MODES):
        raise UsageError(
            tr(
                "There is no mode {mode!r}. Choose from {choices}.",
                mode=arguments.mode,
                choices=", ".join(MODES),
            )
        )
    shuffle = {arguments.seed, arguments.size, arguments.goal} != {None}
    named = {arguments.board, arguments.level, arguments.mode} != {None}
    asks_for_a_puzzle = arguments.daily or shuffle or named
    if arguments.kind and (asks_for_a_puzzle or arguments.screen):
        raise UsageError(tr("--kind makes its own puzzle, so it goes with no other."))
    if arguments.screen and (asks_for_a_puzzle or arguments.picture is not None):
        raise UsageError(tr("--screen takes its board from the screen, so it goes with no other."))
    mode = MODES.get(arguments.mode, CLASSIC)
    if arguments.level is not None:
        others = {arguments.board, arguments.mode, arguments.size, arguments.goal}
        if arguments.daily or others != {None}:
            raise UsageError(
                tr("--level goes with none of --board, --size, --goal, --mode and --daily.")
            )
        if arguments.level not in levels():
            raise UsageError(
                tr("There is no level {id!r}. The levels command lists them.", id=arguments.level)
            )
        return _level_asked(levels()[arguments.level], arguments.seed)
    if arguments.daily:
        if shuffle or arguments.board is not None or mode is not CLASSIC:
            raise UsageError(
                tr("--daily goes with none of --board, --size, --goal, --seed and --mode.")
            )
        return daily_game(date.today())
    if arguments.board is not None:
        if mode.is_run:
            raise UsageError(
                tr("A {id} shuffles its own boards, so it takes no --board.", id=mode.id)
            )
        return Game(puzzle_of(arguments, say), marks={Mark.TYPED}, mode=mode)
    if not (shuffle or arguments.mode):
        return None
    game = shuffled_game(goal_to_shuffle(arguments), mode, Random(arguments.seed))
    if arguments.seed is not None:
        game.mark(Mark.SEEDED)
    return game


def _level_asked(level: Level, seed: int | None) -> Game:
    game = level_game(level) if seed is None else another_like(level, seed)
    if seed is not None and game.puzzle == level.puzzle:
        say(tr("This level has no other start with the same par."))
    return game


def open_session(
    arguments: Namespace, game: Game | None, storage: Storage, now: Callable[[], float]
) -> MainSession:
    """`game` is the one that was requested. A fresh tray has the difficulty that is stored."""
    if kind := arguments.kind:
        difficulty = storage.settings.load().difficulty_for(kind)
        order = Order(kind, difficulty, known=set())
        game = order.game(Stop())
        order.stop.cancel()
    return MainSession(storage, now, game)


def launch(arguments: Namespace) -> int:
    game = requested_game(arguments)  # bad input is reported before any window opens
    from game.app import App
    from game.desktop import system, window

    window.find_display()  # without one, the saved game must stay as it is
    use_language(getattr(arguments, "language", "") or system.system_language())
    # On Windows, time.monotonic ticks in steps of 16 ms, and the clock shows hundredths.
    session = open_session(arguments, game, Storage(), time.perf_counter)
    if "language" in arguments:  # for this run alone
        session.settings.language = arguments.language
    window.open_window(session.settings.window_size)
    app = App(session)
    if arguments.picture:
        app.screens.open_with_picture(arguments.picture, may_deal=game is None)
    if arguments.screen:
        app.screens.open("screen")
    saved = app.run()
    window.close_window()
    if not saved:
        say(tr("Not everything could be saved in {folder}.", folder=app.session.storage.folder))
    return 0
