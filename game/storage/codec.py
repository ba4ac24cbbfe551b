"""A game as stored fields: its one encoding. Reading replays it, so no illegal game gets in."""

import re
from dataclasses import replace
from datetime import date, datetime
from itertools import accumulate, pairwise

from game.rules.clock import Clock
from game.rules.daily import Daily
from game.rules.elsewhere import Elsewhere
from game.rules.endless import FRESH_ID, FreshTray, fresh_level
from game.rules.game import DAILY, ID, Ending, Game, Leg, Mark, Origin, Outcome, Run, ShownPath
from game.rules.history import History
from game.rules.journey import OWN, Level, levels, own_level
from game.rules.levels import WEEK, AnotherLikeIt, LevelOfTheDay, level_game
from game.rules.modes import JOURNEY, MODES
from game.storage.json_file import Fields, Format, typed
from solver.analysis.difficulty import DIFFICULTIES, TRAFFIC, TRAY_PARS
from solver.board import stored_board
from solver.language import tr
from solver.puzzle import AnyPuzzle
from solver.tiles.puzzle import TilePuzzle
from solver.trays.text import from_line

LONGEST_GAME = 1e9  # seconds
_DIFFICULTIES = (*DIFFICULTIES, DAILY)

# A field that is missing has this value. So a new one needs no migration, only a line here.
DEFAULTS: Fields = {
    "times": "",
    "legs": [],
    "upcoming": [],
    "mode": "classic",
    "level": "",
    "daily": "",
    "dnf": False,
    "paused": False,
    "line": None,
    "following": False,
    "picture": "",
    "elsewhere": False,
    "lift": [],
    "missing": 0,
}


def encode(game: Game, now: float) -> Fields:
    history = game.history
    return DEFAULTS | {
        "id": game.id,
        **game.origin.stored_fields(),
        **_encode_played(game.puzzle, history.full_path, history.times),
        "history": game.puzzle.directions(history.path),
        "moves": history.moves,
        "legs": [_encode_leg(leg) for leg in game.run.legs],
        "upcoming": [puzzle.stored_fields() for puzzle in game.run.upcoming],
        "mode": game.mode.id,
        "marks": sorted(game.marks),
        "seconds": round(float(game.clock.read(now)), 3),
        "paused": game.paused,
        "finished": game.outcome and game.outcome.at.isoformat(),
        "dnf": game.ended(Ending.DNF),
        "line": game.shown_path and _encode_shown_path(game.shown_path, history),
        "following": game.following,
    }


def decode(given: Fields) -> Game:
    fields = DEFAULTS | given
    level = _decode_level(fields)
    puzzle = level.puzzle if level else _decode_puzzle(fields)
    game = Game(
        puzzle,
        _decode_origin(fields, level),
        marks={Mark(mark) for mark in typed(fields, "marks", list)},
        mode=JOURNEY if level else MODES[typed(fields, "mode", str)],
        run=Run(
            [_decode_leg(leg) for leg in typed(fields, "legs", list)],
            [_decode_puzzle(each) for each in typed(fields, "upcoming", list)],
        ),
        clock=Clock(float(fields["seconds"])),
        paused=typed(fields, "paused", bool),
        id=typed(fields, "id", str),
        following=typed(fields, "following", bool),
    )
    game.history = _decode_history(fields, puzzle)
    if fields["finished"] is not None:
        ending = Ending.DNF if typed(fields, "dnf", bool) else Ending.REACHED
        game.outcome = Outcome(ending, datetime.fromisoformat(fields["finished"]))
    if fields["line"] is not None:
        game.shown_path = _decode_shown_path(fields["line"], game.history)
    _check(game)
    return game


def _check(game: Game) -> None:
    if game.ended(Ending.REACHED) and (game.run.upcoming or not game.solved):
        raise ValueError(tr("its moves do not reach the goal"))
    origin = game.origin
    is_sound = {
        "id": ID.fullmatch(game.id),
        "picture": not origin.picture or ID.fullmatch(origin.picture),
        "lift": len(origin.to_lift) in (0, 2)
        and set(origin.to_lift) <= set(range(game.puzzle.size.cells)),
        "missing": origin.missing in range(game.puzzle.size.cells),
        "difficulty": origin.difficulty in _DIFFICULTIES,
        "level": not isinstance(origin, FreshTray) or _is_sound_fresh_tray(game, origin),
        "seconds": 0 <= game.clock.banked < LONGEST_GAME,
    }
    for name, sound in is_sound.items():
        if not sound:
            raise ValueError(tr("no game can have that value of {name}", name=name))


def _is_sound_fresh_tray(game: Game, origin: FreshTray) -> bool:
    beats_par = game.solved and game.history.moves < origin.par
    has_its_kind = game.puzzle.start.rails == (origin.kind == TRAFFIC)
    return has_its_kind and origin.difficulty in TRAY_PARS[origin.kind] and not beats_par


def _to_version_3(second: Fields) -> Fields:
    """The shown path loses its caption, which was a sentence in English. A leg has no times."""
    fields = DEFAULTS | second
    if fields["line"]:
        base, directions, _, mark = fields["line"]
        fields["line"] = [base, directions, mark]
    fields["legs"] = [[*leg, ""] for leg in fields["legs"]]
    return fields


def _to_version_4(third: Fields) -> Fields:
    """Values that were told apart by their places get names."""

    def named(values: list[object], *names: str) -> Fields:
        return dict(zip(names, values, strict=True))

    return third | {
        "legs": [named(leg, "start", "goal", "slides", "ended", "times") for leg in third["legs"]],
        "upcoming": [named(boards, "start", "goal") for boards in third["upcoming"]],
        "line": third["line"] and named(third["line"], "base", "directions", "mark"),
    }


# Version 2 only added fields, and version 5 one more, and fresh trays.
FORMAT = Format(decode, [dict, _to_version_3, _to_version_4, dict])


def _decode_origin(fields: Fields, level: Level | None) -> Origin:
    day = date.fromisoformat(fields["daily"]) if typed(fields, "daily", str) else None
    origin = Elsewhere() if typed(fields, "elsewhere", bool) else Origin()
    if level and day:
        origin = LevelOfTheDay(level, day)
    elif level and FRESH_ID.fullmatch(level.id):
        origin = FreshTray(level)
    elif level:
        origin = (
            AnotherLikeIt(level) if Mark.SEEDED in fields["marks"] else level_game(level).origin
        )
    elif day:
        origin = Daily(day)
    return replace(
        origin,
        difficulty=typed(fields, "difficulty", str),
        picture=typed(fields, "picture", str),
        to_lift=tuple(typed(fields, "lift", list)),
        missing=typed(fields, "missing", int),
    )


def _decode_puzzle(fields: Fields) -> TilePuzzle:
    start = stored_board(typed(fields, "start", str))
    goal = stored_board(typed(fields, "goal", str))
    return TilePuzzle(start, goal).checked()


def _decode_level(fields: Fields) -> Level | None:
    if not typed(fields, "level", str):
        return None
    if fields["level"] == OWN:
        level = own_level(from_line(typed(fields, "start", str)))
    elif fresh := FRESH_ID.fullmatch(fields["level"]):
        level = fresh_level(fresh[1], from_line(typed(fields, "start", str)), int(fresh[2]))
    else:
        level = levels()[fields["level"]]
    if Mark.SEEDED in typed(fields, "marks", list):
        level = _with_stored_start(level, fields)
    as_stored = level.with_goal(fields["goal"])
    expected = as_stored.puzzle.stored_fields() | {"mode": JOURNEY.id}
    if any(fields[name] != value for name, value in expected.items()):
        raise ValueError(tr("its boards are not those of its level"))
    return as_stored if fields["finished"] else level


def _with_stored_start(level: Level, fields: Fields) -> Level:
    """The level from a fresh start. Only its pieces are checked, since its par would be slow."""
    day = typed(fields, "daily", str)
    par = WEEK[date.fromisoformat(day).weekday()].par if day else level.par
    if not (puzzle := level.puzzle.with_stored_start(typed(fields, "start", str))):
        raise ValueError(tr("its boards are not those of its level"))
    return level._replace(puzzle=puzzle, par=par)


def _encode_played(puzzle: AnyPuzzle, full_path: list[int], times: list[int]) -> Fields:
    directions = puzzle.directions(full_path)
    return {**puzzle.stored_fields(), "slides": directions, "times": _encode_times(times)}


def _decode_history(fields: Fields, puzzle: AnyPuzzle) -> History:
    path = _decode_legal_path(typed(fields, "history", str), puzzle)
    full_path = puzzle.path_of(typed(fields, "slides", str))
    times = _decode_times(typed(fields, "times", str))
    moves = typed(fields, "moves", int) if "moves" in fields else len(path) - 1
    history = History(puzzle, path, full_path, moves, times)
    if not (
        len(times) in (0, history.total_moves)
        and 0 <= history.moves < len(path)
        and puzzle.after(puzzle.start, full_path[1:]) == history.state
    ):
        raise ValueError(tr("its figures do not match its moves"))
    return history


def _encode_leg(leg: Leg) -> Fields:
    return _encode_played(leg.puzzle, leg.full_path, leg.times) | {"ended": leg.ended}


def _decode_leg(fields: Fields) -> Leg:
    puzzle = _decode_puzzle(fields)
    full_path = puzzle.path_of(typed(fields, "slides", str))
    times = _decode_times(typed(fields, "times", str))
    if not (puzzle.is_solved_by(full_path) and 0 <= fields["ended"] < LONGEST_GAME):
        raise ValueError(tr("its moves do not reach the goal"))
    if len(times) not in (0, len(full_path) - 1):
        raise ValueError(tr("its figures do not match its moves"))
    return Leg(puzzle, full_path, fields["ended"], times)


def _encode_shown_path(shown: ShownPath, history: History) -> Fields:
    directions = history.puzzle_after(shown.base).directions(shown.path)
    return {"base": shown.base, "directions": directions, "mark": shown.helper}


def _decode_shown_path(fields: Fields, history: History) -> ShownPath:
    base = typed(fields, "base", int)
    if not 0 <= base <= history.moves:
        raise ValueError(tr("its line begins outside its history"))
    path = _decode_legal_path(typed(fields, "directions", str), history.puzzle_after(base))
    return ShownPath(base, tuple(path), Mark(fields["mark"]))


def _encode_times(times: list[int]) -> str:
    return " ".join(str(after - before) for before, after in pairwise([0, *times]))


def _decode_times(text: str) -> list[int]:
    if not re.fullmatch(r"(\d{1,12}( |$))*", text):
        raise ValueError(tr("not times"))
    return list(accumulate(map(int, text.split())))


def _decode_legal_path(directions: str, puzzle: AnyPuzzle) -> list[int]:
    """A path that is replayed here, since no other check replays it."""
    path = puzzle.path_of(directions)
    puzzle.after(puzzle.start, path[1:])  # it raises if a move is illegal
    return path
