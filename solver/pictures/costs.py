"""How badly pieces fit beside each other, and how badly each fits a cell of a finished picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from solver.board import Size
from solver.pictures.frame import Floats
from solver.pictures.seams import seam_odds

_THUMB = 10  # pixels along a piece that is compared as a whole
_WORST_SEAM = 9.0  # a cost: the network is never surer than this that two pieces do not fit

Cells = NDArray[np.intp]


def sampled(image: Image.Image, pixels: tuple[int, int]) -> Floats:
    """Indexed by row, column and colour."""
    return np.asarray(image.resize(pixels, Image.Resampling.BOX), np.float32)


def stacked(pieces: Sequence[Image.Image], side: int) -> Floats:
    """Indexed by piece, row, column and colour."""
    return np.stack([sampled(piece, (side, side)) for piece in pieces])


@dataclass(frozen=True, eq=False)
class Costs:
    size: Size
    beside: Floats  # [left piece, right piece]
    below: Floats  # [upper piece, lower piece]
    placed: Floats  # [cell, piece]
    alike: Floats  # [piece, piece]: at most 1 if the eye would take one for the other

    def of(self, orders: Cells) -> Floats:
        """The total for each order."""
        grids = orders.reshape(-1, self.size.height, self.size.width)
        total: Floats = (
            self.beside[grids[:, :, :-1], grids[:, :, 1:]].sum(axis=(1, 2))
            + self.below[grids[:, :-1], grids[:, 1:]].sum(axis=(1, 2))
            + self.placed[np.arange(self.size.cells), orders].sum(axis=1)
        )
        return total


def measure(
    pieces: Sequence[Image.Image], size: Size, blank: int, finished: Image.Image | None
) -> Costs:
    beside, below = (_seam_costs(odds, blank) for odds in seam_odds(pieces))
    # An edge at the picture's border has no neighbour, just like one beside the blank.
    borders = np.zeros((size.height, size.width, size.cells), np.float32)
    borders[:, 0] += beside[blank]
    borders[:, -1] += beside[:, blank]
    borders[0] += below[blank]
    borders[-1] += below[:, blank]
    thumbs = stacked(pieces, _THUMB)
    alike = np.array([np.abs(thumbs - thumb).max(axis=(1, 2, 3)) for thumb in thumbs]) / 8
    alike[blank] = alike[:, blank] = np.inf
    np.fill_diagonal(alike, 0)
    if finished is None:
        return Costs(size, beside, below, borders.reshape(beside.shape), alike)
    shape = pieces[0].width * size.width, pieces[0].height * size.height
    return Costs(size, beside / 2, below / 2, _places(thumbs, size, blank, finished, shape), alike)


def _seam_costs(odds: Floats, blank: int) -> Floats:
    """-log of the chance that each of two edges picks the other. The blank stands for no piece."""
    odds = odds.copy()
    odds[blank] = odds[:, blank] = 0
    np.fill_diagonal(odds, -np.inf)
    first = np.logaddexp.reduce(odds, axis=1, keepdims=True) - odds
    second = np.logaddexp.reduce(odds, axis=0, keepdims=True) - odds
    first[blank] = second[:, blank] = 0
    costs: Floats = np.minimum((first + second) / 2, _WORST_SEAM)
    return costs


def _places(
    thumbs: Floats, size: Size, blank: int, finished: Image.Image, shape: tuple[int, int]
) -> Floats:
    """Tries the finished picture stretched and cropped to the puzzle, with each width of gap."""
    tiles = np.arange(size.cells) != blank
    trials = []
    for view in (finished, ImageOps.fit(finished, shape, Image.Resampling.BOX)):
        view = view.resize((50 * size.width, 50 * size.height), Image.Resampling.BOX)
        origins = [(50 * x, 50 * y) for y in range(size.height) for x in range(size.width)]
        for gap in range(7):
            boxes = [(x + gap, y + gap, x + 50 - gap, y + 50 - gap) for x, y in origins]
            cells = np.stack([sampled(view.crop(box), (_THUMB, _THUMB)) for box in boxes])
            trials.append((_distances(cells, thumbs), cells))
    distances, cells = min(trials, key=lambda trial: trial[0].min(axis=0)[tiles].mean())
    # A photo's light differs from the picture's. The matches so far tell by how much.
    lit = np.concatenate([thumbs, np.ones_like(thumbs[..., :1])], axis=3)
    matched = cells[distances.argmin(axis=0)][tiles].reshape(-1, 3)
    relit = _distances(cells, lit @ np.linalg.lstsq(lit[tiles].reshape(-1, 4), matched, None)[0])
    costs: Floats = 12 * np.log((distances + 2 * relit) / 3 + 0.5)
    costs -= costs.min(axis=0)
    costs[:, blank] = 0
    return costs


def piece_at(cell: int, finished: Image.Image, size: Size, pieces: Sequence[Image.Image]) -> int:
    """The piece that is most like one cell of a finished picture."""
    row, column = divmod(cell, size.width)
    grid = sampled(finished, (_THUMB * size.width, _THUMB * size.height))
    wanted = grid[_THUMB * row :, _THUMB * column :][:_THUMB, :_THUMB]
    return int(np.abs(stacked(pieces, _THUMB) - wanted).mean(axis=(1, 2, 3)).argmin())


def _distances(cells: Floats, thumbs: Floats) -> Floats:
    """[cell, piece]. A difference in overall colour counts for less than one in pattern."""
    differences = (cells[:, None] - thumbs[None]).reshape(len(cells), len(thumbs), -1, 3)
    tint = differences.mean(axis=2, keepdims=True)
    distances: Floats = np.abs(differences - 0.7 * tint).mean(axis=(2, 3))
    return distances
