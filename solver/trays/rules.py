"""A tray's one rule: a move takes one piece any distance through the gaps, round corners too.

A *place* is somewhere that a piece of one kind can stand. A *position* is one number, with a bit
for each cell that is covered and a bit for each place that is taken. It does not say which of two
alike pieces is where, so a search never tells them apart.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from solver.trays.tray import STEPS, Cell, Piece, Tray, shifted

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


class Rules:
    def __init__(self, tray: Tray) -> None:
        self._width = tray.size.width
        self._all_cells = (1 << tray.size.cells) - 1
        self._by_mark: dict[int, Place] = {}
        self._by_kind: dict[object, dict[Cell, Place]] = {}
        for piece in tray.pieces:
            if piece.kind not in self._by_kind:
                self._by_kind[piece.kind] = self._places_for(piece, tray)
        # By cell: the marks of the places from which a step would need that cell to be a gap.
        self._needing = dict.fromkeys(each_bit(self._all_cells), 0)
        for place in self._by_mark.values():
            for there in place.steps.values():
                self._needing[next(each_bit(there.covers & ~place.covers))] |= place.mark
        self.goal = self.position_of(tray.at_goal())

    def _bits_of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (row * self._width + column) for row, column in cells)

    def _places_for(self, piece: Piece, tray: Tray) -> dict[Cell, Place]:
        floor = tray.floor
        places = {}
        for at in sorted(floor):
            if piece.cells_at(at) <= floor:
                mark = 1 << (tray.size.cells + len(self._by_mark))
                places[at] = Place(at, self._bits_of(piece.cells_at(at)), mark)
                self._by_mark[mark] = places[at]
        for at, place in places.items():
            for direction in piece.rail if tray.rails else STEPS:
                if there := places.get(shifted(at, STEPS[direction])):
                    place.steps[direction] = there
        return places

    def place_of(self, piece: Piece) -> Place:
        return self._by_kind[piece.kind][piece.at]

    def position_of(self, tray: Tray) -> Position:
        return sum(self.place_of(piece).bits for piece in tray.pieces)

    def is_solved(self, position: Position) -> bool:
        return (position & self.goal) == self.goal

    def count_home(self, position: Position) -> int:
        """How many of the named pieces are home."""
        return (position & self.goal & ~self._all_cells).bit_count()

    def neighbours(self, position: Position) -> list[Position]:
        """The positions that are one move away."""
        covered = position & self._all_cells
        marks = position & _beside_a_gap(self, covered)
        found = []
        while marks:
            mark = marks & -marks  # the lowest
            marks ^= mark
            for change in _changes(self._by_mark[mark], covered):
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
            place = next(each for each in self._by_kind[piece.kind].values() if each.mark & unused)
            unused ^= place.mark
            pieces.append(piece._replace(at=place.at))
        return Tray(tray.size, tuple(pieces), tray.walls, tray.rails)


# With few gaps, the same cells are covered again and again, so these two are remembered.
_beside_a_gap = lru_cache(maxsize=1024)(Rules.beside_a_gap)


@lru_cache(maxsize=8192)
def _changes(place: Place, covered: int) -> list[int]:
    """For each move of the piece at that place, the bits of a position that it flips."""
    return [place.bits ^ there.bits for there in routes(place, covered)]
