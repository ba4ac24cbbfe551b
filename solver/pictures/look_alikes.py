"""What passes for a puzzle and is not the player's: other grids, and Slidewise's own window."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Size
from solver.pictures.colours import painted
from solver.pictures.costs import stacked
from solver.pictures.frame import Frame, box_corners, projected
from solver.pictures.numbers import UNREAD_COST, Numbers

# For each of our themes: the window's ground, the frame's rim, and how much its grain darkens that.
_THEMES = (
    ((245, 244, 240), (255, 255, 255), 3),
    ((27, 23, 21), (78, 54, 39), 24),
    ((240, 228, 208), (128, 80, 48), 32),
    ((0, 0, 0), (150, 150, 150), 3),
)
_EXACT = 3  # levels of colour
_PAINTED_GRAIN = 24  # more levels: grain takes more from a lighter rim
_AROUND = 0.06  # of the board's side: the frame's rim, and some ground
_WEEK = 7
_SAME_SHARE = 0.25  # of a cell's own contrast: two that differ less are the same
_SURELY = 0.5  # a cost in `Numbers`
_PLAIN, _SAME_COLOUR = 5.0, 8.0  # levels of colour


@cache
def _chapter_paints() -> list[Sequence[int]]:
    """The colour that each chapter of the Journey gives our window."""
    text = (resources.files("assets") / "journey.toml").read_text(encoding="utf-8")
    return [chapter["paint"] for chapter in tomllib.loads(text)["chapter"]]


def is_our_own(image: Image.Image, frame: Frame) -> bool:
    """Whether the board lies in a Slidewise window, by the colours that are all around it."""
    reach = _AROUND * max(frame.size)
    wider = projected(frame.matrix, box_corners(-reach, -reach, *np.add(frame.size, reach)))
    view = np.asarray(
        Frame.of(wider, Size(1, 1)).straightened(image, (300, 300), (255, 0, 255)), int
    )
    is_outside = np.ones(view.shape[:2], bool)
    x, y = (round(300 * reach / (side + 2 * reach)) for side in frame.size)
    is_outside[y:-y, x:-x] = False
    around = view[is_outside]

    def share(colour: tuple[int, ...], within: int) -> float:
        return float((np.abs(around - colour).max(axis=1) <= within).mean())

    in_levels = (
        (*painted(ground, rim, paint), grain + _PAINTED_GRAIN * (grain > _EXACT))
        for ground, rim, grain in _THEMES
        for paint in _chapter_paints()
    )
    return any(
        share(ground, _EXACT) > 0.05 and share(rim, grain) > 0.2
        for ground, rim, grain in (*_THEMES, *in_levels)
    )


def is_other_numbered_grid(numbers: Numbers) -> bool:
    """A calculator, a calendar, a sudoku or 2048: its cells cannot be each number once."""
    if _is_a_keypad(numbers):
        return True
    if _is_solved_but_faint(numbers):
        return False
    unread = int((numbers.misfits > UNREAD_COST).sum())
    shown = [number for number in _likeliest(numbers) if number > 0]
    is_in_order = len(shown) > 5 and (np.diff(shown) == 1).mean() > 0.6
    has_several_gaps = (numbers.costs[:, 0] < _SURELY).sum() > 1
    return unread > max(2, len(numbers.costs) / 12) or bool(is_in_order and has_several_gaps)


def _likeliest(numbers: Numbers) -> list[int]:
    """By cell: the number that it shows when taken by itself, or -1 if that cannot be made out."""
    likeliest: list[int] = np.where(
        numbers.costs.min(axis=1) < 1, numbers.costs.argmin(axis=1), -1
    ).tolist()
    return likeliest


def _is_a_keypad(numbers: Numbers) -> bool:
    """Whether it has 1 to 9 as a calculator or a telephone has, among keys that are no tiles."""
    grid = np.reshape(_likeliest(numbers), numbers.size[::-1])
    if min(grid.shape) < 3 or not (numbers.misfits > UNREAD_COST).any():
        return False
    blocks = np.lib.stride_tricks.sliding_window_view(grid, (3, 3)).reshape(-1, 3, 3)
    telephone = np.arange(1, 10).reshape(3, 3)
    is_there = (
        (blocks == keys).sum(axis=(1, 2)).max() >= 8 for keys in (telephone, telephone[::-1])
    )
    return grid.size > 9 and any(is_there)


def _is_solved_but_faint(numbers: Numbers) -> bool:
    """Whether most tiles are plainly home, as on a worn toy. A month is wider."""
    at_home = sum(tile == cell for cell, tile in enumerate(_likeliest(numbers), 1))
    return numbers.size.width == numbers.size.height < _WEEK and at_home >= 0.6 * numbers.size.cells


def is_like_the_others(image: Image.Image, frame: Frame, cell: int) -> bool:
    """Whether that cell has a tile's colour. Some games number their gap, but tint it."""
    colours = np.median(frame.cells(image, 16)[:, 3:-3, 3:-3], axis=(1, 2))
    return bool(np.sort(np.abs(colours - colours[cell]).max(axis=1))[1] < _SAME_COLOUR)


def is_other_plain_grid(pieces: Sequence[Image.Image]) -> bool:
    """A chessboard, a tray of big pieces, or cards: its cells cannot make a picture."""
    small = stacked(pieces, 16)[:, 3:-3, 3:-3]
    middles = np.median(small, axis=(1, 2))
    is_plain = np.abs(small - middles[:, None, None]).mean(axis=(1, 2, 3)) < _PLAIN
    twins = (np.abs(middles[:, None] - middles).max(axis=2) < _SAME_COLOUR) & is_plain
    is_bare = (is_plain & (twins.sum(axis=1) > 2)).mean() > 0.55 or is_plain.mean() >= 0.75
    return bool(is_bare or _are_cards(pieces, is_plain))


def _are_cards(pieces: Sequence[Image.Image], is_plain: NDArray[np.bool_]) -> bool:
    """Whether they are keys or a memory game's cards: most have a sign that reaches no edge, or
    many with a pattern are the same."""
    small = stacked(pieces, 24)[:, 1:-1, 1:-1]
    rims = np.concatenate([np.rot90(small, turn, (1, 2))[:, 0, 3:-3] for turn in range(4)], axis=1)
    spreads = np.abs(rims - np.median(rims, axis=1, keepdims=True)).max(axis=2)
    has_sign = (np.quantile(spreads, 0.9, axis=1) < _SAME_COLOUR) & ~is_plain
    thumbs = stacked(pieces, 8)[~is_plain]
    apart = np.abs(thumbs[:, None] - thumbs).mean(axis=(2, 3, 4))
    has_twin = (apart < _SAME_SHARE * thumbs.std(axis=(1, 2)).mean(axis=1)).sum(axis=1) > 1
    return bool(has_sign.mean() > 0.6 or has_twin.sum() > 0.4 * len(pieces))
