"""Other starts for a puzzle, at a given distance from its goal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, singledispatch
from hashlib import sha256
from itertools import product

from solver.analysis.routes import find_route
from solver.board import board_showing, follow, neighbours
from solver.compiled import tray_distances
from solver.layers import LayeredSearch
from solver.puzzle import AnyPuzzle
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle
from solver.trays.moves import position_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import as_read_back
from solver.trays.tray import Cell, Tray

_MOST_POSITIONS = 200_000
_ENOUGH = 12  # starts
_PACKINGS = 600
_MOST_REPACKED = 12_000  # positions, so that it is quick
_WALKS = 30  # that may end at the present start, before that is taken to be the only one

Kinds = tuple[int, ...]


def stable_random_index(seed: str, limit: int) -> int:
    """A number below `limit`. It is the same on every Python, which `random`'s need not be."""
    return int.from_bytes(sha256(seed.encode()).digest(), "big") % limit


def starts_alike(puzzle: AnyPuzzle, other: AnyPuzzle) -> bool:
    """Whether the two start alike, or as mirror images."""
    width, height = puzzle.size

    def mirrored(cells: Iterable[Cell], down: bool, across: bool) -> frozenset[Cell]:
        return frozenset(
            (height - 1 - y if down else y, width - 1 - x if across else x) for y, x in cells
        )

    return any(
        {(mirrored(cells, *ways), kind) for cells, kind in _pieces(other)} == _pieces(puzzle)
        for ways in product((False, True), repeat=2)
    )


def _pieces(puzzle: AnyPuzzle) -> set[tuple[frozenset[Cell], object]]:
    """The cells of each piece or tile at the start, with what tells it from others of its shape."""
    if isinstance(puzzle, TilePuzzle):
        kinds = enumerate(puzzle.kinds_on(puzzle.start))
        return {(frozenset([divmod(cell, puzzle.size.width)]), kind) for cell, kind in kinds}
    return {(frozenset(piece.cells), piece.kind[1:]) for piece in puzzle.start.pieces}


@singledispatch
def another_start(puzzle: AnyPuzzle, distance: int, seed: str) -> AnyPuzzle:
    """The puzzle as it is, if there is no other. Its own start must be at least that far."""
    return puzzle


@another_start.register
def _another_tray(puzzle: TrayPuzzle, distance: int, seed: str) -> TrayPuzzle:
    if not (positions := _positions_at(puzzle, distance)):
        return puzzle
    position = positions[stable_random_index(seed, len(positions))]
    return TrayPuzzle(as_read_back(puzzle.rules.arranged(puzzle.start, position)))


@another_start.register
def _another_board(puzzle: TilePuzzle, distance: int, seed: str) -> TilePuzzle:
    if puzzle.is_ordinary:
        walks = (_walk_to(puzzle, distance, f"{seed} {number}") for number in range(_WALKS))
        return next((other for other in walks if other != puzzle), puzzle)
    if not (boards := _boards_at(puzzle, distance)):
        return puzzle
    kinds = boards[stable_random_index(seed, len(boards))]
    return puzzle.starting_at(board_showing(puzzle.size, kinds, puzzle.kinds))


@lru_cache(maxsize=4)
def _positions_at(puzzle: TrayPuzzle, distance: int) -> list[int]:
    """Other positions at that distance. If the start reaches few, the pieces are packed afresh."""
    tray = puzzle.start
    distances = tray_distances(tray, _MOST_POSITIONS)
    found = set(distances.at(distance)) - {puzzle.first_step()}
    is_repacked = len(distances) <= _MOST_REPACKED and not tray.rails  # rails seldom allow any
    seen = set(distances.positions() if is_repacked else ())
    for number in range(_PACKINGS if is_repacked else 0):
        if len(found) >= _ENOUGH or len(seen) > _MOST_REPACKED:
            break
        if (packed := _packed(tray, number)) and position_of(packed) not in seen:
            if not (distances := tray_distances(packed, _MOST_REPACKED)):
                break
            found.update(distances.at(distance))
            seen.update(distances.positions())
    # Each seed's start depends on this order, so it must never change.
    kinds = dict.fromkeys(piece.kind for piece in tray.pieces)
    marks = [sum(place.mark for place in puzzle.rules.places[kind].values()) for kind in kinds]
    return sorted(found, key=lambda position: [position & each for each in reversed(marks)])


def _packed(tray: Tray, number: int) -> Tray | None:
    """A solved tray with the other pieces anywhere, the largest first, if they all fit."""
    pieces = {piece.name: piece for piece in tray.at_goal().pieces}
    gaps = tray.at_goal().gaps
    for piece in sorted(tray.pieces, key=lambda piece: -len(piece.shape)):
        if piece.name not in pieces:
            if not (places := [at for at in sorted(gaps) if piece.cells_at(at) <= gaps]):
                return None
            at = places[stable_random_index(f"{number} {piece.name}", len(places))]
            pieces[piece.name] = piece._replace(at=at)
            gaps -= piece.cells_at(at)
    return replace(tray, pieces=tuple(pieces[piece.name] for piece in tray.pieces))


@lru_cache(maxsize=4)
def _boards_at(puzzle: TilePuzzle, distance: int) -> list[Kinds]:
    beside = puzzle.neighbours()

    def one_move_from(board: Kinds) -> Iterator[Kinds]:
        blank = board.index(0)
        for cell in beside[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)

    layer = LayeredSearch(one_move_from, puzzle.goals()).layer_at(distance)
    return sorted(layer.keys() - {puzzle.kinds_on(puzzle.start)})


def _walk_to(puzzle: TilePuzzle, distance: int, seed: str) -> TilePuzzle:
    """A step changes the distance by one, so a walk from the goal cannot pass it unseen."""
    beside = neighbours(puzzle.size)
    path = [puzzle.goal.blank] * 2
    while True:
        walked = puzzle.starting_at(follow(puzzle.goal, path[2:]))
        if not (short_by := distance - find_route(walked, Stop()).moves):
            return walked
        for _ in range(short_by):
            cells = [cell for cell in beside[path[-1]] if cell != path[-2]]
            path.append(cells[stable_random_index(f"{seed} {len(path)}", len(cells))])
