"""What each command does on the main screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_moves, copy_puzzle
from game.notices import Offer
from game.rules.sharing import can_share
from game.screens.review.review import ReviewScreen, copy_solve
from game.screens.stack import ScreenStack
from solver.board import SIDES, Size
from solver.language import tr, tr_as


def play_actions(screens: ScreenStack) -> Actions:
    session = screens.session
    game = session.game
    settings = session.settings
    dealer = session.dealer
    playback = session.animator.playback
    searching = session.job
    busy = session.automatic or dealer.busy or session.coach.asks

    def copy_solution() -> None:
        if playback:
            rest = game.puzzle.starting_at(playback.start)
            copy_moves(rest.written_path(playback.path), session.notices)
        else:
            session.notices.post(tr("There is no solution to copy yet."), offer=Offer("solve"))

    def solve_action() -> Action:
        """What Space does now."""
        run: Callable[[], object]
        label = tr("Solve")
        run = session.solve
        if playback and not playback.at_end:
            label = tr("Pause") if playback.playing else tr_as("a solution", "Play")
            run = playback.toggle
        elif searching:
            label = tr("Play best so far") if session.best_so_far else tr("Searching")
            run = session.take_offer
        elif game.solved or game.locked:
            run = say_it_is_over
        if game.paused:
            run = partial(session.pause, False)
        return action("solve", run, game.paused or not searching or session.best_so_far, label)

    def undo() -> Action:
        if dealer.just_left:
            about = tr("Return to the attempt that you just left")
            return replace(action("undo", dealer.undo_deal), about=about, repeats=False)
        return action("undo", session.undo, game.history.moves and not game.locked)

    def say_it_is_over() -> None:
        if game.outcome and not dealer.busy:
            session.notices.post(tr("This game is over."), offer=Offer("next"))

    def stop() -> None:
        dealer.cancel()
        session.stop()
        session.drop_shown_path()

    def review() -> None:
        screens.push(ReviewScreen(screens, game))

    share = replace(
        action("copy-solution", partial(copy_solve, game, session.notices), label=tr("Copy solve")),
        about=tr("Copy your time and moves, for a friend to replay"),
    )
    written = game.remaining.written()
    leave = tr("Leave the focus view") if settings.focus_view else ""
    live = settings.live_distance
    resume = tr("Resume") if game.paused else ""
    pause = action("pause", partial(session.pause, not game.paused), not game.outcome, resume)
    return by_id(
        solve_action(),
        action("stop", stop, busy or game.shown_path, tr("Stop") if playback else ""),
        action("hint", session.hint, not game.outcome),
        action(
            "guide",
            partial(session.guide, not session.tutor),
            game.mode.offers_guide and not game.outcome,
        ),
        action(
            "distance",
            partial(session.choose, "live_distance", not live),
            session.may_show_distance and not game.outcome,
        ),
        undo(),
        action("redo", session.redo, game.history.can_redo and not game.locked),
        *([pause] if game.mode.offers_pause or game.paused else []),
        action("new", dealer.new_game),
        action("declare", session.declare, session.blanked and not game.paused),
        action(
            "focus-view",
            partial(session.choose, "focus_view", not settings.focus_view),
            label=leave,
        ),
        action("next", dealer.next_game, game.outcome),
        action("restart", session.restart),
        action("editor", partial(screens.open, "editor"), label=tr("Edit this puzzle")),
        action("bring-back", dealer.bring_back),
        action("review", review, game.outcome and game.mode.offers_review),
        action(
            "copy",
            partial(copy_puzzle, written, session.notices),
            written and not game.is_hidden,
        ),
        share if game.locked and can_share(game) else action("copy-solution", copy_solution),
        *(action(f"size-{n}", partial(dealer.new_game, Size(n, n))) for n in SIDES),
    )
