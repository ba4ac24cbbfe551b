"""What text does when it is pasted or dropped on the main screen."""

import re
from datetime import date

from game.main_session import MainSession
from game.notices import Offer
from game.rules.daily import SECOND_PUZZLE, daily_game
from game.rules.game import Game, Mark
from game.rules.journey import level_with, levels
from game.rules.levels import level_game
from game.rules.sharing import BrokenSolveError, shared_game
from game.screens.boards import widget_for
from game.screens.review.review import ReviewScreen
from game.screens.stack import ScreenStack
from solver.errors import InvalidBoardError, UnsolvableError
from solver.language import prose, tr
from solver.notation import read_puzzle, read_source
from solver.notation.faults import Fault, ReadError
from solver.notation.text import LONGEST, decode
from solver.puzzle import AnyPath
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.trays.conventions import GoalNeededError
from solver.trays.packs import playable_tray
from solver.trays.reading import is_a_tray

_SHARED_DAILY = re.compile(rf"\s*Slidewise \S+ (\d{{4}}-\d\d-\d\d) · ({SECOND_PUZZLE})?")


def paste(screens: ScreenStack, content: str | bytes) -> None:
    """Start a board, play moves or replay a solve. Anything else leaves the game as it was."""
    session = screens.session
    keeps_goal = False
    before = session.game
    try:
        text = decode(content) if isinstance(content, bytes) else content
        if len(text) > LONGEST:
            raise ReadError(Fault.TOO_LONG)
        if solve := shared_game(text):
            screens.push(ReviewScreen(screens, solve, from_friend=True))
            if solve.clock.banked and not solve.history.times:
                session.notices.post(
                    tr("Some move times are missing, so it plays at an even pace.")
                )
            return
        if _open_daily(session, text) or _paste_tray(screens, text) or _paste_moves(screens, text):
            return
        board, own_goal, moves = read_source(text)
        goal = session.game.ordinary_goal
        if isinstance(board, str):  # directions among comments, or under a label
            _paste_moves(screens, board)
            return
        if own_goal is not None:
            goal = read_puzzle(board, own_goal).goal
        elif goal.size != board.size:
            goal = preset(board.size)
        else:
            keeps_goal = goal != preset(board.size)
        session.begin(Game(TilePuzzle(board, goal).checked(), marks={Mark.TYPED}))
        if keeps_goal:
            offer = Offer("editor", tr("Change it"))
            session.notices.post(tr("Your custom goal still holds."), offer=offer)
        if moves:
            _paste_moves(screens, moves)
    except GoalNeededError:  # the editor asks for it
        screens.open("tray-editor")
        screens.screen.paste(content)
    except BrokenSolveError as error:
        session.notices.post(str(error))
    except (InvalidBoardError, UnsolvableError) as error:
        if _open_level(session, error):
            return
        sentences = [str(error)]
        if session.game is before:
            sentences.append(tr("Nothing has changed."))
        if keeps_goal:
            sentences.insert(0, tr("Your custom goal still holds."))
        session.notices.post(prose(*sentences), offer=Offer("editor", tr("Enter it by hand")))


def _open_daily(session: MainSession, text: str) -> bool:
    """Open the daily puzzle of a result that a friend has shared. Returns whether it is one."""
    if not (shared := _SHARED_DAILY.match(text)):
        return False
    try:
        day = date.fromisoformat(shared[1])
    except ValueError:
        return False
    if day > date.today():
        raise InvalidBoardError(tr("That daily puzzle is for a day that has not come here yet."))
    if shared[2]:
        session.dealer.daily_level(day)
    else:
        session.dealer.play(daily_game(day))
    return True


def _paste_tray(screens: ScreenStack, text: str) -> bool:
    """Start a tray, and play any moves that come with it. Returns whether the text is one."""
    if not is_a_tray(text):
        return False
    remarks: list[str] = []
    level = level_with(playable_tray(text, remarks))
    path = level.puzzle.path_of(text)
    session = screens.session
    if not level.chapter:
        session.my_puzzles.add([level.puzzle.written()], then=session.my_puzzles.open)
    if len(path) > 1 or level.chapter:
        session.begin(level_game(level))
    else:
        session.dealer.play(level_game(level))
    _play(session, tuple(path), prose(*remarks))
    return True


def _open_level(session: MainSession, error: Exception) -> bool:
    """Open the level on a line of `levels --json` that is no board. Returns whether it is one."""
    if not (isinstance(error, ReadError) and error.fault is Fault.LEVEL):
        return False
    if level := levels().get(error.fields["id"]):
        session.begin(level_game(level))
    return bool(level)


def _paste_moves(screens: ScreenStack, text: str) -> bool:
    """Play a text that is nothing but moves. Returns whether it was."""
    moves = widget_for(screens.session.game.puzzle)(screens).read_moves(text)
    if moves:
        _play(screens.session, *moves)
    return bool(moves)


def _play(session: MainSession, path: AnyPath, remark: str) -> None:
    if session.game.locked:
        raise InvalidBoardError(tr("This game is over, so it takes no more moves."))
    session.game.puzzle.after(session.game.history.state, path[1:])  # raises if a move is illegal
    if len(path) > 1:
        session.pause(False)
        session.play(path, Mark.PASTED_MOVES)
    if remark:
        session.notices.post(remark)
