"""The bound that needs no tables."""

from bisect import bisect_left

from solver.puzzle import Puzzle


def conflicts(puzzle: Puzzle) -> int:
    """The fewest tiles that must leave their home row or column to let others past.

    Counting the pairs that are out of order would overestimate: one tile can clear many pairs.
    """
    width, blank = puzzle.size.width, puzzle.start.blank
    lines: dict[tuple[str, int], list[int]] = {}
    for cell, home in enumerate(puzzle.destinations()):
        if cell != blank and cell // width == home // width:
            lines.setdefault(("row", cell // width), []).append(home)
        if cell != blank and cell % width == home % width:
            lines.setdefault(("column", cell % width), []).append(home)
    return sum(len(homes) - _longest_increasing_run(homes) for homes in lines.values())


def _longest_increasing_run(numbers: list[int]) -> int:
    endings: list[int] = []
    for number in numbers:
        place = bisect_left(endings, number)
        endings[place : place + 1] = [number]
    return len(endings)


def lower_bound(puzzle: Puzzle) -> int:
    return puzzle.manhattan() + 2 * conflicts(puzzle)
