"""Images as arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.floating[Any]]
Cells = NDArray[np.intp]


def sampled(image: Image.Image, pixels: tuple[int, int]) -> Floats:
    """Indexed by row, column and colour."""
    return np.asarray(image.resize(pixels, Image.Resampling.BOX), np.float32)


def stacked(pieces: Sequence[Image.Image], side: int) -> Floats:
    """Indexed by piece, row, column and colour."""
    return np.stack([sampled(piece, (side, side)) for piece in pieces])
