"""Which tables serve a layout: the tiles that make up each pattern, named by their homes."""

from solver.board import Size
from solver.runtime import cache
from solver.tiles.turns import CORNER, FIFTEEN, Layout, shape_of

Pattern = tuple[int, ...]

# For each shape, the first cell past the top pattern, and the tile that is in neither big one.
_CUTS = {
    Size(2, 6): (6, None),
    Size(2, 7): (8, None),
    Size(2, 8): (8, 8),
    Size(3, 4): (6, None),
    Size(3, 5): (8, None),
    FIFTEEN: (8, 12),
}


def has_tables(size: Size) -> bool:
    return shape_of(size) in _CUTS


def split(layout: Layout, large: bool = False) -> list[Pattern]:
    cut, lone = _CUTS[layout.shape]
    top = tuple(tile for tile in range(cut) if tile != layout.home)
    bottom = tuple(range(cut, layout.shape.cells))
    if large or lone is None:
        return [top, bottom]
    return [top, tuple(tile for tile in bottom if tile != lone), (lone,)]


def file_name(pattern: Pattern, layout: Layout) -> str:
    shape = "" if layout.shape == FIFTEEN else f"{layout.shape.width}x{layout.shape.height}-"
    return f"pattern-{shape}{layout.home}-{''.join(f'{tile:x}' for tile in pattern)}"


def shape_in(name: str) -> Size | None:
    """The shape that a file's table serves."""
    if not name.startswith("pattern-"):
        return None
    return next((shape for shape in _CUTS if f"-{shape.width}x{shape.height}-" in name), FIFTEEN)


LARGE_FILE = file_name(split(CORNER, large=True)[1], CORNER)


def has_large() -> bool:
    return cache.has(LARGE_FILE)
