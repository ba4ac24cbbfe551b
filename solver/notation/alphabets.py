"""The ways to name tiles. Each alphabet gives every cell's tile, or None if it has no such name."""

from collections.abc import Callable
from string import ascii_lowercase, digits

from solver.notation.cells import Cell

Tiles = list[int | None]

_LETTERS = {letter: tile for tile, letter in enumerate(ascii_lowercase, 1)}
_HEXADECIMAL = {digit: tile for tile, digit in enumerate(digits + ascii_lowercase)}


def _numbers(cells: list[Cell]) -> Tiles:
    return [cell.tile for cell in cells]


def _numbers_and_b(cells: list[Cell]) -> Tiles:
    return [0 if cell.text.lower() in ("b", "blank") else cell.tile for cell in cells]


def _numbers_and_minus_one(cells: list[Cell]) -> Tiles:
    """The blank is -1, and the tiles count from 0 if there is a 0."""
    blanks = [cell.text in ("-1", "-1.0") for cell in cells]
    shift = any(blanks) and any(cell.tile == 0 and cell.text[:1].isdigit() for cell in cells)
    return [
        0 if blank else None if cell.tile is None else cell.tile + shift
        for cell, blank in zip(cells, blanks, strict=True)
    ]


def _characters(cells: list[Cell], names: dict[str, int]) -> Tiles:
    """An x is the blank, unless the board is large enough to have a tile of that name."""
    names = names if names["x"] < len(cells) else names | {"x": 0}
    tiles = [names.get(cell.text.lower(), 0 if cell.tile == 0 else None) for cell in cells]
    return tiles if 0 in tiles else [None] * len(cells)  # with no blank, these are only words


def _hexadecimal(cells: list[Cell]) -> Tiles:
    likely = len(cells) > 10 and any(cell.tile for cell in cells)  # with no digits, it is letters
    return _characters(cells, _HEXADECIMAL) if likely else [None] * len(cells)


def _letters(cells: list[Cell]) -> Tiles:
    return _characters(cells, _LETTERS)


_ALPHABETS: tuple[Callable[[list[Cell]], Tiles], ...] = (
    _numbers,
    _numbers_and_minus_one,
    _hexadecimal,
    _numbers_and_b,
    _letters,
)


def tiles_of(cells: list[Cell]) -> list[int] | None:
    """The tiles by the first alphabet that has a name for every cell."""
    for alphabet in _ALPHABETS:
        tiles = [tile for tile in alphabet(cells) if tile is not None]
        if len(tiles) == len(cells):
            return tiles
    return None
