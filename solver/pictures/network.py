"""Small convolutional networks, run by numpy. `tools/reader/` makes their weights."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.pictures.frame import Floats
from solver.runtime.files import read_arrays

_AT_ONCE = 2_000_000  # values


class Layer(NamedTuple):
    """A 3×3 convolution, with its negative results made 0."""

    channels: int
    stride: int = 1
    joins: int = 0  # if not 0: its input is doubled in size first, and that layer's output added


class Network(NamedTuple):
    name: str
    layers: tuple[Layer, ...]
    outputs: int  # each is a weighted sum of the last layer's channels
    pooled: bool = False  # over the whole image, by taking each channel's largest value
    inputs: int = 3

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.npz")

    def run(self, images: Floats) -> Floats:
        """Images are indexed by number, row, column and colour, and so is the result."""
        *weights, (last, last_bias) = _weights(self)
        seen = [images.astype(np.float32)]
        for layer, (kernel, bias) in zip(self.layers, weights, strict=True):
            values = seen[-1]
            if layer.joins:
                values = values.repeat(2, axis=1).repeat(2, axis=2) + seen[layer.joins]
            seen.append(np.maximum(_convolved(values, kernel, layer.stride) + bias, 0))
        result: Floats = (seen[-1].max(axis=(1, 2)) if self.pooled else seen[-1]) @ last + last_bias
        return result


def _convolved(values: Floats, kernel: Floats, stride: int) -> Floats:
    padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(1, 2))
    patches = windows[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
    # Band by band, since the patches of a whole desktop would take hundreds of megabytes.
    bands = np.array_split(patches, math.ceil(patches.size / _AT_ONCE), axis=1)
    results = [
        (band.reshape(-1, len(kernel)) @ kernel).reshape(*band.shape[:3], kernel.shape[1])
        for band in bands
    ]
    return np.concatenate(results, axis=1)


@cache
def _weights(network: Network) -> list[tuple[Floats, Floats]]:
    """Each kernel is stored in bytes, with a scale for each of its channels."""
    stored = read_arrays(network.path)
    layers = range(len(network.layers) + 1)
    return [(stored[f"kernel{n}"] * stored[f"scale{n}"], stored[f"bias{n}"]) for n in layers]
