"""How well two pieces fit side by side. A network describes each edge, and edges are compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.pictures.frame import Floats
from solver.pictures.network import Layer, Network

SIDE = 32  # pixels along a piece
DEPTH = 12  # pixels that an edge reaches into its piece
# The outputs, for each eighth of an edge: what should be the same on the other side of the seam,
# what should be the opposite, such as a slope, how much that matters, and the odds of a neighbour.
SAME, OPPOSITE, WEIGHT, ODDS = slice(0, 20), slice(20, 28), 28, 29
EDGES = Network("seams", (Layer(24), Layer(48, 2), Layer(64, 2), Layer(64), Layer(64)), outputs=30)


def thumbnails(pieces: Sequence[Image.Image]) -> NDArray[np.uint8]:
    return np.array([piece.resize((SIDE, SIDE), Image.Resampling.BILINEAR) for piece in pieces])


def edge_strips(thumbs: NDArray[np.uint8]) -> Floats:
    """The right, left, bottom and top edge of every piece, each turned to lie at the left."""
    values = thumbs - thumbs.mean(axis=(0, 1, 2), dtype=np.float32)
    values /= values.std() + np.float32(10)
    turned = values.swapaxes(1, 2)
    sides = values[:, :, ::-1], values, turned[:, :, ::-1], turned
    return np.concatenate([side[:, :, :DEPTH] for side in sides])


def seam_odds(pieces: Sequence[Image.Image]) -> tuple[Floats, Floats]:
    """[piece, other]: the log odds that the other belongs to its right, and that it belongs below
    it, against there being no piece there."""
    right, left, bottom, top = np.split(EDGES.run(edge_strips(thumbnails(pieces)))[:, :, 0], 4)
    return _odds(right[:, None], left[None]), _odds(bottom[:, None], top[None])


def _odds(first: Floats, second: Floats) -> Floats:
    both = first + second
    apart = np.abs(first - second)[..., SAME].sum(axis=-1)
    apart += np.abs(both[..., OPPOSITE]).sum(axis=-1)
    # The log keeps one object that ends at a seam from outweighing the rest of it.
    by_eighth = both[..., ODDS] - np.logaddexp(0, both[..., WEIGHT]) * np.log1p(apart)
    odds: Floats = by_eighth.sum(axis=-1)
    return odds
