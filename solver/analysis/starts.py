"""Other starts for a puzzle, at a given distance from its goal."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from solver.analysis.routes import find_route
from solver.board import board_showing, follow, neighbours
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle
from solver.trays.distances import layers_from_goal
from solver.trays.moves import position_of, rules_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import as_read_back
from solver.trays.tray import Tray

_MOST_POSITIONS = 200_000
_ENOUGH = 12  # starts
_PACKINGS = 600
_MOST_REPACKED = 12_000  # positions, so that it is quick
_WALKS = 30  # that may end at the present start, before that is taken to be the only one

Kinds = tuple[int, ...]


def draw(seed: str, limit: int) -> int:
    """The same on every Python, which those of `random` need not be."""
    return int.from_bytes(sha256(seed.encode()).digest(), "big") % limit


def another_start(puzzle: TilePuzzle, distance: int, seed: str) -> TilePuzzle:
    """The puzzle as it is, if there is no other. Its own start must be at least that far."""
    if isinstance(puzzle, TrayPuzzle):
        if not (positions := _positions_at(puzzle, distance)):
            return puzzle
        tray = rules_of(puzzle.tray).arranged(puzzle.tray, positions[draw(seed, len(positions))])
        return TrayPuzzle.of(as_read_back(tray))
    if puzzle.is_ordinary:
        walks = (_walk_to(puzzle, distance, f"{seed} {number}") for number in range(_WALKS))
        return next((other for other in walks if other != puzzle), puzzle)
    if not (boards := _boards_at(puzzle, distance)):
        return puzzle
    kinds = boards[draw(seed, len(boards))]
    return puzzle.starting_at(board_showing(puzzle.size, kinds, puzzle.kinds))


@lru_cache(maxsize=4)
def _positions_at(puzzle: TrayPuzzle, distance: int) -> list[int]:
    """Among those that its start can reach. If they are few, the pieces are also packed afresh."""
    rules = rules_of(puzzle.tray)
    start = position_of(puzzle.tray)
    layers = layers_from_goal(rules, start, _MOST_POSITIONS)
    found = set(layers[distance]) - {start}
    seen = set().union(*layers)
    for number in range(0 if puzzle.tray.rails else _PACKINGS):  # on rails it seldom finds any
        if len(found) >= _ENOUGH or len(seen) > _MOST_REPACKED:
            break
        if (packed := _packed(puzzle.tray, number)) and position_of(packed) not in seen:
            layers = layers_from_goal(rules, position_of(packed), _MOST_REPACKED)
            if not layers:
                break
            found.update(*layers[distance : distance + 1])
            seen.update(*layers)
    return sorted(found)


def _packed(tray: Tray, number: int) -> Tray | None:
    """A solved tray with the other pieces anywhere, the largest first, if they all fit."""
    pieces = {piece.name: piece for piece in tray.at_goal().pieces}
    gaps = tray.at_goal().gaps
    for piece in sorted(tray.pieces, key=lambda piece: -len(piece.shape)):
        if piece.name not in pieces:
            if not (places := [at for at in sorted(gaps) if piece.cells_at(at) <= gaps]):
                return None
            at = places[draw(f"{number} {piece.name}", len(places))]
            pieces[piece.name] = piece._replace(at=at)
            gaps -= piece.cells_at(at)
    return replace(tray, pieces=tuple(pieces[piece.name] for piece in tray.pieces))


@lru_cache(maxsize=4)
def _boards_at(puzzle: TilePuzzle, distance: int) -> list[Kinds]:
    beside = puzzle.neighbours()
    last: set[Kinds] = set()
    layer = puzzle.goals()
    for _ in range(distance):
        children = set()
        for board in layer:
            blank = board.index(0)
            for cell in beside[blank]:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                children.add(tuple(tiles))
        last, layer = layer, children - layer - last
    return sorted(layer - {puzzle.kinds_on(puzzle.start)})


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
            path.append(cells[draw(f"{seed} {len(path)}", len(cells))])
