"""What the checks of numbers and of pictures share: their verdict, and what is marked."""

from typing import NamedTuple

from solver.pictures.reading import Reading

_MOST_IN_DOUBT = 0.6  # with more of the tiles in doubt, marking them would say nothing


class Verdict(NamedTuple):
    heading: str
    words: str
    good: bool = False


def marked(reading: Reading) -> frozenset[int]:
    """The cells that get a question mark."""
    return frozenset() if is_all_in_doubt(reading) else reading.doubtful


def is_all_in_doubt(reading: Reading) -> bool:
    return len(reading.doubtful) > _MOST_IN_DOUBT * reading.frame.size.cells
