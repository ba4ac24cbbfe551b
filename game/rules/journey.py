"""The Journey: its chapters and levels, and the stars that they give."""

import math
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from game.rules.game import Mark, most_stars
from game.rules.scoring import stars
from solver.board import Board, Size, board_showing
from solver.language import phrase
from solver.puzzle import AnyPuzzle
from solver.tiles.puzzle import BLOCK, TilePuzzle
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import from_rows
from solver.trays.tray import Tray

GAP_SIGN = "."
BLOCK_SIGN = "#"
PLAIN_SIGN = "-"
OWN = "own"  # the id of any tray that the player has drawn or pasted


def moves_for_stars(par: int) -> dict[int, int]:
    """The most moves that earn two stars, and three. Two allow a third more than par, rounded up
    as a board's solutions differ in length: by even numbers."""
    return {2: par + 2 * math.ceil(par / 6), 3: par}


class Level(NamedTuple):
    id: str
    chapter: str  # its id, if it is in the Journey
    number: int  # in its chapter, from 1
    title: str
    tip: str
    par: int  # 0 while no solution is known
    puzzle: AnyPuzzle
    signs: tuple[str, ...] = ()  # by tile: what it shows. Empty for an ordinary board and a tray.
    whole: tuple[str, ...] = ()  # by cell: the flag, word or pattern that a win completes
    world: str = ""  # what its big pieces are, as `assets/journey.toml` explains
    hero: str = ""  # the picture of the piece that must get out
    is_proved: bool = True  # or else its par is only the best known
    parked: "Level | None" = None  # release 1.2's version of it, kept to score old records

    @property
    def moves_for_stars(self) -> dict[int, int]:
        return moves_for_stars(self.par)

    def with_goal(self, goal: str) -> "Level":
        """The version of it that has a stored game's goal, so that the game keeps its stars."""
        parked = self.parked
        return parked if parked and goal == parked.puzzle.stored_fields()["goal"] else self


def _faces_at_goal(tray: Tray) -> tuple[str, ...]:
    if not all(piece.face and len(piece.shape) == 1 for piece in tray.named):
        return ()
    signs = {piece.home: piece.face for piece in tray.named} | dict.fromkeys(tray.walls, BLOCK_SIGN)
    cells = (divmod(cell, tray.size.width) for cell in range(tray.size.cells))
    return tuple(signs.get(cell, PLAIN_SIGN) for cell in cells)


class Chapter(NamedTuple):
    id: str
    title: str
    idea: str
    picture: str  # that finishing it gives
    paint: Sequence[int]  # the colour of its boards' rims
    road: str  # where each level stands on its map
    levels: tuple[Level, ...]


class Attempt(NamedTuple):
    """A level that the player has finished."""

    stars: int
    helped: bool
    moves: int

    @classmethod
    def at(cls, level: Level, helped: bool, moves: int) -> "Attempt":
        """The only help that leaves a level any stars is a hint."""
        most = most_stars([Mark.HINT] if helped else [])
        return cls(stars(moves, level.moves_for_stars, most), helped, moves)

    @property
    def merit(self) -> tuple[int, bool, int]:
        return self.stars, not self.helped, -self.moves


Progress = Mapping[str, Attempt]  # the best, by the level's id


def stars_on(level: Level, progress: Progress) -> int:
    return progress[level.id].stars if level.id in progress else 0


def is_finished(chapter: Chapter, progress: Progress) -> bool:
    return all(level.id in progress for level in chapter.levels)


def stars_in(some: Iterable[Level], progress: Progress) -> int:
    return sum(stars_on(level, progress) for level in some)


class Milestone(Enum):
    """What a win can complete, the greatest first."""

    ALL_STARS = auto()
    JOURNEY = auto()
    CHAPTER = auto()
    CHAPTERS_STARS = auto()


def milestone_between(before: Progress, after: Progress, level: Level) -> Milestone | None:
    """The greatest milestone that a win of that level has reached."""

    def is_reached(some: Iterable[Level], least: int) -> bool:
        was_short = stars_on(level, before) < least
        return was_short and all(stars_on(each, after) >= least for each in some)

    everywhere = levels().values()
    chapter = chapter_of(level).levels
    needs = (everywhere, 3), (everywhere, 1), (chapter, 1), (chapter, 3)
    return next(
        (each for each, need in zip(Milestone, needs, strict=True) if is_reached(*need)), None
    )


def own_level(tray: Tray) -> Level:
    puzzle = TrayPuzzle(tray).playable()
    return Level(OWN, "", 0, phrase("Your puzzle"), "", 0, puzzle, whole=_faces_at_goal(tray))


def level_with(tray: Tray) -> Level:
    """The Journey's level that starts just so, or else the tray as the player's own."""
    own = own_level(tray)
    return next((level for level in levels().values() if level.puzzle == own.puzzle), own)


def numbered(board: str, signs: tuple[str, ...]) -> Board:
    """A board from its rows of signs, given the sign of each tile."""
    shown = board.replace("/", " ").split()
    height = board.count("/") + 1
    return board_showing(Size(len(shown) // height, height), shown, signs)


def read_boards(start: str, goal: str) -> tuple[TilePuzzle, tuple[str, ...]]:
    """Boards as `assets/journey.toml` writes them, as a puzzle and the signs of its tiles."""
    signs = (GAP_SIGN, *(sign for sign in goal.replace("/", " ").split() if sign != GAP_SIGN))
    boards = numbered(start, signs), numbered(goal, signs)
    if signs[1:] == tuple(str(tile) for tile in range(1, len(signs))):
        return TilePuzzle(*boards), ()
    distinct = [sign for sign in dict.fromkeys(signs) if sign != BLOCK_SIGN]
    kinds = tuple(BLOCK if sign == BLOCK_SIGN else distinct.index(sign) for sign in signs)
    plain = distinct.index(PLAIN_SIGN) if PLAIN_SIGN in signs else 0
    return TilePuzzle(*boards, kinds, plain), signs


def _read_level(fields: dict[str, Any], chapter: str, number: int, world: str) -> Level:
    heading = fields["id"], chapter, number, fields["title"], fields.get("tip", "")
    if "tray" in fields:
        tray = from_rows(fields["tray"], fields["goal"], rails=fields.get("rails", False))
        hero = fields.get("hero", "")
        return Level(*heading, fields["par"], TrayPuzzle(tray), world=world, hero=hero)
    first = fields.get("parked", fields)  # its goal numbers the tiles, as stored games have them
    puzzle, signs = read_boards(fields["start"], first["goal"])
    fill = fields.get("fill", "")
    level = Level(*heading, first["par"], puzzle, signs, _completed(puzzle.goal, signs, fill))
    if "parked" not in fields:
        return level
    puzzle = replace(puzzle, goal=numbered(fields["goal"], signs))
    whole = _completed(puzzle.goal, signs, fill)
    return level._replace(par=fields["par"], puzzle=puzzle, whole=whole, parked=level)


def _completed(goal: Board, signs: tuple[str, ...], fill: str) -> tuple[str, ...]:
    """The sign on each cell of a goal, with those of `fill` on its gap and its blocks in turn."""
    filling = iter(fill)
    shown = (signs[tile] for tile in goal.tiles if signs)
    return tuple(next(filling, sign) if sign in (GAP_SIGN, BLOCK_SIGN) else sign for sign in shown)


@cache
def chapters() -> tuple[Chapter, ...]:
    found = []
    text = (resources.files("assets") / "journey.toml").read_text(encoding="utf-8")
    for chapter in tomllib.loads(text)["chapter"]:
        in_order = enumerate(chapter.pop("level"), 1)
        world = chapter.pop("world", "")
        its_levels = tuple(
            _read_level(each, chapter["id"], number, world) for number, each in in_order
        )
        found.append(Chapter(**chapter, levels=its_levels))
    return tuple(found)


@cache
def levels() -> dict[str, Level]:
    """Every level of the Journey, by id, in order."""
    return {level.id: level for chapter in chapters() for level in chapter.levels}


def chapter_of(level: Level) -> Chapter:
    return next(chapter for chapter in chapters() if chapter.id == level.chapter)


def level_after(level: Level) -> Level | None:
    if not level.chapter:
        return None
    later = list(levels().values())[list(levels()).index(level.id) + 1 :]
    return next(iter(later), None)
