"""How badly pieces fit beside each other, and how badly each fits a cell of a finished picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from solver.board import Size
from solver.pictures.pixels import Cells, Floats, sampled, stacked

_SIDE = 48  # pixels along a seam
_THUMB = 10  # pixels along a piece that is compared as a whole
# Brightness and two hues. Hue varies little within a picture, so a change in it says more.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32).T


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
    colours = stacked(pieces, min(_SIDE, *pieces[0].size)) @ _OPPONENTS
    beside, below = _seams(colours, blank), _seams(colours.swapaxes(1, 2), blank)
    thumbs = stacked(pieces, _THUMB)
    alike = np.array([np.abs(thumbs - thumb).max(axis=(1, 2, 3)) for thumb in thumbs]) / 8
    alike[blank] = alike[:, blank] = np.inf
    np.fill_diagonal(alike, 0)
    if finished is None:
        return Costs(size, beside, below, np.zeros_like(beside), alike)
    shape = pieces[0].width * size.width, pieces[0].height * size.height
    return Costs(size, beside / 4, below / 4, _places(thumbs, size, blank, finished, shape), alike)


def _seams(colours: Floats, blank: int) -> Floats:
    """The cost of each piece to the left of each other piece."""
    left, right = colours[:, None, :, -1], colours[None, :, :, 0]
    left_slope = left - colours[:, None, :, -2]
    right_slope = colours[None, :, :, 1] - right
    step = right - left

    def rough(differences: Floats) -> Floats:
        mean: Floats = np.sqrt(np.abs(differences).sum(axis=3) + 0.3).mean(axis=2)
        return mean

    # Colours should go on as they were going, and lines that cross the seam should meet.
    across = rough(step - (left_slope + right_slope) / 2)
    along = rough(step[:, :, 2:] - step[:, :, :-2])
    costs: Floats = _against_rivals(across, blank) + _against_rivals(along, blank)
    costs[blank] = costs[:, blank] = 0
    return costs


def _against_rivals(costs: Floats, blank: int) -> Floats:
    """Plain edges fit everything, so a fit counts by how far it beats the second best."""
    costs[blank] = costs[:, blank] = costs.max()
    np.fill_diagonal(costs, costs.max())
    rivals = (np.sort(costs, axis=1)[:, 1:2] + np.sort(costs, axis=0)[1:2]) / 2
    ratios: Floats = np.log(np.minimum(costs / rivals, 2))
    return ratios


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
    costs: Floats = 2 * np.log((distances + 2 * relit) / 3 + 0.5)
    costs -= costs.min(axis=0)
    costs[:, blank] = 0
    return costs


def _distances(cells: Floats, thumbs: Floats) -> Floats:
    """[cell, piece]. A difference in overall colour counts for less than one in pattern."""
    differences = (cells[:, None] - thumbs[None]).reshape(len(cells), len(thumbs), -1, 3)
    tint = differences.mean(axis=2, keepdims=True)
    distances: Floats = np.abs(differences - 0.7 * tint).mean(axis=(2, 3))
    return distances
