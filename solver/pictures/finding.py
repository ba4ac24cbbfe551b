"""Finds the boards in an image. A network marks out cells, and a lattice is fitted to them."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import SIDES, Size
from solver.pictures.frame import Floats, Frame, box_corners, projected, projection
from solver.pictures.network import Layer, Network

STRIDE = 8  # pixels from one of the finder's answers to the next
FINDER = Network(
    "finder",
    (
        *(Layer(16, 2), Layer(24, 2), Layer(24), Layer(48, 2), Layer(48), Layer(64, 2), Layer(64)),
        *(Layer(96, 2), Layer(96), Layer(96, 2), Layer(96), Layer(64, joins=9), Layer(48, joins=7)),
        *(Layer(48, joins=5), Layer(48)),
    ),
    outputs=10,
)
# Its outputs. A phase is an angle that turns once from the middle of one cell to the next.
INSIDE, BLANK = 0, 1  # log odds
PHASES = slice(2, 6)  # the cosines across and down, and then the sines
PITCHES = slice(6, 8)  # the logs of a cell's width and height, in units of USUAL_PITCH
SLOPES = slice(8, 10)  # of a row and of a column
USUAL_PITCH = 48

_BLOCK = 64  # the sides of what the finder sees are multiples of this
_GREY = (128, 128, 128)  # what it takes to lie beyond an image
_SCALES = (256, 448, 768)  # pixels along the longer side, so that cells of any size are seen well
_DESKTOP, _DESKTOP_SCALE = 1300, 1536  # a larger image may hold a board too small for those
_CLOSER_LOOKS = 4  # for each place
_MOST_PLACES = 5
_WORTH_A_LOOK = 0.35
_CLOSE_PITCH, _CLOSE_SIDE = 52, 400  # pixels along a cell, and at most along a board
_MARGIN = 1.3  # cells around a board, in a closer look
_REACH = SIDES[-1] + 1  # cells from the first one to the farthest that is considered
_RIVALS = 4  # outlines for each lattice


class Found(NamedTuple):
    frame: Frame
    belief: float  # from 0 to 1: that its cells are a board's, and that no others are


def evened(pixels: NDArray[np.uint8]) -> Floats:
    return pixels / np.float32(64) - np.float32(2)


def find_boards(image: Image.Image, size: Size | None = None) -> list[Found]:
    """The likeliest first. A board may be there more than once, with different outlines."""
    glances = []
    finest = [min(_DESKTOP_SCALE, max(image.size))] if max(image.size) > _DESKTOP else []
    for side in (*_SCALES, *finest):
        scale = side / max(image.size)
        pixels = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        back = np.diag([*np.divide(image.size, pixels), 1])
        view = image.resize(pixels, Image.Resampling.BILINEAR)
        glances += [outlines[0] for outlines in _boards_in(view, back, None)]
    likely = [glance for glance in _distinct(glances, apart=0.6) if glance.belief > _WORTH_A_LOOK]
    found = []
    for place in by_place(likely)[:_MOST_PLACES]:
        for glance in place[:_CLOSER_LOOKS]:
            found += _look_closer(image, glance.frame, size)
    return _distinct(found, apart=0.3)


def by_place(boards: list[Found]) -> list[list[Found]]:
    """Those that overlap the likeliest, then those that overlap the likeliest left, and so on."""
    places: list[list[Found]] = []
    for board in boards:
        if place := next((each for each in places if each[0].frame.overlaps(board.frame)), None):
            place.append(board)
        else:
            places.append([board])
    return places


def size_within(image: Image.Image, frame: Frame) -> Size | None:
    """How many cells there are across and down a frame, if it holds any."""
    marks = _mark(frame.straightened(image, (_CLOSE_SIDE * 3 // 4,) * 2))
    if marks.weights.mean() < 0.1:
        return None
    pitches = USUAL_PITCH * np.exp(np.average(marks.answers[:, PITCHES], 0, marks.weights))
    return Size(
        *np.rint(_CLOSE_SIDE * 3 // 4 / pitches).clip(SIDES[0], SIDES[-1]).astype(int).tolist()
    )


def _distinct(boards: list[Found], apart: float) -> list[Found]:
    kept: list[Found] = []
    for board in sorted(boards, key=lambda board: -board.belief):
        if not any(board.frame.is_like(other.frame, apart) for other in kept):
            kept.append(board)
    return kept


def _look_closer(image: Image.Image, frame: Frame, size: Size | None) -> list[Found]:
    """Face on, and at the scale where the finder is at its best."""
    pitch = min(_CLOSE_PITCH, _CLOSE_SIDE // max(frame.size))
    cells = np.add(frame.size, 2 * _MARGIN)
    back = frame.matrix @ [[1 / pitch, 0, -_MARGIN], [0, 1 / pitch, -_MARGIN], [0, 0, 1]]
    pixels = round(cells[0] * pitch), round(cells[1] * pitch)
    around = Frame.of(projected(back, box_corners(0, 0, *pixels)), Size(1, 1))
    if not around.is_convex:
        return []
    view = around.straightened(image, pixels, beyond=_GREY)
    return next(_boards_in(view, back, size, middle_only=_MARGIN * pitch), [])


class _Marks(NamedTuple):
    """The finder's answers, with a row for each place."""

    pixels: Floats
    answers: Floats
    fractions: Floats  # how far across and down its cell the place is, from 0 to 1
    weights: Floats  # how much it is to be believed


def _boards_in(
    view: Image.Image, back: Floats, size: Size | None, middle_only: float = 0
) -> Iterator[list[Found]]:
    """For each lattice, its likeliest outlines. `back` takes the view's pixels to the image's."""
    marks = _mark(view)
    central = (marks.pixels > middle_only) & (marks.pixels < np.subtract(view.size, middle_only))
    seeds = marks.weights * central.all(axis=1) * (1.5 - np.abs(marks.fractions - 0.5).max(axis=1))
    for _ in range(3 if max(view.size) <= _SCALES[-1] else 6):
        if seeds.max() < 0.4:
            return
        seed = int(seeds.argmax())
        lattice = _fit_lattice(marks, seed)
        places = projected(np.linalg.inv(lattice), marks.pixels)
        outlines = _outlines(marks, places, back @ lattice, size)
        if outlines := [each for each in outlines if each.frame.is_convex]:
            yield outlines
            seeds[outlines[0].frame.holds(projected(back, marks.pixels), spare=0.5)] = 0
        seeds[np.abs(places - 0.5).max(axis=1) < 1] = 0


def _mark(view: Image.Image) -> _Marks:
    width, height = (math.ceil((side + _BLOCK // 2) / _BLOCK) * _BLOCK for side in view.size)
    corner = (width - view.width) // 2, (height - view.height) // 2
    padded = Image.new("RGB", (width, height), _GREY)
    padded.paste(view, corner)
    answers = FINDER.run(evened(np.asarray(padded))[None]).reshape(-1, FINDER.outputs)
    steps = ((np.arange(side // STRIDE) + 0.5) * STRIDE for side in (width, height))
    pixels = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2) - corner
    cosines, sines = np.split(answers[:, PHASES], 2, axis=1)
    fractions = np.arctan2(sines, cosines) / (2 * np.pi) + 0.5
    clarity = np.hypot(sines, cosines).clip(0, 1).prod(axis=1)
    return _Marks(pixels, answers, fractions, _chances(answers[:, INSIDE]) * clarity)


def _chances(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def _misses(marks: _Marks, places: Floats) -> Floats:
    """From each place on a lattice to the nearest that agrees with the finder, in cells."""
    misses: Floats = (marks.fractions - places + 0.5) % 1 - 0.5
    return misses


def _fit_lattice(marks: _Marks, seed: int) -> Floats:
    """From a column and a row to a pixel. It starts at the seed's cell, and spreads outwards."""
    width, height = USUAL_PITCH * np.exp(marks.answers[seed, PITCHES])
    row_slope, column_slope = marks.answers[seed, SLOPES]
    lattice = np.array(
        [[width, height * column_slope, 0], [width * row_slope, height, 0], [0, 0, 1]]
    )
    lattice[:2, 2] = marks.pixels[seed] - lattice[:2, :2] @ marks.fractions[seed]
    for reach in (1, 1.5, 2.2, 3, 4, 6, 8, _REACH, _REACH):
        places = projected(np.linalg.inv(lattice), marks.pixels)
        misses = _misses(marks, places)
        weights = marks.weights * np.exp(-(misses**2).sum(axis=1) / 0.03)
        used = (np.abs(places - 0.5).max(axis=1) < reach) & (weights > 0.1)
        agreed = (places + misses)[used]
        if len(agreed) < 9 or np.ptp(agreed, axis=0).min() < 0.5:
            break
        if reach < 2:  # too little to tell a slant by
            rows = np.column_stack([agreed, np.ones(len(agreed))]) * weights[used, None]
            wanted = marks.pixels[used] * weights[used, None]
            lattice[:2] = np.linalg.lstsq(rows, wanted, rcond=None)[0].T
        else:
            lattice = projection(agreed, marks.pixels[used], weights[used])
    return lattice


def _outlines(marks: _Marks, places: Floats, lattice: Floats, size: Size | None) -> list[Found]:
    """The rectangles of cells that best part those inside a board from the rest."""
    is_off_the_lines = (np.abs(places % 1 - 0.5) < 0.42).all(axis=1)
    near = (np.abs(places - 0.5) < _REACH).all(axis=1) & is_off_the_lines
    columns, rows = (np.floor(places[near]).astype(int) + _REACH).T

    def by_cell(values: Floats) -> Floats:
        totals = np.zeros((2, 2 * _REACH + 1, 2 * _REACH + 1))
        np.add.at(totals[0], (rows, columns), values[near])
        np.add.at(totals[1], (rows, columns), 1)
        means: Floats = totals[0] / np.maximum(totals[1], 1)
        return means

    agreement = np.exp(-(_misses(marks, places) ** 2).sum(axis=1) / 0.2)
    inside = by_cell(_chances(marks.answers[:, INSIDE]) * agreement)
    found = []
    for left, top, right, bottom in _best_boxes(inside * _joined(inside > 0.3), size):
        within = inside[top:bottom, left:right]
        around = inside[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1]
        belief = within.sum() / (within.size + around.sum() - within.sum())
        corners = projected(lattice, np.subtract(box_corners(left, top, right, bottom), _REACH))
        frame = Frame.of(corners, Size(right - left, bottom - top))
        found.append(Found(frame, float(belief)))
    return found


def _joined(is_inside: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells that touch the middle one, through others. Two boards may share a lattice."""
    joined = np.zeros_like(is_inside)
    joined[_REACH, _REACH] = True
    for _ in range(2 * _REACH):
        around = [np.roll(joined, way, axis) for way in (-1, 1) for axis in (0, 1)]
        joined |= np.any(around, axis=0) & is_inside
    return joined


def _best_boxes(inside: Floats, size: Size | None) -> list[list[int]]:
    """The left, top, right and bottom of those that hold the middle cell, and gain most."""
    ends = combinations(range(len(inside) + 1), 2)
    first, last = np.array([(a, b) for a, b in ends if a <= _REACH < b and b - a in SIDES]).T
    left, right, top, bottom = np.broadcast_arrays(first, last, first[:, None], last[:, None])
    sums = np.pad((inside - 0.45).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    gains = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    if size:
        gains[(right - left != size.width) | (bottom - top != size.height)] = -np.inf
    boxes = np.stack([left, top, right, bottom], axis=-1).reshape(-1, 4)
    return [boxes[best].tolist() for best in np.argsort(-gains, axis=None)[:_RIVALS]]
