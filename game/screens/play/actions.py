"""What each command does on the main screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.commands import Action, Actions, action, by_id, key_for
from game.desktop.clipboard import copy_and_tell
from game.main_session import MainSession
from game.rules.game import Game, Mark
from game.screens.parts.naming import is_hidden
from game.screens.review import ReviewScreen
from game.screens.stack import ScreenStack
from solver.board import SIDES, Size
from solver.errors import InvalidBoardError, UnsolvableError
from solver.language import tr, tr_as
from solver.notation import read_puzzle, read_source
from solver.notation.readers import is_readable
from solver.notation.text import decode
from solver.puzzle.goals import preset
from solver.puzzle.paths import (
    READ_AS_BLANK,
    BlankPath,
    abbreviated,
    from_either_directions,
    from_tiles,
    listed_tiles,
    looks_like_directions,
    spelled_directions,
    to_directions,
)
from solver.puzzle.puzzle import Puzzle

_LONGEST_DIRECTIONS = 50_000


def play_actions(screens: ScreenStack) -> Actions:
    session = screens.session
    game = session.game
    settings = session.settings
    dealer = session.dealer
    playback = session.animator.playback
    searching = session.autosolve.job
    busy = session.automatic or dealer.busy or session.coach.asks

    def copy_solution() -> None:
        if playback:
            directions = to_directions(playback.path, game.board.size)
            copy_and_tell(abbreviated(directions), session.notices)
        else:
            session.notices.post(
                tr(
                    "There is no solution to copy yet. Press {key} to find one.",
                    key=key_for("solve"),
                )
            )

    def solve() -> Action:
        """What Space does now."""
        run: Callable[[], object]
        label = tr("Solve")
        run = session.solve
        if playback and not playback.at_end:
            label = tr("Pause") if playback.playing else tr_as("a solution", "Play")
            run = playback.toggle
        elif searching:
            label = tr("Play best so far") if session.autosolve.offer else tr("Searching")
            run = session.autosolve.take_offer
        elif game.solved or game.locked:
            run = say_it_is_over
        if game.paused:
            run = partial(session.pause, False)
        return action("solve", run, game.paused or not searching or session.autosolve.offer, label)

    def undo() -> Action:
        if dealer.just_left:
            about = tr("Return to the attempt that you just left")
            return replace(action("undo", dealer.undo_deal), about=about, repeats=False)
        return action("undo", session.undo, game.history.moves and not game.locked)

    def say_it_is_over() -> None:
        if game.outcome and not dealer.busy:
            session.notices.post(
                tr("This game is over. {key} starts the next puzzle.", key=key_for("next"))
            )

    def stop() -> None:
        dealer.cancel()
        session.stop()
        session.drop_shown_path()

    def review() -> None:
        screens.push(ReviewScreen(screens, game))

    unguide = tr("Stop guiding") if session.tutor else ""
    leave = tr("Leave the focus view") if settings.focus_view else ""
    live = settings.live_distance
    hide = tr("Hide the distance") if live else ""
    resume = tr("Resume") if game.paused else ""
    pause = action("pause", partial(session.pause, not game.paused), not game.outcome, resume)
    return by_id(
        solve(),
        action("stop", stop, busy or game.shown_path, tr("Stop") if playback else ""),
        action("hint", session.hint, not game.outcome),
        action(
            "guide",
            partial(session.guide, not session.tutor),
            game.mode.offers_guide and not game.outcome,
            unguide,
        ),
        action(
            "distance",
            partial(session.choose, "live_distance", not live),
            session.may_show_distance,
            hide,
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
        action("bring-back", dealer.bring_back),
        action("review", review, game.outcome and game.mode.offers_review),
        action(
            "copy",
            partial(copy_and_tell, str(game.board), session.notices),
            game.puzzle.is_ordinary and not is_hidden(game),
        ),
        action("copy-solution", copy_solution),
        *(action(f"slide-{way}", partial(session.arrow, way)) for way in "UDLR"),
        *(action(f"size-{n}", partial(dealer.new_game, Size(n, n))) for n in SIDES),
    )


def paste(session: MainSession, content: str | bytes) -> None:
    """Start a board, or play moves. Anything else leaves the game as it was."""
    key = key_for("editor")
    keeps_goal = False
    try:
        if _paste_moves(session, decode(content) if isinstance(content, bytes) else content):
            return
        board, own_goal = read_source(content)
        goal = session.game.ordinary_goal
        if isinstance(board, str):  # directions among comments, or under a label
            _play(session, *from_either_directions(board, session.game.board))
            return
        if own_goal is not None:
            goal = read_puzzle(board, own_goal).goal
        elif goal.size != board.size:
            goal = preset(board.size)
        else:
            keeps_goal = goal != preset(board.size)
        session.begin(Game(Puzzle(board, goal).checked(), marks={Mark.TYPED}))
        if keeps_goal:
            session.notices.post(
                tr("Your custom goal still holds. The editor ({key}) changes it.", key=key)
            )
    except (InvalidBoardError, UnsolvableError) as error:
        sentences = [str(error), tr("Nothing has changed. The editor ({key}) may help.", key=key)]
        if keeps_goal:
            sentences.insert(0, tr("Your custom goal still holds."))
        session.notices.post(" ".join(sentences))


def _paste_moves(session: MainSession, text: str) -> bool:
    """Plays a text that is nothing but moves, and says whether it was."""
    directions = text if looks_like_directions(text) else spelled_directions(text)
    tiles, labelled = listed_tiles(text)
    if len(text) > _LONGEST_DIRECTIONS and (directions or labelled):
        raise InvalidBoardError(
            tr(
                "Directions are limited to {most:,} characters.",
                most=_LONGEST_DIRECTIONS,
            )
        )
    if directions:
        _play(session, *from_either_directions(directions, session.game.board))
        return True
    path, problem = from_tiles(tiles[:_LONGEST_DIRECTIONS], session.game.board)
    # Bare numbers may be a board, or a mistyped one, so they must be legal to the end.
    if labelled or (tiles and len(path) > len(tiles) and not is_readable(text)):
        _play(session, path, problem)
        return True
    return False


def _play(session: MainSession, path: BlankPath, problem: str, names_blank: bool = False) -> None:
    if session.game.locked:
        raise InvalidBoardError(tr("This game is over, so it takes no more moves."))
    session.game.puzzle.after(session.game.board, path[1:])  # it raises if a move is illegal
    if len(path) > 1:
        session.pause(False)
        session.play(path, Mark.PASTED_MOVES)
    if names_blank:
        session.notices.post(tr(READ_AS_BLANK))
    if problem:
        session.notices.post(problem)
