"""A solve as text to send to a friend, and that text as a game to replay."""

import re
from contextlib import suppress
from itertools import accumulate, pairwise

from game.rules.clock import to_the_millisecond
from game.rules.game import HELP, Game, Leg, Mark
from game.rules.history import History
from game.rules.modes import MODES
from solver import wording
from solver.errors import InvalidBoardError
from solver.language import in_every_language, phrase, tr
from solver.notation import read_puzzle
from solver.notation.printed import is_shared_solve
from solver.notation.text import plain
from solver.tiles.goals import preset
from solver.tiles.paths import from_directions
from solver.tiles.puzzle import TilePuzzle

# A chat may join, wrap or quote the lines, so each part is known by its label and its shape.
_QUOTED = re.compile(r"^[> ]+", re.MULTILINE)
# `plain` makes each · a _. The time, if there is one, comes before the count of moves.
_FIGURES = re.compile(r"Slidewise _[^_]*+_ (?:(?:(\d{1,6}):)?(\d{1,2}\.\d{3}) _ )?(\d[\d,]{0,8})")
_BOARD = r" ?(\d[\d ]*+(?:/[\d ]++)++)"
_GOAL = re.compile(f"Goal:{_BOARD}")
_DIRECTIONS = r"((?: ?[UDLR\d]++\b)++)"
_GAPS = r"\(ms\): ?((?:\d{1,12}+ ?)++)"
_SOLUTION = re.compile(rf"{_BOARD}[^:]*+:{_DIRECTIONS}(?:[^:]{{0,20}}{_GAPS})?")
_BROKEN = phrase("This shared solve does not add up. Part of the text may be missing.")
_ROUNDING = 1  # milliseconds
_LONGEST = 200_000  # characters, so that reading it never holds up the window


def can_share(game: Game) -> bool:
    return bool(game.outcome) and game.solved and game.mode.is_dealt and not game.run.upcoming


def shared_text(game: Game) -> str:
    seconds = game.clock.banked
    moves = game.run.moves + game.history.total_moves
    is_timed = game.mode.has_clock and seconds > 0
    parts = (
        "Slidewise",
        str(game.category),
        to_the_millisecond(seconds) if is_timed else "",
        wording.length(moves),
        tr("{pace:.2f} tiles/s", pace=moves / seconds) if is_timed else "",
        tr("with help") if game.marks & HELP else "",
        tr("unranked") if game.marks else "",
    )
    lines = [" · ".join(filter(None, parts))]
    began = 0
    for puzzle, full_path, _, times in game.legs:
        lines.append(tr("Scramble: {board}", board=puzzle.start))
        lines.append(tr("Solution: {moves}", moves=puzzle.written_path(full_path)))
        if is_timed and times:
            gaps = " ".join(str(after - before) for before, after in pairwise([began, *times]))
            lines.append(tr("Move times (ms): {times}", times=gaps))
            began = times[-1]
    if game.tile_puzzle.goal != preset(game.puzzle.size):
        lines.append(tr("Goal: {board}", board=game.tile_puzzle.goal))
    return "\n".join(lines)


class BrokenSolveError(InvalidBoardError):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or tr(_BROKEN))


def shared_game(text: str) -> Game | None:
    """The game of a shared solve, or None for other text. It has all its times, or none."""
    given = len(text)
    text = " ".join(_QUOTED.sub("", plain(text[:_LONGEST])).split())
    if not is_shared_solve(text):
        return None
    if max(given, len(text)) > _LONGEST:
        raise InvalidBoardError(tr("Directions are limited to {most:,} characters.", most=_LONGEST))
    heading, *boards = text.split("Scramble:")
    goal = _GOAL.search(text)
    played = [_played(board, goal[1] if goal else None) for board in boards]
    moves = sum(len(path) - 1 for _, path, _ in played)
    times = list(accumulate(gap for _, _, gaps in played for gap in gaps))
    seconds = times[-1] / 1000 if len(times) == moves else 0.0
    if figures := _FIGURES.search(heading):
        if int(figures[3].replace(",", "")) != moves:
            raise BrokenSolveError
        seconds = 60 * int(figures[1] or 0) + float(figures[2] or 0)
    is_blind = _says(heading, MODES["blind"].label)
    if times and seconds:
        # A blind game's clock runs on after its last move, until the player ends it.
        _check_time(seconds, times[:moves][-1], may_be_longer=is_blind or len(times) != moves)
    if len(times) != moves or times[-1] > round(1000 * seconds) + _ROUNDING:
        times = []
    if len(played) > 1 and not times:  # nothing would say how long each board took
        raise BrokenSolveError
    legs = []
    made = 0
    for puzzle, path, _ in played:
        first, made = made, made + len(path) - 1
        legs.append(Leg(puzzle, path, times[made - 1] / 1000 if times else 0, times[first:made]))
    game = _game_of(legs, seconds)
    if _says(heading, phrase("with help")):
        game.mark(Mark.HINT)  # the text does not say which help it was
    return game


def _says(heading: str, message: str) -> bool:
    """Whether a part of the heading begins so. A chat may have broken a line within the words."""
    parts = heading.rpartition("Slidewise _")[2] if "Slidewise _" in heading else ""
    starts = tuple(plain(words).replace(" ", "") for words in in_every_language(message))
    return any(part.startswith(starts) for part in parts.replace(" ", "").split("_"))


def _check_time(seconds: float, last_move: int, may_be_longer: bool) -> None:
    """The heading's time against the milliseconds at the last move that has any."""
    spare = round(1000 * seconds) - last_move
    if spare < -_ROUNDING or (spare > _ROUNDING and not may_be_longer):
        raise BrokenSolveError(
            tr(
                "This shared solve's time is {time}, but its move times add up to {added}.",
                time=to_the_millisecond(seconds),
                added=to_the_millisecond(last_move / 1000),
            )
        )


def _played(text: str, goal: str | None) -> tuple[TilePuzzle, list[int], list[int]]:
    """One board, with its full path and the milliseconds before each move."""
    if found := _SOLUTION.match(text):
        with suppress(InvalidBoardError):
            puzzle = read_puzzle(found[1], goal)
            path, _ = from_directions(found[2].replace(" ", ""), puzzle.start)
            if len(path) > 1 and puzzle.is_solved_by(path):
                return puzzle, list(path), [int(gap[:12]) for gap in (found[3] or "").split()]
    raise BrokenSolveError


def _game_of(legs: list[Leg], seconds: float) -> Game:
    puzzle, path, _, times = legs[-1]
    game = Game(puzzle)
    if len(legs) > 1:
        game.mode = MODES["marathon" if legs[0].puzzle.size == puzzle.size else "relay"]
    game.run.legs = legs[:-1]
    game.history = History(puzzle, path, path, len(path) - 1, times)
    game.clock.banked = seconds
    return game
