"""A game as stored fields. Reading replays the moves, so an illegal game cannot get in."""

import re
from datetime import date, datetime
from itertools import accumulate, pairwise

from game.rules.clock import Clock
from game.rules.game import DAILY, ID, Ending, Game, Leg, Mark, Outcome, Run, ShownPath
from game.rules.history import History
from game.rules.journey import levels
from game.rules.modes import JOURNEY, MODES
from game.storage.json_file import Fields, Format, typed
from solver.analysis.difficulty import DIFFICULTIES
from solver.board import Board, follow
from solver.language import tr
from solver.puzzle.paths import from_directions, to_directions
from solver.puzzle.puzzle import Puzzle

LONGEST_GAME = 1e9  # seconds
_DIFFICULTIES = (*DIFFICULTIES, DAILY)


def encode(game: Game, now: float) -> Fields:
    size = game.puzzle.size
    return {
        "id": game.id,
        "start": str(game.puzzle.start),
        "goal": str(game.puzzle.goal),
        "difficulty": game.difficulty,
        "marks": sorted(game.marks),
        "history": to_directions(game.history.path, size),
        "moves": game.history.moves,
        "slides": to_directions(game.history.full_path, size),
        "seconds": round(float(game.clock.read(now)), 3),
        "paused": game.paused,
        "finished": game.outcome and game.outcome.at.isoformat(),
        "daily": game.daily.isoformat() if game.daily else "",
        "times": _encode_times(game.history.times),
        "mode": game.mode.id,
        "legs": [_encode_leg(leg) for leg in game.run.legs],
        "upcoming": [_boards(puzzle) for puzzle in game.run.upcoming],
        "dnf": game.ended(Ending.DNF),
        "line": game.shown_path
        and [
            game.shown_path.base,
            to_directions(game.shown_path.path, size),
            game.shown_path.helper,
        ],
        "following": game.following,
        "picture": game.picture,
        "level": game.level.id if game.level else "",
    }


def decode(fields: Fields) -> Game:
    boards = [typed(fields, "start", str), typed(fields, "goal", str)]
    level = levels()[id] if (id := typed(fields, "level", str)) else None
    if level and (boards, fields["mode"]) != (_boards(level.puzzle), JOURNEY.id):
        raise ValueError(tr("its boards are not those of its level"))
    puzzle = level.puzzle if level else _decode_puzzle(*boards)
    game = Game(
        puzzle,
        difficulty=typed(fields, "difficulty", str),
        marks={Mark(mark) for mark in typed(fields, "marks", list)},
        mode=JOURNEY if level else MODES[typed(fields, "mode", str)],
        run=Run(
            [_decode_leg(*leg) for leg in typed(fields, "legs", list)],
            [_decode_puzzle(*boards) for boards in typed(fields, "upcoming", list)],
        ),
        clock=Clock(float(fields["seconds"])),
        paused=typed(fields, "paused", bool),
        id=typed(fields, "id", str),
        daily=date.fromisoformat(day) if (day := typed(fields, "daily", str)) else None,
        following=typed(fields, "following", bool),
        picture=typed(fields, "picture", str),
        level=level,
    )
    history = game.history = History(
        puzzle,
        _decode_path(typed(fields, "history", str), puzzle.start),
        _decode_path(typed(fields, "slides", str), puzzle.start),
        typed(fields, "moves", int),
        _decode_times(typed(fields, "times", str)),
    )
    ending = Ending.DNF if typed(fields, "dnf", bool) else Ending.REACHED
    if fields["finished"] is not None:
        game.outcome = Outcome(ending, datetime.fromisoformat(fields["finished"]))
    if game.ended(Ending.REACHED) and (game.run.upcoming or not game.solved):
        raise ValueError(tr("its moves do not reach the goal"))
    if not (
        ID.fullmatch(game.id)
        and (not game.picture or ID.fullmatch(game.picture))
        and game.difficulty in _DIFFICULTIES
        and 0 <= game.clock.banked < LONGEST_GAME
    ):
        raise ValueError(tr("its id, difficulty or time is not one that a game can have"))
    if not (
        len(history.times) in (0, history.total_moves)
        and 0 <= history.moves < len(history.path)
        and puzzle.after(puzzle.start, history.full_path[1:]) == game.board
        and puzzle.after(puzzle.start, history.path[1:])
    ):
        raise ValueError(tr("its figures do not match its moves"))
    if fields["line"] is not None:
        base, directions, helper = typed(fields, "line", list)
        if not 0 <= base <= history.moves:
            raise ValueError(tr("its line begins outside its history"))
        path = _decode_path(directions, follow(puzzle.start, history.path[1 : base + 1]))
        game.shown_path = ShownPath(base, tuple(path), Mark(helper))
    return game


ADDED_IN_2 = {
    "daily": "",
    "times": "",
    "mode": "classic",
    "legs": [],
    "upcoming": [],
    "dnf": False,
    "line": None,
    "following": False,
    "picture": "",
}


def _to_version_3(second: Fields) -> Fields:
    """A line loses its caption, which was a sentence in English. A leg has no times."""
    shown_path = second["line"] and [*second["line"][:2], *second["line"][3:]]
    return second | {
        "line": shown_path,
        "level": "",
        "legs": [[*leg, ""] for leg in second["legs"]],
    }


FORMAT = Format(decode, [lambda first: first | ADDED_IN_2, _to_version_3])


def _boards(puzzle: Puzzle) -> list[str]:
    return [str(puzzle.start), str(puzzle.goal)]


def _encode_leg(leg: Leg) -> list[object]:
    directions = to_directions(leg.full_path, leg.puzzle.size)
    return [*_boards(leg.puzzle), directions, leg.ended, _encode_times(leg.times)]


def _decode_leg(start: str, goal: str, directions: str, ended: float, times: str) -> Leg:
    puzzle = _decode_puzzle(start, goal)
    path = _decode_path(directions, puzzle.start)
    if follow(puzzle.start, path[1:]) != puzzle.goal or not 0 <= ended < LONGEST_GAME:
        raise ValueError(tr("its moves do not reach the goal"))
    if len(times.split()) not in (0, len(directions)):
        raise ValueError(tr("its figures do not match its moves"))
    return Leg(puzzle, path, ended, _decode_times(times))


def _encode_times(times: list[int]) -> str:
    return " ".join(str(after - before) for before, after in pairwise([0, *times]))


def _decode_times(text: str) -> list[int]:
    if not re.fullmatch(r"(\d{1,12}( |$))*", text):
        raise ValueError(tr("not times"))
    return list(accumulate(map(int, text.split())))


def _decode_puzzle(start: str, goal: str) -> Puzzle:
    return Puzzle(_decode_board(start), _decode_board(goal)).checked()


def _decode_board(text: str) -> Board:
    rows = text.split("/")
    return Board(len(rows[0].split()), len(rows), tuple(map(int, " ".join(rows).split())))


def _decode_path(directions: str, start: Board) -> list[int]:
    if not set(directions) <= set("UDLR"):
        raise ValueError(tr("not directions"))
    path, problem = from_directions(directions, start)
    if problem:
        raise ValueError(problem)
    return list(path)
