"""Finished pictures that the player has kept, by which the same puzzle is read exactly again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from solver.board import Size
from solver.pictures.assembling import Arrangement
from solver.pictures.costs import measure, stacked
from solver.pictures.frame import Frame
from solver.pictures.numbers import cheapest_assignment
from solver.pictures.reading import PictureReading, Reading

_LONGEST_SIDE = 900
_THUMB = 12  # pixels along a piece
_SAME, _USUALLY = 14.0, 6.0  # levels of colour, for each piece and for their mean


class Finished(NamedTuple):
    image: Image.Image  # with the gap, as it looked
    size: Size
    home: int  # of the gap


def finished_of(reading: PictureReading) -> Finished:
    width, height = size = reading.arrangement.size
    side = _LONGEST_SIDE // max(size)
    whole = Image.new("RGB", (side * width, side * height))
    for cell, source in enumerate(reading.arrangement.order):
        piece = reading.pieces[source].resize((side, side), Image.Resampling.BILINEAR)
        whole.paste(piece, (cell % width * side, cell // width * side))
    return Finished(whole, size, reading.arrangement.home)


def recognised(reading: Reading, kept: Iterable[Finished]) -> Reading:
    """By the first of them that has the same pieces, if any has."""
    if not isinstance(reading, PictureReading):
        return reading
    size = reading.frame.size
    thumbs = stacked(reading.pieces, _THUMB)
    for finished in (each for each in kept if each.size == size):
        cells = Frame.whole(finished.image, size).cells(finished.image, 4 * _THUMB)
        wanted = stacked([Image.fromarray(cell) for cell in cells], _THUMB)
        apart = np.abs(wanted[:, None] - thumbs).mean(axis=(2, 3, 4))  # [cell, piece]
        apart[finished.home] = np.minimum(apart[finished.home], _SAME)  # anything may show there
        order = cheapest_assignment(apart)
        misfits = np.delete(apart[range(size.cells), order], finished.home)
        if misfits.max() < _SAME and misfits.mean() < _USUALLY:
            blank = order[finished.home]
            costs = measure(reading.pieces, size, blank, None)
            found = Arrangement(size, blank, tuple(order), frozenset(), costs)
            return replace(reading, arrangement=found, firm=True, is_recognised=True)
    return reading
