"""Packs a tray's positions into keys of a few words, and makes the kernels' tables.

A *group* is the places of one kind that its pieces can get between, walls and rails allowing. If
one piece is in it, a key has the number of that piece's place. Otherwise it has a bit for each.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial, reduce
from operator import or_

import numpy as np

from solver.board import Size
from solver.compiled.jit import Int64s, passed_often
from solver.compiled.trays import kernels
from solver.compiled.trays.kernels import FROM_SHIFT, PLACE_MASK, TO_SHIFT, Tables
from solver.trays.rules import (
    ANY_DISTANCE,
    ONE_CELL,
    REMEMBERED,
    STRAIGHT,
    Place,
    Position,
    Rules,
    routes,
)
from solver.trays.tray import Cell, Kind, Piece, Tray, shape_of, shifted

Group = tuple[Place, ...]

_WAYS = "UDLR"
_ONWARD = {ANY_DISTANCE: 0xB7ED, STRAIGHT: 0x8421, ONE_CELL: 0}  # any way but back, the same, none
_BITS = 63  # of a word, so that no key is negative
_WORD = (1 << 64) - 1


def _signed(bits: int) -> int:
    bits &= _WORD
    return bits - (1 << 64) if bits >> 63 else bits


def _is_straight(kind: Kind) -> bool:
    return Piece("", kind[0], (0, 0)).rail != "UDLR"


def _flipped(size: Size, across: bool, cell: Cell) -> Cell:
    row, column = cell
    return (row, size.width - 1 - column) if across else (size.height - 1 - row, column)


@lru_cache(maxsize=REMEMBERED)
def _groups_of(rules: Rules) -> dict[Place, Group]:
    """The group of each place. It is filled in as places are asked about."""
    return {}


def packing_of(rules: Rules, tray: Tray, metric: str) -> "Packing":
    """The packing for all the positions that this tray can reach."""
    known = _groups_of(rules)
    groups: Counter[tuple[Kind, Group]] = Counter()
    for piece in tray.pieces:
        place = rules.place_of(piece)
        if place not in known:
            group = tuple(sorted([place, *routes(place, 0)], key=lambda each: each.at))
            known.update(dict.fromkeys(group, group))
        groups[piece.kind, known[place]] += 1
    return _packing(rules, frozenset(groups.items()), metric)


class Packing:
    def __init__(
        self, rules: Rules, groups: frozenset[tuple[tuple[Kind, Group], int]], metric: str
    ) -> None:
        self.rules = rules
        # By group: its kind and how many pieces it has.
        self.groups = {
            group: (kind, count)
            for (kind, group), count in sorted(groups, key=lambda each: each[0][1][0].mark)
        }
        self.places = [place for group in self.groups for place in group]
        self.numbers = {place: number for number, place in enumerate(self.places)}
        self.homes = [rules.places[kind][home] for kind, home in rules.outline.homes]
        self.pieces = sum(count for _, count in self.groups.values())
        self._position_bits = [place.bits for place in self.places]
        self._key_bits: list[tuple[int, int]] = []  # by place: a word, and what it adds to that
        fields = self._lay_out_fields()
        self.words = fields[-1][1] + 1
        self._mirror = self._mirror_images()
        is_small = self.words == 1 and rules.outline.size.cells < 64
        is_jam = is_small and rules.outline.rails and all(map(_is_straight, rules.places))
        lanes = {
            group: reduce(or_, [p.covers for p in group]) if is_jam else -1 for group in self.groups
        }
        records = [self._record(place, lanes[group]) for group in self.groups for place in group]
        tables = Tables(
            places=np.array(records, kernels.PLACE),
            needs=np.array(list(self._needs()) if is_small else [], np.int64),
            fields=np.array(fields, kernels.FIELD),
            goal=self._goal(),
            words=self.words,
            is_small=is_small,
            is_symmetric=bool(self._mirror),
            onward=_ONWARD[metric],
            rests=metric == ANY_DISTANCE,
            is_jam=is_jam and metric == ANY_DISTANCE,
            most_children=sum(len(group) * count for group, (_, count) in self.groups.items()),
        )
        self.tables = passed_often(tables)
        # For a search that drops some positions, and so needs every move from each as it stands.
        self.plain_tables = tables._replace(is_symmetric=False, is_jam=False)

    def _lay_out_fields(self) -> list[tuple[int, int, int, int, bool]]:
        fields = []
        word = shift = 0
        for group, (_, count) in self.groups.items():
            is_set = count > 1
            size = _BITS if is_set else len(group)
            for first in range(0, len(group), size):
                places = min(size, len(group) - first)
                width = places if is_set else (places - 1).bit_length()
                if shift + width > _BITS:
                    word, shift = word + 1, 0
                fields.append(((1 << width) - 1, word, shift, len(self._key_bits), is_set))
                values = (1 << number if is_set else number for number in range(places))
                self._key_bits += [(word, value << shift) for value in values]
                shift += width
        return fields

    def _goal(self) -> Int64s:
        goal = [0] * (2 * self.words)
        for group, (_, count) in self.groups.items():
            for home in set(group).intersection(self.homes):
                word, bits = self._key_bits[self.numbers[home]]
                for place in [home] if count > 1 else group:
                    goal[2 * word] |= self._key_bits[self.numbers[place]][1]
                goal[2 * word + 1] |= bits
        return np.array(goal, np.int64)

    @cached_property
    def has_reachable_homes(self) -> bool:
        """Whether each home has a piece that could get there, if no other were in the way."""
        homes = set(self.homes)
        taken = (min(len(homes.intersection(group)), n) for group, (_, n) in self.groups.items())
        return sum(taken) == len(homes)

    @cached_property
    def distances_home(self) -> list[int]:
        """By place: the steps to the nearest home, round the walls. 0 for a piece that has none."""
        found = dict.fromkeys(self.homes, 0)
        queue = list(found)
        for here in queue:
            for there in here.steps.values():
                if there not in found:
                    found[there] = found[here] + 1
                    queue.append(there)
        return [found.get(place, 0) for place in self.places]

    def _mirror_images(self) -> list[int]:
        """The image of each place, if the tray and its goal are their own mirror images."""
        outline = self.rules.outline
        for across in () if outline.rails else (True, False):
            flip = partial(_flipped, outline.size, across)
            images = (
                self._images_under(flip) if set(map(flip, outline.walls)) == outline.walls else {}
            )
            if images and set(map(images.get, self.homes)) == set(self.homes):
                return [self.numbers[images[place]] for place in self.places]
        return []

    def _images_under(self, flip: Callable[[Cell], Cell]) -> dict[Place, Place]:
        """The image of each place. Empty unless each group has an image with as many pieces."""
        images: dict[Place, Place] = {}
        top, left = flip((0, 0))
        for group, ((shape, face, name), count) in self.groups.items():
            cells = list(map(flip, shape))
            row, column = min(cells)
            places = self.rules.places.get((shape_of(cells), face, name))
            if places is None:
                return {}
            twin = [places[shifted(flip(place.at), (row - top, column - left))] for place in group]
            if self.groups.get(tuple(sorted(twin, key=lambda each: each.at)), (0, 0))[1] != count:
                return {}
            images.update(zip(group, twin, strict=True))
        return images

    def _record(self, place: Place, lane: int) -> tuple[int, ...]:
        """A place as the kernels have it."""
        number = self.numbers[place]
        covers = place.covers
        steps = 0
        for way, direction in enumerate(_WAYS):
            there = place.steps.get(direction)
            steps |= (self.numbers[there] if there else number) << (16 * way)
        word, bits = self._key_bits[number]
        mirror = self._mirror[number] if self._mirror else number
        mirror_word, mirror_bits = self._key_bits[mirror]
        cells = (covers, 0, 0) if covers < 1 << 63 else (_signed(covers >> n) for n in (0, 64, 128))
        first = place.at[0] * self.rules.outline.size.width + place.at[1]
        return bits, mirror_bits, *cells, lane, steps, word, mirror_word, mirror, first

    def _needs(self) -> Iterator[int]:
        for place in self.places:
            for there in map(place.steps.get, _WAYS):
                yield there.covers & ~place.covers if there else -1

    def new_scratch(self) -> Int64s:
        return np.zeros(kernels.SCRATCH + len(self.places) + self.words, np.int64)

    def node_of(self, places: Iterable[Place]) -> list[int]:
        """A node with no parent, for pieces on those places."""
        node = [0] * self.words
        for place in places:
            word, bits = self._key_bits[self.numbers[place]]
            node[word] |= bits
        return [*node, kernels.ROOT]

    def positions_of(self, nodes: Int64s) -> list[Position]:
        """The positions of nodes that were made with the plain tables."""
        places = np.empty((len(nodes), self.pieces), np.int64)
        kernels.places_in(self.tables, nodes.ravel(), self.new_scratch(), places.ravel())
        return [sum(map(self._position_bits.__getitem__, row)) for row in places.tolist()]

    def moves_of(self, links: Sequence[int]) -> list[tuple[int, int]]:
        """The place that each move leaves and the one that it reaches, with mirroring undone."""
        moves = []
        is_mirrored = False
        for link in links:
            start, to = (link >> FROM_SHIFT) & PLACE_MASK, (link >> TO_SHIFT) & PLACE_MASK
            moves.append((self._mirror[start], self._mirror[to]) if is_mirrored else (start, to))
            is_mirrored ^= bool(link & 1)
        return moves

    def path_of(self, start: list[Place], moves: Iterable[tuple[int, int]]) -> tuple[Position, ...]:
        path = [sum([place.bits for place in start])]
        for left, reached in moves:
            path.append(path[-1] ^ self._position_bits[left] ^ self._position_bits[reached])
        return tuple(path)

    def nodes_along(self, root: Sequence[int], moves: Iterable[tuple[int, int]]) -> Int64s:
        """A node with no parent for the start, and for the position after each move."""
        nodes = [list(root)]
        for move in moves:
            nodes.append(nodes[-1].copy())
            for word, bits in map(self._key_bits.__getitem__, move):
                nodes[-1][word] ^= bits
        return np.array(nodes, np.int64)


_packing = lru_cache(maxsize=REMEMBERED)(Packing)
