"""Which cell of a picture puzzle is its gap. A piece of sky is as plain, so context decides."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.pictures.finding import evened
from solver.pictures.frame import Floats, Frame
from solver.pictures.network import Layer, Network

SIDE = 32  # pixels along a cell
_LAYERS = Layer(24, 2), Layer(32, 2), Layer(48, 2), Layer(64, 2)
GAPS = Network("gaps", _LAYERS, outputs=1, pooled=True, inputs=9)


def in_context(cells: NDArray[np.uint8]) -> Floats:
    """Each cell, with how it differs from the usual cell, which has the tiles' rims and gutters,
    and how far its colours are from those of the gutter and of every other cell."""
    values = evened(cells)
    usual = np.median(values, axis=0)
    gutter = np.median(np.concatenate([usual[0], usual[-1], usual[:, 0], usual[:, -1]]), axis=0)
    inner = values[:, 4:-4:3, 4:-4:3].reshape(len(cells), -1, 3)
    middles = np.median(inner, axis=1)
    apart = np.abs(inner[None] - middles[:, None, None]).sum(axis=3)  # [cell, other, pixel]
    apart[np.arange(len(cells)), np.arange(len(cells))] = 12
    nearest = np.quantile(apart, 0.08, axis=2).min(axis=1)
    detail = np.abs(values - middles[:, None, None]).sum(axis=3)
    distances = np.abs(values - gutter).sum(axis=3), detail, nearest[:, None, None] + 0 * detail
    logs = np.log(np.stack(distances, axis=-1) + 0.02) / 2
    return np.concatenate([values, values - usual, logs], axis=-1, dtype=np.float32)


def gap_odds(image: Image.Image, frame: Frame) -> Floats:
    """By cell: the log odds that it is the gap, against there being none."""
    return GAPS.run(in_context(frame.cells(image, SIDE)))[:, 0]
