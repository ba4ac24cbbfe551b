"""Follows a board that has been read once, by remembering what each tile looks like.

A tile that is sliding, highlighted or under the pointer matches nothing, and its cell is left out.
The board is then the one that is fewest moves from the last, and agrees with every other cell.
"""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Board, Size, cells_by_tile, follow, neighbours, swapped
from solver.pictures.frame import Floats
from solver.pictures.numbers import cheapest_assignment
from solver.tiles.puzzle import TilePuzzle

_SIDE, _MARGIN = 26, 3  # pixels along a cell, and at its rim, where bevels and shadows differ
_SHIFTS = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)]  # a frame is never exact
MOST_TILES = 0.8  # the share that shows a board to be the same one
_MOST_MOVES = 12  # between two looks
_MOST_BOARDS = 3000  # that are tried for one look
_PLAIN = 4.0  # levels of grey: a cell that varies less has no pattern
_PLACES = np.indices([_SIDE - 2 * _MARGIN] * 2, np.float32).reshape(2, -1).T
_SLOPES = np.pad(_PLACES, ((0, 0), (0, 1)), constant_values=1)  # down, across and level
_SHADINGS = np.linalg.qr(_SLOPES)[0]  # their sums give every even slope

Seen = list[frozenset[int]]  # by cell: the tiles that it may show. Empty if it matches none.


class Sighting(NamedTuple):
    moves: list[int] | None  # the blank's cells since the last. None if no few moves explain it.
    seen: Seen


class _Matcher:
    """Differences are root mean squares. Those below `noise` mean nothing."""

    def __init__(self, looks: Floats, noise: float, limits: tuple[float, float]) -> None:
        """`looks` is indexed by tile, version and value."""
        self._looks = looks
        self._noise = noise
        apart = self._distances(looks[:, :1])
        apart[apart < noise] = np.inf  # tiles that look alike stand for each other
        # A match must be much closer to a tile than any other tile is.
        self._limits = (0.6 * apart.min(axis=1)).clip(*limits)

    def _distances(self, views: Floats) -> Floats:
        """[cell, tile], for the best shift and version."""
        looks = self._looks.reshape(-1, self._looks.shape[2])
        squares = (views**2).sum(axis=2)[..., None] + (looks**2).sum(axis=1) - 2 * views @ looks.T
        least = squares.min(axis=1).reshape(len(views), len(self._looks), -1).min(axis=2)
        distances: Floats = np.sqrt(np.maximum(least, 0) / looks.shape[1])
        return distances

    def match(self, views: Floats) -> Seen:
        apart = self._distances(views)
        least = apart.min(axis=1, keepdims=True)
        is_clear = least < self._limits[apart.argmin(axis=1), None]
        rivals = is_clear & (apart < 1.3 * least + self._noise / 2)
        return [frozenset(np.flatnonzero(row).tolist()) for row in rivals]


class Tracker:
    def __init__(self, image: Image.Image, board: Board) -> None:
        """The image shows that board's cells, and nothing else."""
        self.board = board
        self._last: dict[bytes, frozenset[int]] = {}  # by a cell's pixels, since few of them change
        looks = _views(_cells(image, board.size))[cells_by_tile(board), _SHIFTS.index((0, 0)), None]
        patterns = _patterns(looks)
        self._by_colour = _Matcher(looks, noise=4, limits=(4, 30))
        # A game may tint a tile that is home or pointed at, or turn its ink from dark to light.
        self._by_pattern = _Matcher(
            np.concatenate([patterns, -patterns], 1), noise=0.08, limits=(0.5, 0.5)
        )

    def share_shown(self, image: Image.Image) -> float:
        """Of these tiles, in any order."""
        seen = self._see(image)
        return min(sum(map(bool, seen)), len(frozenset[int]().union(*seen))) / len(seen)

    def find(self, screen: Image.Image, patch: Image.Image) -> tuple[int, int] | None:
        """The corner of the board, which last looked like the patch, if it is on that screen."""
        left, top = _best_place(screen, patch)
        across, down = np.divide(patch.size, self.board.size).tolist()
        # Once a tile has moved, the best fit may be a whole cell out.
        corners = [(left + round(x * across), top + round(y * down)) for y, x in _SHIFTS]
        shares = {
            (x, y): self.share_shown(screen.crop((x, y, x + patch.width, y + patch.height)))
            for x, y in corners
        }
        best = max(shares, key=shares.__getitem__)
        return _near(screen, patch, best, reach=3) if shares[best] >= MOST_TILES else None

    def look(self, image: Image.Image) -> Sighting:
        """It moves its board on, if at least half of the cells are clear."""
        seen = self._see(image)
        moves = fewest_moves(self.board, seen) if 2 * sum(map(bool, seen)) >= len(seen) else None
        self.board = follow(self.board, moves or [])
        return Sighting(moves, seen)

    def _see(self, image: Image.Image) -> Seen:
        cells = _cells(image, self.board.size)
        keys = [cell.tobytes() for cell in cells]
        if changed := [cell for cell, key in enumerate(keys) if key not in self._last]:
            matches = self._match(_views(cells[changed]))
            self._last.update(zip((keys[cell] for cell in changed), matches, strict=True))
        self._last = {key: self._last[key] for key in keys}
        return [self._last[key] for key in keys]

    def _match(self, views: Floats) -> Seen:
        seen = self._by_colour.match(views)
        if unclear := [cell for cell, tiles in enumerate(seen) if not tiles]:
            patterns = _patterns(views[unclear])
            matches = self._by_pattern.match(patterns)
            for cell, pattern, tiles in zip(unclear, patterns, matches, strict=True):
                if pattern.std(axis=1).min() > 0.5:  # whatever covers a cell may be plain too
                    seen[cell] = tiles
        return seen

    def shuffled(self, seen: Seen, goal: Board) -> Board | None:
        """The board that is seen, however far it is from the last, if it can reach the goal. One
        cell may be unclear. Tiles that look alike are taken to be as near home as they can."""
        if sum(not tiles for tiles in seen) > 1:
            return None
        every = range(len(seen))
        homes = cells_by_tile(goal)
        costs = np.array([[1000.0 * (tile not in tiles) for tile in every] for tiles in seen])
        costs += [[goal.size.steps(cell, homes[tile]) for tile in every] for cell in every]
        board = Board(*goal.size, tuple(cheapest_assignment(costs)))
        exchanges = (swapped(board, a, b) for a, b in combinations(every, 2) if seen[a] & seen[b])
        fitting = (each for each in chain([board], exchanges) if _agrees(each.tiles, seen))
        return next((each for each in fitting if TilePuzzle(each, goal).solvable()), None)


def _agrees(tiles: Sequence[int], seen: Seen) -> bool:
    return all(tile in may_be or not may_be for tile, may_be in zip(tiles, seen, strict=True))


def fewest_moves(board: Board, seen: Seen) -> list[int] | None:
    """By IDA*. A move puts right at most one cell, besides the blank's."""
    tiles = list(board.tiles)
    beside = neighbours(board.size)
    path = [board.blank]
    tried = 0

    def is_wrong(cell: int) -> bool:
        return bool(seen[cell]) and tiles[cell] not in seen[cell]

    def search(wrong: int, left: int) -> bool:
        nonlocal tried
        tried += 1
        if not wrong or wrong - 1 > left or not left or tried > _MOST_BOARDS:
            return not wrong
        blank = path[-1]
        for cell in beside[blank]:
            if [cell] != path[-2:-1]:
                before = is_wrong(blank) + is_wrong(cell)
                tiles[blank], tiles[cell] = tiles[cell], 0
                path.append(cell)
                if search(wrong - before + is_wrong(blank) + is_wrong(cell), left - 1):
                    return True
                path.pop()
                tiles[cell], tiles[blank] = tiles[blank], 0
        return False

    wrong = sum(map(is_wrong, range(len(tiles))))
    return path[1:] if any(search(wrong, most) for most in range(_MOST_MOVES + 1)) else None


def _cells(image: Image.Image, size: Size) -> NDArray[np.uint8]:
    width, height = size
    small = image.resize((width * _SIDE, height * _SIDE), Image.Resampling.BILINEAR, reducing_gap=2)
    cells: NDArray[np.uint8] = np.asarray(small).reshape(height, _SIDE, width, _SIDE, 3)
    return cells.swapaxes(1, 2).reshape(-1, _SIDE, _SIDE, 3)


def _views(cells: NDArray[np.uint8]) -> Floats:
    """[cell, shift, value]."""
    end = _SIDE - _MARGIN
    parts = [cells[:, _MARGIN + y : end + y, _MARGIN + x : end + x] for y, x in _SHIFTS]
    return np.stack(parts, axis=1).reshape(len(cells), len(_SHIFTS), -1) - np.float32(128)


def _patterns(views: Floats) -> Floats:
    """In grey, without shading, and with the same contrast, unless they are plain."""
    greys = views.reshape(*views.shape[:2], -1, 3) @ np.array([0.3, 0.59, 0.11], np.float32)
    greys -= greys @ _SHADINGS @ _SHADINGS.T
    patterns: Floats = greys / np.maximum(greys.std(axis=2, keepdims=True), 2 * _PLAIN)
    return patterns


def _best_place(screen: Image.Image, patch: Image.Image) -> tuple[int, int]:
    """Where on the screen the patch fits best: roughly on small copies, and then to the pixel."""
    factor = max(min(patch.size) // 40, 1)
    left, top = _best_fit(screen.reduce(factor), patch.reduce(factor))
    return _near(screen, patch, (left * factor, top * factor), reach=factor)


def _near(
    screen: Image.Image, patch: Image.Image, corner: tuple[int, int], reach: int
) -> tuple[int, int]:
    left, top = (at - reach for at in corner)
    near = screen.crop((left, top, left + patch.width + 2 * reach, top + patch.height + 2 * reach))
    x, y = _best_fit(near, patch)
    return left + x, top + y


def _best_fit(image: Image.Image, patch: Image.Image) -> tuple[int, int]:
    """By the least squares, which the Fourier transform gives for every place at once."""
    whole, part = (np.moveaxis(np.asarray(each, np.float64), 2, 0) for each in (image, patch))
    shape = whole.shape[1:]
    spectra = np.fft.rfft2([(whole**2).sum(axis=0), *whole])
    patterns = np.fft.rfft2([np.ones_like(part[0]), *(-2 * part)], shape).conj()
    misfits = np.fft.irfft2((spectra * patterns).sum(axis=0), shape)
    rows = max(image.height - patch.height, 0) + 1
    columns = max(image.width - patch.width, 0) + 1
    misfits = misfits[:rows, :columns]
    top, left = divmod(int(misfits.argmin()), misfits.shape[1])
    return left, top
