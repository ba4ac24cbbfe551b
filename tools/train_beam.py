"""Trains the beam's network on random boards: python -m tools.train_beam --help

The network learns to rank from its own solutions. A narrow beam solves a board. At each depth, the
board on the path that won should have scored lower than other boards of that layer.
"""

# Runs with these arguments, in this order, made the three files in `solver/compiled/beam/learned/`.
#
#   5 5a.npz --boards 8000 --widths 30 60 --rate 0.006
#   5 5x5.npz --start 5a.npz --boards 40000 --widths 50 200 --rate 0.005 --walked 0.2 --seed 1
#   6 6a.npz --start 5a.npz --boards 10000 --widths 30 60 --rate 0.004
#   6 6b.npz --start 6a.npz --boards 50000 --widths 50 150 --rate 0.004 --seed 1
#   6 6x6.npz --start 6b.npz --boards 14000 --widths 150 250 --rate 0.001 --walked 0.5 --seed 2
#   7 7a.npz --start 6a.npz --boards 50000 --widths 40 120 --rate 0.003
#   7 7x7.npz --start 7a.npz --boards 22000 --widths 100 200 --rate 0.0015 --walked 0.5 --seed 1

import argparse
import math
import time
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import Board, Size
from solver.compiled import compiling, sweeps
from solver.compiled.beam.grid import CELL_MASK, Grid, changes, grid_for
from solver.compiled.beam.learned.kernel import Space, beam, space_for
from solver.compiled.beam.learned.network import (
    OFFSETS,
    POINTS,
    SIDES,
    Network,
    aligned,
    around,
    network_of,
    read,
)
from solver.compiled.beam.learned.vectors import UNITS, row_pointer
from solver.compiled.jit import Array, Int8s, Int64s, inlined, instruction, int64, kernel
from solver.tiles.puzzle import TilePuzzle, lower_bound

Floats = Annotated[NDArray[np.float32], Array(np.float32)]
_RIVALS = 3  # for each board on a path
_PAIRS_KEPT = 400_000
_BOARDS_A_ROUND = 8  # solved between one spell of learning and the next
_SETTLED = 0.02  # a pair in less doubt than this is not worth a step
_REPORTS = 20
_TIE_RATE = 0.5
_TIES = len(OFFSETS)
_OUTPUT = 0.5  # the weight of each hidden unit, with its sign


class Weights(NamedTuple):
    """A `Network` in points, before rounding."""

    rows: Floats
    costs: Floats
    ties: Floats  # [tile, neighbour, offset]
    conflict_cost: Floats  # one number
    tie_rates: Floats  # 0 for the ties that must stay 0
    around: Int8s

    def rounded(self) -> Network:
        return network_of(
            np.rint(self.rows * (POINTS * _OUTPUT)),
            np.rint(self.costs * POINTS),
            np.rint(self.ties * POINTS),
            round(float(self.conflict_cost[0]) * POINTS),
        )


@instruction
def add_row(builder: Any, target: Any, to: Any, source: Any, row: Any) -> None:
    total = row_pointer(builder, target, to)
    term = row_pointer(builder, source, row)
    added = builder.fadd(builder.load(total, align=4), builder.load(term, align=4))
    builder.store(added, total, align=4)


@inlined
def _slide(grid: Grid, board: Int8s, blank: int, way: int) -> int:
    """Move in a board whose last entry counts the conflicts gained, and give the new blank."""
    cell = grid.beside[4 * blank + way] & CELL_MASK
    board[len(grid.rows)] += changes(grid, board, cell, blank, way)[1]
    board[blank], board[cell] = board[cell], 0
    return int(cell)


@kernel
def collect(
    grid: Grid, space: Space, path: Int8s, blank: int, picks: Int64s, pairs: Int8s, count: int
) -> int:
    """Add pairs of a winner and a rival to the ring `pairs`, and give the new count.

    `path` has room for every board of the solution, and starts with the first.
    """
    size = len(grid.rows) + 1
    moves = len(picks) // _RIVALS
    blanks = space.histogram  # free by now, and longer than any solution
    blanks[0] = blank
    for depth in range(moves):
        for k in range(size):
            path[(depth + 1) * size + k] = path[depth * size + k]
        board = path[(depth + 1) * size :]
        blanks[depth + 1] = _slide(grid, board, blanks[depth], space.ways[depth])
    ways = path[(moves + 1) * size :]
    for pick in range(_RIVALS, len(picks)):
        depth = pick // _RIVALS
        index = picks[pick] % (space.layer_starts[depth + 1] - space.layer_starts[depth])
        sweeps.trace(space.trail, space.layer_starts, depth, index, ways)
        fork = 0
        while fork < depth and ways[fork] == space.ways[fork]:
            fork += 1
        if fork == depth:
            continue
        pair = pairs[count % _PAIRS_KEPT * 2 * size :]
        for k in range(size):
            pair[k], pair[size + k] = path[depth * size + k], path[fork * size + k]
        blank = blanks[fork]
        for step in range(fork, depth):
            blank = _slide(grid, pair[size:], blank, ways[step])
        count += 1
    return count


@inlined
def _tie(weights: Weights, board: Int8s, cell: int, offset: int) -> int:
    neighbour = board[weights.around[cell * SIDES + 2 * offset] & CELL_MASK] & CELL_MASK
    return int64(
        ((board[cell] & CELL_MASK) * (len(board) & CELL_MASK) + neighbour) * _TIES + offset
    )


@inlined
def _score(weights: Weights, board: Int8s, sums: Floats, row: int) -> float:
    """All but the conflicts. It leaves the hidden units in that row of `sums`."""
    cells = len(board) & CELL_MASK
    score = 0.0
    for unit in range(UNITS):
        sums[row * UNITS + unit] = 0
    for cell in range(cells):
        index = (board[cell] & CELL_MASK) * cells + cell
        add_row(sums, row, weights.rows, index)
        cost = weights.costs[index]
        for offset in range(_TIES):
            cost += weights.ties[_tie(weights, board, cell, offset)]
        score += cost
    for unit in range(UNITS // 2):
        at = row * UNITS + unit
        score += _OUTPUT * (max(sums[at], 0) - max(sums[at + UNITS // 2], 0))
    return score


@inlined
def _raise_score(weights: Weights, board: Int8s, sums: Floats, row: int, step: float) -> None:
    """Move each weight by `step` times its slope, given what `_score` left in `sums`."""
    cells = len(board) & CELL_MASK
    for unit in range(UNITS):
        push = step * (_OUTPUT if unit < UNITS // 2 else -_OUTPUT)
        sums[row * UNITS + unit] = push * (sums[row * UNITS + unit] > 0)
    for cell in range(cells):
        index = (board[cell] & CELL_MASK) * cells + cell
        add_row(weights.rows, index, sums, row)
        weights.costs[index] += step
        for offset in range(_TIES):
            tie = _tie(weights, board, cell, offset)
            weights.ties[tie] += step * weights.tie_rates[tie]


@kernel
def learn(
    weights: Weights,
    pairs: Int8s,
    views: Int8s,
    picks: Int64s,
    boards: Int8s,
    sums: Floats,
    rate: Floats,
) -> float:
    """A step down the logistic loss for each pick, and the mean loss.

    A pick is `(pair << 1) | mirrored`. `views` maps the cells as they are, and then mirrored.
    """
    cells = len(views) // 2 & CELL_MASK
    loss = 0.0
    for pick in picks:
        pair = pairs[(pick >> 1) * 2 * (cells + 1) :]
        view = views[(pick & 1) * cells :]
        for cell in range(cells):
            boards[view[cell] & CELL_MASK] = view[pair[cell] & CELL_MASK]
            boards[cells + (view[cell] & CELL_MASK)] = view[pair[cells + 1 + cell] & CELL_MASK]
        winner = boards[:cells]
        rival = boards[cells:]
        conflicts = pair[2 * cells + 1] - pair[cells]
        lead = _score(weights, rival, sums, 1) - _score(weights, winner, sums, 0)
        doubt = 1 / (1 + math.exp((lead + weights.conflict_cost[0] * conflicts) / 2))
        loss -= math.log(1 - doubt + 1e-9)
        if doubt < _SETTLED:
            continue
        step = rate[0] * doubt
        weights.conflict_cost[0] += step * conflicts / 10
        _raise_score(weights, winner, sums, 0, -step)
        _raise_score(weights, rival, sums, 1, step)
    return loss / len(picks)


def first_weights(side: int, earlier: Network | None, random: np.random.Generator) -> Weights:
    """A guess from distances, with an earlier network's tiles laid over the blank's corner."""
    cells = side * side
    down, across = np.divmod(np.arange(cells), side)
    costs = 0.9 * (abs(down[:, None] - down) + abs(across[:, None] - across)) ** 1.3
    costs[0] = 0
    apart = [abs(down[:, None] + y - down) + abs(across[:, None] + x - across) for y, x in OFFSETS]
    ties = 0.1 * (np.minimum(np.stack(apart, axis=-1), 5) - 3)
    free = np.ones_like(ties) - np.eye(cells)[:, :, None]
    free[0] = free[:, 0] = 0
    rows = random.normal(0, 0.05, (cells, cells, UNITS))
    conflict_cost = 3.0
    if earlier:
        known = math.isqrt(len(earlier.costs))
        last = math.isqrt(known) - 1
        tiles = np.flatnonzero(np.maximum(down, across) <= last)
        nearest = np.minimum(down, last) * (last + 1) + np.minimum(across, last)
        rows[tiles] = earlier.rows.reshape(known, known, UNITS)[:, nearest] / (POINTS * _OUTPUT)
        beyond = costs[tiles] - costs[tiles][:, tiles[nearest]]
        costs[tiles] = earlier.costs.reshape(known, known)[:, nearest] / POINTS + beyond
        ties[np.ix_(tiles, tiles)] = earlier.ties[::2].reshape(known, known, _TIES) / POINTS
        conflict_cost = earlier.conflict_cost / POINTS
    return Weights(
        rows=_floats(rows),
        costs=_floats(costs),
        ties=_floats(ties * free),
        conflict_cost=_floats(np.array(conflict_cost)),
        tie_rates=_floats(_TIE_RATE * free),
        around=around(side),
    )


def _floats(table: NDArray[Any]) -> Floats:
    flat = aligned(table.size, np.float32)
    flat[:] = table.ravel()
    return flat


def _random_puzzle(goal: Board, random: np.random.Generator) -> TilePuzzle:
    while True:
        tiles = tuple(random.permutation(goal.size.cells).tolist())
        if (puzzle := TilePuzzle(Board(*goal.size, tiles), goal)).solvable():
            return puzzle


@kernel
def walk(grid: Grid, board: Int8s, ways: Int64s) -> None:
    """Step the blank from its home each of those ways, but never off the board or straight back."""
    blank = back = 0
    for way in ways:
        cell = grid.beside[4 * blank + way]
        if cell >= 0 and cell != back:
            board[blank], board[cell] = board[cell], 0
            blank, back = cell, blank


def _walked_puzzle(goal: Board, random: np.random.Generator) -> TilePuzzle:
    """From lightly shuffled to almost random."""
    board = np.array(goal.tiles, np.int8)
    steps = round(goal.size.cells * 10 ** random.uniform(1, 2.5))
    walk(grid_for(goal.size, 0), board, random.integers(4, size=steps))
    return TilePuzzle(Board(*goal.size, tuple(board.tolist())), goal)


def write(network: Network, path: Path) -> None:
    np.savez_compressed(
        path,
        rows=network.rows,
        costs=network.costs,
        ties=network.ties[::2],
        conflict_cost=network.conflict_cost,
    )


def train(options: argparse.Namespace) -> None:
    # The cache knows nothing of this file.
    compiling.compile_here(__name__, "solver.compiled.beam.learned.kernel")
    random = np.random.default_rng(options.seed)
    size = Size(options.side, options.side)
    weights = first_weights(options.side, read(options.start) if options.start else None, random)
    grid = grid_for(size, 0)
    goal = Board(*size, tuple(range(size.cells)))
    cells = np.arange(size.cells, dtype=np.int8)
    views = np.concatenate([cells, cells.reshape(size).T.ravel()])
    pairs = np.zeros(_PAIRS_KEPT * 2 * (size.cells + 1), np.int8)
    count = 0
    sums = aligned(2 * UNITS, np.float32)
    never = np.zeros(1, np.uint8)
    rounds = math.ceil(options.boards / _BOARDS_A_ROUND)
    lengths = []
    loss = math.nan
    for number in range(rounds):
        network = weights.rounded()
        before = count
        done = number / rounds
        width = round(options.widths[0] * (options.widths[1] / options.widths[0]) ** done)
        for _ in range(_BOARDS_A_ROUND):
            walked = options.walked and random.random() < options.walked
            puzzle = (_walked_puzzle if walked else _random_puzzle)(goal, random)
            board = np.array(puzzle.start.tiles, np.int8)
            bound = lower_bound(puzzle)
            limit = 2 * bound + 60
            space = space_for(network, board, bound, limit, width)
            if moves := beam(grid, network, space, limit, np.zeros(limit, np.int64), never):
                path = np.zeros((moves + 1) * (size.cells + 2), np.int8)
                path[: size.cells] = board
                picks = random.integers(1 << 30, size=_RIVALS * moves)
                count = collect(grid, space, path, puzzle.start.blank, picks, pairs, count)
                lengths.append(moves / max(bound, 1))
        if count > before:
            steps = round(options.repeats * (count - before))
            picks = random.integers(2 * min(count, _PAIRS_KEPT), size=steps)
            rate = np.array([options.rate * (1.01 - done)], np.float32)
            loss = learn(weights, pairs, views, picks, np.zeros_like(views), sums, rate)
        if (number + 1) % math.ceil(rounds / _REPORTS) == 0 or number + 1 == rounds:
            write(weights.rounded(), options.output)
            print(
                f"{done:4.0%}  {time.process_time():4.0f} s  width {width}  loss {loss:.3f}  "
                f"{len(lengths)} solved, in {sum(lengths) / max(len(lengths), 1):.4f}× the bound",
                flush=True,
            )
            lengths.clear()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Train the beam's network for one square size.")
    parser.add_argument("side", type=int, choices=range(4, 11))
    parser.add_argument("output", type=Path, help="the .npz file to write, also along the way")
    parser.add_argument("--start", type=Path, help="weights of this size or a smaller one")
    parser.add_argument("--boards", type=int, default=20_000, help="how many to solve")
    parser.add_argument("--widths", type=int, nargs=2, default=(100, 400), help="first and last")
    parser.add_argument("--rate", type=float, default=0.008, help="at first; it falls to nothing")
    parser.add_argument("--repeats", type=float, default=2, help="steps for each new pair")
    parser.add_argument("--walked", type=float, default=0, help="the share shuffled by moves")
    parser.add_argument("--seed", type=int, default=0)
    train(parser.parse_args(arguments))


if __name__ == "__main__":
    main()
