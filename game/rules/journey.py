"""The Journey: its chapters and levels, the stars that they give, and the `levels` command."""

import json
import math
import tomllib
from argparse import Namespace
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple

from solver.board import Board
from solver.language import plural, tr
from solver.puzzle.puzzle import BLOCK, Puzzle

GAP_SIGN = "."
BLOCK_SIGN = "#"
PLAIN_SIGN = "-"


class Level(NamedTuple):
    id: str
    chapter: str  # its id
    number: int  # in its chapter, from 1
    title: str
    tip: str
    par: int
    puzzle: Puzzle
    signs: tuple[str, ...]  # by tile: what it shows. Empty for an ordinary board.

    @property
    def two_stars(self) -> int:
        """A third more than par. Every solution's length differs from par by an even number."""
        return self.par + 2 * math.ceil(self.par / 6)


class Chapter(NamedTuple):
    id: str
    title: str
    idea: str
    picture: str  # that finishing it gives
    levels: tuple[Level, ...]


class Attempt(NamedTuple):
    """A level that the player has finished. The lesser of two is the better."""

    helped: bool
    moves: int

    def stars(self, level: Level) -> int:
        if self.helped or self.moves > level.two_stars:
            return 1
        return 3 if self.moves <= level.par else 2


Progress = Mapping[str, Attempt]  # the best, by the level's id


def stars_on(level: Level, progress: Progress) -> int:
    return progress[level.id].stars(level) if level.id in progress else 0


def is_finished(chapter: Chapter, progress: Progress) -> bool:
    return all(level.id in progress for level in chapter.levels)


def read_boards(start: str, goal: str) -> tuple[Puzzle, tuple[str, ...]]:
    """Boards as `assets/journey.toml` writes them, as a puzzle and the signs of its tiles."""
    height = goal.count("/") + 1
    first, last = (text.replace("/", " ").split() for text in (start, goal))
    width = len(last) // height
    signs = [GAP_SIGN, *(sign for sign in last if sign != GAP_SIGN)]
    is_ordinary = signs[1:] == [str(tile) for tile in range(1, len(signs))]

    def numbered(shown: list[str]) -> Board:
        """Alike tiles are numbered in the order that they come."""
        unused = dict(enumerate(signs))
        tiles = []
        for sign in shown:
            tiles.append(next(tile for tile, its in unused.items() if its == sign))
            del unused[tiles[-1]]
        return Board(width, height, tuple(tiles))

    if is_ordinary:
        return Puzzle(numbered(first), numbered(last)), ()
    distinct = [sign for sign in dict.fromkeys(signs) if sign != BLOCK_SIGN]
    kinds = tuple(BLOCK if sign == BLOCK_SIGN else distinct.index(sign) for sign in signs)
    return Puzzle(numbered(first), numbered(last), kinds), tuple(signs)


@cache
def chapters() -> tuple[Chapter, ...]:
    found = []
    text = (resources.files("assets") / "journey.toml").read_text(encoding="utf-8")
    for chapter in tomllib.loads(text)["chapter"]:
        its_levels = []
        for number, level in enumerate(chapter.pop("level"), 1):
            puzzle, signs = read_boards(level["start"], level["goal"])
            words = level["title"], level.get("tip", "")
            its_levels.append(
                Level(level["id"], chapter["id"], number, *words, level["par"], puzzle, signs)
            )
        found.append(Chapter(**chapter, levels=tuple(its_levels)))
    return tuple(found)


@cache
def levels() -> dict[str, Level]:
    """By id, in order."""
    return {level.id: level for chapter in chapters() for level in chapter.levels}


def chapter_of(level: Level) -> Chapter:
    return next(chapter for chapter in chapters() if chapter.id == level.chapter)


def level_after(level: Level) -> Level | None:
    order = list(levels().values())
    return next(iter(order[order.index(level) + 1 :]), None)


def command(arguments: Namespace) -> int:
    for chapter in chapters():
        if not arguments.json:
            print(tr(chapter.title))
        for level in chapter.levels:
            puzzle = level.puzzle
            if arguments.json:
                fields = {"id": level.id, "chapter": chapter.id, **puzzle.size._asdict()}
                start = puzzle.kinds_on(puzzle.start)
                goal = puzzle.kinds_on(puzzle.goal)
                print(json.dumps(fields | {"start": start, "goal": goal, "par": level.par}))
            else:
                par = plural("{n} move", "{n} moves", level.par)
                print(f"  {level.id:<18} {puzzle.size}  {par:>9}  {tr(level.title)}")
    return 0
