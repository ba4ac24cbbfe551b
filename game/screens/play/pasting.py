"""What text does when it is pasted or dropped on the main screen."""

import re
from datetime import date

from game.commands import key_for
from game.main_session import MainSession
from game.rules.game import Game, Mark, level_game
from game.rules.journey import level_with, levels
from game.rules.sharing import BrokenSolveError, shared_game
from game.screens.review.review import ReviewScreen
from game.screens.stack import ScreenStack
from solver.errors import InvalidBoardError, UnsolvableError
from solver.language import prose, tr
from solver.notation import read_puzzle, read_source
from solver.notation.faults import Fault, ReadError
from solver.notation.printed import printed_parts
from solver.notation.readers import is_readable
from solver.notation.text import LONGEST, decode, plain
from solver.tiles.goals import preset
from solver.tiles.paths import (
    READ_AS_BLANK,
    BlankPath,
    from_cells,
    from_either_directions,
    from_tiles,
    listed_tiles,
    looks_like_directions,
    spelled_directions,
)
from solver.tiles.puzzle import TilePuzzle
from solver.trays.conventions import GoalNeededError
from solver.trays.moves import has_moves
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import LONGEST_TEXT, is_a_tray, read_tray

_LONGEST_DIRECTIONS = 50_000
_SHARED_DAILY = re.compile(r"\s*Slidewise \S+ (\d{4}-\d\d-\d\d) · ")


def paste(screens: ScreenStack, content: str | bytes) -> None:
    """Start a board, play moves or replay a solve. Anything else leaves the game as it was."""
    session = screens.session
    key = key_for("editor")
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
        if _open_daily(session, text) or _paste_tray(session, text) or _paste_moves(session, text):
            return
        board, own_goal, moves = read_source(text)
        goal = session.game.ordinary_goal
        if isinstance(board, str):  # directions among comments, or under a label
            if isinstance(session.game.puzzle, TrayPuzzle):
                raise InvalidBoardError(tr("A tray's moves name their pieces, as in A:RD B:L."))
            _play(session, *from_either_directions(board, session.game.board))
            return
        if own_goal is not None:
            goal = read_puzzle(board, own_goal).goal
        elif goal.size != board.size:
            goal = preset(board.size)
        else:
            keeps_goal = goal != preset(board.size)
        session.begin(Game(TilePuzzle(board, goal).checked(), marks={Mark.TYPED}))
        if keeps_goal:
            session.notices.post(
                tr("Your custom goal still holds. The editor ({key}) changes it.", key=key)
            )
        if moves:
            _paste_moves(session, moves)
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
            sentences.append(tr("Nothing has changed. The editor ({key}) may help.", key=key))
        if keeps_goal:
            sentences.insert(0, tr("Your custom goal still holds."))
        session.notices.post(prose(*sentences))


def _open_daily(session: MainSession, text: str) -> bool:
    """From a result that a friend has shared."""
    if not (shared := _SHARED_DAILY.match(text)):
        return False
    try:
        day = date.fromisoformat(shared[1])
    except ValueError:
        return False
    if day > date.today():
        raise InvalidBoardError(tr("That daily puzzle is for a day that has not come here yet."))
    session.dealer.daily(day)
    return True


def _paste_tray(session: MainSession, text: str) -> bool:
    """Starts a tray, plays a tray's moves, or does both. Says whether there was either."""
    puzzle = session.game.remaining
    if is_a_tray(text):
        remarks: list[str] = []
        level = level_with(read_tray(text, remark=remarks.append))
        puzzle = level.puzzle
        if puzzle.is_solved(puzzle.start):
            raise InvalidBoardError(tr("This tray is solved already."))
        path = puzzle.path_of(text)
        session.begin(level_game(level))
        if remarks:
            session.notices.post(prose(*remarks))
    elif isinstance(puzzle, TrayPuzzle) and has_moves(text):
        _check_length(text, LONGEST_TEXT)
        path = puzzle.path_of(text)
    else:
        return False
    _play(session, tuple(path), "")
    return True


def _open_level(session: MainSession, error: Exception) -> bool:
    """From a line of `levels --json` that is no board."""
    if not (isinstance(error, ReadError) and error.fault is Fault.LEVEL):
        return False
    if level := levels().get(error.fields["id"]):
        session.begin(level_game(level))
    return bool(level)


def _paste_moves(session: MainSession, text: str) -> bool:
    """Plays a text that is nothing but moves, and says whether it was."""
    if isinstance(session.game.puzzle, TrayPuzzle):
        return False
    text = plain(text)
    printed = printed_parts(text)
    if printed.has_only_moves and not printed.moves:
        _play(session, *from_cells(printed.blank_path, session.game.board))
        return True
    text = printed.moves if printed.has_only_moves else text
    directions = text if looks_like_directions(text) else spelled_directions(text)
    tiles, labelled = listed_tiles(text)
    if directions or labelled:
        _check_length(text, _LONGEST_DIRECTIONS)
    if directions:
        _play(session, *from_either_directions(directions, session.game.board))
        return True
    path, problem = from_tiles(tiles[:_LONGEST_DIRECTIONS], session.game.board)
    # Bare numbers may be a board, or a mistyped one, so they must be legal to the end.
    if labelled or (tiles and len(path) > len(tiles) and not is_readable(text)):
        _play(session, path, problem)
        return True
    return False


def _check_length(moves: str, most: int) -> None:
    if len(moves) > most:
        raise InvalidBoardError(tr("Directions are limited to {most:,} characters.", most=most))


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
