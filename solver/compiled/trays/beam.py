"""Finds some solution of a tray that is too big to search exactly, and makes it shorter.

A *beam* is breadth-first search that keeps only the best positions of each layer. Where one piece
must get home, the best are the most novel, since its distance says nothing of what is in its way.
Where most pieces must, the best are those with them nearest home.
"""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from solver.compiled.jit import Int64s
from solver.compiled.trays import kernels
from solver.compiled.trays.exact import SLICE, BreadthFirstStore, Moves
from solver.compiled.trays.kernels import Ranking
from solver.compiled.trays.packing import Packing
from solver.runtime.progress import Progress

_MOST_SEEN = 1 << 23
_IN_THE_WAY = 4  # what standing on another's home counts as, in cells from home
_SPARE = 3  # times the width: the children that are held before the worst are dropped


class Taste(NamedTuple):
    """How a beam ranks its positions."""

    novelty: float
    distance: float  # the weight of each named piece's distance from home
    power: float = 1  # of that distance, so that the farthest pieces count most


STRAIGHT_HOME = Taste(0, 1)


def tastes_for(packing: Packing) -> list[Taste]:
    """The rankings to try in turn. Each gets past some dead ends that stop the others."""
    if len(packing.homes) == 1:
        return [Taste(1, 0), Taste(1, 0.02)]
    if 2 * len(packing.homes) < packing.pieces:
        return [Taste(3, 1, 2), Taste(1, 1), Taste(3, 1), Taste(1, 0.1)]
    return [Taste(3, 1), Taste(1, 1), Taste(10, 1, 2)]


def ranking_for(packing: Packing, taste: Taste) -> Ranking:
    """Novelty is counted for each piece together with the *leader*, the largest named piece."""
    leader = largest = pieces = 0
    for group, (kind, count) in packing.groups.items():
        if len(kind[0]) > largest and not set(group).isdisjoint(packing.homes):
            leader, largest = pieces, len(kind[0])
        pieces += count
    pairs = len(packing.places) * (packing.rules.outline.size.cells if taste.novelty else 1)
    areas = np.array([place.covers.bit_count() for place in packing.places], np.float32)
    worth = areas * np.float32(taste.novelty)
    fixed = taste.distance * np.array(packing.distances_home, np.float32) ** np.float32(taste.power)
    if len(packing.homes) > 1:
        fixed += taste.distance * _IN_THE_WAY * np.array(_homes_blocked(packing), np.float32)
    novelty = np.resize(worth, pairs)
    counts = np.zeros(pairs, np.int32)
    return Ranking(fixed, worth, counts, novelty, leader if taste.novelty else -1)


def _homes_blocked(packing: Packing) -> list[int]:
    """By place: how many homes a piece there stands on, if it has none of its own."""
    blocked = []
    for group in packing.groups:
        others = packing.homes if set(group).isdisjoint(packing.homes) else []
        blocked += [sum(bool(place.covers & home.covers) for home in others) for place in group]
    return blocked


def beam(
    packing: Packing,
    root: Sequence[int],
    taste: Taste,
    width: int,
    deepest: int,
    memory: int,
    progress: Progress,
) -> Generator[None, None, Moves | None]:
    """The moves of a solution, if one is found within that depth and the ledger's `memory`."""
    tables = packing.plain_tables
    ranking = ranking_for(packing, taste)
    scratch = packing.new_scratch()
    seen = np.zeros(min(1024 * width, _MOST_SEEN), np.int32)
    made = np.zeros(8 * width, np.int64)
    costs = np.empty(_SPARE * width + tables.most_children, np.float32)
    children = np.empty((len(costs), packing.words + 1), np.int64)
    held = sum(each.nbytes for each in (*ranking[:4], seen, made, costs, children, children))
    tally = progress.new_tally(1)
    layer = np.array([root], np.int64)
    links: list[Int64s] = []
    try:
        while len(layer) and len(links) < deepest and progress.hold(held, id(links)) < memory:
            tally[0] += len(layer)
            at_once = SLICE // packing.pieces
            for first in range(0, len(layer), at_once):
                kernels.keep(tables, ranking, layer[first : first + at_once].ravel(), seen, scratch)
                yield
            made.fill(0)
            head = count = 0
            cutoff = math.inf
            while head < len(layer):
                arrays = layer.ravel(), seen, made, children.ravel(), costs, scratch
                work = SLICE // (packing.words + 1)
                head, count = kernels.rank(tables, ranking, *arrays, head, count, cutoff, work)
                is_full = count + tables.most_children > len(costs)
                if count > width and (is_full or head == len(layer)):
                    best = np.argpartition(costs[:count], width - 1)[:width]
                    children[:width] = children[best]
                    costs[:width] = costs[best]
                    count = width
                    cutoff = float(costs[width - 1])
                yield
            layer = children[:count].copy()
            links.append(layer[:, -1].copy())
            held += links[-1].nbytes + 100
            if count and costs[index := int(costs[:count].argmin())] == -math.inf:
                way = []
                for its_links in reversed(links):
                    way.append(int(its_links[index]))
                    index = way[-1] >> kernels.PARENT_SHIFT
                return packing.moves_of(way[::-1])
    finally:
        progress.release(id(links))
    return None


def shortened(
    packing: Packing, seeds: Int64s, most: int, memory: int, progress: Progress
) -> Generator[None, None, Moves | None]:
    """The shortest solution among the `most` positions that are nearest to some known solutions.
    `seeds` has their positions, with the start first."""
    tables = packing.plain_tables
    with BreadthFirstStore(packing, tables, seeds, progress) as near:
        # It takes half of the memory that is left, and the search within it the rest.
        yield from near.run((memory + progress.held) // 2, most, seeks=False)
        with BreadthFirstStore(packing, tables, seeds[:1], progress) as search:
            yield from search.run(memory, near.count + 1, within=near.store)
            return search.solution
