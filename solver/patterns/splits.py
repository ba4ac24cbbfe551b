"""Which tiles make up each pattern, and so which table files exist.

Any 4×4 goal can be turned until its blank is in one of three cells. Tiles are named by their homes.
"""

from solver.runtime import cache

CORNER, EDGE, INSIDE = 0, 1, 5
HOMES = CORNER, EDGE, INSIDE

Pattern = tuple[int, ...]


def split(home: int, large: bool = False) -> list[Pattern]:
    top = tuple(tile for tile in range(8) if tile != home)
    if large:
        return [top, (8, 9, 10, 11, 12, 13, 14, 15)]
    return [top, (8, 9, 10, 11, 13, 14, 15), (12,)]


def file_name(pattern: Pattern, home: int) -> str:
    return f"pattern-{home}-{''.join(f'{tile:x}' for tile in pattern)}"


LARGE_FILE = file_name(split(CORNER, large=True)[1], CORNER)


def has_large() -> bool:
    return LARGE_FILE in cache.contents()
