"""Cuts a picture puzzle into its pieces, which needs its frame to the pixel."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Size, neighbours
from solver.errors import InvalidBoardError
from solver.language import phrase, tr
from solver.pictures.costs import sampled, stacked
from solver.pictures.frame import Floats, Frame, Point, box_corners, projected

_WIDEST_GAP = 0.12  # of a cell, on each side
_SMALLEST_CELL, _LARGEST_CELL = 16, 240  # pixels
_SNAPPED_CELL = 120  # pixels, at most, along a cell while its lines are sought
_SIDE = 32  # pixels along a cell, in the checks that there is a puzzle
_SLACK = 0.16  # of a cell: how far from where it was found a line between tiles is sought
_OUTLINE_REACH = -0.75, 2.5  # cells outwards from where it was found, that a side is sought
_EDGE_STEP = 24  # levels, summed over the colours
_SQUARE_ON = 0.3  # of a cell: corners this near a rectangle's may be a screenshot's
_SEAM_CELL, _SEAM_REACH = 48, 7  # pixels along a cell, and from a line to where its seam may be


def snapped(image: Image.Image, frame: Frame) -> Frame:
    """The frame moved a little, so that its lines lie midway between the tiles."""
    upright = Frame.of(box_corners(*frame.box), frame.size)
    trials = [_snapped(image, frame)]
    if upright.is_like(frame, _SQUARE_ON):
        trials.append(_snapped(image, _snapped(image, upright)[0]))
    return max(trials, key=lambda trial: trial[1])[0]


def _snapped(image: Image.Image, frame: Frame) -> tuple[Frame, float]:
    """With how sharp its lines are."""
    width, height = (min(side, _SNAPPED_CELL) for side in _cell_pixels(frame))
    around = Frame.of(
        projected(frame.matrix, box_corners(-1, -1, *np.add(frame.size, 1))),
        Size(*np.add(frame.size, 2)),
    )
    view = np.asarray(around.straightened(image, (width, height)), np.float32)
    left, right, across = _ends(view[height:-height], *frame.size)
    top, bottom, down = _ends(view[:, width:-width].swapaxes(0, 1), *frame.size[::-1])
    corners = projected(frame.matrix, box_corners(left, top, right, bottom))
    return Frame.of(corners, frame.size), across + down


def _ends(view: Floats, columns: int, rows: int) -> tuple[float, float, float]:
    """Where the columns begin and end, and how sharply. The view has a spare cell at either end."""
    side = view.shape[1] // (columns + 2)
    steps = np.abs(np.diff(view, axis=1)) @ np.ones(3, np.float32)
    steps = np.sqrt(steps.reshape(rows, -1, steps.shape[1])).mean(axis=1)
    offsets = np.arange(-_SLACK * side, _SLACK * side, 0.5)

    stretches = np.linspace(-0.2, 0.2, 81) * side / columns
    from_middle = np.arange(columns + 1) - columns / 2
    lines = from_middle * (side + stretches[:, None]) + (columns / 2 + 1) * side
    places = lines[:, :, None] + offsets - 1  # [stretch, line, offset]
    pixels = np.arange(steps.shape[1])
    sharpness = _sharpness(np.interp(places, pixels, steps.mean(axis=0)))
    best = sharpness.argmax()

    inner = np.concatenate([np.interp(places[best, 1:-1], pixels, row) for row in steps])
    edges = np.quantile(inner, 0.4, axis=0) + inner.mean(axis=0)
    edges -= np.quantile(edges, 0.3)
    strong = offsets[edges >= 0.45 * edges.max()]
    middle = columns / 2 + (strong[0] + strong[-1]) / 2 / side
    half = columns / 2 * (1 + stretches[best] / side)
    return float(middle - half), float(middle + half), float(sharpness[best])


def _sharpness(edges: Floats) -> Floats:
    """By stretch. The inner lines must agree. The outer ones only help: a tray has edges too."""
    edges = np.maximum(edges - np.median(edges, axis=2, keepdims=True), 0)
    inner = np.sqrt(edges[:, 1:-1]).mean(axis=1) * np.sqrt(edges[:, 1:-1].min(axis=1))
    outer = edges[:, [0, -1]].mean(axis=1)
    sharpness: Floats = (inner * (inner + outer / 2)).sum(axis=1)
    return sharpness


def upright_outline(image: Image.Image, frame: Frame) -> Sequence[Point] | None:
    """The corners of the upright rectangle with sharp sides that is near a frame, if one is."""
    pixels = np.asarray(image, np.int16)
    left, top, right, bottom = frame.box
    width, height = frame.pitches
    rows = pixels[max(round(top + height / 3), 0) : max(round(bottom - height / 3), 0)]
    columns = pixels[:, max(round(left + width / 3), 0) : max(round(right - width / 3), 0)]
    if not (rows.size and columns.size):
        return None
    columns = columns.swapaxes(0, 1)
    sides = [
        _sharp_side(rows, left, -width),
        _sharp_side(columns, top, -height),
        _sharp_side(rows, right, width),
        _sharp_side(columns, bottom, height),
    ]
    found = [side for side in sides if side is not None]
    return box_corners(*found) if len(found) == 4 else None


def _sharp_side(rows: NDArray[np.int16], near: float, outwards: float) -> int | None:
    """The column near that one where most rows have an edge. Of a border's two, it is the inner.
    `outwards` is a cell's width, with the sign of the way out. The image's own end is an edge."""
    ends = (near + share * outwards for share in _OUTLINE_REACH)
    first, last = sorted(min(max(round(end), 0), rows.shape[1]) for end in ends)
    places = np.arange(first, last + 1)
    before, after = (rows[:, np.clip(places + by, 0, rows.shape[1] - 1)] for by in (-1, 0))
    shares = (np.abs(after - before).sum(axis=2) > _EDGE_STEP).mean(axis=0)
    # Beyond a board's side, the page is even.
    is_even = (np.abs(np.diff(before if outwards < 0 else after, axis=0)).sum(axis=2) < 6).mean(
        axis=0
    )
    is_side = ((shares > 0.55) & (is_even > 0.9)) | np.isin(places, (0, rows.shape[1]))
    if not is_side.any():
        return None
    return int(places[is_side][-1 if outwards < 0 else 0])


def _cell_pixels(frame: Frame) -> tuple[int, int]:
    width, height = frame.pitches
    if round(min(width, height)) < _SMALLEST_CELL:
        raise InvalidBoardError(
            tr(
                "The puzzle is too small to read: as {size}, its tiles are "
                "{width:.0f}×{height:.0f} pixels, and they need {smallest_cell} each way.",
                size=frame.size,
                width=width,
                height=height,
                smallest_cell=_SMALLEST_CELL,
            )
        )
    scale = min(1, max(_LARGEST_CELL / max(width, height), _SMALLEST_CELL / min(width, height)))
    return round(width * scale), round(height * scale)


def cut(image: Image.Image, frame: Frame) -> list[Image.Image]:
    """The pieces, by cell. Each loses its gap, and one more pixel into which that has bled."""
    width, height = _cell_pixels(frame)
    flat = frame.straightened(image, (width, height))
    gap = _gap(flat, frame.size)
    dx, dy = round(gap * width) + 1, round(gap * height) + 1
    corners = [(x, y) for y in range(0, flat.height, height) for x in range(0, flat.width, width)]
    return [flat.crop((x + dx, y + dy, x + width - dx, y + height - dy)) for x, y in corners]


def _gap(flat: Image.Image, size: Size) -> float:
    """A gap or a bevel ends in a step of colour that most tiles have at the same depth."""
    side = min(flat.width // size.width, flat.height // size.height, _LARGEST_CELL)
    grid = sampled(flat, (side * size.width, side * size.height))
    cells = grid.reshape(size.height, side, size.width, side, 3).swapaxes(1, 2)
    cells = cells.reshape(size.cells, side, side, 3)
    deepest = math.ceil(_WIDEST_GAP * side)
    rims = np.concatenate([np.rot90(cells, k, (1, 2))[:, : 2 * deepest + 2] for k in range(4)])
    steps = np.abs(np.diff(rims, axis=1).mean(axis=2)).sum(axis=2)
    # A third of the rims is enough, since a frame that is slightly off hides the gap on one side.
    excess = np.quantile(steps, 0.67, axis=0)
    excess = (excess - 1.5 * np.median(excess[deepest:]))[:deepest]
    if excess.max() < 4:
        return 0.0
    depth = int(np.flatnonzero(excess > 0.2 * excess.max())[-1]) + 1
    return min(depth / side, _WIDEST_GAP)


def seam_clarity(image: Image.Image, frame: Frame) -> float:
    """How many times sharper the edges on the grid's lines are than those inside its cells.

    A puzzle has a seam along nearly every side of every tile. An ordinary picture may have a
    horizon or a wall on some lines, so the weaker seams of the weaker direction count.
    """
    flat = frame.straightened(image, _cell_pixels(frame))
    view = sampled(flat, (_SEAM_CELL * frame.size.width, _SEAM_CELL * frame.size.height))
    across = _upright_seams(view)
    down = _upright_seams(view.swapaxes(0, 1))
    return float(min(np.quantile(across, 0.25), np.quantile(down, 0.25)))


def has_lines(image: Image.Image, frame: Frame) -> bool:
    """Whether lines can be seen between the frame's cells."""
    return seam_clarity(image, frame) > 2


def _upright_seams(view: Floats) -> Floats:
    """The clarity of the seam between each two cells that lie side by side."""
    rows = len(view) // _SEAM_CELL
    steps = np.abs(view[:, 2:] - view[:, :-2]).sum(axis=2).reshape(rows, _SEAM_CELL, -1)
    edges = np.quantile(steps, 0.15, axis=1)  # an edge counts if it runs nearly a cell's height
    half = _SEAM_CELL // 2
    # From the middle of each cell to the middle of the next.
    spans = edges[:, half - 1 : 1 - half].reshape(rows, -1, _SEAM_CELL)
    on_line = np.abs(np.arange(_SEAM_CELL) + 0.5 - half) < _SEAM_REACH
    elsewhere = np.quantile(spans[..., ~on_line], 0.8, axis=2)
    clarity: Floats = spans[..., on_line].max(axis=2) / (elsewhere + 1)
    return clarity


def check(
    image: Image.Image, frame: Frame, pieces: Sequence[Image.Image], blank: int, strictly: bool
) -> None:
    """Raises InvalidBoardError if it is no puzzle. Be strict if nothing else says that it is."""
    small = stacked(pieces, _SIDE)
    flat = frame.straightened(image, _cell_pixels(frame))
    greys = np.asarray(flat.convert("L"), np.float32)
    near, far = (np.abs(greys[:, k:] - greys[:, :-k]).mean() for k in (1, 11))
    spreads = small.std(axis=(1, 2)).mean(axis=1)
    if np.ptp(np.delete(small, blank, axis=0), axis=0).mean() < 2:
        message = phrase("The image does not show a {size} puzzle: its tiles all look the same.")
    elif near > 0.75 * far and near > 5:  # even in gravel, a pixel is like its neighbour
        message = phrase("The image does not show a {size} puzzle: it is only noise.")
    elif not _gap(flat, frame.size) and _is_unbroken(flat, frame.size, blank):
        message = phrase("The image does not show a {size} puzzle: no piece is missing.")
    elif strictly and spreads[blank] > max(12, 0.6 * np.median(spreads)):
        message = phrase(
            "The image does not show a {size} puzzle: no cell is plain enough for a blank."
        )
    else:
        return
    raise InvalidBoardError(tr(message, size=frame.size))


def _is_unbroken(flat: Image.Image, size: Size, blank: int) -> bool:
    """Whether the picture runs on across the grid's lines, and into the supposed blank too."""
    view = sampled(flat, (_SIDE * size.width, _SIDE * size.height))

    def breaks(a: int, b: int) -> float:
        row, column = divmod(b, size.width)
        grid, row, column = (
            (view, row, column) if a // size.width == row else (view.swapaxes(0, 1), column, row)
        )
        strip = grid[_SIDE * row : _SIDE * (row + 1), _SIDE * column - 8 : _SIDE * column + 8]
        steps = np.abs(np.diff(strip, axis=1)).mean(axis=(0, 2))
        return float(steps[5:10].max() / (max(steps[:5].max(), steps[10:].max()) + 0.5))

    beside = neighbours(size)
    everywhere = [breaks(a, b) for b in range(size.cells) for a in beside[b] if a < b]
    at_blank = [breaks(*sorted((blank, cell))) for cell in beside[blank]]
    return bool(np.quantile(everywhere, 0.75) < 1.5 and np.median(at_blank) < 2)
