"""Everything that can be done on the main screen, with its keys and its line in the help."""

from functools import partial

from game.commands import Action
from game.screens.review import ReviewScreen
from game.screens.stack import ScreenStack
from solver.board import SIDES, Size
from solver.engines import METHODS
from solver.puzzle.paths import abbreviated, to_directions

_SLIDE_KEYS = {"U": ("up", "w"), "D": ("down", "s"), "L": ("left", "a"), "R": ("right", "d")}


def play_actions(screens: ScreenStack) -> dict[str, Action]:
    session = screens.session
    play, game, settings = session.play, session.game, session.settings
    playback = play.auto.playback
    busy = bool(play.auto.job or playback or session.dealing or play.coach.asks)
    following = [*METHODS, *METHODS][list(METHODS).index(settings.method) + 1]

    def copy_solution() -> None:
        if playback:
            screens.copy(abbreviated(to_directions(playback.path, game.board.size)))
        else:
            session.notices.post("There is no solution to copy yet. Press Space to find one.")

    def review() -> None:
        screens.push(ReviewScreen(screens, game.puzzle, tuple(game.slides), game.clock.banked))

    return {
        "solve": _solve_action(screens),
        "stop": Action(
            "Stop" if playback else "Cancel", session.cancel, ("escape",), busy,
            about="Cancel a search, stop a solution, or go back",
        ),
        "method": Action(
            settings.method, partial(session.choose, "method", following), ("m",),
            about="Choose the search method",
        ),
        "hint": Action(
            "Hint", play.hint, ("h",), not game.solved,
            about="Mark the best tile to move; again to move it",
        ),
        "distance": Action(
            "Live distance", partial(session.choose, "live_distance", not settings.live_distance),
            ("l",), about="Show how far the board is from solved",
        ),
        "undo": Action(
            "Undo", play.undo, ("z", "ctrl+z"), game.moves > 0,
            about="Take back a move", repeats=True,
        ),
        "redo": Action(
            "Redo", play.redo, ("y", "ctrl+y", "ctrl+shift+z"), game.can_redo,
            about="Make it again", repeats=True,
        ),
        "pause": Action(
            "Resume" if game.paused else "Pause the clock", partial(play.pause, not game.paused),
            ("p",), not game.finished, about="Pause the clock and hide the board",
        ),
        "new": Action("New", session.new_game, ("n",), about="Start a new game"),
        "restart": Action("Restart", session.restart, ("r",), about="Start this board again"),
        "back": Action(
            "Bring back last game", session.bring_back, ("b",),
            about="Bring back the last unfinished game",
        ),
        "review": Action(
            "Review", review, ("v",), bool(game.finished), about="Review a finished game"
        ),
        "copy": Action(
            "Copy board", partial(screens.copy, str(game.board)), ("ctrl+c",), not game.paused,
            about="Copy the board as text",
        ),
        "copy solution": Action(
            "Copy solution", copy_solution, ("ctrl+shift+c",),
            about="Copy the solution as directions",
        ),
        **{way: Action(way, partial(play.arrow, way), keys) for way, keys in _SLIDE_KEYS.items()},
        **{
            str(size): Action(str(size), partial(session.new_game, size), (str(size.width % 10),))
            for size in (Size(side, side) for side in SIDES)
        },
    }  # fmt: skip


def _solve_action(screens: ScreenStack) -> Action:
    play = screens.session.play
    label, enabled = "Solve", not play.game.solved
    if playback := play.auto.playback:
        label, enabled = "Pause" if playback.playing else "Play", not playback.at_end
    elif play.auto.job:
        label, enabled = ("Play best so far", True) if play.auto.offer else ("Searching", False)
    about = "Solve from here; then pause and resume"
    return Action(label, play.solve, ("space",), enabled or play.game.paused, about=about)
