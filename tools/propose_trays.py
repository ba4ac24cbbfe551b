"""Proposes trays for the Journey, each with its proved par.

It changes a tray a piece at a time, and keeps the changes that make its farthest position farther.
A tray is proposed if every piece of it matters, and if a move that looks right is wrong.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from solver.engines import Request
from solver.runner import run
from solver.trays.bfs import Distances
from solver.trays.moves import position_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.rules import Position, rules_of
from solver.trays.text import NAMES, from_rows, one_line, unused_name
from solver.trays.tray import Piece, Shape, Tray, shape_of

_MOST_POSITIONS = 6_000  # so that a hint or a new start comes at once
_CHANGES = 120  # that are tried on one tray


class Family(NamedTuple):
    frames: tuple[str, ...]  # trays with only the walls, and the pieces that must get home, there
    shapes: str  # of the other pieces. One that is listed twice is drawn twice as often.
    rails: bool = False


FAMILIES = {
    "first": Family(
        (
            *("..../.AA./.AA.", "..../..../.AA./.AA.", "..../..AA/..AA", "..../..../..AA/..AA"),
            *(".../.../.AA/.AA", ".../.../.A./.A.", "..../..AA/....", "...../...AA/...AA"),
        ),
        "x x xx x/x",
    ),
    "traffic": Family(
        ("....../....../....AA/....../....../......", "...../...../...AA/...../....."),
        "xx xx xx x/x x/x x/x xxx x/x/x",
        rails=True,
    ),
    "shapes": Family(
        (
            *("..../..../...A/..AA", "#.../..../.AA./.AA.", "...../.#.../...AA/...AA"),
            *("#...#/...../..A../.AAA.", "..#../...../...../...AA/#..AA", "#.../..../..AA/#..."),
            *("...../..#../....A/...AA", "AA.../...../...BB", "A...B/A.#.B/...../....."),
            *("#..#/..../..../.AA./#AA#", "...../...../.AAA./.A.A.", "...#/..../..../A.../AA.#"),
        ),
        "x x x xx x/x xx/x. xx/.x x./xx .x/xx xxx/.x. x./xx/x. xx./.xx xxx/x..",
    ),
}


class Proposal(NamedTuple):
    tray: Tray
    par: int
    temptations: int
    positions: int


def _shape(text: str) -> Shape:
    rows = enumerate(text.split("/"))
    return shape_of((y, x) for y, row in rows for x, sign in enumerate(row) if sign == "x")


def _with_another_piece(tray: Tray, family: Family, random: Random) -> Tray:
    name = unused_name(tray)
    piece = Piece(name, _shape(random.choice(family.shapes.split())), (0, 0))
    gaps = tray.gaps
    places = [at for at in sorted(gaps) if piece.cells_at(at) < gaps]
    if not places:
        return tray
    return replace(tray, pieces=(*tray.pieces, piece._replace(at=random.choice(places))))


def _without(tray: Tray, piece: Piece) -> Tray:
    return replace(tray, pieces=tuple(other for other in tray.pieces if other != piece))


def _changed(tray: Tray, family: Family, random: Random) -> Tray:
    others = [piece for piece in tray.pieces if piece.home is None]
    for piece in random.sample(others, min(random.randint(0, 2), len(others))):
        tray = _without(tray, piece)
    for _ in range(random.randint(1, 3)):
        tray = _with_another_piece(tray, family, random)
    return tray


def layers_of(tray: Tray, most: int = _MOST_POSITIONS) -> list[dict[Position, Position]]:
    return Distances(tray, most).layers


def _par(tray: Tray) -> int:
    return run(Request(TrayPuzzle(tray))).moves


def _looks(tray: Tray) -> int:
    """How far it seems to be: the steps from each piece to its home."""
    pairs = zip(tray.named, tray.at_goal().pieces, strict=True)
    return sum(abs(a - b) for piece, home in pairs for a, b in zip(piece.at, home.at, strict=True))


def temptations(tray: Tray, layers: list[dict[Position, Position]]) -> int:
    """At how many moments of a shortest solution it is wrong to slide a piece towards its home,
    or right only to slide one away."""
    rules = rules_of(tray)
    distances = {position: depth for depth, layer in enumerate(layers) for position in layer}
    count = 0
    on_the_way = {position_of(tray)}
    for left in reversed(range(distances[position_of(tray)])):
        is_tempted = False
        following = set()
        for position in on_the_way:
            looks = _looks(rules.arranged(tray, position))
            children = rules.neighbours(position)
            gains = {child: looks - _looks(rules.arranged(tray, child)) for child in children}
            right = {child for child in children if distances[child] == left}
            is_tempted |= any(gains[child] > 0 for child in gains.keys() - right)
            is_tempted |= all(gains[child] < 0 for child in right)
            following |= right
        count += is_tempted
        on_the_way = following
    return count


def _named_in_order(tray: Tray) -> Tray:
    pieces = sorted(tray.pieces, key=lambda piece: (piece.home is None, piece.at))
    renamed = (piece._replace(name=name) for piece, name in zip(pieces, NAMES, strict=False))
    return replace(tray, pieces=tuple(renamed))


def propose(family: Family, random: Random) -> Iterator[Proposal]:
    """Ever harder trays in one frame."""
    frame = random.choice(family.frames)
    tray = from_rows(frame, frame, rails=family.rails)
    while len(tray.gaps) > tray.size.cells / 3 and random.random() > 0.02:
        tray = _with_another_piece(tray, family, random)
    best = 0
    for _ in range(_CHANGES):
        changed = _changed(tray, family, random)
        layers = layers_of(changed)
        par = len(layers) - 1
        if par < best:
            continue
        tray = rules_of(changed).arranged(changed, random.choice(list(layers[0])))
        if par > best:
            best = par
            start = rules_of(tray).arranged(tray, random.choice(list(layers[-1])))
            others = (piece for piece in start.pieces if piece.home is None)
            lures = temptations(start, layers)
            if lures and all(_par(_without(start, piece)) < par for piece in others):
                yield Proposal(_named_in_order(start), par, lures, sum(map(len, layers)))


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.propose_trays", description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = Random(options.seed)
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        for tray, par, lures, positions in propose(FAMILIES[options.family], random):
            figures = f"par {par}, {lures} temptations, {positions} positions"
            print(f"{one_line(tray)}  # {figures}", flush=True)


if __name__ == "__main__":
    main()
