"""The goals that have names."""

from functools import cache

from solver.board import Board, Size
from solver.language import tr_as

PRESETS = ("blank-last", "blank-first", "spiral", "snake")


@cache
def preset(size: Size, name: str = "blank-last") -> Board:
    cells = list(range(size.cells))
    # The cells in the order that tiles 1, 2, … and lastly the blank fill them.
    order = {
        "blank-last": cells,
        "blank-first": [*cells[1:], 0],
        "spiral": _spiral(size),
        "snake": _snake(size),
    }[name]
    return Board(*size, tuple((order.index(cell) + 1) % size.cells for cell in cells))


def _snake(size: Size) -> list[int]:
    rows = [range(c, c + size.width) for c in range(0, size.cells, size.width)]
    return [cell for k, row in enumerate(rows) for cell in (row[::-1] if k % 2 else row)]


def _spiral(size: Size) -> list[int]:
    rows = [tuple(range(c, c + size.width)) for c in range(0, size.cells, size.width)]
    order: list[int] = []
    while rows:
        order += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]  # what is left, turned anticlockwise
    return order


def name_of(goal: str) -> str:
    """A named goal as a message calls it. In English, that is what --goal takes."""
    return {
        "blank-last": tr_as("a goal", "blank-last"),
        "blank-first": tr_as("a goal", "blank-first"),
        "spiral": tr_as("a goal", "spiral"),
        "snake": tr_as("a goal", "snake"),
    }[goal]
