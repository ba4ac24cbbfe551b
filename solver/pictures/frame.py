"""Where a board is in an image, and the views of it that are cut from there."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import tr

Floats = NDArray[np.floating[Any]]
Point = tuple[float, float]


def projection(sources: ArrayLike, targets: ArrayLike, weights: ArrayLike = 1.0) -> Floats:
    """The perspective that takes those points as near to the others as it can."""
    u, v = np.transpose(sources)
    x, y = np.transpose(targets)
    one = np.ones_like(u)
    zero = np.zeros_like(u)
    across = np.stack([u, v, one, zero, zero, zero, -u * x, -v * x, x]) * weights
    down = np.stack([zero, zero, zero, u, v, one, -u * y, -v * y, y]) * weights
    rows = np.concatenate([across.T, down.T])
    return np.append(np.linalg.lstsq(rows[:, :8], rows[:, 8], rcond=None)[0], 1).reshape(3, 3)


def projected(matrix: Floats, points: ArrayLike) -> Floats:
    moved = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    result: Floats = moved[..., :2] / moved[..., 2:]
    return result


class Frame(NamedTuple):
    corners: tuple[Point, ...]  # in pixels, clockwise from the board's own top left
    size: Size

    @classmethod
    def of(cls, corners: ArrayLike, size: Size) -> "Frame":
        return cls(tuple((x, y) for x, y in np.asarray(corners, float).tolist()), size)

    @classmethod
    def whole(cls, image: Image.Image, size: Size) -> "Frame":
        return cls.of(box_corners(0, 0, *image.size), size)

    @property
    def matrix(self) -> Floats:
        """From a column and a row to a pixel."""
        return projection(box_corners(0, 0, *self.size), self.corners)

    @property
    def pitches(self) -> Point:
        """The width and height of a cell."""
        a, b, c, d = self.corners
        across, down = math.dist(a, b) + math.dist(d, c), math.dist(a, d) + math.dist(b, c)
        return across / 2 / self.size.width, down / 2 / self.size.height

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom, each at the middle of that side."""
        a, b, c, d = self.corners
        return (a[0] + d[0]) / 2, (a[1] + b[1]) / 2, (b[0] + c[0]) / 2, (c[1] + d[1]) / 2

    @property
    def rect(self) -> tuple[int, int, int, int]:
        """The box in whole pixels, as its left, top, width and height."""
        left, top, right, bottom = map(round, self.box)
        return left, top, right - left, bottom - top

    @property
    def area(self) -> float:
        return math.prod(self.pitches) * self.size.cells

    @property
    def is_convex(self) -> bool:
        """Whether the outline turns clockwise at every corner."""
        sides = np.roll(self.corners, -1, axis=0) - np.array(self.corners)
        after = np.roll(sides, -1, axis=0)
        return bool((sides[:, 0] * after[:, 1] - sides[:, 1] * after[:, 0] > 1).all())

    def checked(self) -> "Frame":
        if not self.is_convex:
            raise InvalidBoardError(
                tr("The corners cross or lie in a line. Put one on each corner of the puzzle.")
            )
        return self

    def holds(self, pixels: ArrayLike, spare: float = 0) -> NDArray[np.bool_]:
        """For each pixel, whether it is inside, or within `spare` cells of that."""
        places = projected(np.linalg.inv(self.matrix), pixels)
        return np.asarray(((places > -spare) & (places < np.add(self.size, spare))).all(axis=-1))

    def is_like(self, other: "Frame", apart: float) -> bool:
        """Whether it has that size, and corners within `apart` cells of those."""
        farthest = max(map(math.dist, self.corners, other.corners))
        return self.size == other.size and farthest < apart * min(self.pitches)

    def overlaps(self, other: "Frame") -> bool:
        """Whether the middle of any cell of either lies in the other."""
        return bool(self.holds(other._middles()).any() or other.holds(self._middles()).any())

    def _middles(self) -> Floats:
        return projected(self.matrix, np.indices(self.size).reshape(2, -1).T + 0.5)

    def turned(self, quarters: int) -> "Frame":
        """The same place, for a board that lies on its side or upside down."""
        size = Size(self.size.height, self.size.width) if quarters % 2 else self.size
        return Frame(self.corners[quarters:] + self.corners[:quarters], size)

    def straightened(
        self, image: Image.Image, cell: tuple[int, int], beyond: tuple[int, ...] = (0, 0, 0)
    ) -> Image.Image:
        """What lies within it, with that many pixels across and down each cell."""
        scales = np.ones(2)
        # A transform only samples, so detail that is too fine for the result is averaged first.
        if (excess := min(np.divide(self.pitches, cell))) > 1.3:
            reduced = max(round(image.width / excess), 1), max(round(image.height / excess), 1)
            scales = np.divide(reduced, image.size)
            image = image.resize(reduced, Image.Resampling.BOX)
        matrix = np.diag([*scales, 1]) @ self.matrix / (*cell, 1)
        pixels = cell[0] * self.size.width, cell[1] * self.size.height
        numbers = matrix.ravel()[:8].tolist()
        return image.transform(
            pixels,
            Image.Transform.PERSPECTIVE,
            numbers,
            Image.Resampling.BILINEAR,
            fillcolor=beyond,
        )

    def cells(self, image: Image.Image, side: int) -> NDArray[np.uint8]:
        """Indexed by cell, row, column and colour."""
        grid = np.asarray(self.straightened(image, (side, side)))
        rows = grid.reshape(self.size.height, side, self.size.width, side, 3)
        return rows.swapaxes(1, 2).reshape(-1, side, side, 3)


def box_corners(left: float, top: float, right: float, bottom: float) -> Sequence[Point]:
    return (left, top), (right, top), (right, bottom), (left, bottom)
