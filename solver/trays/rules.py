"""A tray's one rule: a move takes one piece any distance through the gaps, round corners too.

A *place* is somewhere that a piece of one kind can stand. A *position* is one number, with a bit
for each cell that is covered and a bit for each place that is taken. It does not say which of two
alike pieces is where, so a search never tells them apart.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, product
from typing import NamedTuple

from solver.board import Size
from solver.trays.tray import STEPS, Cell, Kind, Piece, Shape, Tray, shifted

# What counts as one move: a piece going any distance, each straight slide, or each cell.
METRICS = ANY_DISTANCE, STRAIGHT, ONE_CELL = "stm", "mtm", "step"

REMEMBERED = 8  # trays whose tables are kept. Those of the largest take 18 MB.

Position = int


@dataclass(eq=False, slots=True)
class Place:
    at: Cell
    covers: int  # the bits of its cells
    mark: int  # its own bit
    steps: dict[str, "Place"] = field(default_factory=dict)  # one cell away, by direction

    @property
    def bits(self) -> int:
        return self.covers | self.mark


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def routes(start: Place, covered: int) -> dict[Place, str]:
    """Every place that a piece can slide to, with the directions of a shortest way there."""
    others = covered & ~start.covers
    found = {start: ""}
    queue = [start]
    for here in queue:
        for direction, there in here.steps.items():
            if not (there.covers & others or there in found):
                found[there] = found[here] + direction
                queue.append(there)
    del found[start]
    return found


def length_of(directions: str, metric: str) -> int:
    """What one piece's way counts as. `routes` gives a straight way wherever there is one."""
    if metric == STRAIGHT:
        return len(list(groupby(directions)))
    return len(directions) if metric == ONE_CELL else 1


class Outline(NamedTuple):
    """All that the rules depend on, which is the same however the pieces are arranged."""

    size: Size
    walls: frozenset[Cell]
    rails: bool
    kinds: frozenset[Kind]
    homes: frozenset[tuple[Kind, Cell]]


def rules_of(tray: Tray) -> "Rules":
    """The rules of a tray, which every arrangement of its pieces shares."""
    kinds = frozenset([piece.kind for piece in tray.pieces])
    homes = frozenset([(piece.kind, piece.home) for piece in tray.pieces if piece.home])
    return _rules(Outline(tray.size, tray.walls, tray.rails, kinds, homes))


@lru_cache(maxsize=256)
def _geometry(
    size: Size, walls: frozenset[Cell], rails: bool, shape: Shape
) -> dict[Cell, tuple[int, dict[str, Cell]]]:
    """Everywhere that a shape fits, with the bits of its cells and where each step leads."""
    width, height = size
    rows, columns = zip(*shape, strict=True)
    piece = Piece("", shape, (0, 0))
    wall_bits = sum(1 << (row * width + column) for row, column in walls)
    first_bits = sum(1 << (row * width + column) for row, column in shape)
    found: dict[Cell, tuple[int, dict[str, Cell]]] = {}
    for at in product(range(height - max(rows)), range(-min(columns), width - max(columns))):
        if not (covers := first_bits << (at[0] * width + at[1])) & wall_bits:
            found[at] = covers, {}
    for direction in piece.rail if rails else STEPS:
        for at, (_, steps) in found.items():
            if (there := shifted(at, STEPS[direction])) in found:
                steps[direction] = there
    return found


class Rules:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.places: dict[Kind, dict[Cell, Place]] = {}
        self._all_cells = (1 << outline.size.cells) - 1
        mark = 1 << outline.size.cells
        for kind in sorted(outline.kinds, key=lambda kind: (sorted(kind[0]), kind[1:])):
            geometry = _geometry(outline.size, outline.walls, outline.rails, kind[0])
            places = self.places[kind] = {}
            for at, (covers, _) in geometry.items():
                places[at] = Place(at, covers, mark)
                mark <<= 1
            for at, (_, steps) in geometry.items():
                places[at].steps = {way: places[there] for way, there in steps.items()}
        self.goal = sum(self.places[kind][home].bits for kind, home in outline.homes)

    @cached_property
    def _by_mark(self) -> dict[int, Place]:
        return {place.mark: place for places in self.places.values() for place in places.values()}

    @cached_property
    def _needing(self) -> dict[int, int]:
        """By cell: the marks of the places from which a step would need that cell to be a gap."""
        needing = dict.fromkeys(each_bit(self._all_cells), 0)
        for place in self._by_mark.values():
            for there in place.steps.values():
                needing[next(each_bit(there.covers & ~place.covers))] |= place.mark
        return needing

    def place_of(self, piece: Piece) -> Place:
        return self.places[piece.kind][piece.at]

    def position_of(self, tray: Tray) -> Position:
        return sum(self.place_of(piece).bits for piece in tray.pieces)

    def is_solved(self, position: Position) -> bool:
        return (position & self.goal) == self.goal

    def count_home(self, position: Position) -> int:
        """How many of the named pieces are home."""
        return (position & self.goal & ~self._all_cells).bit_count()

    def neighbours(self, position: Position, metric: str = ANY_DISTANCE) -> list[Position]:
        """The positions that are one move away."""
        covered = position & self._all_cells
        marks = position & _beside_a_gap(self, covered)
        found = []
        while marks:
            mark = marks & -marks  # the lowest
            marks ^= mark
            for change in _changes(self._by_mark[mark], covered, metric):
                found.append(position ^ change)
        return found

    def beside_a_gap(self, covered: int) -> int:
        """The marks of the only places whose pieces may be able to move."""
        marks = 0
        for gap in each_bit(self._all_cells & ~covered):
            marks |= self._needing[gap]
        return marks

    def arranged(self, tray: Tray, position: Position) -> Tray:
        """The tray with its pieces as they are in that position."""
        pieces = []
        unused = position
        for piece in tray.pieces:
            place = next(each for each in self.places[piece.kind].values() if each.mark & unused)
            unused ^= place.mark
            pieces.append(piece._replace(at=place.at))
        return Tray(tray.size, tuple(pieces), tray.walls, tray.rails)


_rules = lru_cache(maxsize=REMEMBERED)(Rules)
# With few gaps, the same cells are covered again and again, so these two are remembered.
_beside_a_gap = lru_cache(maxsize=1024)(Rules.beside_a_gap)


@lru_cache(maxsize=8192)
def _changes(place: Place, covered: int, metric: str) -> list[int]:
    """For each move of the piece at that place, the bits of a position that it flips."""
    ways = routes(place, covered).items()
    return [place.bits ^ there.bits for there, way in ways if length_of(way, metric) == 1]
