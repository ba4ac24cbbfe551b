"""How badly pieces fit beside each other, and how badly each fits a cell of a finished picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from solver.board import Size
from solver.pictures.frame import Floats

SEAM_WEIGHTS = (3.98, 4.07, 1.49, -2.26, 2.36, -1.37, -2.1)  # docs/search.md says whence
_SIDE = 64  # pixels along a seam
_THUMB = 10  # pixels along a piece that is compared as a whole
# Brightness and two hues. Hue varies little within a picture, so a change in it says more.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32).T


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
    beside, below = (
        np.logaddexp(0, measures @ SEAM_WEIGHTS).astype(np.float32)  # -log of the chance of a fit
        for measures in seam_measures(pieces, blank)
    )
    beside[blank] = beside[:, blank] = below[blank] = below[:, blank] = 0
    thumbs = stacked(pieces, _THUMB)
    alike = np.array([np.abs(thumbs - thumb).max(axis=(1, 2, 3)) for thumb in thumbs]) / 8
    alike[blank] = alike[:, blank] = np.inf
    np.fill_diagonal(alike, 0)
    if finished is None:
        return Costs(size, beside, below, np.zeros_like(beside), alike)
    shape = pieces[0].width * size.width, pieces[0].height * size.height
    return Costs(size, beside / 2, below / 2, _places(thumbs, size, blank, finished, shape), alike)


def seam_measures(pieces: Sequence[Image.Image], blank: int) -> tuple[Floats, Floats]:
    """[piece, other piece, measure]: with the other to its right, and with the other below it."""
    colours = stacked(pieces, _SIDE) @ _OPPONENTS
    return _measures(colours, blank), _measures(colours.swapaxes(1, 2), blank)


def _measures(colours: Floats, blank: int) -> Floats:
    # Each edge is a stack of columns that runs inwards, and the two broadcast to every pair.
    left, right = colours[:, None, :, ::-1][:, :, :, :8], colours[None, :, :, :8]
    step, left_slope, right_slope = _crossing(left, right, spans=4, depth=3)
    trend = _roughness(step - 0.8 * (left_slope + right_slope))
    step, left_slope, right_slope = _crossing(left, right, spans=16, depth=1)
    brightness = _roughness(step[..., :1])
    surprise = _surprise(step, left_slope) + _surprise(step, right_slope)
    broad_bend = _roughness(np.subtract(*_crossing(left, right, spans=4, depth=1)[1:]))
    fine_bend = _roughness(np.subtract(*_crossing(left, right, spans=_SIDE, depth=3)[1:]))
    grain = np.abs(_grain(left) - _grain(right)).mean(axis=2) + 0.1
    # The bends allow for edges that are busy anyway.
    ranked = [_against_rivals(each, blank) for each in (trend, brightness, grain, fine_bend)]
    return np.stack([*ranked, np.log(surprise), np.log(broad_bend), np.ones_like(trend)], axis=-1)


def _crossing(left: Floats, right: Floats, spans: int, depth: int) -> tuple[Floats, Floats, Floats]:
    """For each span of a seam: the step in colour over it, and the slope on either side."""

    def band(edge: Floats, start: int) -> Floats:
        columns = edge[:, :, :, start : start + depth]
        mean: Floats = columns.reshape(*edge.shape[:2], spans, -1, 3).mean(axis=3)
        return mean

    before, after = band(left, 0), band(right, 0)
    return after - before, before - band(left, depth), band(right, depth) - after


def _roughness(differences: Floats) -> Floats:
    """The root keeps one object that ends at a seam from outweighing the rest of it."""
    mean: Floats = np.sqrt(np.abs(differences).sum(axis=3) + 0.1).mean(axis=2)
    return mean


def _surprise(step: Floats, slope: Floats) -> Floats:
    """The step's Mahalanobis distance from the slopes inside one piece, softened by a root."""
    usual = slope.mean(axis=2, keepdims=True)
    covariance = (slope - usual).swapaxes(2, 3) @ (slope - usual) / slope.shape[2]
    whitened = (step - usual) @ np.linalg.inv(covariance + 0.3 * np.eye(3))
    mean: Floats = (((whitened * (step - usual)).sum(axis=3) + 0.1) ** 0.25).mean(axis=2)
    return mean


def _grain(edge: Floats) -> Floats:
    """How much fine detail there is in each eighth of an edge."""
    detail = np.abs(np.diff(edge[..., 0], axis=2, append=edge[:, :, -2:-1, :, 0]))
    grain: Floats = np.log(detail.reshape(*edge.shape[:2], 8, -1).mean(axis=3) + 0.3)
    return grain


def _against_rivals(misfits: Floats, blank: int) -> Floats:
    """Plain edges fit everything, so a fit counts by how far it beats the second best."""
    logs = np.log(misfits)
    logs[blank] = logs[:, blank] = logs.max()
    np.fill_diagonal(logs, logs.max())
    rivals = (np.sort(logs, axis=1)[:, 1:2] + np.sort(logs, axis=0)[1:2]) / 2
    margins: Floats = np.minimum(logs - rivals, 0.7)
    return margins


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
