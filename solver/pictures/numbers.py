"""Reads the numbers on a board's tiles."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Board, Size, printed_number
from solver.pictures.frame import Floats, Frame
from solver.pictures.network import Layer, Network

SIDE = 64  # pixels along a cell
READER = Network(
    "numbers",
    (Layer(24, 2), Layer(48, 2), Layer(48), Layer(96, 2), Layer(96), Layer(128, 2), Layer(160)),
    outputs=21,  # log odds: of each digit for the tens, of each for the units, and of no number
    pooled=True,
)
_CELLS_AT_ONCE = 25
_LABEL_PLACES = (0, 0), (0, 0.5), (0, 1), (1, 0), (1, 0.5), (1, 1), (0.5, 0.5)  # down and across
_LEAST_CHANCE = 1e-5  # the network is never surer than this
# These are costs.
_LEGIBLE = 0.3
_FAIR_COST = 2.0
_FIRST_MISSING, _OTHER_MISSING = 3.0, 7.0  # most games lack their last number
UNREAD_COST = 4.0
_SECOND_OPINION = 2.5
_CLEAR_MARGIN = 5.0
_TOLD, _NEVER = -1.0, 1000.0  # what the player says is there, and what is not


def evened(cells: NDArray[np.uint8]) -> Floats:
    """So that faint numbers look much like clear ones."""
    values = cells - cells.mean(axis=(1, 2), keepdims=True, dtype=np.float32)
    result: Floats = values / (values.std(axis=(1, 2, 3), keepdims=True) + np.float32(6))
    return result


@dataclass(frozen=True, eq=False)
class Numbers:
    """A board as it was read. Each number is on one tile, so the tiles are read together."""

    size: Size
    costs: Floats  # [cell, tile]: -log of the chance that the cell shows that tile
    has_numbered_gap: bool = False  # it shows the number that comes after the last tile
    # The number that no tile shows, unless that is the last. A higher one is its tile plus one.
    missing: int = 0

    @classmethod
    def read(cls, image: Image.Image, frame: Frame) -> "Numbers":
        return cls._of(frame.cells(image, SIDE), frame.size)

    @classmethod
    def read_closely(cls, image: Image.Image, frame: Frame) -> "Numbers":
        """Small numbers, from the part of every tile where they read best."""
        cells = frame.cells(image, 2 * SIDE)
        corners = ((round(down * SIDE), round(across * SIDE)) for down, across in _LABEL_PLACES)
        parts = (cells[:, top : top + SIDE, left : left + SIDE] for top, left in corners)
        return max((cls._of(part, frame.size) for part in parts), key=lambda each: each.legible)

    @classmethod
    def _of(cls, cells: NDArray[np.uint8], size: Size) -> "Numbers":
        count = size.cells
        parts = np.array_split(evened(cells), math.ceil(count / _CELLS_AT_ONCE))
        answers = np.concatenate([READER.run(part) for part in parts]).astype(float)
        tens = _shares(answers[:, :10])
        units = _shares(answers[:, 10:20])
        bare, numbered = _shares(np.column_stack([answers[:, -1], np.zeros(count)])).T
        chances = (tens[:, :, None] * units[:, None]).reshape(count, -1) * numbered[:, None]
        chances = np.pad(chances, ((0, 0), (0, 1)))[:, : count + 1]  # it cannot read 100
        chances[:, 0] += bare
        if missing := _missing_number(chances):
            return cls(size, _costs(np.delete(chances, missing, axis=1)), missing=missing)
        # A blank is bare, or shows 0, or shows the number that comes after the last tile.
        chances[:, 0] += chances[:, count]
        has_numbered_gap = bool(chances[chances[:, 0].argmax(), count] > 0.5)
        return cls(size, _costs(chances[:, :count]), has_numbered_gap)

    def printed(self, tile: int) -> int:
        """The number that a tile shows."""
        return printed_number(tile, self.missing)

    @cached_property
    def board(self) -> Board:
        return Board(*self.size, tuple(cheapest_assignment(self.costs)))

    @property
    def misfits(self) -> Floats:
        """By cell: the cost of the tile that it was given."""
        return self.costs[np.arange(self.size.cells), self.board.tiles]

    @property
    def evidence(self) -> float:
        """Each tile that is read adds to it, and each that is not takes from it."""
        return float((_FAIR_COST - self.misfits).sum())

    @property
    def are_clear(self) -> bool:
        return bool(self.misfits.mean() < _FAIR_COST / 4)

    @property
    def are_shown(self) -> bool:
        """Whether its tiles have numbers, even if these cannot be made out."""
        return bool(
            self.misfits.mean() < _FAIR_COST / 2 or np.median(self.costs[:, 0]) > _FAIR_COST
        )

    @property
    def legible(self) -> int:
        """How many different numbers can be made out."""
        return int((self.costs[:, 1:].min(axis=0) < _LEGIBLE).sum())

    @cached_property
    def _taking(self) -> Floats:
        """[cell, other]: what it adds for the cell to take the other's tile."""
        return self.costs[:, self.board.tiles] - self.misfits[:, None]

    @cached_property
    def _chains(self) -> Floats:
        """[cell, other]: the cheapest chain of takings from the one to the other."""
        chains = self._taking + np.diag([np.inf] * self.size.cells)
        for cell in range(self.size.cells):
            chains = np.minimum(chains, chains[:, cell, None] + chains[cell])
        return chains

    @property
    def margins(self) -> Floats:
        """By cell: how much more the best reading costs that has another tile there."""
        return np.diagonal(self._chains)

    @property
    def doubtful(self) -> frozenset[int]:
        """One tile that cannot be read is known from the rest. Two may mean a wrong frame."""
        unread = self.misfits > UNREAD_COST
        doubts = (self.margins < _CLEAR_MARGIN) | (unread & (unread.sum() > 1))
        return frozenset(np.flatnonzero(doubts).tolist())

    def suspects(self) -> tuple[int, int]:
        """The two cells whose tiles are likeliest to have been taken for each other."""
        taking = self._taking
        tiles = [cell for cell, tile in enumerate(self.board.tiles) if tile]
        return min(combinations(tiles, 2), key=lambda pair: taking[pair] + taking[pair[::-1]])

    def choices(self, cell: int) -> list[int]:
        """The tile that the cell was given, and the likeliest others."""
        given = self.board.tiles[cell]
        rivals = self._chains[:, cell] + self._taking[cell]
        others = [self.board.tiles[other] for other in rivals.argsort().tolist() if other != cell]
        return [given, *others[:2]]

    def settled_as(self, board: Board) -> "Numbers":
        """With a second opinion, which wins. A tile whose number is against it stays in doubt."""
        costs = self.costs + _SECOND_OPINION
        own = np.arange(len(costs)), board.tiles
        costs[own] = np.minimum(self.costs[own], self.costs.min(axis=1) + _SECOND_OPINION / 2)
        return replace(self, costs=costs)

    def corrected(self, cell: int, number: int) -> "Numbers":
        """With the player's word for what one cell shows, which overrules any earlier word for that
        number. If it was taken to be the missing one, the cell's former number now is."""
        count = self.size.cells
        missing = self.missing or count
        costs = np.insert(self.costs, missing, -np.log(_LEAST_CHANCE), axis=1)  # by printed number
        if number == missing and self.board.tiles[cell]:
            missing = self.printed(self.board.tiles[cell])
        elif number == missing:  # some games number their gap
            number = 0
        costs[costs[:, number] == _TOLD] = -np.log(_LEAST_CHANCE)
        costs[cell] = _NEVER
        costs[cell, number] = _TOLD
        return Numbers(self.size, np.delete(costs, missing, axis=1), missing=missing % count)


def _costs(chances: Floats) -> Floats:
    costs: Floats = -np.log(chances + _LEAST_CHANCE)
    return costs


def _missing_number(chances: Floats) -> int:
    """The number that is on no tile, if one tile shows the highest and a cell is bare. Else 0."""
    count = len(chances)
    if min(chances[:, 0].max(), chances[:, count].max()) < 0.5:
        return 0
    unused = np.array([_NEVER, _FIRST_MISSING, *[_OTHER_MISSING] * (count - 2), 0])
    return cheapest_assignment(np.vstack([_costs(chances), unused]))[-1] % count


def _shares(log_odds: Floats) -> Floats:
    powers = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares


def cheapest_assignment(costs: Floats) -> list[int]:
    """A different tile for each cell, by the Hungarian method: the cells come one at a time, and
    each takes a tile by the cheapest chain of moves that ends at a free one."""
    count = len(costs)
    owners = np.full(count, -1)
    prices = np.zeros(count)
    for cell in range(count):
        reach = costs[cell] + prices
        came_from = np.full(count, -1)
        settled = np.zeros(count, bool)
        while owners[tile := int(np.where(settled, np.inf, reach).argmin())] >= 0:
            settled[tile] = True
            onward = costs[owners[tile]] + prices
            onward += reach[tile] - onward[tile]
            better = (onward < reach) & ~settled
            reach[better] = onward[better]
            came_from[better] = tile
        prices[settled] += reach[tile] - reach[settled]
        while (before := came_from[tile]) >= 0:
            owners[tile] = owners[before]
            tile = before
        owners[tile] = cell
    return [int(tile) for tile in owners.argsort()]
