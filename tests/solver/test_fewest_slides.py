from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Board, runner
from solver.board import Size, follow
from solver.compiled.slides.tables import COLOURINGS, MIRROR
from solver.engines import Request
from solver.errors import StoppedError
from solver.job import Job
from solver.notation import read_puzzle
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.paths import straight_slides, straight_to
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled, walked
from tests.checks import (
    SHARED,
    assert_solves,
    compiled_solve,
    examples,
    needs_shared,
    objects,
    run,
    wait_for,
)

FIFTEEN = preset(Size(4, 4))
FARTHEST = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"  # 43 slides


def fewest(*puzzle, **options):
    solution = solver.solve(*puzzle, metric="mtm", **options)
    assert_solves(solution)
    assert (solution.metric, solution.length) == ("mtm", len(straight_slides(solution.directions)))
    assert solution.lower_bound <= solution.length
    return solution


def distances(goal, deepest):
    """By a search that shares nothing with the solver's."""
    found, layer = {goal: 0}, [goal]
    for depth in range(1, deepest + 1):
        cells = range(goal.size.cells)
        slid = (follow(board, straight_to(cell, board)) for board in layer for cell in cells)
        layer = [board for board in dict.fromkeys(slid) if board not in found]
        found |= dict.fromkeys(layer, depth)
    return found


def test_the_colourings_tell_every_tile_apart():
    looks = {tuple(c[h] for c in COLOURINGS for h in (home, MIRROR[home])) for home in range(16)}
    assert len(looks) == 16


def test_boards_near_the_goal_have_their_true_distances():
    known = distances(FIFTEEN, 7)
    assert list(Counter(known.values()).values()) == [1, 6, 18, 54, 162, 486, 1457, 4334]
    for board in [*known][:80] + Random(0).sample([*known], 200):
        solution = fewest(board)
        assert (solution.length, solution.shortest) == (known[board], True)


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 4), (3, 3), (5, 2)])
def test_small_boards_have_their_true_distances(size):
    goal = preset(Size(*size), "spiral")
    known = distances(goal, 11)
    for board in Random(0).choices([*known], k=40):
        solution = fewest(board, goal)
        assert (solution.length, solution.shortest) == (known[board], True)


@examples(12)
@given(st.integers(), st.sampled_from([0, 3, 12, 15]))
def test_any_corner_serves_and_the_way_back_is_as_long(seed, corner):
    random = Random(seed)
    tiles = random.sample(range(1, 16), 15)
    goal = Board(4, 4, (*tiles[:corner], 0, *tiles[corner:]))
    while (start := walked(goal, 60, random)).blank not in (0, 3, 12, 15):
        pass
    there, back = fewest(start, goal), fewest(goal, start, threads=1)
    assert (there.shortest, there.length) == (True, back.length)


@needs_shared
def test_published_lengths():
    lines = (SHARED / "boards" / "mtm100.txt").read_text().splitlines()[1:31]
    assert [fewest(line.split("#")[0]).length for line in lines] == [int(n[-2:]) for n in lines]


def test_the_time_limit_and_cancelling_work_on_the_farthest_board():
    request = Request(read_puzzle(FARTHEST), metric="mtm")
    runner.prepare(request, Stop())  # or a stand-in would answer while the tables load
    limited = fewest(FARTHEST, time_limit=0.05)
    assert (limited.shortest, limited.lower_bound <= 43 <= limited.length) == (False, True)
    time_is_up = Stop()
    time_is_up.request()  # from the start, so the work done is the same on every machine
    solution = runner.run(request, time_is_up)
    assert_solves(solution)
    assert (solution.shortest, 43 <= solution.length <= 52) == (False, True)
    job = Job(request)
    job.stop.cancel()
    with pytest.raises(StoppedError):
        job.answer.result(60)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "name"), [((4, 3), "blank-last"), ((4, 4), "spiral")])
def test_elsewhere_it_improves_on_the_fewest_tiles_and_claims_no_proof(size, name):
    goal = preset(Size(*size), name)
    board = shuffled(goal, Random(3))
    ordinary = len(straight_slides(compiled_solve(board, goal).directions))
    job = Job(Request(TilePuzzle(board, goal), metric="mtm", time_limit=120))
    wait_for(lambda: 0 < job.progress.so_far.length < ordinary or job.answer.done())
    solution = job.best_so_far()
    job.stop.cancel()
    assert_solves(solution)
    assert (solution.length < ordinary, solution.shortest) == (True, False)


def test_the_command_line():
    (answer,) = objects(run("solve", "1 2 3/4 5 6/0 7 8", "--metric", "mtm", "--json"))
    assert [answer[key] for key in ("moves", "length", "lower_bound", "metric")] == [2, 1, 1, "mtm"]
    refused = run("solve", "1 2/0 3", "--metric", "mtm", "--method", "astar")
    assert (refused.returncode, "astar cannot serve" in refused.stderr) == (2, True)
    with pytest.raises(ValueError, match="no metric"):
        solver.solve("1 2/0 3", metric="qtm")
