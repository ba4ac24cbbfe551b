"""Makes new traffic jams and Klotskis, each with its proved par.

It changes a solved tray a piece at a time, and keeps the changes that leave its farthest position
no nearer. A start is worth playing if every piece matters, and if a move that looks right is wrong.
"""

from collections import deque
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from solver.analysis.difficulty import TRAFFIC, TRAY_PARS
from solver.board import Size
from solver.compiled import TRAY_CODE, tray_distances
from solver.engines import Request
from solver.runner import run
from solver.runtime.threads import Stop
from solver.trays.moves import position_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.rules import Position, each_bit, rules_of
from solver.trays.text import NAMES, as_read_back, from_rows, goal_of, one_line, rows_of
from solver.trays.tray import Piece, Shape, Tray, shape_of, shifted


def _shapes(drawings: str) -> list[Shape]:
    return [
        shape_of(
            (y, x)
            for y, row in enumerate(drawing.split("/"))
            for x, sign in enumerate(row)
            if sign == "x"
        )
        for drawing in drawings.split()
    ]


# What is listed twice is drawn twice as often.
_CARS = _shapes("xx xx xx x/x x/x x/x xxx x/x/x")
_BLOCKS = _shapes("x x x x xx xx x/x x/x")
_ODD_BLOCKS = _shapes("xx/x. xx/.x x./xx .x/xx xxx x/x/x xxx/.x. x./xx/x. xx./.xx")
_LEAVING_BLOCKS = _shapes("xx/xx xx/xx xx/xx xx/xx x./xx .x/xx .x./xxx")
_SMALL_SIZES = [Size(3, 4), Size(4, 3), Size(4, 4), Size(3, 5), Size(5, 3), Size(5, 4), Size(4, 5)]
_SIZES = [Size(4, 4), Size(4, 5), Size(4, 5), Size(5, 4), Size(5, 5), Size(4, 6), Size(6, 4)]
_ROAD = Tray(Size(6, 6), (Piece("A", _CARS[0], at=(2, 4), home=(2, 4)),), rails=True)

_SHORTEST, _LONGEST = 3, 120  # pars, of a tray that is offered at all
_MOST_SINGLES = 5  # or a Klotski would be a fifteen puzzle
_PATIENCE = 100  # changes in a row that bring no gain, before a tray is given up
# A tray with more positions for its length is slow to search, and is seldom hard.
_POSITIONS_A_MOVE = {"easy": 60, "medium": 200, "hard": 400}


class _Plan(NamedTuple):
    """What one series of changes keeps to."""

    empty: Tray  # with only its walls, and the piece that must get out at its home
    shapes: list[Shape]  # of the other pieces
    gaps: int  # the fewest
    positions_a_move: int

    def most_positions(self, par: int) -> int:
        return self.positions_a_move * (par + 4)


class RatedTray(NamedTuple):
    tray: Tray
    par: int


def fresh_tray(
    kind: str, difficulty: str, random: Random, stop: Stop, known: Container[str] = ()
) -> RatedTray:
    """A tray of that difficulty whose line is not `known`. Without numba this can be slow."""
    return deque(ever_harder(kind, difficulty, random, stop, known), maxlen=1).pop()


def ever_harder(
    kind: str, difficulty: str, random: Random, stop: Stop, known: Container[str] = ()
) -> Iterator[RatedTray]:
    """Trays with no clutter, of which the last has that difficulty. The earlier ones are for a
    player who cannot wait."""
    TRAY_CODE.begin()
    pars = TRAY_PARS[kind][difficulty]
    wanted = range(pars[0], _LONGEST) if difficulty == "hard" else pars
    wanted = wanted[random.randrange(len(pars) // 2) :]  # so that their lengths vary
    least = _SHORTEST
    while True:
        plan = _plan(kind, difficulty, random)
        for start, par in _climb(plan, wanted, random, stop):
            if par < least:
                continue
            is_stopgap = least == _SHORTEST and difficulty == "easy"  # it need only come soon
            most = 2 * plan.most_positions(par)
            if not (is_stopgap or misleads(start, par, most)):
                continue
            tray = _named_in_order(_without_clutter(start, par, stop))
            is_whole = len(tray.pieces) == len(start.pieces)
            is_good = is_stopgap or is_whole or misleads(tray, par, most)
            if is_good and not any(one_line(each) in known for each in (tray, _mirrored(tray))):
                yield RatedTray(tray, par)
                if par in wanted and not is_stopgap:
                    return
                least = min(par * 3 // 2, wanted[0])


# Finding a tray whose farthest position is far.


def _climb(plan: _Plan, wanted: range, random: Random, stop: Stop) -> Iterator[tuple[Tray, int]]:
    """Starts that are ever farther from solved, each with its distance."""
    # The cells behind the piece that is home are kept clear at first, so that it can move.
    (leaving,) = plan.empty.pieces
    behind = leaving.cells_at(shifted(leaving.at, (0, -2) if plan.empty.rails else (-1, 0)))
    fenced = replace(plan.empty, walls=plan.empty.walls | behind)
    filled = _with_more_pieces(fenced, 12, plan._replace(gaps=plan.gaps - 2), random)
    tray = replace(filled, walls=plan.empty.walls)
    best = failures = 0
    while failures < (_PATIENCE if best > 3 else _PATIENCE // 5):
        stop.check()
        failures += 1
        changed = _changed(tray, plan, random)
        distances = tray_distances(changed, plan.most_positions(best))
        if not best <= (farthest := distances.farthest) < wanted.stop:
            continue
        rules = rules_of(changed)
        tray = rules.arranged(changed, random.choice(sorted(distances.at(0))))
        if farthest > best or farthest in wanted:
            yield rules.arranged(changed, random.choice(sorted(distances.at(farthest)))), farthest
        failures = 0 if farthest > best else failures + (farthest in wanted) * _PATIENCE // 5
        best = farthest


def _plan(kind: str, difficulty: str, random: Random) -> _Plan:
    """An easy Klotski needs room for wrong moves, and is small so that it cannot be long."""
    is_easy = difficulty == "easy"
    positions = _POSITIONS_A_MOVE[difficulty]
    if kind == TRAFFIC:
        return _Plan(_ROAD, _CARS, 6, positions)
    width, height = size = random.choice(_SMALL_SIZES if is_easy else _SIZES)
    piece = Piece("A", random.choice(_LEAVING_BLOCKS), (0, 0))
    tray = Tray(size, ())
    along_the_bottom = [(height - 2, column) for column in range(width)]
    home = random.choice([at for at in along_the_bottom if piece.cells_at(at) <= tray.floor])
    piece = piece._replace(at=home, home=home)
    corners = set(product((0, height - 1), (0, width - 1))) - piece.cells
    walls = random.sample(sorted(corners), random.choice((0, 0, 1, 2)) * (size.cells > 20))
    empty = Tray(size, (piece,), frozenset(walls))
    gaps = random.randint(3, 4) if is_easy else 2
    return _Plan(empty, _BLOCKS + random.sample(_ODD_BLOCKS, 2), gaps, positions)


def _changed(tray: Tray, plan: _Plan, random: Random) -> Tray:
    others = [piece for piece in tray.pieces if piece.home is None]
    removed = random.sample(others, min(random.randint(1, 2), len(others)))
    tray = replace(tray, pieces=tuple(piece for piece in tray.pieces if piece not in removed))
    return _with_more_pieces(tray, random.randint(1, 3) if tray.rails else 12, plan, random)


def _with_more_pieces(tray: Tray, most: int, plan: _Plan, random: Random) -> Tray:
    """The tray with up to that many more, as long as they fit and leave enough gaps."""
    gaps = tray.gaps
    pieces = list(tray.pieces)
    names = [name for name in NAMES[:26] if all(name != piece.name for piece in pieces)]
    singles = sum(len(piece.shape) == 1 for piece in pieces)
    for shape in random.sample(plan.shapes * 2, 2 * len(plan.shapes)):
        if len(pieces) == len(tray.pieces) + most:
            break
        singles += len(shape) == 1
        is_crowded = len(gaps) - len(shape) < plan.gaps
        if is_crowded or (len(shape) == 1 and singles > _MOST_SINGLES):
            continue
        places = [(y, x) for y, x in gaps if all((y + dy, x + dx) in gaps for dy, dx in shape)]
        if places:
            pieces.append(Piece(names.pop(), shape, random.choice(sorted(places))))
            gaps -= pieces[-1].cells
    return replace(tray, pieces=tuple(pieces))


# Whether a start is worth playing.


def _without_clutter(tray: Tray, par: int, stop: Stop) -> Tray:
    """The tray without the pieces that add nothing to its par."""
    for piece in [piece for piece in tray.pieces if piece.home is None]:
        emptier = replace(tray, pieces=tuple(other for other in tray.pieces if other != piece))
        answer = run(Request(TrayPuzzle(emptier), threads=1), stop)
        if answer.shortest and answer.moves == par:
            tray = emptier
    return tray


def _named_in_order(tray: Tray) -> Tray:
    pieces = sorted(tray.pieces, key=lambda piece: (piece.home is None, piece.at))
    renamed = (piece._replace(name=name) for piece, name in zip(pieces, NAMES, strict=False))
    return as_read_back(replace(tray, pieces=tuple(renamed)))


def _mirrored(tray: Tray) -> Tray:
    """The tray from left to right, as it would be named had it been made so."""
    rows, goal = (
        "/".join(row[::-1] for row in text.split("/")) for text in (rows_of(tray), goal_of(tray))
    )
    return _named_in_order(from_rows(rows, goal, rails=tray.rails))


def misleads(tray: Tray, par: int, most: int) -> bool:
    """Whether at some moment of a shortest solution the move that goes farthest towards home is
    wrong, or only a move away from home is right. It is false above `most` positions."""
    rules = rules_of(tray)
    distances = tray_distances(tray, most)
    steps_home = {
        place.mark: abs(at[0] - piece.home[0]) + abs(at[1] - piece.home[1])
        for piece in tray.pieces
        if piece.home
        for at, place in rules.places[piece.kind].items()
    }
    marks = sum(steps_home)

    def looks(position: Position) -> int:
        return sum(steps_home[mark] for mark in each_bit(position & marks))

    on_the_way = {position_of(tray)} if distances else set()
    for left in reversed(range(par)):
        nearer = set(distances.at(left))
        following: set[Position] = set()
        for position in on_the_way:
            gains = {child: looks(position) - looks(child) for child in rules.neighbours(position)}
            right = nearer & gains.keys()
            best_looking = max(gains.values())
            is_lured = any(gains[child] == best_looking > 0 for child in gains.keys() - right)
            if is_lured or all(gains[child] < 0 for child in right):
                return True
            following |= right
        on_the_way = following
    return False
