"""The sizes that a picture is played at, one after another."""

from solver.board import Size

_RUNGS = [Size(side + more, side) for side in range(2, 7) for more in (0, 1)][:-1]


def ladder(is_tall: bool) -> list[Size]:
    """The sizes from 2×2 to 6×6. Those that are not square lie as the picture does."""
    return [Size(height, width) if is_tall else Size(width, height) for width, height in _RUNGS]


def rung_after(size: Size, is_tall: bool) -> Size | None:
    return next((rung for rung in ladder(is_tall) if rung.cells > size.cells), None)
