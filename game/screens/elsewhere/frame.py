"""Where a puzzle is in a picture, and the slow work of guessing that and cutting it up."""

from typing import NamedTuple

from PIL.Image import Image

from game.ui.box import Point
from solver.board import Size
from solver.pictures import framing
from solver.pictures.files import Picture
from solver.pictures.outlines import Corners


class Frame(NamedTuple):
    """Where the puzzle is in the picture."""

    corners: Corners
    size: Size
    gap: float = 0.0
    blank: int = 0

    def point(self, across: float, down: float) -> Point:
        """A place on the puzzle, in perspective. Each corner weighs more the nearer it is."""
        a, b, c, d = self.corners
        weights = _area(b, c, d), _area(c, d, a), _area(d, a, b), _area(a, b, c)
        shares = (1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down
        parts = [weight * share for weight, share in zip(weights, shares, strict=True)]
        x, y = (
            sum(p * corner[k] for p, corner in zip(parts, self.corners, strict=True))
            for k in (0, 1)
        )
        return x / sum(parts), y / sum(parts)


def _area(a: Point, b: Point, c: Point) -> float:
    return abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) + 1e-9


def guess_frame(picture: Picture) -> Frame:
    corners = framing.guess_corners(image := picture.as_image())
    return guess_gap_and_blank(picture, Frame(corners, framing.guess_size(image, corners)))


def guess_gap_and_blank(picture: Picture, frame: Frame) -> Frame:
    gap = framing.guess_gap(flat := straightened(picture, frame), frame.size)
    return frame._replace(gap=gap, blank=framing.guess_blank(framing.cut(flat, frame.size, gap)))


def straightened(picture: Picture, frame: Frame) -> Image:
    return framing.straighten(picture.as_image(), frame.corners, frame.size)


def cut_pieces(picture: Picture, frame: Frame) -> list[Image]:
    return framing.cut(straightened(picture, frame), frame.size, frame.gap)
