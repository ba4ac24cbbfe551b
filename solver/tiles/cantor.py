"""Cantor ranks: a permutation's place in dictionary order, so that it can index an array."""

from collections.abc import Sequence
from math import factorial


def digits(tiles: Sequence[int]) -> list[int]:
    """For each tile, how many of the later ones are smaller."""
    return [sum(later < tile for later in tiles[i + 1 :]) for i, tile in enumerate(tiles)]


def rank(tiles: Sequence[int]) -> int:
    return sum(digit * factorial(place) for place, digit in enumerate(reversed(digits(tiles))))


def unrank(number: int, length: int) -> tuple[int, ...]:
    unused = list(range(length))
    tiles = []
    for place in reversed(range(length)):
        digit, number = divmod(number, factorial(place))
        tiles.append(unused.pop(digit))
    return tuple(tiles)
