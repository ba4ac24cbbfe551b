"""Rectangles in layout units, and the ways to divide them."""

from typing import NamedTuple

Point = tuple[float, float]

GAP = 8


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def nearest_to(self, point: Point) -> Point:
        """The point itself if it is inside, and otherwise the nearest one on the edge."""
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + across * self.w, self.y + down * self.h

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def centred(self, w: float, h: float) -> "Box":
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    # Each cut gives the piece, then the rest.

    def cut_top(self, h: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - h, h=h), self._replace(h=self.h - h - gap)

    def cut_left(self, w: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def cut_right(self, w: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - w, w=w), self._replace(w=self.w - w - gap)

    def columns(self, *shares: float, gap: float = GAP) -> list["Box"]:
        unit = (self.w - gap * (len(shares) - 1)) / sum(shares)
        boxes = []
        rest = self
        for share in shares:
            box, rest = rest.cut_left(share * unit, gap)
            boxes.append(box)
        return boxes

    def rows(self, *heights: float, gap: float = GAP) -> list["Box"]:
        """Rows of those heights from the top, and lastly whatever is left."""
        boxes = []
        rest = self
        for height in heights:
            box, rest = rest.cut_top(height, gap)
            boxes.append(box)
        return [*boxes, rest]

    def grid(self, across: int, down: int, gap: float = GAP) -> list["Box"]:
        """Equal places, down each column in turn, with the gap between columns."""
        columns = self.columns(*[1] * across, gap=gap)
        height = self.h / down
        return [Box(c.x, c.y + row * height, c.w, height) for c in columns for row in range(down)]

    def cells(self, across: int, down: int, gap: float = GAP) -> list["Box"]:
        """Equal places in reading order, with the gap between them both ways."""
        rows = self.rows(*[(self.h + gap) / down - gap] * down, gap=gap)[:-1]
        return [place for row in rows for place in row.columns(*[1] * across, gap=gap)]


def around(point: Point, w: float, h: float) -> Box:
    return Box(point[0] - w / 2, point[1] - h / 2, w, h)


class Column:
    """Rows of fixed heights, which knows how high they are together."""

    def __init__(self, *heights: float, gap: float = GAP) -> None:
        self._heights = heights
        self._gap = gap
        self.height = sum(heights) + gap * (len(heights) - 1)

    def rows(self, box: Box) -> list[Box]:
        """The rows, from the top of a box."""
        return box.rows(*self._heights, gap=self._gap)[:-1]

    def centred_rows(self, box: Box) -> list[Box]:
        return self.rows(box.centred(box.w, self.height))
