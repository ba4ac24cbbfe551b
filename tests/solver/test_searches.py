import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import solver
from solver import Board, bfs
from solver.analysis.race import Race
from solver.board import Size, follow
from solver.engines import Request
from solver.errors import StoppedError
from solver.job import Job
from solver.methods import guided, human, ranked
from solver.notation import read_puzzle
from solver.runner import run
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.tiles import cantor
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle, lower_bound
from solver.tiles.shuffles import shuffled
from tests.checks import (
    DEPTH_80,
    HARDEST_3X3,
    KORF_1,
    LAYER_SIZES,
    ROOT,
    assert_solves,
    compiled_solve,
    examples,
    exhaustive,
    needs_shared,
    published,
    random_puzzle,
    true_distance,
    wait_for,
)

EXACT = ("bfs", "plain", "astar", "idastar")


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize(
    ("start", "goal", "moves"),
    [
        ("1 2 3 4 5 6 7 8 0", "2 4 3 1 6 0 7 5 8", 7),
        (HARDEST_3X3, None, 31),
        ("3 8 1/6 5 4/0 2 7", None, 26),  # counting conflicts by pairs would say 28
        ("1 2/3 0", None, 0),
    ],
)
def test_known_lengths(method, start, goal, moves):
    solution = solver.solve(start, goal, method)
    assert (solution.moves, solution.shortest, solution.lower_bound) == (moves, True, moves)
    assert_solves(solution)


@pytest.mark.parametrize("step", [23, exhaustive(1)])
def test_every_3x3_distance_matches_the_published_counts_and_no_bound_exceeds_one(step):
    goal = preset(Size(3, 3))
    parents = ranked.whole_tree(goal).parents.tolist()
    distances = {cantor.rank(goal.tiles): 0}

    def distance(rank):
        if rank not in distances:
            distances[rank] = distance(parents[rank]) + 1
        return distances[rank]

    reached = [rank for rank, parent in enumerate(parents) if parent >= 0]
    assert Counter(map(distance, reached)) == dict(enumerate(LAYER_SIZES))
    for rank in reached[::step]:
        puzzle = TilePuzzle(Board(3, 3, cantor.unrank(rank, 9)), goal)
        assert guided.misplaced(puzzle) <= lower_bound(puzzle) <= distances[rank]


def test_plain_reports_the_published_layers():
    progress = Progress()
    run(Request(read_puzzle("1 2 3 4 5 6 7 8 0", HARDEST_3X3), "plain"), progress=progress)
    assert progress.by_depth == LAYER_SIZES[:31]


@given(st.integers(2, 6), st.integers(2, 5), st.integers(0, 14), st.integers())
def test_every_method_agrees_with_an_independent_search(width, height, moves, seed):
    assume(width * height != 15)  # its tables are slow to build, and the shapes' tests have it
    start, goal = random_puzzle(width, height, moves, seed)
    distance = true_distance(start, goal, width)
    for method in EXACT:
        solution = solver.solve(start, goal, method, size=(width, height), time_limit=120)
        assert (solution.moves, solution.shortest) == (distance, True)
        assert_solves(solution)


@examples(25)
@given(st.sampled_from([(3, 3), (4, 3), (3, 4), (2, 5)]), st.integers())
def test_bfs_and_idastar_agree_on_well_shuffled_small_boards(size, seed):
    start, goal = random_puzzle(*size, 301, seed)
    first, second = (solver.solve(start, goal, name, size=size) for name in ("bfs", "idastar"))
    assert first.shortest
    assert first.moves == second.moves
    assert_solves(first)


@pytest.mark.parametrize("blank", range(16))
def test_4x4_with_the_goals_blank_in_any_cell(blank):
    start, goal = random_puzzle(4, 4, 30, seed=blank, blank=blank)
    assert compiled_solve(start, goal).moves == true_distance(start, goal, 4)
    # Too far for the independent search, but the way back uses other tables and must be as long.
    start, goal = random_puzzle(4, 4, 501, seed=blank, blank=blank)
    solutions = [compiled_solve(start, goal), compiled_solve(goal, start)]
    solutions += [solver.solve(start, goal, "idastar", threads=n) for n in (1, 3)]
    assert len({(solution.moves, solution.shortest) for solution in solutions}) == 1
    for solution in solutions:
        assert_solves(solution)


def test_a_board_that_is_its_own_mirror():
    start = [5, 2, 3, 4, 1, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]
    start[1], start[4], start[0], start[2], start[8] = 5, 2, 1, 9, 3
    assert solver.solve(start).moves == solver.solve(start, method="astar").moves


@pytest.mark.exhaustive
@pytest.mark.parametrize("threads", [1, 2])
def test_an_extreme_board_is_handed_over_and_still_exact(threads):
    solution = solver.solve(DEPTH_80, threads=threads)
    assert (solution.moves, solution.shortest, solution.finished_by) == (80, True, "idastar")
    assert_solves(solution)


@pytest.mark.parametrize("method", ["bfs", "idastar"])
@pytest.mark.parametrize(
    ("board", "moves"),
    [  # numbers 1 to 3 of Korf (1985), as he wrote them
        ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57),
        ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
        ("14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15", 59),
    ],
)
def test_well_known_4x4_lengths(method, board, moves):
    solution = solver.solve(board, "blank-first", method)
    assert (solution.moves, solution.shortest) == (moves, True)
    assert_solves(solution)


@needs_shared
@pytest.mark.parametrize("method", ["bfs", "idastar"])
def test_published_4x4_boards(method):
    for board, moves in published("korf100.txt"):
        assert solver.solve(board, method=method).moves == moves
    for goal, moves in published("twelve_goals.txt"):
        start = "4 7 8 3 6 13 15 2 1 11 5 12 0 14 10 9"
        assert solver.solve(start, goal, method).moves == moves
        assert_solves(solver.solve(start, goal, "guided"))


@examples(15)
@given(st.integers())
def test_guided_solves_shuffled_boards_and_claims_nothing(seed):
    solution = solver.solve(shuffled(preset(Size(4, 4)), Random(seed)), method="guided")
    assert (solution.shortest, solution.finished_by) == (False, None)
    assert_solves(solution)


def test_the_blank_is_not_a_misplaced_tile():
    assert guided.misplaced(read_puzzle("1 2 3/4 5 6/7 0 8")) == 1


@examples(200)
@given(st.integers(2, 10), st.integers(2, 10), st.integers())
def test_the_row_by_row_construction_never_fails(width, height, seed):
    goal = Board(width, height, random_puzzle(width, height, 0, seed)[1])
    start = shuffled(goal, Random(seed))
    assert follow(start, human.construct(TilePuzzle(start, goal)).path[1:]) == goal


@pytest.mark.parametrize("size", [(5, 5), (10, 10), (2, 10), (7, 4)])
@pytest.mark.parametrize("method", ["bfs", "guided", "idastar"])
def test_large_boards_always_get_a_solution(size, method):
    board = shuffled(preset(Size(*size), "spiral"), Random(1))
    solution = solver.solve(board, "spiral", method, time_limit=0.1)
    assert not solution.shortest  # nothing proves a shuffle of these sizes so soon
    assert solution.lower_bound >= TilePuzzle(board, preset(Size(*size), "spiral")).manhattan()
    assert_solves(solution)


def test_a_time_limit_returns_the_best_so_far_or_says_how_far_it_got():
    solution = solver.solve(DEPTH_80, time_limit=0.001)
    assert not solution.shortest
    assert solution.lower_bound <= 80 <= solution.moves <= 90
    assert_solves(solution)
    with pytest.raises(solver.LimitError, match="time limit") as error:
        solver.solve(KORF_1, method="plain", time_limit=0.01)
    assert error.value.method == "plain"


def test_plain_stops_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr(bfs, "MEMORY_LIMIT", 2_000_000)
    with pytest.raises(solver.LimitError, match=r"memory limit of 2 MB, at depth 1\d,.*bfs"):
        solver.solve(KORF_1, method="plain")


@pytest.mark.parametrize("method", [*EXACT, "guided"])
@pytest.mark.parametrize("side", [4, 7])
def test_every_search_can_be_cancelled(method, side):
    start = DEPTH_80 if side == 4 else shuffled(preset(Size(side, side)), Random(0))
    if (method, side) == ("guided", 4):
        start = shuffled(preset(Size(8, 8)), Random(0))  # a 4×4 would be over too soon
    job = Job(Request(read_puzzle(start), method))
    wait_for(lambda: job.progress.expanded or job.answer.done())
    job.stop.cancel()
    wait_for(lambda: job.answer.done())
    with pytest.raises(StoppedError):
        job.answer.result()


@given(st.sampled_from([(2, 2), (3, 2), (2, 4), (3, 3)]), st.integers(1, 24), st.integers())
def test_the_textbook_search_matches_the_one_that_goes_by_rank(size, moves, seed):
    start, goal = random_puzzle(*size, moves, seed)
    puzzle, one, other, early = read_puzzle(start, goal, size), Progress(), Progress(), Progress()
    path = bfs.search(puzzle, Stop(), one, 1).path
    assert path == ranked.search(puzzle, Stop(), other, 1).path
    assert path == bfs.search_until_found(puzzle, Stop(), early, 1).path
    assert follow(puzzle.start, path[1:]) == puzzle.goal
    assert one.by_depth == other.by_depth
    assert early.by_depth[:-1] == one.by_depth[:-1]  # it stops part way through the last layer


def test_a_race_reports_each_methods_own_progress():
    race = Race(read_puzzle(HARDEST_3X3), time_limit=120)
    race.run()
    assert [race.row(lane)[:3] for lane in race.lanes if lane.outcome.shortest] == [
        (name, "31", "proved") for name in EXACT
    ]
    for lane in race.lanes:
        assert sum(lane.progress.by_depth) == lane.outcome.expanded > 0


@pytest.mark.parametrize("options", [{"method": "dfs"}, {"time_limit": 0}, {"threads": 0}])
def test_bad_options(options):
    with pytest.raises(ValueError, match=r"dfs|not 0"):
        solver.solve(HARDEST_3X3, **options)


def test_a_3x3_needs_neither_pygame_nor_numpy():
    code = f"import solver, sys; solver.solve({HARDEST_3X3!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "solver.bfs" in loaded
    assert not {"pygame", "numpy", "game"}.intersection(loaded)
