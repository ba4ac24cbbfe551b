"""What each command does on the main screen."""

from functools import partial

from game.commands import Actions, action, by_id, key_for
from game.screens.review import ReviewScreen
from game.screens.stack import ScreenStack
from solver.board import SIDES, Size
from solver.puzzle.paths import abbreviated, to_directions


def play_actions(screens: ScreenStack) -> Actions:
    session = screens.session
    game, settings, dealer = session.game, session.settings, session.dealer
    playback, next_step = session.animator.playback, session.autosolve.next_step
    busy = session.autosolve.active or dealer.busy or session.coach.asks

    def copy_solution() -> None:
        if playback:
            screens.copy(abbreviated(to_directions(playback.path, game.board.size)))
        else:
            session.notices.post(
                f"There is no solution to copy yet. Press {key_for('solve')} to find one."
            )

    def stop() -> None:
        session.cancel()
        session.drop_line()

    def review() -> None:
        screens.push(ReviewScreen(screens, game))

    unguide = "Stop guiding" if session.tutor else ""
    leave = "Leave the focus view" if settings.focus_view else ""
    live = settings.live_distance
    hide = "Hide the distance" if live else ""
    resume = "Resume" if game.paused else ""
    return by_id(
        action(
            "solve",
            session.solve,
            not session.autosolve.job or next_step.run or game.paused,
            next_step.label,
        ),
        action("stop", stop, busy or game.line, "Stop" if playback else ""),
        action("hint", session.hint, not game.finished),
        action(
            "guide",
            partial(session.guide, not session.tutor),
            not (game.finished or game.mode.blind),
            unguide,
        ),
        action(
            "distance",
            partial(session.choose, "live_distance", not live),
            not session.focused,
            hide,
        ),
        action("undo", session.undo, game.moves and not game.locked),
        action("redo", session.redo, game.can_redo and not game.locked),
        action("pause", partial(session.pause, not game.paused), not game.finished, resume),
        action("new", dealer.new_game),
        action("declare", lambda: game.declare(session.now()), game.blanked and not game.paused),
        action(
            "focus-view",
            partial(session.choose, "focus_view", not settings.focus_view),
            label=leave,
        ),
        action("next", dealer.new_game, game.finished),
        action("restart", dealer.restart),
        action("bring-back", dealer.bring_back),
        action("review", review, game.finished and not (game.dnf or game.mode.run)),
        action("copy", partial(screens.copy, str(game.board)), not game.hidden),
        action("copy-solution", copy_solution),
        *(action(f"slide-{way}", partial(session.arrow, way)) for way in "UDLR"),
        *(action(f"size-{n}", partial(dealer.new_game, Size(n, n))) for n in SIDES),
    )
